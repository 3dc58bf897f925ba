//! Finding rows in brackets among the code around them: a declaration, a call or an object.

use super::layout::{BRACKETS, Layout, without_comments};
use super::token::is_name;
use crate::format::common::text::{is_blank, trim};
use crate::format::common::{Error, Format, Result};
use crate::format::read::marks::{self, QUOTES};
use crate::format::read::{Input, Metadata};

const OPENERS: [char; 3] = ['[', '{', '('];

/// Where the rows start, and whether that is in doubt: a program has other lists and calls too.
fn find_rows(text: &str) -> Option<(usize, bool)> {
    let (text, mut outer) = (without_comments(text), None);
    let found = text.match_indices(OPENERS).filter_map(|(at, opener)| {
        let rest = &text[at + 1..];
        let (inside, after) = rest.split_at(rest.find(BRACKETS).unwrap_or(rest.len()));
        if after.starts_with(OPENERS) && is_name(trim(inside)) {
            // The parenthesis of `array([` is a call's.
            outer = Some(at).filter(|_| opener != "(" || after.starts_with('('));
            return None;
        }
        let (outer, first) = (outer.take(), trim(inside).chars().next());
        let is_row = marks::row_format(inside).is_some();
        let is_empty = first.is_none() && opener == "[" && !after.starts_with(OPENERS);
        if let Some(outer) = outer.filter(|_| opener != "(") {
            let is_grid = is_row || is_empty || first.is_some_and(|c| c.is_ascii_digit());
            return is_grid.then_some((outer, false));
        }
        let next = after.get(1..)?.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
        let has_more_rows = inside.contains([';', '\n'])
            || inside.contains(QUOTES)
            || next.trim_start_matches(|c: char| c.is_alphabetic()).starts_with(opener);
        let is_alone = next.is_empty() || next.starts_with("Output:");
        let is_whole_file = is_alone && opener == "[" && !text[..at].contains('\n');
        (is_row && has_more_rows || (is_row || is_empty) && is_whole_file)
            .then_some((outer.unwrap_or(at), true))
    });
    found.min_by_key(|&(_, is_doubtful)| is_doubtful)
}

/// The number of lines above the statement or the object that holds the rows.
pub fn find(lines: &[&str]) -> Option<usize> {
    let code =
        Vec::from_iter(lines.iter().map(|&l| if l.starts_with(['#', '!']) { "" } else { l }));
    let text = code.join("\n");
    let above = text[..find_rows(&text)?.0].matches('\n').count();
    let leads_on =
        |line: &&&str| line.ends_with(['=', '(', '{', '[', ',']) || line.starts_with('"');
    let statement = above - code[..above].iter().rev().take_while(leads_on).count();
    Some(if text.starts_with('{') { 0 } else { statement })
}

/// Consumes the code before the rows, and tells a picture from a grid of numbers.
pub fn read_before(input: &mut Input, metadata: &mut Metadata) -> Result<Format> {
    let text = input.peek_text()?;
    let start = find_rows(&text).map(|found| found.0).or(text.find('[')).unwrap_or(0);
    let (before, rows) = text.split_at(start);
    read_rule_member(before, input, metadata)?;
    let mut openers = before.matches(OPENERS).count();
    metadata.is_enclosed = 2 * openers > before.matches(BRACKETS).count();
    while let Some(byte) = input.skip_white_space()? {
        match openers.checked_sub(OPENERS.contains(&byte.into()).into()) {
            Some(left) => openers = left,
            None => break,
        }
        input.advance(1);
    }
    Ok(if Layout::of_brackets(rows)?.is_picture { Format::Plaintext } else { Format::Json })
}

pub fn read_after(input: &mut Input, metadata: &mut Metadata, is_picture: bool) -> Result<()> {
    if metadata.is_enclosed {
        let after = input.peek_text()?;
        if find_rows(&after).is_some_and(|(_, is_doubtful)| is_picture || !is_doubtful) {
            return Err(Error::malformed("a second grid follows, and the file may hold only one"));
        }
        // The rows set a board's size, so a suffix can only give its edges, and is never too late.
        metadata.is_past_header = is_picture;
        return read_rule_member(&after, input, metadata);
    }
    if input.skip_white_space()? == Some(b';') {
        input.advance(1);
    }
    // LeetCode's examples go on to give the answer.
    if metadata.skip_hash_lines(input)?.is_none() || input.ahead(8)?.starts_with(b"Output:") {
        return Ok(());
    }
    Err(input.unexpected("nothing after the grid"))
}

/// Takes in the `"rule": "B36/S23"` of the object around the rows, if it has one.
fn read_rule_member(text: &str, input: &Input, metadata: &mut Metadata) -> Result<()> {
    let pieces = Vec::from_iter(text.split(QUOTES));
    let is_key = |key: &str| key.eq_ignore_ascii_case("rule");
    let member = pieces.windows(3).find(|three| is_key(three[0]) && three[1].trim() == ":");
    member.map_or(Ok(()), |it| metadata.replace_rule(&it[2].replace("\\/", "/"), input.location()))
}

//! Finding rows in brackets among the code around them: a declaration, a call or an object.

use super::layout::{BRACKETS, Layout, without_comments};
use super::token::is_name;
use crate::format::common::text::{is_blank, quote, trim};
use crate::format::common::{Error, Format, Result};
use crate::format::read::input::LOOKAHEAD;
use crate::format::read::marks::{self, QUOTES};
use crate::format::read::{Input, Metadata};

const OPENERS: [char; 3] = ['[', '{', '('];

const CODE: &str = "the code or the other members around the grid";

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
        // A list of many rows may close out of sight.
        let closed = after.get(1..).or((opener == "[" || inside.contains(QUOTES)).then_some(""));
        let next = closed?.trim_start_matches(|c| is_blank(c) || c == ',' || c == ';');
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
    read_code(before, input, metadata);
    let mut openers = before.matches(OPENERS).count();
    metadata.is_enclosed = 2 * openers > before.matches(BRACKETS).count();
    while let Some(byte) = input.skip_white_space()? {
        match openers.checked_sub(OPENERS.contains(&byte.into()).into()) {
            Some(left) => openers = left,
            None => break,
        }
        input.advance(1);
    }
    let layout = Layout::of_brackets(rows, metadata.states_in_grid())?;
    Ok(if layout.is_picture { Format::Plaintext } else { Format::Json })
}

pub fn read_after(input: &mut Input, metadata: &mut Metadata, is_picture: bool) -> Result<()> {
    if metadata.is_enclosed {
        let after = input.peek_text()?;
        if find_rows(&after).is_some_and(|(_, is_doubtful)| is_picture || !is_doubtful) {
            return Err(Error::malformed("a second grid follows, and the file may hold only one"));
        }
        if input.ahead(LOOKAHEAD + 1)?.len() > LOOKAHEAD {
            metadata
                .doubt_rule("over 64 KiB follow the grid, and may name a rule", input.location());
        }
        read_code(&after, input, metadata);
        return Ok(());
    }
    if input.skip_white_space()? == Some(b';') {
        input.advance(1);
    }
    match metadata.skip_hash_lines(input)? {
        None => {}
        // LeetCode's examples go on to give the answer.
        Some(_) if input.ahead(8)?.starts_with(b"Output:") => metadata.skip(CODE),
        Some(_) => return Err(input.unexpected("nothing after the grid")),
    }
    Ok(())
}

/// Takes in the members or the variables around the rows that bear on how they run.
fn read_code(code: &str, input: &Input, metadata: &mut Metadata) {
    let at = input.location();
    if !trim(code).is_empty() {
        metadata.skip(CODE);
    }
    for (sign, _) in code.match_indices([':', '=']) {
        let before = code[..sign].trim_end_matches(|c| is_blank(c) || QUOTES.contains(&c));
        let key = before.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let rest = trim(&code[sign + 1..]);
        let value = match rest.strip_prefix(QUOTES) {
            Some(text) => text.split(QUOTES).next(),
            None => rest.split([',', ';', '}', ')', '\n']).next(),
        };
        let value = trim(value.unwrap_or_default()).replace("\\/", "/");
        let is_unset =
            ["null", "none", "false", "0", "dead"].contains(&&*value.to_ascii_lowercase());
        let doubt = || format!("{} is not read, and may change how the cells run", quote(key));
        match &*key.to_ascii_lowercase() {
            _ if is_unset => {}
            "rule" | "rules" | "rulestring" => metadata.state_rule(&value, at),
            "birth" | "born" | "survival" | "survive" => metadata.doubt_rule(doubt(), at),
            "edges" | "topology" | "torus" | "toroidal" | "wrap" => {
                metadata.stated.grid_doubt = Some((doubt(), at));
            }
            _ => {}
        }
    }
}

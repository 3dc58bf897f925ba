//! Nested rows of 0 and 1, `[[0,1,0],[0,0,1]]`, also as programs and consoles have them: in braces,
//! with commas trailing or missing, and inside a declaration, a call or an object.

use std::io::{self, Write};

use crate::format::common::error::{Error, Result};
use crate::format::common::text::{self, is_blank};
use crate::format::read::input::{Input, LOOKAHEAD};
use crate::format::read::metadata::Metadata;
use crate::format::read::packer::Packer;
use crate::format::read::value::{Rectangle, read_cell};
use crate::format::write::output::Output;
use crate::format::write::pattern::Pattern;

/// Whether `text` starts with an array, perhaps after the `Input: board =` that a console prints.
pub fn starts_array(text: &str) -> bool {
    let text = text::strip_prefix(text, "Input:").unwrap_or(text).trim_start_matches(is_blank);
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let array = after_name.trim_start_matches(is_blank).strip_prefix('=').unwrap_or(text);
    let inside = array.trim_start_matches(is_blank).strip_prefix('[');
    // A viewer script starts with `[[` too, but goes on with a word.
    let first = |inside: &str| inside.chars().find(|&c| !is_blank(c) && c != '[');
    inside.is_some_and(|inside| matches!(first(inside), None | Some(']' | '0' | '1')))
}

/// Where the first brackets open that hold rows of numbers.
fn find_rows(text: &[u8]) -> Option<usize> {
    let mut marks = text.iter().enumerate().filter(|(_, byte)| byte.is_ascii_graphic());
    let (mut start, mut depth) = (0, 0);
    marks.find_map(|(at, byte)| {
        match byte {
            b'[' | b'{' if depth == 0 => (start, depth) = (at, 1),
            b'[' | b'{' => depth += 1,
            b'0'..=b'9' | b']' if depth > 1 => return Some(start),
            _ => depth = 0,
        }
        None
    })
}

/// The number of lines above the statement or the object that holds nested rows.
pub fn find(lines: &[&str]) -> Option<usize> {
    let code =
        Vec::from_iter(lines.iter().map(|&l| if l.starts_with(['#', '!']) { "" } else { l }));
    let text = code.join("\n");
    let above = text[..find_rows(text.as_bytes())?].matches('\n').count();
    if text.starts_with('{') {
        return Some(0);
    }
    let leads_on =
        |line: &&&str| line.ends_with(['=', '(', '{', '[', ',']) || line.starts_with('"');
    Some(above - code[..above].iter().rev().take_while(leads_on).count())
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    let bytes = input.ahead(LOOKAHEAD)?;
    let start = find_rows(bytes).or(bytes.iter().position(|&byte| byte == b'[')).unwrap_or(0);
    let before = text::decode(&bytes[..start]).into_owned();
    read_rule_member(&before, input, metadata)?;
    let start = input.offset() + start as u64;
    while input.skip_white_space()?.is_some() && input.offset() < start {
        input.advance(1);
    }

    let mut rows = Rectangle::default();
    read_array(input, |input| {
        let (at, mut length) = (input.location(), 0);
        read_array(input, |input| {
            length += 1;
            packer.run(1, read_cell(input, b",]}")?)
        })?;
        rows.add(length).map_err(|error| error.at(at))?;
        packer.down(1)
    })?;
    metadata.size = (rows.width, rows.height);

    if before.matches(['(', '{']).count() > before.matches([')', '}']).count() {
        let after = input.peek_text()?;
        if find_rows(after.as_bytes()).is_some() {
            return Err(Error::malformed("a second grid follows, and the file may hold only one"));
        }
        return read_rule_member(&after, input, metadata);
    }
    if input.skip_white_space()? == Some(b';') {
        input.advance(1);
    }
    // LeetCode's examples go on to give the answer.
    if input.start_of_line()?.is_none() || input.ahead(8)?.starts_with(b"Output:") {
        return Ok(());
    }
    Err(input.unexpected("nothing after the grid"))
}

/// Takes in the `"rule": "B36/S23"` of the object around the rows, if it has one.
fn read_rule_member(text: &str, input: &Input, metadata: &mut Metadata) -> Result<()> {
    let pieces = Vec::from_iter(text.split('"'));
    let is_rule = |three: &&[&str]| three[0].eq_ignore_ascii_case("rule") && three[1].trim() == ":";
    let Some(member) = pieces.windows(3).find(is_rule) else { return Ok(()) };
    // The rows set the board's size, so a suffix can only give its edges, and is never too late.
    metadata.is_past_header = false;
    metadata.set_late_rule(&member[2].replace("\\/", "/"), input.location())
}

/// Calls `read_item` with the cursor on each item.
#[inline]
fn read_array(
    input: &mut Input,
    mut read_item: impl FnMut(&mut Input) -> Result<()>,
) -> Result<()> {
    let closer = match input.peek()? {
        Some(b'[') => b']',
        Some(b'{') => b'}',
        _ => return Err(input.unexpected("`[` to start a row")),
    };
    input.advance(1);
    loop {
        match input.skip_white_space()? {
            Some(byte) if byte == closer => break,
            None => return Err(input.unexpected(&format!("`{}`", char::from(closer)))),
            Some(_) => read_item(input)?,
        }
        if input.skip_white_space()? == Some(b',') {
            input.advance(1);
        }
    }
    input.advance(1);
    Ok(())
}

pub fn write(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    let frame = pattern.content.frame();
    if frame.height == 0 {
        return out.write_all(b"[]\n");
    }
    out.write_all(b"[[")?;
    if frame.width == 0 {
        (1..frame.height).try_for_each(|_| out.write_all(b"],["))?;
    }
    pattern.write_marks([*b",0", *b",1"], b"],[", out)?;
    out.write_all(b"]]\n")
}

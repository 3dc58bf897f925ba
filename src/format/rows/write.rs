//! Writing plaintext, CSV and JSON, which differ only in their marks.

use std::io::Write;

use crate::format::common::{Comment, Result};
use crate::format::write::{Content, Output, Pattern, Segment, states_of_row};
use crate::word::WORD;

pub fn plaintext(pattern: &Pattern, out: &mut Output) -> Result<()> {
    // A comment that names another rule would be taken at its word.
    let is_true = |comment: &&Comment| comment.names(pattern.rule) != Some(false);
    let mut comments = pattern.comments.iter().filter(is_true).peekable();
    // An empty file would not open again.
    let empty: &[u8] = if comments.peek().is_none() { b"!\n" } else { b"" };
    for comment in comments {
        match comment {
            Comment::Name(name) => writeln!(out, "!Name: {name}")?,
            Comment::Author(author) => writeln!(out, "!Author: {author}")?,
            Comment::Text(text) if Comment::from_plaintext(text) == *comment => {
                writeln!(out, "!{text}")?
            }
            // The space keeps the text from losing its own, or from passing for a name.
            Comment::Text(text) => writeln!(out, "! {text}")?,
        }
    }
    cells(pattern, [*b".", *b"O"], b"\n", out)?;
    Ok(out.write_all(if pattern.frame.area() > 0 { b"\n" } else { empty })?)
}

pub fn csv(pattern: &Pattern, out: &mut Output) -> Result<()> {
    numbers(pattern, b"\n", out)?;
    Ok(out.write_all(if pattern.frame.area() > 0 { b"\n" } else { b"0\n" })?)
}

pub fn json(pattern: &Pattern, out: &mut Output) -> Result<()> {
    let [width, height] = pattern.frame.size();
    if height == 0 {
        return Ok(out.write_all(b"[]\n")?);
    }
    out.write_all(b"[[")?;
    if width == 0 {
        (1..height).try_for_each(|_| out.write_all(b"],["))?;
    }
    numbers(pattern, b"],[", out)?;
    Ok(out.write_all(b"]]\n")?)
}

/// Writes the state of every cell, with commas within a row and `between` between rows.
fn numbers(pattern: &Pattern, between: &[u8], out: &mut Output) -> Result<()> {
    let Content::States(layers) = pattern.content else {
        return cells(pattern, [*b",0", *b",1"], between, out);
    };
    let (frame, mut before) = (&pattern.frame, &[][..]);
    for y in frame.rows.clone().take_while(|_| frame.area() > 0) {
        for state in states_of_row(layers, frame.columns.clone(), y) {
            out.write_all(std::mem::replace(&mut before, b","))?;
            write!(out, "{state}")?;
        }
        before = between;
    }
    Ok(())
}

/// Writes every cell as its `marks`, dead or live. The first `N - 1` bytes of a mark separate it
/// from the one before. `between` goes between rows.
fn cells<const N: usize>(
    pattern: &Pattern,
    marks: [[u8; N]; 2],
    between: &[u8],
    out: &mut Output,
) -> Result<()> {
    let (mut skipped, mut before) = (N - 1, &[][..]);
    pattern.for_each_segment(&mut |Segment { words, length, ends_row }| {
        out.write_all(before)?;
        for (bits, x) in words.iter().zip((0..length).step_by(WORD)) {
            let text: [_; WORD] = std::array::from_fn(|i| marks[(bits >> i & 1) as usize]);
            out.write_all(&text[..WORD.min(length - x)].as_flattened()[skipped..])?;
            skipped = 0;
        }
        (skipped, before) = if ends_row { (N - 1, between) } else { (0, &[][..]) };
        Ok(())
    })
}

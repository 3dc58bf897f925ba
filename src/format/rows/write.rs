//! Writing plaintext, CSV and JSON, which differ only in their marks.

use std::io::{self, Write};

use crate::block::Region;
use crate::format::common::Comment;
use crate::format::write::pattern::for_each_state;
use crate::format::write::{Output, Pattern, Segment};
use crate::layers::Layers;
use crate::word::WORD;

pub fn plaintext(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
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
    let has_cells = cells(pattern, [*b".", *b"O"], b"\n", out)?;
    out.write_all(if has_cells { b"\n" } else { empty })
}

pub fn csv(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    let has_cells = cells(pattern, [*b",0", *b",1"], b"\n", out)?;
    out.write_all(if has_cells { b"\n" } else { b"0\n" })
}

pub fn json(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    let frame = pattern.content.frame();
    if frame.height == 0 {
        return out.write_all(b"[]\n");
    }
    out.write_all(b"[[")?;
    if frame.width == 0 {
        (1..frame.height).try_for_each(|_| out.write_all(b"],["))?;
    }
    cells(pattern, [*b",0", *b",1"], b"],[", out)?;
    out.write_all(b"]]\n")
}

/// Writes every cell as its `marks`, dead or live. The first `N - 1` bytes of a mark separate it
/// from the one before. `between` goes between rows. Returns whether there was any cell.
fn cells<const N: usize>(
    pattern: &Pattern,
    marks: [[u8; N]; 2],
    between: &[u8],
    out: &mut Output,
) -> io::Result<bool> {
    if let Some(layers) = pattern.states {
        return states(layers, pattern.content.frame().into(), between, out);
    }
    let (mut skipped, mut before) = (N - 1, &[][..]);
    pattern.content.for_each_segment(&mut |Segment { words, length, ends_row }| {
        out.write_all(before)?;
        for (bits, x) in words.iter().zip((0..length).step_by(WORD)) {
            let text: [_; WORD] = std::array::from_fn(|i| marks[(bits >> i & 1) as usize]);
            out.write_all(&text[..WORD.min(length - x)].as_flattened()[skipped..])?;
            skipped = 0;
        }
        (skipped, before) = if ends_row { (N - 1, between) } else { (0, &[][..]) };
        Ok(())
    })?;
    Ok(!before.is_empty())
}

/// [`cells`] for a grid of numbers with more than two states.
fn states(layers: Layers<'_>, frame: Region, between: &[u8], out: &mut Output) -> io::Result<bool> {
    let mut before = &[][..];
    for y in frame.rows.clone().take_while(|_| frame.area() > 0) {
        for_each_state(layers, frame.columns.clone(), y, |state| {
            out.write_all(std::mem::replace(&mut before, b","))?;
            write!(out, "{state}")
        })?;
        before = between;
    }
    Ok(frame.area() > 0)
}

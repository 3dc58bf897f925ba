//! Writing plaintext, CSV and JSON, which differ only in their marks.

use std::io::{self, Write};

use crate::format::common::comment::Comment;
use crate::format::write::{Output, Pattern};

pub fn plaintext(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    for comment in pattern.comments {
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
    let frame = pattern.content.frame();
    if frame.width == 0 || frame.height == 0 {
        // An empty file would not open again.
        return if pattern.comments.is_empty() { writeln!(out, "!") } else { Ok(()) };
    }
    pattern.write_marks([*b".", *b"O"], b"\n", out)?;
    writeln!(out)
}

pub fn csv(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    let frame = pattern.content.frame();
    if frame.width == 0 || frame.height == 0 {
        // An empty file would not open again.
        return writeln!(out, "0");
    }
    pattern.write_marks([*b",0", *b",1"], b"\n", out)?;
    writeln!(out)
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
    pattern.write_marks([*b",0", *b",1"], b"],[", out)?;
    out.write_all(b"]]\n")
}

//! Plaintext: a character per cell.
//!
//! ```text
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```

use std::io::{self, Write};

use super::pen::Pen;
use super::preamble::Preamble;
use super::scene::{Output, Scene};
use super::source::Source;
use super::{Comment, Error, Result, text};

/// Whether `mark` is a live cell, if it is a cell at all.
#[inline]
pub fn cell(mark: u8) -> Option<bool> {
    static CELLS: [Option<bool>; 256] = {
        let mut cells = [None; 256];
        cells[b'.' as usize] = Some(false);
        cells[b'O' as usize] = Some(true);
        cells[b'o' as usize] = Some(true);
        cells[b'*' as usize] = Some(true);
        cells[b'X' as usize] = Some(true);
        cells
    };
    CELLS[usize::from(mark)]
}

/// Consumes the `!` lines and blank lines above the first row.
pub fn read_comments(source: &mut Source, preamble: &mut Preamble) -> Result<()> {
    while source.skip_white_space()? == Some(b'!') {
        let at = source.location();
        preamble.add_comment(&parse_comment(&source.peek_line_start()?[1..]), at)?;
        source.skip_line()?;
    }
    Ok(())
}

fn parse_comment(line: &str) -> Comment {
    if let Some(name) = text::strip_prefix(line, "Name:") {
        Comment::Name(name.into())
    } else if let Some(author) = text::strip_prefix(line, "Author:") {
        Comment::Author(author.into())
    } else {
        Comment::Text(line.strip_prefix(' ').unwrap_or(line).into())
    }
}

pub fn read(source: &mut Source, preamble: &mut Preamble, mut pen: Pen) -> Result<()> {
    let (mut rows, mut has_dead_marks) = (0, false);
    let mut first_indentation = None;
    let mut uneven_row = None;
    while let Some(first) = source.skip_blanks()? {
        if !matches!(first, b'!' | b'#') {
            let at = source.location();
            let row = read_row(source, &mut pen)?;
            rows += 1;
            if row.length > 0 {
                preamble.size = (preamble.size.0.max(row.length), rows);
                has_dead_marks |= row.has_dead_marks;
                if *first_indentation.get_or_insert(at.column) != at.column {
                    uneven_row.get_or_insert(at);
                }
            }
        }
        source.skip_line()?;
    }
    match uneven_row {
        Some(at) if !has_dead_marks => {
            let cause = "the rows are indented unevenly; write dead cells as `.`, not as spaces";
            Err(Error::malformed(cause).at(at))
        }
        _ => Ok(()),
    }
}

pub struct Row {
    length: u64,
    has_dead_marks: bool,
}

/// Draws the marks up to the end of the line, and takes the pen to the next row.
pub fn read_row(source: &mut Source, pen: &mut Pen) -> Result<Row> {
    let (start, mut has_dead_marks) = (source.offset(), false);
    loop {
        let taken = pen.short_runs(source.ahead(1)?, |mark| {
            let alive = cell(mark)?;
            has_dead_marks |= !alive;
            Some((1, alive))
        })?;
        if taken == 0 {
            break;
        }
        source.advance(taken);
    }
    let (length, end) = (source.offset() - start, source.location());
    match source.skip_blanks()? {
        None | Some(b'\n') => pen.down(1).map(|()| Row { length, has_dead_marks }),
        Some(mark) if cell(mark).is_some() => {
            Err(Error::malformed("a space within a row; write dead cells as `.`").at(end))
        }
        Some(_) => Err(source.unexpected("`.` for a dead cell, or `O` or `*` for a live one")),
    }
}

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    for comment in scene.comments {
        match comment {
            Comment::Name(name) => writeln!(out, "!Name: {name}")?,
            Comment::Author(author) => writeln!(out, "!Author: {author}")?,
            Comment::Text(text) if parse_comment(text) == *comment => writeln!(out, "!{text}")?,
            // The space keeps the text from losing its own, or from passing for a name.
            Comment::Text(text) => writeln!(out, "! {text}")?,
        }
    }
    let frame = scene.cells.frame();
    if frame.width == 0 || frame.height == 0 {
        // An empty file would not open again.
        return if scene.comments.is_empty() { writeln!(out, "!") } else { Ok(()) };
    }
    scene.for_each_row(|row| {
        for (bits, length) in row.words_with_lengths() {
            let marks: [u8; 64] = std::array::from_fn(|i| b".O"[(bits >> i & 1) as usize]);
            out.write_all(&marks[..length])?;
        }
        writeln!(out)
    })
}

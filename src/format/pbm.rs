//! The portable bitmap, in which black is live.
//!
//! ```text
//! P4
//! # rule=B3/S23:T8,6 gen=100
//! 8 6
//! ```
//!
//! After one more white-space byte come the rows. P4 packs each into whole bytes, the leftmost cell
//! in the highest bit. P1, which is only read, has a digit per cell.

use std::io::{self, Write};

use super::canvas::{Canvas, Point};
use super::error::Location;
use super::pen::Pen;
use super::preamble::Preamble;
use super::scene::{Output, Scene};
use super::source::Source;
use super::{Comment, Error, Result, text};
use crate::word::cell_mask;

/// How many words are converted at once.
const BATCH: usize = 512;

pub fn read_header(source: &mut Source, preamble: &mut Preamble) -> Result<()> {
    let signature = source.ahead(4)?;
    preamble.is_binary = signature.starts_with(b"P4");
    // The byte after a CR is a row's unless the whole header has DOS line ends.
    let has_crlf = signature.get(2..4) == Some(b"\r\n");
    source.advance(2);
    let width = read_size(source, preamble, "the width")?;
    let height = read_size(source, preamble, "the height")?;
    preamble.size = (width, height);

    if let Some(grid) = preamble.grid()?
        && (grid.width as u64, grid.height as u64) != preamble.size
    {
        let cause = format!("the rule names the grid {grid}, but the image's size is used");
        preamble.warn(source.location(), cause);
    }
    if preamble.is_binary {
        match source.ahead(2)? {
            [b'\r', b'\n', ..] if has_crlf => source.advance(2),
            [b' ' | b'\t' | b'\n' | b'\r', ..] => source.advance(1),
            [b'#', ..] => source.skip_line()?,
            _ => return Err(source.unexpected("white space after the height")),
        }
    }
    Ok(())
}

/// Consumes comments and then a number.
fn read_size(source: &mut Source, preamble: &mut Preamble, name: &str) -> Result<u64> {
    while source.skip_white_space()? == Some(b'#') {
        let at = source.location();
        read_comment(&source.peek_line_start()?[1..], at, preamble)?;
        source.skip_line()?;
    }
    let bytes = source.ahead(64)?;
    let length = bytes.iter().take(64).take_while(|byte| byte.is_ascii_digit()).count();
    if length == 0 {
        return Err(source.unexpected(name));
    }
    let size = text::number(&text::decode(&bytes[..length]), name)?;
    source.advance(length);
    Ok(size)
}

fn read_comment(line: &str, at: Location, preamble: &mut Preamble) -> Result<()> {
    let fields = text::fields(line);
    // Comments are written after a `#C`, so none can start with one of these keys.
    if !fields.first().is_some_and(|(key, _)| key == "rule" || key == "gen") {
        return preamble.add_comment(&Comment::from_hash_line(line), at);
    }
    for (key, value) in fields {
        match key.as_str() {
            "rule" => preamble.set_rule(value, at),
            "gen" => preamble.generation = text::number(value, "the generation")?,
            _ => {}
        }
    }
    Ok(())
}

pub fn read(
    source: &mut Source,
    preamble: &mut Preamble,
    canvas: &mut dyn Canvas,
    (left, top): Point,
) -> Result<()> {
    let (width, height) = preamble.size;
    let read_row = if preamble.is_binary { read_packed_row } else { read_digit_row };
    for row in 0..if width == 0 { 0 } else { height } {
        if !read_row(source, canvas, (left, top + i128::from(row)), width)? {
            let cause = format!("the file is cut short: it ends in row {} of {height}", row + 1);
            return Err(Error::malformed(cause));
        }
    }
    if skip_to_digit(source)?.is_some() {
        preamble.warn(source.location(), "skipped the data after the image's last row");
    }
    Ok(())
}

/// Draws a row of P4, and returns whether all of it was there.
fn read_packed_row(
    source: &mut Source,
    canvas: &mut dyn Canvas,
    (left, y): Point,
    width: u64,
) -> Result<bool> {
    let mut batch = [0; BATCH];
    let mut done = 0;
    while done < width {
        let cells = (width - done).min(64 * BATCH as u64) as usize;
        let Some(bytes) = source.ahead(cells.div_ceil(8))?.get(..cells.div_ceil(8)) else {
            return Ok(false);
        };
        let words = &mut batch[..cells.div_ceil(64)];
        let (whole, rest) = bytes.as_chunks();
        for (word, &bytes) in words.iter_mut().zip(whole) {
            *word = u64::from_be_bytes(bytes).reverse_bits();
        }
        if let Some(last) = words.get_mut(whole.len()) {
            *last = rest.iter().rfold(0, |word, byte| word << 8 | u64::from(byte.reverse_bits()));
        }
        words[words.len() - 1] &= cell_mask(cells, words.len() - 1);
        canvas.words((left + i128::from(done), y), words)?;
        source.advance(cells.div_ceil(8));
        done += cells as u64;
    }
    Ok(true)
}

/// Draws a row of P1, and returns whether all of it was there.
fn read_digit_row(
    source: &mut Source,
    canvas: &mut dyn Canvas,
    start: Point,
    width: u64,
) -> Result<bool> {
    let mut pen = Pen::new(canvas, start);
    for _ in 0..width {
        match skip_to_digit(source)? {
            None => return Ok(false),
            Some(digit @ (b'0' | b'1')) => pen.run(1, digit == b'1')?,
            Some(_) => return Err(source.unexpected("0 or 1")),
        }
        source.advance(1);
    }
    pen.lift().map(|()| true)
}

fn skip_to_digit(source: &mut Source) -> Result<Option<u8>> {
    while source.skip_white_space()? == Some(b'#') {
        source.skip_line()?;
    }
    source.peek()
}

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    let frame = scene.cells.frame();
    writeln!(out, "P4\n# rule={} gen={}", scene.full_rule(), scene.generation)?;
    scene.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?;
    writeln!(out, "{} {}", frame.width, frame.height)?;
    let mut batch = [[0; 8]; BATCH];
    scene.for_each_row(|row| {
        let mut bytes_left = row.width.div_ceil(8);
        for words in row.words.chunks(BATCH) {
            for (bytes, word) in batch.iter_mut().zip(words) {
                *bytes = word.reverse_bits().to_be_bytes();
            }
            let length = bytes_left.min(8 * BATCH);
            out.write_all(&batch.as_flattened()[..length])?;
            bytes_left -= length;
        }
        Ok(())
    })
}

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

use crate::format::common::fields::{fields, number};
use crate::format::common::{Error, Result};
use crate::format::read::{Input, Metadata, Packer, Sink};
use crate::format::write::{Output, Pattern, SEGMENT_WORDS, Segment};
use crate::word::cell_mask;

/// How many words are read at once.
const BATCH: usize = 512;

const KEYS: [&str; 2] = ["rule", "gen"];

pub fn read_header(input: &mut Input, metadata: &mut Metadata) -> Result<()> {
    let signature = input.ahead(4)?;
    metadata.is_binary = signature.starts_with(b"P4");
    // The byte after a CR is a row's unless the whole header has DOS line ends.
    let has_crlf = signature.get(2..4) == Some(b"\r\n");
    input.advance(2);
    let width = read_size(input, metadata, "the width")?;
    let height = read_size(input, metadata, "the height")?;
    metadata.size = (width, height);

    if metadata.is_binary {
        match input.ahead(2)? {
            [b'\r', b'\n', ..] if has_crlf => input.advance(2),
            [b' ' | b'\t' | b'\n' | b'\r', ..] => input.advance(1),
            [b'#', ..] => input.skip_line()?,
            _ => return Err(input.unexpected("white space after the height")),
        }
    }
    Ok(())
}

/// Consumes comments and then a number.
fn read_size(input: &mut Input, metadata: &mut Metadata, name: &str) -> Result<u64> {
    while input.skip_white_space()? == Some(b'#') {
        let at = input.location();
        let line = input.peek_line_start()?;
        // Comments are written after a `#C`, so none can start with one of these keys.
        match fields(&line[1..]).first() {
            Some((key, _)) if KEYS.contains(&key.as_str()) => {
                metadata.read_fields(&line[1..], &KEYS, at)?
            }
            _ => metadata.read_tag(&line, at)?,
        }
        input.skip_line()?;
    }
    let bytes = input.ahead(64)?;
    let length = bytes.iter().take(64).take_while(|byte| byte.is_ascii_digit()).count();
    if length == 0 {
        return Err(input.unexpected(name));
    }
    let size = number(&String::from_utf8_lossy(&bytes[..length]), name)?;
    input.advance(length);
    Ok(size)
}

pub fn read(input: &mut Input, metadata: &mut Metadata, sink: &mut dyn Sink) -> Result<()> {
    let (width, height) = metadata.size;
    let height = if width == 0 { 0 } else { height };
    let rows = if input.file.is_some() { sink.wanted_rows(height) } else { 0..height };
    let bytes_of = |rows: u64| rows.saturating_mul(width.div_ceil(8));
    input.seek_past(bytes_of(rows.start))?;
    for y in rows.clone() {
        let is_whole = match metadata.is_binary {
            true => read_packed_row(input, sink, y.into(), width)?,
            false => read_digit_row(input, metadata, Packer::new(sink, (0, y.into())))?,
        };
        if !is_whole {
            let cause = format!("the file is cut short: it ends in row {} of {height}", y + 1);
            return Err(Error::malformed(cause));
        }
    }
    input.seek_past(bytes_of(height - rows.end))?;
    if metadata.skip_hash_lines(input)?.is_some() {
        let cause =
            "data follows the image's last row: its size is wrong, or a second image follows";
        return Err(Error::malformed(cause));
    }
    Ok(())
}

/// Reads a row of P4, and returns whether all of it was there.
fn read_packed_row(input: &mut Input, sink: &mut dyn Sink, y: i128, width: u64) -> Result<bool> {
    let mut batch = [0; BATCH];
    let mut done = 0;
    while done < width {
        let cells = (width - done).min(64 * BATCH as u64) as usize;
        let Some(bytes) = input.ahead(cells.div_ceil(8))?.get(..cells.div_ceil(8)) else {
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
        sink.words((done.into(), y), words)?;
        input.advance(cells.div_ceil(8));
        done += cells as u64;
    }
    Ok(true)
}

/// Reads a row of P1, and returns whether all of it was there.
fn read_digit_row(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<bool> {
    for _ in 0..metadata.size.0 {
        match metadata.skip_hash_lines(input)? {
            None => return Ok(false),
            Some(digit @ (b'0' | b'1')) => packer.run(1, digit == b'1')?,
            Some(_) => return Err(input.unexpected("0 or 1")),
        }
        input.advance(1);
    }
    packer.flush().map(|()| true)
}

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<()> {
    write_header(pattern, pattern.frame.size()[1], out)?;
    write_rows(pattern, out)
}

pub fn write_header(pattern: &Pattern, height: u128, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "P4\n# rule={} gen={}", pattern.full_rule(), pattern.generation)?;
    pattern.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?;
    writeln!(out, "{} {height}", pattern.frame.size()[0])
}

pub fn write_rows(pattern: &Pattern, out: &mut Output) -> Result<()> {
    let pack = |word: u64| word.reverse_bits().to_be_bytes();
    let mut bytes = [[0; 8]; SEGMENT_WORDS];
    pattern.for_each_segment(&mut |Segment { words, length, .. }| {
        bytes.iter_mut().zip(words).for_each(|(bytes, &word)| *bytes = pack(word));
        let last = words.len() - 1;
        bytes[last] = pack(words[last] & cell_mask(length, last));
        Ok(out.write_all(&bytes.as_flattened()[..length.div_ceil(8)])?)
    })
}

//! Rows of 0 and 1, as spreadsheets, NumPy and exercises write them: split by commas, semicolons,
//! tabs or spaces, or side by side. The first row sets the way for all.

use std::io::{self, Write};

use crate::format::common::error::{Error, Result};
use crate::format::common::formats::Format;
use crate::format::common::text::{is_blank, trim};
use crate::format::read::input::Input;
use crate::format::read::metadata::Metadata;
use crate::format::read::packer::Packer;
use crate::format::read::value::{self, Rectangle, read_cell};
use crate::format::write::output::Output;
use crate::format::write::pattern::Pattern;

/// What splits the cells of `row`, or `None` if they are digits side by side.
fn separator(row: &str) -> Option<u8> {
    let row = row.trim_matches(|c| is_blank(c) || c == ',' || c == ';');
    // Where semicolons or tabs split the cells, a comma is a decimal point.
    let named = b";\t,".iter().copied().find(|&separator| row.contains(char::from(separator)));
    let is_digits = row.len() > 1 && !row.contains(|c| is_blank(c) || ".eE\"".contains(c));
    named.or((!is_digits).then_some(b' '))
}

fn values(row: &str) -> impl Iterator<Item = &str> {
    let separator = char::from(separator(row).unwrap_or(b' '));
    let values = row.split(move |c| c == separator || is_blank(c));
    values.map(|value| value.trim_matches([',', ';'])).filter(|value| !value.is_empty())
}

/// The number of cells in `line`, if it is a row without a fault.
pub fn row_length(line: &str) -> Option<usize> {
    if line.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Some(line.len());
    }
    values(line).try_fold(0, |length, text| value::cell(text).map(|_| length + 1))
}

/// Tells a row, even one with a slip in it, from a title or the names of the columns.
pub fn resembles_row(line: &str) -> bool {
    let values = Vec::from_iter(values(line).take(64));
    let cells = values.iter().filter(|text| value::cell(text).is_some()).count();
    let is_number = |text: &&str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match values[..] {
        [] | ["0", "1", "2", "3", ..] => false,
        [digits] if digits.len() > 2 && digits.replace(['0', '1'], "").chars().count() < 2 => true,
        _ => {
            2 * cells > values.len()
                || line.contains(|c: char| c.is_ascii_digit()) && values.iter().all(is_number)
        }
    }
}

/// Whether a line starts with a spreadsheet's error, such as `#N/A`, and so is no comment.
pub fn starts_with_error(line: &str) -> bool {
    line.split_once([',', ';', '\t']).is_some_and(|(first, rest)| {
        let is_error = first == "#N/A" || first.ends_with(['!', '?']) && !first.contains(' ');
        is_error && row_length(trim(rest)).is_some_and(|length| length > 0)
    })
}

pub fn read(input: &mut Input, metadata: &mut Metadata, mut packer: Packer) -> Result<()> {
    let separator = separator(&input.peek_line_start()?);
    let (mut rows, mut empty_row) = (Rectangle::default(), None);
    while let Some(first) = input.start_of_line()? {
        let at = input.location();
        if first == b'#' && !starts_with_error(&input.peek_line_start()?) {
            metadata.read_late_line(input, Format::Csv)?;
        } else {
            match (read_row(input, &mut packer, separator)?, empty_row) {
                // Spreadsheets leave rows of bare separators below a table.
                (0, _) => empty_row = empty_row.or(Some(at)),
                (_, Some(at)) => return Err(Error::malformed("the row's cells are empty").at(at)),
                (length, None) => rows.add(length).map_err(|error| error.at(at))?,
            }
            packer.down(1)?;
        }
        input.skip_line()?;
    }
    metadata.size = (rows.width, rows.height);
    metadata.check_stated_size(Format::Csv)
}

/// Reads the cells up to the end of the line, and counts them.
fn read_row(input: &mut Input, packer: &mut Packer, separator: Option<u8>) -> Result<u64> {
    let is_split = !matches!(separator, None | Some(b' '));
    let delimiters: &[u8] = if matches!(separator, Some(b';' | b'\t')) { b";" } else { b",;" };
    // `separators` counts those since the last cell, and a stray one as two.
    let (mut length, mut separators) = (0, 0_u64);
    loop {
        match input.peek()? {
            None | Some(b'\n') => return Ok(length),
            Some(byte) if is_split && Some(byte) == separator => separators += 1,
            Some(b',' | b';') => separators += 2,
            Some(b' ' | b'\t') => {}
            Some(byte @ (0x80.. | ..b' ')) if input.skip_blanks()? != Some(byte) => continue,
            Some(byte) => {
                if separators > u64::from(is_split && length > 0) {
                    return Err(Error::malformed("a cell is empty, or the separators are mixed"));
                } else if is_split && length > 0 && separators == 0 {
                    return Err(input.unexpected("the separator that the first row has"));
                }
                let alive = match (separator, byte) {
                    (Some(_), _) => read_cell(input, delimiters)?,
                    (None, b'0' | b'1') => {
                        input.advance(1);
                        byte == b'1'
                    }
                    (None, _) => return Err(input.unexpected("0 or 1")),
                };
                packer.run(1, alive)?;
                (length, separators) = (length + 1, 0);
                continue;
            }
        }
        input.advance(1);
    }
}

pub fn write(pattern: &Pattern, out: &mut Output) -> io::Result<()> {
    let frame = pattern.content.frame();
    if frame.width == 0 || frame.height == 0 {
        // An empty file would not open again.
        return writeln!(out, "0");
    }
    pattern.write_marks([*b",0", *b",1"], b"\n", out)?;
    writeln!(out)
}

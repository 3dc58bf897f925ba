//! The JSON grid, `[[0,1,0],[0,0,1]]`, also as consoles print it: after `board = `, with commas
//! trailing, or with none.

use std::io::{self, Write};

use super::pen::Pen;
use super::preamble::Preamble;
use super::scene::{Output, Scene};
use super::source::Source;
use super::{Error, Result, text};

/// How much of a cell's value is looked at, in bytes.
const LONGEST_VALUE: usize = 64;

pub fn read(source: &mut Source, preamble: &mut Preamble, mut pen: Pen) -> Result<()> {
    while source.skip_white_space()?.is_some_and(|byte| byte != b'[') {
        source.advance(1);
    }
    let mut width = None;
    let height = read_array(source, |source, rows_above| {
        let start = source.location();
        let length = read_array(source, |source, _| pen.run(1, read_cell(source)?))?;
        let width = *width.get_or_insert(length);
        if length != width {
            let row = rows_above + 1;
            let cause = format!("row {row} has length {length}, but the first row has {width}");
            return Err(Error::malformed(cause).at(start));
        }
        pen.down(1)
    })?;
    preamble.size = (width.unwrap_or(0), height);

    if source.skip_white_space()? == Some(b';') {
        source.advance(1);
    }
    // LeetCode's examples go on to give the answer, and a pasted grid may close a code fence.
    source.skip_white_space()?;
    let rest = source.ahead(LONGEST_VALUE)?;
    if rest.is_empty() || rest.starts_with(b"Output:") || rest.starts_with(b"```") {
        return Ok(());
    }
    Err(source.unexpected("nothing after the grid"))
}

/// Calls `read_item` with the cursor on each item and with its index, and returns their number.
#[inline]
fn read_array(
    source: &mut Source,
    mut read_item: impl FnMut(&mut Source, u64) -> Result<()>,
) -> Result<u64> {
    if source.peek()? != Some(b'[') {
        return Err(source.unexpected("`[` to start a row"));
    }
    source.advance(1);
    let mut items = 0;
    loop {
        match source.skip_white_space()? {
            Some(b']') => break,
            None => return Err(source.unexpected("`]`")),
            Some(_) => read_item(source, items)?,
        }
        items += 1;
        if source.skip_white_space()? == Some(b',') {
            source.advance(1);
        }
    }
    source.advance(1);
    Ok(items)
}

#[inline]
fn read_cell(source: &mut Source) -> Result<bool> {
    let ends_value = |byte: &u8| matches!(byte, b',' | b']' | ..=b' ' | 0x80..);
    if let [digit @ (b'0' | b'1'), rest @ ..] = source.ahead(2)?
        && rest.first().is_none_or(ends_value)
    {
        let alive = *digit == b'1';
        source.advance(1);
        return Ok(alive);
    }
    let bytes = source.ahead(LONGEST_VALUE)?;
    let value =
        bytes[..bytes.len().min(LONGEST_VALUE)].split(ends_value).next().unwrap_or_default();
    match value {
        [] => return Err(source.unexpected("0 or 1")),
        // An array of floats prints its cells as `1.0` or `1.`.
        [digit @ (b'0' | b'1'), b'.', zeros @ ..]
            if value.len() < LONGEST_VALUE && zeros.iter().all(|&zero| zero == b'0') =>
        {
            let (alive, length) = (*digit == b'1', value.len());
            source.advance(length);
            return Ok(alive);
        }
        _ => {}
    }
    let value = text::quote(&text::decode(value));
    Err(Error::malformed(format_args!("a cell must be 0 or 1, not {value}")))
}

pub fn write(scene: &Scene, out: &mut Output) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut row_opening: &[u8] = b"[";
    scene.for_each_row(|row| {
        out.write_all(std::mem::replace(&mut row_opening, b",["))?;
        for (index, (bits, length)) in row.words_with_lengths().enumerate() {
            let cells: [_; 64] = std::array::from_fn(|i| [b',', b'0' + (bits >> i & 1) as u8]);
            let first_comma = usize::from(index == 0);
            out.write_all(&cells[..length].as_flattened()[first_comma..])?;
        }
        out.write_all(b"]")
    })?;
    out.write_all(b"]\n")
}

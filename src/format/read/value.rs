//! A cell that is spelled as a number, in JSON and in CSV.

use super::input::Input;
use crate::format::common::error::{Error, Result};
use crate::format::common::text;

/// How much of a cell's value is looked at, in bytes.
const LONGEST_VALUE: usize = 64;

/// Whether `1`, `"1"`, `1.`, `1,0`, `1.0e+00` or the like is a live cell, if it is a cell at all.
pub fn cell(value: &str) -> Option<bool> {
    let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let value = unquoted.unwrap_or(value).replace(',', ".");
    // `01` is two cells, or a mistake.
    let is_one_number = value.len() == 1 || value.contains(['.', 'e', 'E']);
    match value.parse::<f64>() {
        Ok(number @ (0.0 | 1.0)) if is_one_number => Some(number == 1.0),
        _ => None,
    }
}

/// Consumes a cell, which ends at white space or at one of the `delimiters`.
#[inline]
pub fn read_cell(input: &mut Input, delimiters: &[u8]) -> Result<bool> {
    let ends_value = |byte: &u8| *byte <= b' ' || *byte >= 0x80 || delimiters.contains(byte);
    if let [digit @ (b'0' | b'1'), rest @ ..] = input.ahead(2)?
        && rest.first().is_none_or(ends_value)
    {
        let alive = *digit == b'1';
        input.advance(1);
        return Ok(alive);
    }
    let bytes = input.ahead(LONGEST_VALUE)?;
    let length = bytes.iter().take(LONGEST_VALUE).take_while(|byte| !ends_value(byte)).count();
    let value = text::decode(&bytes[..length]);
    match cell(&value) {
        Some(alive) if length < LONGEST_VALUE => {
            input.advance(length);
            Ok(alive)
        }
        _ if length == 0 => Err(input.unexpected("0 or 1")),
        _ => Err(Error::malformed(format!("a cell must be 0 or 1, not {}", text::quote(&value)))),
    }
}

/// The width that all the rows of a grid of numbers share, and how many there have been.
#[derive(Default)]
pub struct Rectangle {
    pub width: u64,
    pub height: u64,
}

impl Rectangle {
    pub fn add(&mut self, length: u64) -> Result<()> {
        self.height += 1;
        if self.height == 1 {
            self.width = length;
        }
        let Self { width, height: row } = *self;
        let ragged = || format!("row {row} has length {length}, but the first row has {width}");
        if length == width { Ok(()) } else { Err(Error::malformed(ragged())) }
    }
}

//! The numbers and `key = value` fields of a header.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::num::ParseIntError;
use std::str::FromStr;

use super::error::{Error, Result};
use super::text::{is_blank, quote, trim};

/// Parses an integer, which an error calls `name`.
pub fn number<T: FromStr<Err = ParseIntError>>(text: &str, name: &str) -> Result<T> {
    let text = trim(text);
    text.parse().map_err(|error: ParseIntError| {
        let fault = match error.kind() {
            PosOverflow | NegOverflow => "is too large: the limit is 64 bits",
            _ if text.parse::<i128>().is_ok() => "is negative",
            _ => "is not a whole number",
        };
        Error::malformed(format_args!("{name} {} {fault}", quote(text)))
    })
}

/// Adds a digit to the count of a run.
pub fn append_digit(count: u64, digit: u8) -> Result<u64> {
    let longer = count.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
    longer.ok_or_else(|| Error::malformed("the run's count is too large: the limit is 64 bits"))
}

/// Parses `x y` or `x,y`.
pub fn point(text: &str) -> Result<(i128, i128)> {
    let coordinate = |text| number::<i64>(text, "coordinate").map(i128::from);
    let mut parts = text.split(|c| is_blank(c) || c == ',').filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some(x), Some(y), None) => Ok((coordinate(x)?, coordinate(y)?)),
        _ => Err(Error::malformed(format_args!("expected x and y, found {}", quote(trim(text))))),
    }
}

/// Splits `x = 3, rule = B3/S23:T8,6` into keys, in small letters, and values.
///
/// Values hold commas, spaces and even a `=` of their own, so each one runs up to the next word
/// that stands apart before a `=`. A line that does not start with a key has no fields.
pub fn fields(line: &str) -> Vec<(String, &str)> {
    let is_filler = |c| is_blank(c) || c == ',' || c == ';';
    let (mut fields, mut start) = (Vec::<(String, &str)>::new(), 0);
    for (at, _) in line.match_indices('=') {
        let piece = trim(&line[start..at]);
        let value = piece.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
        let is_number = !value.is_empty() && !value.contains(char::is_alphabetic);
        match fields.last_mut() {
            None if piece.is_empty() || !value.is_empty() => break,
            None => {}
            Some(_) if value == piece || !is_number && !value.ends_with(is_filler) => continue,
            Some(last) => last.1 = value.trim_end_matches(is_filler),
        }
        start = at + 1;
        let rest = trim(&line[start..]).trim_end_matches(is_filler);
        fields.push((piece[value.len()..].to_ascii_lowercase(), rest));
    }
    fields
}

/// Parses what follows `#P`, which may be nothing.
pub fn block_position(line: &str) -> Result<(i128, i128)> {
    if trim(line).is_empty() { Ok((0, 0)) } else { point(line) }
}

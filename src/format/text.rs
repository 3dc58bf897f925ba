//! A file's own text: decoding it, splitting it, and keeping it harmless.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use super::{Error, Result};

/// Decodes UTF-8, or else Latin-1, which is what older files are written in.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
    }
}

/// Replaces whatever could drive a terminal, reorder its text or start a new line.
pub fn printable(text: &str) -> String {
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(replace).collect()
}

/// Quotes the start of `text` for a message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// White space, with the invisible characters that text copied from a web page brings along.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// `str::strip_prefix` for any ASCII letter case.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Parses an integer, which an error calls `name`.
pub fn number<T: FromStr<Err = ParseIntError>>(text: &str, name: &str) -> Result<T> {
    let text = trim(text);
    text.parse().map_err(|error: ParseIntError| {
        let fault = match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                "is too large: the limit is 64 bits"
            }
            _ if text.parse::<i128>().is_ok() => "is negative",
            _ => "is not a whole number",
        };
        Error::malformed(format_args!("{name} {} {fault}", quote(text)))
    })
}

/// Parses `x y` or `x,y`.
pub fn point(text: &str) -> Result<(i64, i64)> {
    let mut parts = text.split(|c| is_blank(c) || c == ',').filter(|part| !part.is_empty());
    match (parts.next(), parts.next(), parts.next()) {
        (Some(x), Some(y), None) => Ok((number(x, "coordinate")?, number(y, "coordinate")?)),
        _ => Err(Error::malformed(format_args!("expected x and y, found {}", quote(trim(text))))),
    }
}

/// Splits `x = 3, rule = B3/S23:T8,6` into keys, in small letters, and values.
///
/// Values hold commas and spaces of their own, so each one runs up to the word before the next
/// `=`. A line that does not start with a key has no fields.
pub fn fields(line: &str) -> Vec<(String, &str)> {
    let is_key = |c: char| c.is_ascii_alphabetic() || c == '_';
    let mut pieces = line.split('=').map(trim).peekable();
    let mut key = pieces.next().unwrap_or_default();
    let mut fields = Vec::new();
    if key.is_empty() || !key.chars().all(is_key) {
        return fields;
    }
    while let Some(piece) = pieces.next() {
        let value = if pieces.peek().is_some() { piece.trim_end_matches(is_key) } else { piece };
        let bare_value = value.trim_end_matches(|c| is_blank(c) || c == ',' || c == ';');
        fields.push((key.to_ascii_lowercase(), bare_value));
        key = &piece[value.len()..];
    }
    fields
}

pub type ByteOrder = fn([u8; 2]) -> u16;

/// Turns UTF-16 into UTF-8 as it is read.
pub struct Utf16<R> {
    input: R,
    unit_from_bytes: ByteOrder,
    decoded: io::Cursor<String>,
}

impl<R: BufRead> Utf16<R> {
    const UNITS_AT_ONCE: usize = 4096;

    pub fn new(input: R, unit_from_bytes: ByteOrder) -> Self {
        Self { input, unit_from_bytes, decoded: io::Cursor::default() }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut units = Vec::new();
        loop {
            let mut bytes = [0; 2];
            match self.input.read_exact(&mut bytes) {
                // Half a unit is dropped: a line end that a tool unaware of UTF-16 has appended.
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                other => other?,
            }
            let unit = (self.unit_from_bytes)(bytes);
            units.push(unit);
            let opens_a_pair = (0xd800..0xdc00).contains(&unit);
            if units.len() >= Self::UNITS_AT_ONCE + usize::from(opens_a_pair) {
                break;
            }
        }
        self.decoded = io::Cursor::new(String::from_utf16_lossy(&units));
        Ok(())
    }
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            self.decode_more()?;
        }
        self.decoded.read(buffer)
    }
}

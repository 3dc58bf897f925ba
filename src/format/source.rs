//! The input as a window of bytes that knows its line and column.
//!
//! Readers look before they consume, so when one fails, the cursor is on the fault.

use std::borrow::Cow;
use std::io::{self, Read};

use super::error::Location;
use super::text::{self, ByteOrder, Utf16};
use super::{Error, Result};

/// How far a reader can look ahead, in bytes.
pub const WINDOW: usize = 64 * 1024;

/// The longest line that can be seen whole, in bytes. Rows of cells may be any length.
const LONGEST_LINE: usize = 16 * 1024;

pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    input_has_ended: bool,
    buffer: Box<[u8]>,
    /// `buffer[cursor..end]` is read but not consumed.
    cursor: usize,
    end: usize,
    /// Where in the input the buffer starts.
    buffer_offset: u64,
    /// Where in the input the cursor's line starts.
    line_offset: u64,
    line: u64,
}

impl<'a> Source<'a> {
    /// Opens `input`, dropping a byte-order mark and decoding UTF-16.
    pub fn open(mut input: Box<dyn Read + 'a>) -> Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(3).read_to_end(&mut start)?;
        let (mark_length, utf16): (_, Option<ByteOrder>) = match start[..] {
            [0xef, 0xbb, 0xbf] => (3, None),
            [0xff, 0xfe, ..] => (2, Some(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => (2, Some(u16::from_be_bytes)),
            _ => (0, None),
        };
        let rest = io::Cursor::new(start.split_off(mark_length)).chain(input);
        Ok(Self {
            input: match utf16 {
                Some(byte_order) => Box::new(Utf16::new(io::BufReader::new(rest), byte_order)),
                None => Box::new(rest),
            },
            input_has_ended: false,
            buffer: vec![0; WINDOW].into(),
            cursor: 0,
            end: 0,
            buffer_offset: 0,
            line_offset: 0,
            line: 1,
        })
    }

    pub fn location(&self) -> Location {
        Location { line: self.line, column: self.offset() - self.line_offset + 1 }
    }

    /// How many bytes have been consumed.
    pub fn offset(&self) -> u64 {
        self.buffer_offset + self.cursor as u64
    }

    /// The bytes from the cursor on: at least `wanted` of them, unless the input ends first.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> Result<&[u8]> {
        if self.end - self.cursor < wanted && !self.input_has_ended {
            self.refill(wanted)?;
        }
        Ok(&self.buffer[self.cursor..self.end])
    }

    #[cold]
    fn refill(&mut self, wanted: usize) -> Result<()> {
        self.buffer.copy_within(self.cursor..self.end, 0);
        self.buffer_offset += self.cursor as u64;
        self.end -= self.cursor;
        self.cursor = 0;
        while self.end < wanted && !self.input_has_ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.input_has_ended = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    /// Consumes `count` bytes that have been looked at, without counting lines.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// The byte at the cursor. Every kind of line end shows as `\n`.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.ahead(1)?.first().map(|&byte| if byte == b'\r' { b'\n' } else { byte }))
    }

    /// The character at the cursor and its length: UTF-8 if it is that, otherwise Latin-1.
    fn peek_char(&mut self) -> Result<Option<(char, usize)>> {
        let bytes = self.ahead(4)?;
        let Some(chunk) = bytes[..bytes.len().min(4)].utf8_chunks().next() else {
            return Ok(None);
        };
        let utf8 = chunk.valid().chars().next();
        Ok(Some(utf8.map_or((char::from(bytes[0]), 1), |c| (c, c.len_utf8()))))
    }

    /// Consumes white space within the line, and peeks at what follows.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(blank @ (b' ' | b'\t' | 0x0b | 0x0c)) => _ = self.skip_repeats(blank),
                Some(byte @ 0x80..) => match self.peek_char()? {
                    Some((c, length)) if text::is_blank(c) => self.advance(length),
                    _ => return Ok(Some(byte)),
                },
                other => return Ok(other),
            }
        }
    }

    /// Consumes white space and line ends, and peeks at what follows.
    #[inline]
    pub fn skip_white_space(&mut self) -> Result<Option<u8>> {
        loop {
            match self.skip_blanks()? {
                Some(b'\n') => {
                    self.skip_line()?;
                    self.line += self.skip_repeats(b'\n');
                    self.line_offset = self.offset();
                }
                other => return Ok(other),
            }
        }
    }

    /// Consumes the copies of `byte` that are in sight, which may be gigabytes in all, and counts them.
    #[inline]
    fn skip_repeats(&mut self, byte: u8) -> u64 {
        let count = self.buffer[self.cursor..self.end].iter().take_while(|&&b| b == byte).count();
        self.advance(count);
        count as u64
    }

    /// Consumes the rest of the line and its end: LF, CRLF or CR.
    pub fn skip_line(&mut self) -> Result<()> {
        loop {
            let length = match self.ahead(2)? {
                [] => return Ok(()),
                [b'\r', b'\n', ..] => 2,
                [b'\r' | b'\n', ..] => 1,
                bytes => {
                    let length = line_length(bytes);
                    self.advance(length);
                    continue;
                }
            };
            self.advance(length);
            self.line += 1;
            self.line_offset = self.offset();
            return Ok(());
        }
    }

    /// The rest of the line, or as much of it as can be seen.
    pub fn peek_line_start(&mut self) -> Result<Cow<'_, str>> {
        let bytes = self.ahead(LONGEST_LINE + 1)?;
        let mut length = line_length(&bytes[..bytes.len().min(LONGEST_LINE)]);
        let splits_a_character = |at| matches!(bytes.get(at), Some(0x80..0xc0));
        while length > LONGEST_LINE - 4 && splits_a_character(length) {
            length -= 1;
        }
        Ok(text::decode(&bytes[..length]))
    }

    /// The rest of a line that has to be seen whole to be understood.
    pub fn peek_line(&mut self) -> Result<Cow<'_, str>> {
        let bytes = self.ahead(LONGEST_LINE + 1)?;
        match line_length(bytes) {
            length @ ..=LONGEST_LINE => Ok(text::decode(&bytes[..length])),
            _ => Err(Error::malformed(format_args!(
                "the line is longer than the limit of {LONGEST_LINE} bytes"
            ))),
        }
    }

    /// The error for finding whatever is at the cursor in place of `expected`.
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let found = match self.peek_char() {
            Err(error) => return error,
            Ok(None) => "the end of the file, which may be cut short".to_owned(),
            Ok(Some((c, _))) if c.is_ascii_graphic() => format!("`{c}`"),
            Ok(Some((c, _))) => format!("`{}`", c.escape_debug()),
        };
        Error::malformed(format_args!("expected {expected}, found {found}"))
    }
}

fn line_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len())
}

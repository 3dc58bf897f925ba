//! The input, with a cursor that knows its line and column.
//!
//! Readers look before they consume, so when one fails, the cursor is on the fault.

use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::format::common::{Error, Location, Result, text};
use crate::memory::reserve_exact;

/// How far a reader can look ahead, in bytes.
pub const LOOKAHEAD: usize = 64 * 1024;

/// The longest line that can be seen whole, in bytes. Rows of cells may be any length.
const LONGEST_LINE: usize = 16 * 1024;

/// How far a reader looks ahead when the first stretch has not settled a doubt, in bytes.
pub const FARTHEST_LOOK: usize = 16 << 20;

/// Follows a mark that is to be shown as an emoji, and takes up no room.
pub const EMOJI_SELECTOR: char = '\u{fe0f}';

pub struct Input<'a> {
    stream: Box<dyn Read + 'a>,
    /// What the stream reads, if that is a file whose bytes it passes on unchanged.
    pub file: Option<&'a File>,
    has_ended: bool,
    buffer: Vec<u8>,
    /// `buffer[cursor..]` is read but not consumed.
    cursor: usize,
    /// Where in the input the buffer starts.
    buffer_offset: u64,
    /// Where in the input the cursor's line starts.
    line_offset: u64,
    line: u64,
    /// How many of the bytes skipped in this line take up no room in a picture.
    unseen_bytes: u64,
    /// Whether a line that was looked at had bytes that are not UTF-8.
    pub has_replaced: bool,
    /// Whether a forum's tag was skipped, with the words before it.
    pub has_tags: bool,
}

impl<'a> Input<'a> {
    /// Opens `input`, dropping a byte-order mark and decoding UTF-16.
    pub fn new(stream: impl Read + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        Self {
            stream: match cfg!(all(feature = "_npm", target_arch = "wasm32")) {
                true => Box::new(stream),
                false => Box::new(decoder.utf8_passthru(true).strip_bom(true).build(stream)),
            },
            file: None,
            has_ended: false,
            buffer: Vec::new(),
            cursor: 0,
            buffer_offset: 0,
            line_offset: 0,
            line: 1,
            unseen_bytes: 0,
            has_replaced: false,
            has_tags: false,
        }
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
        if self.buffer.len() - self.cursor < wanted && !self.has_ended {
            self.refill(wanted.max(LOOKAHEAD))?;
        }
        Ok(&self.buffer[self.cursor..])
    }

    #[cold]
    fn refill(&mut self, length: usize) -> Result<()> {
        self.buffer.drain(..self.cursor);
        self.buffer_offset += std::mem::take(&mut self.cursor) as u64;
        reserve_exact(&mut self.buffer, length)?;
        let more = length - self.buffer.len();
        self.has_ended = (&mut self.stream).take(more as u64).read_to_end(&mut self.buffer)? < more;
        Ok(())
    }

    /// Consumes `count` bytes that have been looked at, without counting lines.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.cursor += count;
    }

    /// Passes over `count` bytes without reading them, or does nothing unless there is a `file`.
    pub fn seek_past(&mut self, count: u64) -> Result<()> {
        if let Some(mut file) = self.file.filter(|_| count > 0) {
            self.buffer_offset = file.seek(SeekFrom::Start(self.offset().saturating_add(count)))?;
            self.buffer.clear();
            (self.cursor, self.has_ended) = (0, false);
        }
        Ok(())
    }

    /// The byte at the cursor. Every kind of line end shows as `\n`.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.ahead(1)?.first().map(|&byte| if byte == b'\r' { b'\n' } else { byte }))
    }

    /// The character at the cursor, if it is UTF-8.
    #[inline]
    pub fn peek_char(&mut self) -> Result<Option<char>> {
        let bytes = self.ahead(4)?;
        if let Some(&byte @ ..0x80) = bytes.first() {
            return Ok(Some(byte.into()));
        }
        let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next();
        Ok(chunk.and_then(|chunk| chunk.valid().chars().next()))
    }

    /// Consumes white space within the line, and peeks at what follows.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<Option<u8>> {
        loop {
            match self.peek()? {
                Some(blank @ (b' ' | b'\t' | 0x0b | 0x0c)) => _ = self.skip_repeats(blank),
                Some(byte @ 0x80..) => match self.peek_char()? {
                    Some(c) if text::is_blank(c) || c == EMOJI_SELECTOR => {
                        self.advance(c.len_utf8());
                        self.unseen_bytes += c.len_utf8() as u64 - u64::from(c.is_whitespace());
                    }
                    _ => return Ok(Some(byte)),
                },
                other => return Ok(other),
            }
        }
    }

    /// How many blanks the cursor is from the start of its line, if it has passed nothing else.
    pub fn indentation(&self) -> u64 {
        self.offset() - self.line_offset - self.unseen_bytes
    }

    /// Consumes white space within the line, and counts its characters.
    #[inline]
    pub fn count_blanks(&mut self) -> Result<u64> {
        let before = self.indentation();
        self.skip_blanks().map(|_| self.indentation() - before)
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

    /// Consumes white space and whatever a forum or a mail puts before a line, and peeks.
    pub fn skip_markup(&mut self) -> Result<Option<u8>> {
        loop {
            let first = self.skip_white_space()?;
            let length = text::markup_length(self.ahead(256)?);
            if length == 0 {
                return Ok(first);
            }
            self.advance(length);
            self.unseen_bytes += length as u64;
            self.has_tags |= length > 1;
        }
    }

    /// Consumes white space and peeks at what follows, unless that ends a block of code.
    pub fn start_of_line(&mut self) -> Result<Option<u8>> {
        let first = self.skip_white_space()?;
        Ok(if self.is_at_closing_tag()? { None } else { first })
    }

    pub fn is_at_closing_tag(&mut self) -> Result<bool> {
        Ok(text::is_closing_tag(self.ahead(8)?))
    }

    /// Consumes the copies of `byte` that are in sight, which may be gigabytes in all, and counts them.
    #[inline]
    fn skip_repeats(&mut self, byte: u8) -> u64 {
        let count = self.buffer[self.cursor..].iter().take_while(|&&b| b == byte).count();
        self.advance(count);
        count as u64
    }

    /// Consumes the rest of the line and its end: LF, CRLF or CR.
    pub fn skip_line(&mut self) -> Result<()> {
        while let length @ 1.. = line_length(self.ahead(1)?) {
            self.advance(length);
        }
        if let [first, rest @ ..] = self.ahead(2)? {
            self.cursor += 1 + usize::from(*first == b'\r' && rest.starts_with(b"\n"));
            (self.line, self.line_offset, self.unseen_bytes) = (self.line + 1, self.offset(), 0);
        }
        Ok(())
    }

    /// The rest of the line, or as much of it as can be seen.
    pub fn peek_line_bytes(&mut self) -> Result<&[u8]> {
        let bytes = whole_characters(self.ahead(LONGEST_LINE + 1)?, LONGEST_LINE);
        Ok(&bytes[..line_length(bytes)])
    }

    /// [`peek_line_bytes`](Input::peek_line_bytes) as text.
    pub fn peek_line_start(&mut self) -> Result<Cow<'_, str>> {
        let length = self.peek_line_bytes()?.len();
        let line = String::from_utf8_lossy(&self.buffer[self.cursor..][..length]);
        self.has_replaced |= matches!(line, Cow::Owned(_));
        Ok(line)
    }

    /// The rest of a line that has to be seen whole to be understood.
    pub fn peek_line(&mut self) -> Result<Cow<'_, str>> {
        if line_length(self.ahead(LONGEST_LINE + 1)?) > LONGEST_LINE {
            let cause = format!("the line is longer than the limit of {LONGEST_LINE} bytes");
            return Err(Error::malformed(cause));
        }
        self.peek_line_start()
    }

    /// The lines that are in sight, each ending in `\n`. The last may be cut short.
    pub fn peek_text(&mut self) -> Result<String> {
        self.peek_lines(0, String::new())
    }

    /// Adds what [`peek_text`](Input::peek_text) gives to `text`, but looks further if that is less
    /// than `least` whole lines.
    pub fn peek_lines(&mut self, least: usize, mut text: String) -> Result<String> {
        let (mut reach, mut end) = (LOOKAHEAD, 0);
        for _ in 0..least {
            end += loop {
                let rest = self.ahead(reach)?.get(end..).unwrap_or_default();
                match line_length(rest) {
                    length if length < rest.len() || reach >= FARTHEST_LOOK => break length + 1,
                    length if self.has_ended => break length,
                    _ => reach *= 4,
                }
            };
        }
        let bytes = whole_characters(self.ahead(reach)?, end.max(LOOKAHEAD - 1));
        let mut previous = '\n';
        for piece in bytes.utf8_chunks() {
            text.try_reserve(piece.valid().len() + 3).map_err(std::io::Error::from)?;
            let damage = piece.invalid().first().map(|_| char::REPLACEMENT_CHARACTER);
            for c in piece.valid().chars().chain(damage) {
                match (std::mem::replace(&mut previous, c), c) {
                    (_, EMOJI_SELECTOR) | ('\r', '\n') => {}
                    (_, '\r') => text.push('\n'),
                    _ => text.push(c),
                }
            }
        }
        Ok(text)
    }

    /// The error for finding whatever is at the cursor in place of `expected`.
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let found = match self.peek_line_start().map(|line| line.chars().next()) {
            Err(error) => return error,
            Ok(Some(c)) if c.is_ascii_graphic() => format!("`{c}`"),
            Ok(Some(c)) => format!("`{}`", c.escape_debug()),
            Ok(None) if self.cursor < self.buffer.len() => "the end of the line".to_owned(),
            Ok(None) => "the end of the file, which may be cut short".to_owned(),
        };
        Error::malformed(format_args!("expected {expected}, found {found}"))
    }
}

/// At most `limit` of the `bytes`, with no part of a UTF-8 character at their end.
fn whole_characters(bytes: &[u8], limit: usize) -> &[u8] {
    let splits_a_character = |&at: &usize| matches!(bytes.get(at), Some(0x80..0xc0));
    let end = (limit - 3..=limit).rfind(|at| !splits_a_character(at)).unwrap_or(limit);
    bytes.get(..end).unwrap_or(bytes)
}

fn line_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len())
}

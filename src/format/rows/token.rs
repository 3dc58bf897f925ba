//! The pieces of a grid's or a picture's text.

use super::layout::{DOUBLE_BLOCK, Layout};
use crate::format::common::text::quote;
use crate::format::common::{Error, Result};
use crate::format::read::Input;
use crate::format::read::marks::{self, QUOTES};

/// How much of a value is looked at, in bytes.
const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// Whether it is alive, and its character if it is a picture's mark.
    Cell(bool, Option<char>),
    /// A state past 1.
    Dying(u8),
    /// A bracket, with any name before it as in `vec![`. It holds the bracket that closes it.
    Open(char),
    Close(char),
    Quote,
    Separator(char),
    Comment,
    LineEnd,
    Unknown,
}

/// Consumes blanks and counts them. Then gives the token at the cursor, and its length in bytes.
#[inline]
pub fn peek(input: &mut Input, layout: &Layout, is_in_row: bool) -> Result<(u64, Token, usize)> {
    let may_be_tab = is_in_row && layout.separator == Some('\t');
    while may_be_tab && input.peek()? == Some(b' ') {
        input.advance(1);
    }
    let blanks =
        if may_be_tab && input.peek()? == Some(b'\t') { 0 } else { input.count_blanks()? };
    let first = input.peek_char()?;
    let bytes = input.ahead(LONGEST_WORD)?;
    let word = first_word(bytes, layout);
    let closer = bytes.get(word.len()).and_then(|next| b"[{(".iter().position(|b| b == next));
    if let Some(kind) = closer.filter(|_| layout.is_bracketed && is_name(word)) {
        return Ok((blanks, Token::Open([']', '}', ')'][kind]), word.len() + 1));
    }
    let is_comment = bytes.starts_with(b"//") || !layout.is_picture && bytes.starts_with(b"# ");
    let token = match first {
        None if !bytes.is_empty() => Token::Unknown,
        None | Some('\n' | '\r') => Token::LineEnd,
        Some(c @ (']' | '}' | ')')) if layout.is_bracketed => Token::Close(c),
        Some(c @ (',' | ';' | '\t')) => Token::Separator(c),
        Some(c) if QUOTES.contains(&c) => Token::Quote,
        _ if is_comment && (blanks > 0 || !is_in_row || layout.is_bracketed) => Token::Comment,
        Some('█') if layout.is_doubled => match bytes.starts_with(DOUBLE_BLOCK.as_bytes()) {
            true => return Ok((blanks, Token::Cell(true, first), DOUBLE_BLOCK.len())),
            false => Token::Unknown,
        },
        Some(c) if layout.is_picture => marks::cell(c)
            .or((layout.digit == first).then_some(true))
            .map_or(Token::Unknown, |alive| Token::Cell(alive, first)),
        Some(c @ ('0' | '1')) if layout.is_joined || word.len() == 1 => Token::Cell(c == '1', None),
        Some(c @ '2'..='9') if layout.has_states && layout.is_joined => {
            Token::Dying(c as u8 - b'0')
        }
        _ if layout.is_joined => Token::Unknown,
        _ => return Ok((blanks, value(word, layout), word.len())),
    };
    Ok((blanks, token, first.map_or(0, char::len_utf8)))
}

/// The cell that a word such as `1.0`, `true` or `25` is.
fn value(word: &str, layout: &Layout) -> Token {
    match marks::state(word) {
        _ if word.len() >= LONGEST_WORD => Token::Unknown,
        Some(state @ 2..) if layout.has_states => Token::Dying(state),
        _ => marks::value(word).map_or(Token::Unknown, |alive| Token::Cell(alive, None)),
    }
}

/// Whether `word` may stand right before a row's bracket.
pub fn is_name(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_alphabetic() || "_.!".contains(c))
}

/// What follows the digit of the value that `bytes` start with, if it is such as `.0` or `.00e+00`
/// and so may follow either digit.
pub fn fraction<'a>(bytes: &'a [u8], layout: &Layout) -> &'a [u8] {
    let word = if layout.is_picture { "" } else { first_word(bytes, layout) };
    let is_zeros = |rest: &[u8]| rest.iter().all(|byte| b"0eE+".contains(byte));
    match word.as_bytes() {
        all @ [_, b'.' | b',', rest @ ..] if is_zeros(rest) && marks::value(word).is_some() => {
            &all[1..]
        }
        _ => &[],
    }
}

fn first_word<'a>(bytes: &'a [u8], layout: &Layout) -> &'a str {
    // Where semicolons or tabs split the cells, a comma is a decimal point.
    let has_decimal_comma = !layout.is_bracketed && matches!(layout.separator, Some(';' | '\t'));
    let is_inside = |byte: &&u8| match byte {
        b',' => has_decimal_comma,
        b';' | b'"' | b'\'' | b'[' | b']' | b'{' | b'}' | b'(' | b')' => false,
        _ => byte.is_ascii_graphic(),
    };
    let length = bytes.iter().take(LONGEST_WORD).take_while(is_inside).count();
    str::from_utf8(&bytes[..length]).expect("it is ASCII")
}

/// The error for finding no cell at the cursor.
pub fn not_a_cell(input: &mut Input, layout: &Layout) -> Error {
    match input.ahead(LONGEST_WORD).map(|bytes| first_word(bytes, layout).to_owned()) {
        _ if layout.is_picture => {
            input.unexpected("`.` for a dead cell, or `O` or `*` for a live one")
        }
        Ok(word) if !word.is_empty() && !layout.is_joined => {
            let states =
                if layout.has_states { "0 or 1, or a state of the rule" } else { "0 or 1" };
            Error::malformed(format!("a cell must be {states}, not {}", quote(&word)))
        }
        _ => input.unexpected("0 or 1"),
    }
}

//! The characters with which a picture draws its cells.

use super::input::{Input, LOOKAHEAD};
use crate::format::common::error::Result;
use crate::format::common::formats::Format;
use crate::format::common::text::{is_blank, trim};

/// How far ahead a live mark is sought to tell what a line of `#` is, in bytes.
const SEARCH_LIMIT: usize = 16 << 20;

/// Whether `mark` is a live cell, if it is a cell at all.
pub fn cell(mark: char) -> Option<bool> {
    match mark {
        '.' | '-' | '_' | '·' | '⋅' | '・' | '░' | '□' | '◻' | '▫' | '○' | '⬜' | '⚪' => {
            Some(false)
        }
        'O' | 'o' | 'X' | 'x' | '*' | '#' | '@' | '+' => Some(true),
        '█' | '▓' | '■' | '◼' | '▪' | '●' | '•' | '⬛' | '⚫' => Some(true),
        _ => None,
    }
}

/// Whether a line has only dead marks and `#`, and starts with `#` as a comment does.
pub fn is_hash_row(line: &str) -> bool {
    line.starts_with('#') && line.chars().all(|c| c == '#' || is_dead_or_blank(c))
}

fn is_dead_or_blank(c: char) -> bool {
    cell(c) == Some(false) || is_blank(c)
}

/// Tells a row, even one with a slip in it, from a title.
pub fn resembles_row(line: &str) -> bool {
    let (marks, others): (String, String) =
        line.chars().filter(|&c| !is_blank(c)).partition(|&c| cell(c).is_some());
    let has_word =
        line.split(|c: char| !c.is_alphabetic() || cell(c).is_some()).any(|word| word.len() > 1);
    let has_symbol = !marks.chars().all(char::is_alphabetic);
    marks.chars().count() > others.chars().count() && (others.is_empty() || has_symbol && !has_word)
}

/// Whether the hash rows from the cursor on are cells. They are comments if the other lines show
/// anything else before a `#`, be it another live mark or another format.
pub fn hash_is_live(input: &mut Input) -> Result<bool> {
    let mut reach = LOOKAHEAD;
    loop {
        let bytes = input.far_ahead(reach)?;
        let is_last_look = bytes.len() < reach || reach >= SEARCH_LIMIT;
        let (mut has_dead_row, mut has_comment) = (false, false);
        for line in bytes.split(|byte| matches!(byte, b'\n' | b'\r')) {
            let line =
                trim(line.utf8_chunks().find(|c| !c.valid().is_empty()).map_or("", |c| c.valid()));
            match line.chars().next() {
                Some('#') if Format::of_signature(line).is_some() => return Ok(false),
                Some('#') => has_comment |= !is_hash_row(line),
                Some('!') | None => {}
                Some(_) if line.starts_with("```") || line.starts_with("[/") => return Ok(true),
                Some(_) => match line.chars().find(|&c| !is_dead_or_blank(c)) {
                    Some(mark) => return Ok(mark == '#'),
                    None => has_dead_row = true,
                },
            }
        }
        if is_last_look {
            return Ok(has_dead_row || !has_comment);
        }
        reach *= 4;
    }
}

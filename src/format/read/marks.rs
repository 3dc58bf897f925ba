//! How a cell is spelled: as a mark in a picture, or as a value in a grid of numbers.

use super::input::{EMOJI_SELECTOR, FARTHEST_LOOK, Input, LOOKAHEAD};
use crate::format::common::text::{is_blank, trim};
use crate::format::common::{Format, Result, signature};

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// What stands between the blanks, separators and quotes of a row.
pub fn words(row: &str) -> impl Iterator<Item = &str> {
    row.split(|c| is_blank(c) || c == ',' || c == ';' || QUOTES.contains(&c))
        .filter(|word| !word.is_empty())
}

/// Whether `1`, `1.`, `1,0`, `1.0e+00`, `True` or the like is a live cell, if it is a cell at all.
pub fn value(word: &str) -> Option<bool> {
    match state(word) {
        Some(state) => (state < 2).then_some(state == 1),
        None => word.to_ascii_lowercase().parse().ok(),
    }
}

/// The state that a decimal number such as `25`, `25.0` or `2.5e+01` is exactly. This goes by its
/// digits, because the parser of `f64` would be a twentieth of the npm package.
pub fn state(word: &str) -> Option<u8> {
    // `01` is two cells, or a mistake.
    if word.len() > 1 && word.starts_with(['0', '+', '-']) && !word.contains(['.', ',', 'e', 'E']) {
        return None;
    }
    let (signed, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let exponent: isize = exponent.parse().ok()?;
    let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return (!digits.is_empty()).then_some(0);
    } else if signed.starts_with('-') || digits.contains('+') {
        return None;
    }
    let zeros = exponent.checked_add(whole.len() as isize - significant.len() as isize)?;
    significant.parse::<u8>().ok()?.checked_mul(10_u8.checked_pow(zeros.try_into().ok()?)?)
}

/// Whether a line is a row of any states, even with a slip in it.
pub fn is_row_of_states(line: &str) -> bool {
    let is_cells = |word: &&str| state(word).is_some() || word.bytes().all(|b| b.is_ascii_digit());
    2 * words(line).filter(is_cells).count() > words(line).count() && live_digit(&[line]).is_none()
}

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
    line.starts_with('#') && line.chars().all(|c| c == '#' || is_dead_or_filler(c))
}

fn is_dead_or_filler(c: char) -> bool {
    cell(c) == Some(false) || is_blank(c) || matches!(c, ',' | ';' | EMOJI_SELECTOR)
}

/// The number of values in `line`, if it is a row of them without a fault.
pub fn count_values(line: &str) -> Option<usize> {
    if line.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Some(line.len());
    }
    words(line).try_fold(0, |count, word| value(word).map(|_| count + 1))
}

/// Whether `line` is two whole numbers, but no row of values.
pub fn is_point(line: &str) -> bool {
    let is_number = |word: &str| word.parse().is_ok_and(|number: i64| number.to_string() == word);
    words(line).map(is_number).eq([true; 2]) && count_values(line).is_none()
}

/// Whether a line starts with a spreadsheet's error, such as `#N/A`, and so is no comment.
pub fn starts_with_error(line: &str) -> bool {
    line.split_once([',', ';', '\t']).is_some_and(|(first, rest)| {
        let is_error = first == "#N/A" || first.ends_with(['!', '?']) && !first.contains(' ');
        is_error
            && first.starts_with('#')
            && (count_values(trim(rest)).is_some_and(|count| count > 0) || is_row_of_states(rest))
    })
}

/// The one kind of digit that these rows have among dots, unless they are numbers such as `1.`.
pub fn live_digit(rows: &[&str]) -> Option<char> {
    let all = || rows.iter().flat_map(|row| words(row));
    let digit = all().flat_map(str::chars).find(|&c| c != '.').filter(char::is_ascii_digit)?;
    let is_number = |word: &str| word.len() == 1 || word[1..].trim_end_matches('0') == ".";
    (all().flat_map(str::chars).all(|c| c == '.' || c == digit)
        && all().any(|word| word.contains('.'))
        && all().any(|word| word.starts_with('.') || !is_number(word)))
    .then_some(digit)
}

/// The kind of row that `line` is, even with a slip in it. A title or the columns' names are none.
pub fn row_format(line: &str) -> Option<Format> {
    let marks = || resembles_marks(line).then_some(Format::Plaintext);
    resembles_values(line).then_some(Format::Csv).or_else(marks)
}

fn resembles_values(line: &str) -> bool {
    let words = Vec::from_iter(words(line).take(64));
    let is_number = |word: &&str| {
        word.strip_prefix('-').unwrap_or(word).bytes().all(|b| b.is_ascii_digit() || b == b'.')
    };
    matches!(words[..], [all] if all.len() > 2 && all.replace(['0', '1'], "").chars().count() < 2)
        || 2 * words.iter().filter_map(|word| value(word)).count() > words.len()
        || line.contains(|c: char| c.is_ascii_digit()) && words.iter().all(is_number)
}

pub fn resembles_marks(line: &str) -> bool {
    let (marks, others): (String, String) =
        words(line).flat_map(str::chars).partition(|&c| cell(c).is_some());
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
        let bytes = input.ahead(reach)?;
        let is_last_look = bytes.len() < reach || reach >= FARTHEST_LOOK;
        let (mut has_dead_row, mut has_comment) = (false, false);
        for line in bytes.split(|byte| matches!(byte, b'\n' | b'\r')) {
            let line =
                trim(line.utf8_chunks().find(|c| !c.valid().is_empty()).map_or("", |c| c.valid()));
            match line.chars().next() {
                Some('#') if signature(line).is_some() => return Ok(false),
                Some('#') => has_comment |= !is_hash_row(line),
                Some('!') | None => {}
                Some(_) if line.starts_with("```") || line.starts_with("[/") => return Ok(true),
                Some(_) => match line.chars().find(|&c| !is_dead_or_filler(c)) {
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

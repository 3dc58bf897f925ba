//! Telling a file's format by its content.

use super::common::error::{Error, ErrorKind, Result};
use super::common::formats::Format;
use super::common::text::{is_blank, is_closing_tag, without_markup};
use super::lists::apgcode;
use super::read::input::Input;
use super::read::{marks, size};
use super::rows::{csv, json};
use super::runs::{dblife, rle};

const NOT_RECOGNISED: &str = "format not recognised; lifebits reads RLE, plaintext, Life 1.05 and \
                              1.06, macrocell, JSON, CSV, PBM, apgcodes and dblife";

/// The first bytes of files that people mistake for patterns, and what to say of each.
const FOREIGN: [(&[&[u8]], &str); 5] = [
    (
        &[b"\x1f\x8b"],
        "gzip data must be decompressed first, as `World` does with the feature `gzip`",
    ),
    (
        &[b"PK\x03\x04"],
        "a zip archive or a workbook is not supported; unpack it, or save it as CSV",
    ),
    (&[b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"BZh9", b"7z\xbc\xaf"], "unpack this archive first"),
    (&[b"\x93NUMPY"], "NumPy's binary format is not supported; write it with `savetxt`"),
    (&[b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff", b"II*\0", b"MM\0*"], IMAGE),
];

const IMAGE: &str = "an image is not supported unless it is a PBM; convert it to one";

/// Looks at the next stretch of a file, which starts with neither a blank nor a comment's `#`.
/// Gives the format, and the number of lines above its signature, its header or its first row.
pub fn detect(input: &mut Input) -> Result<(Format, usize)> {
    let text = input.peek_text()?;
    // These signatures are short enough to occur by chance, so they count only at the very start.
    let is_image = match input.ahead(16)? {
        [b'[', b'M', b'2', b']', ..] => return Ok((Format::Macrocell, 0)),
        [b'P', b'1' | b'4', rest @ ..] if continues_as_pbm(rest) => return Ok((Format::Pbm, 0)),
        [b'P', b'2' | b'3' | b'5' | b'6', rest @ ..] => continues_as_pbm(rest),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        bytes => match FOREIGN.iter().find(|kind| kind.0.iter().any(|s| bytes.starts_with(s))) {
            Some((_, cause)) => return Err(Error::unsupported(cause)),
            None => false,
        },
    };
    let lines = Vec::from_iter(text.lines().map(without_markup));
    match find_announced(&text, &lines) {
        Some(found) => Ok(found),
        None if is_image => Err(Error::unsupported(IMAGE)),
        None => find_bare(&text, &lines)
            .ok_or_else(|| Error::new(ErrorKind::Unrecognised, NOT_RECOGNISED)),
    }
}

/// Tells a bitmap from a title such as "P4 oscillator" or "P144 gun".
fn continues_as_pbm(rest: &[u8]) -> bool {
    !rest.first().is_some_and(u8::is_ascii_digit)
        && matches!(rest.trim_ascii_start().first(), None | Some(b'#' | b'0'..=b'9'))
}

/// The formats that a signature, a header or their brackets give away.
fn find_announced(text: &str, lines: &[&str]) -> Option<(Format, usize)> {
    let announced = |(index, line): (usize, &&str)| {
        Some((Format::of_signature(line).or(rle::is_header(line).then_some(Format::Rle))?, index))
    };
    if json::starts_array(text) {
        return Some((Format::Json, 0));
    }
    let nested_rows = || Some((Format::Json, json::find(lines)?));
    let bare_rle = || is_bare_rle(lines).then_some((Format::Rle, 0));
    lines.iter().enumerate().find_map(announced).or_else(bare_rle).or_else(nested_rows)
}

fn is_bare_rle(lines: &[&str]) -> bool {
    let is_cells = |line: &&str| !line.starts_with('#') && !line.starts_with("[[");
    let text: String = lines.iter().copied().filter(is_cells).collect();
    let (body, after) = text.split_once('!').map_or((&text[..], None), |(a, b)| (a, Some(b)));
    body.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$') || is_blank(c))
        && !text.starts_with('!')
        && (body.contains('$')
            || after.is_some_and(|a| a.is_empty() || is_closing_tag(a.as_bytes())))
}

/// The formats that only their cells give away.
fn find_bare(text: &str, lines: &[&str]) -> Option<(Format, usize)> {
    let is_comment = |line: &str| {
        line.starts_with(['!', '#']) && !marks::is_hash_row(line) && !csv::starts_with_error(line)
    };
    let (numbers, content): (Vec<usize>, Vec<&str>) = (lines.iter().copied().enumerate())
        .filter(|(_, line)| !line.is_empty() && !is_comment(line))
        .unzip();
    let has_comments = text.starts_with('!');
    let last = content.iter().rposition(|line| !is_closing_tag(line.as_bytes()));
    if let Some(at) = last.filter(|&at| apgcode::split(content[at]).is_some()) {
        Some((Format::Apgcode, numbers[at]))
    } else if dblife::is_dblife(content.iter().copied(), has_comments) {
        Some((Format::Dblife, 0))
    } else if let Some((format, at)) = find_grid(&content, !has_comments) {
        // Below a picture's comments, even a blank line may be a row.
        Some((format, if at == 0 && format == Format::Plaintext { 0 } else { numbers[at] }))
    } else if has_comments {
        Some((Format::Plaintext, 0))
    } else {
        // An array of anything else is refused by the value that it holds.
        Some((Format::Json, lines.iter().position(|line| line.contains("[["))?))
    }
}

/// The first row of a picture or of a grid of numbers, below any title and size.
fn find_grid(lines: &[&str], may_have_title: bool) -> Option<(Format, usize)> {
    let format_of = |line: &str| match csv::resembles_row(line) {
        true => Some(Format::Csv),
        false => marks::resembles_row(line).then_some(Format::Plaintext),
    };
    let (mut sizes, mut has_title) = (0, false);
    for (at, line) in lines.iter().enumerate() {
        let below = &lines[at + 1..];
        let next = below.first().filter(|next| !is_closing_tag(next.as_bytes()));
        let is_followed_by = |format| next.is_none_or(|next| format_of(next) == Some(format));
        match format_of(line) {
            _ if sizes < 2 && is_size(line, below) => sizes += 1,
            // A banner, if no picture follows it.
            Some(format) if marks::is_hash_row(line) && !is_followed_by(format) => {}
            // Prose may hold a lone number or a rule of dashes.
            Some(format) => return (!has_title || is_followed_by(format)).then_some((format, at)),
            None if may_have_title => has_title = true,
            None => return None,
        }
    }
    None
}

/// A line such as `10` or `1 1` gives a size only if it cannot be a row like those below it.
fn is_size(line: &str, below: &[&str]) -> bool {
    let is_unlike = |other: &&str| match csv::row_length(other) {
        Some(length) => length > 0 && Some(length) != csv::row_length(line),
        None => marks::resembles_row(other),
    };
    // The next line may be the other half of the size.
    let compared = 1 + usize::from(below.first().is_some_and(|next| size::numbers(next).is_some()));
    size::numbers(line).is_some()
        && !below.is_empty()
        && (csv::row_length(line).is_none() || below.iter().take(compared).any(is_unlike))
}

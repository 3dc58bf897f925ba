//! Telling a file's format by its content.

use super::common::text::{is_closing_tag, without_markup};
use super::common::{Error, ErrorKind, Format, Result, signature};
use super::lists::apgcode;
use super::read::marks::{self, row_format};
use super::read::tags::RULE_TABLE;
use super::read::{Input, size};
use super::rows::brackets;
use super::runs::{dblife, rle};

const NOT_RECOGNISED: &str = "format not recognised; lifebits reads RLE, plaintext, Life 1.05 and \
                              1.06, macrocell, JSON, CSV, PBM, MCell, apgcodes and dblife";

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

const IMAGE: &str = "an image such as a PNG or an XBM is not supported; convert it to a PBM";

/// Looks at the next stretch of a file, which starts with neither a blank nor a comment's `#`.
/// Gives the format, and the number of lines above its signature, its header or its first row.
pub fn detect(input: &mut Input, has_states: bool) -> Result<(Format, usize)> {
    // These signatures are short enough to occur by chance, so they count only at the very start.
    let is_image = match input.ahead(16)? {
        [b'P', b'1' | b'4', rest @ ..] if continues_as_pbm(rest) => return Ok((Format::Pbm, 0)),
        [b'P', b'2' | b'3' | b'5' | b'6', rest @ ..] => continues_as_pbm(rest),
        [b'B', b'M', _, _, _, _, 0, 0, ..] => true,
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => true,
        [b'@', b'R', b'U', b'L', b'E', ..] => return Err(Error::unsupported(RULE_TABLE)),
        bytes => match FOREIGN.iter().find(|kind| kind.0.iter().any(|s| bytes.starts_with(s))) {
            Some((_, cause)) => return Err(Error::unsupported(cause)),
            None => false,
        },
    };
    let text = input.peek_text()?;
    if text.starts_with("static") && text.contains("_bits[]") && text.contains("0x") {
        return Err(Error::unsupported(IMAGE));
    }
    let lines = Vec::from_iter(text.lines().map(without_markup));
    match find_announced(&lines) {
        Some(found) => Ok(found),
        None if is_image => Err(Error::unsupported(IMAGE)),
        None if text.contains(char::REPLACEMENT_CHARACTER) => find_bare(&text, &lines, has_states)
            .map_err(|error| {
                Error::new(error.kind(), format_args!("the text is not UTF-8; {error}"))
            }),
        None => find_bare(&text, &lines, has_states),
    }
}

/// Tells a bitmap from a title such as "P4 oscillator" or "P144 gun".
fn continues_as_pbm(rest: &[u8]) -> bool {
    !rest.first().is_some_and(u8::is_ascii_digit)
        && matches!(rest.trim_ascii_start().first(), None | Some(b'#' | b'0'..=b'9'))
}

/// The formats that a signature, a header or their brackets give away.
fn find_announced(lines: &[&str]) -> Option<(Format, usize)> {
    let announced = |(index, line): (usize, &&str)| {
        let named = signature(line).map(|(format, _)| format);
        // Runs above a macrocell are a pattern of their own, and the first.
        let named = named.filter(|&format| format != Format::Macrocell || !rle::is_bare(lines));
        Some((named.or(rle::is_header(line).then_some(Format::Rle))?, index))
    };
    let bracketed = || Some((Format::Json, brackets::find(lines)?));
    let bare_rle = || rle::is_bare(lines).then_some((Format::Rle, 0));
    lines.iter().enumerate().find_map(announced).or_else(bare_rle).or_else(bracketed)
}

/// The formats that only their cells give away.
fn find_bare(text: &str, lines: &[&str], has_states: bool) -> Result<(Format, usize)> {
    let is_comment = |line: &str| {
        line.starts_with(['!', '#']) && !marks::is_hash_row(line) && !marks::starts_with_error(line)
    };
    let (numbers, content): (Vec<usize>, Vec<&str>) = (lines.iter().copied().enumerate())
        .filter(|(_, line)| !line.is_empty() && !is_comment(line))
        .unzip();
    let has_comments = text.starts_with('!');
    let last = content.iter().rposition(|line| !is_closing_tag(line.as_bytes()));
    let code = last.filter(|&at| apgcode::split(content[at]).is_some());
    let grid = find_grid(&content, !has_comments, has_states);
    if (code.is_some() || grid.is_none()) && apgcode::are_several(&content) {
        Err(Error::unsupported("the file lists several apgcodes; give only one of them"))
    } else if let Some(at) = code {
        Ok((Format::Apgcode, numbers[at]))
    } else if dblife::is_dblife(content.iter().copied(), has_comments) {
        Ok((Format::Dblife, 0))
    } else if content.first().is_some_and(|line| names_cells_of_boards(line)) {
        Err(Error::unsupported(
            "the table seems to hold a whole board in each row, as Kaggle's data sets do; \
             reshape one row's cells into a grid",
        ))
    } else if let Some((format, at)) = grid {
        // Below a picture's comments, even a blank line may be a row.
        Ok((format, if at == 0 && format == Format::Plaintext { 0 } else { numbers[at] }))
    } else if has_comments {
        Ok((Format::Plaintext, 0))
    } else {
        // An array of anything else is refused by the value that it holds.
        let array = lines.iter().position(|line| line.contains("[[")).map(|at| (Format::Json, at));
        array.ok_or_else(|| Error::new(ErrorKind::Unrecognised, NOT_RECOGNISED))
    }
}

/// Whether a line is a header such as `id,delta,start_0,start_1` or `id,stop.1,stop.2`.
fn names_cells_of_boards(line: &str) -> bool {
    let is_cell = |word: &str| {
        let name = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_' || c == '.');
        name != word && ["start", "stop"].contains(&name)
    };
    marks::words(line).filter(|word| is_cell(word)).count() > 3
}

/// The first row of a picture or of a grid of numbers, below any title and size.
fn find_grid(lines: &[&str], may_have_title: bool, has_states: bool) -> Option<(Format, usize)> {
    let (mut sizes, mut has_title) = (0, false);
    for (at, line) in lines.iter().enumerate() {
        let below = &lines[at + 1..];
        let next = below.first().filter(|next| !is_closing_tag(next.as_bytes()));
        let is_followed_by = |format| next.is_none_or(|next| row_format(next) == Some(format));
        let format = row_format(line);
        let rows_below = || below.iter().take_while(|row| !is_closing_tag(row.as_bytes())).count();
        let digit = format.and_then(|_| marks::live_digit(&lines[at..=at + rows_below()]));
        let is_row_of_ones =
            digit == Some('1') && next.is_some_and(|it| it.len() == line.len() || it.contains('1'));
        match format {
            // Any number may be a state, so none is taken for a size.
            _ if has_states && marks::is_row_of_states(line) => return Some((Format::Csv, at)),
            _ if sizes < 2 && !is_row_of_ones && is_size(line, below) => sizes += 1,
            _ if digit.is_some() => return Some((Format::Plaintext, at)),
            // A banner or a ruler, if no picture follows it.
            Some(format) if marks::is_hash_row(line) && !is_followed_by(format) => {}
            _ if marks::words(line).take(4).eq(["0", "1", "2", "3"])
                && !is_followed_by(Format::Csv) =>
            {
                has_title = true
            }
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
    let is_unlike = |other: &&str| match marks::count_values(other) {
        Some(length) => length > 0 && Some(length) != marks::count_values(line),
        None => marks::resembles_marks(other),
    };
    // The next line may be the other half of the size.
    let compared = 1 + usize::from(below.first().is_some_and(|next| size::numbers(next).is_some()));
    size::numbers(line).is_some()
        && below.last().is_some_and(|last| !marks::is_point(last))
        && (marks::count_values(line).is_none() || below.iter().take(compared).any(is_unlike))
}

//! Telling a file's format by its content.

use super::text::{fields, is_blank, strip_prefix, trim};
use super::{Format, plaintext};

/// What the text after a file's opening comments turns out to be.
pub enum Found {
    /// A signature or an RLE header, below `lines_above` lines of something else.
    Announced {
        format: Format,
        lines_above: usize,
    },
    /// Cells with nothing to announce them.
    Bare(Format),
    Nothing,
}

/// Looks at the next stretch of a file, which starts with neither a blank nor a `#`.
pub fn detect(text: &str) -> Found {
    // These signatures are short enough to occur by chance, so they count only at the very start.
    let format = match text.as_bytes() {
        [b'[', b'M', b'2', b']', ..] => Some(Format::Macrocell),
        [b'P', b'1' | b'4', rest @ ..] if continues_as_pbm(rest) => Some(Format::Pbm),
        _ => json_start(text).map(|_| Format::Json),
    };
    if let Some(format) = format {
        return Found::Announced { format, lines_above: 0 };
    }

    let text = text.replace("\r\n", "\n");
    let lines = || text.split(['\n', '\r']).map(trim);
    let announcement = lines().enumerate().find_map(|(lines_above, line)| {
        let format = match line.strip_prefix('#') {
            Some(comment) => life_signature(comment)?,
            None => is_rle_header(line).then_some(Format::Rle)?,
        };
        Some(Found::Announced { format, lines_above })
    });
    let cell_lines = || lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_row = |line: &str| line.bytes().all(|mark| plaintext::cell(mark).is_some());
    announcement.unwrap_or_else(|| {
        if text.starts_with('!') {
            Found::Bare(Format::Plaintext)
        } else if is_bare_rle(&cell_lines().collect::<String>()) {
            Found::Bare(Format::Rle)
        } else if cell_lines().next().is_some_and(is_row) {
            Found::Bare(Format::Plaintext)
        } else if let Some(lines_above) = lines().position(starts_json_rows) {
            Found::Announced { format: Format::Json, lines_above }
        } else {
            Found::Nothing
        }
    })
}

/// The format named by what follows a `#`, as in `#Life 1.05`.
pub fn life_signature(comment: &str) -> Option<Format> {
    match trim(strip_prefix(comment, "Life")?) {
        version if version.starts_with("1.05") => Some(Format::Life105),
        version if version.starts_with("1.06") => Some(Format::Life106),
        _ => None,
    }
}

/// What follows the `Input:` and the `board =` that a console may print before a JSON grid.
fn json_start(text: &str) -> Option<&str> {
    let text = strip_prefix(text, "Input:").unwrap_or(text).trim_start_matches(is_blank);
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let grid = match after_name.trim_start_matches(is_blank).strip_prefix('=') {
        Some(value) => value.trim_start_matches(is_blank),
        None => text,
    };
    let inside = grid.strip_prefix('[')?.trim_start_matches(is_blank);
    (inside.is_empty() || inside.starts_with(['[', ']', '0', '1'])).then_some(grid)
}

/// Tells a grid from a line of prose that starts with `[1]`.
fn starts_json_rows(line: &str) -> bool {
    json_start(line).is_some_and(|grid| !trim(&grid[1..]).starts_with(['0', '1', ']']))
}

/// Tells a bitmap from a title such as "P4 oscillator" or "P144 gun".
fn continues_as_pbm(rest: &[u8]) -> bool {
    !rest.first().is_some_and(u8::is_ascii_digit)
        && matches!(rest.trim_ascii_start().first(), None | Some(b'#' | b'0'..=b'9'))
}

fn is_rle_header(line: &str) -> bool {
    let fields = fields(line);
    let has = |name| fields.iter().any(|(key, _)| key == name);
    let starts_with_a_size = fields
        .first()
        .is_some_and(|(key, value)| key == "x" && value.starts_with(|c: char| c.is_ascii_digit()));
    starts_with_a_size || (has("x") && has("y"))
}

fn is_bare_rle(text: &str) -> bool {
    let (body, after) = text.split_once('!').map_or((text, None), |(a, b)| (a, Some(b)));
    body.chars().all(|c| matches!(c, '0'..='9' | 'b' | 'o' | '$') || is_blank(c))
        && (body.contains('$') || after == Some(""))
}

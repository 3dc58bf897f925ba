//! A file's own text: decoding it, splitting it, and keeping it harmless.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The npm package reads only UTF-8 and Latin-1 here, and has its host decode UTF-16.
pub const HAS_ENCODINGS: bool = !cfg!(all(feature = "_npm", target_arch = "wasm32"));

/// Decodes a line in the encoding that it appears to have.
pub fn decode(line: &[u8]) -> Cow<'_, str> {
    // Making a detector takes longer than reading a line of coordinates.
    if line.is_ascii() {
        return String::from_utf8_lossy(line);
    }
    if !HAS_ENCODINGS {
        let latin1 = |_| line.iter().copied().map(char::from).collect();
        return str::from_utf8(line).map_or_else(latin1, Cow::Borrowed);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(line, true);
    // A Western domain as the hint settles a close call in favour of Latin-1, as old files have it.
    detector.guess(Some(b"fr"), Utf8Detection::Allow).decode_without_bom_handling(line).0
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
    let cut = text.char_indices().nth(40);
    cut.map_or_else(|| format!("`{text}`"), |(end, _)| format!("`{}...`", &text[..end]))
}

/// White space, with the invisible characters that text copied from a web page brings along.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// How many bytes at the start of a line are a `>` that quotes it, or lead up to a `[code]` tag.
pub fn markup_length(line: &[u8]) -> usize {
    let is_prose = |byte: &&u8| !b"#!$\n\r".contains(byte);
    let prose = &line[..line.iter().take(200).take_while(is_prose).count()];
    let tag = prose.windows(6).position(|tag| tag.eq_ignore_ascii_case(b"[code]"));
    tag.map_or(usize::from(line.starts_with(b">")), |at| at + 6)
}

/// Trims a line, and drops what a forum or a mail has put before it.
pub fn without_markup(mut line: &str) -> &str {
    loop {
        line = trim(line);
        match markup_length(line.as_bytes()) {
            0 => return line,
            length => line = &line[length..],
        }
    }
}

/// Whether `text` starts with the end of a block of code, in Markdown or on a forum.
pub fn is_closing_tag(text: &[u8]) -> bool {
    text.starts_with(b"```") || text.get(..7).is_some_and(|t| t.eq_ignore_ascii_case(b"[/code]"))
}

pub fn without_closing_tag(text: &str) -> &str {
    trim(strip_prefix(text, "[/code]").unwrap_or(text.trim_start_matches('`')))
}

/// `str::strip_prefix` for any ASCII letter case.
pub fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

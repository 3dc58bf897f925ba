//! A file's own text: splitting it, and keeping it harmless.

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

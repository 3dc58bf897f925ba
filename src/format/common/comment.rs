//! The name, author and comment lines that travel with a pattern.

use std::io::{self, Write};

use super::rule::{RuleParts, named_rule};
use super::text;
use crate::rule::states::StateRule;

/// The most characters that a comment keeps. Golly would take the rest of a much longer line for
/// cells.
pub(crate) const LONGEST_COMMENT: usize = 4000;

/// A line of text that travels with a pattern.
///
/// Control characters are replaced on the way in and out, so a comment is safe to print and cannot
/// pass for a header. Only its first 4000 characters are kept.
///
/// ```
/// use lifebits::format::{Comment, Reader};
///
/// let (_, header) = Reader::new("#N Blinker\nx = 3, y = 1\n3o!".as_bytes())?.read_plane()?;
/// assert_eq!(header.comments(), [Comment::Name("Blinker".into())]);
/// assert_eq!(header.comments()[0].text(), "Blinker");
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comment {
    /// The pattern's name.
    Name(String),
    /// Who found or built it.
    Author(String),
    /// Any other line.
    Text(String),
}

impl Comment {
    /// The line without its marker.
    pub fn text(&self) -> &str {
        match self {
            Self::Name(text) | Self::Author(text) | Self::Text(text) => text,
        }
    }

    /// The same comment with its text safe to print and to write on one line.
    pub(crate) fn cleaned(&self) -> Self {
        let start: String = self.text().chars().take(LONGEST_COMMENT).collect();
        let clean = text::printable(&start);
        match self {
            Self::Name(_) => Self::Name(text::trim(&clean).into()),
            Self::Author(_) => Self::Author(text::trim(&clean).into()),
            // Indentation stays, since comments hold tables and drawings.
            Self::Text(_) => Self::Text(clean.trim_end_matches(text::is_blank).into()),
        }
    }

    /// If it names a rule, as a file without a header may, whether that is `rule`, with no grid.
    pub(crate) fn names(&self, rule: StateRule) -> Option<bool> {
        named_rule(self.text())
            .map(|name| !name.contains(':') && RuleParts::split(name).rule().ok() == Some(rule))
    }

    /// Reads what follows the `#` of a comment line.
    pub(crate) fn from_hash_line(line: &str) -> Self {
        match split_tag(line) {
            ("N", name) => Self::Name(name.into()),
            ("O", author) => Self::Author(author.into()),
            ("C" | "c" | "D" | "", text) => Self::Text(text.into()),
            _ => Self::Text(line.into()),
        }
    }

    /// Reads what follows the `!` of a comment line.
    pub(crate) fn from_plaintext(line: &str) -> Self {
        match (text::strip_prefix(line, "Name:"), text::strip_prefix(line, "Author:")) {
            (Some(name), _) => Self::Name(name.into()),
            (_, Some(author)) => Self::Author(author.into()),
            _ => Self::Text(line.strip_prefix(' ').unwrap_or(line).into()),
        }
    }

    pub(crate) fn write_hash_line(&self, out: &mut impl Write) -> io::Result<()> {
        let tag = match self {
            Self::Name(_) => 'N',
            Self::Author(_) => 'O',
            Self::Text(_) => 'C',
        };
        writeln!(out, "{}", format!("#{tag} {}", self.text()).trim_end_matches(' '))
    }
}

/// Splits what follows a `#` at its first blank.
pub(crate) fn split_tag(line: &str) -> (&str, &str) {
    line.split_once(text::is_blank).unwrap_or((line, ""))
}

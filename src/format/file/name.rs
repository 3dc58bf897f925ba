//! What the name of a file, or of a format, says about how to write it.

use std::path::Path;

use crate::format::common::{Error, Format};

/// The names and extensions of the formats that can be written.
const NAMES: &[(&str, Format)] = &[
    ("rle", Format::Rle),
    ("cells", Format::Plaintext),
    ("lif", Format::Life106),
    ("life", Format::Life106),
    ("life106", Format::Life106),
    ("mc", Format::Macrocell),
    ("json", Format::Json),
    ("csv", Format::Csv),
    ("pbm", Format::Pbm),
];

impl Format {
    /// Whether it holds the rule, a board's edges, the generation and the comments.
    pub fn has_header(self) -> bool {
        matches!(self, Format::Rle | Format::Macrocell | Format::Pbm)
    }

    /// Whether it is written for a rule of more than two states.
    pub fn holds_states(self) -> bool {
        matches!(self, Format::Rle | Format::Json | Format::Csv)
    }

    /// The format that a file's extension names, before any `.gz`. Without one it is RLE.
    ///
    /// # Errors
    /// As for [`for_writing`](Format::for_writing).
    pub fn for_path(path: impl AsRef<Path>) -> Result<Format, Error> {
        let path = path.as_ref();
        let inner = if is_gzipped(path) { &path.with_extension("") } else { path };
        inner.extension().map_or(Ok(Format::Rle), |end| Format::for_writing(&end.to_string_lossy()))
    }

    /// The format that is written under this name or extension, such as `rle`, in any case.
    ///
    /// # Errors
    /// [`Unsupported`](crate::format::ErrorKind::Unsupported), with a list of the names.
    pub fn for_writing(name: &str) -> Result<Format, Error> {
        let found = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, format)| format).ok_or_else(|| {
            let names = Vec::from_iter(NAMES.iter().map(|&(name, _)| name)).join(", ");
            Error::unsupported(format_args!("the format {name:?} is none of {names}"))
        })
    }
}

pub fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"))
}

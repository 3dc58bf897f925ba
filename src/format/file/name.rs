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
        FileName::of(path.as_ref())
            .extension
            .as_deref()
            .map_or(Ok(Format::Rle), Format::for_writing)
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

/// What the end of a file's name says.
#[derive(Debug)]
pub struct FileName {
    /// The extension before any `.gz`, in lower case.
    pub extension: Option<String>,
    /// Whether it ends in `.gz`, in any case.
    #[cfg_attr(not(feature = "save"), expect(dead_code))]
    pub is_gzipped: bool,
}

impl FileName {
    /// Looks at `path` alone, and not at the file.
    pub fn of(path: &Path) -> FileName {
        let is_gzipped = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let inner = path.file_stem().filter(|_| is_gzipped).map_or(path, Path::new);
        FileName {
            extension: inner.extension().map(|end| end.to_string_lossy().to_lowercase()),
            is_gzipped,
        }
    }
}

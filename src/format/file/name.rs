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
///
/// ```
/// let name = lifebits::world::FileName::of("patterns/gun.rle.gz".as_ref());
/// assert_eq!((name.extension.as_deref(), name.is_gzipped), (Some("rle"), true));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileName {
    /// The extension before any `.gz`.
    pub extension: Option<String>,
    /// Whether it ends in `.gz`, in any case.
    pub is_gzipped: bool,
}

impl FileName {
    /// Looks at `path` alone, and not at the file.
    pub fn of(path: &Path) -> FileName {
        let is_gzipped = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let inner = path.file_stem().filter(|_| is_gzipped).map_or(path, Path::new);
        FileName {
            extension: inner.extension().map(|end| end.to_string_lossy().into()),
            is_gzipped,
        }
    }
}

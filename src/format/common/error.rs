//! What goes wrong with a pattern file, and where.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{fmt, io};

use super::text::printable;
use crate::error::Error::{Interrupted, OutOfRange};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A place in a file. Both numbers count from 1, the column in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub line: u64,
    pub column: u64,
}

/// Why a pattern could not be read or written. It prints as one line without control characters.
/// If an [`io::Error`] or a [`crate::Error`] is behind it, that is its `source()`.
///
/// ```
/// use lifebits::format::{ErrorKind, Reader};
///
/// let error = Reader::new("[[0,1],[7,1]]".as_bytes())?.read_board().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Malformed);
/// assert_eq!(error.line_and_column(), Some((1, 9)));
/// assert_eq!(error.to_string(), "line 1, column 9: a cell must be 0 or 1, not `7`");
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

// The source is only ever looked at, so a panic cannot leave it half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    location: Option<Location>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The class of an [`Error`], whose example shows one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the output failed.
    Io(io::ErrorKind),
    /// The input is empty, or in no known format.
    Unrecognised,
    /// The input breaks the rules of its format.
    Malformed,
    /// A rule, topology, cell state or format that lifebits cannot run or write faithfully.
    Unsupported,
    /// A live cell lies outside the board or the plane's coordinates.
    Outside,
    /// The pattern is past the memory limit or the limit on output size.
    TooLarge,
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where reading stopped. Both numbers count from 1, the column in bytes.
    pub fn line_and_column(&self) -> Option<(u64, u64)> {
        self.0.location.map(|at| (at.line, at.column))
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        let cause = printable(&cause.to_string());
        Self(Box::new(Details { kind, cause, location: None, source: None }))
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn too_large(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn caused_by(
        mut self,
        source: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.source = Some(Box::new(source));
        self
    }

    /// Gives the error a location, unless it has one or is not about a place in the text.
    pub(crate) fn at(mut self, location: Location) -> Self {
        if !matches!(self.0.kind, ErrorKind::Io(_) | ErrorKind::Unrecognised) {
            self.0.location.get_or_insert(location);
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column }) = self.0.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), &error).caused_by(error)
    }
}

impl From<crate::error::Error> for Error {
    fn from(error: crate::error::Error) -> Self {
        let kind = match error {
            OutOfRange => ErrorKind::Outside,
            Interrupted => ErrorKind::Io(io::ErrorKind::Interrupted),
            _ if error.is_lack_of_memory() => ErrorKind::TooLarge,
            _ => ErrorKind::Unsupported,
        };
        Self::new(kind, &error).caused_by(error)
    }
}

/// This lets `?` pass a file's error on with the crate's others.
impl From<Error> for crate::error::Error {
    fn from(error: Error) -> Self {
        let source = error.0.source.as_ref().and_then(|source| source.downcast_ref());
        match source.map_or(crate::error::ErrorKind::File, Self::kind) {
            crate::error::ErrorKind::Interrupted => Interrupted,
            kind => Self::Other { kind, message: error.to_string() },
        }
    }
}

/// Something odd about a file that was read all the same.
///
/// ```
/// use lifebits::format::Reader;
///
/// let (_, header) = Reader::new("x = 3, y = 1\n3o".as_bytes())?.read_plane()?;
/// let warning = header.warnings()[0].to_string();
/// assert_eq!(warning, "line 2: no closing `!`, so the file may be cut short");
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) line: u64,
    pub(crate) cause: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

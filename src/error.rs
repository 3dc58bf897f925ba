//! What can go wrong.

use core::fmt;

use alloc::boxed::Box;
use alloc::string::String;

use crate::{Backend, Rule, RuleError, StepError};

/// The error of boards, steppers and planes. Rows and columns count from 0.
///
/// ```
/// use lifebits::{Board, Error};
///
/// let error = Board::from_rows(&[vec![0, 1], vec![1]]).unwrap_err();
/// assert!(matches!(error, Error::RaggedRow { row: 1, .. }));
/// assert_eq!(error.to_string(), "row 1 has length 1, but the width is 2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A board's size in bytes overflows.
    #[non_exhaustive]
    TooLarge {
        /// The width asked for.
        width: usize,
        /// The height asked for.
        height: usize,
    },
    /// The allocator refused.
    #[non_exhaustive]
    OutOfMemory {
        /// The size asked for.
        bytes: usize,
    },
    /// Rows would overlap.
    #[non_exhaustive]
    StrideTooSmall {
        /// The stride given, in words.
        stride: usize,
        /// The words in one row.
        needed: usize,
    },
    /// A buffer ends before the board's last row does.
    #[non_exhaustive]
    BufferTooShort {
        /// The words given.
        found: usize,
        /// The words that the board spans.
        needed: usize,
    },
    /// A flat buffer does not hold exactly one value per cell.
    #[non_exhaustive]
    WrongCellCount {
        /// The values given.
        found: usize,
        /// The board's width.
        width: usize,
        /// The board's height.
        height: usize,
    },
    /// A nested grid has more or fewer rows than the board.
    #[non_exhaustive]
    WrongRowCount {
        /// The rows given.
        found: usize,
        /// The board's height.
        height: usize,
    },
    /// A row of a nested grid is too short or too long.
    #[non_exhaustive]
    RaggedRow {
        /// The row's index.
        row: usize,
        /// Its length.
        found: usize,
        /// The board's width.
        width: usize,
    },
    /// A cell is neither 0 nor 1.
    #[non_exhaustive]
    BadCell {
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
        /// What it holds.
        value: i64,
    },
    /// A picture has a character that is not a cell.
    #[non_exhaustive]
    BadPicture {
        /// The character's column.
        x: usize,
        /// The character's row.
        y: usize,
        /// The character.
        found: char,
    },
    /// A soup's density is not between 0 and 1.
    BadDensity,
    /// Text is not a Life-like rule.
    Rule(RuleError),
    /// No back end has this name.
    UnknownBackend(String),
    /// This CPU or this build cannot run the back end of this name.
    UnavailableBackend(String),
    /// The system would not start threads, for this reason.
    Threads(String),
    /// A `B0` rule would fill the whole plane at once.
    RuleFillsPlane(Rule),
    /// A plane would outgrow its memory limit.
    #[non_exhaustive]
    MemoryLimit {
        /// The limit.
        bytes: usize,
    },
    /// A live cell would come too near the end of the plane's coordinate range.
    OutOfRange,
    /// A plane stopped short of the generations asked for.
    Stopped(Box<StepError>),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::TooLarge { width, height } => {
                write!(f, "a {width}x{height} board is too large: its size overflows")
            }
            Error::OutOfMemory { bytes } => {
                write!(f, "out of memory: cannot allocate {bytes} bytes")
            }
            Error::StrideTooSmall { stride, needed } => {
                write!(f, "the stride is {stride} words, but a row takes {needed}")
            }
            Error::BufferTooShort { found, needed } => {
                write!(f, "the buffer has {found} words, but the board needs {needed}")
            }
            Error::WrongCellCount { found, width, height } => {
                write!(f, "the buffer has {found} cells, but the board is {width}x{height}")
            }
            Error::WrongRowCount { found, height } => {
                write!(f, "the grid has {found} rows, but the height is {height}")
            }
            Error::RaggedRow { row, found, width } => {
                write!(f, "row {row} has length {found}, but the width is {width}")
            }
            Error::BadCell { x, y, value } => {
                write!(f, "the cell at row {y}, column {x} is {value}, not 0 or 1")
            }
            Error::BadPicture { x, y, found } => {
                write!(f, "the cell at row {y}, column {x} is {found:?}, not '.' or 'O'")
            }
            Error::BadDensity => f.write_str("the density must be between 0 and 1"),
            Error::Rule(error) => error.fmt(f),
            Error::Stopped(error) => error.fmt(f),
            Error::UnknownBackend(name) => {
                write!(f, "there is no back end {name:?}")?;
                list_backends(f)
            }
            Error::UnavailableBackend(name) => {
                write!(f, "this CPU cannot run the back end {name}")?;
                list_backends(f)
            }
            Error::Threads(cause) => write!(f, "cannot start threads: {cause}"),
            Error::RuleFillsPlane(rule) => {
                write!(
                    f,
                    "{rule} is a B0 rule, which would fill the unbounded plane; give it a board of a fixed size"
                )
            }
            Error::MemoryLimit { bytes } => {
                write!(f, "the plane would outgrow its memory limit of {bytes} bytes")
            }
            Error::OutOfRange => {
                f.write_str("the pattern reaches the end of the 64-bit coordinate range")
            }
        }
    }
}

fn list_backends(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str("; available:")?;
    Backend::available().try_for_each(|backend| write!(f, " {backend}"))
}

impl core::error::Error for Error {}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        Error::Rule(error)
    }
}

//! What can go wrong.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::cpu::Isa;
use crate::geometry::EdgesError;
use crate::rule::{Rule, RuleError};

/// The error of boards, steppers, planes and worlds. Rows and columns count from 0.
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
    /// What was asked does not go with the rule, the edges or the search, for this reason.
    Unsupported(String),
    /// A batch's size in bytes overflows.
    #[non_exhaustive]
    BatchTooLarge {
        /// The boards asked for.
        count: usize,
        /// The width of each.
        width: usize,
        /// The height of each.
        height: usize,
    },
    /// Flat cells end in the middle of a board.
    #[non_exhaustive]
    PartialBoard {
        /// The values given.
        found: usize,
        /// The width of each board.
        width: usize,
        /// The height of each board.
        height: usize,
        /// The board that is cut short.
        board: usize,
        /// The column of its first missing cell.
        x: usize,
        /// The row of that cell.
        y: usize,
    },
    /// A cell of one of many boards is neither 0 nor 1.
    #[non_exhaustive]
    BadBatchCell {
        /// The cell's board.
        board: usize,
        /// The cell's column.
        x: usize,
        /// The cell's row.
        y: usize,
        /// What it holds.
        value: i64,
        /// How many boards there are.
        count: usize,
    },
    /// A buffer does not hold a whole number of a trajectory's frames.
    #[non_exhaustive]
    PartialFrame {
        /// The buffer's length.
        found: usize,
        /// That of a frame.
        frame: usize,
    },
    /// A buffer or a batch has more or fewer boards than the one that it goes with.
    #[non_exhaustive]
    WrongBoardCount {
        /// The boards given.
        found: usize,
        /// The boards needed.
        count: usize,
    },
    /// A batch has no board of this index.
    #[non_exhaustive]
    NoSuchBoard {
        /// The index asked for.
        index: usize,
        /// The boards in the batch.
        count: usize,
    },
    /// A board is not of the size of the board or the batch that it goes with.
    #[non_exhaustive]
    WrongSize {
        /// The width and height given.
        found: (usize, usize),
        /// Those that it must have.
        needed: (usize, usize),
    },
    /// Rows of pixels would overlap.
    #[non_exhaustive]
    PixelStrideTooSmall {
        /// The stride given, in bytes.
        stride: usize,
        /// The bytes in one row.
        needed: usize,
    },
    /// A buffer ends before a picture's last row does.
    #[non_exhaustive]
    PixelBufferTooShort {
        /// The bytes given.
        found: usize,
        /// The bytes that the picture spans.
        needed: usize,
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
    /// Text is not a rule that lifebits runs.
    Rule(RuleError),
    /// Text names no edges, or the edges do not fit the board.
    Edges(EdgesError),
    /// No back end has this name.
    UnknownBackend(String),
    /// This CPU or this build cannot run the back end of this name.
    UnavailableBackend(String),
    /// The system would not start threads, for this reason.
    Threads(String),
    /// A `B0` rule would fill the whole plane at once.
    RuleFillsPlane(Rule),
    /// No engine has this name.
    UnknownEngine(String),
    /// No orientation or blend has this name.
    #[non_exhaustive]
    UnknownName {
        /// Which of those it should name.
        subject: &'static str,
        /// The name given.
        name: String,
        /// The names that there are, with spaces between.
        available: &'static str,
    },
    /// Two worlds cannot be combined, since they differ in their size, their edges or their rule.
    #[non_exhaustive]
    UnlikeWorlds {
        /// What each has, in words.
        descriptions: [String; 2],
    },
    /// The dense engine computes every cell, so it needs a board.
    DenseOnPlane,
    /// HashLife knows no edges, so it needs the plane.
    HashOnBoard,
    /// A plane would outgrow its memory limit.
    #[non_exhaustive]
    MemoryLimit {
        /// The limit.
        bytes: usize,
    },
    /// An engine has as many parts as it can number, however much memory is left.
    #[non_exhaustive]
    EngineFull {
        /// About the memory that those parts take.
        bytes: usize,
    },
    /// A live cell would come too near the end of the plane's coordinate range.
    OutOfRange,
    /// A plane stopped short of the generations asked for.
    Stopped(Box<StepError>),
    /// An error that only its kind tells from others, such as what `?` makes of a pattern file's.
    #[non_exhaustive]
    Other {
        /// What sort of error it is.
        kind: ErrorKind,
        /// The cause, with any place.
        message: String,
    },
    /// The callback of a `_while` method returned `false` before the work was done.
    Interrupted,
    /// A board, with whatever it needs besides, is past a memory limit.
    #[non_exhaustive]
    BoardPastLimit {
        /// The board's width.
        width: usize,
        /// The board's height.
        height: usize,
        /// The bytes that it needs, unless that overflows.
        needed: Option<usize>,
        /// The limit in bytes.
        limit: usize,
    },
    /// A cell that is to be changed lies outside a world's board.
    #[non_exhaustive]
    OutsideBoard {
        /// The cell's column.
        x: i64,
        /// The cell's row.
        y: i64,
        /// The board's width.
        width: usize,
        /// The board's height.
        height: usize,
    },
    /// A world's first cells are wider or taller than the size chosen for it.
    #[non_exhaustive]
    DoesNotFit {
        /// The width and the height of the cells.
        cells: (usize, usize),
        /// Those of the board.
        board: (usize, usize),
    },
    /// A world was given both a size and the unbounded plane.
    PlaneWithSize,
    /// An empty world was given edges, but no size.
    BoardWithoutSize,
    /// A world with the edges of this name cannot be divided into strips.
    NoStrips(String),
    /// Some of a board's strips would have no rows.
    #[non_exhaustive]
    TooManyStrips {
        /// The board's height.
        height: usize,
        /// The strips asked for.
        count: usize,
    },
    /// A world's generation would overflow.
    #[non_exhaustive]
    TooManyGenerations {
        /// The world's generation.
        from: u64,
        /// The generations asked for.
        generations: u64,
    },
}

/// What sort of thing went wrong, for a caller that turns an [`Error`] into a status or an exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is wrong, or does not go with another.
    BadArgument,
    /// A cell has a state that its rule lacks.
    BadCell,
    /// A cell lies outside its board.
    OutsideBoard,
    /// A coordinate or a generation would pass 64 bits.
    Overflow,
    /// The caller's memory limit is too low.
    MemoryLimit,
    /// The system refused memory.
    OutOfMemory,
    /// A size is past what lifebits can hold, whatever the memory.
    TooLarge,
    /// The system refused threads.
    Threads,
    /// A pattern file cannot be read, written or run.
    File,
    /// The caller asked to stop.
    Interrupted,
}

impl Error {
    /// What sort of error it is.
    ///
    /// ```
    /// let error = lifebits::Board::from_rows(&[[0, 2]]).unwrap_err();
    /// assert_eq!(error.kind(), lifebits::ErrorKind::BadCell);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::BadCell { .. } | Self::BadBatchCell { .. } => ErrorKind::BadCell,
            Self::OutsideBoard { .. } => ErrorKind::OutsideBoard,
            Self::OutOfRange | Self::TooManyGenerations { .. } => ErrorKind::Overflow,
            Self::MemoryLimit { .. } | Self::BoardPastLimit { .. } => ErrorKind::MemoryLimit,
            Self::OutOfMemory { .. } => ErrorKind::OutOfMemory,
            Self::TooLarge { .. } | Self::BatchTooLarge { .. } | Self::EngineFull { .. } => {
                ErrorKind::TooLarge
            }
            Self::Threads(_) => ErrorKind::Threads,
            Self::Other { kind, .. } => *kind,
            Self::Interrupted => ErrorKind::Interrupted,
            Self::Stopped(error) => error.cause.kind(),
            _ => ErrorKind::BadArgument,
        }
    }

    pub(crate) fn bad_state((x, y): (i128, i128), state: u8, states: u16) -> Error {
        let cell = format!("the cell at row {y}, column {x}");
        let message = format!("{cell} is {state}, but the rule has only {states} states");
        Error::Other { kind: ErrorKind::BadCell, message }
    }

    /// Whether the same work might succeed once some memory has been given back.
    pub(crate) fn is_lack_of_memory(&self) -> bool {
        matches!(self.kind(), ErrorKind::MemoryLimit | ErrorKind::OutOfMemory | ErrorKind::TooLarge)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge { width, height } => {
                write!(f, "a {width}x{height} board is too large: its size overflows")
            }
            Self::OutOfMemory { bytes } => {
                write!(f, "out of memory: cannot allocate {bytes} bytes")
            }
            Self::StrideTooSmall { stride, needed } => {
                write!(f, "the stride is {stride} words, but a row takes {needed}")
            }
            Self::BufferTooShort { found, needed } => {
                write!(f, "the buffer has {found} words, but the board needs {needed}")
            }
            Self::WrongCellCount { found, width, height } => {
                write!(f, "the buffer has {found} cells, but the board is {width}x{height}")
            }
            Self::WrongRowCount { found, height } => {
                write!(f, "the grid has {found} rows, but the height is {height}")
            }
            Self::RaggedRow { row, found, width } => {
                write!(f, "row {row} has length {found}, but the width is {width}")
            }
            Self::BadCell { x, y, value } | Self::BadBatchCell { x, y, value, count: 1, .. } => {
                write!(f, "the cell at row {y}, column {x} is {value}, not 0 or 1")
            }
            Self::Unsupported(reason) => f.write_str(reason),
            Self::BatchTooLarge { count, width, height } => {
                write!(f, "{count} boards of {width}x{height} are too many: their size overflows")
            }
            Self::PartialBoard { found, width, height, board, x, y } => write!(
                f,
                "{found} cells are not a whole number of {width}x{height} boards: \
         board {board} has no cell at row {y}, column {x}"
            ),
            Self::BadBatchCell { board, x, y, value, .. } => {
                write!(f, "the cell at row {y}, column {x} of board {board} is {value}, not 0 or 1")
            }
            Self::PartialFrame { found, frame } => {
                write!(f, "{found} values are not a whole number of frames of {frame}")
            }
            Self::WrongBoardCount { found, count } => {
                write!(f, "the number of boards is {found}, but must be {count}")
            }
            Self::NoSuchBoard { index, count } => {
                write!(f, "there is no board {index} in a batch of {count}")
            }
            Self::WrongSize { found, needed } => write!(
                f,
                "a {}x{} board cannot go with one of {}x{}",
                found.0, found.1, needed.0, needed.1
            ),
            Self::PixelStrideTooSmall { stride, needed } => {
                write!(f, "the stride is {stride} bytes, but a row of pixels takes {needed}")
            }
            Self::PixelBufferTooShort { found, needed } => {
                write!(f, "the buffer has {found} bytes, but the picture needs {needed}")
            }
            Self::BadPicture { x, y, found } => {
                write!(f, "the cell at row {y}, column {x} is {found:?}, not '.' or 'O'")
            }
            Self::BadDensity => write!(f, "the density must be between 0 and 1"),
            Self::Rule(error) => error.fmt(f),
            Self::Edges(error) => error.fmt(f),
            Self::UnknownBackend(name) => {
                write!(f, "there is no back end {name:?}; available: {}", backend_names())
            }
            Self::UnavailableBackend(name) => {
                write!(f, "this CPU cannot run the back end {name}; available: {}", backend_names())
            }
            Self::Threads(reason) => write!(f, "cannot start threads: {reason}"),
            Self::RuleFillsPlane(rule) => write!(
                f,
                "{rule} is a B0 rule, which would fill the unbounded plane; give it a board of a fixed size"
            ),
            Self::UnknownEngine(name) => {
                write!(f, "there is no engine {name:?}; available: auto dense tiles hash growing")
            }
            Self::UnknownName { subject, name, available } => {
                write!(f, "there is no {subject} {name:?}; available: {available}")
            }
            Self::UnlikeWorlds { descriptions: [first, second] } => write!(
                f,
                "cannot combine {first} with {second}; to take the cells alone, paste one into the other"
            ),
            Self::DenseOnPlane => {
                write!(f, "the dense engine needs a board; the unbounded plane takes tiles or hash")
            }
            Self::HashOnBoard => {
                write!(f, "the hash engine needs the unbounded plane; a board takes dense or tiles")
            }
            Self::MemoryLimit { bytes } => {
                write!(f, "the plane would outgrow its memory limit of {}", describe_bytes(*bytes))
            }
            Self::EngineFull { bytes } => write!(
                f,
                "the plane would outgrow the {} that this engine can hold, whatever the memory limit",
                describe_bytes(*bytes)
            ),
            Self::OutOfRange => {
                write!(f, "the pattern reaches the end of the 64-bit coordinate range")
            }
            Self::Stopped(error) => error.fmt(f),
            Self::Other { message, .. } => f.write_str(message),
            Self::Interrupted => write!(f, "the work was interrupted"),
            Self::BoardPastLimit { width, height, needed, limit } => write!(
                f,
                "a {width}x{height} board needs{} more than the memory limit of {}",
                needed.map_or(String::new(), |bytes| format!(" {},", describe_bytes(bytes))),
                describe_bytes(*limit)
            ),
            Self::OutsideBoard { x, y, width, height } => {
                write!(f, "the cell ({x}, {y}) is outside the {width}x{height} board")
            }
            Self::DoesNotFit { cells, board } => write!(
                f,
                "a {}x{} pattern does not fit on a {}x{} board",
                cells.0, cells.1, board.0, board.1
            ),
            Self::PlaneWithSize => {
                write!(
                    f,
                    "a size makes a board, so it cannot go with the unbounded plane or a tube"
                )
            }
            Self::BoardWithoutSize => write!(f, "an empty board needs a size"),
            Self::NoStrips(edges) => write!(
                f,
                "only a board with dead edges or a torus can be divided into strips, but this is {edges}"
            ),
            Self::TooManyStrips { height, count } => {
                write!(f, "a board of height {height} cannot be divided into {count} strips")
            }
            Self::TooManyGenerations { from, generations } => {
                write!(f, "{generations} more after generation {from} is past the limit of 64 bits")
            }
        }
    }
}

impl core::error::Error for Error {}

impl From<RuleError> for Error {
    fn from(error: RuleError) -> Self {
        Error::Rule(error)
    }
}

impl From<EdgesError> for Error {
    fn from(error: EdgesError) -> Self {
        Error::Edges(error)
    }
}

/// An amount of memory as a person would have typed it: `8 GiB`, `1.5 MiB` or `40000 bytes`.
pub(crate) fn describe_bytes(bytes: usize) -> String {
    if bytes == 0 || bytes < 1 << 20 && !bytes.is_multiple_of(1 << 10) {
        return format!("{bytes} bytes");
    }
    // Printing a float would add 8 KB to the npm package.
    let power = bytes.ilog2() / 10;
    let tenths = (((bytes as u128 * 20) >> (10 * power)) as u64).div_ceil(2);
    let unit = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize - 1];
    format!("{}.{} {unit}", tenths / 10, tenths % 10).replace(".0 ", " ")
}

/// The one of `values` that has this name, in any case. `available` names each, with spaces between.
pub(crate) fn find_by_name<T>(
    subject: &'static str,
    available: &'static str,
    values: impl IntoIterator<Item = T>,
    name: &str,
) -> Result<T, Error> {
    let mut named = available.split(' ').zip(values);
    let found = named.find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let unknown = || Error::UnknownName { subject, name: name.into(), available };
    found.map(|(_, value)| value).ok_or_else(unknown)
}

fn backend_names() -> String {
    Vec::from_iter(Isa::available().map(Isa::name)).join(" ")
}

/// Why [`Plane::step`](crate::Plane::step) stopped early, and how far it got.
///
/// ```
/// use lifebits::{Error, Plane};
///
/// let mut seeds = Plane::new("B2/S".parse()?)?.with_memory_limit(50_000);
/// seeds.paste(&"OO\n..\nO.".parse::<lifebits::Board>()?, 0, 0)?;
/// let error = seeds.step(1_000_000).unwrap_err();
/// assert!(matches!(error.cause(), Error::MemoryLimit { .. }));
/// println!("generation {} has {} cells", error.generations_done(), seeds.population());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepError {
    pub(crate) generations_done: u64,
    pub(crate) cause: Error,
}

impl StepError {
    /// The generations that the failed call completed.
    pub fn generations_done(&self) -> u64 {
        self.generations_done
    }

    /// A lack of memory, or [`Error::OutOfRange`].
    pub fn cause(&self) -> &Error {
        &self.cause
    }
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped after {} generations: {}", self.generations_done, self.cause)
    }
}

impl core::error::Error for StepError {}

impl From<StepError> for Error {
    fn from(error: StepError) -> Self {
        Error::Stopped(error.into())
    }
}

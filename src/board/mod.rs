//! Cells in memory: the layout, and access to single cells and rows.

mod bits;
pub mod cells;
mod cellwise;
mod edit;
pub mod held;
mod inspect;
mod limit;
pub mod orientation;
pub mod owned;
mod picture;
#[cfg(feature = "serde")]
mod serde;
pub mod soup;
pub mod stamp;

use core::ops::Range;

use crate::error::Error;
use crate::word::{WORD, merge, words_for};
use owned::{LINE, Owned};

/// A rectangle of cells, one bit each, in its own memory or the caller's.
///
/// Cell `(x, y)` is bit `x % 64` of word `y * stride + x / 64`; `y` grows downward. Bits past the
/// width and words past the row are padding: never read as cells, and never changed.
///
/// ```text
/// word    0               1                 2       | 3 ...
///        [ x = 0 ... 63 ][ 64 ... 99, pad ][ pad ]  | [ row 1 ...      width 100, stride 3
/// ```
///
/// Two boards are equal, and hash alike, if they have the same size and the same cells. A board
/// prints as a picture of `.` and `O`, and parses from one.
///
/// ```
/// use lifebits::Board;
///
/// let mut board = Board::new(3, 2)?;
/// board.set(1, 0, true);
/// assert_eq!(board.to_string(), ".O.\n...\n");
/// assert_eq!(board, Board::from_words([0b010, 0], 3, 2, 1)?);
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone)]
pub struct Board<S = Owned> {
    words: S,
    width: usize,
    height: usize,
    stride: usize,
}

impl Board {
    /// A board of dead cells. Any size works, 0x0 included.
    ///
    /// # Errors
    /// [`Error::TooLarge`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// use lifebits::Board;
    ///
    /// assert_eq!(Board::new(1920, 1080)?.population(), 0);
    /// assert!(Board::new(usize::MAX, usize::MAX).is_err());
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn new(width: usize, height: usize) -> Result<Board, Error> {
        let bytes = Board::bytes_needed(width, height).ok_or(Error::TooLarge { width, height })?;
        let words = Owned::zeroed(bytes / size_of::<u64>())?;
        Ok(Board { words, width, height, stride: owned_stride(width) })
    }

    /// A board on which cell `(x, y)` is alive if `is_alive(x, y)`. That is called row by row, and
    /// left to right.
    ///
    /// # Errors
    /// As for [`Board::new`].
    ///
    /// ```
    /// let board = lifebits::Board::from_fn(3, 2, |x, y| x > y)?;
    /// assert_eq!(board.to_string(), ".OO\n..O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_alive: impl FnMut(usize, usize) -> bool,
    ) -> Result<Board, Error> {
        let mut board = Board::new(width, height)?;
        for y in board.occupied_rows() {
            board.write_row(y, |index| {
                let columns = (index * WORD..width).take(WORD);
                columns.fold(0, |cells, x| cells | u64::from(is_alive(x, y)) << (x % WORD))
            });
        }
        Ok(board)
    }

    /// The memory that [`Board::new`] takes for this size, or `None` if that overflows.
    ///
    /// ```
    /// let bytes = lifebits::Board::bytes_needed(16384, 16384);
    /// assert!(bytes.is_some_and(|bytes| bytes < 34 << 20));
    /// ```
    pub fn bytes_needed(width: usize, height: usize) -> Option<usize> {
        owned_stride(width).checked_mul(height)?.checked_mul(size_of::<u64>())
    }
}

/// Short rows have no padding, which would be stepped with them. Long rows start on a cache line.
/// Rows a multiple of 1 KiB apart would compete for the same
/// few cache sets, so those get an odd number of lines more. Nine spread a band's rows evenly over
/// the sets, which matters most when rows are too long to stay in the cache, and then costs little.
pub(crate) fn owned_stride(width: usize) -> usize {
    match words_for(width) {
        words @ ..24 => words,
        words => match words.next_multiple_of(LINE) {
            aligned if aligned % 128 == 0 => aligned + LINE * ((aligned / 512).min(8) | 1),
            aligned => aligned,
        },
    }
}

impl Default for Board {
    /// The 0x0 board.
    fn default() -> Self {
        Board { words: Owned::default(), width: 0, height: 0, stride: 0 }
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// A board in the caller's memory: a slice, an array, a `Vec`, or anything else that holds
    /// words. Rows are `stride` words apart.
    ///
    /// Any alignment will do, and any stride that holds a row. A board can be a window of a wider
    /// image, since `(height - 1) * stride + ceil(width / 64)` words are enough.
    ///
    /// # Errors
    /// [`Error::StrideTooSmall`], [`Error::BufferTooShort`] or [`Error::TooLarge`].
    ///
    /// ```
    /// let mut words = [0u64; 2 * 50];
    /// let mut board = lifebits::Board::from_words(&mut words[..], 100, 50, 2)?;
    /// board.set(65, 1, true);
    /// assert_eq!(words[3], 0b10);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_words(words: S, width: usize, height: usize, stride: usize) -> Result<Self, Error> {
        let row_len = words_for(width);
        if stride < row_len {
            return Err(Error::StrideTooSmall { stride, needed: row_len });
        }
        let needed = match height.checked_sub(1) {
            None => Some(0),
            Some(last) => last.checked_mul(stride).and_then(|start| start.checked_add(row_len)),
        };
        let needed = needed.ok_or(Error::TooLarge { width, height })?;
        let found = words.as_ref().len();
        if found < needed {
            return Err(Error::BufferTooShort { found, needed });
        }
        Ok(Board { words, width, height, stride })
    }

    /// Gives back the storage.
    ///
    /// ```
    /// let board = lifebits::Board::from_words(vec![0b101], 3, 1, 1)?;
    /// assert_eq!(board.into_words(), [0b101]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn into_words(self) -> S {
        self.words
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(lifebits::Board::new(3, 2)?.width(), 3);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(lifebits::Board::new(3, 2)?.height(), 2);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// The width and the height.
    ///
    /// ```
    /// assert_eq!(lifebits::Board::new(3, 2)?.size(), (3, 2));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The words from the start of one row to the start of the next.
    ///
    /// ```
    /// assert_eq!(lifebits::Board::from_words([0; 6], 70, 2, 3)?.stride(), 3);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Whether a cell is alive.
    ///
    /// # Panics
    /// If the cell is outside the board; [`try_get`](Board::try_get) checks.
    ///
    /// ```
    /// assert!(".O".parse::<lifebits::Board>()?.get(1, 0));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn get(&self, x: usize, y: usize) -> bool {
        let Some(alive) = self.try_get(x, y) else { self.outside(x, y) };
        alive
    }

    /// Whether a cell is alive, or `None` outside the board.
    ///
    /// ```
    /// let board: lifebits::Board = ".O".parse()?;
    /// assert_eq!((board.try_get(1, 0), board.try_get(2, 0)), (Some(true), None));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn try_get(&self, x: usize, y: usize) -> Option<bool> {
        (x < self.width && y < self.height)
            .then(|| self.row_words(y)[x / WORD] >> (x % WORD) & 1 == 1)
    }

    /// The `ceil(width / 64)` words of a row. Bits past the width are padding, and may be set.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// assert_eq!("O.OO".parse::<lifebits::Board>()?.row_words(0), [0b1101]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row_words(&self, y: usize) -> &[u64] {
        &self.words.as_ref()[self.row_span(y)]
    }

    #[track_caller]
    fn row_span(&self, y: usize) -> Range<usize> {
        assert!(y < self.height, "row {y} is outside a {}x{} board", self.width, self.height);
        y * self.stride..y * self.stride + words_for(self.width)
    }

    /// These rows, as a board of their own.
    pub(crate) fn rows(&self, rows: Range<usize>) -> Board<&[u64]> {
        let words = &self.words.as_ref()[rows.start * self.stride..];
        Board { words, width: self.width, height: rows.len(), stride: self.stride }
    }

    /// The rows that hold cells. A board without columns takes no memory however tall it is, and
    /// should take no time.
    pub(crate) fn occupied_rows(&self) -> Range<usize> {
        0..if self.width == 0 { 0 } else { self.height }
    }

    /// The same cells behind one concrete type, for code that should be compiled only once.
    pub(crate) fn view(&self) -> Board<&[u64]> {
        let Board { width, height, stride, .. } = *self;
        Board { words: self.words.as_ref(), width, height, stride }
    }

    #[cold]
    #[track_caller]
    fn outside(&self, x: usize, y: usize) -> ! {
        panic!("cell ({x}, {y}) is outside a {}x{} board", self.width, self.height)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Makes a cell alive or dead.
    ///
    /// # Panics
    /// If the cell is outside the board; [`try_set`](Board::try_set) checks.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(2, 1)?;
    /// board.set(1, 0, true);
    /// assert_eq!(board.to_string(), ".O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        if self.try_set(x, y, alive).is_none() {
            self.outside(x, y);
        }
    }

    /// Makes a cell alive or dead and returns what it was, or `None` outside the board.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(2, 1)?;
    /// assert_eq!(board.try_set(1, 0, true), Some(false));
    /// assert_eq!(board.try_set(2, 0, true), None);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn try_set(&mut self, x: usize, y: usize, alive: bool) -> Option<bool> {
        let was_alive = self.try_get(x, y)?;
        let bit = x % WORD;
        merge(&mut self.row_words_mut(y)[x / WORD], 1 << bit, u64::from(alive) << bit);
        Some(was_alive)
    }

    /// Kills a live cell, or brings a dead one to life.
    ///
    /// # Panics
    /// If the cell is outside the board.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO".parse()?;
    /// board.toggle(0, 0);
    /// assert_eq!(board.to_string(), ".O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn toggle(&mut self, x: usize, y: usize) {
        self.set(x, y, !self.get(x, y));
    }

    /// The words of a row, to write to. Bits past the width may be given any value.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(4, 1)?;
    /// board.row_words_mut(0).fill(u64::MAX);
    /// assert_eq!(board.population(), 4);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row_words_mut(&mut self, y: usize) -> &mut [u64] {
        let span = self.row_span(y);
        &mut self.words.as_mut()[span]
    }

    /// These rows, as a board of their own.
    pub(crate) fn rows_mut(&mut self, rows: Range<usize>) -> Board<&mut [u64]> {
        let words = &mut self.words.as_mut()[rows.start * self.stride..];
        Board { words, width: self.width, height: rows.len(), stride: self.stride }
    }

    /// The same cells behind one concrete type, for code that should be compiled only once.
    /// It is public for `lifebits bench`, with no promise of stability.
    #[doc(hidden)]
    pub fn view_mut(&mut self) -> Board<&mut [u64]> {
        let Board { width, height, stride, .. } = *self;
        Board { words: self.words.as_mut(), width, height, stride }
    }
}

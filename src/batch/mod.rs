//! Many boards of one size.

mod cells;
mod count;
pub mod layout;

use core::fmt;
use core::ops::Range;
use core::slice::{Chunks, ChunksMut};

use alloc::borrow::Cow;

use crate::board::Board;
use crate::board::owned::Owned;
use crate::error::Error;
use crate::kernel::lanes::sliced::Slice;
use crate::memory::zeros;
use layout::BatchLayout;

/// Any number of boards of one size, which [`Stepper::step_batch`](crate::Stepper::step_batch)
/// advances together.
///
/// Small boards are held with one board in each bit of a vector, so that they run as fast as a
/// large one does. Each cell takes a bit, and such boards are counted in whole 512s. Reaching one
/// board costs a memory access for each of its cells, so prefer the calls that take all at once.
///
/// ```
/// use lifebits::{Batch, Board, Edges, Rule, Stepper};
///
/// let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
/// let mut batch = Batch::soups(1000, 25, 25, 7, 0.5)?; // count, width, height, seed, density
/// stepper.step_batch(&mut batch, 5);
///
/// let mut last = Board::soup(25, 25, 7 + 999, 0.5)?;
/// stepper.step(&mut last, 5);
/// assert_eq!(batch.board(999)?, last);
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone)]
pub struct Batch {
    layout: BatchLayout,
    /// Bits that are not cells are 0.
    words: Owned,
}

impl Batch {
    /// `count` boards of dead cells. Any count and size work, 0 included.
    ///
    /// # Errors
    /// [`Error::TooLarge`], [`Error::BatchTooLarge`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// let batch = lifebits::Batch::new(1000, 8, 6)?;
    /// assert_eq!((batch.len(), batch.width(), batch.height()), (1000, 8, 6));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn new(count: usize, width: usize, height: usize) -> Result<Batch, Error> {
        let layout = BatchLayout::new(count, width, height)?;
        let bytes = layout.bytes().ok_or(Error::BatchTooLarge { count, width, height })?;
        Ok(Batch { layout, words: Owned::zeroed(bytes / size_of::<u64>())? })
    }

    /// The memory that [`Batch::new`] takes, or `None` if that overflows.
    ///
    /// ```
    /// assert_eq!(lifebits::Batch::bytes_needed(1024, 25, 25), Some(1024 * 625 / 8));
    /// ```
    pub fn bytes_needed(count: usize, width: usize, height: usize) -> Option<usize> {
        BatchLayout::new(count, width, height).ok()?.bytes()
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.layout.count
    }

    /// Whether there are no boards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of columns of each board.
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The number of rows of each board.
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// A copy of one board. They count from 0.
    ///
    /// # Errors
    /// [`Error::NoSuchBoard`] or [`Error::OutOfMemory`].
    pub fn board(&self, index: usize) -> Result<Board, Error> {
        let (block, index) = self.locate(index)?;
        let mut board = Board::new(self.width(), self.height())?;
        self.layout.read_board(&self.words.as_ref()[block], index, &mut board.view_mut());
        Ok(board)
    }

    /// Replaces one board.
    ///
    /// # Errors
    /// [`Error::NoSuchBoard`] or [`Error::WrongSize`]. The batch is left as it was.
    ///
    /// ```
    /// let mut batch = lifebits::Batch::new(100, 2, 1)?;
    /// batch.set_board(70, &".O".parse::<lifebits::Board>()?)?;
    /// assert_eq!(batch.board(70)?.to_string(), ".O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn set_board<S: AsRef<[u64]>>(
        &mut self,
        index: usize,
        board: &Board<S>,
    ) -> Result<(), Error> {
        let (block, index) = self.locate(index)?;
        self.check_size(board.width(), board.height())?;
        self.layout.write_board(&mut self.words.as_mut()[block], index, board);
        Ok(())
    }

    /// A copy of all boards.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], where `clone` would panic.
    pub fn try_clone(&self) -> Result<Batch, Error> {
        let mut copy = Batch::new(self.len(), self.width(), self.height())?;
        copy.words.as_mut().copy_from_slice(self.words.as_ref());
        Ok(copy)
    }

    pub(crate) fn layout(&self) -> BatchLayout {
        self.layout
    }

    /// It is public for `lifebits bench`, with no promise of stability.
    #[doc(hidden)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        self.words.as_mut()
    }

    /// There are none if the boards have no cells.
    pub(crate) fn blocks(&self) -> Chunks<'_, u64> {
        self.words.as_ref().chunks(self.layout.block_words.max(1))
    }

    pub(crate) fn blocks_mut(&mut self) -> ChunksMut<'_, u64> {
        self.words.as_mut().chunks_mut(self.layout.block_words.max(1))
    }

    /// Its boards as the blocks of `batch` have them. If it has just one board, that is a single
    /// block, in which every place holds that board.
    pub(crate) fn blocks_to_match(&self, batch: &Batch) -> Result<Cow<'_, [u64]>, Error> {
        batch.check_size(self.width(), self.height())?;
        if self.len() != 1 && self.len() != batch.len() {
            return Err(Error::WrongBoardCount { found: self.len(), count: batch.len() });
        } else if self.layout.is_sliced == batch.layout.is_sliced {
            return Ok(self.words.as_ref().into());
        }
        // A single board is never sliced.
        let (board, mut block) =
            (self.layout.view(self.words.as_ref()), zeros(batch.layout.block_words)?);
        let slices: &mut [Slice] = block.as_chunks_mut().0;
        board.live_cells().for_each(|(x, y)| slices[y * self.width() + x].fill(u64::MAX));
        Ok(block.into())
    }

    /// The words of a board's block, and its number in that block.
    fn locate(&self, index: usize) -> Result<(Range<usize>, usize), Error> {
        if index >= self.len() {
            return Err(Error::NoSuchBoard { index, count: self.len() });
        }
        let (boards, words) = (self.layout.block_boards(), self.layout.block_words);
        let start = index / boards * words;
        Ok((start..start + words, index % boards))
    }

    fn check_size(&self, width: usize, height: usize) -> Result<(), Error> {
        let (found, needed) = ((width, height), (self.width(), self.height()));
        if found == needed { Ok(()) } else { Err(Error::WrongSize { found, needed }) }
    }
}

/// Two batches are equal if they have the same size of board, and equal boards in the same order.
impl PartialEq for Batch {
    fn eq(&self, other: &Batch) -> bool {
        self.layout == other.layout && self.words.as_ref() == other.words.as_ref()
    }
}

impl Eq for Batch {}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Batch({} of {}x{})", self.len(), self.width(), self.height())
    }
}

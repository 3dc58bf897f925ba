//! Conversion to and from one value per cell, flat or nested.

use super::Board;
use crate::error::Error;
use crate::kernel::bytes::{self, Byte, Pack, Unpack};
use crate::kernel::integers;
use crate::kernel::isa::Backend;

/// A value that holds one cell: `bool`, or a `u8` or `i32` that is 0 or 1. Sealed.
///
/// ```
/// use lifebits::Board;
///
/// assert_eq!(Board::from_cells(&[true, false], 2, 1)?, Board::from_cells(&[1u8, 0], 2, 1)?);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub trait Cell: sealed::Cell {}

/// A [`Cell`] of one byte: `bool`, or a `u8` that is 0 or 1. Sealed.
pub trait ByteCell: Cell {}

mod sealed {
    pub trait Cell: Copy + Into<i32> + core::ops::BitOr<Output = Self> + From<bool> {
        /// The cells as they are, unless they are bytes.
        fn as_integers(_cells: &[Self]) -> Option<&[i32]> {
            None
        }

        fn as_integers_mut(_cells: &mut [Self]) -> Option<&mut [i32]> {
            None
        }
    }
}

impl sealed::Cell for bool {}
impl sealed::Cell for u8 {}
impl sealed::Cell for i32 {
    fn as_integers(cells: &[i32]) -> Option<&[i32]> {
        Some(cells)
    }

    fn as_integers_mut(cells: &mut [i32]) -> Option<&mut [i32]> {
        Some(cells)
    }
}
impl Cell for bool {}
impl Cell for u8 {}
impl Cell for i32 {}
impl ByteCell for bool {}
impl ByteCell for u8 {}

impl Board {
    /// Packs `width * height` cells, given row after row.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`], [`Error::BadCell`], and those of [`Board::new`].
    ///
    /// ```
    /// let board = lifebits::Board::from_cells(&[1u8, 0, 0, 0, 1, 1], 3, 2)?;
    /// assert_eq!(board.to_string(), "O..\n.OO\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_cells<C: Cell>(cells: &[C], width: usize, height: usize) -> Result<Board, Error> {
        check_cell_count(cells.len(), width, height)?;
        let mut board = Board::new(width, height)?;
        // There is no old board to protect, so the cells are checked as they are packed.
        board.pack_rows(0, cells)?;
        Ok(board)
    }

    /// Packs a nested grid. The first row sets the width.
    ///
    /// # Errors
    /// [`Error::RaggedRow`], [`Error::BadCell`], and those of [`Board::new`].
    ///
    /// ```
    /// let board = lifebits::Board::from_rows(&[[1, 0, 0], [0, 1, 1]])?;
    /// assert_eq!(board.to_string(), "O..\n.OO\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_rows<C: Cell, R: AsRef<[C]>>(rows: &[R]) -> Result<Board, Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        check_shape(rows.iter().map(|row| row.as_ref().len()), width, rows.len())?;
        let mut board = Board::new(width, rows.len())?;
        rows.iter().enumerate().try_for_each(|(y, row)| board.pack_rows(y, row.as_ref()))?;
        Ok(board)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Replaces the cells with `width * height` values, given row after row.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`] or [`Error::BadCell`]. The board is left as it was.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(2, 2)?;
    /// board.copy_from_cells(&[true, false, false, true])?;
    /// assert_eq!(board.to_string(), "O.\n.O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_from_cells<C: Cell>(&mut self, cells: &[C]) -> Result<(), Error> {
        check_cell_count(cells.len(), self.width, self.height)?;
        check_values(cells, 0, self.width)?;
        self.pack_rows(0, cells)
    }

    /// Replaces the cells with those of a nested grid of the same size.
    ///
    /// # Errors
    /// [`Error::WrongRowCount`], [`Error::RaggedRow`] or [`Error::BadCell`]. The board is left as
    /// it was.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(2, 2)?;
    /// board.copy_from_rows(&[[1, 0], [0, 1]])?;
    /// assert_eq!(board.to_string(), "O.\n.O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_from_rows<C: Cell, R: AsRef<[C]>>(&mut self, rows: &[R]) -> Result<(), Error> {
        let rows = rows.iter().map(AsRef::as_ref);
        check_shape(rows.clone().map(<[C]>::len), self.width, self.height)?;
        rows.clone().enumerate().try_for_each(|(y, row)| check_values(row, y, self.width))?;
        rows.enumerate().try_for_each(|(y, row)| self.pack_rows(y, row))
    }

    /// Replaces the rows from `first` on with whole rows of cells. After an error they mean nothing.
    fn pack_rows<C: Cell>(&mut self, first: usize, cells: &[C]) -> Result<(), Error> {
        let is_valid = match C::as_integers(cells) {
            Some(cells) => self.view_mut().pack_integers(first, cells),
            None => self.view_mut().pack_bytes(Backend::best(), first, as_bytes(cells)),
        };
        if is_valid { Ok(()) } else { check_values(cells, first, self.width) }
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// Unpacks the cells, row after row, into a buffer of `width * height` values.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`]. The buffer is left as it was.
    ///
    /// ```
    /// let mut pixels = [0u8; 4];
    /// "O.\n.O".parse::<lifebits::Board>()?.copy_to_cells(&mut pixels)?;
    /// assert_eq!(pixels, [1, 0, 0, 1]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_to_cells<C: Cell>(&self, cells: &mut [C]) -> Result<(), Error> {
        check_cell_count(cells.len(), self.width, self.height)?;
        self.unpack_rows(0, cells);
        Ok(())
    }

    /// Unpacks the cells into a nested grid of the same size.
    ///
    /// # Errors
    /// [`Error::WrongRowCount`] or [`Error::RaggedRow`]. The grid is left as it was.
    ///
    /// ```
    /// let mut grid = vec![vec![0; 2]; 2];
    /// "O.\n.O".parse::<lifebits::Board>()?.copy_to_rows(&mut grid)?;
    /// assert_eq!(grid, [[1, 0], [0, 1]]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_to_rows<C: Cell, R: AsMut<[C]>>(&self, rows: &mut [R]) -> Result<(), Error> {
        check_shape(rows.iter_mut().map(|row| row.as_mut().len()), self.width, self.height)?;
        for (y, row) in rows.iter_mut().enumerate() {
            self.unpack_rows(y, row.as_mut());
        }
        Ok(())
    }

    /// Fills whole rows of cells from the rows from `first` on.
    pub(crate) fn unpack_rows<C: Cell>(&self, first: usize, cells: &mut [C]) {
        match C::as_integers_mut(cells) {
            Some(cells) => self.view().unpack_integers(first, cells),
            None => self.view().unpack_bytes(Backend::best(), first, as_bytes_mut(cells)),
        }
    }
}

pub(super) fn check_cell_count(found: usize, width: usize, height: usize) -> Result<(), Error> {
    if width.checked_mul(height) == Some(found) {
        Ok(())
    } else {
        Err(Error::WrongCellCount { found, width, height })
    }
}

fn check_shape(
    row_lens: impl ExactSizeIterator<Item = usize>,
    width: usize,
    height: usize,
) -> Result<(), Error> {
    if row_lens.len() != height {
        return Err(Error::WrongRowCount { found: row_lens.len(), height });
    }
    match row_lens.enumerate().find(|&(_, len)| len != width) {
        Some((row, found)) => Err(Error::RaggedRow { row, found, width }),
        None => Ok(()),
    }
}

/// Checks whole rows of cells, of which the first is row `first`.
fn check_values<C: Cell>(cells: &[C], first: usize, width: usize) -> Result<(), Error> {
    let is_cell = |value: C| matches!(value.into(), 0 | 1);
    if C::as_integers(cells).map_or_else(|| bytes::are_valid(as_bytes(cells)), are_valid_integers) {
        return Ok(());
    }
    let at = cells.iter().take_while(|&&value| is_cell(value)).count();
    Err(Error::BadCell { x: at % width, y: first + at / width, value: cells[at].into().into() })
}

#[inline(never)]
fn are_valid_integers(cells: &[i32]) -> bool {
    let mut union = 0;
    Backend::best().run_without_circuit(integers::Union { cells, union: &mut union });
    matches!(union, 0 | 1)
}

/// The bytes of any cells. They are one for each cell only for a [`ByteCell`].
#[allow(unsafe_code)]
pub(crate) fn as_bytes<C: Cell>(cells: &[C]) -> &[Byte] {
    // SAFETY: `bool`, `u8` and `i32` have no padding.
    unsafe { core::slice::from_raw_parts(cells.as_ptr().cast(), size_of_val(cells)) }
}

#[allow(unsafe_code)]
pub(crate) fn as_bytes_mut<C: Cell>(cells: &mut [C]) -> &mut [Byte] {
    // SAFETY: no cell has padding, and a `Byte` is only ever given 0 or 1, which suits a `bool`.
    unsafe { core::slice::from_raw_parts_mut(cells.as_mut_ptr().cast(), size_of_val(cells)) }
}

/// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
impl Board<&mut [u64]> {
    /// Replaces the rows from `y` on with whole rows of cells, and returns whether all of those
    /// were 0 or 1. If not, the rows mean nothing.
    #[inline(never)]
    pub(crate) fn pack_bytes(&mut self, backend: Backend, y: usize, cells: &[Byte]) -> bool {
        let (width, stride, mut is_valid) = (self.width, self.stride, true);
        if !cells.is_empty() {
            let (words, is_valid) = (&mut self.words[y * stride..], &mut is_valid);
            backend.run_without_circuit(Pack { cells, width, words, stride, is_valid });
        }
        is_valid
    }

    /// As [`pack_bytes`](Board::pack_bytes), for cells of four bytes.
    #[inline(never)]
    fn pack_integers(&mut self, y: usize, cells: &[i32]) -> bool {
        let (width, stride, mut is_valid) = (self.width, self.stride, true);
        if !cells.is_empty() {
            let (words, is_valid) = (&mut self.words[y * stride..], &mut is_valid);
            let job = integers::Pack { cells, width, words, stride, is_valid };
            Backend::best().run_without_circuit(job);
        }
        is_valid
    }
}

impl Board<&[u64]> {
    /// Fills whole rows of cells from the rows from `y` on.
    #[inline(never)]
    pub(crate) fn unpack_bytes(&self, backend: Backend, y: usize, cells: &mut [Byte]) {
        let Board { words, width, stride, .. } = *self;
        if !cells.is_empty() {
            backend.run_without_circuit(Unpack {
                words: &words[y * stride..],
                stride,
                cells,
                width,
            });
        }
    }

    /// As [`unpack_bytes`](Board::unpack_bytes), for cells of four bytes.
    #[inline(never)]
    fn unpack_integers(&self, y: usize, cells: &mut [i32]) {
        let Board { words, width, stride, .. } = *self;
        if !cells.is_empty() {
            let job = integers::Unpack { words: &words[y * stride..], stride, cells, width };
            Backend::best().run_without_circuit(job);
        }
    }
}

//! Conversion to and from the bits of [`bitvec`].

use alloc::vec::Vec;

use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec};

use super::Board;
use super::cells::check_cell_count;
use crate::error::Error;
use crate::word::WORD;

// bitvec stores bits in `u64` only on 64-bit targets.
#[cfg(target_pointer_width = "64")]
impl<S: AsRef<[u64]>> Board<S> {
    /// A row's cells as bits, without a copy. Only on 64-bit targets.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// let board: lifebits::Board = "..OO".parse()?;
    /// assert_eq!(board.row(0).first_one(), Some(2));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row(&self, y: usize) -> &BitSlice<u64, bitvec::order::Lsb0> {
        &BitSlice::from_slice(self.row_words(y))[..self.width]
    }

    /// A row's cells as bits, to write to. Only on 64-bit targets.
    ///
    /// # Panics
    /// If the row is outside the board.
    ///
    /// ```
    /// let mut board: lifebits::Board = "..OO".parse()?;
    /// board.row_mut(0).reverse();
    /// assert_eq!(board.to_string(), "OO..\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn row_mut(&mut self, y: usize) -> &mut BitSlice<u64, bitvec::order::Lsb0>
    where
        S: AsMut<[u64]>,
    {
        let width = self.width;
        &mut BitSlice::from_slice_mut(self.row_words_mut(y))[..width]
    }
}

impl Board {
    /// Copies a board from `width * height` bits: row after row with no padding, in any storage
    /// type and bit order.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`], and those of [`Board::new`].
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let board = lifebits::Board::from_bits(bits![u8, Msb0; 1, 0, 0, 0, 1, 1], 3, 2)?;
    /// assert_eq!(board.to_string(), "O..\n.OO\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_bits<T: BitStore, O: BitOrder>(
        bits: &BitSlice<T, O>,
        width: usize,
        height: usize,
    ) -> Result<Board, Error> {
        check_cell_count(bits.len(), width, height)?;
        let mut board = Board::new(width, height)?;
        for y in board.occupied_rows() {
            let mut row = bits[y * width..][..width].iter().by_vals();
            board.write_row(y, |_| {
                (0..WORD).zip(&mut row).map(|(bit, alive)| u64::from(alive) << bit).sum()
            });
        }
        Ok(board)
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// Copies the cells into `width * height` bits: row after row with no padding.
    ///
    /// # Errors
    /// [`Error::TooLarge`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// use lifebits::bitvec::prelude::*;
    ///
    /// let bits: BitVec<u8, Msb0> = "O..\n.OO".parse::<lifebits::Board>()?.to_bitvec()?;
    /// assert_eq!(bits.as_raw_slice(), [0b1000_1100]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn to_bitvec<T: BitStore, O: BitOrder>(&self) -> Result<BitVec<T, O>, Error> {
        let too_large = || Error::TooLarge { width: self.width, height: self.height };
        let len = self.width.checked_mul(self.height).ok_or_else(too_large)?;
        let element_count = bitvec::mem::elts::<T>(len);
        let mut elements = Vec::new();
        (elements.try_reserve_exact(element_count))
            .map_err(|_| Error::OutOfMemory { bytes: len.div_ceil(8) })?;
        elements.resize_with(element_count, || T::ZERO);
        let mut bits = BitVec::try_from_vec(elements).map_err(|_| too_large())?;
        bits.truncate(len);
        self.live_cells().for_each(|(x, y)| bits.set(y * self.width + x, true));
        Ok(bits)
    }
}

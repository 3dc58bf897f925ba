//! Changing many cells at once.

use super::Board;
use crate::error::Error;
use crate::word::{WORD, low_bits, merge, pieces};

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Kills every cell.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO".parse()?;
    /// board.clear();
    /// assert_eq!(board.population(), 0);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn clear(&mut self) {
        self.view_mut().replace(false, false);
    }

    /// Brings every cell to life.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(3, 2)?;
    /// board.fill();
    /// assert_eq!(board.population(), 6);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn fill(&mut self) {
        self.view_mut().replace(true, true);
    }

    /// Kills the live cells, and brings the dead ones to life.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO.".parse()?;
    /// board.invert();
    /// assert_eq!(board.to_string(), "..O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn invert(&mut self) {
        self.view_mut().replace(true, false);
    }

    /// Brings `len` cells of row `y` to life, from column `x` on.
    ///
    /// # Panics
    /// If any of the run is outside the board.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(5, 1)?;
    /// board.set_run(1, 0, 3);
    /// assert_eq!(board.to_string(), ".OOO.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[track_caller]
    pub fn set_run(&mut self, x: usize, y: usize, len: usize) {
        if x.checked_add(len).is_none_or(|end| end > self.width) {
            self.outside(x.max(self.width), y);
        }
        let row = self.row_words_mut(y);
        for (index, bit, count) in pieces(x, len) {
            row[index] |= low_bits(count) << bit;
        }
    }

    /// Replaces the cells of a row, left to right, with the word given for each index.
    pub(super) fn write_row(&mut self, y: usize, mut cells: impl FnMut(usize) -> u64) {
        let (whole, left_over) = (self.width / WORD, self.width % WORD);
        let (body, tail) = self.row_words_mut(y).split_at_mut(whole);
        for (index, word) in body.iter_mut().enumerate() {
            *word = cells(index);
        }
        if let [last] = tail {
            merge(last, low_bits(left_over), cells(whole));
        }
    }
}

impl<S: AsRef<[u64]>> Board<S> {
    /// A copy that owns its cells.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], where `clone` would panic.
    ///
    /// ```
    /// let borrowed = lifebits::Board::from_words(&[0b11][..], 2, 1, 1)?;
    /// let owned: lifebits::Board = borrowed.try_clone()?;
    /// assert_eq!(owned, borrowed);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn try_clone(&self) -> Result<Board, Error> {
        self.window(0, 0, self.width, self.height)
    }

    /// Copies the rectangle whose top-left cell is `(x, y)` to a new board. Whatever part of it
    /// lies outside this board is dead.
    ///
    /// # Errors
    /// As for [`Board::new`].
    ///
    /// ```
    /// let board: lifebits::Board = "O.O\n.OO".parse()?;
    /// assert_eq!(board.window(1, -1, 3, 2)?.to_string(), "...\n.O.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn window(&self, x: isize, y: isize, width: usize, height: usize) -> Result<Board, Error> {
        let mut copy = Board::new(width, height)?;
        copy.paste_far(self, -(x as i128), -(y as i128));
        Ok(copy)
    }
}

impl Board {
    /// Changes the size and keeps the top-left corner. New cells are dead.
    ///
    /// # Errors
    /// As for [`Board::new`]. The board is left as it was.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO\nOO".parse()?;
    /// board.resize(3, 1)?;
    /// assert_eq!(board.to_string(), "OO.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn resize(&mut self, width: usize, height: usize) -> Result<(), Error> {
        *self = self.window(0, 0, width, height)?;
        Ok(())
    }
}

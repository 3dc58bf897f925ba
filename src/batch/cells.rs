//! All the boards of a batch, in and out: as one value per cell, or as seeded soups.

use super::Batch;
use super::layout::count_boards;
use crate::board::Board;
use crate::board::cells::{ByteCell, as_bytes, as_bytes_mut};
use crate::error::Error;
use crate::kernel::bytes::{self, Byte};
use crate::kernel::isa::Backend;
use crate::memory::zeros;

impl Batch {
    /// Packs the cells of any number of boards, given board after board and row after row.
    ///
    /// # Errors
    /// [`Error::PartialBoard`], [`Error::BadBatchCell`], and those of [`Batch::new`].
    ///
    /// ```
    /// let batch = lifebits::Batch::from_cells(&[1u8, 0, 0, 0, 1, 1], 2, 1)?;
    /// assert_eq!(batch.populations()?, [1, 0, 2]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_cells<C: ByteCell>(
        cells: &[C],
        width: usize,
        height: usize,
    ) -> Result<Batch, Error> {
        let mut batch = Batch::new(count_boards(cells.len(), width, height)?, width, height)?;
        // There is no old batch to protect, so the cells are checked as they are packed.
        let cells = as_bytes(cells);
        if batch.pack(cells) { Ok(batch) } else { Err(batch.layout.bad_cell(cells)) }
    }

    /// Replaces the cells of all boards, without allocating.
    ///
    /// # Errors
    /// [`Error::PartialBoard`], [`Error::WrongBoardCount`] or [`Error::BadBatchCell`]. The batch is
    /// left as it was.
    pub fn copy_from_cells<C: ByteCell>(&mut self, cells: &[C]) -> Result<(), Error> {
        self.layout.check_len(cells.len())?;
        let cells = as_bytes(cells);
        let is_valid = bytes::are_valid(cells) && self.pack(cells);
        if is_valid { Ok(()) } else { Err(self.layout.bad_cell(cells)) }
    }

    /// Unpacks the cells of all boards, board after board and row after row.
    ///
    /// # Errors
    /// [`Error::PartialBoard`] or [`Error::WrongBoardCount`]. The buffer is left as it was.
    ///
    /// ```
    /// let mut cells = [false; 4];
    /// lifebits::Batch::from_cells(&[1u8, 0, 1, 1], 2, 1)?.copy_to_cells(&mut cells)?;
    /// assert_eq!(cells, [true, false, true, true]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn copy_to_cells<C: ByteCell>(&self, cells: &mut [C]) -> Result<(), Error> {
        self.layout.check_len(cells.len())?;
        let (layout, backend) = (self.layout, Backend::best());
        let of_each_block = as_bytes_mut(cells).chunks_mut(layout.block_cells().max(1));
        for (block, cells) in self.blocks().zip(of_each_block) {
            layout.unpack(backend, block, cells);
        }
        Ok(())
    }

    /// Random boards. Board `i` is [`Board::soup`] with the seed `seed + i`, which wraps round.
    ///
    /// # Errors
    /// [`Error::BadDensity`] outside `0.0..=1.0`, and those of [`Batch::new`].
    pub fn soups(
        count: usize,
        width: usize,
        height: usize,
        seed: u64,
        density: f64,
    ) -> Result<Batch, Error> {
        // This refuses a bad density even if there are no boards.
        Board::default().fill_soup(seed, density)?;
        Batch::soups_of_densities(width, height, seed, core::iter::repeat_n(density, count))
    }

    /// As [`soups`](Batch::soups), with a board for each of these densities.
    ///
    /// # Errors
    /// As for [`soups`](Batch::soups).
    ///
    /// ```
    /// let batch = lifebits::Batch::soups_of_densities(8, 8, 7, [0.0, 1.0])?;
    /// assert_eq!(batch.populations()?, [0, 64]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn soups_of_densities(
        width: usize,
        height: usize,
        seed: u64,
        densities: impl IntoIterator<Item = f64, IntoIter: ExactSizeIterator>,
    ) -> Result<Batch, Error> {
        let densities = densities.into_iter();
        let mut batch = Batch::new(densities.len(), width, height)?;
        let layout = batch.layout;
        let mut soups = (0..).map(|index| seed.wrapping_add(index)).zip(densities);
        if !layout.is_sliced {
            for (block, (seed, density)) in batch.blocks_mut().zip(soups) {
                layout.view(block).fill_soup(seed, density)?;
            }
            return Ok(batch);
        }
        let (mut soup, mut cells) =
            (Board::new(width, height)?, zeros::<bool>(layout.block_cells())?);
        for (index, block) in batch.blocks_mut().enumerate() {
            let cells = &mut cells[..layout.boards_in(index) * layout.area()];
            for (cells, (seed, density)) in cells.chunks_mut(layout.area()).zip(&mut soups) {
                soup.fill_soup(seed, density)?;
                soup.copy_to_cells(cells)?;
            }
            layout.pack(Backend::best(), as_bytes(cells), block);
        }
        Ok(batch)
    }

    /// Returns whether every cell was 0 or 1.
    fn pack(&mut self, cells: &[Byte]) -> bool {
        let (layout, backend) = (self.layout, Backend::best());
        let mut blocks = self.blocks_mut().zip(cells.chunks(layout.block_cells().max(1)));
        blocks.all(|(block, cells)| layout.pack(backend, cells, block))
    }
}

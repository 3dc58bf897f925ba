//! A count for each board of a batch, without unpacking any.

use alloc::vec::Vec;

use super::Batch;
use crate::board::Board;
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::kernel::lanes::sliced::count::{Count, Target};
use crate::memory::zeros;

impl Batch {
    /// The number of live cells on each board.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn populations(&self) -> Result<Vec<u64>, Error> {
        let mut all = zeros(self.len())?;
        for (block, counts) in self.blocks().zip(all.chunks_mut(self.layout.block_boards())) {
            self.layout.count(Backend::best(), block, counts);
        }
        Ok(all)
    }

    /// For each board, the number of cells in which it differs from `target`.
    ///
    /// # Errors
    /// [`Error::WrongSize`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// let batch = lifebits::Batch::from_cells(&[0u8, 1, 1, 1, 1, 0], 2, 1)?;
    /// assert_eq!(batch.count_differences(&".O".parse::<lifebits::Board>()?)?, [0, 1, 2]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn count_differences<S: AsRef<[u64]>>(&self, target: &Board<S>) -> Result<Vec<u64>, Error> {
        self.check_size(target.width(), target.height())?;
        if !self.layout.is_sliced {
            return self.count_plain(|_, board| board.count_differences(target));
        }
        let mut cells = zeros(self.layout.area())?;
        target.copy_to_cells(&mut cells)?;
        self.count_sliced(|_| Target::Shared(&cells))
    }

    /// For each board, the number of cells in which it differs from the board in the same place of
    /// `targets`.
    ///
    /// # Errors
    /// [`Error::WrongSize`], [`Error::WrongBoardCount`] or [`Error::OutOfMemory`].
    ///
    /// ```
    /// let before = lifebits::Batch::from_cells(&[1u8, 1, 1, 1, 1, 1, 1, 0], 2, 2)?;
    /// let mut after = before.clone();
    /// lifebits::Stepper::default().step_batch(&mut after, 1);
    /// assert_eq!(after.count_pairwise_differences(&before)?, [0, 1]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn count_pairwise_differences(&self, targets: &Batch) -> Result<Vec<u64>, Error> {
        self.check_size(targets.width(), targets.height())?;
        if targets.len() != self.len() {
            return Err(Error::WrongBoardCount { found: targets.len(), count: self.len() });
        }
        let len = self.layout.block_words;
        let block = |index| &targets.words.as_ref()[index * len..][..len];
        if self.layout.is_sliced {
            self.count_sliced(|index| Target::Each(block(index).as_chunks().0))
        } else {
            self.count_plain(|index, board| {
                board.count_differences(&self.layout.view(block(index)))
            })
        }
    }

    fn count_plain(&self, count: impl Fn(usize, Board<&[u64]>) -> u64) -> Result<Vec<u64>, Error> {
        let mut counts = zeros(self.len())?;
        for (index, block) in self.blocks().enumerate() {
            counts[index] = count(index, self.layout.view(block));
        }
        Ok(counts)
    }

    /// `target` takes a block's number.
    fn count_sliced<'a>(&self, target: impl Fn(usize) -> Target<'a>) -> Result<Vec<u64>, Error> {
        let mut all = zeros(self.len())?;
        let of_each_block = all.chunks_mut(self.layout.block_boards());
        for (index, (block, counts)) in self.blocks().zip(of_each_block).enumerate() {
            count_block(block, target(index), counts);
        }
        Ok(all)
    }
}

/// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
#[inline(never)]
fn count_block(block: &[u64], target: Target<'_>, counts: &mut [u64]) {
    Backend::best().run_without_circuit(Count { block: block.as_chunks().0, target, counts });
}

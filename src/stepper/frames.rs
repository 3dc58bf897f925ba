//! A batch at every few generations: its cells, or only their number.
//!
//! Each block is copied, and taken through all its frames while it is in the cache.

use core::num::NonZeroU64;

use alloc::vec::Vec;

use super::Stepper;
use super::batch::UPDATES_BETWEEN_POLLS;
use crate::batch::Batch;
use crate::board::cells::{ByteCell, as_bytes_mut};
use crate::board::owned::Owned;
use crate::error::Error;
use crate::kernel::bytes::Byte;
use crate::kernel::lanes::sliced::step::Frames;
use crate::memory::zeros;

/// Unpacking a frame into fresh memory takes about as long as this many generations.
const GENERATIONS_PER_FRAME: u64 = 64;

/// What is kept of each board in each frame.
enum Output<'a> {
    Cells(&'a mut [Byte]),
    Populations(&'a mut [u64]),
}

impl Stepper {
    /// The cells of a batch, now and at each multiple of `every` up to `generations`. They come frame
    /// after frame, each as [`Batch::copy_to_cells`] has it. The batch is left as it is.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Edges`], before any work.
    ///
    /// ```
    /// use std::num::NonZeroU64;
    ///
    /// let batch = lifebits::Batch::from_cells(&[1u8, 1, 1, 0], 2, 2)?;
    /// let mut stepper = lifebits::Stepper::default();
    /// assert_eq!(stepper.trajectory(&batch, 1, NonZeroU64::MIN)?, [1, 1, 1, 0, 1, 1, 1, 1]);
    /// assert_eq!(stepper.populations(&batch, 2, NonZeroU64::MIN)?, [3, 4, 4]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn trajectory(
        &mut self,
        batch: &Batch,
        generations: u64,
        every: NonZeroU64,
    ) -> Result<Vec<u8>, Error> {
        let area = batch.len().saturating_mul(batch.layout().area());
        let mut cells = zeros(frames(generations, every).saturating_mul(area))?;
        self.trajectory_while(batch, every, &mut cells, || true).map(|()| cells)
    }

    /// The population of each board in each frame of the [`trajectory`](Stepper::trajectory), frame
    /// after frame. No cell is unpacked.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Edges`], before any work.
    pub fn populations(
        &mut self,
        batch: &Batch,
        generations: u64,
        every: NonZeroU64,
    ) -> Result<Vec<u64>, Error> {
        let mut counts = zeros(frames(generations, every).saturating_mul(batch.len()))?;
        self.populations_while(batch, every, &mut counts, || true).map(|()| counts)
    }

    /// Fills `cells` with as many frames of the [`trajectory`](Stepper::trajectory) as it holds. It
    /// calls `go_on` every few milliseconds.
    ///
    /// # Errors
    /// [`Error::PartialFrame`] unless they are whole frames, [`Error::OutOfMemory`],
    /// [`Error::Edges`], or [`Error::Interrupted`] once `go_on` has returned `false`.
    pub fn trajectory_while<C: ByteCell>(
        &mut self,
        batch: &Batch,
        every: NonZeroU64,
        cells: &mut [C],
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let frames = whole_frames(cells.len(), batch.layout().area(), batch)?;
        self.record(batch, frames, every.get(), Output::Cells(as_bytes_mut(cells)), &mut go_on)
    }

    /// As [`trajectory_while`](Stepper::trajectory_while), but fills `counts` with frames of
    /// [`populations`](Stepper::populations).
    ///
    /// # Errors
    /// As for [`trajectory_while`](Stepper::trajectory_while).
    pub fn populations_while(
        &mut self,
        batch: &Batch,
        every: NonZeroU64,
        counts: &mut [u64],
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let frames = whole_frames(counts.len(), 1, batch)?;
        // Boards without cells have no blocks.
        if batch.layout().area() == 0 {
            counts.fill(0);
        }
        self.record(batch, frames, every.get(), Output::Populations(counts), &mut go_on)
    }

    fn record(
        &mut self,
        batch: &Batch,
        frames: usize,
        every: u64,
        mut output: Output<'_>,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        self.edges.check(batch.width(), batch.height())?;
        let layout = batch.layout();
        if batch.blocks().len() == 0 {
            return Ok(());
        }
        self.prepare_blocks(&layout)?;
        let (mut block, mut unpolled) = (Owned::zeroed(layout.block_words)?, 0);
        let between_polls = UPDATES_BETWEEN_POLLS / self.block_cost(&layout);
        let at_a_time = self.generations_between_polls(self.block_cost(&layout));
        let mut poll_after = |generations: u64| {
            unpolled += generations;
            if unpolled < between_polls {
                return Ok(());
            }
            unpolled = 0;
            go_on().then_some(()).ok_or(Error::Interrupted)
        };
        for (index, start) in batch.blocks().enumerate() {
            let (block, boards) = (block.as_mut(), layout.boards_in(index));
            block.copy_from_slice(start);
            let mut frame = 0;
            while frame < frames {
                let first = frame * layout.count + index * layout.block_boards();
                // The sliced kernel counts where it steps, which spares two copies for each frame.
                let count = (frames - frame).min((at_a_time / every) as usize);
                if let Output::Populations(all) = &mut output
                    && self.steps_sliced(&layout)
                    && frame.min(count) > 0
                {
                    let frames =
                        Frames { count, populations: &mut all[first..], stride: layout.count };
                    self.step_sliced(&layout, block, boards, every, Some(frames));
                    frame += count;
                    poll_after(every * count as u64)?;
                    continue;
                }
                let mut left = if frame == 0 { 0 } else { every };
                while left > 0 {
                    let now = left.min(at_a_time);
                    self.step_block(&layout, block, boards, now);
                    left -= now;
                    poll_after(now + GENERATIONS_PER_FRAME)?;
                }
                match &mut output {
                    Output::Cells(all) => {
                        let cells = &mut all[first * layout.area()..][..boards * layout.area()];
                        layout.unpack(self.backend, block, cells);
                    }
                    Output::Populations(all) => {
                        layout.count(self.backend, block, &mut all[first..][..boards])
                    }
                }
                frame += 1;
            }
        }
        Ok(())
    }
}

/// The frames of a trajectory, its start included, or `usize::MAX` if there are more.
fn frames(generations: u64, every: NonZeroU64) -> usize {
    (generations / every).saturating_add(1).try_into().unwrap_or(usize::MAX)
}

/// How many frames this many values are, at `per_board` for each board.
fn whole_frames(len: usize, per_board: usize, batch: &Batch) -> Result<usize, Error> {
    let frame = per_board.saturating_mul(batch.len());
    match len.is_multiple_of(frame) {
        true => Ok(len.checked_div(frame).unwrap_or(0)),
        false => Err(Error::PartialFrame { found: len, frame }),
    }
}

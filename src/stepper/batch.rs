//! Advancing a batch. Each thread takes a share of its blocks.

use alloc::vec::Vec;

use super::Stepper;
use crate::batch::Batch;
use crate::batch::layout::BatchLayout;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::lanes::sliced::step::{Frames, Step, scratch_words};

/// The cell updates that a thread does between two questions to the caller: a few milliseconds at
/// full speed, and under a second for the slowest rule and back end.
pub(super) const UPDATES_BETWEEN_POLLS: u64 = 1 << 30;

/// With fewer generations at a time, the copy into the scratch would take much of the time.
const LEAST_GENERATIONS_BETWEEN_POLLS: u64 = 16;

/// Working out a board's twisted edges takes about as long as this many cell updates.
const SEAM_COST: u64 = 1 << 15;

impl Stepper {
    /// Advances every board of a batch by this many generations.
    ///
    /// Small boards run at the speed of a large one with dead edges and on a torus. With other
    /// edges they are stepped one at a time. [`Batch`] has an example.
    ///
    /// # Panics
    /// If the buffers cannot be allocated. If threads cannot be started, it carries on without them.
    pub fn step_batch(&mut self, batch: &mut Batch, generations: u64) {
        let result = self.step_batch_in_parts(batch, generations, generations, &mut |_| true);
        result.unwrap_or_else(|error| panic!("{error}"));
    }

    /// As [`step_batch`](Stepper::step_batch), but it is an error if memory is lacking or the edges
    /// do not fit.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Edges`]. The batch is left as it was.
    pub fn try_step_batch(&mut self, batch: &mut Batch, generations: u64) -> Result<(), Error> {
        self.edges.check(batch.width(), batch.height())?;
        self.step_batch_in_parts(batch, generations, generations, &mut |_| true)
    }

    /// As [`try_step_batch`](Stepper::try_step_batch), but stops early if `go_on` returns `false`.
    ///
    /// `go_on` is given the generations done, which are the same for every board. It is called on
    /// this thread every few milliseconds, or every 16 generations if those take longer. A short
    /// call never calls it.
    ///
    /// # Errors
    /// Those of `try_step_batch`, or [`Error::Interrupted`] with the batch as far as it has come.
    ///
    /// ```
    /// let mut batch = lifebits::Batch::soups(1000, 25, 25, 0, 0.5)?;
    /// let result = lifebits::Stepper::default().step_batch_while(&mut batch, u64::MAX, |_| false);
    /// assert_eq!(result, Err(lifebits::Error::Interrupted));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_batch_while(
        &mut self,
        batch: &mut Batch,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        self.edges.check(batch.width(), batch.height())?;
        let cost = self.block_cost(&batch.layout()).saturating_mul(batch.blocks().len() as u64);
        let at_a_time = self.generations_between_polls(cost);
        self.step_batch_in_parts(batch, generations, at_a_time, &mut go_on)
    }

    /// The threads that [`step_batch`](Stepper::step_batch) would use.
    pub fn threads_for_batch(&self, batch: &Batch, generations: u64) -> usize {
        match self.workers_for(&batch.layout(), generations) {
            1 if !self.steps_sliced(&batch.layout()) => {
                self.threads_for(batch.width(), batch.height(), generations)
            }
            workers => workers,
        }
    }

    fn step_batch_in_parts(
        &mut self,
        batch: &mut Batch,
        generations: u64,
        at_a_time: u64,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        let (layout, words) = (batch.layout(), batch.words_mut());
        if words.is_empty() {
            return Ok(());
        }
        let mut helpers = self.helpers(&layout, generations.min(at_a_time))?;
        let pool = self.pool.clone();
        let workers = if helpers.is_empty() { core::slice::from_mut(self) } else { &mut helpers };
        workers.iter_mut().try_for_each(|worker| worker.prepare_blocks(&layout))?;

        let share = layout.blocks().div_ceil(workers.len());
        let mut done = 0;
        while done < generations {
            if done > 0 && !go_on(done) {
                return Err(Error::Interrupted);
            }
            let now = at_a_time.min(generations - done);
            let shares = workers.iter_mut().zip(words.chunks_mut(share * layout.block_words));
            pool.all(shares.enumerate(), |(index, (worker, words))| {
                for (block, words) in (index * share..).zip(words.chunks_mut(layout.block_words)) {
                    worker.step_block(&layout, words, layout.boards_in(block), now);
                }
                true
            });
            done += now;
        }
        Ok(())
    }

    /// The time of a generation of one block, in cell updates at full speed.
    pub(super) fn block_cost(&self, layout: &BatchLayout) -> u64 {
        let seams = if self.can_slice() { 0 } else { layout.block_boards() as u64 };
        layout.block_cost().saturating_add(seams * SEAM_COST)
    }

    /// The generations to do between two polls, if one takes as long as `cost` cell updates.
    pub(super) fn generations_between_polls(&self, cost: u64) -> u64 {
        let least = if self.can_slice() { LEAST_GENERATIONS_BETWEEN_POLLS } else { 1 };
        (UPDATES_BETWEEN_POLLS / cost.max(1)).max(least)
    }

    /// Whether the sliced kernel knows this stepper's edges.
    pub(super) fn can_slice(&self) -> bool {
        matches!(self.edges, Edges::Dead | Edges::Torus)
    }

    pub(super) fn steps_sliced(&self, layout: &BatchLayout) -> bool {
        layout.is_sliced && self.can_slice()
    }

    /// Among how many threads to share the blocks. It is 1 if each board can use as many itself.
    fn workers_for(&self, layout: &BatchLayout, generations: u64) -> usize {
        // A helper has to get its buffers too, so it needs more work than a board's thread does.
        let worth = layout.cost().saturating_mul(generations) / self.tuning.updates_per_thread / 8;
        match worth.min(self.threads.min(layout.blocks()) as u64) as usize {
            ..=1 => 1,
            workers if self.steps_sliced(layout) => workers,
            workers if workers > self.threads_for(layout.width, layout.height, generations) => {
                workers
            }
            _ => 1,
        }
    }

    /// A stepper for each thread that is to take a share of the blocks, or none if this one is to
    /// take them all.
    pub(super) fn helpers(
        &mut self,
        layout: &BatchLayout,
        generations: u64,
    ) -> Result<Vec<Stepper>, Error> {
        let (count, mut helpers) = (self.workers_for(layout, generations), Vec::new());
        if count > 1 && self.pool.start(count).is_ok() {
            let refused = |_| Error::OutOfMemory { bytes: count * size_of::<Stepper>() };
            helpers.try_reserve_exact(count).map_err(refused)?;
            helpers.resize_with(count, || Stepper { threads: 1, ..self.clone() });
        }
        Ok(helpers)
    }

    /// Allocates what [`step_block`](Stepper::step_block) needs.
    pub(super) fn prepare_blocks(&mut self, layout: &BatchLayout) -> Result<(), Error> {
        let BatchLayout { width, height, .. } = *layout;
        if self.steps_sliced(layout) {
            // This overwrites the masks of a flat board.
            self.flat_stride = 0;
            return self.scratch.grow(scratch_words(width, height));
        }
        if layout.is_sliced {
            self.block.grow(BatchLayout::plain(1, width, height)?.block_words)?;
        }
        self.prepare(width, height)
    }

    pub(super) fn step_sliced(
        &mut self,
        layout: &BatchLayout,
        block: &mut [u64],
        boards: usize,
        generations: u64,
        frames: Option<Frames<'_>>,
    ) {
        let (block, scratch) = (block.as_chunks_mut().0, self.scratch.as_mut());
        let (width, height, wraps) = (layout.width, layout.height, self.edges == Edges::Torus);
        let step = Step { block, boards, width, height, wraps, generations, frames, scratch };
        self.backend.run(&self.circuit, step);
    }

    /// Advances a block that holds this many boards.
    pub(super) fn step_block(
        &mut self,
        layout: &BatchLayout,
        block: &mut [u64],
        boards: usize,
        generations: u64,
    ) {
        if self.steps_sliced(layout) {
            self.step_sliced(layout, block, boards, generations, None);
        } else if layout.is_sliced {
            let mut spare = core::mem::take(&mut self.block);
            let mut board = layout.view(spare.as_mut());
            for index in 0..boards {
                layout.read_board(block, index, &mut board);
                self.step_view(board.view_mut(), generations);
                layout.write_board(block, index, &board);
            }
            self.block = spare;
        } else {
            self.step_view(layout.view(block), generations);
        }
    }
}

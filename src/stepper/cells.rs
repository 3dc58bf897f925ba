//! Advancing a caller's flat cells. Each thread packs a block, advances it and unpacks it, while it
//! is in the cache, and then takes the next.

use super::Stepper;
use super::batch::UPDATES_BETWEEN_POLLS;
use crate::batch::layout::{BatchLayout, count_boards};
use crate::board::cells::{ByteCell, as_bytes, as_bytes_mut};
use crate::error::Error;
use crate::kernel::bytes::{self, Byte};

/// Packing and unpacking take about as long as this many generations.
const CONVERSION_GENERATIONS: u64 = 32;

impl Stepper {
    /// Advances one board or many, held as a `bool` or a `u8` for each cell, board after board and
    /// row after row. The number of boards follows from the length.
    ///
    /// It packs up to 512 small boards or one large one at a time, so it needs no second copy of
    /// them all. To step the same boards again and again, keep them in a [`Batch`](crate::Batch) or
    /// a [`Board`](crate::Board) instead.
    ///
    /// # Errors
    /// [`Error::PartialBoard`], [`Error::BadBatchCell`], [`Error::Edges`] or
    /// [`Error::OutOfMemory`]. The cells are left as they were.
    ///
    /// ```
    /// let mut cells = [1u8, 1, 1, 0, /* the second board */ 1, 0, 0, 1];
    /// lifebits::Stepper::default().step_cells(&mut cells, 2, 2, 1)?; // width, height, generations
    /// assert_eq!(cells, [1, 1, 1, 1, 0, 0, 0, 0]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_cells<C: ByteCell>(
        &mut self,
        cells: &mut [C],
        width: usize,
        height: usize,
        generations: u64,
    ) -> Result<(), Error> {
        self.step_bytes(None, as_bytes_mut(cells), (width, height), generations, None).map(drop)
    }

    /// As [`step_cells`](Stepper::step_cells), but from one buffer to another of the same length.
    ///
    /// # Errors
    /// Those of `step_cells`, and [`Error::WrongBoardCount`]. `to` is left as it was.
    ///
    /// ```
    /// let mut next = [false; 4];
    /// lifebits::Stepper::default().step_cells_into(&[true, true, true, false], &mut next, 2, 2, 1)?;
    /// assert_eq!(next, [true; 4]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_cells_into<C: ByteCell>(
        &mut self,
        from: &[C],
        to: &mut [C],
        width: usize,
        height: usize,
        generations: u64,
    ) -> Result<(), Error> {
        let (from, to) = (Some(as_bytes(from)), as_bytes_mut(to));
        self.step_bytes(from, to, (width, height), generations, None).map(drop)
    }

    /// As [`step_cells_into`](Stepper::step_cells_into), or without `from` as
    /// [`step_cells`](Stepper::step_cells), but stops early if `go_on` returns `false`.
    ///
    /// Returns how many boards are finished. Those come first, and the rest of `to` is as it was.
    /// `go_on` is called on this thread every few milliseconds, or every 16 generations of a
    /// board if those take longer. A short call never calls it.
    ///
    /// # Errors
    /// As for `step_cells_into`.
    ///
    /// ```
    /// let (mut stepper, mut cells) = (lifebits::Stepper::default(), [1u8, 1, 1, 0]);
    /// let finished = stepper.step_cells_while(None, &mut cells, 2, 2, u64::MAX, || false)?;
    /// assert_eq!((finished, cells), (0, [1, 1, 1, 0]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_cells_while<C: ByteCell>(
        &mut self,
        from: Option<&[C]>,
        to: &mut [C],
        width: usize,
        height: usize,
        generations: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<usize, Error> {
        let (from, to) = (from.map(as_bytes), as_bytes_mut(to));
        self.step_bytes(from, to, (width, height), generations, Some(&mut go_on))
    }

    /// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
    #[inline(never)]
    fn step_bytes(
        &mut self,
        from: Option<&[Byte]>,
        to: &mut [Byte],
        (width, height): (usize, usize),
        generations: u64,
        mut go_on: Option<&mut dyn FnMut() -> bool>,
    ) -> Result<usize, Error> {
        self.edges.check(width, height)?;
        let count = count_boards(from.unwrap_or(to).len(), width, height)?;
        let layout = if self.can_slice() { BatchLayout::new } else { BatchLayout::plain };
        let layout = layout(count, width, height)?;
        layout.check_len(to.len())?;
        if count == 0 {
            return Ok(0);
        }
        let (work, cost) =
            (generations.saturating_add(CONVERSION_GENERATIONS), self.block_cost(&layout));
        let at_a_time = self.generations_between_polls(cost);
        let mut helpers = self.helpers(&layout, work)?;
        let pool = self.pool.clone();
        let workers = if helpers.is_empty() { core::slice::from_mut(self) } else { &mut helpers };
        for worker in &mut *workers {
            worker.prepare_blocks(&layout)?;
            worker.block.grow(layout.block_words)?;
        }

        // Packing checks a block before any of it is written, which is enough if there is only one.
        let source = from.unwrap_or(to);
        let shares = source.chunks(source.len().div_ceil(workers.len()));
        if layout.blocks() > 1 && !pool.all(shares, bytes::are_valid) {
            return Err(layout.bad_cell(source));
        }

        // Between two polls a worker takes several blocks all the way, or one a part of the way.
        let (affordable, at_a_time) = match go_on {
            Some(_) => (UPDATES_BETWEEN_POLLS / cost, at_a_time),
            None => (u64::MAX, u64::MAX),
        };
        let blocks = (affordable / work).clamp(1, layout.blocks().div_ceil(workers.len()) as u64);
        let share = layout.block_cells().saturating_mul(blocks as usize);

        let (mut start, mut done) = (0, 0);
        loop {
            let now = at_a_time.min(generations - done);
            let part =
                Part { packs: done == 0, generations: now, unpacks: done + now == generations };
            let shares = workers.iter_mut().zip(to[start..].chunks_mut(share)).enumerate();
            let is_valid = pool.all(shares, |(index, (worker, to))| {
                worker.step_share(
                    &layout,
                    from.map(|from| &from[start + index * share..]),
                    to,
                    part,
                )
            });
            if !is_valid {
                return Err(layout.bad_cell(from.unwrap_or(to)));
            }
            done += now;
            if part.unpacks {
                start += share.saturating_mul(workers.len()).min(to.len() - start);
                done = 0;
            }
            if start == to.len() || go_on.as_mut().is_some_and(|go_on| !go_on()) {
                return Ok(start / layout.area());
            }
        }
    }

    /// Returns whether every cell was 0 or 1. `from` may run on past the end of `to`.
    fn step_share(
        &mut self,
        layout: &BatchLayout,
        from: Option<&[Byte]>,
        to: &mut [Byte],
        part: Part,
    ) -> bool {
        let mut buffer = core::mem::take(&mut self.block);
        let block = &mut buffer.as_mut()[..layout.block_words];
        let is_valid = to.chunks_mut(layout.block_cells()).enumerate().all(|(index, to)| {
            let from = from.map_or(&*to, |from| &from[index * layout.block_cells()..][..to.len()]);
            if part.packs && !layout.pack(self.backend, from, block) {
                return false;
            }
            self.step_block(layout, block, to.len() / layout.area(), part.generations);
            if part.unpacks {
                layout.unpack(self.backend, block, to);
            }
            true
        });
        self.block = buffer;
        is_valid
    }
}

/// What is done to a block between two polls.
#[derive(Clone, Copy)]
struct Part {
    packs: bool,
    generations: u64,
    unpacks: bool,
}

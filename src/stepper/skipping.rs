//! The stepper's option to skip what has settled.

use core::ops::Range;

use alloc::boxed::Box;

use super::Stepper;
use super::settled::pass::Kernel;
use super::settled::skipper::{Advance, Skipper};
use super::settled::thresholds::Thresholds;
use super::settled::tiling::Tiling;
use crate::board::Board;
use crate::error::Error;
use crate::kernel::lanes::tile::REACH;
use crate::memory::boxed;

impl Stepper {
    /// Whether [`step`](Stepper::step) skips the regions of a board that have settled into still
    /// lifes and oscillators of period 2 or 3. The results are the same, and it still works in
    /// place. While too little has settled it computes every cell, at nearly the usual speed.
    ///
    /// A board that is seen to repeat as a whole then reaches any generation at once. That is seen
    /// for any period, as long as what moves covers no more than about two million cells, or a
    /// hundredth of a larger board. Twisted and shifted edges have only this shortcut, and only on
    /// boards of that many cells.
    ///
    /// A stepper cannot know what happens to a board between calls, so each call finds out afresh
    /// what has settled, and it takes about 50 generations to gain from that. A
    /// [`World`](crate::World) remembers it from call to call.
    ///
    /// ```
    /// use lifebits::{Board, Edges, Rule, Stepper};
    ///
    /// let mut board = Board::new(2000, 2000)?;
    /// board.paste(&".OO\nOO.\n.O.".parse::<Board>()?, 1000, 1000);
    /// Stepper::new(Rule::CONWAY, Edges::Dead).with_skipping(true).step(&mut board, u64::MAX);
    /// assert_eq!(board.population(), 110); // its six gliders have become blocks
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[must_use]
    pub fn with_skipping(self, skips: bool) -> Stepper {
        Stepper { skips, skipper: None, plans: None, ..self }
    }

    /// Skips, and changes when it does so.
    pub(crate) fn skipping_by(self, thresholds: Thresholds) -> Stepper {
        Stepper { thresholds: Some(thresholds), ..self.with_skipping(true) }
    }

    /// Whether it [skips](Stepper::with_skipping) what has settled.
    ///
    /// ```
    /// assert!(!lifebits::Stepper::default().skips());
    /// ```
    pub fn skips(&self) -> bool {
        self.skips
    }

    /// Whether it has found anything to skip on its last board.
    pub(crate) fn is_skipping(&self) -> bool {
        self.skipper.as_ref().is_some_and(|skipper| skipper.is_skipping())
    }

    /// A multiple of the period of its last board, if that has been seen to repeat.
    pub(crate) fn period(&self) -> Option<u64> {
        self.skipper.as_ref()?.period()
    }

    /// The work that it has done on its last board, if it skips. It wraps round.
    pub(crate) fn visits(&self) -> Option<u64> {
        self.skipper.as_ref().map(|skipper| skipper.visits)
    }

    /// Forgets where its last board had settled.
    pub(crate) fn forget(&mut self) {
        self.skipper.iter_mut().for_each(|skipper| skipper.forget());
    }

    /// Must be told of an edit of these cells, which are at least one, before it resumes.
    pub(crate) fn disturb(&mut self, columns: Range<usize>, rows: Range<usize>) {
        if let Some(skipper) = &mut self.skipper {
            skipper.disturb(columns, rows);
        }
    }

    /// Steps the board that it was last prepared for. Unless [`forget`](Stepper::forget) has been
    /// called, that must be as the last step left it.
    pub(crate) fn resume(&mut self, mut board: Board<&mut [u64]>, generations: u64) {
        let Some(mut skipper) = self.skipper.take() else {
            return self.step_densely(board, generations);
        };
        let mut left = generations;
        loop {
            left = skipper.period().map_or(left, |period| left % period);
            if left == 0 {
                break;
            }
            let done = match skipper.advance(&mut self.kernel(), &mut board, left) {
                Advance::Visited(generations) => generations,
                Advance::Dense(generations) => {
                    self.step_densely(board.view_mut(), generations);
                    generations
                }
            };
            skipper.finish(&board, done);
            left -= done;
        }
        self.skipper = Some(skipper);
    }

    /// As [`resume`](Stepper::resume), by one generation for each entry, which gets its population.
    pub(crate) fn resume_counting(
        &mut self,
        mut board: Board<&mut [u64]>,
        populations: &mut [u64],
    ) {
        for populations in populations.chunks_mut(REACH) {
            let mut kernel =
                Kernel { backend: self.backend, circuit: &self.circuit, pool: &mut self.pool };
            let skipper = self.skipper.as_mut().filter(|_| populations.len() == REACH);
            match skipper.and_then(|skipper| skipper.advance_counting(&mut kernel, &mut board)) {
                Some(counted) => populations.copy_from_slice(&counted),
                None => populations.fill_with(|| {
                    self.resume(board.view_mut(), 1);
                    board.population()
                }),
            }
        }
    }

    fn kernel(&mut self) -> Kernel<'_> {
        Kernel { backend: self.backend, circuit: &self.circuit, pool: &mut self.pool }
    }

    /// `None` unless it skips, and the board has cells.
    fn tiling_for(&self, width: usize, height: usize) -> Option<(Tiling, Thresholds)> {
        let tiling =
            (self.skips && width != 0 && height != 0).then(|| Tiling::new(width, height))?;
        let usual = || Thresholds::new(&tiling, self.backend, &self.circuit);
        Some((tiling, self.thresholds.unwrap_or_else(usual)))
    }

    pub(super) fn skipper_bytes(&self, width: usize, height: usize) -> usize {
        let bytes = |(tiling, thresholds)| Skipper::bytes(&tiling, &thresholds, self.threads);
        self.tiling_for(width, height).map_or(0, bytes)
    }

    pub(super) fn new_skipper(
        &self,
        width: usize,
        height: usize,
    ) -> Result<Option<Box<Skipper>>, Error> {
        let new = |(tiling, thresholds)| Skipper::new(tiling, thresholds, self.edges, self.threads);
        self.tiling_for(width, height).map(|it| boxed(new(it)?)).transpose()
    }
}

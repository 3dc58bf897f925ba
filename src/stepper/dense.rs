//! Computing every cell of every generation, by the method that the plans pick.

use super::pass::Pass;
use super::plan::{Call, FlatPlan};
use super::{Stepper, seams};
use crate::board::Board;
use crate::kernel::flat::step::Flat;
use crate::kernel::rows::wavefront::Weaving;

impl Stepper {
    /// Advances a board of the size that it was last prepared for.
    #[inline(always)]
    pub(super) fn step_densely(&mut self, board: Board<&mut [u64]>, generations: u64) {
        match seams::needed(self.edges) && self.plans.is_some() {
            true => self.step_with_seams(board, generations),
            false => self.run_kernel(board, generations),
        }
    }

    #[inline(never)]
    fn step_with_seams(&mut self, mut board: Board<&mut [u64]>, generations: u64) {
        for _ in 0..generations {
            let scratch = self.seam_scratch.as_mut();
            seams::compute(self.edges, &board, scratch, self.backend, &self.circuit);
            self.run_kernel(board.view_mut(), 1);
            seams::write(self.edges, &mut board, self.seam_scratch.as_mut());
        }
    }

    /// Steps the board as a plain torus, or with dead edges. A flat call may take only tens of
    /// nanoseconds, so little comes before it.
    #[inline(always)]
    fn run_kernel(&mut self, board: Board<&mut [u64]>, generations: u64) {
        let (stride, words) = (board.stride(), board.into_words());
        if self.flat_stride != stride {
            self.plan_flat(stride);
        }
        match &self.flat {
            Some(FlatPlan { chunks, below }) if generations < *below => {
                for _ in 0..generations {
                    let scratch = self.scratch.as_mut();
                    self.backend.run(&self.circuit, Flat { words, chunks, scratch });
                }
            }
            _ => self.run_passes(words, stride, generations),
        }
    }

    #[cold]
    #[inline(never)]
    fn plan_flat(&mut self, stride: usize) {
        self.flat_stride = stride;
        self.flat = self.plans.as_ref().and_then(|plans| plans.flat(stride));
        self.flat.inspect(|plan| plan.chunks.write_masks(self.scratch.as_mut()));
    }

    #[inline(never)]
    fn run_passes(&mut self, words: &mut [u64], stride: usize, generations: u64) {
        let Some(plans) = &self.plans else { return };
        let Call { plan, threads, woven } = plans.for_call(generations);
        let (slabs, fetch) = (self.pool.start(threads).map_or(1, |()| threads), self.fetch);
        let (backend, circuit, scratch) =
            (self.backend, &self.circuit, &mut self.scratch.as_mut()[plans.flat_scratch_words()..]);
        self.pool.install(slabs, || {
            let mut left = generations;
            while left != 0 {
                // Passes of equal depth, so that the last is not a shallow one.
                let now = left.div_ceil(left.div_ceil(plan.depth(slabs)));
                let weaving = Weaving { first_pass: left == generations, last_pass: left == now };
                let weaving = woven.then_some(weaving);
                Pass { backend, circuit, plan, stride, slabs, generations: now, weaving, fetch }
                    .run(words, scratch);
                left -= now;
            }
        });
    }
}

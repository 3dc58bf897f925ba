//! One pass over a board: save every slab's halos, then advance the slabs independently.

use core::ops::Range;

use super::plan::{Method, Plan};
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::kernel::lanes::stack::Stack;
use crate::kernel::rows::prefetch::Fetch;
use crate::kernel::rows::wavefront::{Wavefront, Weaving};
use crate::kernel::slab::{Slab, SlabPart, share};
use crate::word::words_for;

/// What all slabs of a pass have in common.
pub struct Pass<'a> {
    pub backend: Backend,
    pub circuit: &'a AnyCircuit,
    pub plan: &'a Plan,
    /// The board's stride.
    pub stride: usize,
    /// One for each thread.
    pub slabs: usize,
    pub generations: u64,
    pub weaving: Option<Weaving>,
    /// What to fetch, unless the board itself needs it.
    pub fetch: Fetch,
}

impl Pass<'_> {
    /// With more than one slab, this must be called inside the stepper's pool.
    pub fn run(&self, words: &mut [u64], scratch: &mut [u64]) {
        if self.plan.has_halos(self.slabs) {
            let of_each_thread = scratch.chunks_exact_mut(self.plan.thread_words(self.slabs));
            for (slab, scratch) in (0..self.slabs).zip(of_each_thread) {
                self.save_halos(slab, words, &mut scratch[self.plan.kernel_words()..]);
            }
        }
        self.advance_slabs(0..self.slabs, words, scratch);
    }

    fn rows_of(&self, slab: usize) -> Range<usize> {
        share(self.plan.height, slab, self.slabs)
    }

    /// The rows in the halos above and below a slab.
    fn halo_heights(&self, rows: &Range<usize>) -> [usize; 2] {
        let depth = self.generations as usize;
        match self.plan.wraps {
            _ if !self.plan.has_halos(self.slabs) => [0, 0],
            false => [depth.min(rows.start), depth.min(self.plan.height - rows.end)],
            true => [depth, depth],
        }
    }

    fn save_halos(&self, slab: usize, words: &[u64], halos: &mut [u64]) {
        let (height, row_words) = (self.plan.height, words_for(self.plan.width));
        let rows = self.rows_of(slab);
        let [above, below] = self.halo_heights(&rows);
        // A plan keeps each halo within the board's height, so one wrap is enough.
        let top = height + rows.start;
        let sources = (top - above..top).chain(rows.end..rows.end + below);
        for (y, copy) in sources.zip(halos.chunks_exact_mut(self.plan.halo_stride())) {
            copy[..row_words].copy_from_slice(&words[y % height * self.stride..][..row_words]);
        }
    }

    /// Halves the slabs, their words and their scratch, until each thread has its own.
    fn advance_slabs(&self, slabs: Range<usize>, words: &mut [u64], scratch: &mut [u64]) {
        if slabs.len() == 1 {
            return self.advance_slab(slabs.start, words, scratch);
        }
        let middle = slabs.start.midpoint(slabs.end);
        let upper_rows = self.rows_of(middle).start - self.rows_of(slabs.start).start;
        let words = words.split_at_mut(upper_rows * self.stride);
        let scratch =
            scratch.split_at_mut((middle - slabs.start) * self.plan.thread_words(self.slabs));
        super::threads::join(
            || self.advance_slabs(slabs.start..middle, words.0, scratch.0),
            || self.advance_slabs(middle..slabs.end, words.1, scratch.1),
        );
    }

    fn advance_slab(&self, slab: usize, words: &mut [u64], scratch: &mut [u64]) {
        let Pass { backend, circuit, plan, generations, weaving, .. } = *self;
        let rows = self.rows_of(slab);
        let [rows_above, rows_below] = self.halo_heights(&rows);
        let (scratch, halos) = scratch.split_at_mut(plan.kernel_words());
        let (above, below) = halos.split_at_mut(rows_above * plan.halo_stride());
        let parts = [
            SlabPart { words: above, stride: plan.halo_stride(), count: rows_above },
            SlabPart { words, stride: self.stride, count: rows.len() },
            SlabPart { words: below, stride: plan.halo_stride(), count: rows_below },
        ];
        let slab = Slab { parts, width: plan.width, wraps: plan.wraps };
        match plan.method {
            Method::Wavefront { .. } => {
                let depth = generations as usize;
                let is_large = plan.prefetches(depth, rows.len(), self.stride);
                let fetch = if is_large { Fetch::NextBand } else { self.fetch };
                backend.run(circuit, Wavefront { slab, depth, weaving, fetch, scratch });
            }
            Method::Stack { most_rows } => {
                let slabs = slab.height().div_ceil(most_rows);
                let wraps_vertically = slab.wraps && plan.is_stacked_whole(self.slabs);
                backend.run(circuit, Stack { slab, slabs, wraps_vertically, generations, scratch });
            }
        }
    }
}

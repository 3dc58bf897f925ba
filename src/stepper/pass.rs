//! One pass over a board: save every slab's halos, then advance the slabs independently.

use core::ops::Range;

use super::plan::{Method, Plan, share};
use crate::kernel::stack::Stack;
use crate::kernel::wavefront::{Wavefront, Weaving};
use crate::kernel::{Logic, Rows, Slab};
use crate::word::words_for;
use crate::{Backend, Edges};

/// What all slabs of a pass have in common.
pub struct Pass<'a> {
    pub backend: Backend,
    pub logic: &'a Logic,
    pub plan: &'a Plan,
    /// The board's stride.
    pub stride: usize,
    pub slabs: usize,
    pub generations: u64,
    pub weaving: Option<Weaving>,
}

/// A run of slabs, with all the memory that they may touch.
struct Share<'a> {
    slabs: Range<usize>,
    words: &'a mut [u64],
    halos: &'a mut [u64],
    scratch: &'a mut [u64],
}

impl Pass<'_> {
    /// With more than one thread, this must be called inside the stepper's pool.
    pub fn run(&self, words: &mut [u64], scratch: &mut [u64], threads: usize) {
        let (scratch, halos) = scratch.split_at_mut(self.plan.kernel_words() * threads);
        if self.plan.has_halos(self.slabs) {
            self.save_halos(words, halos);
        }
        self.divide(Share { slabs: 0..self.slabs, words, halos, scratch }, 0..threads, threads);
    }

    /// The rows in the halos above and below a slab.
    fn halo_heights(&self, rows: &Range<usize>) -> [usize; 2] {
        let depth = self.generations as usize;
        match self.plan.edges {
            _ if !self.plan.has_halos(self.slabs) => [0, 0],
            Edges::Dead => [depth.min(rows.start), depth.min(self.plan.height - rows.end)],
            Edges::Torus => [depth, depth],
        }
    }

    fn save_halos(&self, words: &[u64], halos: &mut [u64]) {
        let (height, row_words) = (self.plan.height, words_for(self.plan.width));
        let per_slab = halos.chunks_exact_mut(self.plan.halo_words(self.slabs));
        for (slab, halos) in per_slab.take(self.slabs).enumerate() {
            let rows = self.plan.rows_of(slab, self.slabs);
            let [above, below] = self.halo_heights(&rows);
            // A plan keeps each halo within the board's height, so one wrap is enough.
            let top = height + rows.start;
            let sources = (top - above..top).chain(rows.end..rows.end + below);
            for (y, copy) in sources.zip(halos.chunks_exact_mut(self.plan.halo_stride())) {
                copy[..row_words].copy_from_slice(&words[y % height * self.stride..][..row_words]);
            }
        }
    }

    /// Halves the work until each of `threads` has its own.
    fn divide(&self, mut work: Share<'_>, threads: Range<usize>, all_threads: usize) {
        if threads.len() == 1 {
            while !work.slabs.is_empty() {
                let one = self.split_off(&mut work, 1, 0);
                self.advance_slab(one.slabs.start, one.words, one.halos, work.scratch);
            }
            return;
        }
        let middle = threads.start.midpoint(threads.end);
        let slabs = share(self.slabs, middle, all_threads).start - work.slabs.start;
        let upper = self.split_off(&mut work, slabs, middle - threads.start);
        super::threads::join(
            || self.divide(upper, threads.start..middle, all_threads),
            || self.divide(work, middle..threads.end, all_threads),
        );
    }

    /// Takes the first `slabs` slabs out of `work`, and the scratch of `threads` threads.
    fn split_off<'a>(&self, work: &mut Share<'a>, slabs: usize, threads: usize) -> Share<'a> {
        /// The board's last row may end before its stride does.
        fn take<'a>(words: &mut &'a mut [u64], len: usize) -> &'a mut [u64] {
            words.split_off_mut(..len).unwrap_or_else(|| core::mem::take(words))
        }
        let taken = work.slabs.start..work.slabs.start + slabs;
        let first_row = |slab| self.plan.rows_of(slab, self.slabs).start;
        let rows = first_row(taken.end) - first_row(taken.start);
        work.slabs.start = taken.end;
        Share {
            slabs: taken,
            words: take(&mut work.words, rows.saturating_mul(self.stride)),
            halos: take(&mut work.halos, slabs * self.plan.halo_words(self.slabs)),
            scratch: take(&mut work.scratch, threads * self.plan.kernel_words()),
        }
    }

    fn advance_slab(&self, slab: usize, words: &mut [u64], halos: &mut [u64], scratch: &mut [u64]) {
        let rows = self.plan.rows_of(slab, self.slabs);
        let [rows_above, rows_below] = self.halo_heights(&rows);
        let stride = self.plan.halo_stride();
        let (above, below) = halos.split_at_mut(rows_above * stride);
        let wraps = self.plan.edges == Edges::Torus;
        let parts = [
            Rows { words: above, stride, count: rows_above },
            Rows { words, stride: self.stride, count: rows.len() },
            Rows { words: below, stride, count: rows_below },
        ];
        let slab = Slab { parts, width: self.plan.width, wraps };
        let Pass { backend, logic, generations, weaving, .. } = *self;
        match self.plan.method {
            Method::Wavefront => {
                backend
                    .run(logic, Wavefront { slab, depth: generations as usize, weaving, scratch });
            }
            Method::Stack => {
                let wraps_vertically = wraps && self.slabs == 1;
                backend.run(logic, Stack { slab, wraps_vertically, generations, scratch });
            }
        }
    }
}

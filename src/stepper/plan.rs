//! How a board of a given size is divided up. None of it affects results.

use core::ops::Range;

use crate::Edges;
use crate::board::LINE;
use crate::kernel::{stack, wavefront};
use crate::word::words_for;

/// The sizes at which the stepper changes its method. Tests lower them, to reach on small boards
/// the paths that start only on large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Boards narrower than this are stacked.
    pub stack_below_width: usize,
    /// The words in a stacked slab, which bounds the scratch.
    pub stack_words: usize,
    /// The generations between two exchanges of halos among stacked slabs.
    pub stack_depth: usize,
    /// The words of rolling sums that a wavefront may keep in flight.
    pub rolling_words: usize,
    /// A slab is this many times as tall as each halo, whose rows are computed twice.
    pub rows_per_halo_row: usize,
    /// Calls of at least this many generations weave their rows.
    pub weave_from: u64,
    /// A thread is worth waking for this many cell updates between two exchanges of halos.
    pub updates_per_thread: u64,
}

impl Tuning {
    /// The most generations in a pass of the wavefront.
    pub const MAX_DEPTH: usize = wavefront::MAX_DEPTH;
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            stack_below_width: 512,
            stack_words: 8 << 10,
            stack_depth: 32,
            rolling_words: 32 << 10,
            rows_per_halo_row: 64,
            weave_from: 8,
            updates_per_thread: 16 << 20,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Wavefront,
    Stack,
}

/// The division of a board that has cells. It does not depend on the number of generations, so
/// the buffers of a first call serve all later ones.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub width: usize,
    pub height: usize,
    pub edges: Edges,
    pub method: Method,
    /// The most generations in one pass.
    pub depth: usize,
    /// The most threads that a call can keep busy.
    pub threads: usize,
    /// The most rows in a slab.
    slab_rows: usize,
}

impl Plan {
    pub fn new(width: usize, height: usize, edges: Edges, threads: usize, tuning: &Tuning) -> Plan {
        let row_words = words_for(width);
        let stacked = width < tuning.stack_below_width && height >= stack::MIN_HEIGHT;
        let (method, depth, slab_rows) = if stacked {
            // Evening out the slabs can halve them, and they must stay tall enough.
            let rows = (tuning.stack_words / row_words).max(2 * stack::MIN_HEIGHT);
            (Method::Stack, tuning.stack_depth, rows.min(height))
        } else {
            let depth = tuning.rolling_words / wavefront::ROLLING_ROWS / row_words;
            (Method::Wavefront, depth.clamp(1, Tuning::MAX_DEPTH), height)
        };
        let threads = threads.min(height / stack::MIN_HEIGHT).max(1);
        let mut plan = Plan { width, height, edges, method, depth, threads, slab_rows };
        plan.threads = plan.threads_for(u64::MAX, tuning);
        let slabs = plan.slabs(plan.threads);
        if plan.has_halos(slabs) {
            plan.depth = (height / slabs / tuning.rows_per_halo_row).clamp(1, depth);
        }
        plan
    }

    /// The threads that a call of this length is worth.
    pub fn threads_for(&self, generations: u64, tuning: &Tuning) -> usize {
        let cells = (self.width as u64).saturating_mul(self.height as u64);
        let updates = cells.saturating_mul(generations.min(self.depth as u64));
        (updates / tuning.updates_per_thread).clamp(1, self.threads as u64) as usize
    }

    /// The number of slabs. A thread takes a run of them.
    pub fn slabs(&self, threads: usize) -> usize {
        self.height.div_ceil(self.slab_rows).max(threads)
    }

    /// The rows of one slab. Slabs differ in height by at most one row.
    pub fn rows_of(&self, slab: usize, slabs: usize) -> Range<usize> {
        share(self.height, slab, slabs)
    }

    /// A lone slab needs no halos between dead edges, or if it is stacked: that wraps by itself.
    pub fn has_halos(&self, slabs: usize) -> bool {
        slabs > 1 || (self.edges == Edges::Torus && self.method == Method::Wavefront)
    }

    /// The distance between the rows of a halo.
    pub fn halo_stride(&self) -> usize {
        match words_for(self.width) {
            words @ ..LINE => words,
            words => words.next_multiple_of(LINE),
        }
    }

    /// The room for both halos of one slab, if there are this many slabs.
    pub fn halo_words(&self, slabs: usize) -> usize {
        if self.has_halos(slabs) { self.halo_stride().saturating_mul(2 * self.depth) } else { 0 }
    }

    /// The kernel's scratch, for each thread. Whole cache lines.
    pub fn kernel_words(&self) -> usize {
        match self.method {
            Method::Wavefront => wavefront::scratch_words(self.width, self.depth),
            Method::Stack => stack::scratch_words(self.width, self.slab_rows + 2 * self.depth),
        }
    }

    /// All the scratch: each thread's, and then each slab's halos.
    pub fn scratch_words(&self) -> usize {
        let slabs = self.slabs(self.threads);
        let halos = self.halo_words(slabs).saturating_mul(slabs);
        self.kernel_words().saturating_mul(self.threads).saturating_add(halos)
    }
}

/// Part `index` of `0..total`, cut into `parts` that are as equal as they can be.
pub fn share(total: usize, index: usize, parts: usize) -> Range<usize> {
    let start = |index: usize| total / parts * index + (total % parts).min(index);
    start(index)..start(index + 1)
}

//! How a board of a given size is divided up. None of it affects results.

use crate::Edges;
use crate::board::LINE;
use crate::kernel::{MAX_LANES, small, stack, wavefront};
use crate::word::{WORD, words_for};

/// The sizes at which the stepper changes its method. Tests lower them, to reach on small boards
/// the paths that start only on large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// A call on a board one word wide is too small to stack below this many row updates.
    pub small_below_rows: u64,
    /// Boards narrower than this may be stacked.
    pub stack_below_width: usize,
    /// The words that are stacked at a time, which bounds the scratch.
    pub stack_words: usize,
    /// The generations in a pass, when a board takes several stretches to stack.
    pub stack_depth: usize,
    /// The words of rolling sums that a wavefront may keep in flight.
    pub rolling_words: usize,
    /// A wavefront's slab is this many times as tall as each halo, whose rows are computed twice.
    pub rows_per_halo_row: usize,
    /// Calls of at least this many generations weave their rows.
    pub weave_from: u64,
    /// A thread is worth waking for this many cell updates between two exchanges of halos.
    pub updates_per_thread: u64,
}

impl Tuning {
    /// The most generations in a pass of the wavefront.
    pub const MAX_DEPTH: usize = wavefront::MAX_DEPTH;

    /// Stacking pays for itself only on the rows beyond the first of each lane.
    pub(super) fn is_small(&self, width: usize, height: usize, generations: u64) -> bool {
        let rows = height.saturating_sub(stack::MIN_HEIGHT) as u64;
        width <= WORD
            && height <= small::MAX_HEIGHT
            && rows.saturating_mul(generations) < self.small_below_rows
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            small_below_rows: 256,
            stack_below_width: 2048,
            stack_words: 24 << 10,
            stack_depth: 64,
            rolling_words: 32 << 10,
            rows_per_halo_row: 64,
            weave_from: 6,
            updates_per_thread: 16 << 20,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Wavefront,
    /// With at most this many rows in a stretch.
    Stack {
        stretch_rows: usize,
    },
}

/// The plans for one size of board, which has cells. The scratch is the larger of the two, so the
/// buffers of a first call serve all later ones.
#[derive(Clone, Copy, Debug)]
pub struct Plans {
    pub wavefront: Plan,
    stack: Option<Plan>,
}

impl Plans {
    pub fn new(
        width: usize,
        height: usize,
        edges: Edges,
        threads: usize,
        tuning: &Tuning,
    ) -> Plans {
        let row_words = words_for(width);
        let plan = |method, depth| Plan { width, height, edges, method, depth, threads };

        // Rolling sums that spill to the shared cache are still better than a board that crosses
        // memory every few generations, as long as they stay small beside it.
        let fitting = tuning.rolling_words / wavefront::ROLLING_ROWS / row_words;
        let depth = fitting.max((height / 256).min(8)).clamp(1, Tuning::MAX_DEPTH);
        let wavefront = plan(Method::Wavefront, depth).fit(tuning.rows_per_halo_row, tuning);

        // Rows that are all whole vectors, and enough of them to weave, gain nothing by stacking.
        let weaves_whole = width > VECTOR_CELLS && width.is_multiple_of(VECTOR_CELLS);
        let stacks =
            width < tuning.stack_below_width && !weaves_whole && height >= stack::MIN_HEIGHT;
        let stack = stacks.then(|| {
            // Evening out the stretches can halve them, and they must stay tall enough.
            let least = 2 * tuning.stack_depth.max(stack::MIN_HEIGHT);
            let stretch_rows = (tuning.stack_words / row_words).max(least);
            plan(Method::Stack { stretch_rows }, tuning.stack_depth).fit(1, tuning)
        });
        Plans { wavefront, stack }
    }

    /// Stacking costs a copy each way, which takes about a generation per word of width to repay.
    pub fn for_call(&self, generations: u64) -> &Plan {
        let repays = |plan: &&Plan| generations >= words_for(plan.width) as u64 - 1;
        self.stack.as_ref().filter(repays).unwrap_or(&self.wavefront)
    }

    pub fn scratch_words(&self) -> usize {
        self.most(|plan| plan.share_words(plan.threads).saturating_mul(plan.threads))
    }

    pub fn threads(&self) -> usize {
        self.most(|plan| plan.threads)
    }

    fn most(&self, measure: impl Fn(&Plan) -> usize) -> usize {
        measure(&self.wavefront).max(self.stack.as_ref().map_or(0, measure))
    }
}

/// The cells in the widest vector.
const VECTOR_CELLS: usize = MAX_LANES * WORD;

/// How to advance a board by one method. Each thread takes one slab.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub width: usize,
    pub height: usize,
    pub edges: Edges,
    pub method: Method,
    /// The most generations in one pass.
    depth: usize,
    /// The most threads that a call can keep busy.
    threads: usize,
}

impl Plan {
    /// Lowers the threads to those that have work, and the depth to suit their slabs' height.
    fn fit(self, rows_per_halo_row: usize, tuning: &Tuning) -> Plan {
        let with_threads = |threads| {
            let most_halo_rows = self.height / threads / rows_per_halo_row;
            let depth = if self.has_halos(threads) {
                most_halo_rows.clamp(1, self.depth)
            } else {
                self.depth
            };
            Plan { threads, depth, ..self }
        };
        let mut plans =
            (2..=self.threads.min(self.height / stack::MIN_HEIGHT)).rev().map(with_threads);
        plans
            .find(|plan| plan.threads_for(u64::MAX, tuning) == plan.threads)
            .unwrap_or(with_threads(1))
    }

    /// The threads that a call of this length is worth.
    pub fn threads_for(&self, generations: u64, tuning: &Tuning) -> usize {
        let cells = (self.width as u64).saturating_mul(self.height as u64);
        let updates = cells.saturating_mul(generations.min(self.depth as u64));
        (updates / tuning.updates_per_thread).clamp(1, self.threads as u64) as usize
    }

    /// Whether the whole board is stacked at once. It then wraps by itself, and a pass can be of
    /// any length.
    pub fn is_one_stretch(&self, threads: usize) -> bool {
        threads == 1
            && matches!(self.method, Method::Stack { stretch_rows } if self.height <= stretch_rows)
    }

    /// The most generations in one pass.
    pub fn depth(&self, threads: usize) -> u64 {
        if self.is_one_stretch(threads) { u64::MAX } else { self.depth as u64 }
    }

    pub fn has_halos(&self, threads: usize) -> bool {
        threads > 1 || (self.edges == Edges::Torus && !self.is_one_stretch(threads))
    }

    /// The distance between the rows of a halo. Each starts on a cache line.
    pub fn halo_stride(&self) -> usize {
        words_for(self.width).next_multiple_of(LINE)
    }

    /// The kernel's part of a thread's scratch. Whole cache lines.
    pub fn kernel_words(&self) -> usize {
        match self.method {
            Method::Wavefront => wavefront::scratch_words(self.width, self.depth),
            Method::Stack { .. } if self.is_one_stretch(self.threads) => {
                stack::scratch_words(self.width, self.height)
            }
            Method::Stack { stretch_rows } => {
                stack::scratch_words(self.width, stretch_rows + 2 * self.depth)
            }
        }
    }

    /// Each thread's scratch: the kernel's part, and then room for two halos.
    pub fn share_words(&self, threads: usize) -> usize {
        let halo_rows = if self.has_halos(threads) { 2 * self.depth } else { 0 };
        self.kernel_words().saturating_add(self.halo_stride().saturating_mul(halo_rows))
    }
}

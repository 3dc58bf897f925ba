//! Every choice of method, and how a board of a given size is divided up. None of it affects results.

use crate::board::owned::LINE;
use crate::geometry::Edges;
use crate::kernel::flat::chunks::{self, Chunks};
use crate::kernel::lanes::stack;
use crate::kernel::rows::wavefront;
use crate::word::{WORD, words_for};

/// The sizes at which the stepper changes its method. Tests lower them, to reach on small boards
/// the paths that start only on large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// Calls of fewer generations step a narrow board flat. `None` leaves it to the size.
    pub flat_below: Option<u64>,
    /// The most words in a chunk of a flat board.
    pub chunk_words: usize,
    /// Boards narrower than this may be stacked.
    pub stack_below_width: usize,
    /// Calls of at least this many generations stack them. `None` leaves it to the size.
    pub stack_from: Option<u64>,
    /// The words that are stacked at a time, which bounds the scratch.
    pub stack_words: usize,
    /// The generations in a pass, when a board is too tall to be stacked whole.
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
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning {
            flat_below: None,
            chunk_words: usize::MAX,
            stack_below_width: 2048,
            stack_from: None,
            stack_words: 24 << 10,
            stack_depth: 64,
            // A microcontroller has no cache for a deep pass to stay in, and little memory.
            rolling_words: if cfg!(all(target_os = "none", target_pointer_width = "32")) {
                0
            } else {
                32 << 10
            },
            rows_per_halo_row: 64,
            weave_from: 6,
            updates_per_thread: 16 << 20,
        }
    }
}

/// What the plans depend on, besides the board's size.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub edges: Edges,
    pub threads: usize,
    /// The words in the back end's vector.
    pub lanes: usize,
    /// The rows' worth of rolling sums that the circuit keeps for each generation.
    pub rolling_rows: usize,
    pub tuning: Tuning,
}

/// How a call that is not flat advances a board.
pub struct Call<'a> {
    pub plan: &'a Plan,
    pub threads: usize,
    pub woven: bool,
}

/// Which calls step a board flat, and how. It depends on the stride, which only a call tells.
#[derive(Clone, Copy, Debug)]
pub struct FlatPlan {
    pub chunks: Chunks,
    /// Calls of fewer generations.
    pub below: u64,
}

/// Stacking repays its copies within so many generations, against the fastest sweep.
const LATEST_STACKING: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Wavefront {
        rolling_rows: usize,
    },
    /// With at most this many rows stacked at a time.
    Stack {
        most_rows: usize,
    },
}

/// The plans for one size of board, which has cells. The scratch is the larger of the two, so the
/// buffers of a first call serve all later ones.
#[derive(Clone, Copy, Debug)]
pub struct Plans {
    wavefront: Plan,
    stack: Option<Plan>,
    /// The generations from which stacking beats the wavefront.
    stack_from: u64,
    /// The vectors that the circuit keeps of a row.
    planes: usize,
    tuning: Tuning,
}

impl Plans {
    pub fn new(width: usize, height: usize, settings: &Settings) -> Plans {
        let Settings { edges, threads, lanes, rolling_rows, ref tuning } = *settings;
        // The seams mend whatever this gets wrong.
        let wraps = match edges {
            Edges::Dead | Edges::CrossSurface | Edges::Sphere => false,
            Edges::Torus | Edges::ShiftedTorus { .. } | Edges::Klein { .. } => true,
        };
        let row_words = words_for(width);
        let plan = |method, depth| Plan { width, height, wraps, lanes, method, depth, threads };

        // Rolling sums that spill to the shared cache are still better than a board that crosses
        // memory every few generations, as long as they stay small beside it.
        let fitting = tuning.rolling_words / rolling_rows / row_words;
        let depth = fitting.max((height / 256).min(8)).clamp(1, Tuning::MAX_DEPTH);
        let wavefront =
            plan(Method::Wavefront { rolling_rows }, depth).fit(tuning.rows_per_halo_row, tuning);

        // Evening out the slabs can halve them, and they must stay tall enough.
        let least = 2 * tuning.stack_depth.max(stack::MIN_HEIGHT);
        let most_rows = (tuning.stack_words / row_words).max(least);
        // Rows of whole vectors weave well, but two vectors barely repay the start of each sweep.
        let fewest_vectors = if height > most_rows { 2 } else { 3 };
        let weaves_well = width.is_multiple_of(lanes * WORD) && row_words >= fewest_vectors * lanes;
        let stacks =
            width < tuning.stack_below_width && height >= stack::MIN_HEIGHT && !weaves_well;
        let stack =
            stacks.then(|| plan(Method::Stack { most_rows }, tuning.stack_depth).fit(1, tuning));
        // A sweep takes about as long for any short row, and a copy takes longer with each word.
        let soonest = if wavefront.beats_flat() { LATEST_STACKING } else { row_words };
        let stack_from = tuning.stack_from.unwrap_or(soonest.min(LATEST_STACKING) as u64);
        Plans { wavefront, stack, stack_from, planes: rolling_rows / 2, tuning: *tuning }
    }

    #[inline]
    pub fn size(&self) -> (usize, usize) {
        (self.wavefront.width, self.wavefront.height)
    }

    pub fn for_call(&self, generations: u64) -> Call<'_> {
        let plan = self
            .stack
            .as_ref()
            .filter(|_| generations >= self.stack_from)
            .unwrap_or(&self.wavefront);
        let threads = plan.threads_for(generations, &self.tuning);
        Call { plan, threads, woven: generations >= self.tuning.weave_from }
    }

    /// `None` if no call is flat.
    pub fn flat(&self, stride: usize) -> Option<FlatPlan> {
        let Plan { width, height, wraps, lanes, .. } = self.wavefront;
        let row_words = words_for(width);
        if stride > chunks::most_stride_for(width, lanes) {
            return None;
        }
        // Against flat steps, stacking takes this long to repay its copies and its start. Single words
        // in eight lanes gain least from it.
        let repaid = 10 + 1024 / row_words.saturating_mul(height) as u64;
        let repaid = if (stride, lanes) == (1, 8) { 4 * repaid } else { repaid };
        let fastest_below = match self.stack {
            // A flat step pays for the gaps between rows too.
            _ if self.wavefront.beats_flat() || stride >= row_words + 2 * lanes => 0,
            Some(_) => repaid.max(self.stack_from),
            _ if height < stack::MIN_HEIGHT => u64::MAX,
            _ => self.tuning.weave_from,
        };
        // A flat call takes one thread.
        let cells = (width as u64).saturating_mul(height as u64);
        let alone_below = match self.threads() {
            1 => u64::MAX,
            _ => self.tuning.updates_per_thread.saturating_mul(2).div_ceil(cells),
        };
        let below = self.tuning.flat_below.unwrap_or(fastest_below).min(alone_below);
        let chunks = Chunks::new([width, height, stride], wraps, lanes, self.tuning.chunk_words);
        (below != 0).then_some(FlatPlan { chunks, below })
    }

    /// A flat board's masks and planes, which start the scratch. Whole cache lines.
    pub fn flat_scratch_words(&self) -> usize {
        let Plan { width, lanes, .. } = self.wavefront;
        match chunks::most_stride_for(width, lanes) {
            most if most == 1 || most < words_for(width) => 0,
            _ => chunks::scratch_words(lanes, self.planes),
        }
    }

    pub fn scratch_words(&self) -> usize {
        let passes = self.most(|plan| plan.thread_words(plan.threads).saturating_mul(plan.threads));
        passes.saturating_add(self.flat_scratch_words())
    }

    pub fn threads(&self) -> usize {
        self.most(|plan| plan.threads)
    }

    fn most(&self, measure: impl Fn(&Plan) -> usize) -> usize {
        measure(&self.wavefront).max(self.stack.as_ref().map_or(0, measure))
    }
}

/// A slab of more words than this is unlikely to stay in a core's own cache between passes.
pub const CACHED_WORDS: usize = 128 << 10;

/// How to advance a board by one method. Each thread takes one slab.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub width: usize,
    pub height: usize,
    /// Whether opposite edges meet.
    pub wraps: bool,
    lanes: usize,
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

    /// Whether a sweep of one generation is faster than a flat one. The board must repay its start.
    fn beats_flat(&self) -> bool {
        let row_words = words_for(self.width);
        let suits_rows = match self.lanes {
            // Rows must fill most of their vectors, and short ones must be whole cache lines.
            8 => self.width == 8 * WORD || row_words == 16 || row_words > 20,
            4 => false,
            lanes => row_words >= 4 * lanes,
        };
        suits_rows && row_words.saturating_mul(self.height) >= 2048
    }

    /// The threads that a call of this length is worth.
    fn threads_for(&self, generations: u64, tuning: &Tuning) -> usize {
        let cells = (self.width as u64).saturating_mul(self.height as u64);
        let updates = cells.saturating_mul(generations.min(self.depth as u64));
        (updates / tuning.updates_per_thread).clamp(1, self.threads as u64) as usize
    }

    /// Whether the whole board is stacked at once. It then wraps by itself, and a pass can be of
    /// any length.
    pub fn is_stacked_whole(&self, threads: usize) -> bool {
        threads == 1
            && matches!(self.method, Method::Stack { most_rows } if self.height <= most_rows)
    }

    /// The most generations in one pass.
    pub fn depth(&self, threads: usize) -> u64 {
        if self.is_stacked_whole(threads) { u64::MAX } else { self.depth as u64 }
    }

    pub fn has_halos(&self, threads: usize) -> bool {
        threads > 1 || (self.wraps && !self.is_stacked_whole(threads))
    }

    /// Whether a wavefront should fetch its next band early. A deep pass rarely waits for memory,
    /// and a sparse stride would fetch mostly padding.
    pub fn prefetches(&self, depth: usize, slab_rows: usize, stride: usize) -> bool {
        let row_words = self.halo_stride();
        depth <= self.lanes && slab_rows * row_words > CACHED_WORDS && stride < 2 * row_words
    }

    /// The distance between the rows of a halo. Each starts on a cache line.
    pub fn halo_stride(&self) -> usize {
        words_for(self.width).next_multiple_of(LINE)
    }

    /// The kernel's part of a thread's scratch. Whole cache lines.
    pub fn kernel_words(&self) -> usize {
        match self.method {
            Method::Wavefront { rolling_rows } => {
                wavefront::scratch_words(self.width, self.depth, rolling_rows)
            }
            Method::Stack { .. } if self.is_stacked_whole(self.threads) => {
                stack::scratch_words(self.width, self.height)
            }
            Method::Stack { most_rows } => {
                stack::scratch_words(self.width, most_rows + 2 * self.depth)
            }
        }
    }

    /// Each thread's scratch: the kernel's part, and then room for two halos.
    pub fn thread_words(&self, threads: usize) -> usize {
        let halo_rows = if self.has_halos(threads) { 2 * self.depth } else { 0 };
        self.kernel_words().saturating_add(self.halo_stride().saturating_mul(halo_rows))
    }
}

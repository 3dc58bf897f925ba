//! Fetching the next band from memory while the present one is being computed.

use super::sweep::BAND;
use super::{MAX_LANES, Rows, Vector};

/// A slab of more words than this is unlikely to stay in a core's own cache between passes.
const CACHED_WORDS: usize = 128 << 10;

const LINE_WORDS: usize = MAX_LANES;

/// Walks through the next band, a few cache lines for each column swept. It is only a hint and
/// reads nothing, so it may run off the board.
pub struct Prefetch {
    next: *const u64,
    stride: usize,
    lines_per_column: usize,
}

impl Prefetch {
    #[inline(always)]
    pub fn new<V: Vector>(rows: &Rows<'_>, row_words: usize, depth: usize) -> Prefetch {
        // A deep pass rarely waits for memory, and a sparse stride would fetch mostly padding.
        let pays = depth <= V::LANES
            && rows.count * row_words > CACHED_WORDS
            && rows.stride < 2 * row_words;
        let lines_per_column =
            if pays { (BAND * V::LANES / LINE_WORDS).div_ceil(depth) } else { 0 };
        Prefetch { next: core::ptr::null(), stride: rows.stride, lines_per_column }
    }

    #[inline(always)]
    pub fn start_after(&mut self, row: *const u64) {
        self.next = row.wrapping_add(self.stride);
    }

    #[inline(always)]
    pub fn advance(&mut self, columns: usize) {
        for _ in 0..columns * self.lines_per_column {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            // SAFETY: a prefetch never faults, and the build has SSE.
            unsafe {
                use core::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T1>(self.next.cast());
            }
            self.next = self.next.wrapping_add(LINE_WORDS);
        }
    }
}

//! Fetching what is needed next from memory while the present band is being computed.

use crate::kernel::slab::BAND;
use crate::kernel::vector::{MAX_LANES, Vector};

const LINE_WORDS: usize = MAX_LANES;

/// What a pass fetches.
#[derive(Clone, Copy)]
pub enum Fetch {
    Nothing,
    NextBand,
    /// As many words as the slab has, from each of these addresses.
    Elsewhere([usize; 2]),
}

impl Fetch {
    /// The walk beside a band, of rows at this stride, that ends with `row`. Two addresses take
    /// turns, because a second walk would slow every sweep.
    #[inline(always)]
    pub fn beside(&mut self, row: *const u64, stride: usize, lines_per_column: usize) -> Prefetch {
        let (next, bands) = match *self {
            Fetch::Nothing => (row, 0),
            Fetch::NextBand => (row.wrapping_add(stride), 1),
            Fetch::Elsewhere([first, second]) => {
                let next = core::ptr::without_provenance::<u64>(first);
                *self = Fetch::Elsewhere([second, next.wrapping_add(2 * BAND * stride).addr()]);
                (next, 2)
            }
        };
        Prefetch { next, lines_per_column: bands * lines_per_column }
    }
}

/// Walks through some words, a few cache lines for each column swept. It is only a hint and reads
/// nothing, so it may run off the board.
pub struct Prefetch {
    next: *const u64,
    lines_per_column: usize,
}

impl Prefetch {
    /// The lines for each column with which a pass fetches as much as it steps.
    #[inline(always)]
    pub fn pace<V: Vector>(depth: usize) -> usize {
        (BAND * V::LANES / LINE_WORDS).div_ceil(depth)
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

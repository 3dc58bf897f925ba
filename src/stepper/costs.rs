//! The time that each method takes on a narrow board, from which the plans pick the cheapest.
//!
//! Times are in hundredths of a nanosecond, for Conway's rule on a 2 GHz Skylake. Only their
//! differences count. Other rules add the same to each method, and other CPUs scale them alike.

use crate::word::{WORD, words_for};

/// A generation of one vector: in the stack, and in a sweep.
const STACKED_VECTOR: u64 = 420;
const SWEPT_VECTOR: u64 = 510;
/// Copying a word into the stack and back, and setting the stack up. A Zen 3 does these in relatively
/// less time, so they lie between the two CPUs.
const COPIED_WORD: u64 = 300;
const STACKING: u64 = 45_000;
/// A Zen 3 has repaid them by so many generations, whatever the size.
const LATEST_STACKING: u64 = 24;

pub struct Costs {
    words: u64,
    height: u64,
    lanes: u64,
    wraps: bool,
    /// Whether a row ends within a vector.
    has_tail: bool,
}

impl Costs {
    pub fn new(width: usize, height: usize, wraps: bool, lanes: usize) -> Costs {
        // Beyond these sizes no choice changes, and within them nothing overflows.
        let [words, height] = [words_for(width), height].map(|len| len.min(1 << 20) as u64);
        let has_tail = !width.is_multiple_of(lanes * WORD);
        Costs { words, height, lanes: lanes as u64, wraps, has_tail }
    }

    /// A generation of a flat board.
    pub fn flat(&self, stride: usize) -> u64 {
        // What a word takes besides its gates. Loads across cache lines undo the gain of 8 lanes.
        let more = match (stride, self.wraps) {
            (1, false) => 80 / self.lanes,
            (1, true) => 120 / self.lanes,
            (_, false) => 170 / self.lanes.min(4),
            (_, true) => 250 / self.lanes.min(4),
        };
        (STACKED_VECTOR / self.lanes + more) * stride as u64 * self.height + 500
    }

    /// A generation of the wavefront, on rows that are not woven. Its bands overhang the board.
    pub fn wavefront(&self) -> u64 {
        let ends = if self.has_tail { 600 } else { 320 };
        (SWEPT_VECTOR * self.words.div_ceil(self.lanes) + ends) * (self.height + 10)
    }

    /// The generations from which stacking repays its copies, against a method of this cost.
    pub fn stack_from(&self, generation: u64) -> u64 {
        // Each lane has a row of halo at either end.
        let stacked = STACKED_VECTOR / self.lanes * self.words * (self.height + 2 * self.lanes);
        let copying = COPIED_WORD * self.words * self.height + STACKING;
        let even = copying.checked_div(generation.saturating_sub(stacked));
        even.map_or(u64::MAX, |even| (even + 1).min(LATEST_STACKING))
    }
}

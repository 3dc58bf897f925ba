//! The rows that one kernel call works on, and the three names for sets of rows.
//!
//! ```text
//!   ..........  halo    A *slab* is the rows that are advanced on their own, as by one thread.
//!   ##########  \
//!   ==========   |      Its *halos* are copies of the rows above and below it.
//!   ==========   | slab
//!   ##########   |      A *band* (=) is the few rows that one sweep advances.
//!   ##########  /
//!   ..........  halo
//! ```

use core::ops::Range;

/// The rows in a band.
pub const BAND: usize = 8;

/// Rows at a fixed distance from each other.
pub struct SlabPart<'a> {
    pub words: &'a mut [u64],
    pub stride: usize,
    pub count: usize,
}

/// A slab between its halos.
///
/// The kernel steps all three as one board. What it assumes beyond the halos is wrong, but that
/// error moves inward only a row per generation, so with `k` rows of halo the slab is right for `k`
/// generations. At a dead edge a halo is empty.
pub struct Slab<'a> {
    /// The halo above, the slab's own rows, and the halo below.
    pub parts: [SlabPart<'a>; 3],
    /// In cells, and not 0.
    pub width: usize,
    /// Whether the left and right edges meet.
    pub wraps: bool,
}

impl Slab<'_> {
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.parts[0].count + self.parts[1].count + self.parts[2].count
    }

    /// The part that holds row `y` of the three together, and the row's number in that part.
    #[inline(always)]
    pub fn locate(&self, y: usize) -> (usize, usize) {
        match y.checked_sub(self.parts[0].count) {
            None => (0, y),
            Some(y) if y < self.parts[1].count => (1, y),
            Some(y) => (2, y - self.parts[1].count),
        }
    }
}

/// Part `index` of `0..total`, cut into `parts` that are as equal as they can be.
#[inline]
pub fn share(total: usize, index: usize, parts: usize) -> Range<usize> {
    let start = |index: usize| total / parts * index + (total % parts).min(index);
    start(index)..start(index + 1)
}

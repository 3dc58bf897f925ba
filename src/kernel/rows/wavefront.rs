//! Many generations in one pass down a slab.
//!
//! One generation per pass would be bound by memory. So each band is swept once for every
//! generation while it is still in the cache. A sweep needs the old state of the row below its
//! band, so each generation's band lies one row higher than the one before it:
//!
//! ```text
//!   generation    1    2    3
//!   row 6                   #       Each generation has its own rolling sums.
//!   row 7              #    #       No cell is computed twice.
//!   row 8         #    #    #
//!   ...           #    #    #       Then all of them move down by a band.
//!   row 14        #    #
//!   row 15        #
//! ```
//!
//! Bands overhang the slab at both ends, onto spare rows, so every band is a whole one.

use core::slice;

use super::prefetch::{Fetch, Prefetch};
use super::sweep::{Rolling, RowShape, sweep};
use super::weave::weave;
use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::slab::{BAND, Slab};
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::word::words_for;

/// The most generations in one pass.
pub const MAX_DEPTH: usize = 32;

/// One dead row above the slab, one for all rows below it, and one for the rest above.
const SPARE_ROWS: usize = 3;

/// The first band starts this far above the slab. Taking in the dead row and then row 0 is what
/// fills the rolling sums; what they held before reaches only spare rows.
const LEAD_IN: usize = 2;

/// The scratch that a pass needs, if each generation's rolling sums take `rolling_rows` rows.
pub fn scratch_words(width: usize, depth: usize, rolling_rows: usize) -> usize {
    padded_row_words(width).saturating_mul(SPARE_ROWS + rolling_rows * depth)
}

fn padded_row_words(width: usize) -> usize {
    words_for(width).next_multiple_of(MAX_LANES)
}

/// Advances a slab by `depth` generations.
pub struct Wavefront<'a> {
    pub slab: Slab<'a>,
    /// From 1 to [`MAX_DEPTH`].
    pub depth: usize,
    /// Whether to work on woven rows, if this is a pass of a long run.
    pub weaving: Option<Weaving>,
    pub fetch: Fetch,
    /// [`scratch_words`] words, starting on a cache line.
    pub scratch: &'a mut [u64],
}

/// Rows stay woven from the first pass of a run to its last.
#[derive(Clone, Copy)]
pub struct Weaving {
    pub first_pass: bool,
    pub last_pass: bool,
}

impl Job for Wavefront<'_> {
    const SHIFTS_ACROSS_WORDS: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let Wavefront { mut slab, depth, weaving, mut fetch, scratch } = self;
        let shape = RowShape::<V>::new(slab.width, slab.wraps, weaving.is_some());
        let row_words = padded_row_words(slab.width);
        let columns = row_words / V::LANES;
        let (spare, rolling) = scratch.split_at_mut(SPARE_ROWS * row_words);
        let entry_vectors = size_of::<Rolling<V, C>>() / size_of::<V>();
        let rolling = &mut V::cast(rolling)[..depth * columns * entry_vectors];
        let rolling = rolling.as_mut_ptr().cast::<Rolling<V, C>>();
        let (stride, pace) = (slab.parts[1].stride, Prefetch::pace::<V>(depth));
        let rows = RowFinder::new(&mut slab, spare);
        let height = rows.height as isize;

        // `front[0]` is row `top`, where the last generation's band starts.
        let mut front = [core::ptr::null_mut(); MAX_DEPTH + BAND];
        let front = &mut front[..depth + BAND];
        let mut top = 1 - (depth + LEAD_IN) as isize;
        while top < height {
            rows.find(top, front);
            let newest = top + depth as isize;
            let mut prefetch = fetch.beside(front[depth + BAND - 1], stride, pace);
            // SAFETY: `RowFinder` gives rows of the slab's width, which it has borrowed mutably.
            // `rolling` has been cut to `columns` entries for each generation.
            unsafe {
                if weaving.is_some_and(|weaving| weaving.first_pass) {
                    weave_band::<V, false>(&front[depth..], newest, height, &shape);
                }
                for (generation, band) in front.windows(BAND + 1).rev().enumerate() {
                    let first = newest - 1 - generation as isize;
                    if first < 0 || first + BAND as isize >= height {
                        if first + (BAND as isize) < -1 || first >= height {
                            continue;
                        }
                        rows.kill_spare_rows();
                    }
                    let band = band.first_chunk().expect("a band and a row");
                    // In this order the CPU sees all rolling sums as one stream, and fetches ahead.
                    let rolling = rolling.add(generation * columns);
                    sweep::<V, C>(circuit, &shape, *band, rolling, &mut prefetch);
                }
                if weaving.is_some_and(|weaving| weaving.last_pass) {
                    weave_band::<V, true>(&front[..BAND], top, height, &shape);
                }
            }
            top += BAND as isize;
        }
    }
}

/// Weaves those of `rows`, numbered from `first`, that are in the slab.
///
/// # Safety
/// Each row must be valid for reading and writing the shape's words.
#[inline(always)]
unsafe fn weave_band<V: Vector, const UNDO: bool>(
    rows: &[*mut u64],
    first: isize,
    height: isize,
    shape: &RowShape<V>,
) {
    V::in_own_function(
        #[inline(always)]
        || {
            for (y, &row) in (first..).zip(rows) {
                if (0..height).contains(&y) {
                    // SAFETY: the caller vouches for the row.
                    weave::<V, UNDO>(unsafe { slice::from_raw_parts_mut(row, shape.whole_words) });
                }
            }
        },
    );
}

/// Turns any row number into the address of a whole row, in the slab or a spare one.
struct RowFinder<'a> {
    /// Only for its counts and strides. The words are reached through `starts` alone.
    slab: &'a Slab<'a>,
    starts: [*mut u64; 3],
    height: usize,
    spare: *mut u64,
    spare_stride: usize,
}

impl<'a> RowFinder<'a> {
    fn new(slab: &'a mut Slab<'_>, spare: &'a mut [u64]) -> Self {
        let row_words = words_for(slab.width);
        let starts = slab.parts.each_mut().map(|part| {
            if let Some(last) = part.count.checked_sub(1) {
                let end = last.saturating_mul(part.stride).saturating_add(row_words);
                assert!(end <= part.words.len(), "the board's storage has shrunk");
            }
            part.words.as_mut_ptr()
        });
        let spare_stride = spare.len() / SPARE_ROWS;
        assert!(spare_stride >= row_words);
        RowFinder { height: slab.height(), slab, starts, spare: spare.as_mut_ptr(), spare_stride }
    }

    /// Finds consecutive rows, from row `first` on.
    #[inline(always)]
    fn find(&self, first: isize, rows: &mut [*mut u64]) {
        let [above, own, _] = &self.slab.parts;
        if let Ok(y) = usize::try_from(first - above.count as isize)
            && y + rows.len() <= own.count
        {
            let mut next = self.starts[1].wrapping_add(y * own.stride);
            for row in rows {
                (*row, next) = (next, next.wrapping_add(own.stride));
            }
        } else {
            self.find_near_an_end(first, rows);
        }
    }

    #[inline(never)]
    fn find_near_an_end(&self, first: isize, rows: &mut [*mut u64]) {
        for (y, row) in (first..).zip(rows) {
            *row = match y {
                -1 => self.spare,
                ..-1 => self.spare.wrapping_add(2 * self.spare_stride),
                _ if y as usize >= self.height => self.spare.wrapping_add(self.spare_stride),
                _ => {
                    let (part, y) = self.slab.locate(y as usize);
                    self.starts[part].wrapping_add(y * self.slab.parts[part].stride)
                }
            };
        }
    }

    /// Clears the rows just above and below the slab, which an overhanging band may have written.
    #[inline(never)]
    fn kill_spare_rows(&self) {
        // SAFETY: those are the first two of the spare rows, which `self` borrows.
        unsafe { self.spare.write_bytes(0, 2 * self.spare_stride) };
    }
}

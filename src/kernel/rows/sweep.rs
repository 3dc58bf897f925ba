//! One generation of a band of rows, in place.
//!
//! The band is swept from left to right, one column of vectors at a time. A [`Walk`] goes down
//! each column, reading one row ahead of the row that it writes.
//!
//! ```text
//!                 done       this column     to do
//!   rolling     [ new  ]      [ sums ]      [ sums ]     old sums of rows -1 and 0
//!   row 0       [ new  ]      [ new  ]      [ old  ]
//!   row 1       [ new  ]      [ old  ]      [ old  ]     `before` keeps the old cells of the
//!   ...                                                  column just overwritten
//!   row BAND    [ old  ]      [ old  ]      [ old  ]     only read: the next band's row 0
//! ```

use super::prefetch::Prefetch;
use super::weave::group_len;
use crate::kernel::circuit::{Circuit, Length, Neighbours};
use crate::kernel::slab::BAND;
use crate::kernel::vector::{Gates, MAX_LANES, Vector};
use crate::kernel::walk::Walk;
use crate::word::{WORD, cell_mask, words_for};

/// What a column hands from one band to the next.
pub type Rolling<V, C> = [<C as Circuit>::Row<V>; 2];

/// How each row divides into whole vectors and a shorter tail.
pub struct RowShape<V> {
    /// The words in whole vectors.
    pub whole_words: usize,
    /// The words after those, which hold the tail's cells.
    tail_words: usize,
    /// The bits of the tail that are cells.
    tail_mask: V,
    width: usize,
    wraps: bool,
    woven: bool,
    /// The pairs of rows in a band. The compiler would unroll a loop whose count it could see.
    pairs: usize,
}

impl<V: Vector> RowShape<V> {
    #[inline(always)]
    pub fn new(width: usize, wraps: bool, woven: bool) -> Self {
        let whole_words = width / (V::LANES * WORD) * V::LANES;
        let masks: [u64; MAX_LANES] = core::array::from_fn(|i| cell_mask(width, whole_words + i));
        let tail_words = words_for(width) - whole_words;
        let (tail_mask, pairs) = (V::load(&masks), core::hint::black_box(BAND / 2));
        RowShape { whole_words, tail_words, tail_mask, width, wraps, woven, pairs }
    }
}

// A column's kind is a set of these flags, and each kind is compiled on its own. In the plain
// order, every whole vector is a group of one.
type ColumnKind = u8;
/// First in its group, so its left neighbours take a shift.
const FIRST: ColumnKind = 1;
/// Last in its group, so its right neighbours take a shift.
const LAST: ColumnKind = 2;
const MIDDLE: ColumnKind = 0;
/// Last in the row.
const AT_EDGE: ColumnKind = 4;
/// Less than a whole vector.
const TAIL: ColumnKind = 8;

/// Advances all but the last of `rows`.
///
/// # Safety
/// Each row must be valid for reading and writing all words of the shape's width, and `rolling`
/// must be valid for one entry per vector of it, the tail included. Rows may coincide.
#[inline(always)]
pub unsafe fn sweep<V: Vector, C: Circuit>(
    circuit: &C,
    shape: &RowShape<V>,
    rows: [*mut u64; BAND + 1],
    rolling: *mut Rolling<V, C>,
    prefetch: &mut Prefetch,
) {
    let zeros = [V::splat(0); BAND];
    let mut sweep = Sweep::<V, C> {
        shape,
        rows,
        rolling,
        at: 0,
        group_last: 0,
        before: zeros,
        first: zeros,
        beyond: [0; BAND],
    };
    // SAFETY: every word named here lies within the width, in a row that the caller vouches for.
    unsafe {
        if shape.wraps {
            let last = shape.width - 1;
            for (r, row) in rows[1..].iter().enumerate() {
                sweep.before[r] = V::splat(*row.add(last / WORD)).shl(WORD - 1 - last % WORD);
                sweep.beyond[r] = **row;
            }
        }
        while sweep.at < shape.whole_words {
            let vectors_left = (shape.whole_words - sweep.at) / V::LANES;
            let len = if shape.woven { group_len(vectors_left) } else { 1 };
            let at_edge = len == vectors_left && shape.tail_words == 0;
            prefetch.advance(len);
            if len == 1 && at_edge {
                sweep.column::<{ FIRST | LAST | AT_EDGE }>(circuit);
            } else if len == 1 {
                sweep.column::<{ FIRST | LAST }>(circuit);
            } else {
                sweep.group_last = sweep.at + (len - 1) * V::LANES;
                sweep.column::<FIRST>(circuit);
                while sweep.at < sweep.group_last {
                    sweep.column::<MIDDLE>(circuit);
                }
                if at_edge {
                    sweep.column::<{ LAST | AT_EDGE }>(circuit)
                } else {
                    sweep.column::<LAST>(circuit)
                }
            }
        }
        if shape.tail_words != 0 {
            sweep.column::<{ FIRST | LAST | AT_EDGE | TAIL }>(circuit);
        }
    }
}

/// The arrays of `BAND` have an entry for each row that the band takes in: all but row 0.
///
/// The unsafe methods share one contract: that of [`sweep`], and that the shape has a column of
/// their kind at word `at`.
struct Sweep<'a, V: Vector, C: Circuit> {
    shape: &'a RowShape<V>,
    rows: [*mut u64; BAND + 1],
    rolling: *mut Rolling<V, C>,
    /// The first word of this column, and of the last column in its group.
    at: usize,
    group_last: usize,
    /// The old cells of the previous column, or what lies beyond the left edge. Within a group,
    /// they are kept as [`carried`].
    before: [V; BAND],
    /// The old cells of the first column in the group.
    first: [V; BAND],
    /// The word that lies beyond the right edge.
    beyond: [u64; BAND],
}

impl<V: Vector, C: Circuit> Sweep<'_, V, C> {
    /// Advances this column, and moves on to the next. The circuit is not a field, because the
    /// compiler would then reload its constants for every row.
    #[inline(always)]
    unsafe fn column<const KIND: ColumnKind>(&mut self, circuit: &C) {
        V::in_own_frame(
            #[inline(always)]
            // SAFETY: the column exists, so its rolling entry does.
            || unsafe {
                let rolling = self.rolling.add(self.at / V::LANES);
                let mut walk = Walk { rows: *rolling, cells: self.read::<KIND>(0) };
                if const { matches!(C::LENGTH, Length::Short) } {
                    unroll!(r in [0, 2, 4, 6] { self.pair::<KIND>(circuit, &mut walk, r) });
                } else {
                    for pair in 0..self.shape.pairs.min(BAND / 2) {
                        self.pair::<KIND>(circuit, &mut walk, 2 * pair);
                    }
                }
                *rolling = walk.rows;
            },
        );
        self.at += V::LANES;
    }

    /// Advances rows `r` and `r + 1`.
    #[inline(always)]
    unsafe fn pair<const KIND: ColumnKind>(
        &mut self,
        circuit: &C,
        walk: &mut Walk<V, C>,
        r: usize,
    ) {
        // SAFETY: the caller vouches for this column in every row, and `r + 2` is at most `BAND`.
        unsafe {
            let incoming = [self.take_in::<KIND>(r), self.take_in::<KIND>(r + 1)];
            let [upper, lower] = walk.advance(circuit, incoming);
            self.write::<KIND>(r, upper);
            self.write::<KIND>(r + 1, lower);
        }
    }

    /// The old cells of row `r + 1`, with their neighbours.
    #[inline(always)]
    unsafe fn take_in<const KIND: ColumnKind>(&mut self, r: usize) -> Neighbours<V> {
        let (row, next) = (self.rows[r + 1], self.at + V::LANES);
        // SAFETY: a column that is not last in its group is followed by whole vectors up to
        // `group_last`, and one that is not at the edge by at least a word.
        unsafe {
            let mut centre = self.read::<KIND>(r + 1);
            if const { KIND & TAIL != 0 } {
                let beyond = V::splat(self.beyond[r] << (self.shape.width % WORD));
                centre = self.shape.tail_mask.select(centre, beyond);
            }
            if const { KIND == FIRST } {
                self.first[r] = centre;
            }
            let left = if const { KIND & FIRST == 0 } {
                carried(self.before[r], centre)
            } else if const { KIND & LAST == 0 } {
                left_of(V::read(row.add(self.group_last)), self.before[r])
            } else {
                left_of(centre, self.before[r])
            };
            let right = if const { KIND & LAST != 0 } {
                let first = if const { KIND & FIRST != 0 } { centre } else { self.first[r] };
                let after = if const { KIND & AT_EDGE != 0 } {
                    &raw const self.beyond[r]
                } else {
                    row.add(next)
                };
                // Volatile, or the compiler loads a whole vector here, which waits for any recent
                // store of a single word into it.
                right_of(first, V::splat(after.read_volatile()))
            } else {
                V::read(row.add(next))
            };
            self.before[r] =
                if const { KIND & LAST == 0 } { carried(centre, right) } else { centre };
            Neighbours { left, centre, right }
        }
    }

    #[inline(always)]
    unsafe fn read<const KIND: ColumnKind>(&self, r: usize) -> V {
        // SAFETY: the tail has `tail_words` words, and any other column a whole vector.
        unsafe {
            let from = self.rows[r].add(self.at);
            if const { KIND & TAIL != 0 } {
                V::read_first(from, self.shape.tail_words)
            } else {
                V::read(from)
            }
        }
    }

    #[inline(always)]
    unsafe fn write<const KIND: ColumnKind>(&self, r: usize, cells: V) {
        // SAFETY: the tail has `tail_words` writable words, and any other column a whole vector.
        unsafe {
            let to = self.rows[r].add(self.at);
            if const { KIND & TAIL != 0 } {
                let with_padding = self.shape.tail_mask.select(cells, self.read::<KIND>(r));
                with_padding.write_first(to, self.shape.tail_words);
            } else {
                cells.write(to);
            }
        }
    }
}

/// Turns cells into what is carried to their right neighbours, and back. An adder of two-input
/// gates needs the XOR of the two on both sides, and this way the compiler computes it once.
#[inline(always)]
fn carried<V: Vector>(cells: V, right: V) -> V {
    if matches!(V::GATES, Gates::TwoInputs) { cells.xor(right) } else { cells }
}

/// The left neighbours of a run of cells that follows `before`.
#[inline(always)]
fn left_of<V: Vector>(cells: V, before: V) -> V {
    cells.left_neighbours(cells.lanes_up(before))
}

/// The right neighbours of a run of cells that `after` follows.
#[inline(always)]
fn right_of<V: Vector>(cells: V, after: V) -> V {
    cells.right_neighbours(cells.lanes_down(after))
}

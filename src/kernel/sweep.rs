//! One generation of a band of rows, in place.
//!
//! The band is swept from left to right, one column of vectors at a time. A [`Window`] slides down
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

use super::circuit::{Circuit, Neighbours, Sum, Window};
use super::prefetch::Prefetch;
use super::vector::{MAX_LANES, Vector};
use super::weave::group_len;
use crate::word::{WORD, cell_mask, words_for};

/// The rows that one sweep writes.
pub const BAND: usize = 8;

/// What a column hands from one band to the next.
pub type Rolling<V> = [Sum<V>; 2];

/// How each row divides into whole vectors and a ragged tail.
pub struct Shape<V> {
    /// The words in whole vectors.
    pub whole_words: usize,
    /// The words after those, which hold the tail's cells.
    tail_words: usize,
    /// The bits of the tail that are cells.
    tail_mask: V,
    width: usize,
    wraps: bool,
    woven: bool,
}

impl<V: Vector> Shape<V> {
    #[inline(always)]
    pub fn new(width: usize, wraps: bool, woven: bool) -> Self {
        let whole_words = width / (V::LANES * WORD) * V::LANES;
        let masks: [u64; MAX_LANES] = core::array::from_fn(|i| cell_mask(width, whole_words + i));
        let tail_words = words_for(width) - whole_words;
        Shape { whole_words, tail_words, tail_mask: V::load(&masks), width, wraps, woven }
    }
}

/// Advances all but the last of `rows`.
///
/// # Safety
/// Each row must be valid for reading and writing all words of the shape's width, and `rolling`
/// must be valid for one entry per vector of it, the tail included. Rows may coincide.
#[inline(always)]
pub unsafe fn sweep<V: Vector>(
    circuit: &impl Circuit,
    shape: &Shape<V>,
    rows: [*mut u64; BAND + 1],
    rolling: *mut Rolling<V>,
    prefetch: &mut Prefetch,
) {
    let zeros = [V::splat(0); BAND];
    let mut sweep = Sweep { shape, rows, rolling, before: zeros, first: zeros, beyond: [0; BAND] };
    // SAFETY: every word named here lies within the width, in a row that the caller vouches for.
    unsafe {
        if shape.wraps {
            let last = shape.width - 1;
            for (r, row) in rows[1..].iter().enumerate() {
                sweep.before[r] = V::splat(*row.add(last / WORD) << (WORD - 1 - last % WORD));
                sweep.beyond[r] = **row;
            }
        }
        let mut at = 0;
        while at < shape.whole_words {
            let len = if shape.woven { group_len((shape.whole_words - at) / V::LANES) } else { 1 };
            let last = at + (len - 1) * V::LANES;
            let ends_row = last + V::LANES == shape.whole_words + shape.tail_words;
            prefetch.advance(len);
            if len == 1 && ends_row {
                sweep.column(circuit, at, Column::Plain { ends_row: true });
            } else if len == 1 {
                sweep.column(circuit, at, Column::Plain { ends_row: false });
            } else {
                sweep.column(circuit, at, Column::First { last });
                at += V::LANES;
                while at < last {
                    sweep.column(circuit, at, Column::Middle);
                    at += V::LANES;
                }
                if ends_row {
                    sweep.column(circuit, at, Column::Last { ends_row: true });
                } else {
                    sweep.column(circuit, at, Column::Last { ends_row: false });
                }
            }
            at += V::LANES;
        }
        if shape.tail_words != 0 {
            sweep.column(circuit, at, Column::Tail);
        }
    }
}

/// Where a column finds its cells' neighbours. Each kind is compiled on its own.
#[derive(Clone, Copy)]
enum Column {
    /// A whole vector in the plain order.
    Plain {
        ends_row: bool,
    },
    /// The first vector of a woven group whose last is at word `last`.
    First {
        last: usize,
    },
    Middle,
    Last {
        ends_row: bool,
    },
    /// The ragged end of the row, in the plain order.
    Tail,
}

/// The arrays have an entry for each row that the band takes in: all but row 0.
struct Sweep<'a, V> {
    shape: &'a Shape<V>,
    rows: [*mut u64; BAND + 1],
    rolling: *mut Rolling<V>,
    /// The old cells of the previous column, or what lies beyond the left edge.
    before: [V; BAND],
    /// The old cells of the current group's first column.
    first: [V; BAND],
    /// The word that lies beyond the right edge.
    beyond: [u64; BAND],
}

impl<V: Vector> Sweep<'_, V> {
    /// # Safety
    /// As for [`sweep`], and the shape must have a column of this kind at word `at`.
    #[inline(always)]
    unsafe fn column<C: Circuit>(&mut self, circuit: &C, at: usize, kind: Column) {
        // SAFETY: the column exists, so its rolling entry and its words in each row do.
        unsafe {
            let rolling = self.rolling.add(at / V::LANES);
            let mut window = Window { sums: *rolling, cells: self.read(0, at, kind) };
            if C::is_small::<V>() {
                unroll!(r in [0, 2, 4, 6] { self.pair(circuit, &mut window, r, at, kind) });
            } else {
                for r in (0..BAND).step_by(2) {
                    self.pair(circuit, &mut window, r, at, kind);
                }
            }
            *rolling = window.sums;
        }
    }

    /// Advances rows `r` and `r + 1`.
    ///
    /// # Safety
    /// As for [`column`](Self::column).
    #[inline(always)]
    unsafe fn pair(
        &mut self,
        circuit: &impl Circuit,
        window: &mut Window<V>,
        r: usize,
        at: usize,
        kind: Column,
    ) {
        // SAFETY: the caller's duties are the same.
        unsafe {
            let incoming = [self.take_in(r, at, kind), self.take_in(r + 1, at, kind)];
            let [upper, lower] = window.advance(circuit, incoming);
            self.write(r, at, kind, upper);
            self.write(r + 1, at, kind, lower);
        }
    }

    /// The old cells of row `r + 1`, with their neighbours.
    ///
    /// # Safety
    /// As for [`column`](Self::column).
    #[inline(always)]
    unsafe fn take_in(&mut self, r: usize, at: usize, kind: Column) -> Neighbours<V> {
        let (row, next) = (self.rows[r + 1], at + V::LANES);
        // SAFETY: the column exists. A group has more columns after its first and middle ones.
        unsafe {
            let mut centre = self.read(r + 1, at, kind);
            let before = core::mem::replace(&mut self.before[r], centre);
            let (left, right) = match kind {
                Column::Plain { ends_row } => {
                    (left_of(centre, before), right_of(centre, self.word(r, next, ends_row)))
                }
                Column::First { last } => {
                    self.first[r] = centre;
                    (left_of(V::read(row.add(last)), before), V::read(row.add(next)))
                }
                Column::Middle => (before, V::read(row.add(next))),
                Column::Last { ends_row } => {
                    (before, right_of(self.first[r], self.word(r, next, ends_row)))
                }
                Column::Tail => {
                    let beyond = V::splat(self.beyond[r] << (self.shape.width % WORD));
                    centre = self.shape.tail_mask.select(centre, beyond);
                    (left_of(centre, before), right_of(centre, 0))
                }
            };
            Neighbours { left, centre, right }
        }
    }

    /// Word `at` of row `r + 1`, or what lies beyond the right edge.
    ///
    /// # Safety
    /// As for [`sweep`], and the word must be within the width unless `is_beyond`.
    #[inline(always)]
    unsafe fn word(&self, r: usize, at: usize, is_beyond: bool) -> u64 {
        // SAFETY: the caller vouches for it.
        if is_beyond { self.beyond[r] } else { unsafe { *self.rows[r + 1].add(at) } }
    }

    /// # Safety
    /// As for [`column`](Self::column).
    #[inline(always)]
    unsafe fn read(&self, r: usize, at: usize, kind: Column) -> V {
        // SAFETY: the tail has `tail_words` words, and any other column a whole vector.
        unsafe {
            match kind {
                Column::Tail => V::read_first(self.rows[r].add(at), self.shape.tail_words),
                _ => V::read(self.rows[r].add(at)),
            }
        }
    }

    /// # Safety
    /// As for [`column`](Self::column).
    #[inline(always)]
    unsafe fn write(&self, r: usize, at: usize, kind: Column, cells: V) {
        // SAFETY: as for `read`.
        unsafe {
            let to = self.rows[r].add(at);
            if let Column::Tail = kind {
                let with_padding = self.shape.tail_mask.select(cells, self.read(r, at, kind));
                with_padding.write_first(to, self.shape.tail_words);
            } else {
                cells.write(to);
            }
        }
    }
}

/// The left neighbours of a run of cells that follows `before`.
#[inline(always)]
fn left_of<V: Vector>(cells: V, before: V) -> V {
    cells.left_neighbours(cells.lanes_up(before))
}

/// The right neighbours of a run of cells that is followed by the word `after`.
#[inline(always)]
fn right_of<V: Vector>(cells: V, after: u64) -> V {
    cells.right_neighbours(cells.lanes_down(V::splat(after)))
}

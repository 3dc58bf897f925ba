//! Advancing a block.
//!
//! It is copied into scratch as columns, with a halo all round. A new column overwrites the old one
//! before it, which nothing needs any more. So the board moves one place left as the columns are
//! taken from left to right, and back again as the next generation takes them from right to left.
//!
//! ```text
//!   place   0   1   2   3   4   5
//!               -   a   b   c   -      A board of three columns, between its halos (-).
//!           -   a'  b'  c'  -
//!               -   a"  b"  c"  -
//! ```

use core::cell::Cell;

use super::Slice;
use super::count::{Counter, GROUP};
use crate::kernel::circuit::{Circuit, Job, Neighbours};
use crate::kernel::lanes::column;
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::word::{WORD, cell_mask, words_for};

/// The scratch for boards of this size, with any number of lanes.
pub fn scratch_words(width: usize, height: usize) -> usize {
    (width + 3) * column_len(height) * MAX_LANES
}

/// Whole pairs of rows, and a halo at each end.
#[inline(always)]
fn column_len(height: usize) -> usize {
    height.next_multiple_of(2) + 2
}

/// Advances the boards of a block, which have cells.
pub struct Step<'a> {
    pub block: &'a mut [Slice],
    pub boards: usize,
    pub width: usize,
    pub height: usize,
    /// Whether opposite edges meet.
    pub wraps: bool,
    pub generations: u64,
    /// If there are frames, it advances by `generations` for each of them.
    pub frames: Option<Frames<'a>>,
    /// [`scratch_words`], starting on a cache line.
    pub scratch: &'a mut [u64],
}

/// Where the populations of several frames go.
pub struct Frames<'a> {
    pub count: usize,
    /// Each frame has a place for each board, and starts `stride` after the last.
    pub populations: &'a mut [u64],
    pub stride: usize,
}

impl Job for Step<'_> {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let Step { block, boards, width, height, wraps, generations, mut frames, scratch } = self;
        let vectors = Cell::from_mut(V::cast(scratch)).as_slice_of_cells();
        let columns = Columns { vectors, width, height, wraps };
        for word in (0..words_for(boards)).step_by(V::LANES) {
            columns.read(block, word);
            let mut first = 2;
            for frame in 0..frames.as_ref().map_or(1, |frames| frames.count) {
                for _ in 0..generations {
                    first = columns.advance(circuit, first);
                }
                if let Some(Frames { populations, stride, .. }) = &mut frames {
                    columns.count(first, &mut populations[frame * *stride..][word * WORD..boards]);
                }
            }
            columns.write(first, block, word, boards);
        }
    }
}

#[derive(Clone, Copy)]
struct Columns<'a, V> {
    vectors: &'a [Cell<V>],
    width: usize,
    height: usize,
    wraps: bool,
}

impl<V: Vector> Columns<'_, V> {
    #[inline(always)]
    fn at(&self, place: usize) -> &[Cell<V>] {
        let len = column_len(self.height);
        &self.vectors[place * len..][..len]
    }

    /// What lies beyond an edge, given what lies inside the opposite one.
    #[inline(always)]
    fn beyond(&self, opposite: &Cell<V>) -> V {
        if self.wraps { opposite.get() } else { V::splat(0) }
    }

    #[inline(always)]
    fn fill_halos(&self, column: &[Cell<V>]) {
        column[0].set(self.beyond(&column[self.height]));
        column[self.height + 1].set(self.beyond(&column[1]));
    }

    /// Copies in the boards from this word of each slice on, at place 2.
    #[inline(always)]
    fn read(self, block: &[Slice], word: usize) {
        V::in_own_function(
            #[inline(always)]
            move || {
                for (y, row) in block.chunks_exact(self.width).enumerate() {
                    for (x, slice) in row.iter().enumerate() {
                        self.at(2 + x)[1 + y].set(V::load(&slice[word..]));
                    }
                }
                for x in 0..self.width {
                    self.fill_halos(self.at(2 + x));
                }
            },
        );
    }

    /// Undoes [`read`](Columns::read) from place `first`, for a block of this many boards.
    #[inline(always)]
    fn write(self, first: usize, block: &mut [Slice], word: usize, boards: usize) {
        let in_use: Slice = core::array::from_fn(|word| cell_mask(boards, word));
        V::in_own_function(
            #[inline(always)]
            move || {
                let in_use = V::load(&in_use[word..]);
                for (y, row) in block.chunks_exact_mut(self.width).enumerate() {
                    for (x, slice) in row.iter_mut().enumerate() {
                        self.at(first + x)[1 + y].get().and(in_use).store(&mut slice[word..]);
                    }
                }
            },
        );
    }

    /// Gives as many of `counts` as a vector has boards their populations, from place `first`.
    #[inline(always)]
    fn count(self, first: usize, counts: &mut [u64]) {
        V::in_own_function(
            #[inline(always)]
            move || {
                let mut counter = Counter::<V>::new();
                for place in first..first + self.width {
                    let (groups, rest) = self.at(place)[1..=self.height].as_chunks::<GROUP>();
                    for [a, b, c, d, e, f, g, h] in groups {
                        counter.add([
                            a.get(),
                            b.get(),
                            c.get(),
                            d.get(),
                            e.get(),
                            f.get(),
                            g.get(),
                            h.get(),
                        ]);
                    }
                    if !rest.is_empty() {
                        let mut group = [V::splat(0); GROUP];
                        for (to, cell) in group.iter_mut().zip(rest) {
                            *to = cell.get();
                        }
                        counter.add(group);
                    }
                }
                let boards = counts.len().min(V::LANES * WORD);
                counter.finish(&mut counts[..boards]);
            },
        );
    }

    /// Fills the halos on either side of the board that lies from `first` to `last`.
    #[inline(always)]
    fn fill_sides(self, first: usize, last: usize) {
        V::in_own_function(
            #[inline(always)]
            move || {
                for (halo, opposite) in [(first - 1, last), (last + 1, first)] {
                    for (halo, opposite) in self.at(halo).iter().zip(self.at(opposite)) {
                        halo.set(self.beyond(opposite));
                    }
                }
            },
        );
    }

    /// One generation of the board that starts at place `first`. Returns where it starts now.
    #[inline(always)]
    fn advance(&self, circuit: &impl Circuit, first: usize) -> usize {
        let last = first + self.width - 1;
        self.fill_sides(first, last);
        let moves_left = first == 2;
        for done in 0..self.width {
            let place = if moves_left { first + done } else { last - done };
            let next = self.at(if moves_left { place - 1 } else { place + 1 });
            // With their lengths known to be equal, the walk checks no bounds.
            let pairs = column_len(self.height) / 2;
            let in_pairs = |place| &self.at(place).as_chunks::<2>().0[..pairs];
            let (left, centre, right) = (in_pairs(place - 1), in_pairs(place), in_pairs(place + 1));
            let new = &next[1..].as_chunks::<2>().0[..pairs - 1];
            column::advance(
                circuit,
                pairs,
                #[inline(always)]
                |pair| {
                    let row = |y: usize| Neighbours {
                        left: left[pair][y].get(),
                        centre: centre[pair][y].get(),
                        right: right[pair][y].get(),
                    };
                    [row(0), row(1)]
                },
                #[inline(always)]
                |pair, [upper, lower]| {
                    new[pair][0].set(upper);
                    new[pair][1].set(lower);
                },
            );
            self.fill_halos(next);
        }
        if moves_left { 1 } else { 2 }
    }
}

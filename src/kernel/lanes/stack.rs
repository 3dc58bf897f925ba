//! Narrow slabs, whose rows would not fill a vector.
//!
//! The slab is copied into scratch, with an equal share of its rows in each lane. Each word of the
//! width becomes a column of vectors. Neighbours above and below are then whole vectors.
//!
//! ```text
//!   lane        0   1   2   3      A column of a slab of 10 rows, in 4 lanes.
//!   halo        -   2   5   7      The first lanes may be one row taller than the rest.
//!               0   3   6   8
//!               1   4   7   9      Before each generation, a lane gets halos of one row from
//!               2   5  (8) (-)     the lanes beside it.
//!   halo        3   6
//! ```
//!
//! The scratch is small and fixed, so a tall slab is cut into shorter ones, which go through it one
//! at a time with halos of their own.

use core::ops::Range;

use super::column;
use crate::kernel::circuit::{Circuit, Job, Length, Neighbours};
use crate::kernel::slab::{Slab, share};
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::word::{WORD, cell_mask, merge, words_for};

/// Every lane needs a row.
pub const MIN_HEIGHT: usize = MAX_LANES;

/// The scratch that holds this many rows, with any number of lanes.
pub fn scratch_words(width: usize, rows: usize) -> usize {
    (2 * words_for(width) + 1) * column_len(rows.div_ceil(MAX_LANES)) * MAX_LANES
}

/// Whole pairs of rows, and a halo at each end.
#[inline(always)]
fn column_len(lane_height: usize) -> usize {
    lane_height.next_multiple_of(2) + 2
}

/// Advances a slab of at least [`MIN_HEIGHT`] rows.
pub struct Stack<'a> {
    pub slab: Slab<'a>,
    /// How many shorter slabs to cut it into. Each must have [`MIN_HEIGHT`] rows, and if there are
    /// several, `generations` rows.
    pub slabs: usize,
    /// Whether the slab is a whole torus, uncut, so that its top and bottom meet.
    pub wraps_vertically: bool,
    pub generations: u64,
    /// [`scratch_words`] for one of the slabs and its halos, starting on a cache line.
    pub scratch: &'a mut [u64],
}

impl Job for Stack<'_> {
    const SHIFTS_ACROSS_WORDS: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let Stack { mut slab, slabs, wraps_vertically, generations, scratch } = self;
        let column_words = scratch.len() / (2 * words_for(slab.width) + 1);
        let (edge, scratch) = scratch.split_at_mut(column_words);
        let (mut present, mut next) = scratch.split_at_mut(scratch.len() / 2);
        let edge = V::cast(edge);
        edge.fill(V::splat(0));

        let height = slab.height();
        let halo_rows = generations.min(height as u64) as usize;
        let mut finished: Option<(StackLayout, Range<usize>)> = None;
        for index in 0..slabs {
            let own = share(height, index, slabs);
            let rows = own.start.saturating_sub(halo_rows)..height.min(own.end + halo_rows);
            let layout = StackLayout::new::<V>(&slab, rows.clone(), wraps_vertically);
            // The upper halo is the previous slab's old cells, so read it before that is written.
            layout.read::<V>(&mut slab, rows, next);
            if let Some((layout, own)) = finished.replace((layout, own)) {
                layout.write_back::<V>(&mut slab, own, present);
            }
            core::mem::swap(&mut present, &mut next);
            layout.advance(circuit, [&mut present, &mut next], edge, generations);
        }
        if let Some((layout, own)) = finished {
            layout.write_back::<V>(&mut slab, own, present);
        }
    }
}

/// Where a slab's rows lie in the scratch.
#[derive(Clone, Copy)]
struct StackLayout {
    first_row: usize,
    width: usize,
    columns: usize,
    column_len: usize,
    /// The rows in each of the first `tall_lanes` lanes. The others have one fewer.
    height: usize,
    tall_lanes: usize,
    wraps: bool,
    wraps_vertically: bool,
}

impl StackLayout {
    #[inline(never)]
    fn new<V: Vector>(slab: &Slab<'_>, rows: Range<usize>, wraps_vertically: bool) -> Self {
        let height = rows.len().div_ceil(V::LANES);
        StackLayout {
            first_row: rows.start,
            width: slab.width,
            columns: words_for(slab.width),
            column_len: column_len(height),
            height,
            tall_lanes: rows.len() - (height - 1) * V::LANES,
            wraps: slab.wraps,
            wraps_vertically,
        }
    }

    #[inline(never)]
    fn read<V: Vector>(&self, slab: &mut Slab<'_>, rows: Range<usize>, stacked: &mut [u64]) {
        self.for_each_word::<V>(slab, rows, stacked, |word, copy, cells| *copy = *word & cells);
    }

    #[inline(never)]
    fn write_back<V: Vector>(&self, slab: &mut Slab<'_>, rows: Range<usize>, stacked: &mut [u64]) {
        self.for_each_word::<V>(slab, rows, stacked, |word, copy, cells| merge(word, cells, *copy));
    }

    /// Visits each word of `rows`, with its place in `stacked` and the mask of its cells.
    #[inline(always)]
    fn for_each_word<V: Vector>(
        &self,
        slab: &mut Slab<'_>,
        rows: Range<usize>,
        stacked: &mut [u64],
        visit: impl Fn(&mut u64, &mut u64, u64),
    ) {
        let (mut y, mut lane, mut lane_top) = (rows.start, 0, self.first_row);
        while y < rows.end {
            let lane_end = lane_top + self.height - usize::from(lane >= self.tall_lanes);
            if y >= lane_end {
                (lane, lane_top) = (lane + 1, lane_end);
                continue;
            }
            let (part, row) = slab.locate(y);
            let part = &mut slab.parts[part];
            let run = (lane_end.min(rows.end) - y).min(part.count - row);
            for column in 0..self.columns {
                let words = part.words[row * part.stride + column..].chunks_mut(part.stride);
                let first = (column * self.column_len + 1 + y - lane_top) * V::LANES;
                let copies = stacked[first..][..run * V::LANES].chunks_exact_mut(V::LANES);
                for (lanes, words) in copies.zip(words) {
                    visit(&mut words[0], &mut lanes[lane], cell_mask(self.width, column));
                }
            }
            y += run;
        }
    }

    /// Leaves the result in the first buffer.
    #[inline(always)]
    fn advance<V: Vector>(
        &self,
        circuit: &impl Circuit,
        [present, next]: [&mut &mut [u64]; 2],
        edge: &mut [V],
        generations: u64,
    ) {
        let is_tall: [u64; MAX_LANES] =
            core::array::from_fn(|lane| if lane < self.tall_lanes { u64::MAX } else { 0 });
        let is_tall = V::load(&is_tall);
        let len = self.columns * self.column_len;
        let (mut from, mut to) = (&mut V::cast(present)[..len], &mut V::cast(next)[..len]);
        for _ in 0..generations {
            for column in 0..self.columns {
                self.fill_halos(&mut from[column * self.column_len..][..self.column_len], is_tall);
            }
            self.advance_once(circuit, from, to, &mut edge[..self.column_len]);
            (from, to) = (to, from);
        }
        if generations % 2 == 1 {
            core::mem::swap(present, next);
        }
    }

    /// One generation. `edge` is a spare column, all dead unless the slab wraps.
    #[inline(always)]
    fn advance_once<V: Vector, C: Circuit>(
        &self,
        circuit: &C,
        present: &mut [V],
        next: &mut [V],
        edge: &mut [V],
    ) {
        let len = self.column_len;
        let last = (self.columns - 1) * len;
        let tail_cells = self.width % WORD;
        let last_cells = V::splat(cell_mask(self.width, self.columns - 1));
        if self.wraps && tail_cells != 0 {
            // Put what lies beyond the right edge where the last column's padding is.
            for (row, edge) in edge.iter_mut().enumerate() {
                let end = present[last + row];
                *edge = end.shl(WORD - tail_cells);
                present[last + row] = end.or(present[row].shl(tail_cells));
            }
        }
        let (beyond_left, beyond_right) = match self.wraps && tail_cells == 0 {
            true => (&present[last..], &present[..len]),
            false => (&*edge, &*edge),
        };
        let mut before = beyond_left;
        for column in 0..self.columns {
            let (centre, rest) = present[column * len..].split_at(len);
            let after = if rest.is_empty() { beyond_right } else { rest };
            let columns = [&before[..len], centre, &after[..len]];
            let next = &mut next[column * len..][..len];
            let all = V::splat(u64::MAX);
            if const { matches!(C::LENGTH, Length::Long) } || rest.is_empty() && tail_cells != 0 {
                advance_column(
                    circuit,
                    columns,
                    next,
                    if rest.is_empty() { last_cells } else { all },
                );
            } else {
                // A call of its own, in which the mask compiles to nothing.
                advance_column(circuit, columns, next, all);
            }
            before = centre;
        }
    }

    #[inline(always)]
    fn fill_halos<V: Vector>(&self, column: &mut [V], is_tall: V) {
        let first = column[1];
        let last = is_tall.select(column[self.height], column[self.height - 1]);
        let (beyond_top, beyond_bottom) =
            if self.wraps_vertically { (last, first) } else { (V::splat(0), V::splat(0)) };
        let below = first.lanes_down(beyond_bottom);
        column[0] = last.lanes_up(beyond_top);
        column[self.height] = is_tall.select(last, below);
        column[self.height + 1] = below;
    }
}

/// Writes the next generation of the middle one of three columns, but for its halos. Bits that are
/// not `cells` come out dead.
#[inline(always)]
fn advance_column<V: Vector>(circuit: &impl Circuit, columns: [&[V]; 3], next: &mut [V], cells: V) {
    let pairs = next.len() / 2;
    let [before, centre, after] = columns.map(|column| &column.as_chunks::<2>().0[..pairs]);
    let next = &mut next[1..].as_chunks_mut().0[..pairs - 1];
    column::advance(
        circuit,
        pairs,
        #[inline(always)]
        |at| {
            let (before, centre, after) = (before[at], centre[at], after[at]);
            [
                Neighbours::between(before[0], centre[0], after[0]),
                Neighbours::between(before[1], centre[1], after[1]),
            ]
        },
        #[inline(always)]
        |at, [upper, lower]| next[at] = [upper.and(cells), lower.and(cells)],
    );
}

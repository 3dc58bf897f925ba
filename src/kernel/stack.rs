//! Narrow slabs, whose rows would not fill a vector.
//!
//! The slab is cut into as many layers as a vector has lanes, and copied into scratch with one
//! layer in each lane. Each word of the width becomes a *column* of vectors. Neighbours above and
//! below are then whole vectors, and shifts need no carry between lanes.
//!
//! ```text
//!   lane        0   1   2   3      A column of a slab of 10 rows, in 4 lanes.
//!   ghost       -   2   5   7      The first lanes may be one row taller than the rest.
//!               0   3   6   8
//!               1   4   7   9      Before each generation, the rows next to each layer are
//!               2   5  (8) (-)     copied in as ghosts from the lanes beside it.
//!   ghost       3   6
//! ```

use super::{Circuit, Job, MAX_LANES, Neighbours, Slab, Vector, Window};
use crate::word::{WORD, cell_mask, merge, words_for};

/// Every lane needs a row.
pub const MIN_HEIGHT: usize = MAX_LANES;

/// The scratch that a slab needs, with any number of lanes.
pub fn scratch_words(width: usize, height: usize) -> usize {
    (2 * words_for(width) + 1) * column_len(height.div_ceil(MAX_LANES)) * MAX_LANES
}

/// Whole pairs of rows, and a ghost at each end.
fn column_len(layer_height: usize) -> usize {
    layer_height.next_multiple_of(2) + 2
}

/// Advances a slab of at least [`MIN_HEIGHT`] rows by any number of generations.
pub struct Stack<'a> {
    pub slab: Slab<'a>,
    /// Whether the slab is a whole torus, whose top and bottom meet.
    pub wraps_vertically: bool,
    pub generations: u64,
    /// [`scratch_words`] words, starting on a cache line.
    pub scratch: &'a mut [u64],
}

impl Job for Stack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, circuit: &impl Circuit) {
        let Stack { mut slab, wraps_vertically, generations, scratch } = self;
        let layers = Layers::<V>::new(&slab, wraps_vertically);
        let column_words = layers.column_len * V::LANES;
        let (edge, scratch) = scratch.split_at_mut(column_words);
        let (mut present, scratch) = scratch.split_at_mut(layers.columns * column_words);
        let mut next = &mut scratch[..present.len()];
        let edge = V::cast(edge);
        edge.fill(V::splat(0));

        layers.for_each_word(&mut slab, |word, _, at| present[at] = *word);
        for _ in 0..generations {
            layers.advance(circuit, V::cast(present), V::cast(next), edge);
            core::mem::swap(&mut present, &mut next);
        }
        layers.for_each_word(&mut slab, |word, cells, at| merge(word, cells, present[at]));
    }
}

struct Layers<V> {
    width: usize,
    columns: usize,
    column_len: usize,
    /// The rows in each of the first `tall_lanes` layers. The others have one fewer.
    height: usize,
    tall_lanes: usize,
    /// All ones in the tall lanes.
    is_tall: V,
    wraps: bool,
    wraps_vertically: bool,
}

impl<V: Vector> Layers<V> {
    #[inline(always)]
    fn new(slab: &Slab<'_>, wraps_vertically: bool) -> Self {
        let height = slab.height().div_ceil(V::LANES);
        let tall_lanes = slab.height() - (height - 1) * V::LANES;
        let mut is_tall = V::splat(0);
        for _ in 0..tall_lanes {
            is_tall = is_tall.lanes_up(V::splat(u64::MAX));
        }
        Layers {
            width: slab.width,
            columns: words_for(slab.width),
            column_len: column_len(height),
            height,
            tall_lanes,
            is_tall,
            wraps: slab.wraps,
            wraps_vertically,
        }
    }

    /// Visits each word of the slab, with the mask of its cells and its place in the scratch.
    #[inline(always)]
    fn for_each_word(&self, slab: &mut Slab<'_>, mut visit: impl FnMut(&mut u64, u64, usize)) {
        let mut y = 0;
        for lane in 0..V::LANES {
            let rows = self.height - usize::from(lane >= self.tall_lanes);
            for row in 1..rows + 1 {
                for (column, word) in slab.row(y).iter_mut().enumerate() {
                    let at = (column * self.column_len + row) * V::LANES + lane;
                    visit(word, cell_mask(self.width, column), at);
                }
                y += 1;
            }
        }
    }

    /// One generation. `edge` is a spare column, all dead unless the slab wraps.
    #[inline(always)]
    fn advance(&self, circuit: &impl Circuit, present: &mut [V], next: &mut [V], edge: &mut [V]) {
        let len = self.column_len;
        for column in 0..self.columns {
            self.fill_ghosts(&mut present[column * len..][..len]);
        }
        let last = (self.columns - 1) * len;
        let ragged = self.width % WORD;
        if ragged != 0 {
            // Put what lies beyond the right edge where the last column's padding is.
            let cells = V::splat(cell_mask(ragged, 0));
            for (row, edge) in edge.iter_mut().enumerate() {
                let mut end = present[last + row].and(cells);
                if self.wraps {
                    *edge = end.shl(WORD - ragged);
                    end = end.or(present[row].shl(ragged));
                }
                present[last + row] = end;
            }
        }
        let (beyond_left, beyond_right) = match self.wraps && ragged == 0 {
            true => (&present[last..], &present[..len]),
            false => (&*edge, &*edge),
        };
        let mut before = beyond_left;
        for column in 0..self.columns {
            let (centre, rest) = present[column * len..].split_at(len);
            let after = if rest.is_empty() { beyond_right } else { rest };
            let columns = [&before[..len], centre, &after[..len]];
            advance_column(circuit, columns, &mut next[column * len..][..len]);
            before = centre;
        }
    }

    #[inline(always)]
    fn fill_ghosts(&self, column: &mut [V]) {
        let first = column[1];
        let last = self.is_tall.select(column[self.height], column[self.height - 1]);
        let (beyond_top, beyond_bottom) =
            if self.wraps_vertically { (last, first) } else { (V::splat(0), V::splat(0)) };
        let below = first.lanes_down(beyond_bottom);
        column[0] = last.lanes_up(beyond_top);
        column[self.height] = self.is_tall.select(last, below);
        column[self.height + 1] = below;
    }
}

/// Writes the next generation of the middle one of three columns, but for its ghosts.
#[inline(always)]
fn advance_column<V: Vector>(circuit: &impl Circuit, columns: [&[V]; 3], next: &mut [V]) {
    let [before, centre, after] = columns;
    let mut pairs =
        (before.as_chunks().0.iter()).zip(centre.as_chunks().0).zip(after.as_chunks().0);
    let Some(((before, centre), after)) = pairs.next() else { return };
    let [ghost, first] = neighbours(before, centre, after);
    let mut window = Window::new(ghost, first);
    for (((before, centre), after), next) in pairs.zip(next[1..].as_chunks_mut().0) {
        *next = window.advance(circuit, neighbours(before, centre, after));
    }
}

#[inline(always)]
fn neighbours<V: Vector>(before: &[V; 2], centre: &[V; 2], after: &[V; 2]) -> [Neighbours<V>; 2] {
    [
        Neighbours::between(before[0], centre[0], after[0]),
        Neighbours::between(before[1], centre[1], after[1]),
    ]
}

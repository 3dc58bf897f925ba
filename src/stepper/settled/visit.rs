//! Visiting the due tiles of one slab, in place.
//!
//! Tiles are taken in row order, one for each lane. What changes in a tile is held back until no
//! tile that is still to come can see it, which is two rows of tiles later.

use core::ops::Range;

use alloc::collections::VecDeque;

use super::set::TileSet;
use super::slab::{Bordered, Slab};
use super::tiling::TileIndex;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::lanes::column::LaneJob;
use crate::kernel::lanes::tile::{
    self, Column, Directions, HALO, HEIGHT, Populations, REACH, TileRows, own_rows, recount,
    tiles_within,
};
use crate::kernel::vector::{MAX_LANES, Vector, lanes_of};
use crate::word::low_bits;

/// A tile, and the cells of it that are to be flipped.
pub type Change = (TileIndex, TileRows);

/// What a visit does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Advances by up to [`REACH`] generations.
    Step(usize),
    /// Only finds out what such a step would disturb.
    Probe(usize),
    /// Advances by [`REACH`] generations, and finds the population of each.
    Count,
}

impl Purpose {
    pub fn generations(self) -> usize {
        match self {
            Purpose::Step(generations) | Purpose::Probe(generations) => generations.min(REACH),
            Purpose::Count => REACH,
        }
    }
}

pub struct Visit<'a> {
    pub purpose: Purpose,
    pub slab: Slab<'a>,
    pub due: &'a TileSet,
    /// The slab's rows of tiles. The two lists below have an entry for each tile in them.
    pub rows: Range<usize>,
    /// The tiles that can see what has changed in each, within as many generations again.
    pub disturbs: &'a mut [Directions],
    /// Each tile's populations. It is empty unless the purpose is to count.
    pub populations: &'a mut [Populations],
    /// Gets the change in the sum of `populations`.
    pub totals: &'a mut [u64; REACH],
    /// Empty, with room for two rows of tiles and a vector's worth.
    pub held: &'a mut VecDeque<Change>,
}

impl LaneJob for Visit<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, circuit: &AnyCircuit) {
        let Visit { purpose, mut slab, due, rows, disturbs, populations, totals, held } = self;
        let (tiling, generations) = (slab.tiling, purpose.generations());
        let first_index = tiling.index(TileIndex { row: rows.start, column: 0 });
        let mut due = due.places_in(rows);

        let mut places = [TileIndex::default(); MAX_LANES];
        let [mut old, mut on_board]: [Bordered; 2] = [[[0; _]; _]; 2];
        let mut column: Column<V> = [V::splat(0); _];
        let mut changes = [TileRows::default(); MAX_LANES];
        loop {
            let count =
                places[..V::LANES].iter_mut().zip(&mut due).map(|(to, at)| *to = at).count();
            let places = &places[..count];
            let next_row = places.first().map_or(usize::MAX, |place| place.row);
            while let Some((place, changes)) = held.front().filter(|(at, _)| at.row + 1 < next_row)
            {
                slab.flip(*place, changes);
                held.pop_front();
            }
            if places.is_empty() {
                return;
            }

            let mut meets_dead_edge = false;
            for (lane, &place) in places.iter().enumerate() {
                meets_dead_edge |= slab.gather(place, lane, &mut old);
            }
            if meets_dead_edge {
                (0..count).for_each(|lane| slab.mask(places[lane], lane, &mut on_board));
            }
            for (row, lanes) in column[HALO - REACH..].iter_mut().zip(&old) {
                *row = V::load(lanes);
            }

            let shape = OwnCells::<V>::new(&slab, places);
            let mut counts = [Populations::default(); MAX_LANES];
            for generation in 0..generations {
                tile::advance(circuit, &mut column, generations - generation - 1);
                if meets_dead_edge {
                    for (row, lanes) in column[HALO - REACH..].iter_mut().zip(&on_board) {
                        *row = row.and(V::load(lanes));
                    }
                }
                if purpose == Purpose::Count {
                    let mut rows = [V::splat(0); HEIGHT];
                    rows.copy_from_slice(own_rows(&column));
                    shape.clear_below(&mut rows);
                    for (counts, count) in counts.iter_mut().zip(tile::count(&rows, shape.own)) {
                        counts[generation] = count as u16;
                    }
                }
            }

            let mut changed = [V::splat(0); HEIGHT];
            for ((changed, new), old) in
                changed.iter_mut().zip(own_rows(&column)).zip(&old[REACH..])
            {
                *changed = new.xor(V::load(old));
            }
            shape.clear_below(&mut changed);
            tile::scatter(&changed, shape.own, &mut changes[..V::LANES]);
            let top = shape.union(&changed[..generations]);
            let all = shape.union(&changed);
            let bottom = shape.union(&changed[shape.height.saturating_sub(generations)..]);
            for (lane, &place) in places.iter().enumerate() {
                let index = tiling.index(place) - first_index;
                let width = tiling.across.cells_of(place.column).len();
                disturbs[index] =
                    tiles_within(generations, width, [top[lane], all[lane], bottom[lane]]);
                if purpose == Purpose::Count {
                    recount(totals, &mut populations[index], counts[lane]);
                }
                if all[lane] != 0 && !matches!(purpose, Purpose::Probe(_)) {
                    held.push_back((place, changes[lane]));
                }
            }
        }
    }
}

/// The cells that belong to each lane's tile, which may be smaller than the rows have room for.
struct OwnCells<V> {
    /// The bits of a row that belong to the tile.
    own: V,
    /// The rows that every tile has.
    height: usize,
    /// All ones in the lanes whose tile has one more row.
    is_taller: V,
}

impl<V: Vector> OwnCells<V> {
    #[inline(always)]
    fn new(slab: &Slab<'_>, places: &[TileIndex]) -> Self {
        let (across, down) = (slab.tiling.across, slab.tiling.down);
        let [mut own, mut is_taller] = [[0; MAX_LANES]; 2];
        for (lane, place) in places.iter().enumerate() {
            own[lane] = low_bits(across.cells_of(place.column).len()) << REACH;
            is_taller[lane] = u64::MAX * u64::from(down.cells_of(place.row).len() > down.least);
        }
        OwnCells { own: V::load(&own), height: down.least, is_taller: V::load(&is_taller) }
    }

    #[inline(always)]
    fn clear_below(&self, rows: &mut [V; HEIGHT]) {
        let mut kept = self.is_taller;
        for row in &mut rows[self.height..] {
            (*row, kept) = (row.and(kept), V::splat(0));
        }
    }

    /// For each lane, the columns of its tile that are set in any of these rows.
    #[inline(always)]
    fn union(&self, rows: &[V]) -> [u64; MAX_LANES] {
        let mut union = V::splat(0);
        for row in rows {
            union = union.or(*row);
        }
        lanes_of(union.and(self.own))
    }
}

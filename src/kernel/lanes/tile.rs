//! Tiles: small rectangles that are advanced on their own, one in each lane of a vector. The plane
//! is made of them, and a board that skips its settled regions is divided into them.
//!
//! A row of a tile is the middle of a word. To *visit* a tile is to fill the bits on either side
//! from its neighbours, and the rows above and below as well, and then to step that copy. Each
//! generation spoils one more cell of the border, so the tile itself stays exact for [`REACH`]
//! generations.
//!
//! ```text
//!   bit   0      6                                  58     64
//!        | west |            WIDTH cells           | east |
//! ```

use super::column::advance_within_lanes;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::circuit::sum::{Sum, add};
use crate::kernel::vector::{MAX_LANES, Vector, deinterleave, lanes_of};
use crate::word::{WORD, low_bits};

/// The most generations in a visit. A tile sleeps if a visit leaves it as it was, so 6 lets still
/// lifes and oscillators of period 2 and 3 sleep: nearly all that a soup leaves behind.
pub const REACH: usize = 6;
pub const WIDTH: usize = WORD - 2 * REACH;
pub const HEIGHT: usize = 24;

/// The bits of a row that are the tile's own cells.
pub const OWN: u64 = low_bits(WIDTH) << REACH;

/// The rows of a [`Column`] above and below the tile: [`REACH`], rounded up to whole vectors.
pub const HALO: usize = REACH.next_multiple_of(MAX_LANES);

/// The cells of one tile, with a word for each row.
pub type TileRows = [u64; HEIGHT];

/// A tile and its border in each lane.
pub type Column<V> = [V; HALO + HEIGHT + HALO];

/// A tile's live cells after each generation of a visit.
pub type Populations = [u16; REACH];

/// A set of the 3x3 tiles around a tile, itself included. They have one bit each, row by row.
pub type Directions = u16;

/// The tiles within `distance` of some cells of a tile that is `width` wide, given the union of the
/// rows that hold them: among the top `distance` rows, among all rows, and among the bottom ones.
#[inline(always)]
pub fn tiles_within(distance: usize, width: usize, [top, all, bottom]: [u64; 3]) -> Directions {
    let west = low_bits(distance) << REACH;
    let east = (low_bits(distance) << (REACH - distance)) << width;
    let across = |bits: u64| {
        u16::from(bits & west != 0) + 2 * u16::from(bits != 0) + 4 * u16::from(bits & east != 0)
    };
    across(top) + (across(all) << 3) + (across(bottom) << 6)
}

/// One generation of the rows that matter to the tiles, if `later` generations follow it. Returns
/// the union of the rows that it replaced.
#[inline(always)]
pub fn advance<V: Vector>(circuit: &AnyCircuit, column: &mut Column<V>, later: usize) -> V {
    advance_within_lanes(circuit, &mut column[HALO - later - 1..HALO + HEIGHT + later + 1])
}

/// The rows of the tiles themselves.
#[inline(always)]
pub fn own_rows<V>(column: &Column<V>) -> &[V] {
    &column[HALO..HALO + HEIGHT]
}

/// Writes the bits `own` of each lane's rows to a tile of its own.
#[inline(always)]
pub fn scatter<V: Vector>(rows: &[V], own: V, tiles: &mut [TileRows]) {
    for (block, rows) in rows.chunks_exact(V::LANES).enumerate() {
        let mut square = [V::splat(0); MAX_LANES];
        for (vector, row) in square.iter_mut().zip(rows) {
            *vector = row.and(own);
        }
        deinterleave(&mut square, V::LANES);
        for (vector, cells) in square[..V::LANES].iter().zip(&mut *tiles) {
            vector.store(&mut cells[block * V::LANES..]);
        }
    }
}

/// For each lane, the live cells among the bits `own` of these [`HEIGHT`] rows.
#[inline(always)]
pub fn count<V: Vector>(rows: &[V], own: V) -> [u64; MAX_LANES] {
    // Counting bits is slow, so adders first sum the rows into a few, whose bits weigh more.
    let (mut counts, mut digits) = ([0; MAX_LANES], [V::splat(0); 3]);
    for rows in rows.as_chunks::<8>().0 {
        let [ones, twos, fours] = &mut digits;
        let (a, b) = (carry(ones, rows[0], rows[1]), carry(ones, rows[2], rows[3]));
        let (c, d) = (carry(ones, rows[4], rows[5]), carry(ones, rows[6], rows[7]));
        let eights = carry(fours, carry(twos, a, b), carry(twos, c, d));
        add_bits(&mut counts, eights.and(own), 8);
    }
    add_bits(&mut counts, digits[0].and(own), 1);
    add_bits(&mut counts, digits[1].and(own), 2);
    add_bits(&mut counts, digits[2].and(own), 4);
    counts
}

/// Adds two rows to a digit, and returns what is carried to the next digit.
#[inline(always)]
fn carry<V: Vector>(digit: &mut V, a: V, b: V) -> V {
    let Sum { ones, twos } = add(*digit, a, b);
    *digit = ones;
    twos
}

#[inline(always)]
fn add_bits<V: Vector>(counts: &mut [u64; MAX_LANES], bits: V, weight: u64) {
    for (count, lane) in counts[..V::LANES].iter_mut().zip(lanes_of(bits)) {
        *count += weight * u64::from(lane.count_ones());
    }
}

/// Keeps `totals` the sum of all tiles' populations, when those of one tile are replaced.
#[inline]
pub fn recount(totals: &mut [u64; REACH], old: &mut Populations, new: Populations) {
    for ((total, old), new) in totals.iter_mut().zip(core::mem::replace(old, new)).zip(new) {
        *total = total.wrapping_add(new.into()).wrapping_sub(old.into());
    }
}

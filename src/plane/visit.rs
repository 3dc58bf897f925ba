//! Visiting the queued tiles, one in each lane of a vector.
//!
//! A batch of tiles is transposed into a column of vectors, one for each row. The lanes then have
//! nothing to do with each other, and are stepped all at once. No tile is changed here, so threads
//! can share the queue in any way.

use core::ops::Range;

use super::tile::{ITSELF, Tile, TileId};
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::kernel::lanes::column::LaneJob;
use crate::kernel::lanes::tile::{
    self, Column, Directions, HALO, HEIGHT, OWN, Populations, REACH, TileRows, WIDTH, own_rows,
    tiles_within,
};
use crate::kernel::vector::{MAX_LANES, Vector, deinterleave, lanes_of};
use crate::stepper::threads::join;

/// What a visit does. A tile can sleep only through visits of the same kind as its last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VisitKind {
    /// From 1 to [`REACH`].
    pub generations: usize,
    /// Whether it finds the population of each generation.
    pub counts: bool,
}

/// What a visit learns of a tile, besides its cells. Most of it becomes a field of the [`Tile`].
#[derive(Clone, Copy, Default)]
pub struct Notes {
    pub disturbs: Directions,
    pub touches: Directions,
    /// The tiles that it touches, but that do not exist.
    pub lacks: Directions,
    pub populations: Populations,
}

/// Stages the next cells of some tiles, and takes notes on them.
pub struct Visit<'a> {
    pub kind: VisitKind,
    pub slots: &'a [Tile],
    /// The tiles to visit. The two lists below have an entry for each.
    pub queue: &'a [TileId],
    pub staged: &'a mut [TileRows],
    pub notes: &'a mut [Notes],
}

impl Visit<'_> {
    /// Halves the work into jobs of about `job_tiles`. If that cuts it at all, this must be called
    /// inside the plane's pool.
    pub fn run_in_jobs(self, job_tiles: usize, backend: Backend, circuit: &AnyCircuit) {
        let Visit { kind, slots, queue, staged, notes } = self;
        if queue.len() / 2 < job_tiles {
            return backend.run_in_lanes(circuit, Visit { kind, slots, queue, staged, notes });
        }
        let half = (queue.len() / 2).next_multiple_of(MAX_LANES.min(job_tiles));
        let (queue, staged, notes) =
            (queue.split_at(half), staged.split_at_mut(half), notes.split_at_mut(half));
        let run = |queue, staged, notes| {
            Visit { kind, slots, queue, staged, notes }.run_in_jobs(job_tiles, backend, circuit);
        };
        join(|| run(queue.0, staged.0, notes.0), || run(queue.1, staged.1, notes.1));
    }
}

impl LaneJob for Visit<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, circuit: &AnyCircuit) {
        let Visit { kind, slots, queue, staged, notes } = self;
        let (own, generations) = (V::splat(OWN), kind.generations.min(REACH));
        let (mut column, mut old): (Column<V>, _) = ([V::splat(0); _], [V::splat(0); HEIGHT]);
        let results = staged.chunks_mut(V::LANES).zip(notes.chunks_mut(V::LANES));
        for (batch, (staged, notes)) in queue.chunks(V::LANES).zip(results) {
            gather(slots, batch, &mut column, &mut old);
            let [mut ever_top, mut ever, mut ever_bottom] = [V::splat(0); 3];
            for generation in 0..generations {
                ever_top = ever_top.or(column[HALO]);
                ever_bottom = ever_bottom.or(column[HALO + HEIGHT - 1]);
                ever = ever.or(tile::advance(circuit, &mut column, generations - generation - 1));
                if kind.counts {
                    for (notes, count) in notes.iter_mut().zip(tile::count(own_rows(&column), own))
                    {
                        notes.populations[generation] = count as u16;
                    }
                }
            }
            let ever = [own_lanes(ever_top), own_lanes(ever), own_lanes(ever_bottom)];
            let new = own_rows(&column);
            tile::scatter(new, own, staged);

            let top = changes(&old, new, 0..REACH);
            let middle = changes(&old, new, REACH..HEIGHT - REACH);
            let bottom = changes(&old, new, HEIGHT - REACH..HEIGHT);
            // A loop of its own, which the compiler can do for all lanes at once.
            let [mut disturbs, mut touches] = [[0; MAX_LANES]; 2];
            for lane in 0..V::LANES {
                let all = top[lane] | middle[lane] | bottom[lane];
                disturbs[lane] = tiles_within(REACH, WIDTH, [top[lane], all, bottom[lane]]);
                let ever = [ever[0][lane], ever[1][lane], ever[2][lane]];
                touches[lane] = tiles_within(1, WIDTH, ever);
            }
            for (lane, (&id, notes)) in batch.iter().zip(notes).enumerate() {
                (notes.disturbs, notes.touches) = (disturbs[lane], touches[lane] & !(1 << ITSELF));
                notes.lacks = notes.touches & slots[id as usize].missing();
            }
        }
    }
}

/// Fills the column with each tile's rows and the cells around them, and `old` with the rows.
#[inline(always)]
fn gather<V: Vector>(
    slots: &[Tile],
    batch: &[TileId],
    column: &mut Column<V>,
    old: &mut [V; HEIGHT],
) {
    // A tile at a time, so that the places of its neighbours stay in registers.
    for (lane, &id) in (0..V::LANES).zip(batch) {
        let bands = slots[id as usize].neighbours.as_chunks().0;
        let (above, rest) = column.split_at_mut(HALO);
        let (own, below) = rest.split_at_mut(HEIGHT);
        load(slots, bands[0], HEIGHT - HALO, above, lane);
        load(slots, bands[1], 0, own, lane);
        load(slots, bands[2], 0, below, lane);
    }
    for (first, rows) in (0_usize..).step_by(V::LANES).zip(column.chunks_exact_mut(V::LANES)) {
        let mut square = [V::splat(0); MAX_LANES];
        square[..V::LANES].copy_from_slice(rows);
        deinterleave(&mut square, V::LANES);
        rows.copy_from_slice(&square[..V::LANES]);
        if (HALO..HALO + HEIGHT).contains(&first) {
            old[first - HALO..][..V::LANES].copy_from_slice(&square[..V::LANES]);
        }
    }
}

/// Joins three tiles side by side, from their row `first` on. That fills one vector in each square of `rows`.
#[inline(always)]
fn load<V: Vector>(slots: &[Tile], band: [TileId; 3], first: usize, rows: &mut [V], lane: usize) {
    let [west, middle, east] = [
        &slots[band[0] as usize].cells,
        &slots[band[1] as usize].cells,
        &slots[band[2] as usize].cells,
    ];
    for (block, square) in rows.chunks_exact_mut(V::LANES).enumerate() {
        let at = first + block * V::LANES;
        let sides = V::load(&west[at..]).shr(WIDTH).or(V::load(&east[at..]).shl(WIDTH));
        square[lane] = V::load(&middle[at..]).or(sides);
    }
}

/// For each lane, the columns of its tile in which any of `rows` has changed.
#[inline(always)]
fn changes<V: Vector>(old: &[V], new: &[V], rows: Range<usize>) -> [u64; MAX_LANES] {
    let mut changed = V::splat(0);
    for y in rows {
        changed = changed.or(old[y].xor(new[y]));
    }
    own_lanes(changed)
}

/// Each lane's bits that are its tile's own columns.
#[inline(always)]
fn own_lanes<V: Vector>(bits: V) -> [u64; MAX_LANES] {
    lanes_of(bits.and(V::splat(OWN)))
}

//! A circuit's gates with no shift, as a yardstick for benchmarks.

use core::hint::black_box;

use super::circuit::{Circuit, Job, Neighbours};
use super::vector::Vector;
use super::walk::Walk;

/// The vectors of cells that one round stands for. They fit in the first cache.
pub const VECTORS: usize = 2 * PAIRS;
const PAIRS: usize = 32;

/// No result is an input to another, so only the gates' number bounds the speed, not their latency.
pub struct GatesAlone {
    pub rounds: usize,
}

impl Job for GatesAlone {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let cells = V::splat(0);
        let rows = [[Neighbours { left: cells, centre: cells, right: cells }; 2]; PAIRS];
        let mut next = [[cells; 2]; PAIRS];
        let (rows, next) = black_box((&rows, &mut next));
        let mut walk = Walk::<V, C>::new(rows[0][0], rows[0][1]);
        for pair in 0..self.rounds * PAIRS {
            next[pair % PAIRS] = walk.advance(circuit, rows[pair % PAIRS]);
        }
    }
}

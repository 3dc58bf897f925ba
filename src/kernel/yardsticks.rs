//! The limits of a benchmark: a circuit's gates with no shift, and a pass over memory with no circuit.

use core::hint::black_box;

use super::circuit::{Circuit, Job, Neighbours};
use super::vector::{Vector, VectorJob};
use super::walk::Walk;

/// The vectors of cells that one round stands for.
pub const VECTORS: usize = 2 * PAIRS;
const PAIRS: usize = 4;

/// No result is an input to another, so only the gates' number bounds the speed, not their latency.
pub struct GatesAlone {
    pub rounds: usize,
}

impl Job for GatesAlone {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let [cells, mut next] = [[[V::splat(0); 2]; PAIRS]; 2];
        let (cells, next, [e, f]) = black_box((&cells, &mut next, cells[0]));
        let row = |left, centre, right| Neighbours { left, centre, right };
        let mut walk = Walk::<V, C>::new(row(e, f, e), row(f, e, f));
        for pair in 0..self.rounds * PAIRS {
            let [a, b] = cells[pair % PAIRS];
            next[pair % PAIRS] = walk.advance(circuit, [row(e, a, b), row(f, b, a)]);
        }
    }
}

/// Reads and rewrites the aligned vectors of `words`, and leaves them as they were.
pub struct PassAlone<'a> {
    pub words: &'a mut [u64],
}

impl VectorJob for PassAlone<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let nothing = V::splat(black_box(0));
        for vector in V::cast(self.words) {
            *vector = vector.xor(nothing);
        }
    }
}

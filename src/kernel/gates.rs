//! A circuit's gates with no load, store or shift, as a yardstick for benchmarks.

use core::hint::black_box;

use super::circuit::{Circuit, Job, Neighbours};
use super::vector::Vector;
use super::walk::Walk;

/// The vectors of cells that one round stands for.
pub const VECTORS: usize = 4;

/// Feeds each result back as a later input, so that no gate can be left out.
pub struct GatesAlone {
    pub rounds: usize,
}

impl Job for GatesAlone {
    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let [mut a, mut b, mut c, mut d, e, f] = black_box([V::splat(1); 6]);
        let row = |left, centre, right| Neighbours { left, centre, right };
        let mut walk = Walk::<V, C>::new(row(e, a, f), row(f, b, e));
        for _ in 0..self.rounds {
            // Each pair takes in the last but one, so that two are under way at a time.
            let first = walk.advance(circuit, [row(e, a, b), row(f, b, a)]);
            let second = walk.advance(circuit, [row(e, c, d), row(f, d, c)]);
            ([a, b], [c, d]) = (first, second);
        }
        black_box([a, b, c, d]);
    }
}

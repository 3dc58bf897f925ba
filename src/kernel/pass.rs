//! One pass over memory with no gates to speak of, as a yardstick for benchmarks.

use core::hint::black_box;

use super::vector::{Vector, VectorJob};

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

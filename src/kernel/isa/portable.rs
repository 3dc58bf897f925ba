//! Plain integers: 64 cells per operation, on any CPU.

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::Vector;

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Word, _>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Word(u64);

// SAFETY: one plain word.
unsafe impl Vector for Word {
    instructions! {
        splat(word: u64) = word;
        and(self, other: Self) = self.0 & other.0;
        or(self, other: Self) = self.0 | other.0;
        xor(self, other: Self) = self.0 ^ other.0;
        and_not(self, other: Self) = self.0 & !other.0;
        add(self, other: Self) = self.0.wrapping_add(other.0);
        shl(self, bits: usize) = self.0 << bits;
        shr(self, bits: usize) = self.0 >> bits;
        lanes_up(self, before: Self) = before.0;
        lanes_down(self, after: Self) = after.0;
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }
}

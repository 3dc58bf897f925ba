//! Plain integers: 64 cells per operation, on any CPU.

use crate::kernel::{Circuit, Job, Vector};

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Word>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Word(u64);

// SAFETY: one plain word.
unsafe impl Vector for Word {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn lanes_down(self, after: Self) -> Self {
        after
    }

    #[inline(always)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        pair
    }
}

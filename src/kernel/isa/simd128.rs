//! WebAssembly SIMD: 128 cells per instruction.

use core::arch::wasm32::*;

use crate::kernel::{Circuit, Job, Vector};

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Simd128>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

// SAFETY: two plain words.
unsafe impl Vector for Simd128 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        Self(u64x2_shl(self.0, bits as u32))
    }

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        Self(u64x2_shr(self.0, bits as u32))
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        Self(u64x2_shuffle::<1, 2>(before.0, self.0))
    }

    #[inline(always)]
    fn lanes_down(self, after: Self) -> Self {
        after.lanes_up(self)
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        [Self(u64x2_shuffle::<0, 2>(a, b)), Self(u64x2_shuffle::<1, 3>(a, b))]
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        Self::unzip(pair)
    }
}

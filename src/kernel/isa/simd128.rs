//! WebAssembly SIMD: 128 cells per instruction.

use core::arch::wasm32::*;

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::Vector;

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Simd128, _>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128(v128);

// SAFETY: two plain words.
unsafe impl Vector for Simd128 {
    instructions! {
        splat(word: u64) = u64x2_splat(word);
        and(self, other: Self) = v128_and(self.0, other.0);
        or(self, other: Self) = v128_or(self.0, other.0);
        xor(self, other: Self) = v128_xor(self.0, other.0);
        and_not(self, other: Self) = v128_andnot(self.0, other.0);
        add(self, other: Self) = u64x2_add(self.0, other.0);
        shl(self, bits: usize) = u64x2_shl(self.0, bits as u32);
        shr(self, bits: usize) = u64x2_shr(self.0, bits as u32);
        lanes_up(self, before: Self) = u64x2_shuffle::<1, 2>(before.0, self.0);
        lanes_down(self, after: Self) = after.lanes_up(self).0;
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        [Self(u64x2_shuffle::<0, 2>(a, b)), Self(u64x2_shuffle::<1, 3>(a, b))]
    }
}

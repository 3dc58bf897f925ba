//! SSE2: 128 cells per instruction, on every x86-64 CPU.

use core::arch::x86_64::*;

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::Vector;

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Sse2, _>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Sse2(__m128i);

// SAFETY: two plain words. This file is compiled only where the whole build has SSE2.
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them all")]
unsafe impl Vector for Sse2 {
    instructions! {
        splat(word: u64) = _mm_set1_epi64x(word as i64);
        and(self, other: Self) = _mm_and_si128(self.0, other.0);
        or(self, other: Self) = _mm_or_si128(self.0, other.0);
        xor(self, other: Self) = _mm_xor_si128(self.0, other.0);
        and_not(self, other: Self) = _mm_andnot_si128(other.0, self.0);
        add(self, other: Self) = _mm_add_epi64(self.0, other.0);
        shl(self, bits: usize) = _mm_sll_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
        shr(self, bits: usize) = _mm_srl_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
        lanes_down(self, after: Self) = after.lanes_up(self).0;
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        unsafe {
            let (before, this) = (_mm_castsi128_pd(before.0), _mm_castsi128_pd(self.0));
            Self(_mm_castpd_si128(_mm_shuffle_pd::<0b01>(before, this)))
        }
    }

    #[inline(always)]
    fn pack_halves(self) -> u64 {
        unsafe { _mm_movemask_ps(_mm_castsi128_ps(self.shl(31).0)) as u64 }
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        unsafe { [Self(_mm_unpacklo_epi64(a, b)), Self(_mm_unpackhi_epi64(a, b))] }
    }
}

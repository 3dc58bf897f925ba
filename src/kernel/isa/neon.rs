//! NEON: 128 cells per instruction, on 64-bit Arm.

use core::arch::aarch64::*;

use crate::kernel::{Circuit, Job, Vector};

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Neon>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint64x2_t);

// SAFETY: two plain words. This file is compiled only where the whole build has NEON.
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them all")]
unsafe impl Vector for Neon {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { vandq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { vorrq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(unsafe { veorq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits as i64)) })
    }

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-(bits as i64))) })
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        Self(unsafe { vextq_u64::<1>(before.0, self.0) })
    }

    #[inline(always)]
    fn lanes_down(self, after: Self) -> Self {
        after.lanes_up(self)
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        unsafe { [Self(vuzp1q_u64(a, b)), Self(vuzp2q_u64(a, b))] }
    }

    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        Self::unzip(pair)
    }
}

//! NEON: 128 cells per instruction, on 64-bit Arm.

use core::arch::aarch64::*;
use core::arch::asm;

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::{Gates, Vector};

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Neon, _>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(uint64x2_t);

// SAFETY: two plain words. This file is compiled only where the whole build has NEON.
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them all")]
unsafe impl Vector for Neon {
    const GATES: Gates = Gates::Select;

    instructions! {
        splat(word: u64) = vdupq_n_u64(word);
        and(self, other: Self) = vandq_u64(self.0, other.0);
        or(self, other: Self) = vorrq_u64(self.0, other.0);
        xor(self, other: Self) = veorq_u64(self.0, other.0);
        and_not(self, other: Self) = vbicq_u64(self.0, other.0);
        add(self, other: Self) = vaddq_u64(self.0, other.0);
        shl(self, bits: usize) = vshlq_u64(self.0, vdupq_n_s64(bits as i64));
        shr(self, bits: usize) = vshlq_u64(self.0, vdupq_n_s64(-(bits as i64)));
        count_ones(self) = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0)))));
        lanes_up(self, before: Self) = vextq_u64::<1>(before.0, self.0);
        lanes_down(self, after: Self) = after.lanes_up(self).0;
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // Given the intrinsic, the compiler rewrites the gates around it and takes it apart.
        let mut bits = self.0;
        unsafe {
            asm!(
                "bsl {:v}.16b, {:v}.16b, {:v}.16b",
                inlateout(vreg) bits, in(vreg) set.0, in(vreg) clear.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(bits)
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        unsafe { [Self(vuzp1q_u64(a, b)), Self(vuzp2q_u64(a, b))] }
    }
}

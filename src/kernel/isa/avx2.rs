//! AVX2: 256 cells per instruction.

use core::arch::x86_64::*;

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::{Lines, Vector};
use crate::word::WORD;

#[target_feature(enable = "avx2")]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Avx2, _>(circuit);
}

#[target_feature(enable = "avx2")]
#[inline]
fn call(work: impl FnOnce()) {
    work();
}

#[target_feature(enable = "avx2")]
#[inline(never)]
fn call_apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The set bits of each number below 16, as a byte each, in every 128 bits of a vector.
pub const ONES_IN_NIBBLE: [u64; 8] = {
    let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
    [low, high, low, high, low, high, low, high]
};

/// Lanes 0, 2, 1, 3.
const SWAP_MIDDLE: i32 = 0b11_01_10_00;

/// The upper half of `a`, then the lower half of `b`. Neighbouring rows share this result. If the
/// compiler saw through it, it would make slower shuffles for each, so it is written as assembly.
#[inline]
#[target_feature(enable = "avx2")]
fn inner_halves(a: __m256i, b: __m256i) -> __m256i {
    let halves;
    // SAFETY: the instruction only moves registers, and this function has its feature.
    unsafe {
        core::arch::asm!(
            "vperm2i128 {}, {}, {}, 0x21",
            lateout(ymm_reg) halves, in(ymm_reg) a, in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    halves
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

// SAFETY: four plain words. Only `run` names the type, so every intrinsic runs with AVX2. The
// partial reads and writes touch just the words of a slice, or the `count` words that their caller
// vouches for.
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them all")]
unsafe impl Vector for Avx2 {
    #[inline(always)]
    fn in_own_function<T>(work: impl FnOnce() -> T) -> T {
        unsafe { call_apart(work) }
    }

    #[inline(always)]
    fn in_own_frame(work: impl FnOnce()) {
        unsafe { call(work) }
    }

    instructions! {
        splat(word: u64) = _mm256_set1_epi64x(word as i64);
        and(self, other: Self) = _mm256_and_si256(self.0, other.0);
        or(self, other: Self) = _mm256_or_si256(self.0, other.0);
        xor(self, other: Self) = _mm256_xor_si256(self.0, other.0);
        and_not(self, other: Self) = _mm256_andnot_si256(other.0, self.0);
        add(self, other: Self) = _mm256_add_epi64(self.0, other.0);
        shl(self, bits: usize) = _mm256_sll_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
        shr(self, bits: usize) = _mm256_srl_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
    }

    #[inline(always)]
    fn lanes_up(self, before: Self) -> Self {
        unsafe {
            let middle = inner_halves(before.0, self.0);
            Self(_mm256_alignr_epi8::<8>(self.0, middle))
        }
    }

    #[inline(always)]
    fn lanes_down(self, after: Self) -> Self {
        unsafe {
            let middle = inner_halves(self.0, after.0);
            Self(_mm256_alignr_epi8::<8>(middle, self.0))
        }
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        unsafe {
            [
                Self(_mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpacklo_epi64(a, b))),
                Self(_mm256_permute4x64_epi64::<SWAP_MIDDLE>(_mm256_unpackhi_epi64(a, b))),
            ]
        }
    }

    #[inline(always)]
    fn zip([Self(even), Self(odd)]: [Self; 2]) -> [Self; 2] {
        unsafe {
            let even = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(even);
            let odd = _mm256_permute4x64_epi64::<SWAP_MIDDLE>(odd);
            [Self(_mm256_unpacklo_epi64(even, odd)), Self(_mm256_unpackhi_epi64(even, odd))]
        }
    }

    /// A table gives the count of each half of a byte, and the bytes of each lane are summed.
    #[inline(always)]
    fn count_ones(self) -> Self {
        let (table, low) = (Self::load(&ONES_IN_NIBBLE).0, Self::splat(0x0f0f_0f0f_0f0f_0f0f));
        unsafe {
            let in_low = _mm256_shuffle_epi8(table, self.and(low).0);
            let in_high = _mm256_shuffle_epi8(table, self.shr(4).and(low).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(in_low, in_high), Self::splat(0).0))
        }
    }

    #[inline(always)]
    fn pack_halves(self) -> u64 {
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(self.shl(31).0)) as u64 }
    }

    #[inline(always)]
    fn pack(cells: &[u8; WORD]) -> u64 {
        unsafe {
            let [low, high]: [__m256i; 2] = core::mem::transmute(*cells);
            let low = _mm256_movemask_epi8(_mm256_slli_epi64::<7>(low)) as u32;
            let high = _mm256_movemask_epi8(_mm256_slli_epi64::<7>(high)) as u32;
            u64::from(low) | u64::from(high) << 32
        }
    }

    /// Each cell takes a copy of its byte of the word, and tests its own bit.
    #[inline(always)]
    fn unpack(cells: u64) -> [u8; WORD] {
        const BYTES: i64 = 0x0101_0101_0101_0101;
        let mut halves = [Self::splat(cells).0; 2];
        unroll!(half in [0, 1] {
            let byte = |lane: i64| (4 * half as i64 + lane) * BYTES;
            halves[half] = unsafe {
                let own_byte = _mm256_setr_epi64x(byte(0), byte(1), byte(2), byte(3));
                let copies = Self(_mm256_shuffle_epi8(halves[half], own_byte));
                _mm256_min_epu8(copies.and(Self::splat(0x8040_2010_0804_0201)).0, _mm256_set1_epi8(1))
            };
        });
        unsafe { core::mem::transmute(halves) }
    }

    #[inline(always)]
    fn load_within(words: &[u64], at: usize) -> Self {
        unsafe {
            // The load takes the lanes whose sign is set: those below the end, and not below 0.
            let indices =
                _mm256_add_epi64(Self::splat(at as u64).0, _mm256_setr_epi64x(0, 1, 2, 3));
            let below_end = _mm256_sub_epi64(indices, Self::splat(words.len() as u64).0);
            let within = _mm256_andnot_si256(indices, below_end);
            Self(_mm256_maskload_epi64(words.as_ptr().wrapping_add(at).cast(), within))
        }
    }

    #[inline(always)]
    fn choose(bits: u64, choices: [u32; 2]) -> Self {
        // Each number's sign becomes its own bit.
        let (copies, shifts) =
            (Self::from_halves(|_| bits as u32), Self::from_halves(|at| 31 - at as u32));
        let (clear, set) = (Self::from_halves(|_| choices[0]), Self::from_halves(|_| choices[1]));
        Self(unsafe { _mm256_srai_epi32::<31>(_mm256_sllv_epi32(copies.0, shifts.0)) })
            .select(set, clear)
    }

    #[inline(always)]
    fn lines_at(bytes: &[u8], Lines { starts, slopes }: Lines) -> Self {
        let own_byte_twice = Self::from_halves(|at| 0x8000_8000 + 0x0001_0001 * at as u32);
        unsafe {
            let copies = _mm256_broadcastq_epi64(_mm_loadl_epi64(bytes[..8].as_ptr().cast()));
            let bytes = _mm256_shuffle_epi8(copies, own_byte_twice.0);
            let rises = _mm256_mullo_epi16(bytes, _mm256_set1_epi32(slopes as i32));
            Self(_mm256_add_epi16(rises, _mm256_set1_epi32(starts as i32)))
        }
    }

    #[inline(always)]
    unsafe fn read_first(from: *const u64, count: usize) -> Self {
        unsafe {
            match count {
                1 => Self::splat(*from),
                2 => Self(_mm256_loadu2_m128i(from.cast(), from.cast())),
                3 => Self(_mm256_set_m128i(
                    _mm_loadl_epi64(from.add(2).cast()),
                    _mm_loadu_si128(from.cast()),
                )),
                _ => Self::read(from),
            }
        }
    }

    #[inline(always)]
    unsafe fn write_first(self, to: *mut u64, count: usize) {
        // AVX2's masked store is microcoded on AMD.
        unsafe {
            let low = _mm256_castsi256_si128(self.0);
            match count {
                1 => _mm_storel_epi64(to.cast(), low),
                2 => _mm_storeu_si128(to.cast(), low),
                3 => {
                    _mm_storeu_si128(to.cast(), low);
                    _mm_storel_epi64(to.add(2).cast(), _mm256_extracti128_si256::<1>(self.0));
                }
                _ => self.write(to),
            }
        }
    }
}

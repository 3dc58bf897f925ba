//! AVX-512: 512 cells and any three-input gate per instruction.

use core::arch::x86_64::*;

use super::avx2::ONES_IN_NIBBLE;
use crate::kernel::circuit::{Circuit, Job, Length};
use crate::kernel::vector::{Gates, Lines, Vector};
use crate::word::WORD;

#[target_feature(enable = "avx512f,avx512bw")]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Avx512<false>, _>(circuit);
}

/// Whether [`run_with_vbmi2`] is worth compiling.
pub const fn gains_from_vbmi2<C: Circuit, J: Job>() -> bool {
    J::SHIFTS_ACROSS_WORDS && !matches!(C::LENGTH, Length::Long)
}

/// A copy of [`run`] that can look up bytes, and in which the compiler fuses each `a << 1 | b >> 63`
/// into one instruction.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2")]
pub fn run_with_vbmi2(circuit: &impl Circuit, job: impl Job) {
    job.run::<Avx512<true>, _>(circuit);
}

#[target_feature(enable = "avx512f,avx512bw")]
#[inline]
fn call(work: impl FnOnce()) {
    work();
}

#[target_feature(enable = "avx512f,avx512bw")]
#[inline(never)]
fn call_apart<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Given the intrinsics, the compiler would split the masked addition in two, and could not inline
/// them into `call` and `call_apart`.
///
/// # Safety
/// The CPU must have VBMI.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
unsafe fn add_looked_up(
    mut sum: __m512i,
    bytes: __m512i,
    [a, b, table_a, table_b]: [__m512i; 4],
) -> __m512i {
    // SAFETY: the instructions only use registers, and the caller vouches for their feature.
    unsafe {
        core::arch::asm!(
            "vpermb {entry_a}, {a}, {table_a}",
            "vpermb {entry_b}, {b}, {table_b}",
            "vptestmb {common}, {entry_a}, {entry_b}",
            "vpaddb {sum} {{{common}}}, {sum}, {bytes}",
            a = in(zmm_reg) a, table_a = in(zmm_reg) table_a, entry_a = out(zmm_reg) _,
            b = in(zmm_reg) b, table_b = in(zmm_reg) table_b, entry_b = out(zmm_reg) _,
            sum = inout(zmm_reg) sum, bytes = in(zmm_reg) bytes, common = out(kreg) _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sum
}

#[inline]
#[target_feature(enable = "avx512f")]
fn counting_from(first: usize) -> __m512i {
    _mm512_add_epi64(_mm512_set1_epi64(first as i64), _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7))
}

#[inline(always)]
fn first_lanes(count: usize) -> __mmask8 {
    ((1u32 << count) - 1) as u8
}

/// The parameter gives each entry point its own copy of `call`, which it is then sure to inline.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512<const VBMI2: bool>(__m512i);

// SAFETY: eight plain words. Only the entry points name the type, so every intrinsic runs with
// AVX-512F and BW, and with VBMI too if the parameter is true. The masked ones touch just the words of
// a slice, or the `count` words that their caller vouches for.
#[allow(clippy::undocumented_unsafe_blocks, reason = "one reason, above, covers them all")]
unsafe impl<const VBMI2: bool> Vector for Avx512<VBMI2> {
    const GATES: Gates = Gates::ThreeInputs;
    const MOVES_LANES: bool = true;
    const LOOKS_UP: bool = VBMI2;

    #[inline(always)]
    fn in_own_function<T>(work: impl FnOnce() -> T) -> T {
        unsafe { call_apart(work) }
    }

    #[inline(always)]
    fn in_own_frame(work: impl FnOnce()) {
        unsafe { call(work) }
    }

    instructions! {
        splat(word: u64) = _mm512_set1_epi64(word as i64);
        and(self, other: Self) = _mm512_and_si512(self.0, other.0);
        or(self, other: Self) = _mm512_or_si512(self.0, other.0);
        xor(self, other: Self) = _mm512_xor_si512(self.0, other.0);
        and_not(self, other: Self) = _mm512_andnot_si512(other.0, self.0);
        add(self, other: Self) = _mm512_add_epi64(self.0, other.0);
        shl(self, bits: usize) = _mm512_sll_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
        shr(self, bits: usize) = _mm512_srl_epi64(self.0, _mm_cvtsi64_si128(bits as i64));
        lanes_up(self, before: Self) = _mm512_alignr_epi64::<7>(self.0, before.0);
        lanes_down(self, after: Self) = _mm512_alignr_epi64::<1>(after.0, self.0);
        lanes_from(self, first: usize, after: Self) =
            _mm512_permutex2var_epi64(self.0, counting_from(first), after.0);
        add_looked_up(self, bytes: Self, indices: [Self; 2], tables: [&[u8; 64]; 2]) = {
            assert!(VBMI2);
            let (a, b) = (Self::load_bytes(tables[0]), Self::load_bytes(tables[1]));
            add_looked_up(self.0, bytes.0, [indices[0].0, indices[1].0, a.0, b.0])
        };
    }

    #[inline(always)]
    fn unzip([Self(a), Self(b)]: [Self; 2]) -> [Self; 2] {
        unsafe {
            [
                Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14), b)),
                Self(_mm512_permutex2var_epi64(a, _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15), b)),
            ]
        }
    }

    #[inline(always)]
    fn zip([Self(even), Self(odd)]: [Self; 2]) -> [Self; 2] {
        unsafe {
            let low = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
            let high = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
            [
                Self(_mm512_permutex2var_epi64(even, low, odd)),
                Self(_mm512_permutex2var_epi64(even, high, odd)),
            ]
        }
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }

    /// A table gives the count of each half of a byte, and the bytes of each lane are summed.
    #[inline(always)]
    fn count_ones(self) -> Self {
        let (table, low) = (Self::load(&ONES_IN_NIBBLE).0, Self::splat(0x0f0f_0f0f_0f0f_0f0f));
        unsafe {
            let in_low = _mm512_shuffle_epi8(table, self.and(low).0);
            let in_high = _mm512_shuffle_epi8(table, self.shr(4).and(low).0);
            Self(_mm512_sad_epu8(_mm512_add_epi8(in_low, in_high), Self::splat(0).0))
        }
    }

    #[inline(always)]
    fn pack_halves(self) -> u64 {
        unsafe { _mm512_test_epi32_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn pack(cells: &[u8; WORD]) -> u64 {
        unsafe {
            _mm512_test_epi8_mask(
                core::mem::transmute::<[u8; WORD], __m512i>(*cells),
                _mm512_set1_epi8(1),
            )
        }
    }

    #[inline(always)]
    fn unpack(cells: u64) -> [u8; WORD] {
        unsafe { core::mem::transmute(_mm512_maskz_set1_epi8(cells, 1)) }
    }

    #[inline(always)]
    fn load_within(words: &[u64], at: usize) -> Self {
        unsafe {
            let len = Self::splat(words.len() as u64);
            let within = _mm512_cmplt_epu64_mask(counting_from(at), len.0);
            Self(_mm512_maskz_loadu_epi64(within, words.as_ptr().wrapping_add(at).cast()))
        }
    }

    #[inline(always)]
    fn choose(bits: u64, choices: [u32; 2]) -> Self {
        let (clear, set) = (Self::from_halves(|_| choices[0]), Self::from_halves(|_| choices[1]));
        Self(unsafe { _mm512_mask_blend_epi32(bits as u16, clear.0, set.0) })
    }

    #[inline(always)]
    fn lines_at(bytes: &[u8], Lines { starts, slopes }: Lines) -> Self {
        let own_byte_twice = Self::from_halves(|at| 0x8000_8000 + 0x0001_0001 * at as u32);
        unsafe {
            let copies = _mm512_broadcast_i32x4(_mm_loadu_si128(bytes[..16].as_ptr().cast()));
            let bytes = _mm512_shuffle_epi8(copies, own_byte_twice.0);
            let rises = _mm512_mullo_epi16(bytes, _mm512_set1_epi32(slopes as i32));
            Self(_mm512_add_epi16(rises, _mm512_set1_epi32(starts as i32)))
        }
    }

    #[inline(always)]
    unsafe fn read_first(from: *const u64, count: usize) -> Self {
        Self(unsafe { _mm512_maskz_loadu_epi64(first_lanes(count), from.cast()) })
    }

    #[inline(always)]
    unsafe fn write_first(self, to: *mut u64, count: usize) {
        unsafe { _mm512_mask_storeu_epi64(to.cast(), first_lanes(count), self.0) }
    }
}

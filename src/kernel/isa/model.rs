//! AVX-512's shape in plain code: eight lanes, three-input gates and look-ups. With it, any CPU can
//! test and fuzz all of that path but the intrinsics themselves. Little of it is inlined, so that it costs
//! little to compile.

use core::array::from_fn;

use crate::kernel::circuit::{Circuit, Job};
use crate::kernel::vector::{Gates, Vector};

#[inline(never)]
pub fn run(circuit: &impl Circuit, job: impl Job) {
    job.run::<Model, _>(circuit);
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Model([u64; 8]);

impl Model {
    #[inline(never)]
    fn combine(mut self, other: Model, operation: impl Fn(u64, u64) -> u64) -> Model {
        for lane in 0..8 {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Word `at` of two vectors, taken as one run.
    fn word(pair: &[Model; 2], at: usize) -> u64 {
        pair[at / 8].0[at % 8]
    }
}

// SAFETY: eight plain words.
unsafe impl Vector for Model {
    const GATES: Gates = Gates::ThreeInputs;
    const MOVES_LANES: bool = true;
    const LOOKS_UP: bool = true;

    fn splat(word: u64) -> Self {
        Self([word; 8])
    }

    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    fn xor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }

    fn and_not(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::wrapping_add)
    }

    fn shl(self, bits: usize) -> Self {
        self.combine(self, |word, _| word << bits)
    }

    fn shr(self, bits: usize) -> Self {
        self.combine(self, |word, _| word >> bits)
    }

    fn lanes_up(self, before: Self) -> Self {
        before.lanes_from(7, self)
    }

    fn lanes_down(self, after: Self) -> Self {
        self.lanes_from(1, after)
    }

    #[inline(never)]
    fn lanes_from(self, first: usize, after: Self) -> Self {
        Self(from_fn(|lane| Self::word(&[self, after], first + lane)))
    }

    #[inline(never)]
    fn add_looked_up(self, bytes: Self, [a, b]: [Self; 2], tables: [&[u8; 64]; 2]) -> Self {
        let [old, bytes, a, b] = [self, bytes, a, b].map(|it| it.0.map(u64::to_ne_bytes));
        let [old, bytes, a, b] = [&old, &bytes, &a, &b].map(|it| it.as_flattened());
        let common = |at: usize| tables[0][a[at] as usize % 64] & tables[1][b[at] as usize % 64];
        Self::load_bytes(&from_fn::<_, 64, _>(|at| {
            old[at].wrapping_add(bytes[at] * common(at).min(1))
        }))
    }

    #[inline(never)]
    fn unzip(pair: [Self; 2]) -> [Self; 2] {
        from_fn(|odd| Self(from_fn(|lane| Self::word(&pair, 2 * lane + odd))))
    }

    #[inline(never)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        from_fn(|half| Self(from_fn(|lane| pair[lane % 2].0[4 * half + lane / 2])))
    }

    #[inline(never)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let entry = |case: i32| -i64::from(TABLE >> case & 1) as u64;
        let pick = |by: u64, set: u64, clear: u64| (by & set) | (!by & clear);
        Self(from_fn(|lane| {
            let by_c = |case| pick(c.0[lane], entry(case + 1), entry(case));
            let by_b = |case| pick(b.0[lane], by_c(case + 2), by_c(case));
            pick(a.0[lane], by_b(4), by_b(0))
        }))
    }

    #[inline(never)]
    unsafe fn read_first(from: *const u64, count: usize) -> Self {
        // The other lanes are unspecified, so make them as harmful as they can be.
        let mut lanes = [u64::MAX; 8];
        // SAFETY: the caller vouches for `count` words.
        lanes[..count].copy_from_slice(unsafe { core::slice::from_raw_parts(from, count) });
        Self(lanes)
    }

    #[inline(never)]
    unsafe fn write_first(self, to: *mut u64, count: usize) {
        // SAFETY: the caller vouches for `count` words.
        unsafe { core::slice::from_raw_parts_mut(to, count) }.copy_from_slice(&self.0[..count]);
    }
}

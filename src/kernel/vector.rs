//! What the kernel asks of an instruction set.

use crate::word::{self, WORD};

/// The words in the widest vector.
pub const MAX_LANES: usize = 8;

/// The bitwise gates that take one instruction.
#[derive(Clone, Copy)]
pub enum Gates {
    TwoInputs,
    /// Those of two inputs, and [`Vector::select`].
    #[allow(dead_code, reason = "only NEON has it")]
    Select,
    /// Any [`Vector::gate`].
    #[allow(dead_code, reason = "only AVX-512 has them")]
    ThreeInputs,
}

/// Two functions `start + byte * slope`, modulo 2^16, in the low and the high half of each number.
#[derive(Clone, Copy)]
pub struct Lines {
    pub starts: u32,
    pub slopes: u32,
}

impl Lines {
    #[inline(always)]
    pub fn at(self, byte: u8) -> u32 {
        let line = |start: u32, slope: u32| (start + slope * u32::from(byte)) & 0xffff;
        let Lines { starts, slopes } = self;
        line(starts & 0xffff, slopes & 0xffff) | line(starts >> 16, slopes >> 16) << 16
    }
}

/// A register of `u64` lanes. As cells, lane 0 is leftmost, and so is bit 0 of a lane.
///
/// # Safety
/// The type must be laid out exactly as `[u64; LANES]`, but for alignment. It must be private to
/// its instruction set's file, whose entry point alone passes it to generic code: that is what
/// makes the safe methods safe. [`unpack`](Vector::unpack) must give only 0 and 1.
pub unsafe trait Vector: Copy {
    /// A power of two, up to [`MAX_LANES`].
    const LANES: usize = size_of::<Self>() / size_of::<u64>();

    const GATES: Gates = Gates::TwoInputs;
    /// Whether it has [`lanes_from`](Vector::lanes_from).
    const MOVES_LANES: bool = false;
    /// Whether it has [`add_looked_up`](Vector::add_looked_up).
    const LOOKS_UP: bool = false;

    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Adds each lane, and wraps round.
    fn add(self, other: Self) -> Self;

    /// Shifts each lane by fewer than 64 bits.
    fn shl(self, bits: usize) -> Self;
    fn shr(self, bits: usize) -> Self;

    /// The last lane of `before`, then all but the last of `self`.
    fn lanes_up(self, before: Self) -> Self;
    /// All but the first lane of `self`, then the first of `after`.
    fn lanes_down(self, after: Self) -> Self;

    /// The even and the odd words of two vectors, taken as one run.
    fn unzip(pair: [Self; 2]) -> [Self; 2];

    /// Undoes [`unzip`](Vector::unzip), which with two lanes or one undoes itself.
    #[inline(always)]
    fn zip(pair: [Self; 2]) -> [Self; 2] {
        const { assert!(Self::LANES <= 2) };
        Self::unzip(pair)
    }

    /// Any function of three bits: bit `a << 2 | b << 1 | c` of `TABLE`.
    fn gate<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Self {
        unreachable!("only called with `Gates::ThreeInputs`")
    }

    /// The lanes from `first` on, which is at most `LANES`, and then those of `after`.
    fn lanes_from(self, _first: usize, _after: Self) -> Self {
        unreachable!("only called with `MOVES_LANES`")
    }

    /// Looks up each byte of two vectors, by its low six bits, in a table for each. Where the two
    /// entries have a bit in common, it adds that byte of `bytes`.
    fn add_looked_up(self, _bytes: Self, _indices: [Self; 2], _tables: [&[u8; 64]; 2]) -> Self {
        unreachable!("only called with `LOOKS_UP`")
    }

    /// Calls `work`, an `#[inline(always)]` closure, from a function with this instruction set's
    /// features. That function is never inlined, so all callers of the closure share one copy.
    #[inline(never)]
    fn in_own_function<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Calls `work` from a function that only an optimised build inlines. A debug build would
    /// otherwise pile every temporary of the kernel into one stack frame of megabytes.
    #[inline]
    fn in_own_frame(work: impl FnOnce()) {
        work();
    }

    /// The bits of `set` where `self` has ones, and of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        match Self::GATES {
            Gates::ThreeInputs => Self::gate::<0xca>(self, set, clear),
            _ => clear.xor(self.and(set.xor(clear))),
        }
    }

    /// Each cell's left neighbour, where each lane continues the same lane of `before`.
    #[inline(always)]
    fn left_neighbours(self, before: Self) -> Self {
        self.shl(1).or(before.shr(WORD - 1))
    }

    /// Each cell's right neighbour, where each lane runs on into the same lane of `after`.
    #[inline(always)]
    fn right_neighbours(self, after: Self) -> Self {
        self.shr(1).or(after.shl(WORD - 1))
    }

    /// The number of set bits in each lane.
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self::load(&lanes_of(self).map(|lane| lane.count_ones().into()))
    }

    /// The word of 64 cells that are each 0 or 1.
    #[inline(always)]
    fn pack(cells: &[u8; WORD]) -> u64 {
        word::pack(cells)
    }

    /// Undoes [`pack`](Vector::pack).
    #[inline(always)]
    fn unpack(cells: u64) -> [u8; WORD] {
        word::unpack(cells)
    }

    /// A number of 32 bits for each of the `2 * LANES` lowest `bits`: the second choice where the
    /// bit is set, and otherwise the first.
    #[inline(always)]
    fn choose(bits: u64, choices: [u32; 2]) -> Self {
        /// For each four bits, a number of all zeros or all ones for each.
        static MASKS: [[u32; 4]; 16] = {
            let (mut masks, mut at) = ([[0; 4]; 16], 0);
            while at < 16 * 4 {
                masks[at / 4][at % 4] = ((at / 4) as u32 >> (at % 4) & 1).wrapping_neg();
                at += 1;
            }
            masks
        };
        let masks = Self::from_halves(|at| MASKS[(bits >> (at / 4 * 4)) as usize % 16][at % 4]);
        masks.select(Self::from_halves(|_| choices[1]), Self::from_halves(|_| choices[0]))
    }

    /// A number of 32 bits for each of the first `2 * LANES` bytes: the value of `lines` there.
    #[inline(always)]
    fn lines_at(bytes: &[u8], lines: Lines) -> Self {
        Self::from_halves(|at| lines.at(bytes[at]))
    }

    /// The vector whose memory holds these `2 * LANES` numbers.
    #[inline(always)]
    fn from_halves(half: impl Fn(usize) -> u32) -> Self {
        let mut halves = [0; 2 * MAX_LANES];
        for (at, slot) in halves[..2 * Self::LANES].iter_mut().enumerate() {
            *slot = half(at);
        }
        // SAFETY: the array is as long as the widest vector, and `read` needs no alignment.
        unsafe { Self::read(halves.as_ptr().cast()) }
    }

    /// Undoes [`from_halves`](Vector::from_halves). Zeros follow its numbers.
    #[inline(always)]
    fn halves(self) -> [i32; 2 * MAX_LANES] {
        let mut halves = [0; 2 * MAX_LANES];
        // SAFETY: the array is as long as the widest vector, and `write` needs no alignment.
        unsafe { self.write(halves.as_mut_ptr().cast()) };
        halves
    }

    /// A bit for each of its [`halves`](Vector::halves), which are each 0 or 1.
    #[inline(always)]
    fn pack_halves(self) -> u64 {
        self.halves()[..2 * Self::LANES].iter().rev().fold(0, |bits, &half| bits << 1 | half as u64)
    }

    /// The first [`LANES`](Vector::LANES) words of a slice.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice has just been cut to one vector.
        unsafe { Self::read(words[..Self::LANES].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice has just been cut to one vector.
        unsafe { self.write(words[..Self::LANES].as_mut_ptr()) }
    }

    /// The words from index `at` on, which may have wrapped below 0. What a lane outside `words`
    /// holds is unspecified.
    // This default needs no CPU feature, and is quicker to compile if it is simplified first.
    #[inline]
    fn load_within(words: &[u64], at: usize) -> Self {
        let mut lanes = [u64::MAX; MAX_LANES];
        for (index, lane) in lanes[..Self::LANES].iter_mut().enumerate() {
            *lane = *words.get(at.wrapping_add(index)).unwrap_or(lane);
        }
        Self::load(&lanes)
    }

    /// Writes as much of two vectors as `words` holds.
    #[inline(always)]
    fn store_pair_within([first, second]: [Self; 2], words: &mut [u64]) {
        let (len, to) = (words.len().min(2 * Self::LANES), words.as_mut_ptr());
        // SAFETY: each count is in `1..=LANES`, and together they are `len`.
        unsafe {
            if len == 2 * Self::LANES {
                // These can be read back at once, which a masked store cannot.
                first.write(to);
                second.write(to.add(Self::LANES));
            } else if len > Self::LANES {
                first.write(to);
                second.write_first(to.add(Self::LANES), len - Self::LANES);
            } else if len > 0 {
                first.write_first(to, len);
            }
        }
    }

    /// The vector whose memory is the start of `bytes`.
    #[inline(always)]
    fn load_bytes(bytes: &[u8]) -> Self {
        // SAFETY: the slice has just been cut to one vector, and `read` needs no alignment.
        unsafe { Self::read(bytes[..size_of::<Self>()].as_ptr().cast()) }
    }

    /// Writes its memory to the start of `bytes`.
    #[inline(always)]
    fn store_bytes(self, bytes: &mut [u8]) {
        // SAFETY: the slice has just been cut to one vector, and `write` needs no alignment.
        unsafe { self.write(bytes[..size_of::<Self>()].as_mut_ptr().cast()) }
    }

    /// The aligned vectors within `words`.
    #[inline(always)]
    fn cast(words: &mut [u64]) -> &mut [Self] {
        // SAFETY: a vector is plain words, by this trait's contract.
        unsafe { words.align_to_mut().1 }
    }

    /// # Safety
    /// `from` must point to a vector's worth of words.
    #[inline(always)]
    unsafe fn read(from: *const u64) -> Self {
        // SAFETY: a vector is plain words, and the caller vouches for the pointer.
        unsafe { (*from.cast::<Unaligned<Self>>()).0 }
    }

    /// # Safety
    /// `to` must point to a vector's worth of writable words.
    #[inline(always)]
    unsafe fn write(self, to: *mut u64) {
        // SAFETY: a vector is plain words, and the caller vouches for the pointer.
        unsafe { (*to.cast::<Unaligned<Self>>()).0 = self }
    }

    /// Reads the first `count` lanes. What the others hold is unspecified.
    ///
    /// # Safety
    /// `count` must be in `1..=LANES`, and `from` must point to that many words.
    #[inline(always)]
    unsafe fn read_first(from: *const u64, count: usize) -> Self {
        const { assert!(Self::LANES <= 2, "wider vectors have more cases") };
        // SAFETY: each arm reads `count` words.
        unsafe { if count == Self::LANES { Self::read(from) } else { Self::splat(*from) } }
    }

    /// Writes the first `count` lanes.
    ///
    /// # Safety
    /// `count` must be in `1..=LANES`, and `to` must point to that many writable words.
    #[inline(always)]
    unsafe fn write_first(self, to: *mut u64, count: usize) {
        const { assert!(Self::LANES <= 2, "wider vectors have more cases") };
        // SAFETY: each arm writes `count` words, and a vector starts with its first lane.
        unsafe {
            if count == Self::LANES { self.write(to) } else { *to = *(&raw const self).cast() }
        }
    }
}

/// A vector at any address. The kernel has thousands of accesses, and `read_unaligned` would give the
/// compiler a copy and its checks to take apart for each.
#[repr(C, packed)]
struct Unaligned<V>(V);

/// Work that needs no rule, and so is compiled only once for each instruction set.
pub trait VectorJob {
    /// Must be `#[inline(always)]`.
    fn run<V: Vector>(self);
}

/// The lanes of a vector, and then zeros.
#[inline(always)]
pub fn lanes_of<V: Vector>(vector: V) -> [u64; MAX_LANES] {
    let mut lanes = [0; MAX_LANES];
    vector.store(&mut lanes);
    lanes
}

/// Moves word `w` of the first `count` vectors to vector `w % count`. `count` is a power of two.
/// With as many vectors as lanes, this transposes a square.
#[inline(always)]
pub fn deinterleave<V: Vector>(vectors: &mut [V; MAX_LANES], count: usize) {
    for _ in 0..count.ilog2() {
        let old = *vectors;
        for i in 0..count / 2 {
            [vectors[i], vectors[count / 2 + i]] = V::unzip([old[2 * i], old[2 * i + 1]]);
        }
    }
}

/// Undoes [`deinterleave`].
#[inline(always)]
pub fn interleave<V: Vector>(vectors: &mut [V; MAX_LANES], count: usize) {
    for _ in 0..count.ilog2() {
        let old = *vectors;
        for i in 0..count / 2 {
            [vectors[2 * i], vectors[2 * i + 1]] = V::zip([old[i], old[count / 2 + i]]);
        }
    }
}

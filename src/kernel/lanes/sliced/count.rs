//! Counting cells on all the boards of a block at once.
//!
//! The counts are sliced too, with a vector for each binary digit. Slices go into the lowest digit
//! in pairs, through a full adder, and its carries go into the next digit in pairs, and so on. That
//! takes one adder for each slice, however many digits there are.

use super::{MAX_CELLS, Slice};
use crate::kernel::circuit::sum::{Sum, add};
use crate::kernel::vector::{MAX_LANES, Vector, VectorJob};
use crate::word::WORD;

/// The lowest digits stay in registers, and take a group of slices at a time.
const LOW_DIGITS: usize = 3;
pub const GROUP: usize = 1 << LOW_DIGITS;
/// The digits of a count that lie above the low ones. They can count a group for each cell.
const HIGH_DIGITS: usize = MAX_CELLS.ilog2() as usize + 1;

/// A count for each bit of a vector.
pub struct Counter<V> {
    low: [V; LOW_DIGITS],
    high: [V; HIGH_DIGITS],
    /// For each digit that is set in `groups`, a carry that waits for another.
    unpaired: [V; HIGH_DIGITS],
    groups: usize,
}

impl<V: Vector> Counter<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(0);
        Counter { low: [zero; _], high: [zero; _], unpaired: [zero; _], groups: 0 }
    }

    #[inline(always)]
    pub fn add(&mut self, mut carries: [V; GROUP]) {
        unroll!(adder in [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (2, 0)] {
            let (digit, pair) = adder;
            Sum { ones: self.low[digit], twos: carries[pair] } =
                add(self.low[digit], carries[2 * pair], carries[2 * pair + 1]);
        });
        let (mut carry, pairs) = (carries[0], self.groups.trailing_ones() as usize);
        for digit in 0..pairs {
            Sum { ones: self.high[digit], twos: carry } =
                add(self.high[digit], self.unpaired[digit], carry);
        }
        self.unpaired[pairs] = carry;
        self.groups += 1;
    }

    /// Gives the first boards their counts.
    #[inline(always)]
    pub fn finish(self, counts: &mut [u64]) {
        let (mut carry, high_digits) = (V::splat(0), (2 * self.groups + 1).ilog2() as usize);
        let mut digits = [[0; MAX_LANES]; LOW_DIGITS + HIGH_DIGITS];
        for (low, lanes) in self.low.iter().zip(&mut digits) {
            low.store(lanes);
        }
        for digit in 0..high_digits {
            let waits = V::splat((self.groups as u64 >> digit & 1).wrapping_neg());
            let Sum { ones, twos } = add(self.high[digit], self.unpaired[digit].and(waits), carry);
            ones.store(&mut digits[LOW_DIGITS + digit]);
            carry = twos;
        }
        spell_out(&digits[..LOW_DIGITS + high_digits], counts);
    }
}

/// Turns sliced digits into a number for each board. Each fits 16 bits, so a word takes four at once.
#[inline(always)]
fn spell_out(digits: &[Slice], counts: &mut [u64]) {
    const QUARTERS: u64 = 0x0001_0001_0001_0001;
    for (lane, counts) in counts.chunks_mut(WORD).enumerate() {
        // Word `i` has the boards `i`, `i + 16`, `i + 32` and `i + 48`.
        let mut words = [0; 16];
        for digit in digits.iter().take(16).rev() {
            for (board, word) in words.iter_mut().enumerate() {
                *word = *word << 1 | digit[lane] >> board & QUARTERS;
            }
        }
        for (quarter, counts) in counts.chunks_mut(16).enumerate() {
            for (count, word) in counts.iter_mut().zip(words) {
                *count = word >> (16 * quarter) & 0xffff;
            }
        }
    }
}

/// What each board is compared with.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A board without live cells.
    Dead,
    /// The cells of one board.
    Shared(&'a [bool]),
    /// The board in the same place of another block.
    Each(&'a [Slice]),
}

impl Target<'_> {
    #[inline(always)]
    fn cell<V: Vector>(self, cell: usize, word: usize) -> V {
        match self {
            Target::Dead => V::splat(0),
            Target::Shared(cells) => V::splat(u64::from(cells[cell]).wrapping_neg()),
            Target::Each(block) => V::load(&block[cell][word..]),
        }
    }
}

/// Counts the cells in which each board differs from its target.
pub struct Count<'a> {
    pub block: &'a [Slice],
    pub target: Target<'a>,
    /// A place for each board.
    pub counts: &'a mut [u64],
}

impl VectorJob for Count<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        for (part, counts) in self.counts.chunks_mut(V::LANES * WORD).enumerate() {
            let (word, mut counter) = (part * V::LANES, Counter::<V>::new());
            for (first, slices) in (0..).step_by(GROUP).zip(self.block.chunks(GROUP)) {
                let mut group = [V::splat(0); GROUP];
                for (at, slice) in slices.iter().enumerate() {
                    group[at] = V::load(&slice[word..]).xor(self.target.cell(first + at, word));
                }
                counter.add(group);
            }
            counter.finish(counts);
        }
    }
}

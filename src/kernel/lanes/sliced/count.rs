//! Counting cells on all the boards of a block at once.
//!
//! The counts are sliced too, with a vector for each binary digit. Slices go into the lowest digit
//! in pairs, through a full adder, and its carries go into the next digit in pairs, and so on. That
//! takes one adder for each slice, however many digits there are.

use super::{MAX_CELLS, Slice};
use crate::kernel::circuit::sum::{Sum, add};
use crate::kernel::vector::{MAX_LANES, Vector, VectorJob};
use crate::word::WORD;

const DIGITS: usize = MAX_CELLS.ilog2() as usize + 1;
/// The lowest digits stay in registers, and take a group of slices at a time.
const LOW_DIGITS: usize = 3;
const GROUP: usize = 1 << LOW_DIGITS;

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
        let groups = self.block.len().div_ceil(GROUP).next_power_of_two();
        let top = (groups * GROUP).ilog2() as usize;
        for (part, counts) in self.counts.chunks_mut(V::LANES * WORD).enumerate() {
            let word = part * V::LANES;
            let (mut digits, mut unpaired) = ([V::splat(0); DIGITS], [V::splat(0); DIGITS]);
            let mut low = [V::splat(0); LOW_DIGITS];
            // With zeros up to a power of two, only the top digit is left unpaired.
            for group in 0..groups {
                let mut carries = [V::splat(0); GROUP];
                let first = group * GROUP;
                match (self.block.get(first..first + GROUP), self.target) {
                    (Some(slices), Target::Dead) => {
                        unroll!(at in [0, 1, 2, 3, 4, 5, 6, 7] {
                            carries[at] = V::load(&slices[at][word..]);
                        });
                    }
                    _ => {
                        for (cell, carry) in (first..self.block.len()).zip(&mut carries) {
                            *carry = V::load(&self.block[cell][word..])
                                .xor(self.target.cell(cell, word));
                        }
                    }
                }
                unroll!(adder in [0, 1, 2, 3, 4, 5, 6] {
                    let (digit, pair) = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (2, 0)][adder];
                    Sum { ones: low[digit], twos: carries[pair] } =
                        add(low[digit], carries[2 * pair], carries[2 * pair + 1]);
                });
                let (mut carry, paired) = (carries[0], LOW_DIGITS + group.trailing_ones() as usize);
                for digit in LOW_DIGITS..paired {
                    Sum { ones: digits[digit], twos: carry } =
                        add(digits[digit], unpaired[digit], carry);
                }
                unpaired[paired] = carry;
            }
            digits[..LOW_DIGITS].copy_from_slice(&low);
            digits[top] = unpaired[top];

            counts.fill(0);
            for (digit, bits) in digits[..=top].iter().enumerate() {
                let mut lanes = [0; MAX_LANES];
                bits.store(&mut lanes);
                for (counts, lane) in counts.chunks_mut(WORD).zip(lanes) {
                    for (board, count) in counts.iter_mut().enumerate() {
                        *count |= (lane >> board & 1) << digit;
                    }
                }
            }
        }
    }
}

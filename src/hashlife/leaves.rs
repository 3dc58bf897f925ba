//! The bottom of the recursion: squares of four leaves, stepped by the kernel.
//!
//! Each lane of a vector holds a row of two such squares, side by side. Whatever leaks between
//! them spoils one more cell of their borders in each generation, and the middles stay exact.

use super::node::{LEAF_SIDE, Leaf, Quadrants};
use super::store::Store;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::lanes::column::{LaneJob, advance_within_lanes};
use crate::kernel::vector::{MAX_LANES, Vector};

const SIDE: usize = 2 * LEAF_SIDE;
/// The cells around the middle of a square, and so the most generations.
const BORDER: usize = LEAF_SIDE / 2;

/// Finds the middle of each square, some generations later.
pub struct Middles<'a> {
    pub store: &'a Store,
    pub squares: &'a [Quadrants],
    /// Up to 8.
    pub generations: usize,
    /// One for each square.
    pub middles: &'a mut [Leaf],
}

impl LaneJob for Middles<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, circuit: &AnyCircuit) {
        // Four of these are the same four rows of the four leaves that lie across a lane.
        let mut words = [[0; MAX_LANES]; SIDE];
        let mut rows = [V::splat(0); SIDE];
        let groups = self.squares.chunks(2 * V::LANES).zip(self.middles.chunks_mut(2 * V::LANES));
        for (squares, middles) in groups {
            for (index, square) in squares.iter().enumerate() {
                let (lane, half) = (index / 2 % V::LANES, index % 2);
                for (quadrant, &id) in square.iter().enumerate() {
                    let first = quadrant / 2 * LEAF_SIDE + 2 * half + quadrant % 2;
                    for (block, &word) in self.store.leaf(id).0.iter().enumerate() {
                        words[first + 4 * block][lane] = word;
                    }
                }
            }
            for (rows, [a, b, c, d]) in rows.as_chunks_mut().0.iter_mut().zip(words.as_chunks().0) {
                *rows = transpose([V::load(a), V::load(b), V::load(c), V::load(d)]);
            }
            for left in (0..self.generations.min(BORDER)).rev() {
                advance_within_lanes(
                    circuit,
                    &mut rows[BORDER - left - 1..SIDE - BORDER + left + 1],
                );
            }
            for (block, [a, b, c, d]) in
                rows[BORDER..SIDE - BORDER].as_chunks().0.iter().enumerate()
            {
                let [first, _, second, _] =
                    transpose([a.shr(BORDER), b.shr(BORDER), c.shr(BORDER), d.shr(BORDER)]);
                first.store(&mut words[block]);
                second.store(&mut words[4 + block]);
            }
            for (index, middle) in middles.iter_mut().enumerate() {
                let (lane, half) = (index / 2 % V::LANES, index % 2);
                middle.0 = core::array::from_fn(|block| words[4 * half + block][lane]);
            }
        }
    }
}

/// In each lane, takes the four words as a 4x4 matrix of 16-bit fields, and transposes it.
#[inline(always)]
fn transpose<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let ([a, c], [b, d]) = (swap(a, c, 32, 0xffff_ffff), swap(b, d, 32, 0xffff_ffff));
    let ([a, b], [c, d]) = (swap(a, b, 16, 0xffff_0000_ffff), swap(c, d, 16, 0xffff_0000_ffff));
    [a, b, c, d]
}

/// Swaps the bits of `second` that are in `mask` with those of `first` that lie `shift` higher.
#[inline(always)]
fn swap<V: Vector>(first: V, second: V, shift: usize, mask: u64) -> [V; 2] {
    let differ = first.shr(shift).xor(second).and(V::splat(mask));
    [first.xor(differ.shl(shift)), second.xor(differ)]
}

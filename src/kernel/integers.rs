//! Between an `i32` for each cell, as LeetCode and many callers hold them, and a board's rows of bits.

use super::vector::{MAX_LANES, Vector, VectorJob, lanes_of};
use crate::word::{WORD, low_bits, merge};

/// Finds the bitwise OR of all cells, which is 0 or 1 only if each of them is.
pub struct Union<'a> {
    pub cells: &'a [i32],
    pub union: &'a mut i32,
}

impl VectorJob for Union<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        *self.union = self.cells.iter().fold(0, |union, cell| union | cell);
    }
}

/// Packs whole rows of cells into rows of words, and leaves their padding alone.
pub struct Pack<'a> {
    pub cells: &'a [i32],
    /// The cells in a row, of which there must be some.
    pub width: usize,
    pub words: &'a mut [u64],
    pub stride: usize,
    /// Whether every cell was 0 or 1. If not, the words mean nothing.
    pub is_valid: &'a mut bool,
}

impl VectorJob for Pack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (mut union, mut union_of_rest) = (V::splat(0), 0);
        for (cells, row) in self.cells.chunks(self.width).zip(self.words.chunks_mut(self.stride)) {
            let (whole, rest) = cells.as_chunks::<WORD>();
            for (word, cells) in row.iter_mut().zip(whole) {
                *word = pack(cells, &mut union);
            }
            if !rest.is_empty() {
                let (vectors, singles) = rest.split_at(rest.len() & !(2 * V::LANES - 1));
                let mut bits = pack(vectors, &mut union);
                for (at, &cell) in (vectors.len()..).zip(singles) {
                    (bits, union_of_rest) = (bits | (cell as u64) << at, union_of_rest | cell);
                }
                merge(&mut row[whole.len()], low_bits(rest.len()), bits);
            }
        }
        let other_bits = lanes_of(union.and_not(V::from_halves(|_| 1)));
        *self.is_valid = other_bits == [0; MAX_LANES] && union_of_rest & !1 == 0;
    }
}

/// Packs whole vectors of cells, up to a word's worth.
#[inline(always)]
fn pack<V: Vector>(cells: &[i32], union: &mut V) -> u64 {
    let mut bits = 0;
    for (index, cells) in cells.chunks_exact(2 * V::LANES).enumerate() {
        let vector = V::from_halves(|at| cells[at] as u32);
        *union = union.or(vector);
        bits |= vector.pack_halves() << (index * 2 * V::LANES);
    }
    bits
}

/// Undoes [`Pack`].
pub struct Unpack<'a> {
    pub words: &'a [u64],
    pub stride: usize,
    pub cells: &'a mut [i32],
    /// The cells in a row, of which there must be some.
    pub width: usize,
}

impl VectorJob for Unpack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        for (cells, row) in self.cells.chunks_mut(self.width).zip(self.words.chunks(self.stride)) {
            let (whole, rest) = cells.as_chunks_mut::<WORD>();
            for (cells, &word) in whole.iter_mut().zip(row) {
                unpack::<V>(word, cells);
            }
            if !rest.is_empty() {
                unpack::<V>(row[whole.len()], rest);
            }
        }
    }
}

/// Unpacks as many of a word's cells as `cells` holds.
#[inline(always)]
fn unpack<V: Vector>(mut bits: u64, cells: &mut [i32]) {
    let mut vectors = cells.chunks_exact_mut(2 * V::LANES);
    for cells in &mut vectors {
        cells.copy_from_slice(&V::choose(bits, [0, 1]).halves()[..2 * V::LANES]);
        bits >>= 2 * V::LANES;
    }
    for (at, cell) in vectors.into_remainder().iter_mut().enumerate() {
        *cell = (bits >> at & 1) as i32;
    }
}

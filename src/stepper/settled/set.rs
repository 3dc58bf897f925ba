//! A set of a board's tiles, with a bit for each.

use core::ops::Range;

use alloc::vec::Vec;

use super::tiling::{TileIndex, Tiling};
use crate::error::Error;
use crate::kernel::lanes::tile::Directions;
use crate::memory::zeros;
use crate::word::{WORD, cell_mask, ones, words_for};

pub struct TileSet {
    tiling: Tiling,
    /// Each row of tiles starts a word.
    words: Vec<u64>,
    stride: usize,
}

impl TileSet {
    pub fn bytes(tiling: &Tiling) -> usize {
        (words_for(tiling.across.tiles) * size_of::<u64>()).saturating_mul(tiling.down.tiles)
    }

    pub fn new(tiling: Tiling) -> Result<TileSet, Error> {
        let words = zeros(TileSet::bytes(&tiling) / size_of::<u64>())?;
        Ok(TileSet { tiling, words, stride: words_for(tiling.across.tiles) })
    }

    pub fn len(&self) -> usize {
        self.len_in(0..self.tiling.down.tiles)
    }

    pub fn len_in(&self, rows: Range<usize>) -> usize {
        let words = &self.words[rows.start * self.stride..rows.end * self.stride];
        words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The tiles in the set, in row order.
    pub fn places(&self) -> impl Iterator<Item = TileIndex> {
        self.places_in(0..self.tiling.down.tiles)
    }

    #[inline]
    pub fn places_in(&self, rows: Range<usize>) -> impl Iterator<Item = TileIndex> {
        let (mut at, end) = (rows.start * self.stride, rows.end * self.stride);
        let (mut first, mut bits) = (TileIndex::default(), ones(0));
        core::iter::from_fn(move || {
            loop {
                if let Some(bit) = bits.next() {
                    return Some(TileIndex { column: first.column + bit, ..first });
                }
                at += self.words[at..end].iter().position(|&word| word != 0)?;
                first = TileIndex { row: at / self.stride, column: at % self.stride * WORD };
                bits = ones(self.words[at]);
                at += 1;
            }
        })
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn fill(&mut self) {
        for (word, index) in self.words.iter_mut().zip((0..self.stride).cycle()) {
            *word = cell_mask(self.tiling.across.tiles, index);
        }
    }

    /// Returns whether the tile is new to the set.
    pub fn insert(&mut self, TileIndex { row, column }: TileIndex) -> bool {
        let (word, bit) =
            (&mut self.words[row * self.stride + column / WORD], 1 << (column % WORD));
        core::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline]
    pub fn insert_around(&mut self, place: TileIndex, mut directions: Directions) {
        let columns = self.tiling.across.around(place.column);
        for row in self.tiling.down.around(place.row) {
            let words = &mut self.words[row * self.stride..];
            for column in columns {
                words[column / WORD] |= u64::from(directions & 1) << (column % WORD);
                directions >>= 1;
            }
        }
    }

    pub fn insert_all(&mut self, other: &TileSet) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }
}

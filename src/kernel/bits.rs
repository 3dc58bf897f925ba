//! Between a board's rows and a *stream* of bits, in which row follows row with no padding.
//!
//! A stream is a run of little-endian integers, its *elements*, which is held eight bytes at a time.

use super::vector::{MAX_LANES, Vector, VectorJob};
use crate::word::{WORD, low_bits, merge, read_at, words_for};

/// The words of a stream that are taken at a time. They lie on the stack, of which firmware has little.
pub const STREAM_WORDS: usize = if cfg!(target_pointer_width = "64") { 1024 } else { 32 };

/// Whole vectors, which leave room for a vector to be read or written past the bits in use.
#[repr(align(64))]
pub struct Stream(pub [[u8; 8]; STREAM_WORDS + 2 * MAX_LANES]);

/// A board's words, and where its cells lie in a stream.
pub struct Transfer<'a, Words> {
    pub words: Words,
    pub stride: usize,
    /// Neither the width nor the height is 0, and that many cells fit the stream.
    pub width: usize,
    pub height: usize,
    pub stream: &'a mut Stream,
    /// The bit of the stream at which the cells start.
    pub first_bit: usize,
    /// The bits in an element, if each has its first cell in its top bit. Otherwise it is 1.
    pub reversed_bits: usize,
}

impl<Words> Transfer<'_, Words> {
    /// The width and the height to work with. Rows with nothing between them are one long row.
    #[inline(always)]
    fn size(&self) -> (usize, usize) {
        match self.stride.checked_mul(WORD) == Some(self.width) {
            true => (self.width * self.height, 1),
            false => (self.width, self.height),
        }
    }

    /// Turns the elements into the words of a board, or those back into elements. Either reverses
    /// groups of bits, by exchanging neighbouring bits, then pairs of bits, and so on.
    #[inline(always)]
    fn reorder<V: Vector>(&mut self) {
        let distances = (self.reversed_bits - 1) ^ if cfg!(target_endian = "big") { 56 } else { 0 };
        let bits = if distances == 0 { 0 } else { self.first_bit + self.width * self.height };
        let len = bits.div_ceil(V::LANES * WORD) * size_of::<V>();
        for bytes in self.stream.0.as_flattened_mut()[..len].chunks_exact_mut(size_of::<V>()) {
            let mut bits = V::load_bytes(bytes);
            unroll!(distance in [1, 2, 4, 8, 16, 32] {
                if distances & distance != 0 {
                    let lower = V::splat(u64::MAX / ((1 << distance) + 1));
                    bits = lower.select(bits.shr(distance), bits.shl(distance));
                }
            });
            bits.store_bytes(bytes);
        }
    }
}

/// Fills the board from the stream, and leaves its padding alone.
impl VectorJob for Transfer<'_, &mut [u64]> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        self.reorder::<V>();
        let (width, height) = self.size();
        let (whole, rest) = (width / WORD, width % WORD);
        for (y, row) in self.words.chunks_mut(self.stride.max(whole)).take(height).enumerate() {
            let start = self.first_bit + y * width;
            let (stream, shift) = (&self.stream.0[start / WORD..], start % WORD);
            let mut vectors = row[..whole].chunks_exact_mut(V::LANES);
            for (index, words) in (&mut vectors).enumerate() {
                cells_at::<V>(&stream[index * V::LANES..], shift).store(words);
            }
            let words = vectors.into_remainder();
            V::store_pair_within([cells_at(&stream[whole - words.len()..], shift); 2], words);
            if rest != 0 {
                let last = [stream[whole], stream[whole + 1]].map(u64::from_ne_bytes);
                merge(&mut row[whole], low_bits(rest), read_at(&last, shift));
            }
        }
    }
}

/// A vector of the stream's cells, from bit `shift` of its first word on.
#[inline(always)]
fn cells_at<V: Vector>(stream: &[[u8; 8]], shift: usize) -> V {
    let bytes = stream[..V::LANES + 1].as_flattened();
    V::load_bytes(bytes).shr(shift).or(V::load_bytes(&bytes[8..]).shl(1).shl(WORD - 1 - shift))
}

/// Fills the stream from the board. The bits before and after the cells mean nothing.
impl VectorJob for Transfer<'_, &[u64]> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (width, height) = self.size();
        for y in 0..height {
            let (row, start) = (&self.words[y * self.stride..], self.first_bit + y * width);
            let (stream, shift) = (&mut self.stream.0[start / WORD..], start % WORD);
            // The row before ends in this word. What spills past a row is overwritten in its turn.
            let first = u64::from_ne_bytes(stream[0]) & low_bits(shift) | row[0] << shift;
            let mut before = V::splat(0);
            for at in (0..words_for(shift + width).div_ceil(V::LANES)).map(|it| it * V::LANES) {
                let cells = match row.get(at..at + V::LANES) {
                    Some(words) => V::load(words),
                    None => V::load_within(row, at),
                };
                let carried = cells.lanes_up(before).shr(1).shr(WORD - 1 - shift);
                cells.shl(shift).or(carried).store_bytes(stream[at..].as_flattened_mut());
                before = cells;
            }
            stream[0] = first.to_ne_bytes();
        }
        self.reorder::<V>();
    }
}

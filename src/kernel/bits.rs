//! Between a board's rows and a *stream* of bits, in which row follows row with no padding.
//!
//! A stream is a run of little-endian integers, its *elements*, which is held eight bytes at a time.

use super::vector::{MAX_LANES, Vector, VectorJob};
use crate::word::{WORD, low_bits, merge};

/// The words of a stream that are taken at a time.
pub const STREAM_WORDS: usize = 256;

/// Whole vectors, which leave room for a word to be read or written past the bits in use.
#[repr(align(64))]
pub struct Stream(pub [[u8; 8]; STREAM_WORDS + MAX_LANES]);

/// A board's words, and where its cells lie in a stream.
pub struct Transfer<'a, Words> {
    pub words: Words,
    pub stride: usize,
    /// Neither is 0, and the cells fit the stream.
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

    /// Reverses each element, by exchanging its neighbouring bits, then pairs of bits, and so on.
    #[inline(always)]
    fn reverse_elements<V: Vector>(&mut self) {
        let len = (self.first_bit + self.width * self.height).div_ceil(V::LANES * WORD);
        let bytes = &mut self.stream.0.as_flattened_mut()[..len * size_of::<V>()];
        unroll!(distance in [1, 2, 4, 8, 16, 32] {
            if distance >= self.reversed_bits {
                return;
            }
            let lower = V::splat(u64::MAX / ((1 << distance) + 1));
            for bytes in bytes.chunks_exact_mut(size_of::<V>()) {
                let bits = V::load_bytes(bytes);
                bits.and(lower).shl(distance).or(bits.shr(distance).and(lower)).store_bytes(bytes);
            }
        });
    }
}

/// Fills the board from the stream, and leaves its padding alone.
impl VectorJob for Transfer<'_, &mut [u64]> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        self.reverse_elements::<V>();
        let (width, height) = self.size();
        let (whole, rest) = (width / WORD, width % WORD);
        for (y, row) in self.words.chunks_mut(self.stride.max(whole)).take(height).enumerate() {
            let start = self.first_bit + y * width;
            let (stream, shift) = (&self.stream.0[start / WORD..][..whole + 2], start % WORD);
            let cells = |at: usize| {
                let [low, high] = [stream[at], stream[at + 1]].map(u64::from_le_bytes);
                low >> shift | high << 1 << (WORD - 1 - shift)
            };
            for (at, word) in row[..whole].iter_mut().enumerate() {
                *word = cells(at);
            }
            if rest != 0 {
                merge(&mut row[whole], low_bits(rest), cells(whole));
            }
        }
    }
}

/// Fills the stream from the board. The bits before and after the cells mean nothing.
impl VectorJob for Transfer<'_, &[u64]> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let (width, height) = self.size();
        let (whole, rest) = (width / WORD, width % WORD);
        // The cells that have not yet filled a word of the stream.
        let mut pending = 0;
        for (y, row) in self.words.chunks(self.stride.max(whole)).take(height).enumerate() {
            let start = self.first_bit + y * width;
            let (stream, shift) = (&mut self.stream.0[start / WORD..][..whole + 2], start % WORD);
            let left_over = |cells: u64| cells >> 1 >> (WORD - 1 - shift);
            for (bytes, &cells) in stream.iter_mut().zip(&row[..whole]) {
                *bytes = (pending | cells << shift).to_le_bytes();
                pending = left_over(cells);
            }
            let cells = if rest == 0 { 0 } else { row[whole] & low_bits(rest) };
            let last = [pending | cells << shift, left_over(cells)];
            [stream[whole], stream[whole + 1]] = last.map(u64::to_le_bytes);
            pending = if shift + rest < WORD { last[0] } else { last[1] };
        }
        self.reverse_elements::<V>();
    }
}

//! Between a byte for each cell, as callers hold them, and a board's rows of bits.
//!
//! The bytes of all rows form one run. Each access takes a whole word's or vector's worth, even at
//! the end of a row, where it reaches into the next one. Only at the end of the run is it cut short.

use super::vector::{Vector, VectorJob};
use crate::word::{WORD, low_bits, merge, read_at, words_for};

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// One of a caller's cells. It may hold anything, but only 0 and 1 are ever written to it, so it
/// can stand for a `bool`. That is why nothing outside this file can make one.
#[repr(transparent)]
pub struct Byte(u8);

/// The values of these cells.
#[inline(always)]
pub fn values(cells: &[Byte]) -> &[u8] {
    // SAFETY: a `Byte` is laid out as a `u8`.
    unsafe { core::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}

/// Whether every cell is 0 or 1.
pub fn are_valid(cells: &[Byte]) -> bool {
    // A search would stop early, and so not be vectorised. Memory serves several streams faster
    // than one.
    const STREAMS: usize = 8;
    let (lines, _) = values(cells).as_chunks::<WORD>();
    let (len, mut union) = (lines.len() / STREAMS, [0; WORD]);
    for at in 0..len {
        for stream in 0..STREAMS {
            union.iter_mut().zip(lines[stream * len + at]).for_each(|(any, cell)| *any |= cell);
        }
    }
    let union_of = |bytes: &[u8]| bytes.iter().fold(0, |any, cell| any | cell);
    union_of(&union) | union_of(&values(cells)[STREAMS * len * WORD..]) <= 1
}

/// Whether every byte of a vector is 0 or 1.
#[inline(always)]
pub fn is_valid<V: Vector>(bytes: V) -> bool {
    let mut lanes = [0; WORD / 8];
    bytes.store(&mut lanes);
    lanes.iter().all(|lane| lane & !LOW_BITS == 0)
}

/// Replaces each of `vectors` with `merge` of it and the next vector of cells. The cells must reach
/// into the last of them, and have zeros past their end.
#[inline(always)]
pub fn read_into<V: Vector>(cells: &[Byte], vectors: &mut [V], mut merge: impl FnMut(V, V) -> V) {
    let whole = vectors.len().min(cells.len() / size_of::<V>());
    let (body, tail) = vectors.split_at_mut(whole);
    for (vector, bytes) in body.iter_mut().zip(values(cells).chunks_exact(size_of::<V>())) {
        *vector = merge(*vector, V::load_bytes(bytes));
    }
    if let [last] = tail {
        *last = merge(*last, V::load_bytes(&padded(cells, whole * size_of::<V>())));
    }
}

/// Writes this bit of each byte of `vectors` to the cells, as far as those go.
#[inline(always)]
pub fn write_bit<V: Vector>(vectors: &[V], bit: usize, cells: &mut [Byte]) {
    for (index, vector) in vectors.iter().enumerate() {
        let mut lanes = [0; WORD / 8];
        vector.shr(bit).and(V::splat(LOW_BITS)).store(&mut lanes);
        let bytes = lanes.map(u64::to_ne_bytes);
        write(&bytes.as_flattened()[..size_of::<V>()], cells, index * size_of::<V>());
    }
}

#[cold]
fn padded(cells: &[Byte], at: usize) -> [u8; WORD] {
    let (rest, mut bytes) = (values(cells).get(at..).unwrap_or_default(), [0; WORD]);
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

/// `bytes` must each be 0 or 1.
#[inline(always)]
fn write(bytes: &[u8], cells: &mut [Byte], at: usize) {
    // SAFETY: a `Byte` is laid out as a `u8`, and both callers give only 0 and 1.
    let cells = unsafe { core::slice::from_raw_parts_mut(cells.as_mut_ptr().cast(), cells.len()) };
    match cells.get_mut(at..at + bytes.len()) {
        Some(whole) => whole.copy_from_slice(bytes),
        None => {
            let rest = cells.get_mut(at..).unwrap_or_default();
            rest.copy_from_slice(&bytes[..rest.len()]);
        }
    }
}

/// Packs whole rows of cells into rows of words, and leaves their padding alone.
pub struct Pack<'a> {
    pub cells: &'a [Byte],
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
        let Pack { cells, width, words, stride, .. } = self;
        let mut union = V::splat(0);
        for (start, row) in (0..cells.len()).step_by(width).zip(words.chunks_mut(stride)) {
            let (whole, _) = values(&cells[start..][..width]).as_chunks();
            let (body, tail) = row[..words_for(width)].split_at_mut(whole.len());
            for (word, bytes) in body.iter_mut().zip(whole) {
                *word = pack_word(bytes, &mut union);
            }
            if let [last] = tail {
                let at = start + whole.len() * WORD;
                let bits = match values(&cells[at..]).first_chunk() {
                    Some(bytes) => pack_word(bytes, &mut union),
                    None => pack_word(&padded(cells, at), &mut union),
                };
                merge(last, low_bits(width % WORD), bits);
            }
        }
        *self.is_valid = is_valid(union);
    }
}

#[inline(always)]
fn pack_word<V: Vector>(bytes: &[u8; WORD], union: &mut V) -> u64 {
    for part in bytes.chunks_exact(size_of::<V>()) {
        *union = union.or(V::load_bytes(part));
    }
    V::pack(bytes)
}

/// Undoes [`Pack`].
pub struct Unpack<'a> {
    pub words: &'a [u64],
    pub stride: usize,
    pub cells: &'a mut [Byte],
    /// The cells in a row, of which there must be some.
    pub width: usize,
}

impl VectorJob for Unpack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Unpack { words, stride, cells, width } = self;
        for (start, row) in (0..cells.len()).step_by(width).zip(words.chunks(stride)) {
            // A store across two cache lines is slow, so a long row's later ones start on a line.
            let (row, address) = (&row[..words_for(width)], cells[start..].as_ptr().addr());
            let second = if width < 8 * WORD { WORD } else { WORD - address % WORD };
            // What spills into the next row is overwritten in its turn.
            write(&V::unpack(row[0]), cells, start);
            let lines = cells[start..][second.min(width)..width].as_chunks_mut::<WORD>().0;
            let rest = second + lines.len() * WORD;
            for (line, pair) in lines.iter_mut().zip(row.windows(2)) {
                let word = pair[0] >> 1 >> (second - 1) | pair[1] << (WORD - second);
                write(&V::unpack(word), line, 0);
            }
            if rest < width {
                write(&V::unpack(read_at(row, rest)), cells, start + rest);
            }
        }
    }
}

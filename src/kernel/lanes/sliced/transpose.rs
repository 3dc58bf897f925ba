//! Between a byte for each cell, board after board, and a block.
//!
//! A *group* is the 64 boards that share one word of each slice. Eight boards, shifted by 0 to 7
//! bits, merge into one run of bytes with a bit for each board in every byte. A group gives eight
//! such runs. Transposing their bytes, lane by lane, turns each lane into one cell of all 64 boards.
//!
//! The runs are gathered on the stack, so that the caller's cells are visited in order.

use super::Slice;
use crate::kernel::bytes::{self, Byte};
use crate::kernel::vector::{MAX_LANES, Vector, VectorJob};
use crate::word::WORD;

/// The most cells of each board that are merged at a time.
const STRETCH: usize = 1024;

/// The eight runs of a group, with a byte for each cell of a stretch.
#[repr(align(64))]
struct Runs([[u64; STRETCH / 8]; 8]);

/// Fills a block from the cells of its boards.
pub struct Pack<'a> {
    pub cells: &'a [Byte],
    /// A slice for each cell of a board, which must have some.
    pub block: &'a mut [Slice],
    /// Whether every cell was 0 or 1. If not, the block means nothing.
    pub is_valid: &'a mut bool,
}

impl VectorJob for Pack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (area, mut union) = (self.block.len(), V::splat(0));
        let runs = &mut Runs([[0; _]; _]).0;
        for (word, group) in (0..MAX_LANES).zip((0..self.cells.len()).step_by(WORD * area)) {
            for (stretch, slices) in self.block.chunks_mut(STRETCH).enumerate() {
                let vectors = slices.len().div_ceil(size_of::<V>());
                runs.iter_mut().for_each(|run| V::cast(run)[..vectors].fill(V::splat(0)));
                let starts = (group + stretch * STRETCH..self.cells.len()).step_by(area);
                for (board, start) in (0..WORD).zip(starts) {
                    let run = &mut V::cast(&mut runs[board / 8])[..vectors];
                    bytes::read_into(
                        &self.cells[start..],
                        run,
                        #[inline(always)]
                        |merged, cells| {
                            union = union.or(cells);
                            merged.or(cells.shl(board % 8))
                        },
                    );
                }
                transpose_bytes::<V>(runs, vectors);
                for (cell, slice) in slices.iter_mut().enumerate() {
                    slice[word] = runs[place_in_word(cell)][cell / 8];
                }
            }
        }
        *self.is_valid = bytes::is_valid(union);
    }
}

/// Undoes [`Pack`].
pub struct Unpack<'a> {
    /// A slice for each cell of a board, which must have some.
    pub block: &'a [Slice],
    pub cells: &'a mut [Byte],
}

impl VectorJob for Unpack<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (area, len) = (self.block.len(), self.cells.len());
        let runs = &mut Runs([[0; _]; _]).0;
        for (word, group) in (0..MAX_LANES).zip((0..len).step_by(WORD * area)) {
            // The last stretch spills into the next board, so it goes first and is overwritten.
            for (stretch, slices) in self.block.chunks(STRETCH).enumerate().rev() {
                let vectors = slices.len().div_ceil(size_of::<V>());
                for (cell, slice) in slices.iter().enumerate() {
                    runs[place_in_word(cell)][cell / 8] = slice[word];
                }
                transpose_bytes::<V>(runs, vectors);
                let starts = (group + stretch * STRETCH..len).step_by(area);
                for (board, start) in (0..WORD).zip(starts) {
                    let run = &V::cast(&mut runs[board / 8])[..vectors];
                    bytes::write_bit(run, board % 8, &mut self.cells[start..]);
                }
            }
        }
    }
}

/// Which byte of its word a cell is loaded into, counting from the least significant.
#[inline(always)]
fn place_in_word(cell: usize) -> usize {
    if cfg!(target_endian = "little") { cell % 8 } else { 7 - cell % 8 }
}

/// In each word of the first vectors, exchanges byte `i` of run `j` with byte `j` of run `i`.
#[inline(always)]
fn transpose_bytes<V: Vector>(runs: &mut [[u64; STRETCH / 8]; 8], vectors: usize) {
    const LOWER_HALVES: [u64; 3] = [0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff, 0xffff_ffff];
    for vector in 0..vectors.min(STRETCH / size_of::<V>()) {
        let (at, mut rows) = (vector * V::LANES, [V::splat(0); 8]);
        for (row, run) in rows.iter_mut().zip(&*runs) {
            *row = V::load(&run[at..]);
        }
        unroll!(round in [0, 1, 2] {
            let (distance, is_lower) = (1 << round, V::splat(LOWER_HALVES[round]));
            unroll!(pair in [0, 1, 2, 3] {
                let first = pair / distance * 2 * distance + pair % distance;
                let (a, b) = (rows[first], rows[first + distance]);
                let change = a.shr(8 * distance).xor(b).and(is_lower);
                (rows[first], rows[first + distance]) = (a.xor(change.shl(8 * distance)), b.xor(change));
            });
        });
        for (row, run) in rows.iter().zip(&mut *runs) {
            row.store(&mut run[at..]);
        }
    }
}

//! Copying a tile and its border out of a slab of a board, and writing its changes back.

use core::ops::Range;

use super::tiling::{TileIndex, Tiling};
use crate::kernel::lanes::tile::{HEIGHT, REACH, TileRows};
use crate::kernel::vector::MAX_LANES;
use crate::word::{WORD, low_bits, read_at, words_for};

/// A word for each row of a tile and its border, in each of several lanes.
pub type Bordered = [[u64; MAX_LANES]; REACH + HEIGHT + REACH];

/// Whole rows of tiles, which one thread advances.
pub struct Slab<'a> {
    pub tiling: Tiling,
    /// Whether opposite edges meet. Otherwise they are dead.
    pub wraps: bool,
    /// The rows of cells in `words`.
    pub rows: Range<usize>,
    pub words: &'a mut [u64],
    pub stride: usize,
    /// Copies of the [`REACH`] rows above, and then of those below, with no gaps.
    pub halos: &'a [u64],
}

impl Slab<'_> {
    /// Fills one lane. Returns whether the border reaches beyond a dead edge.
    #[inline]
    pub fn gather(&self, place: TileIndex, lane: usize, to: &mut Bordered) -> bool {
        let Tiling { across, down } = self.tiling;
        let (x, y) = (across.start(place.column), down.start(place.row));
        let is_inner = x >= REACH
            && x - REACH + WORD < across.cells
            && y >= self.rows.start + REACH
            && y + HEIGHT + REACH <= self.rows.end;
        if !is_inner {
            return self.gather_at_edge(place, lane, to);
        }
        let (x, y) = (x - REACH, y - REACH - self.rows.start);
        let mut at = y * self.stride + x / WORD;
        for lanes in to {
            let [low, high] = [self.words[at], self.words[at + 1]].map(u128::from);
            lanes[lane] = ((high << WORD | low) >> (x % WORD)) as u64;
            at += self.stride;
        }
        false
    }

    #[inline(never)]
    fn gather_at_edge(&self, place: TileIndex, lane: usize, to: &mut Bordered) -> bool {
        let Tiling { across, down } = self.tiling;
        let (x, rows) = (across.start(place.column), down.cells_of(place.row));
        let (width, on_board) = (across.cells, self.columns_on_board(x));
        let wrapped = (x + REACH * width - REACH) % width;
        for (lanes, y) in to.iter_mut().zip(rows.start..rows.end + 2 * REACH) {
            let row = self.row_above(y);
            lanes[lane] = match self.wraps {
                true => read_around(row, width, wrapped),
                false => {
                    read_at(row, x.saturating_sub(REACH)) << on_board.trailing_zeros() & on_board
                }
            };
        }
        !self.wraps && (on_board != u64::MAX || rows.start < REACH || rows.end + REACH > down.cells)
    }

    /// Fills one lane with ones where [`gather`](Slab::gather) finds the board, between dead edges.
    pub fn mask(&self, place: TileIndex, lane: usize, to: &mut Bordered) {
        let Tiling { across, down } = self.tiling;
        let columns = self.columns_on_board(across.start(place.column));
        for (lanes, y) in to.iter_mut().zip(down.start(place.row)..) {
            lanes[lane] = if (REACH..REACH + down.cells).contains(&y) { columns } else { 0 };
        }
    }

    /// The bits of a bordered row that are on the board, for a tile that starts at column `x`.
    fn columns_on_board(&self, x: usize) -> u64 {
        low_bits(self.tiling.across.cells - x + REACH) & !low_bits(REACH.saturating_sub(x))
    }

    /// The row that lies [`REACH`] above row `y`.
    #[inline]
    fn row_above(&self, y: usize) -> &[u64] {
        let (len, y) = (words_for(self.tiling.across.cells), y - self.rows.start);
        match y.checked_sub(REACH) {
            None => &self.halos[y * len..][..len],
            Some(own) if own < self.rows.len() => &self.words[own * self.stride..][..len],
            Some(_) => &self.halos[(y - self.rows.len()) * len..][..len],
        }
    }

    /// Flips some of a tile's own cells.
    #[inline]
    pub fn flip(&mut self, place: TileIndex, changes: &TileRows) {
        let Tiling { across, down } = self.tiling;
        let (columns, rows) = (across.cells_of(place.column), down.cells_of(place.row));
        let mut at = (rows.start - self.rows.start) * self.stride + columns.start / WORD;
        // A tile within one word has nothing for a next one, which may not exist.
        let next = (columns.end - 1) / WORD - columns.start / WORD;
        for change in &changes[..rows.len()] {
            let pair = u128::from(change >> REACH) << (columns.start % WORD);
            self.words[at] ^= pair as u64;
            self.words[at + next] ^= (pair >> WORD) as u64;
            at += self.stride;
        }
    }
}

/// A word of the cells from `start` on, going round the row as often as that takes.
#[inline]
fn read_around(row: &[u64], width: usize, start: usize) -> u64 {
    let mut filled = width - start;
    let mut bits = read_at(row, start) & low_bits(filled);
    while filled < WORD {
        bits |= (row[0] & low_bits(width)) << filled;
        filled += width;
    }
    bits
}

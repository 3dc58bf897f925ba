//! Noticing that a whole board has come back to an earlier state, without a copy of it.
//!
//! From some moment on, each tile is saved just before it first may change. The board is as it was
//! at that moment if every saved tile is. As in Brent's method, the journal is begun again after
//! ever longer spans, so that in the end one starts within the cycle and outlasts its period.

use alloc::vec::Vec;

use super::set::TileSet;
use super::tiling::{TileIndex, Tiling};
use crate::board::Board;
use crate::error::Error;
use crate::kernel::lanes::tile::TileRows;
use crate::memory::reserve_exact;
use crate::word::{low_bits, read_at};

type Entry = (TileIndex, TileRows);

pub struct Journal {
    tiling: Tiling,
    saved: TileSet,
    entries: Vec<Entry>,
    most_entries: usize,
    /// Whether it has every tile that has changed. Once it overflows, it waits for the next span.
    is_complete: bool,
    /// The generations since it was begun, and until it is begun again.
    age: u64,
    span: u64,
}

impl Journal {
    pub fn bytes(tiling: &Tiling, most_entries: usize) -> usize {
        most_entries.saturating_mul(size_of::<Entry>()).saturating_add(TileSet::bytes(tiling))
    }

    pub fn new(tiling: Tiling, most_entries: usize) -> Result<Journal, Error> {
        let (saved, mut entries) = (TileSet::new(tiling)?, Vec::new());
        reserve_exact(&mut entries, most_entries)?;
        Ok(Journal { tiling, saved, entries, most_entries, is_complete: false, age: 0, span: 0 })
    }

    /// Drops what it has, and begins after this many generations.
    pub fn reset(&mut self, span: u64) {
        (self.is_complete, self.age, self.span) = (false, 0, span);
    }

    /// Must be told of each step beforehand: which tiles it may change, or `None` for any.
    pub fn save(&mut self, board: &Board<&[u64]>, due: Option<&TileSet>) {
        if self.age >= self.span {
            self.reset(self.age.saturating_mul(2));
            self.saved.clear();
            self.entries.clear();
            self.is_complete = true;
        }
        let tiling = self.tiling;
        if self.is_complete && self.entries.len() < tiling.len() {
            self.is_complete = match due {
                Some(due) => due.places().all(|place| self.save_tile(board, place)),
                None if tiling.len() > self.most_entries => false,
                None => (0..tiling.len()).all(|index| self.save_tile(board, tiling.place(index))),
            };
        }
    }

    /// Returns whether there was room.
    fn save_tile(&mut self, board: &Board<&[u64]>, place: TileIndex) -> bool {
        if self.saved.insert(place) {
            if self.entries.len() == self.most_entries {
                return false;
            }
            let mut cells = TileRows::default();
            cells.iter_mut().zip(read(&self.tiling, board, place)).for_each(|(to, row)| *to = row);
            self.entries.push((place, cells));
        }
        true
    }

    /// Must be told of each step afterwards. Returns a multiple of the board's period, if it sees one.
    pub fn compare(&mut self, board: &Board<&[u64]>, generations: u64) -> Option<u64> {
        self.age += generations;
        if !self.is_complete {
            return None;
        }
        let differs = |(place, cells): &Entry| {
            read(&self.tiling, board, *place).zip(cells).any(|(row, &saved)| row != saved)
        };
        let Some(different) = self.entries.iter().position(differs) else { return Some(self.age) };
        // It will probably differ next time too.
        self.entries.swap(0, different);
        None
    }
}

/// The rows of a tile.
#[inline]
fn read(tiling: &Tiling, board: &Board<&[u64]>, place: TileIndex) -> impl Iterator<Item = u64> {
    let columns = tiling.across.cells_of(place.column);
    let (first, mask) = (columns.start, low_bits(columns.len()));
    tiling.down.cells_of(place.row).map(move |y| read_at(board.row_words(y), first) & mask)
}

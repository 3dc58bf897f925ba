//! Counting the live cells under each dot of a picture.

use core::ops::Range;

use alloc::vec::Vec;

use crate::block::{Block, Region};
use crate::board::Board;
use crate::engine::cells::Count;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::memory::zeros;
use crate::word::{WORD, or_at};

/// A count of live cells for each of `columns` x `rows` dots. A dot is a square of `1 << shift`
/// cells a side, and starts at a multiple of that.
pub struct Tally {
    /// The first cell of the top-left dot.
    left: i128,
    top: i128,
    shift: u32,
    columns: usize,
    rows: usize,
    /// In row order, if dots have several cells.
    counts: Vec<u128>,
    /// The dots, if they are single cells. Those are copied a word at a time instead of counted.
    cells: Option<Board>,
}

impl Tally {
    pub fn new(columns: usize, rows: usize, shift: u32) -> Result<Tally, Error> {
        let (counts, cells) = match shift {
            0 => (Vec::new(), Some(Board::new(columns, rows)?)),
            _ => (zeros(columns.saturating_mul(rows))?, None),
        };
        Ok(Tally { left: 0, top: 0, shift, columns, rows, counts, cells })
    }

    /// Forgets the counts, and moves the top-left dot to the cell `(left, top)`.
    pub fn reset(&mut self, left: i128, top: i128) {
        (self.left, self.top) = (left, top);
        self.counts.fill(0);
        self.cells.iter_mut().for_each(Board::clear);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn count(&self, column: usize, row: usize) -> u128 {
        match &self.cells {
            Some(cells) => cells.get(column, row).into(),
            None => self.counts[row * self.columns + column],
        }
    }

    /// The dots as a board, if each is one cell.
    pub fn cells(&self) -> Option<&Board> {
        self.cells.as_ref()
    }

    /// The columns of cells under the dots.
    pub fn cell_columns(&self) -> Range<i128> {
        self.left..self.left + ((self.columns as i128) << self.shift)
    }

    /// The rows of cells under the dots.
    pub fn cell_rows(&self) -> Range<i128> {
        self.top..self.top + ((self.rows as i128) << self.shift)
    }

    fn region(&self) -> Region {
        Region { columns: self.cell_columns(), rows: self.cell_rows() }
    }

    pub fn add_cells(&mut self, cells: &Driver) {
        cells.visit_counts(&self.region(), self.shift, &mut |count| match count {
            Count::Block(block) => self.add_block(&block),
            Count::Around((x, y), count) => self.add_count(x, y, count),
        });
    }

    pub fn add_block(&mut self, block: &Block<'_>) {
        match &mut self.cells {
            Some(cells) if block.cells.width() > WORD => {
                block.add_to(cells.view_mut(), (self.left, self.top));
            }
            _ => block.for_each_word(&self.region(), |x, y, bits| self.add_word(x, y, bits)),
        }
    }

    /// Adds to the dot over a cell, if there is one. Dots must have several cells.
    fn add_count(&mut self, x: i128, y: i128, count: u128) {
        let (column, row) = ((x - self.left) >> self.shift, (y - self.top) >> self.shift);
        if (0..self.columns as i128).contains(&column) && (0..self.rows as i128).contains(&row) {
            self.counts[row as usize * self.columns + column as usize] += count;
        }
    }

    /// Counts cell `(x + i, y)` for each set bit `i`, if it is under a dot.
    #[inline]
    fn add_word(&mut self, x: i128, y: i128, mut bits: u64) {
        let (mut x, row) = (x - self.left, (y - self.top) >> self.shift);
        if bits == 0 || x <= -64 || !(0..self.rows as i128).contains(&row) {
            return;
        }
        if x < 0 {
            (x, bits) = (0, bits >> -x);
        }
        if let Some(cells) = &mut self.cells {
            if x < self.columns as i128 {
                or_at(cells.row_words_mut(row as usize), x as usize, bits);
            }
            return;
        }
        let row = &mut self.counts[row as usize * self.columns..][..self.columns];
        let first_column = usize::try_from(x >> self.shift).unwrap_or(usize::MAX);
        let side = 1_u64 << self.shift;
        let mut room = side - (x as u64 & (side - 1));
        for count in row.get_mut(first_column..).unwrap_or_default() {
            let beyond = if room < 64 { bits >> room } else { 0 };
            *count += u128::from((bits ^ beyond << (room % 64)).count_ones());
            if beyond == 0 {
                break;
            }
            (bits, room) = (beyond, side);
        }
    }
}

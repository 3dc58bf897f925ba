//! Counting the live cells under each dot of a picture.

use alloc::vec::Vec;

use super::shade::{shade, shade_states};
use super::viewport::Viewport;
use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::engine::cells::Count;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::layers::{Layers, blank_layers, layers_for};
use crate::memory::zeros;
use crate::word::{WORD, or_at};

/// How many dots of a viewport are counted at a time. Each count looks through all of the plane's tiles.
const DOTS_AT_A_TIME: usize = 1 << 18;

/// The same for dots of one cell, which take a bit in each layer.
const CELLS_AT_A_TIME: usize = 1 << 21;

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
    /// The layers of the dots' states, if they are single cells. Those are copied a word at a time
    /// instead of counted.
    layers: Vec<Board>,
    states: u16,
}

impl Tally {
    /// Single cells are told apart by so many `states`. With two, a dying cell counts as alive.
    pub fn new(columns: usize, rows: usize, shift: u32, states: u16) -> Result<Tally, Error> {
        let dots = Region::new((0, 0), columns, rows);
        let (counts, layers) = match shift {
            0 => (Vec::new(), blank_layers(layers_for(states), &dots, usize::MAX)?),
            _ => (zeros(columns.saturating_mul(rows))?, Vec::new()),
        };
        Ok(Tally { left: 0, top: 0, shift, columns, rows, counts, layers, states })
    }

    /// A tally for as many of a viewport's rows of dots as are counted at a time.
    pub fn for_viewport(viewport: &Viewport, states: u16) -> Result<Tally, Error> {
        let scale = viewport.scale();
        let dots_in = |pixels: u32| pixels.div_ceil(scale.pixels) as usize;
        let columns = dots_in(viewport.width());
        let at_a_time = if scale.shift == 0 { CELLS_AT_A_TIME } else { DOTS_AT_A_TIME };
        let rows = (at_a_time / columns.max(16)).min(dots_in(viewport.height())).max(1);
        Tally::new(columns, rows, scale.shift, states)
    }

    /// Forgets the counts, and moves the top-left dot to this cell.
    pub fn reset(&mut self, corner: Point) {
        (self.left, self.top) = corner;
        self.counts.fill(0);
        self.layers.iter_mut().for_each(Board::clear);
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn count(&self, column: usize, row: usize) -> u128 {
        match self.cells() {
            Some(cells) => cells.get(column, row).into(),
            None => self.counts[row * self.columns + column],
        }
    }

    /// The dots as a board, if each is one cell of two states.
    pub fn cells(&self) -> Option<&Board> {
        self.layers.first().filter(|_| self.states == 2)
    }

    /// Gives each dot of a row its shade.
    #[inline(never)]
    pub fn shade_row(&self, row: usize, shades: &mut [u8]) {
        let shades = &mut shades[..self.columns];
        match &self.layers[..] {
            [] => {
                let counts = &self.counts[row * self.columns..];
                shades
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(dot, &count)| *dot = shade(count, self.shift));
            }
            [cells] => {
                cells.unpack_rows(row, shades);
                shades.iter_mut().for_each(|dot| *dot = dot.wrapping_mul(u8::MAX));
            }
            boards => {
                Layers { corner: (0, 0), boards }.read_row((0, row as i128), shades);
                shade_states(shades, self.states);
            }
        }
    }

    /// The cells under the dots.
    pub fn region(&self) -> Region {
        let span = |start: i128, dots: usize| start..start + ((dots as i128) << self.shift);
        Region { columns: span(self.left, self.columns), rows: span(self.top, self.rows) }
    }

    pub fn add_cells(&mut self, cells: &Driver) {
        let region = self.region();
        if self.layers.len() > 1 {
            return cells.add_layers_to(&mut self.layers, &region);
        }
        cells.visit_counts(&region, self.shift, &mut |count| match count {
            Count::Block(block) => self.add_block(&block),
            Count::Around((x, y), count) => self.add_count(x, y, count),
        });
    }

    pub fn add_block(&mut self, block: &Block<'_>) {
        match self.layers.first_mut() {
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
        if let Some(cells) = self.layers.first_mut() {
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

//! Counts the live cells under each dot of a viewport, and shades the dot by their density.

use std::ops::Range;

use lifebits::Board;

use super::Viewport;
use crate::world::{Cells, World};

/// The shade of a dot with hardly any live cells, bright enough for a lone glider to show.
pub const FAINTEST: u8 = 64;

/// A viewport's pixels. Shade 0 is dead and 255 is live.
pub struct Raster {
    viewport: Viewport,
    columns: usize,
    /// A shade per dot, in row order.
    dots: Vec<u8>,
}

impl Raster {
    /// The shade of a pixel, which is 0 below the last row.
    pub fn shade(&self, x: usize, y: usize) -> u8 {
        let dot = self.viewport.scale.pixels as usize;
        self.dots.get(y / dot * self.columns + x / dot).copied().unwrap_or(0)
    }

    /// Every pixel's shade, in row order.
    pub fn pixels(&self) -> Vec<u8> {
        let Viewport { width, height, .. } = self.viewport;
        (0..height).flat_map(|y| (0..width).map(move |x| self.shade(x, y))).collect()
    }
}

pub fn render(world: &World, viewport: &Viewport) -> Raster {
    let dots_in = |pixels: usize| pixels.div_ceil(viewport.scale.pixels as usize);
    let (columns, rows) = (dots_in(viewport.width), dots_in(viewport.height));
    let mut tally = Tally { viewport, columns, rows, counts: vec![0; columns * rows] };
    match &world.cells {
        Cells::Board(board, _) => tally.add_board(board),
        Cells::Plane(plane) => {
            plane.live_words().for_each(|(x, y, bits)| tally.add_word(x.into(), y.into(), bits));
        }
    }
    let cells_per_dot = 4_f32.powi(viewport.scale.shift as i32);
    let shade = |&count: &u32| match count {
        0 => 0,
        // The square root spreads out the low densities, where most of Life happens.
        _ => FAINTEST + ((count as f32 / cells_per_dot).sqrt() * f32::from(255 - FAINTEST)) as u8,
    };
    Raster { viewport: *viewport, columns, dots: tally.counts.iter().map(shade).collect() }
}

struct Tally<'a> {
    viewport: &'a Viewport,
    columns: usize,
    rows: usize,
    counts: Vec<u32>,
}

impl Tally<'_> {
    fn add_board(&mut self, board: &Board) {
        let Viewport { left, top, width, height, scale } = *self.viewport;
        let clip = |start: i128, pixels, side: usize| -> Range<usize> {
            let on_board = |cell: i128| cell.clamp(0, side as i128) as usize;
            on_board(start)..on_board(start + scale.cells_in(pixels))
        };
        let columns = clip(left, width, board.width());
        for y in clip(top, height, board.height()) {
            let words = &board.row_words(y)[columns.start / 64..columns.end.div_ceil(64)];
            for (x, bits) in (columns.start / 64 * 64..).step_by(64).zip(words) {
                let past_the_width = (x + 64).saturating_sub(board.width());
                self.add_word(x as i128, y as i128, bits & u64::MAX >> past_the_width);
            }
        }
    }

    #[inline]
    fn add_word(&mut self, x: i128, y: i128, mut bits: u64) {
        let shift = self.viewport.scale.shift;
        let (mut x, row) = (x - self.viewport.left, (y - self.viewport.top) >> shift);
        if bits == 0 || x <= -64 || !(0..self.rows as i128).contains(&row) {
            return;
        }
        if x < 0 {
            (x, bits) = (0, bits >> -x);
        }
        let row = &mut self.counts[row as usize * self.columns..][..self.columns];
        let first_column = usize::try_from(x >> shift).unwrap_or(usize::MAX);
        let side = 1_u64 << shift;
        let mut room = side - (x as u64 & (side - 1));
        for count in row.get_mut(first_column..).unwrap_or_default() {
            let beyond = if room < 64 { bits >> room } else { 0 };
            *count = count.saturating_add((bits ^ beyond << (room % 64)).count_ones());
            if beyond == 0 {
                break;
            }
            (bits, room) = (beyond, side);
        }
    }
}

//! Drawing a world a row of pixels at a time, in a few megabytes however large the picture is.

use core::fmt;

use alloc::vec::Vec;

use super::shade::{shade, shade_states};
use super::tally::Tally;
use super::viewport::Viewport;
use crate::block::Block;
use crate::board::Board;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::layers::Layers;
use crate::memory::zeros;
use crate::world::state::World;

/// How many dots are counted at a time. Each count looks through all of the plane's tiles.
const DOTS_AT_A_TIME: usize = 1 << 18;

/// The same for dots of one cell, which take a bit each.
const CELLS_AT_A_TIME: usize = 1 << 21;

/// A dot's pixels are filled this many at a time, since a call of `fill` for each would be slow.
const RUN: usize = 16;

impl World {
    /// Draws what `viewport` shows into `pixels`, in row order. `paint` gives the pixel for each
    /// shade, as [`Rows`] describes them. The [module](crate::world) has an example.
    ///
    /// # Errors
    /// [`Error::WrongCellCount`] unless there is just one element for each pixel, or
    /// [`Error::OutOfMemory`].
    pub fn draw<P: Copy>(
        &self,
        viewport: &Viewport,
        pixels: &mut [P],
        mut paint: impl FnMut(u8) -> P,
    ) -> Result<(), Error> {
        let (width, height) = (viewport.width() as usize, viewport.height() as usize);
        if width.checked_mul(height) != Some(pixels.len()) {
            return Err(Error::WrongCellCount { found: pixels.len(), width, height });
        }
        let palette: [P; 256] = core::array::from_fn(|shade| paint(shade as u8));
        let mut rows = self.rows(viewport)?;
        for row in pixels.chunks_mut(width.max(1)) {
            for (pixel, &shade) in row.iter_mut().zip(rows.next_row().unwrap_or_default()) {
                *pixel = palette[usize::from(shade)];
            }
        }
        Ok(())
    }

    /// Draws what `viewport` shows a row at a time, for a picture too large to hold.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn rows(&self, viewport: &Viewport) -> Result<Rows<'_>, Error> {
        Rows::new(Source::Cells(&self.cells), viewport)
    }
}

/// What a picture shows.
pub(super) enum Source<'a> {
    Cells(&'a Driver),
    Board(Board<&'a [u64]>),
}

impl Source<'_> {
    /// The cells in place, if they lie in one board of two states.
    pub(super) fn block(&self) -> Option<Block<'_>> {
        match self {
            Source::Cells(cells) => {
                cells.layers().filter(|it| it.boards.len() == 1)?.blocks().next()
            }
            Source::Board(board) => Some(Block { corner: (0, 0), cells: board.view() }),
        }
    }

    /// The layers and the number of the states, if each dot shows one of more than two.
    pub(super) fn states(&self, viewport: &Viewport) -> Option<(Layers<'_>, u16)> {
        let Source::Cells(cells) = self else { return None };
        let states = cells.state_rule().states();
        Some((cells.layers()?, states)).filter(|_| states > 2 && viewport.scale().shift == 0)
    }

    /// Counts the rows of dots from this row of pixels on.
    pub(super) fn count_from(&self, viewport: &Viewport, y: u32, tally: &mut Tally) {
        let (left, top) = viewport.cell_at(0, y);
        tally.reset(left, top);
        match self {
            Source::Cells(cells) => tally.add_cells(cells),
            Source::Board(board) => tally.add_block(&Block { corner: (0, 0), cells: board.view() }),
        }
    }
}

/// A tally for as many of a viewport's rows of dots as are counted at a time.
pub(super) fn tally_for(viewport: &Viewport) -> Result<Tally, Error> {
    let scale = viewport.scale();
    let dots_in = |pixels: u32| pixels.div_ceil(scale.pixels) as usize;
    let columns = dots_in(viewport.width());
    let at_a_time = if scale.shift == 0 { CELLS_AT_A_TIME } else { DOTS_AT_A_TIME };
    let rows = (at_a_time / columns.max(RUN)).min(dots_in(viewport.height())).max(1);
    Tally::new(columns, rows, scale.shift)
}

/// The rows of a picture, from the top.
///
/// Each pixel is a shade. It is 0 if no cell under it is alive, and otherwise rises with their
/// density from 64 to 255. A single dying cell of Generations fades from 160 toward 64.
///
/// ```
/// use lifebits::world::{Options, Scale, Viewport};
///
/// let world = Options::new().board("OOO...\nOO....".parse()?)?;
/// let mut rows = world.rows(&Viewport::new((0, 0), 3, 1, Scale::shrunk(2).unwrap()))?;
/// assert_eq!(rows.next_row(), Some(&[255, 159, 0][..]));
/// assert_eq!(rows.next_row(), None);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct Rows<'a> {
    source: Source<'a>,
    viewport: Viewport,
    /// The rows of dots in which the last row of pixels lay.
    tally: Tally,
    /// The shades of one of those rows.
    dots: Vec<u8>,
    /// The same for each pixel, and room for a last [`RUN`], if dots have several pixels.
    enlarged: Vec<u8>,
    next: u32,
}

impl<'a> Rows<'a> {
    fn new(source: Source<'a>, viewport: &Viewport) -> Result<Self, Error> {
        let (width, scale) = (viewport.width() as usize, viewport.scale());
        let tally = tally_for(viewport)?;
        Ok(Rows {
            source,
            viewport: *viewport,
            dots: zeros(tally.columns())?,
            tally,
            enlarged: zeros(if scale.pixels == 1 { 0 } else { width.saturating_add(RUN) })?,
            next: 0,
        })
    }

    /// The shades of the next row, or `None` after the last.
    pub fn next_row(&mut self) -> Option<&[u8]> {
        let (y, side) = (self.next, self.viewport.scale().pixels);
        self.next = (y < self.viewport.height()).then(|| y + 1)?;
        if y.is_multiple_of(side) {
            let row = (y / side) as usize % self.tally.rows();
            if let Some((layers, states)) = self.source.states(&self.viewport) {
                layers.read_row(self.viewport.cell_at(0, y), &mut self.dots);
                shade_states(&mut self.dots, states);
            } else {
                if row == 0 {
                    self.source.count_from(&self.viewport, y, &mut self.tally);
                }
                self.shade_dots(row);
            }
            self.enlarge();
        }
        Some(if side == 1 { &self.dots } else { &self.enlarged[..self.viewport.width() as usize] })
    }

    fn shade_dots(&mut self, row: usize) {
        if let Some(cells) = self.tally.cells() {
            cells.unpack_rows(row, &mut self.dots);
            return self.dots.iter_mut().for_each(|dot| *dot = dot.wrapping_mul(u8::MAX));
        }
        for (column, dot) in self.dots.iter_mut().enumerate() {
            *dot = shade(self.tally.count(column, row), self.viewport.scale().shift);
        }
    }

    fn enlarge(&mut self) {
        let (width, side) = (self.enlarged.len().saturating_sub(RUN), self.viewport.scale().pixels);
        let (pixels, mut end) = (&mut self.enlarged[..], 0_usize);
        for &shade in self.dots.iter().take(width) {
            let mut at = end;
            end = end.saturating_add(side as usize).min(width);
            // What spills into the next dot is overwritten in its turn.
            while at < end {
                pixels[at..at + RUN].fill(shade);
                at += RUN;
            }
        }
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("viewport", &self.viewport).finish_non_exhaustive()
    }
}

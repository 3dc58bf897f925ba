//! Drawing a world a row of pixels at a time, in a few megabytes however large the picture is.

use core::fmt;

use alloc::vec::Vec;

use super::tally::Tally;
use super::viewport::Viewport;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::memory::zeros;
use crate::world::state::World;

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
        let tally = Tally::for_viewport(viewport, self.state_rule().states())?;
        let (width, is_enlarged) = (viewport.width() as usize, viewport.scale().pixels > 1);
        let enlarged = zeros(if is_enlarged { width.saturating_add(RUN) } else { 0 })?;
        let dots = zeros(tally.columns())?;
        Ok(Rows { cells: &self.cells, viewport: *viewport, tally, dots, enlarged, next: 0 })
    }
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
    cells: &'a Driver,
    viewport: Viewport,
    /// The rows of dots in which the last row of pixels lay.
    tally: Tally,
    /// The shades of one of those rows.
    dots: Vec<u8>,
    /// The same for each pixel, and room for a last [`RUN`], if dots have several pixels.
    enlarged: Vec<u8>,
    next: u32,
}

impl Rows<'_> {
    /// The shades of the next row, or `None` after the last.
    pub fn next_row(&mut self) -> Option<&[u8]> {
        let (y, side) = (self.next, self.viewport.scale().pixels);
        self.next = (y < self.viewport.height()).then(|| y + 1)?;
        if y.is_multiple_of(side) {
            let row = (y / side) as usize % self.tally.rows();
            if row == 0 {
                self.tally.reset(self.viewport.cell_at(0, y));
                self.tally.add_cells(self.cells);
            }
            self.tally.shade_row(row, &mut self.dots);
            self.enlarge();
        }
        Some(if side == 1 { &self.dots } else { &self.enlarged[..self.viewport.width() as usize] })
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

//! Drawing frame after frame into a caller's pixels of four bytes.

use core::fmt;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::pixels::{Colours, Mixer, PaintRow, Pixel};
use super::rows::{Rows, Source};
use super::viewport::Viewport;
use crate::board::Board;
use crate::board::owned::zeros;
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::world::state::World;

/// Draws a [`World`] or a [`Board`] into RGBA pixels, with a fading trail if you like.
///
/// A colour's four bytes are written as they are given, so BGRA or any other order works too. The
/// pixels are never read, so they may be another buffer in each frame.
///
/// ```
/// use lifebits::world::{Painter, Scale, Viewport};
///
/// let mut world = lifebits::World::soup(160, 120, 7, 0.3)?;
/// let viewport = Viewport::new((0, 0), 640, 480, Scale::enlarged(4).unwrap());
/// let mut painter = Painter::new([0, 0, 0, 255], [255, 255, 255, 255]).with_trail(8);
/// let mut pixels = vec![0; 640 * 480 * 4];
/// for _frame in 0..3 {
///     world.step(1)?;
///     painter.draw_world(&world, &viewport, &mut pixels, 640 * 4)?;
/// }
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone)]
pub struct Painter {
    colours: Colours,
    trail_frames: u8,
    /// The shade that each pixel will have in the next frame if its cells are dead.
    trail: Vec<u8>,
    /// The viewport that the trail belongs to.
    viewport: Option<Viewport>,
}

impl Painter {
    /// Draws in two colours. Trails, and pixels that several cells share, are mixed from them.
    pub fn new(dead: [u8; 4], alive: [u8; 4]) -> Painter {
        Painter::of(Colours::Mixed(Mixer::new(dead, alive)))
    }

    /// Draws each shade, from 0 for dead to 255 for alive, in the colour that `paint` gives for it.
    /// This takes about twice as long as two colours do.
    pub fn from_fn(mut paint: impl FnMut(u8) -> [u8; 4]) -> Painter {
        Painter::of(Colours::Listed(Box::new(core::array::from_fn(|shade| paint(shade as u8)))))
    }

    fn of(colours: Colours) -> Painter {
        Painter { colours, trail_frames: 0, trail: Vec::new(), viewport: None }
    }

    /// Lets a cell that has died fade away over this many frames; 0 leaves no trail.
    ///
    /// Each drawing is a frame. The trail takes a byte for each pixel, and starts afresh whenever
    /// the viewport changes.
    #[must_use]
    pub fn with_trail(self, frames: u8) -> Painter {
        Painter { trail_frames: frames, viewport: None, ..self }
    }

    /// Forgets the trail, as suits a new pattern.
    pub fn clear_trail(&mut self) {
        self.trail.fill(0);
    }

    /// Draws what `viewport` shows of a world. Rows of pixels start `stride` bytes apart, and the
    /// bytes between them are left alone.
    ///
    /// # Errors
    /// [`Error::PixelStrideTooSmall`], [`Error::PixelBufferTooShort`] or [`Error::OutOfMemory`].
    /// The pixels are left as they were.
    pub fn draw_world(
        &mut self,
        world: &World,
        viewport: &Viewport,
        pixels: &mut [u8],
        stride: usize,
    ) -> Result<(), Error> {
        self.draw(Source::Cells(&world.cells), viewport, pixels, stride)
    }

    /// As [`draw_world`](Painter::draw_world), for a board. Whatever lies outside it is dead.
    ///
    /// # Errors
    /// As for `draw_world`.
    pub fn draw_board<S: AsRef<[u64]>>(
        &mut self,
        board: &Board<S>,
        viewport: &Viewport,
        pixels: &mut [u8],
        stride: usize,
    ) -> Result<(), Error> {
        self.draw(Source::Board(board.view()), viewport, pixels, stride)
    }

    fn draw(
        &mut self,
        source: Source<'_>,
        viewport: &Viewport,
        pixels: &mut [u8],
        stride: usize,
    ) -> Result<(), Error> {
        let (width, height) = (viewport.width() as usize, viewport.height() as usize);
        if width == 0 || height == 0 {
            return Ok(());
        }
        check_buffer(pixels.len(), stride, width, height)?;
        let (mut rows, mut faded) = (Rows::new(source, viewport)?, zeros(width)?);
        if self.trail_frames != 0 && self.viewport != Some(*viewport) {
            (self.trail, self.viewport) = (zeros(width * height)?, Some(*viewport));
        }
        let backend = Backend::best();
        for (y, row) in pixels.chunks_mut(stride).enumerate() {
            let Some(shades) = rows.next_row() else { break };
            backend.run_without_circuit(PaintRow {
                shades,
                trail_frames: self.trail_frames,
                trail: self.trail.get_mut(y * width..).unwrap_or_default(),
                faded: &mut faded,
                colours: &self.colours,
                pixels: row.as_chunks_mut().0,
            });
        }
        Ok(())
    }
}

fn check_buffer(found: usize, stride: usize, width: usize, height: usize) -> Result<(), Error> {
    let row = width.saturating_mul(size_of::<Pixel>());
    match (height - 1).saturating_mul(stride).saturating_add(row) {
        _ if stride < row => Err(Error::PixelStrideTooSmall { stride, needed: row }),
        needed if found < needed => Err(Error::PixelBufferTooShort { found, needed }),
        _ => Ok(()),
    }
}

impl fmt::Debug for Painter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").field("trail_frames", &self.trail_frames).finish_non_exhaustive()
    }
}

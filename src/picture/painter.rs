//! Drawing frame after frame into a caller's pixels of four bytes.

use core::fmt;

use alloc::vec::Vec;

use super::colours::{Colours, Pixel};
use super::pixels::{Dots, Paint, Stages};
use super::tally::Tally;
use super::viewport::Viewport;
use crate::block::Block;
use crate::board::Board;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::memory::zeros;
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
    /// The shade that each dot will have in the next frame if its cells are dead. Its rows are
    /// padded to whole words of dots.
    trail: Vec<u8>,
    /// The viewport that the trail belongs to.
    viewport: Option<Viewport>,
    backend: Backend,
}

/// What a picture shows.
enum Source<'a> {
    Cells(&'a Driver),
    Board(Board<&'a [u64]>),
}

impl Painter {
    /// Draws in two colours. Trails, and pixels that several cells share, are mixed from them.
    pub fn new(dead: [u8; 4], alive: [u8; 4]) -> Painter {
        Painter::of(Colours::between(dead, alive))
    }

    /// Draws each shade, from 0 for dead to 255 for alive, in the colour that `paint` gives for it.
    /// With a trail and a pixel for each cell, this is slower than two colours are.
    pub fn from_fn(paint: impl FnMut(u8) -> [u8; 4]) -> Painter {
        Painter::of(Colours::from_fn(paint))
    }

    fn of(colours: Colours) -> Painter {
        Painter {
            colours,
            trail_frames: 0,
            trail: Vec::new(),
            viewport: None,
            backend: Backend::best(),
        }
    }

    /// Draws with this instruction set instead of the best one. The pixels never depend on it.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Painter {
        Painter { backend, ..self }
    }

    /// Lets a cell that has died fade away over this many frames; 0 leaves no trail.
    ///
    /// Each drawing is a frame. The trail takes a byte for each cell that is shown, or for each
    /// pixel if those are fewer, and starts afresh whenever the viewport changes.
    #[must_use]
    pub fn with_trail(self, frames: u8) -> Painter {
        Painter { trail_frames: frames, trail: Vec::new(), viewport: None, ..self }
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
        // A board lends its cells, which may then be painted where they lie.
        if world.size().is_some()
            && let [board] = &*world.cells.layers_in(&world.cells.extent(), world.memory_limit())?
        {
            return self.draw_board(board, viewport, pixels, stride);
        }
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
        let length = check_buffer(pixels.len(), stride, width, height)?;
        let side = viewport.scale().pixels as usize;
        let mut stages = Stages::new(width, side)?;
        if self.trail_frames != 0 && self.viewport != Some(*viewport) {
            self.trail = zeros(stages.dots().saturating_mul(height.div_ceil(side)))?;
            self.viewport = Some(*viewport);
        }
        let mut paint_from = |y: usize, dots: Dots<'_>| {
            self.backend.run_without_circuit(Paint {
                dots,
                side,
                colours: &self.colours,
                trail_frames: self.trail_frames,
                trail: self.trail.get_mut(y / side * stages.dots()..).unwrap_or_default(),
                stages: &mut stages,
                pixels: &mut pixels[y * stride..length],
                width,
                stride,
            });
        };
        if let Source::Board(board) = &source
            && let Some(dots) = cells_in_place(board.view(), viewport)
        {
            paint_from(0, dots);
            return Ok(());
        }
        let states =
            if let Source::Cells(cells) = source { cells.state_rule().states() } else { 2 };
        let mut tally = Tally::for_viewport(viewport, states)?;
        for y in (0..height).step_by(tally.rows().saturating_mul(side)) {
            tally.reset(viewport.cell_at(0, y as u32));
            match &source {
                Source::Cells(cells) => tally.add_cells(cells),
                Source::Board(board) => {
                    tally.add_block(&Block { corner: (0, 0), cells: board.view() })
                }
            }
            let cells = tally.cells().map(|cells| Dots::Cells(cells.view(), 0, 0..tally.rows()));
            paint_from(y, cells.unwrap_or(Dots::Tally(&tally)));
        }
        Ok(())
    }
}

/// The board's own cells, if they are all of the viewport's dots. A copy of short rows would take
/// as long as painting them.
fn cells_in_place<'a>(board: Board<&'a [u64]>, viewport: &Viewport) -> Option<Dots<'a>> {
    let on_board = |(x, y): (i128, i128)| {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < board.width() && y < board.height()).then_some((x, y))
    };
    let (left, top) = on_board(viewport.cell_at(0, 0))?;
    let (_, bottom) = on_board(viewport.cell_at(viewport.width() - 1, viewport.height() - 1))?;
    (viewport.scale().shift == 0).then_some(Dots::Cells(board, left, top..bottom + 1))
}

/// The bytes from the first pixel to the last, if so many were `found`.
fn check_buffer(found: usize, stride: usize, width: usize, height: usize) -> Result<usize, Error> {
    let row = width.saturating_mul(size_of::<Pixel>());
    match (height - 1).saturating_mul(stride).saturating_add(row) {
        _ if stride < row => Err(Error::PixelStrideTooSmall { stride, needed: row }),
        needed if found < needed => Err(Error::PixelBufferTooShort { found, needed }),
        needed => Ok(needed),
    }
}

impl fmt::Debug for Painter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Painter").field("trail_frames", &self.trail_frames).finish_non_exhaustive()
    }
}

//! Where a picture looks.

use super::area::Area;
use super::scale::Scale;

/// A picture's size in pixels, its scale, and the cell in its top-left corner.
///
/// When cells share pixels, each pixel starts at a multiple of their number, so the corner moves
/// up and left to the nearest such cell.
///
/// ```
/// use lifebits::world::{Scale, Viewport};
///
/// let viewport = Viewport::centred_on((0, 0), 640, 480, Scale::enlarged(8).unwrap());
/// assert_eq!(viewport.cell_at(0, 0), (-40, -30));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    left: i128,
    top: i128,
    width: u32,
    height: u32,
    scale: Scale,
}

/// No cell lies nearly so far out, and no sum of coordinates within this overflows.
const FARTHEST: i128 = 1 << 100;

impl Viewport {
    /// A picture of `width` x `height` pixels with this cell in its top-left corner.
    pub fn new((x, y): (i128, i128), width: u32, height: u32, scale: Scale) -> Viewport {
        let start = |cell: i128| scale.dot_start(cell.clamp(-FARTHEST, FARTHEST));
        Viewport { left: start(x), top: start(y), width, height, scale }
    }

    /// A picture of `width` x `height` pixels with this cell in its middle.
    pub fn centred_on((x, y): (i128, i128), width: u32, height: u32, scale: Scale) -> Viewport {
        // The nearest dot, rather than the one before, keeps in sight an area that only just fits.
        let half_dot = i128::from(scale.cells_per_pixel() / 2);
        let start =
            |centre: i128, pixels| centre.saturating_sub(scale.cells_in(pixels) / 2 - half_dot);
        Viewport::new((start(x, width), start(y, height)), width, height, scale)
    }

    /// A picture of `width` x `height` pixels with all of `area` in its middle, as large as fits.
    pub fn fitting(area: Area, width: u32, height: u32) -> Viewport {
        Viewport::centred_on(area.centre(), width, height, area.scale_to_fit(width, height))
    }

    /// A picture of just `area`, unless a side would be past 32 bits.
    pub fn of(area: Area, scale: Scale) -> Option<Viewport> {
        let (width, height) = area.size_at(scale);
        let (width, height) = (width.try_into().ok()?, height.try_into().ok()?);
        Some(Viewport::new((area.left, area.top), width, height, scale))
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// How large it draws cells.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The first of the cells that the pixel at `(x, y)` shows.
    pub fn cell_at(&self, x: u32, y: u32) -> (i128, i128) {
        let offset = |pixel| i128::from(pixel / self.scale.pixels) << self.scale.shift;
        (self.left + offset(x), self.top + offset(y))
    }
}

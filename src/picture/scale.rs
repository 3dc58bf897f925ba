//! How large cells are drawn.

use core::fmt;
use core::ops::Range;

/// A whole number of pixels for each cell, or a power of two of cells for each pixel, along a side.
/// It prints as pixels per cell, as in `8` or `1/4`.
///
/// ```
/// use lifebits::world::Scale;
///
/// assert_eq!(Scale::ONE.zoomed_out().zoomed_out(), Scale::shrunk(4).unwrap());
/// assert_eq!(Scale::shrunk(4).unwrap().to_string(), "1/4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    /// A square of `1 << shift` cells a side is drawn as a dot of `pixels` a side.
    pub(super) pixels: u32,
    pub(super) shift: u32,
}

impl Scale {
    /// A pixel for each cell.
    pub const ONE: Scale = Scale { pixels: 1, shift: 0 };
    /// At this, the whole plane is a few pixels.
    pub(super) const SMALLEST: Scale = Scale { pixels: 1, shift: 62 };
    /// The most pixels for a cell that are chosen unasked.
    const LARGEST_DOT: u32 = 16;

    /// This many pixels for each cell, unless that is 0.
    pub fn enlarged(pixels: u32) -> Option<Scale> {
        (pixels > 0).then_some(Scale { pixels, shift: 0 })
    }

    /// This many cells for each pixel, if that is a power of two.
    pub fn shrunk(cells: u64) -> Option<Scale> {
        cells.is_power_of_two().then(|| Scale { pixels: 1, shift: cells.ilog2() })
    }

    /// This many pixels for each cell, if that is a whole number, or 1/2, 1/4 and so on.
    pub fn from_pixels(pixels: f64) -> Option<Scale> {
        let (whole, cells) = (pixels as u32, (1.0 / pixels) as u64);
        match f64::from(whole) == pixels {
            true => Scale::enlarged(whole),
            false => Scale::shrunk(cells).filter(|_| cells as f64 * pixels == 1.0),
        }
    }

    /// The pixels that a cell takes along a side, or 1 if it has to share one.
    pub fn pixels_per_cell(self) -> u32 {
        self.pixels
    }

    /// The cells that share a pixel along a side, or 1 if they need not.
    pub fn cells_per_pixel(self) -> u64 {
        1 << self.shift
    }

    /// The next larger power of two, up to 16 pixels for each cell.
    #[must_use]
    pub fn zoomed_in(self) -> Scale {
        match self {
            Scale { shift: 0, pixels: Self::LARGEST_DOT.. } => self,
            Scale { shift: 0, pixels } => {
                Scale { pixels: (pixels + 1).next_power_of_two(), shift: 0 }
            }
            Scale { shift, .. } => Scale { pixels: 1, shift: shift - 1 },
        }
    }

    /// The next smaller power of two, down to where the whole plane is a few pixels.
    #[must_use]
    pub fn zoomed_out(self) -> Scale {
        match self.pixels {
            1 => Scale { pixels: 1, shift: (self.shift + 1).min(Self::SMALLEST.shift) },
            pixels => Scale { pixels: 1 << (pixels - 1).ilog2(), shift: 0 },
        }
    }

    /// How many cells it takes to cover this many pixels.
    pub fn cells_in(self, pixels: u32) -> i128 {
        i128::from(pixels.div_ceil(self.pixels)) << self.shift
    }

    /// The scales that are chosen unasked, largest first.
    pub(super) fn usual() -> impl Iterator<Item = Scale> {
        let enlarged = (2..=Self::LARGEST_DOT).rev().map(|pixels| Scale { pixels, shift: 0 });
        enlarged.chain((0..=Self::SMALLEST.shift).map(|shift| Scale { pixels: 1, shift }))
    }

    /// The first cell of the dot that holds `cell`.
    pub(super) fn dot_start(self, cell: i128) -> i128 {
        cell >> self.shift << self.shift
    }

    /// How many pixels the dots that hold `cells` take.
    pub(super) fn pixels_for(self, cells: Range<i128>) -> u128 {
        let dots = cells.end.abs_diff(self.dot_start(cells.start)).div_ceil(1 << self.shift);
        dots * u128::from(self.pixels)
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift {
            0 => write!(f, "{}", self.pixels),
            _ => write!(f, "1/{}", self.cells_per_pixel()),
        }
    }
}

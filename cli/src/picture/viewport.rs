//! Which cells a picture shows, and how large.
//!
//! Coordinates are `i128`, so that margins and panning cannot overflow at the plane's far ends.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use lifebits::Rect;

use crate::world::World;

/// A GIF's limit, kept for PNG too.
const LONGEST_SIDE: u128 = 65_535;
const MOST_PIXELS: u128 = 8192 * 8192;

/// A square of `1 << shift` cells a side is drawn as a dot of `pixels` a side. One of the two is
/// always 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Scale {
    pub(super) pixels: u32,
    pub(super) shift: u32,
}

impl Scale {
    pub const ONE: Self = Self { pixels: 1, shift: 0 };
    /// The most that is chosen unasked.
    const LARGEST_DOT: u32 = 16;
    /// At this, the whole plane is a few pixels.
    const LARGEST_SHIFT: u32 = 62;

    pub fn zoomed_in(self) -> Self {
        match self.shift {
            0 => Self {
                pixels: (self.pixels + 1).next_power_of_two().min(Self::LARGEST_DOT),
                shift: 0,
            },
            shift => Self { pixels: 1, shift: shift - 1 },
        }
    }

    pub fn zoomed_out(self) -> Self {
        match self.pixels {
            1 => Self { pixels: 1, shift: (self.shift + 1).min(Self::LARGEST_SHIFT) },
            pixels => Self { pixels: pixels.next_power_of_two() / 2, shift: 0 },
        }
    }

    /// How many cells it takes to cover `pixels`.
    pub fn cells_in(self, pixels: usize) -> i128 {
        (pixels.div_ceil(self.pixels as usize) as i128) << self.shift
    }

    fn pixels_for(self, cells: u128) -> u128 {
        cells.div_ceil(1 << self.shift) * u128::from(self.pixels)
    }
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let scale = match text.strip_prefix("1/") {
            Some(cells) => (cells.parse::<u64>().ok())
                .filter(|cells| cells.is_power_of_two())
                .map(|cells| Self { pixels: 1, shift: cells.ilog2() }),
            None => text.parse().ok().filter(|&n| n > 0).map(|pixels| Self { pixels, shift: 0 }),
        };
        scale.ok_or("expected a whole number such as 8, or one over a power of two such as 1/4")
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift {
            0 => write!(f, "{}", self.pixels),
            shift => write!(f, "1/{}", 1_u64 << shift),
        }
    }
}

/// A rectangle of at least one cell. `right` and `bottom` are just outside it.
#[derive(Clone, Copy)]
pub struct Area {
    left: i128,
    top: i128,
    right: i128,
    bottom: i128,
}

impl Area {
    /// The whole of a board, or the plane's live cells with a margin.
    pub fn around(world: &World) -> Self {
        if let Some(size) = world.size() {
            let (right, bottom) = (size.width.max(1) as i128, size.height.max(1) as i128);
            return Self { left: 0, top: 0, right, bottom };
        }
        Self::with_margin(world.bounds().unwrap_or_default())
    }

    fn with_margin(bounds: Rect<i64, u64>) -> Self {
        const MARGIN: i128 = 1;
        let (x, y) = (i128::from(bounds.x), i128::from(bounds.y));
        Self {
            left: x - MARGIN,
            top: y - MARGIN,
            right: x + i128::from(bounds.width) + MARGIN,
            bottom: y + i128::from(bounds.height) + MARGIN,
        }
    }

    /// The area grown to hold a later generation of the same world.
    pub fn including(self, world: &World) -> Self {
        let moved = if world.size().is_none() { world.bounds() } else { None };
        let other = moved.map_or(self, Self::with_margin);
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn centre(self) -> (i128, i128) {
        ((self.left + self.right) >> 1, (self.top + self.bottom) >> 1)
    }

    /// The width and height in pixels.
    pub fn size_at(self, scale: Scale) -> (u128, u128) {
        let (width, height) = (self.right.abs_diff(self.left), self.bottom.abs_diff(self.top));
        (scale.pixels_for(width), scale.pixels_for(height))
    }

    /// The largest scale at which the area fits `width` x `height` pixels.
    pub fn scale_to_fit(self, width: usize, height: usize) -> Scale {
        let enlarged = (2..=Scale::LARGEST_DOT).rev().map(|pixels| Scale { pixels, shift: 0 });
        let shrunk = (0..=Scale::LARGEST_SHIFT).map(|shift| Scale { pixels: 1, shift });
        let fits = |&scale: &Scale| {
            let size = self.size_at(scale);
            size.0 <= width as u128 && size.1 <= height as u128
        };
        let smallest = Scale { pixels: 1, shift: Scale::LARGEST_SHIFT };
        enlarged.chain(shrunk).find(fits).unwrap_or(smallest)
    }

    /// A scale that enlarges up to `side` pixels, and shrinks only past twice that.
    pub fn scale_toward(self, side: u32) -> Scale {
        let side = side as usize;
        match (self.scale_to_fit(side, side), self.scale_to_fit(2 * side, 2 * side)) {
            (enlarged @ Scale { shift: 0, .. }, _) => enlarged,
            (_, roomy) => Scale { pixels: 1, ..roomy },
        }
    }

    /// A picture of the whole area.
    pub fn viewport(self, scale: Scale) -> Result<Viewport> {
        let (width, height) = self.size_at(scale);
        ensure!(
            width.max(height) <= LONGEST_SIDE && width * height <= MOST_PIXELS,
            "at --scale {scale} the picture is {width}x{height}, past the limit of \
             {MOST_PIXELS} pixels, or {LONGEST_SIDE} a side"
        );
        let (width, height) = (width as usize, height as usize);
        Ok(Viewport { left: self.left, top: self.top, width, height, scale })
    }
}

/// A picture's top-left cell, its size in pixels, and its scale.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub left: i128,
    pub top: i128,
    pub width: usize,
    pub height: usize,
    pub scale: Scale,
}

impl Viewport {
    pub fn centred_on((x, y): (i128, i128), width: usize, height: usize, scale: Scale) -> Self {
        let start = |centre: i128, pixels| centre - scale.cells_in(pixels) / 2;
        Self { left: start(x, width), top: start(y, height), width, height, scale }
    }

    /// The first of the cells that the pixel at `(x, y)` shows.
    pub fn cell_at(&self, x: usize, y: usize) -> (i128, i128) {
        let offset =
            |pixel: usize| ((pixel / self.scale.pixels as usize) as i128) << self.scale.shift;
        (self.left + offset(x), self.top + offset(y))
    }
}

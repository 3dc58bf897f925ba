//! The cells that a picture is to show, and the scales that suit them.

use super::scale::Scale;
use crate::geometry::Rect;

/// A rectangle of at least one cell, for a picture to show. It comes from
/// [`World::area`](crate::World::area), from [`World::core`](crate::World::core) or from a [`Rect`].
///
/// ```
/// use lifebits::{Rect, world::Area};
///
/// let area = Area::from(Rect { x: 0, y: 0, width: 100, height: 50 });
/// assert_eq!(area.size_at(area.scale_to_fit(640, 480)), (600, 300));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub(super) left: i128,
    pub(super) top: i128,
    /// `right` and `bottom` are just outside it.
    pub(super) right: i128,
    pub(super) bottom: i128,
}

/// A side of 0 becomes 1.
impl From<Rect<i64, u64>> for Area {
    fn from(Rect { x, y, width, height }: Rect<i64, u64>) -> Area {
        let (left, top) = (x.into(), y.into());
        let (width, height) = (i128::from(width.max(1)), i128::from(height.max(1)));
        Area { left, top, right: left + width, bottom: top + height }
    }
}

impl Area {
    /// The smallest area that holds both.
    #[must_use]
    pub fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cell in the middle.
    pub fn centre(self) -> (i128, i128) {
        ((self.left + self.right) >> 1, (self.top + self.bottom) >> 1)
    }

    /// The width and the height in pixels.
    pub fn size_at(self, scale: Scale) -> (u128, u128) {
        (scale.pixels_for(self.left..self.right), scale.pixels_for(self.top..self.bottom))
    }

    /// The largest scale, up to 16 pixels for each cell, at which the area fits so many pixels.
    pub fn scale_to_fit(self, width: u32, height: u32) -> Scale {
        let fits = |&scale: &Scale| {
            let size = self.size_at(scale);
            size.0 <= width.into() && size.1 <= height.into()
        };
        Scale::usual().find(fits).unwrap_or(Scale::SMALLEST)
    }

    /// A scale that enlarges up to `side` pixels, and shrinks only past twice that.
    pub fn scale_toward(self, side: u32) -> Scale {
        let twice = side.saturating_mul(2);
        match (self.scale_to_fit(side, side), self.scale_to_fit(twice, twice)) {
            (enlarged @ Scale { shift: 0, .. }, _) => enlarged,
            (_, roomy) => Scale { pixels: 1, ..roomy },
        }
    }

    pub(super) fn grown_by(self, cells: i128) -> Area {
        let Area { left, top, right, bottom } = self;
        Area { left: left - cells, top: top - cells, right: right + cells, bottom: bottom + cells }
    }

    /// The part that lies within `other`, which must overlap it.
    pub(super) fn within(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub(super) fn longer_side(self) -> i128 {
        (self.right - self.left).max(self.bottom - self.top)
    }
}

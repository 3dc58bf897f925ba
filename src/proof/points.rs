//! Patterns as sorted lists of their live cells.

use core::ops::{Add, Sub};

use crate::geometry::Rect;
use crate::plane::Plane;
use crate::word::ones;

/// A cell's place, or the step from one to another. The order is that of reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub const ZERO: Point = Point { y: 0, x: 0 };

    pub fn times(self, factor: i64) -> Point {
        Point { y: self.y * factor, x: self.x * factor }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { y: self.y + other.y, x: self.x + other.x }
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point { y: self.y - other.y, x: self.x - other.x }
    }
}

/// Cells that are this near have a neighbour in common, and so can act on it together.
pub const INFLUENCE: i64 = 2;

/// A rectangle by its first and its last cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    pub fn at(point: Point) -> Bounds {
        Bounds { low: point, high: point }
    }

    /// The smallest that holds the cells, in any order. Without any, it holds `(0, 0)`.
    pub fn of(cells: &[Point]) -> Bounds {
        cells.iter().map(|&cell| Bounds::at(cell)).reduce(Bounds::union).unwrap_or_default()
    }

    pub fn of_plane(plane: &Plane) -> Bounds {
        let Rect { x, y, width, height } = plane.bounding_box().unwrap_or_default();
        Bounds {
            low: Point { y, x },
            high: Point { y: y + height as i64 - 1, x: x + width as i64 - 1 },
        }
    }

    pub fn area(self) -> i64 {
        self.size().x.saturating_mul(self.size().y)
    }

    pub fn union(self, other: Bounds) -> Bounds {
        let low = Point { y: self.low.y.min(other.low.y), x: self.low.x.min(other.low.x) };
        let high = Point { y: self.high.y.max(other.high.y), x: self.high.x.max(other.high.x) };
        Bounds { low, high }
    }

    pub fn intersection(self, other: Bounds) -> Option<Bounds> {
        let low = Point { y: self.low.y.max(other.low.y), x: self.low.x.max(other.low.x) };
        let high = Point { y: self.high.y.min(other.high.y), x: self.high.x.min(other.high.x) };
        (low.y <= high.y && low.x <= high.x).then_some(Bounds { low, high })
    }

    pub fn contains(self, other: Bounds) -> bool {
        self.union(other) == self
    }

    pub fn moved(self, step: Point) -> Bounds {
        Bounds { low: self.low + step, high: self.high + step }
    }

    pub fn widened(self, margin: i64) -> Bounds {
        let margin = Point { y: margin, x: margin };
        Bounds { low: self.low - margin, high: self.high + margin }
    }

    pub fn size(self) -> Point {
        self.high - self.low + Point { y: 1, x: 1 }
    }
}

/// The cells `(x + i, y)` for each set bit `i`.
pub fn in_word((x, y, bits): (i64, i64, u64)) -> impl Iterator<Item = Point> {
    ones(bits).map(move |bit| Point { y, x: x + bit as i64 })
}

/// The step that moves one pattern onto another, if there is one.
pub fn displacement(from: &[Point], to: &[Point]) -> Option<Point> {
    let step = *to.first()? - *from.first()?;
    (from.len() == to.len() && from.iter().zip(to).all(|(&a, &b)| a + step == b)).then_some(step)
}

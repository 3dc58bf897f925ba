//! Patterns as sorted lists of their live cells, and the cells that lie near each other.

use core::ops::{Add, Sub};

use crate::error::Error;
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

/// Live cells, in order.
pub type Cells = Vec<Point>;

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

/// An empty list with room for `count` items.
pub fn list_for<T>(count: usize) -> Result<Vec<T>, Error> {
    let (mut list, bytes) = (Vec::new(), count.saturating_mul(size_of::<T>()));
    list.try_reserve_exact(count).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok(list)
}

/// The cells `(x + i, y)` for each set bit `i`.
pub fn in_word((x, y, bits): (i64, i64, u64)) -> impl Iterator<Item = Point> {
    ones(bits).map(move |bit| Point { y, x: x + bit as i64 })
}

pub fn moved(cells: &[Point], step: Point) -> Cells {
    cells.iter().map(|&cell| cell + step).collect()
}

/// Calls `visit` with the indices of every cell of `a` and of `b` that are at most `distance`
/// apart, which is [`INFLUENCE`] or less.
pub fn for_each_near_pair(
    (a, b): (&[Point], &[Point]),
    distance: i64,
    visit: &mut dyn FnMut(usize, usize),
) {
    // For each row within reach, the first cell of `b` that is not too far to the left.
    let mut firsts = [0; 2 * INFLUENCE as usize + 1];
    for (index, cell) in a.iter().enumerate() {
        for (first, y) in firsts.iter_mut().zip(cell.y - distance..=cell.y + distance) {
            let (left, right) =
                (Point { y, x: cell.x - distance }, Point { y, x: cell.x + distance });
            *first += b[*first..].iter().take_while(|&&other| other < left).count();
            (*first..b.len())
                .take_while(|&near| b[near] <= right)
                .for_each(|near| visit(index, near));
        }
    }
}

/// The numbers up to some count, in sets that can be joined.
pub struct Sets {
    /// Each number leads to a smaller one of its set, and the smallest to itself.
    parents: Vec<usize>,
}

impl Sets {
    pub fn new(count: usize) -> Result<Sets, Error> {
        let mut parents = list_for(count)?;
        parents.extend(0..count);
        Ok(Sets { parents })
    }

    fn smallest(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.smallest(a), self.smallest(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// Numbers the sets in order. Returns the set of each member, and the count of sets.
    pub fn into_labels(self) -> (Vec<usize>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let is_first = labels[member] == member;
            labels[member] = if is_first { count } else { labels[labels[member]] };
            count += usize::from(is_first);
        }
        (labels, count)
    }
}

/// Deals the cells out to `count` lists, by the index of each.
pub fn deal(cells: &[Point], count: usize, list_of: &dyn Fn(usize) -> usize) -> Vec<Cells> {
    let mut lists = vec![Cells::new(); count];
    cells.iter().enumerate().for_each(|(index, &cell)| lists[list_of(index)].push(cell));
    lists
}

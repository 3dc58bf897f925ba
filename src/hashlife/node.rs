//! Nodes, leaves and their ids.

use crate::block::{Point, Region};

/// A node's index in its table, or a leaf's with [`LEAF`] set.
///
/// Every empty square is [`EMPTY`]. Any other id belongs to one level, so a node need not hold its
/// level: it has a live quadrant, which tells it from the nodes of other levels.
pub type Id = u32;

pub const EMPTY: Id = 0;
pub const LEAF: Id = 1 << 31;
/// The id of no node or leaf.
pub const NONE: Id = Id::MAX;

/// North-west, north-east, south-west and south-east.
pub type Quadrants = [Id; 4];

#[derive(Clone, Copy)]
pub struct Node {
    pub quadrants: Quadrants,
    /// [`NONE`] until it is known.
    pub result: Id,
}

impl Node {
    /// What stands for quadrants in a *note*: a node whose result is that of `subject` after fewer
    /// generations than its level allows. Notes let jumps of any lengths share the table, without
    /// making every node larger.
    pub fn note(subject: Id, generations: u64) -> Quadrants {
        [subject, generations as Id, (generations >> Id::BITS) as Id, NONE]
    }

    /// How many of the quadrants, from the first on, are ids.
    pub fn links(&self) -> usize {
        if self.quadrants[3] == NONE { 1 } else { 4 }
    }
}

/// Every level in use is lower: a root has up to 64, and a jump adds two.
pub const LEVELS: usize = 67;
pub const LEAF_LEVEL: u32 = 4;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// 16x16 cells, four rows to a word: cell `(x, y)` is bit `16 * (y % 4) + x` of word `y / 4`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Leaf(pub [u64; 4]);

impl Leaf {
    /// The leaf with the cells that `row` gives for each row.
    #[inline]
    pub fn from_fn(row: impl Fn(usize) -> u16) -> Leaf {
        let mut leaf = Leaf::default();
        (0..LEAF_SIDE).for_each(|y| leaf.flip(y, row(y)));
        leaf
    }

    #[inline]
    pub fn row(&self, y: usize) -> u16 {
        (self.0[y / 4] >> (y % 4 * LEAF_SIDE)) as u16
    }

    /// Flips the given cells of a row.
    #[inline]
    pub fn flip(&mut self, y: usize, cells: u16) {
        self.0[y / 4] ^= u64::from(cells) << (y % 4 * LEAF_SIDE);
    }
}

/// A node or a leaf in its place.
#[derive(Clone, Copy)]
pub struct Square {
    pub id: Id,
    pub level: u32,
    /// Its top-left cell.
    pub corner: Point,
}

impl Square {
    pub fn side(self) -> i128 {
        1 << self.level
    }

    #[inline]
    pub fn region(self) -> Region {
        let (x, y) = self.corner;
        Region { columns: x..x + self.side(), rows: y..y + self.side() }
    }

    /// Its quadrants, given their ids.
    pub fn split(self, [nw, ne, sw, se]: Quadrants) -> [Square; 4] {
        let (level, half, (x, y)) = (self.level - 1, self.side() / 2, self.corner);
        let at = |id, corner| Square { id, level, corner };
        [at(nw, (x, y)), at(ne, (x + half, y)), at(sw, (x, y + half)), at(se, (x + half, y + half))]
    }
}

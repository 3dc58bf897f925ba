//! One tile of the plane: where it is, its cells, and what is known of it and its neighbours.

use crate::block::Block;
use crate::kernel::lanes::tile::{
    Directions, HEIGHT, Populations, REACH, TileRows, WIDTH, tiles_within,
};
use crate::word::ones;

/// A tile's place in the plane, counted in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub y: i64,
    pub x: i64,
}

impl Place {
    /// The tile that holds a cell, and the cell's column and row in it.
    pub fn of_cell(x: i64, y: i64) -> (Place, usize, usize) {
        let (width, height) = (WIDTH as i64, HEIGHT as i64);
        let place = Place { x: x.div_euclid(width), y: y.div_euclid(height) };
        (place, x.rem_euclid(width) as usize, y.rem_euclid(height) as usize)
    }

    /// Whether a tile may exist here. The outermost ones may not, so that no cell's coordinate,
    /// nor the distance between two, overflows.
    pub fn is_in_range(self) -> bool {
        self.x.abs() < i64::MAX / WIDTH as i64 && self.y.abs() < i64::MAX / HEIGHT as i64
    }

    /// The top-left cell, as `(x, y)`.
    pub fn corner(self) -> (i64, i64) {
        (self.x * WIDTH as i64, self.y * HEIGHT as i64)
    }

    pub fn neighbour(self, direction: usize) -> Place {
        Place { x: self.x + (direction % 3) as i64 - 1, y: self.y + (direction / 3) as i64 - 1 }
    }
}

/// A direction is an index into the 3x3 tiles around a tile, row by row, itself included.
pub const DIRECTIONS: usize = 9;
pub const ITSELF: usize = 4;
pub const EAST: usize = 5;

pub fn opposite(direction: usize) -> usize {
    DIRECTIONS - 1 - direction
}

/// The tiles that can see these bits of one row within a visit.
pub fn row_seen_from(row: usize, bits: u64) -> Directions {
    let only_if = |near: bool| if near { bits } else { 0 };
    tiles_within(REACH, WIDTH, [only_if(row < REACH), bits, only_if(row >= HEIGHT - REACH)])
}

/// A tile's index in its store.
pub type TileId = u32;

/// The tile that stands for every missing one. It is always empty.
pub const NO_TILE: TileId = 0;

#[derive(Clone, Default)]
pub struct Tile {
    pub cells: TileRows,
    pub place: Place,
    pub neighbours: [TileId; DIRECTIONS],
    /// The tiles that can see what its last visit, or an edit since, has changed.
    pub disturbs: Directions,
    /// The other tiles that a live cell of it bordered on at any time in its last visit.
    pub touches: Directions,
    /// From its last visit that counted them.
    pub populations: Populations,
    pub is_queued: bool,
    /// Whether something that it can see has changed.
    pub is_due: bool,
}

impl Tile {
    /// All rows, one over the other.
    pub fn columns(&self) -> u64 {
        self.cells.iter().fold(0, |all, row| all | row)
    }

    /// Its rows as they lie, with a dead margin on each side.
    #[inline]
    pub fn block(&self) -> Block<'_> {
        let (x, y) = self.place.corner();
        Block::of_rows((i128::from(x) - REACH as i128, y.into()), &self.cells)
    }

    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        let (x, y) = self.place.corner();
        let rows = (y..).zip(&self.cells);
        rows.flat_map(move |(y, row)| ones(row >> REACH).map(move |bit| (x + bit as i64, y)))
    }

    /// The directions in which there is no tile.
    #[inline]
    pub fn missing(&self) -> Directions {
        (self.neighbours.iter().enumerate())
            .fold(0, |set, (direction, &id)| set | Directions::from(id == NO_TILE) << direction)
    }

    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }
}

//! How a board is divided into tiles.
//!
//! Each side is cut into parts that are as equal as they can be, so no tile is a sliver. A tile is
//! therefore at least [`REACH`](crate::kernel::lanes::tile::REACH) cells across, unless it is alone
//! in that direction, and a visit sees nothing beyond the eight tiles around it.

use core::ops::Range;

use crate::kernel::lanes::tile::{HEIGHT, WIDTH};

/// A tile's place, counted in tiles.
#[derive(Clone, Copy, Default)]
pub struct TileIndex {
    pub row: usize,
    pub column: usize,
}

/// One side of a board, which has cells.
#[derive(Clone, Copy)]
pub struct Side {
    pub cells: usize,
    pub tiles: usize,
    /// The cells across a tile. The first `longer` tiles have one more.
    pub least: usize,
    longer: usize,
}

impl Side {
    fn new(cells: usize, most: usize) -> Side {
        let tiles = cells.div_ceil(most);
        Side { cells, tiles, least: cells / tiles, longer: cells % tiles }
    }

    /// The first cell of a tile, or the end of the side for the tile after the last.
    #[inline]
    pub fn start(&self, tile: usize) -> usize {
        tile * self.least + tile.min(self.longer)
    }

    #[inline]
    pub fn cells_of(&self, tile: usize) -> Range<usize> {
        self.start(tile)..self.start(tile + 1)
    }

    /// The tiles that hold some cells, which are at least one.
    pub fn tiles_of(&self, cells: &Range<usize>) -> Range<usize> {
        let tile = |cell: usize| match cell < self.start(self.longer) {
            true => cell / (self.least + 1),
            false => (cell - self.longer) / self.least,
        };
        tile(cells.start)..tile(cells.end - 1) + 1
    }

    /// A tile between its neighbours. They wrap even at a dead edge, which only wakes a tile more.
    #[inline]
    pub fn around(&self, tile: usize) -> [usize; 3] {
        let before = if tile == 0 { self.tiles } else { tile } - 1;
        [before, tile, if tile + 1 == self.tiles { 0 } else { tile + 1 }]
    }
}

#[derive(Clone, Copy)]
pub struct Tiling {
    pub across: Side,
    pub down: Side,
}

impl Tiling {
    pub fn new(width: usize, height: usize) -> Tiling {
        Tiling { across: Side::new(width, WIDTH), down: Side::new(height, HEIGHT) }
    }

    pub fn len(&self) -> usize {
        self.across.tiles.saturating_mul(self.down.tiles)
    }

    /// A tile's number, in row order.
    #[inline]
    pub fn index(&self, place: TileIndex) -> usize {
        place.row * self.across.tiles + place.column
    }

    pub fn place(&self, index: usize) -> TileIndex {
        TileIndex { row: index / self.across.tiles, column: index % self.across.tiles }
    }
}

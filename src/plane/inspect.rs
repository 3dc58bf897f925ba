//! Reading cells from the plane.

use core::ops::Range;

use super::Plane;
use super::order::LiveWords;
use super::tile::{Place, Tile};
use crate::block::{Block, Region};
use crate::board::Board;
use crate::error::Error;
use crate::geometry::Rect;
use crate::kernel::lanes::tile::{HEIGHT, REACH, WIDTH};
use crate::word::ones;

impl Plane {
    /// Whether a cell is alive.
    ///
    /// ```
    /// assert!(!lifebits::Plane::default().get(i64::MIN, i64::MAX));
    /// ```
    pub fn get(&self, x: i64, y: i64) -> bool {
        let (place, column, row) = Place::of_cell(x, y);
        self.store
            .find(place)
            .is_some_and(|id| self.store[id].cells[row] >> (REACH + column) & 1 == 1)
    }

    /// The number of live cells.
    ///
    /// ```
    /// assert_eq!(lifebits::Plane::default().population(), 0);
    /// ```
    pub fn population(&self) -> u64 {
        let rows = self.store.live_tiles().flat_map(|tile| &tile.cells);
        rows.map(|row| u64::from(row.count_ones())).sum()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set_run(-2, 7, 5)?;
    /// assert_eq!(plane.bounding_box(), Some(lifebits::Rect { x: -2, y: 7, width: 5, height: 1 }));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn bounding_box(&self) -> Option<Rect<i64, u64>> {
        let corners = |tile: &Tile| {
            let (x, y) = tile.place.corner();
            let columns = tile.columns() >> REACH;
            let top = tile.cells.iter().position(|&row| row != 0)? as i64;
            let bottom = tile.cells.iter().rposition(|&row| row != 0)? as i64;
            let (left, right) = (i64::from(columns.trailing_zeros()), i64::from(columns.ilog2()));
            Some([x + left, y + top, x + right, y + bottom])
        };
        let [x, y, right, bottom] = (self.store.live_tiles().filter_map(corners))
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some(Rect { x, y, width: right.abs_diff(x) + 1, height: bottom.abs_diff(y) + 1 })
    }

    /// The live cells as `(x, y)`, row by row and left to right.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set(-9, 5, true)?;
    /// plane.set(9, -5, true)?;
    /// assert!(plane.live_cells().eq([(9, -5), (-9, 5)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.live_words().flat_map(|(x, y, bits)| ones(bits).map(move |bit| (x + bit as i64, y)))
    }

    /// The live cells in the same order, up to 64 at a time: in `(x, y, bits)`, bit `i` is cell
    /// `(x + i, y)`. `bits` is never 0. Where one item ends and the next begins is unspecified.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set_run(0, 0, 1000)?;
    /// assert_eq!(plane.live_words().map(|(_, _, bits)| bits.count_ones()).sum::<u32>(), 1000);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn live_words(&self) -> impl Iterator<Item = (i64, i64, u64)> {
        LiveWords::new(&self.store)
    }

    /// Visits the live tiles that reach into `region`, in an order that only a change alters.
    pub(crate) fn for_each_block<E>(
        &self,
        region: &Region,
        visit: impl FnMut(Block<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let places = |cells: &Range<i128>, side: usize| {
            let place = |cell: i128| {
                (cell.clamp(i64::MIN.into(), i64::MAX.into()) as i64).div_euclid(side as i64)
            };
            place(cells.start)..place(cells.end - 1) + 1
        };
        let (columns, rows) = (places(&region.columns, WIDTH), places(&region.rows, HEIGHT));
        // Look up the places under the region, or go through the tiles: whichever are fewer.
        let count = i128::from(columns.end - columns.start) * i128::from(rows.end - rows.start);
        if !region.overlaps(&Region::EVERYWHERE) {
            Ok(())
        } else if count < self.store.len() as i128 {
            let all = rows.flat_map(|y| columns.clone().map(move |x| Place { x, y }));
            let tiles = all.filter_map(|place| Some(&self.store[self.store.find(place)?]));
            tiles.filter(|tile| !tile.is_empty()).map(Tile::block).try_for_each(visit)
        } else {
            let is_under = |Place { x, y }| columns.contains(&x) && rows.contains(&y);
            let tiles = self.store.slots.iter().filter(|it| is_under(it.place) && !it.is_empty());
            tiles.map(Tile::block).try_for_each(visit)
        }
    }

    /// Its tiles, in no order, and some empty ones.
    pub(crate) fn slots(&self) -> &[Tile] {
        &self.store.slots
    }

    /// Copies the rectangle whose top-left cell is `(x, y)` to a new board.
    ///
    /// # Errors
    /// As for [`Board::new`].
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default();
    /// plane.set(0, 0, true)?;
    /// assert_eq!(plane.window(-1, -1, 3, 2)?.to_string(), "...\n.O.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn window(&self, x: i64, y: i64, width: usize, height: usize) -> Result<Board, Error> {
        let (mut board, corner) = (Board::new(width, height)?, (x.into(), y.into()));
        self.for_each_block(&Region::new(corner, width, height), |block| {
            block.add_to(board.view_mut(), corner);
            Ok::<(), Error>(())
        })?;
        Ok(board)
    }
}

/// The same live cells, whatever the rules, back ends and limits.
impl PartialEq for Plane {
    fn eq(&self, other: &Plane) -> bool {
        let has_twin = |tile: &Tile| {
            other.store.find(tile.place).is_some_and(|id| other.store[id].cells == tile.cells)
        };
        self.store.live_tiles().count() == other.store.live_tiles().count()
            && self.store.live_tiles().all(has_twin)
    }
}

impl Eq for Plane {}

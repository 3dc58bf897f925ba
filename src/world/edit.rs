//! Changing a world's cells. An edit that fails changes none.

use super::state::World;
use crate::block::{Block, Point};
use crate::board::Board;
use crate::board::stamp::{Blend, places_on_torus};
use crate::error::Error;
use crate::geometry::Edges;

impl World {
    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutsideBoard`], or on the plane those of [`Plane::set`](crate::Plane::set).
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        let is_within = |cell, side| usize::try_from(cell).is_ok_and(|cell| cell < side);
        match self.size() {
            Some((width, height)) if !is_within(x, width) || !is_within(y, height) => {
                Err(Error::OutsideBoard { x, y, width, height })
            }
            _ if self.get(x, y) == alive => {
                self.cells_mut();
                Ok(())
            }
            _ => self.paste(&Board::from_words([u64::from(alive)], 1, 1, 1)?, x, y),
        }
    }

    /// Copies `source`, dead cells too, so that its top-left cell lands on `(x, y)`. What falls
    /// outside a board is clipped.
    ///
    /// # Errors
    /// On the plane, those of [`Plane::paste`](crate::Plane::paste). No cell is changed.
    pub fn paste<S: AsRef<[u64]>>(
        &mut self,
        source: &Board<S>,
        x: i64,
        y: i64,
    ) -> Result<(), Error> {
        let block = Block { corner: (x.into(), y.into()), cells: source.view() };
        self.cells_mut().blend(&block, Blend::Copy)
    }

    /// Blends `source` into the cells, so that its top-left cell lands on `(x, y)`. It wraps round
    /// a plain torus, and is clipped at any other edge.
    ///
    /// # Errors
    /// As for [`paste`](World::paste).
    ///
    /// ```
    /// use lifebits::{Blend, Board, Edges, world::Options};
    ///
    /// let mut world = Options::new().with_size(8, 8).with_topology(Edges::Torus).empty()?;
    /// world.stamp(&".O.\n..O\nOOO".parse::<Board>()?, 7, 7, Blend::Or)?;
    /// assert_eq!(world.population(), 5);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn stamp<S: AsRef<[u64]>>(
        &mut self,
        source: &Board<S>,
        x: i64,
        y: i64,
        blend: Blend,
    ) -> Result<(), Error> {
        self.stamp_far(&source.view(), (x.into(), y.into()), blend)
    }

    /// [`stamp`](World::stamp) with a corner that may lie beyond the plane.
    pub(super) fn stamp_far(
        &mut self,
        source: &Board<&[u64]>,
        (x, y): Point,
        blend: Blend,
    ) -> Result<(), Error> {
        let (size, wraps) = (self.size(), self.topology() == Edges::Torus.into());
        let cells = self.cells_mut();
        let mut stamp_at = |corner| cells.blend(&Block { corner, cells: source.view() }, blend);
        match size {
            Some(size) if wraps => places_on_torus(source, x, y, size).try_for_each(stamp_at),
            None if i64::try_from(x).and(i64::try_from(y)).is_err() => Err(Error::OutOfRange),
            _ => stamp_at((x, y)),
        }
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells_mut().clear();
    }
}

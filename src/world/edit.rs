//! Changing a world's cells. An edit that fails changes none.

use core::iter::successors;

use super::state::World;
use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::geometry::Edges;
use crate::layers::Layers;
use crate::topology::Topology;

impl World {
    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutsideBoard`], or on the plane those of [`Plane::set`](crate::Plane::set).
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.check_within(x, y)?;
        if !alive && !self.get(x, y) || alive && self.get(x, y) && self.state_rule().states() == 2 {
            self.cells_mut();
            return Ok(());
        }
        self.paste(&Board::from_words([u64::from(alive)], 1, 1, 1)?, x, y)
    }

    pub(super) fn check_within(&self, x: i64, y: i64) -> Result<(), Error> {
        let cell = Region::new((x.into(), y.into()), 1, 1);
        let ((width, height), whole) = match self.topology() {
            Topology::Unbounded => return Ok(()),
            Topology::Tube(tube) => (tube.size(), cell.across(self.topology())),
            Topology::Bounded(_) => (self.size().unwrap_or_default(), self.cells.extent()),
        };
        whole.overlaps(&cell).then_some(()).ok_or(Error::OutsideBoard { x, y, width, height })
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
    /// a plain torus or a tube, and is clipped at any other edge.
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
        let mut places =
            self.places(Region::new((x.into(), y.into()), source.width(), source.height()))?;
        let cells = self.cells_mut();
        places.try_for_each(|corner| cells.blend(&Block { corner, cells: source.view() }, blend))
    }

    /// [`stamp`](World::stamp) for states, whose corner may lie beyond the plane.
    pub(super) fn stamp_layers(&mut self, source: Layers<'_>, blend: Blend) -> Result<(), Error> {
        let (mut places, cells) = (self.places(source.region())?, self.cells_mut());
        places.try_for_each(|corner| cells.blend_layers(Layers { corner, ..source }, blend))
    }

    /// Each corner at which a source is laid down, so that it covers `region` as the edges wrap that.
    fn places(&self, region: Region) -> Result<impl Iterator<Item = Point> + use<>, Error> {
        let (x, y) = region.corner();
        let periods = match self.topology() {
            Topology::Bounded(Edges::Torus) => self.cells.extent().spans(),
            Topology::Bounded(_) => Default::default(),
            _ if i64::try_from(x).and(i64::try_from(y)).is_err() => return Err(Error::OutOfRange),
            Topology::Tube(tube) if tube.is_joined => tube.across(Default::default()),
            _ => Default::default(),
        };
        let [columns, rows] = [0, 1].map(|axis| {
            let (span, period) = (region.spans()[axis].clone(), periods[axis].clone());
            let (length, turn) = (span.end - span.start, period.end - period.start);
            let first = (span.start - period.start)
                .checked_rem_euclid(turn)
                .map_or(span.start, |it| period.start + it);
            let wraps = turn > 0 && region.area() > 0;
            successors(Some(first), move |at| {
                Some(at - turn).filter(|at| wraps && at + length > period.start)
            })
        });
        Ok(rows.flat_map(move |y| columns.clone().map(move |x| (x, y))))
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells_mut().clear();
    }
}

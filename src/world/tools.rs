//! Cropping, shifting, turning and combining worlds.
//!
//! A [sparse](World::is_sparse) world goes through HashLife's [`Algebra`] whatever its engine, since
//! only a tree can hold every pattern. Any other is copied by words.

use alloc::format;
use alloc::string::String;

use super::state::World;
use crate::block::{Point, Region};
use crate::board::orientation::Orientation;
use crate::board::stamp::Blend;
use crate::engine::driver::Driver;
use crate::engine::name::Engine;
use crate::engine::resources::Resources;
use crate::error::Error;
use crate::geometry::{Rect, Sides};
use crate::hashlife::algebra::Algebra;
use crate::hashlife::life::HashLife;
use crate::hashlife::node::Square;
use crate::hashlife::store::Halt;
use crate::layers::blank_layers;
use crate::memory::boxed;
use crate::topology::{Topology, Tube};

/// A way to make a world out of another, for [`World::transformed_while`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Transform<'a> {
    /// [`World::cropped`].
    Crop(Rect<i64, u64>),
    /// [`World::shifted`].
    Shift(i64, i64),
    /// [`World::oriented`].
    Orient(Orientation),
    /// [`World::combined`].
    Combine(&'a World, Blend),
}

/// Each of these gives a new world, with this one's rule, generation, comments and options. On the
/// plane their time follows the distinct squares of the pattern, and not its cells. While they work,
/// cells that were tiles are also held as a tree, within the memory limit of their own world.
impl World {
    /// Only the live cells within a rectangle, where they were. A board keeps its size.
    ///
    /// # Errors
    /// A lack of memory.
    ///
    /// ```
    /// use lifebits::{Blend, Board, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.paste(&"OOO\nO..".parse::<Board>()?, 0, 0)?;
    /// let part = world.cropped(Rect { x: 1, y: 0, width: 5, height: 5 })?;
    /// let rest = world.combined(&part, Blend::Difference)?;
    /// let turned = rest.oriented("rotate90".parse()?)?.shifted(10, 0)?;
    /// assert!(turned.live_cells()?.eq([(9, 0), (10, 0)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn cropped(&self, rectangle: Rect<i64, u64>) -> Result<World, Error> {
        self.transformed(Transform::Crop(rectangle))
    }

    /// The cells moved right by `dx` and down by `dy`. They wrap round a plain torus, and are
    /// clipped at any other edge.
    ///
    /// # Errors
    /// A lack of memory, or [`Error::OutOfRange`].
    pub fn shifted(&self, dx: i64, dy: i64) -> Result<World, Error> {
        self.transformed(Transform::Shift(dx, dy))
    }

    /// The cells turned or mirrored. The plane turns about the cell `(0, 0)`. A board turns as a
    /// whole, with its size and its edges. The rule does not turn.
    ///
    /// # Errors
    /// A lack of memory, or [`Error::OutOfRange`]. [`Error::Edges`] if no edges would join the same
    /// cells afterwards, as when a sphere takes a quarter turn.
    pub fn oriented(&self, orientation: Orientation) -> Result<World, Error> {
        self.transformed(Transform::Orient(orientation))
    }

    /// Each cell blended with the one in the same place of `other`. So [`Blend::Or`] gives the
    /// union, and [`Blend::And`] the intersection.
    ///
    /// # Errors
    /// [`Error::UnlikeWorlds`] unless both have the same size, edges and rule, or a lack of memory.
    pub fn combined(&self, other: &World, blend: Blend) -> Result<World, Error> {
        self.transformed(Transform::Combine(other, blend))
    }

    /// Any of the four above, but it gives up once `go_on` returns `false`. That is
    /// called every few milliseconds on the plane. A board takes only one pass over its memory.
    ///
    /// # Errors
    /// Those of the four, or [`Error::Interrupted`].
    pub fn transformed_while(
        &self,
        transform: Transform<'_>,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<World, Error> {
        if let Transform::Combine(other, _) = transform
            && self.frame() != other.frame()
        {
            return Err(Error::UnlikeWorlds { descriptions: [self, other].map(World::describe) });
        }
        if !self.is_sparse() {
            return self.transformed_by_words(transform);
        }
        self.make_plane(&mut go_on, |algebra| {
            let turn =
                if let Transform::Orient(turn) = transform { turn } else { Default::default() };
            let root = self.import(algebra, turn)?;
            match transform {
                Transform::Crop(rectangle) => algebra.cropped(root, &rectangle.into()),
                Transform::Shift(dx, dy) => algebra.shifted(root, (dx.into(), dy.into())),
                Transform::Orient(_) => Ok(root),
                Transform::Combine(other, blend) => {
                    let other = other.import(algebra, turn)?;
                    algebra.combined(root, other, blend)
                }
            }
        })
    }

    fn transformed(&self, transform: Transform<'_>) -> Result<World, Error> {
        self.transformed_while(transform, || true)
    }

    fn transformed_by_words(&self, transform: Transform<'_>) -> Result<World, Error> {
        let (extent, topology, limit) = (self.cells.extent(), self.topology(), self.memory_limit);
        let of_layers = |layers, topology| {
            let cells = Driver::of_layers(layers, self.state_rule(), topology, self.resources());
            cells.map(|cells| self.with_cells(cells))
        };
        let blank = || {
            let (width, height) = self.size().unwrap_or_default();
            let boards = blank_layers(1, &Region::new((0, 0), width, height), limit)?;
            of_layers((boards, (0, 0)), topology)
        };
        let stamped = |mut world: World, source, part: Region, shift, blend| {
            world.stamp_part(source, &part, shift, blend).map(|()| world)
        };
        match transform {
            Transform::Crop(rectangle) => {
                stamped(blank()?, self, extent.within(&rectangle.into()), (0, 0), Blend::Copy)
            }
            Transform::Shift(dx, dy) => {
                stamped(blank()?, self, extent, (dx.into(), dy.into()), Blend::Copy)
            }
            Transform::Combine(other, blend) => stamped(
                self.try_clone()?,
                other,
                extent.around(&other.cells.extent()),
                (0, 0),
                blend,
            ),
            Transform::Orient(turn) => {
                let frame = extent.across(topology);
                let layers = self.cells.layers_in(&frame, limit)?;
                let boards = layers.iter().map(|it| it.oriented(turn)).collect::<Result<_, _>>()?;
                let (corner, topology) = turned(frame, topology, turn)?;
                of_layers((boards, corner), topology)
            }
        }
    }

    /// A plane with the cells that `make` gives, unless `go_on` stops it.
    pub(super) fn make_plane(
        &self,
        go_on: &mut dyn FnMut() -> bool,
        make: impl FnOnce(&mut Algebra<'_>) -> Result<Square, Halt>,
    ) -> Result<World, Error> {
        let resources = self.resources();
        let mut algebra = Algebra::new(resources.memory_limit, go_on)?;
        let tree = match make(&mut algebra) {
            Ok(root) => algebra.finish(root)?,
            Err(Halt::Paused) => return Err(Error::Interrupted),
            // The tree has only a share of the limit.
            Err(Halt::Failed(Error::MemoryLimit { .. })) => {
                return Err(Error::MemoryLimit { bytes: resources.memory_limit });
            }
            Err(Halt::Failed(error)) => return Err(error),
        };
        let cells = boxed(HashLife::new(tree, self.rule(), resources.backend)?)?;
        let mut world =
            self.with_cells(Driver::new(cells, Resources { engine: Engine::Hash, ..resources }));
        world.set_engine(resources.engine).map(|()| world)
    }

    pub(super) fn import(
        &self,
        algebra: &mut Algebra<'_>,
        turn: Orientation,
    ) -> Result<Square, Halt> {
        self.cells.import(algebra, turn, self.memory_limit)
    }

    fn describe(&self) -> String {
        let size =
            self.size().map_or(String::new(), |(width, height)| format!("{width}x{height}, "));
        format!("a world ({size}{}, {})", self.topology(), self.state_rule())
    }
}

/// Where the cells of `frame` start once they have turned, and what then lies beyond them.
fn turned(
    frame: Region,
    topology: Topology,
    turn: Orientation,
) -> Result<(Point, Topology), Error> {
    let [width, height] = frame.size().map(|side| side as i128);
    let corners = [frame.corner(), (frame.columns.end - 1, frame.rows.end - 1)];
    let [a, b] = corners.map(|corner| turn.place(corner, 1, (1, 1)));
    let (x, y) = if frame.area() == 0 { (0, 0) } else { (a.0.min(b.0), a.1.min(b.1)) };
    Ok(match topology {
        Topology::Bounded(edges) => {
            ((0, 0), turn.edges(edges, (width as usize, height as usize))?.into())
        }
        Topology::Unbounded if i64::try_from(x).and(i64::try_from(y)).is_err() => {
            return Err(Error::OutOfRange);
        }
        Topology::Unbounded => ((x, y), topology),
        Topology::Tube(tube) => {
            let sides =
                if turn.size(tube.size()).0 == 0 { Sides::TopBottom } else { Sides::LeftRight };
            let tube = Tube { sides, ..tube };
            (Region::of_spans(tube.across([x..x, y..y])).corner(), Topology::Tube(tube))
        }
    })
}

//! Cropping, shifting, turning and combining worlds.
//!
//! A board's cells are copied by words. The plane's go through HashLife's [`Algebra`] whatever their
//! engine, since only a tree can hold every pattern.

use alloc::format;
use alloc::string::String;

use super::state::World;
use crate::block::Region;
use crate::board::Board;
use crate::board::orientation::Orientation;
use crate::board::stamp::Blend;
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::geometry::{Edges, Rect};
use crate::hashlife::algebra::Algebra;
use crate::hashlife::life::HashLife;
use crate::hashlife::node::Square;
use crate::hashlife::store::Halt;
use crate::memory::boxed;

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
        if let Some((board, edges)) = self.cells.board() {
            return self.transformed_board(&board, edges, transform);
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

    fn transformed_board(
        &self,
        board: &Board<&[u64]>,
        edges: Edges,
        transform: Transform<'_>,
    ) -> Result<World, Error> {
        let (size, resources) = ((board.width(), board.height()), self.resources());
        let of_board = |board: Board, edges| {
            let stepper =
                resources.stepper_for((board.width(), board.height()), self.rule(), edges)?;
            Ok::<_, Error>(self.with_cells(Driver::of_board(board, stepper, resources)))
        };
        let blank = || of_board(Board::new(size.0, size.1)?, edges);
        let (mut result, source, (x, y), blend) = match transform {
            Transform::Orient(turn) => {
                let edges = turn.edges(edges, size)?;
                return of_board(board.oriented(turn)?, edges);
            }
            Transform::Crop(rectangle) => {
                let mut result = blank()?;
                let inside = Region::new((0, 0), size.0, size.1).within(&rectangle.into());
                return result.stamp_part(self, &inside, (0, 0), Blend::Copy).map(|()| result);
            }
            Transform::Shift(dx, dy) => (blank()?, self, (dx, dy), Blend::Copy),
            Transform::Combine(other, blend) => (self.try_clone()?, other, (0, 0), blend),
        };
        result.paste_world(source, x, y, blend).map(|()| result)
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
        let mut world = self.with_cells(Driver::new(cells, resources));
        world.set_engine(resources.engine).map(|()| world)
    }

    pub(super) fn import(
        &self,
        algebra: &mut Algebra<'_>,
        turn: Orientation,
    ) -> Result<Square, Halt> {
        if let Some(tree) = self.cells.tree() {
            return algebra.import(tree, turn);
        }
        let tree = self.cells.to_tree(self.memory_limit, &mut || algebra.poll())?;
        algebra.import(&tree, turn)
    }

    fn describe(&self) -> String {
        let size =
            self.size().map_or(String::new(), |(width, height)| format!("{width}x{height}, "));
        format!("a world ({size}{}, {})", self.topology(), self.rule())
    }
}

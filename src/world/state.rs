//! The world itself: stepping it, and reading and changing its cells.

use core::fmt;

use super::auto::Auto;
use super::cells::{Cells, Resources};
use super::history::History;
use super::topology::Topology;
use crate::board::Board;
use crate::error::Error;
use crate::geometry::Rect;
use crate::kernel::isa::Backend;
use crate::rule::Rule;

/// Cells on a board or on the unbounded plane, with their rule and their generation.
///
/// A board's top-left cell is `(0, 0)`, and `y` grows downward. A world keeps within its memory
/// limit, and a lack of memory is an error that leaves it usable. [`Options`](super::Options) has
/// every way to make one.
///
/// Two worlds are equal if they have the same cells, size, edges and rule, and so the same future.
/// Their generations may differ.
///
/// ```
/// let glider = ".O.\n..O\nOOO".parse::<lifebits::Board>()?;
/// let mut world = lifebits::World::new();
/// world.paste(&glider, 0, 0)?;
/// world.step(4000)?;
/// assert_eq!((world.generation(), world.population()), (4000, 5));
/// assert_eq!(world.window(1000, 1000, 3, 3)?, glider);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct World {
    pub(crate) cells: Cells,
    pub(crate) resources: Resources,
    pub(crate) generation: u64,
    pub(crate) auto: Auto,
    /// What [`World::step_until_stable`] has seen, if nothing else has changed the world since.
    pub(crate) history: Option<History>,
    /// The format and the header of the file that it was read from.
    #[cfg(feature = "std")]
    pub(crate) file: Option<(crate::format::Format, crate::format::Header)>,
}

impl World {
    pub(crate) fn of(cells: Cells, resources: Resources) -> World {
        World {
            cells,
            resources,
            generation: 0,
            auto: Auto::default(),
            history: None,
            #[cfg(feature = "std")]
            file: None,
        }
    }

    /// Whatever changes the cells or their rule goes through this.
    pub(crate) fn cells_mut(&mut self) -> &mut Cells {
        (self.history, self.auto) = (None, Auto::default());
        self.cells.forget_settled_regions();
        &mut self.cells
    }

    /// The generation that stepping by this many more would reach.
    ///
    /// # Errors
    /// [`Error::TooManyGenerations`] past 64 bits.
    pub fn generation_after(&self, generations: u64) -> Result<u64, Error> {
        let from = self.generation;
        from.checked_add(generations).ok_or(Error::TooManyGenerations { from, generations })
    }

    /// The generation of the file that it was read from, or 0, plus those stepped since.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation. No cell changes.
    pub fn set_generation(&mut self, generation: u64) {
        (self.generation, self.history) = (generation, None);
    }

    /// The rule that it runs.
    pub fn rule(&self) -> Rule {
        self.cells.rule()
    }

    /// Runs another rule from now on.
    ///
    /// # Errors
    /// [`Error::RuleFillsPlane`] for a `B0` rule on the plane, or a lack of memory for a board's
    /// new working rows. The rule is then unchanged.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        let resources = self.resources;
        self.cells_mut().set_rule(rule, resources)
    }

    /// What lies beyond the cells.
    pub fn topology(&self) -> Topology {
        self.cells.topology()
    }

    /// A board's width and height, or `None` on the plane.
    pub fn size(&self) -> Option<(usize, usize)> {
        self.cells.size()
    }

    /// The back end that it runs on.
    pub fn backend(&self) -> Backend {
        self.resources.backend
    }

    /// The threads that stepping by this many generations uses: fewer than it may, when there is
    /// too little work for them.
    pub fn threads_for(&self, generations: u64) -> usize {
        self.cells.threads_for(generations)
    }

    /// The most bytes that its cells and their working memory may take.
    pub fn memory_limit(&self) -> usize {
        self.resources.memory_limit
    }

    /// The bytes that count toward the [`memory_limit`](World::memory_limit) at present.
    pub fn memory_used(&self) -> usize {
        self.cells.memory_used()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect<i64, u64>> {
        self.cells.bounds()
    }

    /// Passes on every live cell, in words as [`Plane::live_words`](crate::Plane::live_words) has
    /// them, but in any order.
    #[cfg(feature = "census")]
    pub(crate) fn visit_live_words(
        &self,
        visit: &mut dyn FnMut(i64, i64, u64),
    ) -> Result<(), Error> {
        match &self.cells {
            Cells::Board(board, _) => {
                board.live_words().for_each(|(x, y, bits)| visit(x as i64, y as i64, bits));
            }
            Cells::Plane(plane) => plane.live_words().for_each(|(x, y, bits)| visit(x, y, bits)),
            Cells::Tree(hashlife) => {
                hashlife.tree.live_words()?.for_each(|(x, y, bits)| visit(x, y, bits));
            }
        }
        Ok(())
    }

    /// Whether a cell is alive. Whatever its edges, no cell outside a board is.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.cells.get(x, y)
    }

    /// Copies the rectangle whose top-left cell is `(x, y)` to a new board. Whatever lies outside
    /// a board is dead.
    ///
    /// # Errors
    /// [`Error::BoardPastLimit`] if the copy alone is past the memory limit, or
    /// [`Error::OutOfMemory`].
    pub fn window(&self, x: i64, y: i64, width: usize, height: usize) -> Result<Board, Error> {
        Board::check_fits(width, height, 0, self.memory_limit())?;
        self.cells.window(x, y, width, height)
    }

    /// A copy of the whole of a board, or of the plane's [`bounds`](World::bounds).
    ///
    /// # Errors
    /// As for [`window`](World::window).
    pub fn to_board(&self) -> Result<Board, Error> {
        if let Some((width, height)) = self.size() {
            return self.window(0, 0, width, height);
        }
        let Rect { x, y, width, height } = self.bounds().unwrap_or_default();
        let side = |cells| usize::try_from(cells).unwrap_or(usize::MAX);
        self.window(x, y, side(width), side(height))
    }

    /// Makes a cell alive or dead.
    ///
    /// # Errors
    /// [`Error::OutsideBoard`], or on the plane those of [`Plane::set`](crate::Plane::set).
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        self.cells_mut().set(x, y, alive)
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
        self.cells_mut().paste(source, x, y)
    }

    /// Kills every cell.
    pub fn clear(&mut self) {
        self.cells_mut().clear();
    }

    /// A copy, which has a memory limit of its own and shares any threads.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn try_clone(&self) -> Result<World, Error> {
        Ok(World {
            cells: self.cells.try_clone()?,
            auto: Auto::default(),
            history: None,
            #[cfg(feature = "std")]
            file: self.file.clone(),
            ..*self
        })
    }
}

impl PartialEq for World {
    fn eq(&self, other: &World) -> bool {
        (self.rule(), self.topology()) == (other.rule(), other.topology())
            && self.cells.has_same_cells(&other.cells)
    }
}

impl Eq for World {}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.rule())
            .field("topology", &self.topology())
            .field("size", &self.size())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

//! Making a world: what the caller chooses, and how that settles whether it is a board or the plane.

use alloc::boxed::Box;

use super::state::World;
use super::topology::Topology;
use crate::board::Board;
use crate::engine::driver::Driver;
use crate::engine::name::Engine;
use crate::engine::resources::Resources;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::isa::Backend;
use crate::plane::Plane;
use crate::rule::Rule;

/// How to make a [`World`]. Whatever is chosen here wins over what a file says.
///
/// A world is a board if a size or edges are chosen, or if its cells come from a soup, a board or
/// a file that describes one. Otherwise, or if [`Topology::Unbounded`] is chosen, it is the plane.
///
/// ```
/// use lifebits::{Edges, world::Options};
///
/// let options = Options::new().with_rule("B36/S23".parse()?).with_topology(Edges::Torus);
/// let world = options.with_size(100, 100).soup(16, 16, 7, 0.5)?; // in the middle of the torus
/// assert_eq!(world.size(), Some((100, 100)));
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub(crate) rule: Option<Rule>,
    size: Option<(usize, usize)>,
    topology: Option<Topology>,
    /// What a rule's suffix names, which gives way to the two above.
    pub(crate) suffix: Option<Shape>,
    pub(crate) resources: Resources,
}

/// As much of a world's size and topology as is known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    pub size: Option<(usize, usize)>,
    pub topology: Option<Topology>,
}

/// A width and a height, or a column and a row.
type Pair = (usize, usize);

impl Shape {
    /// The size of the board around cells of this size, and where on it their top-left one lies.
    pub fn around(self, cells: Pair) -> Result<(Pair, Pair), Error> {
        let board = self.size.unwrap_or(cells);
        if cells.0 > board.0 || cells.1 > board.1 {
            return Err(Error::DoesNotFit { cells, board });
        }
        Ok((board, (board.0 / 2 - cells.0 / 2, board.1 / 2 - cells.1 / 2)))
    }
}

impl Options {
    /// Chooses nothing, and allows one thread, the best back end and 8 GiB.
    pub fn new() -> Options {
        let resources = Resources {
            engine: Engine::Auto,
            work_factor: 1,
            backend: Backend::best(),
            #[cfg(feature = "threads")]
            threads: 1,
            memory_limit: usize::try_from(8_u64 << 30).unwrap_or(usize::MAX),
        };
        Options { rule: None, size: None, topology: None, suffix: None, resources }
    }

    /// Runs this rule, in place of the file's or Conway's.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Options {
        Options { rule: Some(rule), ..self }
    }

    /// Makes a board of this size, with the cells in its middle.
    #[must_use]
    pub fn with_size(self, width: usize, height: usize) -> Options {
        Options { size: Some((width, height)), ..self }
    }

    /// Makes a board with these [`Edges`], or the plane. A board's edges are otherwise the file's,
    /// or dead.
    #[must_use]
    pub fn with_topology(self, topology: impl Into<Topology>) -> Options {
        Options { topology: Some(topology.into()), ..self }
    }

    /// Steps with this engine, in place of choosing one as it goes.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Options {
        self.resources.engine = engine;
        self
    }

    /// Steps on this back end.
    #[must_use]
    pub fn with_backend(mut self, backend: Backend) -> Options {
        self.resources.backend = backend;
        self
    }

    /// Steps on up to this many threads, and no more than there are cores; 0 means all cores.
    /// Needs the feature `threads`.
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Options {
        self.resources.threads = threads;
        self
    }

    /// Bounds a board with its working rows, or the plane, and apart from that whatever is held
    /// while a file is read. What is too large is refused before the memory is taken.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Options {
        self.resources.memory_limit = bytes;
        self
    }

    /// A world of dead cells.
    ///
    /// # Errors
    /// [`Error::BoardWithoutSize`] if edges are chosen without a size, and those of
    /// [`board`](Options::board).
    pub fn empty(&self) -> Result<World, Error> {
        match self.shape()? {
            Shape { size: Some(_), .. } => self.board(Board::default()),
            Shape { topology: Some(Topology::Bounded(_)), .. } => Err(Error::BoardWithoutSize),
            Shape { .. } => self.with_topology(Topology::Unbounded).board(Board::default()),
        }
    }

    /// A world that starts from the cells of [`Board::soup`].
    ///
    /// # Errors
    /// [`Error::BadDensity`], and those of [`board`](Options::board).
    pub fn soup(
        &self,
        width: usize,
        height: usize,
        seed: u64,
        density: f64,
    ) -> Result<World, Error> {
        self.place((width, height), || Board::soup(width, height, seed, density))
    }

    /// A world that starts from these cells. On the plane, the top-left one lands on `(0, 0)`.
    ///
    /// # Errors
    /// If the options contradict each other or the rule, if the cells do not fit the chosen size,
    /// if the world is past the memory limit, or if the system refuses memory or threads.
    pub fn board(&self, board: Board) -> Result<World, Error> {
        self.place((board.width(), board.height()), || Ok(board))
    }

    /// Checks everything that the size of the cells tells, and only then has them made.
    fn place(
        &self,
        (width, height): (usize, usize),
        make: impl FnOnce() -> Result<Board, Error>,
    ) -> Result<World, Error> {
        let (shape, resources) = (self.shape()?, self.resources);
        let rule = self.rule.unwrap_or(Rule::CONWAY);
        let Topology::Bounded(edges) = shape.topology.unwrap_or(Edges::Dead.into()) else {
            Board::check_fits(width, height, 0, resources.memory_limit)?;
            let mut world = World::of(Driver::empty_plane(rule, resources)?);
            return world.paste(&make()?, 0, 0).map(|()| world);
        };
        let (outer, (x, y)) = shape.around((width, height))?;
        let stepper = resources.stepper_for(outer, rule, edges)?;
        let mut board = make()?;
        if outer != (width, height) {
            let inner = core::mem::replace(&mut board, Board::new(outer.0, outer.1)?);
            board.paste_far(&inner, x as i128, y as i128);
        }
        Ok(World::of(Driver::of_board(board, stepper, resources)))
    }

    /// What the options say of the shape. The plane never comes with a size.
    pub(crate) fn shape(&self) -> Result<Shape, Error> {
        let suffix = self.suffix.unwrap_or_default();
        let plane = Some(Topology::Unbounded);
        let topology = match self.size {
            Some(_) if self.topology == plane => return Err(Error::PlaneWithSize),
            Some(_) if suffix.topology == plane => self.topology,
            _ => self.topology.or(suffix.topology),
        };
        Ok(Shape { size: self.size.or(suffix.size).filter(|_| topology != plane), topology })
    }
}

impl Default for Options {
    fn default() -> Self {
        Options::new()
    }
}

impl World {
    /// An empty plane under Conway's rule.
    pub fn new() -> World {
        World::of(Driver::new(Box::new(Plane::default()), Options::new().resources))
    }

    /// [`Options::soup`] with no option chosen: a board with dead edges, under Conway's rule.
    ///
    /// # Errors
    /// As for [`Options::soup`].
    pub fn soup(width: usize, height: usize, seed: u64, density: f64) -> Result<World, Error> {
        Options::new().soup(width, height, seed, density)
    }
}

impl Default for World {
    fn default() -> Self {
        World::new()
    }
}

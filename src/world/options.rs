//! Making a world: what the caller chooses, and how that settles whether it is a board or the plane.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::state::World;
use crate::block::Region;
use crate::board::Board;
use crate::engine::driver::Driver;
use crate::engine::name::Engine;
use crate::engine::resources::Resources;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::isa::Backend;
use crate::layers::layers_for;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;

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
    pub(crate) rule: Option<StateRule>,
    size: Option<(usize, usize)>,
    topology: Option<Topology>,
    /// What a rule's suffix names, which gives way to the two above.
    pub(crate) suffix: Shape,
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
            #[cfg(feature = "_testing")]
            work_factor: 1,
            backend: Backend::best(),
            #[cfg(feature = "threads")]
            threads: 1,
            memory_limit: usize::try_from(8_u64 << 30).unwrap_or(usize::MAX),
        };
        Options { rule: None, size: None, topology: None, suffix: Shape::default(), resources }
    }

    /// Runs this rule, in place of the file's or Conway's.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Options {
        self.with_state_rule(rule.into())
    }

    /// As [`with_rule`](Options::with_rule). More than two states need the feature `generations`.
    #[must_use]
    pub fn with_state_rule(self, rule: StateRule) -> Options {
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
            Shape { topology, .. } => {
                self.with_topology(topology.unwrap_or(Topology::Unbounded)).board(Board::default())
            }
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
        self.place((width, height), || Ok(vec![Board::soup(width, height, seed, density)?]))
    }

    /// A world that starts from these cells. On the plane, the top-left one lands on `(0, 0)`,
    /// and in a tube they lie midway between its sides.
    ///
    /// # Errors
    /// If the options contradict each other or the rule, if the cells do not fit the chosen size,
    /// if the world is past the memory limit, or if the system refuses memory or threads.
    pub fn board(&self, board: Board) -> Result<World, Error> {
        self.place(board.size(), || Ok(vec![board]))
    }

    /// Checks everything that the size of the cells tells, and only then has their layers made.
    pub(super) fn place(
        &self,
        size: Pair,
        make: impl FnOnce() -> Result<Vec<Board>, Error>,
    ) -> Result<World, Error> {
        let (shape, resources) = (self.shape()?, self.resources);
        let rule = self.rule.unwrap_or_default();
        let topology = shape.topology.unwrap_or(Edges::Dead.into());
        let (frame, mut scratch) = (Region::new((0, 0), size.0, size.1).across(topology), 0);
        let whole = shape.size.unwrap_or(frame.size().map(|side| side as usize).into());
        let ((width, height), (x, y)) = Shape { size: Some(whole), ..shape }.around(size)?;
        if let Topology::Bounded(edges) = topology {
            scratch = resources.stepper(rule.rule(), edges).scratch_bytes(width, height);
        }
        let others = Board::bytes_needed(width, height)
            .unwrap_or(0)
            .saturating_mul(layers_for(rule.states()) - 1);
        Board::check_fits(width, height, scratch.saturating_add(others), resources.memory_limit)?;
        let mut boards = make()?;
        for board in boards.iter_mut().filter(|_| whole != size) {
            let inner = core::mem::replace(board, Board::new(width, height)?);
            board.paste_far(&inner, x as i128, y as i128);
        }
        Driver::of_layers((boards, frame.corner()), rule, topology, resources).map(World::of)
    }

    /// What the options say of the shape. Only a board comes with a size.
    pub(crate) fn shape(&self) -> Result<Shape, Error> {
        let suffix = self.suffix;
        let is_endless =
            |it: Option<Topology>| matches!(it, Some(Topology::Unbounded | Topology::Tube(_)));
        let topology = match self.size {
            Some(_) if is_endless(self.topology) => return Err(Error::PlaneWithSize),
            Some(_) if is_endless(suffix.topology) => self.topology,
            _ => self.topology.or(suffix.topology),
        };
        Ok(Shape { size: self.size.or(suffix.size).filter(|_| !is_endless(topology)), topology })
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

//! The unbounded world: sparse tiles on the board's circuits.

mod cycle;
mod edit;
mod inspect;
mod order;
mod recurrence;
mod step;
mod store;
pub(crate) mod tile;
pub(crate) mod visit;

use core::fmt;

use crate::error::Error;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::rule::Rule;
use crate::stepper::threads::Pool;
use recurrence::Recurrence;
use store::Store;
use visit::VisitKind;

/// Fewer tiles than this are not worth handing to another thread.
const JOB_TILES: usize = 128;

/// Cells with `i64` coordinates and no edges. `y` grows downward.
///
/// Memory follows the live area and time follows the activity; the distance between the parts of
/// a pattern costs nothing. Every generation is computed. A [`World`](crate::World) also has
/// HashLife, which is faster by orders of magnitude on regular patterns run very far.
///
/// Live cells must stay away from the very ends of `i64`; 128 cells away is always enough.
///
/// ```
/// use lifebits::{Board, Plane, Rule};
///
/// let glider: Board = ".O.\n..O\nOOO".parse()?;
/// let mut plane = Plane::new(Rule::CONWAY)?;
/// plane.paste(&glider, 0, 0)?;
/// plane.step(4000)?;
/// assert_eq!(plane.window(1000, 1000, 3, 3)?, glider);
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct Plane {
    rule: Rule,
    circuit: AnyCircuit,
    backend: Backend,
    store: Store,
    /// The kind of visit that is known to leave the sleeping tiles as they are.
    last_visit: Option<VisitKind>,
    is_settled: bool,
    recurrence: Recurrence,
    pub(crate) threads: usize,
    pub(crate) job_tiles: usize,
    pool: Pool,
    visits: u64,
}

impl Plane {
    /// An empty plane on the best back end, with a memory limit of 8 GiB.
    ///
    /// # Errors
    /// [`Error::RuleFillsPlane`] for a `B0` rule.
    ///
    /// ```
    /// use lifebits::Plane;
    ///
    /// assert!(Plane::new("B36/S23".parse()?).is_ok());
    /// assert!(Plane::new("B03/S23".parse()?).is_err());
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn new(rule: Rule) -> Result<Plane, Error> {
        if rule.births_from_nothing() {
            return Err(Error::RuleFillsPlane(rule));
        }
        Ok(Plane { rule, circuit: AnyCircuit::new(rule), ..Plane::default() })
    }

    /// Uses this back end.
    ///
    /// ```
    /// let plane = lifebits::Plane::default().with_backend("portable".parse()?);
    /// assert_eq!(plane.backend().name(), "portable");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Plane {
        Plane { backend, ..self }
    }

    /// Uses up to this many threads, and no more than there are cores; 0 means all cores.
    /// Needs the feature `threads`.
    ///
    /// The threads are the plane's own. They start when the pattern is first large enough to gain
    /// from them, and end when the plane and its clones are dropped.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default().with_threads(0);
    /// plane.paste(&lifebits::Board::soup(1024, 1024, 0, 0.5)?, 0, 0)?;
    /// plane.step(12)?;
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Plane {
        let threads = crate::stepper::threads::at_most(threads);
        Plane { threads, pool: Pool::default(), ..self }
    }

    /// Refuses to grow [`memory_used`](Plane::memory_used) past this many bytes.
    ///
    /// ```
    /// let mut plane = lifebits::Plane::default().with_memory_limit(1 << 20);
    /// assert!(plane.set_run(0, 0, 1 << 40).is_err());
    /// ```
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Plane {
        self.set_memory_limit(bytes);
        self
    }

    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        self.store.limit = bytes;
    }

    /// The rule that it applies.
    ///
    /// ```
    /// assert_eq!(lifebits::Plane::default().rule(), lifebits::Rule::CONWAY);
    /// ```
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Applies another rule from now on, to which every tile wakes.
    pub(crate) fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        self.circuit = Plane::new(rule)?.circuit;
        (self.rule, self.last_visit, self.is_settled) = (rule, None, false);
        Ok(())
    }

    /// The back end that it runs on.
    ///
    /// ```
    /// assert_eq!(lifebits::Plane::default().backend(), lifebits::Backend::best());
    /// ```
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The most threads that it may use.
    ///
    /// ```
    /// assert_eq!(lifebits::Plane::default().threads(), 1);
    /// ```
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The threads that the pattern is now large enough for.
    pub(crate) fn useful_threads(&self) -> usize {
        (self.store.len() / self.job_tiles).clamp(1, self.threads)
    }

    /// The bytes that it has allocated, rounded up.
    ///
    /// ```
    /// assert_eq!(lifebits::Plane::default().memory_used(), 0);
    /// ```
    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    /// The work done so far: how often a tile has been advanced, by up to 6 generations each time.
    /// A visit to a few tiles counts as one to a whole vector of them.
    pub(crate) fn visits(&self) -> u64 {
        self.visits
    }

    /// Whether a live cell may lie here.
    pub(crate) fn is_in_range(x: i128, y: i128) -> bool {
        let cell = x.try_into().ok().zip(y.try_into().ok());
        cell.is_some_and(|(x, y)| tile::Place::of_cell(x, y).0.is_in_range())
    }

    /// The tiles that it holds, awake or asleep.
    pub(crate) fn tile_count(&self) -> usize {
        self.store.len()
    }

    /// A copy with the same rule, back end and memory limit. It shares any threads.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], where `clone` would panic.
    pub fn try_clone(&self) -> Result<Plane, Error> {
        let store = self.store.compacted()?;
        let (circuit, pool) = (self.circuit.clone(), self.pool.clone());
        Ok(Plane { circuit, store, last_visit: None, pool, ..*self })
    }
}

impl Default for Plane {
    /// An empty plane under Conway's rule.
    fn default() -> Self {
        Plane {
            rule: Rule::CONWAY,
            circuit: AnyCircuit::new(Rule::CONWAY),
            backend: Backend::best(),
            store: Store::new(usize::try_from(8u64 << 30).unwrap_or(usize::MAX)),
            last_visit: None,
            is_settled: false,
            recurrence: Recurrence::default(),
            threads: 1,
            job_tiles: JOB_TILES,
            pool: Pool::default(),
            visits: 0,
        }
    }
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        self.try_clone().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("rule", &self.rule)
            .field("population", &self.population())
            .field("bounding_box", &self.bounding_box())
            .finish_non_exhaustive()
    }
}

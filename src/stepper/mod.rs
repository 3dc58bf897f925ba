//! The [`Stepper`], which owns the scratch and the threads, and picks a method of the kernel for each call.

mod batch;
mod cells;
pub mod cycle;
mod dense;
mod frames;
mod partial;
mod pass;
pub mod plan;
mod seams;
pub mod settled;
mod skipping;
pub mod threads;

use core::fmt;

use alloc::boxed::Box;

use crate::board::Board;
use crate::board::owned::Owned;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::kernel::rows::prefetch::Fetch;
use crate::kernel::yardsticks::{self, GatesAlone, PassAlone};
use crate::rule::Rule;
use crate::word::WORD;
use plan::{FlatPlan, Plans, Settings, Tuning};
use settled::skipper::Skipper;
use settled::thresholds::Thresholds;
use threads::Pool;

/// Advances boards in place, under one rule and one kind of edge.
///
/// It owns the rolling buffers, so keep it between calls: on one thread it allocates nothing after
/// its first call at a size. One stepper serves boards of any size and storage. Results never
/// depend on the back end, the threads, or how the generations are split into calls.
///
/// ```
/// use lifebits::{Board, Edges, Rule, Stepper};
///
/// let mut board: Board = "...\nOOO\n...".parse()?;
/// let mut stepper = Stepper::new(Rule::CONWAY, Edges::Dead);
/// stepper.step(&mut board, 101);
/// assert_eq!(board.to_string(), ".O.\n.O.\n.O.\n");
/// # Ok::<(), lifebits::Error>(())
/// ```
pub struct Stepper {
    rule: Rule,
    edges: Edges,
    backend: Backend,
    pub(crate) threads: usize,
    pub(crate) tuning: Tuning,
    skips: bool,
    /// When to skip, if that is not left to each board's size.
    thresholds: Option<Thresholds>,
    circuit: AnyCircuit,
    /// The plans for the last size of board. The scratch is large enough for them.
    pub(crate) plans: Option<Plans>,
    scratch: Owned,
    seam_scratch: Owned,
    /// How to step a board of that size and `flat_stride` flat. Its masks start the scratch.
    flat: Option<FlatPlan>,
    flat_stride: usize,
    /// What is known to have settled on the last board, if it skips.
    skipper: Option<Box<Skipper>>,
    /// Where a caller's flat cells are packed, or one board of a batch is unpacked.
    block: Owned,
    pool: Pool,
    /// Room for two copies of a board, which a search for a cycle or a partial step needs.
    snapshots: [Owned; 2],
    /// What a partial step will read once the kernel is done with the present slab.
    fetch: Fetch,
}

impl Stepper {
    /// A stepper on the best back end and one thread. It allocates nothing yet.
    ///
    /// ```
    /// use lifebits::{Edges, Stepper};
    ///
    /// let seeds = Stepper::new("B2/S".parse()?, Edges::Torus);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn new(rule: Rule, edges: Edges) -> Stepper {
        Stepper::with_circuit(rule, edges, AnyCircuit::new(rule))
    }

    fn with_circuit(rule: Rule, edges: Edges, circuit: AnyCircuit) -> Stepper {
        Stepper {
            rule,
            edges,
            backend: Backend::best(),
            threads: 1,
            tuning: Tuning::default(),
            skips: false,
            thresholds: None,
            circuit,
            plans: None,
            scratch: Owned::default(),
            seam_scratch: Owned::default(),
            flat: None,
            flat_stride: 0,
            skipper: None,
            block: Owned::default(),
            pool: Pool::default(),
            fetch: Fetch::Nothing,
            snapshots: Default::default(),
        }
    }

    /// Uses this back end.
    ///
    /// ```
    /// let stepper = lifebits::Stepper::default().with_backend("portable".parse()?);
    /// assert_eq!(stepper.backend().name(), "portable");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Stepper {
        Stepper { backend, plans: None, ..self }
    }

    /// Uses up to this many threads, and no more than there are cores; 0 means all cores.
    /// Needs the feature `threads`.
    ///
    /// The threads are the stepper's own. They start when a board is first large enough to gain
    /// from them, and end when the stepper and its clones are dropped.
    ///
    /// ```
    /// let mut board = lifebits::Board::soup(2048, 2048, 0, 0.5)?;
    /// lifebits::Stepper::default().with_threads(0).step(&mut board, 16);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Stepper {
        Stepper { threads: threads::at_most(threads), plans: None, ..self }
    }

    /// The rule that it applies.
    ///
    /// ```
    /// assert_eq!(lifebits::Stepper::default().rule(), lifebits::Rule::CONWAY);
    /// ```
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Applies another rule from now on. It keeps its buffers and its threads, so this is quicker
    /// than a new stepper.
    ///
    /// ```
    /// let mut stepper = lifebits::Stepper::default();
    /// stepper.set_rule("B36/S23".parse()?);
    /// assert_eq!(stepper.rule().to_string(), "B36/S23");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn set_rule(&mut self, rule: Rule) {
        (self.rule, self.circuit, self.plans) = (rule, AnyCircuit::new(rule), None);
    }

    /// What it takes to lie beyond a board.
    ///
    /// ```
    /// assert_eq!(lifebits::Stepper::default().edges(), lifebits::Edges::Dead);
    /// ```
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The back end that it runs on.
    ///
    /// ```
    /// assert_eq!(lifebits::Stepper::default().backend(), lifebits::Backend::best());
    /// ```
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// The most threads that it may use.
    ///
    /// ```
    /// assert_eq!(lifebits::Stepper::default().threads(), 1);
    /// ```
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The threads that a call would use on a board of this size: fewer than
    /// [`threads`](Stepper::threads) when there is too little work for them.
    ///
    /// ```
    /// assert_eq!(lifebits::Stepper::default().threads_for(64, 64, 1000), 1);
    /// ```
    pub fn threads_for(&self, width: usize, height: usize, generations: u64) -> usize {
        let generations = if seams::needed(self.edges) { generations.min(1) } else { generations };
        self.plans_for(width, height).map_or(1, |plans| plans.for_call(generations).threads)
    }

    /// The memory that [`reserve`](Stepper::reserve) needs for this size, besides the board.
    ///
    /// ```
    /// assert!(lifebits::Stepper::default().scratch_bytes(65536, 65536) < 2 << 20);
    /// ```
    pub fn scratch_bytes(&self, width: usize, height: usize) -> usize {
        let words = self.plans_for(width, height).map_or(0, |plans| plans.scratch_words());
        let seam_words = seams::scratch_words(self.edges, width, height);
        let bytes = words.saturating_add(seam_words).saturating_mul(size_of::<u64>());
        bytes.saturating_add(self.skipper_bytes(width, height))
    }

    /// Allocates the buffers and starts the threads for boards of this size, which
    /// [`step`](Stepper::step) would otherwise do on first use.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], [`Error::Threads`], or [`Error::Edges`] if the edges do not fit.
    ///
    /// ```
    /// let mut stepper = lifebits::Stepper::default();
    /// stepper.reserve(1920, 1080)?;
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn reserve(&mut self, width: usize, height: usize) -> Result<(), Error> {
        self.edges.check(width, height)?;
        self.prepare(width, height)?;
        self.pool.start(self.plans.as_ref().map_or(1, |plans| plans.threads()))
    }

    /// Advances a board by this many generations.
    ///
    /// Unless it is told to [skip](Stepper::with_skipping), every cell of every generation is
    /// computed, so the time does not depend on the pattern. One call of many generations is faster
    /// than many calls of one.
    ///
    /// # Panics
    /// If the buffers cannot be allocated, which [`reserve`](Stepper::reserve) rules out. If threads
    /// cannot be started, it carries on without them.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO\nO.".parse()?;
    /// lifebits::Stepper::default().step(&mut board, 1);
    /// assert_eq!(board.population(), 4);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step<S: AsRef<[u64]> + AsMut<[u64]>>(&mut self, board: &mut Board<S>, generations: u64) {
        if !self.is_prepared(board.width(), board.height()) {
            self.prepare_or_panic(board.width(), board.height());
        }
        self.step_view(board.view_mut(), generations);
    }

    /// As [`step`](Stepper::step), but it is an error if memory is lacking or the edges do not fit.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`] or [`Error::Edges`]. The board is left as it was.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO\nO.".parse()?;
    /// lifebits::Stepper::default().try_step(&mut board, 1)?;
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn try_step<S: AsRef<[u64]> + AsMut<[u64]>>(
        &mut self,
        board: &mut Board<S>,
        generations: u64,
    ) -> Result<(), Error> {
        self.edges.check(board.width(), board.height())?;
        self.prepare(board.width(), board.height())?;
        self.step_view(board.view_mut(), generations);
        Ok(())
    }

    /// Runs the rule's gates on registers alone, and returns the cell updates that this stands for.
    /// It is the yardstick of `lifebits bench`, with no promise of stability.
    #[doc(hidden)]
    #[inline] // so that only a crate that calls it compiles it
    pub fn run_gates(&self, rounds: usize) -> usize {
        self.backend.run(&self.circuit, GatesAlone { rounds });
        rounds.saturating_mul(yardsticks::VECTORS * self.backend.lanes() * WORD)
    }

    /// Reads and rewrites `words` with the back end's vectors. It is that command's other yardstick.
    #[doc(hidden)]
    #[inline]
    pub fn pass_over(&self, words: &mut [u64]) {
        self.backend.run_without_circuit(PassAlone { words });
    }

    /// Not generic, so that the kernel is compiled in this crate, with this crate's profile.
    #[inline(never)]
    fn step_view(&mut self, board: Board<&mut [u64]>, generations: u64) {
        if self.skips {
            return self.step_skipping(board, generations);
        }
        self.step_densely(board, generations);
    }

    #[inline(never)]
    fn step_skipping(&mut self, board: Board<&mut [u64]>, generations: u64) {
        self.forget();
        self.resume(board, generations);
    }

    /// `None` for a board without cells.
    fn plans_for(&self, width: usize, height: usize) -> Option<Plans> {
        let Stepper { edges, threads, tuning, .. } = *self;
        let (lanes, rolling_rows) = (self.backend.lanes(), self.circuit.rolling_rows());
        let settings = Settings { edges, threads, lanes, rolling_rows, tuning };
        (width != 0 && height != 0).then(|| Plans::new(width, height, &settings))
    }

    #[inline]
    fn is_prepared(&self, width: usize, height: usize) -> bool {
        self.plans.as_ref().map(Plans::size) == Some((width, height))
    }

    #[cold]
    #[inline(never)]
    fn prepare_or_panic(&mut self, width: usize, height: usize) {
        self.prepare(width, height).unwrap_or_else(|error| panic!("{error}"));
    }

    /// Makes the plans for this size, and their scratch, unless it has them.
    #[inline]
    fn prepare(&mut self, width: usize, height: usize) -> Result<(), Error> {
        if self.is_prepared(width, height) { Ok(()) } else { self.plan(width, height) }
    }

    #[inline(never)]
    fn plan(&mut self, width: usize, height: usize) -> Result<(), Error> {
        let plans = self.plans_for(width, height);
        (self.flat, self.flat_stride) = (None, 0);
        self.scratch.grow(plans.map_or(0, |plans| plans.scratch_words()))?;
        self.seam_scratch.grow(seams::scratch_words(self.edges, width, height))?;
        self.skipper = self.new_skipper(width, height)?;
        self.plans = plans;
        Ok(())
    }
}

impl Default for Stepper {
    /// Conway's rule with dead edges.
    fn default() -> Self {
        Stepper::new(Rule::CONWAY, Edges::Dead)
    }
}

/// Copies the settings and shares any threads. The clone makes its own buffers when it needs them.
impl Clone for Stepper {
    fn clone(&self) -> Self {
        let Stepper { backend, threads, tuning, skips, thresholds, .. } = *self;
        Stepper {
            backend,
            threads,
            tuning,
            skips,
            thresholds,
            pool: self.pool.clone(),
            ..Stepper::with_circuit(self.rule, self.edges, self.circuit.clone())
        }
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper")
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("backend", &self.backend)
            .field("threads", &self.threads)
            .field("skips", &self.skips)
            .finish_non_exhaustive()
    }
}

//! Sharing a range of soups among threads, and adding up what they leave in the order of the seeds.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::observer::{Halt, Objects};
use super::pool::{self, Outcome, Pool};
use super::symmetry::Symmetry;
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::rule::Rule;

/// How often the threads hand in their results, and the caller is asked whether to go on.
const INTERVAL: Duration = Duration::from_millis(20);
/// The most soups that may wait for an earlier one, or for the caller. It bounds their memory.
const MOST_AHEAD: u64 = 1 << 17;
/// The seeds that a census keeps for each code.
const SAMPLES: usize = 10;

/// Which soups to run, and how. Soup `i` has the seed that is the prefix followed by `i` in decimal.
///
/// Results depend on neither the threads nor the back end. Nothing is uploaded anywhere.
///
/// ```
/// use lifebits::census::Search;
///
/// let search = Search::new().with_rule("B36/S23".parse()?).with_symmetry("D2_x".parse()?);
/// let census = search.with_threads(0).run(0..20)?;
/// assert!(census.soups == 20 && census.objects["xs4_33"] > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    rule: Rule,
    symmetry: Symmetry,
    prefix: String,
    threads: usize,
    backend: Backend,
}

/// What one soup has left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Soup {
    /// [`Symmetry::soup`] makes its cells from this.
    pub seed: String,
    /// `None` if it is unresolved: it passed [`Search::MOST_GENERATIONS`] or [`Search::MOST_CELLS`],
    /// or it grows faster than linearly.
    pub objects: Option<Objects>,
}

/// What some soups have left, in all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many they are, the unresolved ones included.
    pub soups: u64,
    /// How many objects there are of each apgcode.
    pub objects: Objects,
    /// The seeds of the first ten soups that left each apgcode.
    pub samples: BTreeMap<Arc<str>, Vec<String>>,
    /// The seeds of the soups that are unresolved, and so add no objects.
    pub unresolved: Vec<String>,
}

impl Census {
    /// Counts one more soup.
    pub fn add(&mut self, Soup { seed, objects }: Soup) {
        self.soups += 1;
        let Some(objects) = objects else { return self.unresolved.push(seed) };
        for (code, count) in objects {
            let samples = self.samples.entry(code.clone()).or_default();
            if samples.len() < SAMPLES {
                samples.push(seed.clone());
            }
            *self.objects.entry(code).or_default() += count;
        }
    }
}

/// What the threads share. Soups are counted from the first of the range.
#[derive(Default)]
struct Progress {
    taken: AtomicU64,
    delivered: AtomicU64,
    is_stopped: AtomicBool,
}

/// Stops the threads when it is dropped, so that none waits for one that has panicked.
struct StopOnDrop<'a>(&'a Progress);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Relaxed);
    }
}

type Report = Result<Vec<Outcome>, Error>;

impl Search {
    /// A soup that is not over after this many generations is unresolved.
    pub const MOST_GENERATIONS: u64 = pool::MOST_GENERATIONS;
    /// A soup that is seen with more live cells than this is unresolved.
    pub const MOST_CELLS: usize = pool::MOST_CELLS;
    /// The prefix of the seeds, unless another is chosen.
    pub const PREFIX: &str = "k_lifebits";

    /// Soups without symmetry under Conway's rule, on one thread and the best back end.
    pub fn new() -> Search {
        let (symmetry, prefix) = (Symmetry::default(), Search::PREFIX.into());
        Search { rule: Rule::CONWAY, symmetry, prefix, threads: 1, backend: Backend::best() }
    }

    /// Runs this rule, which may be any that the plane runs.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Search {
        Search { rule, ..self }
    }

    /// Gives the soups this symmetry.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Search {
        Search { symmetry, ..self }
    }

    /// Starts every seed with this text.
    #[must_use]
    pub fn with_prefix(self, prefix: &str) -> Search {
        Search { prefix: prefix.into(), ..self }
    }

    /// Uses up to this many threads, and no more than there are cores; 0 means all cores.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Search {
        Search { threads, ..self }
    }

    /// Steps on this back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Search {
        Search { backend, ..self }
    }

    /// The census of the soups with these indices.
    ///
    /// # Errors
    /// [`Error::RuleFillsPlane`] for a `B0` rule, or if the system refuses memory or threads.
    pub fn run(&self, indices: Range<u64>) -> Result<Census, Error> {
        let mut census = Census::default();
        self.run_while(indices, &mut |soup| census.add(soup), &mut || true)?;
        Ok(census)
    }

    /// Passes each soup to `each`, in order and without a gap, until `go_on` returns `false`. Both
    /// are called on this thread, and `go_on` many times a second.
    ///
    /// # Errors
    /// As for [`run`](Search::run). Being stopped by `go_on` is no error.
    pub fn run_while(
        &self,
        indices: Range<u64>,
        each: &mut dyn FnMut(Soup),
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if self.threads == 0 { cores } else { self.threads.min(cores) };
        let (progress, indices) = (&Progress::default(), &indices);
        thread::scope(|scope| {
            let (_stop, (sender, receiver)) = (StopOnDrop(progress), mpsc::channel::<Report>());
            for sender in vec![sender; threads] {
                let work = move || {
                    let stop_in_panic = StopOnDrop(progress);
                    if let Err(Halt::Failed(error)) = self.work(indices, progress, &sender) {
                        _ = sender.send(Err(error));
                    }
                    core::mem::forget(stop_in_panic);
                };
                let spawned =
                    thread::Builder::new().name("lifebits-census".into()).spawn_scoped(scope, work);
                spawned.map_err(|cause| Error::Threads(cause.to_string()))?;
            }
            // The outcomes from soup `next` on, as far as they have come in.
            let (mut waiting, mut next) = (VecDeque::new(), indices.start);
            while go_on() {
                let outcomes = match receiver.recv_timeout(INTERVAL) {
                    Ok(report) => report?,
                    Err(RecvTimeoutError::Timeout) => continue,
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                for (index, objects) in outcomes {
                    let at = (index - next) as usize;
                    waiting.resize(waiting.len().max(at + 1), None);
                    waiting[at] = Some(objects);
                }
                while let Some(objects) = waiting.front_mut().and_then(Option::take) {
                    each(Soup { seed: self.seed(next), objects });
                    waiting.pop_front();
                    next += 1;
                }
                progress.delivered.store(next - indices.start, Relaxed);
            }
            Ok(())
        })
    }

    fn seed(&self, index: u64) -> String {
        format!("{}{index}", self.prefix)
    }

    /// What one thread does.
    fn work(
        &self,
        indices: &Range<u64>,
        progress: &Progress,
        sender: &Sender<Report>,
    ) -> Result<(), Halt> {
        let count = indices.end.saturating_sub(indices.start);
        let mut go_on = || !progress.is_stopped.load(Relaxed);
        let mut pool = Pool::new(self.rule, self.backend, &mut go_on)?;
        let mut supply = || {
            let most = count.min(progress.delivered.load(Relaxed).saturating_add(MOST_AHEAD));
            let taken = progress
                .taken
                .fetch_update(Relaxed, Relaxed, |taken| (taken < most).then(|| taken + 1));
            let index = indices.start + taken.ok()?;
            Some((index, self.symmetry.rows(&self.seed(index))))
        };
        let (mut outcomes, mut sent) = (Vec::new(), Instant::now());
        loop {
            let was_busy = pool.round(&mut supply, &mut |outcome| outcomes.push(outcome))?;
            if !was_busy || sent.elapsed() >= INTERVAL {
                sender.send(Ok(core::mem::take(&mut outcomes))).map_err(|_| Halt::Stopped)?;
                sent = Instant::now();
            }
            match was_busy {
                true => {}
                false if progress.taken.load(Relaxed) == count => return Ok(()),
                false => thread::sleep(INTERVAL),
            }
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Search::new()
    }
}

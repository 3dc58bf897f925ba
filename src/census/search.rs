//! Sharing a range of soups among threads, and adding up what they leave in the order of the seeds.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::pool::{OBSERVER_BYTES, Pool};
use super::source::{MOST_CELLS, Patterns, Source};
use super::symmetry::Symmetry;
use super::tally::{Census, Outcome};
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::memory::reserve;
use crate::proof::budget::{Budget, with_limit};
use crate::proof::observer::Observer;
use crate::rule::Rule;
use crate::world::Options;

/// How often the threads hand in their results, and the caller is asked whether to go on.
const INTERVAL: Duration = Duration::from_millis(20);
/// How often soups are added to the census. The more come at once, the fewer hold a record for a while.
const BATCH_INTERVAL: Duration = Duration::from_secs(1);
/// After a stop, the last soups are dropped if their records take longer than this.
const GRACE: Duration = Duration::from_millis(250);
/// The most soups that may wait to be added, and about the memory that each takes meanwhile.
const MOST_WAITING: usize = 1 << 17;
const OUTCOME_BYTES: usize = 1 << 10;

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
    pub(super) rule: Rule,
    pub(super) symmetry: Symmetry,
    pub(super) prefix: String,
    pub(super) patterns: Option<Arc<Patterns>>,
    pub(super) generations: u64,
    threads: usize,
    backend: Backend,
    memory_limit: usize,
}

/// What the threads share.
struct Job<'a> {
    source: Source<'a>,
    /// Each thread has two shares of memory, the caller's too, and the waiting soups have one.
    share: usize,
    /// The index of the next soup to be taken, of the next to be added, and of the end.
    taken: AtomicU64,
    added: AtomicU64,
    end: u64,
    is_stopped: AtomicBool,
}

impl Job<'_> {
    fn most_waiting(&self) -> usize {
        (self.share / OUTCOME_BYTES).clamp(1, MOST_WAITING)
    }

    /// The index of a soup to run, unless there is none left or too many wait.
    fn take(&self) -> Option<u64> {
        let end = self.end.min(self.added.load(Relaxed).saturating_add(self.most_waiting() as u64));
        self.taken.fetch_update(Relaxed, Relaxed, |next| (next < end).then(|| next + 1)).ok()
    }
}

/// Stops the threads when it is dropped, so that none waits for one that has panicked.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

type Delivery = Result<Vec<Outcome>, Error>;

impl Search {
    /// A soup that is not over after this many generations is unresolved, unless another limit is chosen.
    pub const MOST_GENERATIONS: u64 = 200_000;
    /// A soup that is seen with more live cells than this is unresolved.
    pub const MOST_CELLS: usize = MOST_CELLS;
    /// How often the command and Python keep a census in its file.
    pub const SAVE_INTERVAL: Duration = Duration::from_secs(60);
    /// The prefix of the seeds, unless another is chosen.
    pub const PREFIX: &str = "k_lifebits";

    /// Soups without symmetry under Conway's rule, on one thread and the best back end.
    pub fn new() -> Search {
        Search {
            rule: Rule::CONWAY,
            symmetry: Symmetry::default(),
            prefix: Search::PREFIX.into(),
            patterns: None,
            generations: Search::MOST_GENERATIONS,
            threads: 1,
            backend: Backend::best(),
            memory_limit: Options::new().resources.memory_limit,
        }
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

    /// Runs these patterns in place of soups, under their own rule.
    #[must_use]
    pub fn with_patterns(self, patterns: Patterns) -> Search {
        Search { rule: patterns.rule.unwrap_or(self.rule), patterns: Some(patterns.into()), ..self }
    }

    /// Leaves a soup unresolved if its lifespan is longer than this.
    #[must_use]
    pub fn with_generations(self, generations: u64) -> Search {
        Search { generations: generations.min(1 << 58), ..self }
    }

    /// Works within this many bytes, which the threads share. The default is 8 GiB.
    #[must_use]
    pub fn with_memory_limit(self, memory_limit: usize) -> Search {
        Search { memory_limit, ..self }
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

    /// The census of the soups with these indices, or of as many of the patterns as there are.
    ///
    /// # Errors
    /// [`Error::RuleFillsPlane`] for a `B0` rule, [`Error::Unsupported`] for a symmetry that the rule
    /// lacks, or a lack of memory or threads.
    pub fn run(&self, indices: Range<u64>) -> Result<Census, Error> {
        let mut census = Census::default();
        self.run_while(indices, &mut census, &mut |_| {}, &mut |_| true).map(|()| census)
    }

    /// Adds the soups to `census`, and passes each to `each`, in order and without a gap. `go_on` is
    /// shown the census many times a second. Both are called on this thread.
    ///
    /// # Errors
    /// [`Error::Interrupted`] once `go_on` returns `false`, and those of [`run`](Search::run). The
    /// census is then that of the soups passed on, so a call for the others carries on.
    pub fn run_while(
        &self,
        mut indices: Range<u64>,
        census: &mut Census,
        each: &mut dyn FnMut(Outcome),
        go_on: &mut dyn FnMut(&Census) -> bool,
    ) -> Result<(), Error> {
        let Search { rule, symmetry, ref prefix, .. } = *self;
        let source = match &self.patterns {
            Some(patterns) => {
                indices.end = indices.end.min(patterns.count());
                Source::Patterns(patterns)
            }
            None => Source::Soups {
                prefix,
                symmetry,
                is_mirrored: symmetry.is_mirrored_under(rule, prefix)?,
            },
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if self.threads == 0 { cores } else { self.threads.min(cores) };
        let job = &Job {
            source,
            share: self.memory_limit / (2 * threads + 3),
            taken: indices.start.into(),
            added: indices.start.into(),
            end: indices.end,
            is_stopped: false.into(),
        };
        let result = thread::scope(|scope| {
            let (_stop, (sender, receiver)) = (StopOnDrop(&job.is_stopped), mpsc::channel());
            for sender in vec![sender; threads] {
                let work = move || {
                    let stop_in_panic = StopOnDrop(&job.is_stopped);
                    if let Err(error) = self.work(job, &sender) {
                        _ = sender.send(Err(error));
                    }
                    core::mem::forget(stop_in_panic);
                };
                let spawned =
                    thread::Builder::new().name("lifebits-census".into()).spawn_scoped(scope, work);
                spawned.map_err(|cause| Error::Threads(cause.to_string()))?;
            }
            self.add_up(job, &receiver, census, each, go_on)
        });
        result.map_err(|error| with_limit(error, self.memory_limit))
    }

    /// What the caller's thread does.
    fn add_up(
        &self,
        job: &Job,
        receiver: &Receiver<Delivery>,
        census: &mut Census,
        each: &mut dyn FnMut(Outcome),
        go_on: &mut dyn FnMut(&Census) -> bool,
    ) -> Result<(), Error> {
        let (mut waiting, mut added, stopped) = (Vec::new(), Instant::now(), OnceCell::new());
        let mut is_in_time = |census: &Census| {
            if stopped.get().is_none() && !go_on(census) {
                _ = stopped.set(Instant::now());
            }
            stopped.get().is_none_or(|then| then.elapsed() < GRACE)
        };
        loop {
            is_in_time(census);
            let delivery = receiver.recv_timeout(INTERVAL);
            let is_over = matches!(delivery, Err(RecvTimeoutError::Disconnected));
            let mut outcomes = delivery.unwrap_or(Ok(Vec::new()))?;
            reserve(&mut waiting, outcomes.len())?;
            waiting.append(&mut outcomes);
            let is_due =
                added.elapsed() >= BATCH_INTERVAL || 2 * waiting.len() >= job.most_waiting();
            if is_due || is_over || stopped.get().is_some() {
                // The batch ends at the first soup that is still running.
                waiting.sort_unstable_by_key(|soup| soup.index);
                let in_turn = waiting.iter().zip(job.added.load(Relaxed)..job.end);
                let count = in_turn.take_while(|(soup, index)| soup.index == *index).count();
                let (batch, go_on) = (&mut waiting[..count], &mut || is_in_time(census));
                let mut pool = self.pool(job, go_on)?;
                let records =
                    census.records_with(&mut |soup, latest| pool.ending(soup, latest), batch)?;
                drop(pool);
                census.add(batch, records)?;
                waiting.drain(..count).for_each(&mut *each);
                job.added.fetch_add(count as u64, Relaxed);
                added = Instant::now();
            }
            if stopped.get().is_some() {
                return Err(Error::Interrupted);
            } else if is_over {
                return Ok(());
            }
        }
    }

    /// What each other thread does.
    fn work(&self, job: &Job, sender: &Sender<Delivery>) -> Result<(), Error> {
        let go_on = &mut || !job.is_stopped.load(Relaxed);
        let (mut pool, mut sent) = (self.pool(job, go_on)?, Instant::now());
        loop {
            let was_busy = pool.round(&mut || job.take())?;
            if !was_busy || (!pool.outcomes.is_empty() && sent.elapsed() >= INTERVAL) {
                let outcomes = core::mem::take(&mut pool.outcomes);
                sender.send(Ok(outcomes)).map_err(|_| Error::Interrupted)?;
                sent = Instant::now();
            }
            match was_busy {
                true => {}
                false if job.taken.load(Relaxed) >= job.end => return Ok(()),
                false => thread::sleep(INTERVAL),
            }
        }
    }

    /// It takes up to two shares of memory.
    fn pool<'a>(
        &self,
        job: &Job<'a>,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Pool<'a>, Error> {
        let budget = Budget::new(job.share.min(OBSERVER_BYTES))?;
        let observer = Observer::new(self.rule, self.backend, &budget, go_on)?;
        Pool::new(observer, &Budget::new(job.share)?, job.source, self.generations)
    }
}

impl Default for Search {
    fn default() -> Self {
        Search::new()
    }
}

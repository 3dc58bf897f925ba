//! Steps the cells, and in between shows progress, logs, saves and looks for signals.

use std::fmt::Display;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use lifebits::world::Stable;

use super::args::Args;
use super::log::Log;
use super::progress::Progress;
use super::simulation::Simulation;
use crate::console::{describe, is_closed_pipe, note, warn};
use crate::memory::{Headroom, Limit};
use crate::signals;
use crate::units::{Size, plural};

/// Saves a checkpoint.
pub type Save<'a, S> = &'a dyn Fn(&S) -> Result<()>;

/// Why a job ended early.
pub enum Stop {
    Signal,
    /// A limit was reached, or the log could not be written.
    Failure(anyhow::Error),
}

pub struct Runner {
    first: u64,
    /// The generation at which the job is complete. It comes forward if the cells become stable.
    pub last: u64,
    pub until_stable: bool,
    limit: Limit,
    log: Option<Log>,
    checkpoint_interval: Duration,
    /// When the job started, or the last checkpoint was finished.
    checkpointed: Instant,
    /// The generation of that checkpoint. Another of it would gain nothing, and restart any proof.
    checkpointed_generation: Option<u64>,
    progress: Progress,
    outcome: Outcome,
}

/// How a job went.
#[derive(Default)]
pub struct Outcome {
    pub stop: Option<Stop>,
    /// Whether its log lacks rows, so that the cells must not be saved where the job resumes from.
    pub is_ahead_of_log: bool,
    /// The generations that were done, and those that were not.
    pub done: u64,
    pub left: u64,
    pub stepping_time: Duration,
    pub stable: Option<Stable>,
}

impl Runner {
    pub fn new(args: &Args, cells: &impl Simulation, limit: Limit) -> Result<Self> {
        let last = args.last_generation(cells.generation())?;
        let log =
            args.log.as_ref().map(|path| Log::open(path, args.log_every, cells)).transpose()?;
        let checkpoint_interval = args.checkpoint.unwrap_or(Duration::MAX);
        let until_stable = args.until_stable;
        Ok(Self { log, checkpoint_interval, until_stable, ..Self::plain(cells, last, limit) })
    }

    /// A runner for the same generations on a copy of the cells, which records nothing.
    pub fn for_trial(&self, copy: &impl Simulation) -> Self {
        Self { until_stable: self.until_stable, ..Self::plain(copy, self.last, self.limit) }
    }

    fn plain(cells: &impl Simulation, last: u64, limit: Limit) -> Self {
        let first = cells.generation();
        Self {
            first,
            last,
            until_stable: false,
            limit,
            log: None,
            checkpoint_interval: Duration::MAX,
            checkpointed: Instant::now(),
            checkpointed_generation: None,
            progress: Progress::new(cells.size().map(Size::from), first, last),
            outcome: Outcome::default(),
        }
    }

    /// Advances the cells to `generation`, and returns whether the job goes on from there.
    pub fn advance_to<S: Simulation>(
        &mut self,
        cells: &mut S,
        generation: u64,
        save: Option<Save<S>>,
    ) -> bool {
        while self.outcome.stop.is_none() && cells.generation() < generation.min(self.last) {
            if signals::exit_status().is_some() {
                self.outcome.stop = Some(Stop::Signal);
                break;
            }
            let checkpoint = self.checkpoint_if_due(cells, save);
            if let Err(error) =
                checkpoint.and_then(|()| self.step(cells, generation.min(self.last)))
            {
                self.outcome.stop = Some(Stop::Failure(self.limit.explain(error)));
            }
        }
        let goes_on = self.outcome.stop.is_none() && cells.generation() < self.last;
        if !goes_on {
            self.progress.clear();
        }
        goes_on
    }

    /// Steps toward `generation`, until a signal or a checkpoint needs attention.
    fn step(&mut self, cells: &mut impl Simulation, generation: u64) -> Result<()> {
        let (_headroom, mut counted) = (Headroom::new()?, Vec::new());
        loop {
            let goal = self.log.as_ref().map_or(generation, |log| log.next_due().min(generation));
            let (start, from) = (Instant::now(), cells.generation());
            let stepped = match &self.log {
                _ if self.until_stable => {
                    cells.step_until_stable_while(goal - from, &mut |at| self.poll(at))
                }
                Some(Log { every: 1, .. }) => {
                    cells.count(generation - from, &mut counted).map(|()| None)
                }
                _ => cells.step_while(goal - from, &mut |at| self.poll(at)).map(|()| None),
            };
            self.outcome.stepping_time += start.elapsed();
            if let Some(log) = self.log.as_mut().filter(|_| !counted.is_empty()) {
                log.add_rows(cells.generation(), counted.drain(..).as_slice())?;
            }
            self.outcome.stable = stepped?;
            if self.outcome.stable.is_some() {
                self.last = cells.generation();
            }
            self.log.as_mut().map_or(Ok(()), |log| log.record_if_due(cells))?;
            if !self.poll(cells.generation()) || cells.generation() == generation.min(self.last) {
                return Ok(());
            }
        }
    }

    /// Shows the progress, and returns whether stepping may go straight on.
    fn poll(&mut self, generation: u64) -> bool {
        self.progress.update(generation);
        signals::exit_status().is_none()
            && !signals::is_save_requested()
            && !self.is_checkpoint_due(generation)
    }

    fn is_checkpoint_due(&self, generation: u64) -> bool {
        self.checkpointed.elapsed() >= self.checkpoint_interval
            && self.checkpointed_generation != Some(generation)
    }

    /// A checkpoint that fails is no reason to give up the job: the next may find room.
    fn checkpoint_if_due<S: Simulation>(&mut self, cells: &S, save: Option<Save<S>>) -> Result<()> {
        let is_requested = signals::take_save_request();
        if !is_requested && !self.is_checkpoint_due(cells.generation()) {
            return Ok(());
        }
        self.log.as_mut().map_or(Ok(()), Log::sync)?;
        let (generation, saved) = (cells.generation(), save.map(|save| save(cells)));
        self.progress.suspend(|| match saved {
            Some(Ok(())) if is_requested => note(format_args!("saved generation {generation}")),
            Some(Ok(())) => {}
            Some(Err(error)) => {
                warn(format_args!("generation {generation} is not saved: {}", describe(&error)));
            }
            None => warn(format_args!(
                "generation {generation} is not saved: that takes -o with a file, and no GIF"
            )),
        });
        (self.checkpointed, self.checkpointed_generation) = (Instant::now(), Some(generation));
        Ok(())
    }

    /// Whether the job stopped because the program that read its log has seen all that it wants.
    pub fn has_lost_its_reader(&self) -> bool {
        matches!(&self.outcome.stop, Some(Stop::Failure(cause)) if is_closed_pipe(cause))
            && signals::exit_status().is_none()
    }

    /// Ends the log, and says where the job stopped if that was early.
    pub fn finish(mut self, cells: &impl Simulation) -> Outcome {
        self.progress.clear();
        let logged = self.log.as_mut().map_or(Ok(()), |log| log.finish(cells));
        let failure = logged.err().filter(|error| !is_closed_pipe(error));
        let stop = self.outcome.stop.or(failure.map(Stop::Failure));

        let generation = cells.generation();
        let (done, left) = (generation - self.first, self.last - generation);
        let asked = plural(done + left, "generation");
        let reached = format!("stopped at generation {generation}, after {done} of {asked}");
        match &stop {
            Some(Stop::Failure(cause)) => {
                note(format_args!("error: {reached}: {}", describe(cause)));
            }
            Some(Stop::Signal) => note(reached),
            None => {}
        }
        let is_ahead_of_log = self.log.is_some_and(|log| log.lacks_rows());
        Outcome { stop, is_ahead_of_log, done, left, ..self.outcome }
    }
}

/// Why the output of this name was not saved.
pub fn ahead_of_log(name: impl Display) -> anyhow::Error {
    anyhow!("{name} is left as it was, so that the same command leaves no gap in the log")
}

impl Outcome {
    pub fn exit_status(&self) -> u8 {
        match &self.stop {
            Some(Stop::Failure(_)) => 1,
            _ => signals::exit_status().unwrap_or(0),
        }
    }
}

//! Advances a world in short calls, between which it shows progress and looks for a signal.

use std::time::Duration;

use super::progress::Progress;
use crate::pace::Pace;
use crate::signals::Signals;
use crate::world::World;

const USUAL_CALL: Duration = Duration::from_millis(100);
/// Short enough to stop within a second of a signal.
const LONGEST_CALL: Duration = Duration::from_millis(600);

/// Why a run ended early.
pub enum Stop {
    Signal,
    Limit(String),
}

pub struct Runner<'a> {
    /// The generation at which the run is complete.
    pub last: u64,
    pub signals: &'a Signals,
    pace: Pace,
    progress: Progress,
    stop: Option<Stop>,
}

impl<'a> Runner<'a> {
    pub fn new(world: &World, last: u64, signals: &'a Signals) -> Self {
        let pace = Pace::new(world, USUAL_CALL, LONGEST_CALL);
        Self { last, signals, pace, progress: Progress::new(world, last), stop: None }
    }

    /// Advances `world` to `generation`, and returns whether the run goes on from there.
    pub fn advance_to(&mut self, world: &mut World, generation: u64) -> bool {
        while self.stop.is_none() && world.generation < generation {
            if self.signals.exit_status().is_some() {
                self.stop = Some(Stop::Signal);
            } else if let Err(error) = self.pace.step(world, generation - world.generation) {
                self.stop = Some(Stop::Limit(describe_limit(error.cause())));
            }
            self.progress.update(world.generation);
        }
        let goes_on = self.stop.is_none() && world.generation < self.last;
        if !goes_on {
            self.progress.clear();
        }
        goes_on
    }

    pub fn stepping_time(&self) -> Duration {
        self.pace.stepping_time
    }

    /// Why the run ended early, if it did, and the time spent stepping.
    pub fn finish(self) -> (Option<Stop>, Duration) {
        (self.stop, self.pace.stepping_time)
    }
}

fn describe_limit(cause: &lifebits::Error) -> String {
    match cause {
        lifebits::Error::MemoryLimit { bytes, .. } => {
            let limit = crate::units::Bytes(*bytes);
            format!("the plane would outgrow the memory limit of {limit} (see --max-memory)")
        }
        other => other.to_string(),
    }
}

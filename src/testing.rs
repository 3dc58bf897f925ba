//! Hooks for this project's tests and fuzz targets, behind the feature `_testing`. They reach on
//! small patterns the paths that otherwise start only on large ones, and they show counted work.

use crate::board::Board;
use crate::plane::Plane;
use crate::stepper::Stepper;
use crate::stepper::plan::Tuning;
use crate::stepper::settled::thresholds::Thresholds;
use crate::world::options::Options;
use crate::world::state::World;

#[doc(hidden)]
impl Stepper {
    /// Changes when each method is used, and sets the threads whatever the number of cores.
    #[must_use]
    pub fn with_tuning(mut self, tuning: Tuning, threads: usize) -> Stepper {
        (self.tuning, self.threads, self.plans) = (tuning, threads, None);
        self
    }

    /// Skips, and changes when it does so.
    #[must_use]
    pub fn with_thresholds(self, thresholds: Thresholds) -> Stepper {
        self.skipping_by(thresholds)
    }

    /// What a `World` does with its board between edits: a step of each kind.
    pub fn resume_for_test(&mut self, board: &mut Board, generations: u64, counts: &mut [u64]) {
        self.resume(board.view_mut(), generations);
        self.resume_counting(board.view_mut(), counts);
    }
}

#[doc(hidden)]
impl Plane {
    /// Sets the threads whatever the number of cores, and gives them jobs of a tile or two.
    #[must_use]
    pub fn with_tiny_jobs(mut self, threads: usize) -> Plane {
        (self.threads, self.job_tiles) = (threads, 1);
        self
    }
}

#[doc(hidden)]
impl Options {
    /// Multiplies all work by a power of two. A world then polls and changes engine that much
    /// sooner, and past 1 a board skips from the start.
    #[must_use]
    pub fn with_work_factor(mut self, factor: u64) -> Options {
        self.resources.work_factor = factor;
        self
    }
}

#[doc(hidden)]
impl World {
    /// The work of all its steps, in tiles visited and results found. It wraps round.
    pub fn work(&self) -> u64 {
        self.cells.work()
    }
}

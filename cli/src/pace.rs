//! Cuts a run into calls of a steady duration, since a call cannot be interrupted.

use std::time::{Duration, Instant};

use lifebits::StepError;

use crate::units::Size;
use crate::world::{Cells, World};

/// A board reaches full speed in calls of this many generations.
const FULL_SPEED_CALL: u64 = 64;

/// The plane is fastest in calls that are a multiple of this.
const PLANE_STRIDE: u64 = 6;

/// A quiet plane can explode within a call, so its calls stay short however fast they were.
const LONGEST_PLANE_CALL: u64 = 128 * PLANE_STRIDE;

pub struct Pace {
    /// How long a call should take.
    usual: Duration,
    /// How long a call may take, if that is what a large board needs to reach full speed.
    longest: Duration,
    next_call: u64,
    /// The time spent stepping so far.
    pub stepping_time: Duration,
}

impl Pace {
    pub fn new(world: &World, usual: Duration, longest: Duration) -> Self {
        // Until a call has been timed, assume a slow machine: a cell per nanosecond.
        let guess = |size: Size| (usual.as_nanos() as f64 / (size.cells() + 1e3)) as u64;
        let next_call = world.size().map_or(PLANE_STRIDE, guess).max(1);
        Self { usual, longest, next_call, stepping_time: Duration::ZERO }
    }

    /// Advances `world` by one call of up to `wanted` generations.
    pub fn step(&mut self, world: &mut World, wanted: u64) -> Result<(), StepError> {
        let generations = wanted.min(self.next_call);
        let start = Instant::now();
        let result = world.step(generations);
        let time = start.elapsed();
        self.stepping_time += time;

        let fitting = |budget: Duration| {
            (generations as f64 * budget.as_secs_f64() / time.as_secs_f64().max(1e-9)) as u64
        };
        let next_call = match &world.cells {
            Cells::Board(..) => fitting(self.usual).max(fitting(self.longest).min(FULL_SPEED_CALL)),
            Cells::Plane(plane) if plane.is_settled() => u64::MAX,
            Cells::Plane(_) => {
                let call =
                    fitting(self.usual).min(generations.saturating_mul(2)).min(LONGEST_PLANE_CALL);
                (call - call % PLANE_STRIDE).max(PLANE_STRIDE)
            }
        };
        self.next_call = next_call.max(1);
        result
    }
}

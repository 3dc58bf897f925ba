//! Records a run as a GIF.

use std::io::Write;

use anyhow::Result;
use lifebits::World;
use lifebits::world::Picture;

use crate::job::runner::Runner;
use crate::units::parse_positive;

#[derive(Clone, Copy, clap::Args)]
#[group(skip)]
pub struct Timing {
    /// Generations from one frame of a GIF to the next [default: enough for at most 200 frames]
    #[arg(long, value_name = "N", value_parser = parse_positive, help_heading = "Pictures")]
    pub every: Option<u64>,

    /// Milliseconds from one frame of a GIF to the next [default: 60]
    #[arg(long, value_name = "MS", help_heading = "Pictures")]
    #[arg(value_parser = clap::value_parser!(u16).range(20..))]
    pub delay: Option<u16>,
}

/// Runs `world`, with a frame for its first generation, its last, and those at intervals between.
pub fn record(
    world: &mut World,
    runner: &mut Runner,
    picture: Picture,
    out: &mut dyn Write,
) -> Result<()> {
    let advance = |runner: &mut Runner, world: &mut World, generations: u64| {
        Ok(runner.advance_to(world, world.generation().saturating_add(generations), None))
    };
    let every = match picture.every {
        Some(every) => every.get(),
        None => picture.interval(generations_to_come(world, runner)?),
    };
    let mut trial = runner.for_trial(world);
    let viewport =
        picture.viewport_for_run(world, every, &mut |it, by| advance(&mut trial, it, by))?;
    drop(trial);
    Ok(picture.record(world, viewport, every, &mut |it, by| advance(runner, it, by), out)?)
}

/// Only a trial run can tell when the world becomes stable.
fn generations_to_come(world: &World, runner: &Runner) -> Result<u64> {
    let mut last = runner.last;
    if runner.until_stable {
        let mut copy = world.try_clone()?;
        let mut trial = runner.for_trial(&copy);
        trial.advance_to(&mut copy, last, None);
        last = trial.last;
    }
    Ok(last - world.generation())
}

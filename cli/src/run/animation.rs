//! Records a run as a GIF.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use anyhow::Result;
use gif::{Encoder, EncodingError, Frame, Repeat};

use super::runner::Runner;
use crate::picture::{self, Area, Scale};
use crate::world::{Cells, World};

const USUAL_FRAMES: u64 = 200;
const USUAL_DELAY_MS: u16 = 60;
/// The size in pixels that a small pattern is enlarged toward; twice this is shrunk.
const USUAL_SIDE: u32 = 512;

#[derive(Clone, Copy)]
pub struct Timing {
    /// Generations between frames.
    pub every: Option<u64>,
    /// Milliseconds between frames.
    pub delay: Option<u16>,
}

/// Runs `world`, with a frame for its first generation, its last, and those at intervals between.
pub fn record(
    world: &mut World,
    runner: &mut Runner,
    scale: Option<Scale>,
    timing: Timing,
    out: &mut dyn Write,
) -> Result<()> {
    let generations = runner.last - world.generation;
    let every = timing.every.unwrap_or(generations.div_ceil(USUAL_FRAMES - 1));
    let area = survey(world, runner, every);
    let viewport = area.viewport(scale.unwrap_or(area.scale_toward(USUAL_SIDE)))?;
    let (width, height) = (viewport.width.try_into()?, viewport.height.try_into()?);
    let delay = timing.delay.unwrap_or(USUAL_DELAY_MS).saturating_add(5) / 10;

    let palette = picture::palette();
    let mut gif = Encoder::new(BufWriter::new(out), width, height, &palette).map_err(unwrap_io)?;
    gif.set_repeat(Repeat::Infinite).map_err(unwrap_io)?;
    for_each_frame(world, runner, every, |world| {
        let buffer = Cow::Owned(picture::render(world, &viewport).pixels());
        let frame = Frame { width, height, delay, buffer, ..Frame::default() };
        gif.write_frame(&frame).map_err(unwrap_io)
    })?;
    Ok(gif.into_inner().map_err(unwrap_io)?.flush()?)
}

/// The area that holds every frame. On the plane, only a trial run can tell.
fn survey(world: &World, runner: &Runner, every: u64) -> Area {
    let mut area = Area::around(world);
    if let Cells::Plane(plane) = &world.cells {
        let cells = Cells::Plane(plane.clone());
        let mut trial = World { cells, comments: Vec::new(), ..*world };
        let mut runner = Runner::new(&trial, runner.last, runner.signals);
        let Ok(()) = for_each_frame(&mut trial, &mut runner, every, |trial| {
            area = area.including(trial);
            Ok::<_, std::convert::Infallible>(())
        });
    }
    area
}

fn for_each_frame<E>(
    world: &mut World,
    runner: &mut Runner,
    every: u64,
    mut visit: impl FnMut(&World) -> Result<(), E>,
) -> Result<(), E> {
    visit(world)?;
    let mut goes_on = true;
    while goes_on {
        let shown = world.generation;
        goes_on = runner.advance_to(world, shown.saturating_add(every).min(runner.last));
        if world.generation > shown {
            visit(world)?;
        }
    }
    Ok(())
}

/// Lays an I/O error bare, so that a closed pipe is recognised.
fn unwrap_io(error: EncodingError) -> anyhow::Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => other.into(),
    }
}

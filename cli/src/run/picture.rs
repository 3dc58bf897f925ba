//! The flags of a PNG or a GIF, and recording a run as a GIF.

use std::io::Write;
use std::num::NonZeroU64;

use anyhow::Result;
use lifebits::World;
use lifebits::world::{Picture, Scale, Subject};

use crate::job::runner::Runner;
use crate::units::{parse_count, parse_positive, parse_rectangle};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The cells to show: X,Y,W,H, or `core` for their bulk without escaping gliders
    /// [default: all]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, help_heading = "Pictures")]
    #[arg(value_parser = parse_subject)]
    pub viewport: Option<Subject>,

    /// Pixels per cell: 8 enlarges, and 1/4 shades each pixel by 4x4 cells [default: to suit]
    #[arg(long, value_name = "N", value_parser = parse_scale, help_heading = "Pictures")]
    pub scale: Option<Scale>,

    /// Generations from one frame of a GIF to the next [default: enough for at most 200 frames]
    #[arg(long, value_name = "N", value_parser = parse_positive, help_heading = "Pictures")]
    pub every: Option<u64>,

    /// Milliseconds from one frame of a GIF to the next [default: 60]
    #[arg(long, value_name = "MS", help_heading = "Pictures")]
    #[arg(value_parser = clap::value_parser!(u16).range(20..))]
    pub delay: Option<u16>,
}

impl Args {
    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        picture.subject = self.viewport.unwrap_or_default();
        picture.scale = self.scale;
        picture.every = self.every.and_then(NonZeroU64::new);
        picture.delay = self.delay;
        picture
    }
}

fn parse_subject(text: &str) -> Result<Subject, String> {
    match text.trim().eq_ignore_ascii_case("core") {
        true => Ok(Subject::Core),
        false if !text.contains(',') => {
            Err("expected X,Y,W,H, as in -50,-50,100,100, or `core`".into())
        }
        false => parse_rectangle(text).map(|rectangle| Subject::Area(rectangle.into())),
    }
}

fn parse_scale(text: &str) -> Result<Scale, &'static str> {
    let scale = match text.strip_prefix("1/") {
        Some(cells) => parse_count(cells).ok().and_then(Scale::shrunk),
        None => text.parse().ok().and_then(Scale::enlarged),
    };
    scale.ok_or("expected a whole number such as 8, or one over a power of two such as 1/4")
}

/// Runs `world`, with a frame for its first generation, its last, and those at intervals between.
pub fn record(
    world: &mut World,
    runner: &mut Runner,
    picture: Picture,
    out: &mut dyn Write,
) -> Result<()> {
    let mut last = runner.last;
    // The frames are spaced by the length of the run, which here only a trial can tell.
    if runner.until_stable && picture.every.is_none() {
        let mut trial = runner.for_trial(world);
        trial.advance_to(&mut world.try_clone()?, last, None);
        last = trial.last;
    }
    let (generations, mut trial) = (last - world.generation(), runner.for_trial(world));
    Ok(picture.record_gif(world, generations, out, |world, most, is_trial| {
        let runner = if is_trial { &mut trial } else { &mut *runner };
        Ok(runner.advance_to(world, world.generation().saturating_add(most), None))
    })?)
}

//! `lifebits run`: load, check the output, advance, save, report.

mod animation;
mod destination;
mod losses;
mod output;
mod progress;
mod report;
mod runner;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::console::{is_closed_pipe, note, usage};
use crate::load;
use crate::signals::Signals;
use crate::units::{parse_count, plural};
use crate::world::World;
use output::Output;
use runner::{Runner, Stop};

const EXAMPLES: &str = "\
Examples:
  lifebits run acorn.rle -g 5206                      Print a summary
  lifebits run acorn.rle -g 5206 -o acorn.png         Draw the result
  lifebits run gosper-gun.rle -g 120 -o gun.gif       Animate the run
  lifebits run glider.cells -g 0 -o glider.rle        Convert a file
  lifebits run --soup 16384x16384 --edges torus -g 1e6 -o soup.pbm
                                                      Ctrl-C saves; run soup.pbm to carry on
  echo '[[0,1,0],[0,1,0],[0,1,0]]' | lifebits run - -o -";

/// A run that stepped for this long is worth a spare copy when its output fails.
const WORTH_RESCUING: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// How many generations to advance; 0 converts or inspects
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    generations: u64,

    #[command(flatten)]
    output: output::Args,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: load::Args,
}

pub fn main(args: &Args) -> Result<ExitCode> {
    if args.json && args.output.is_standard_output() {
        return Err(usage("--json and `-o -` cannot share standard output"));
    }
    let signals = Signals::install()?;
    let mut output = args.output.open()?;
    let mut world = args.input.load()?;
    let last = world.generation.checked_add(args.generations).with_context(|| {
        format!(
            "{} more after generation {} is past the limit of 64 bits",
            args.generations, world.generation
        )
    })?;
    if let Some(output) = &output {
        output.prepare_for(&world)?;
    }

    signals.defer();
    let mut runner = Runner::new(&world, last, &signals);
    if let Some(output) = &mut output {
        let saved = output.run_and_save(&mut world, &mut runner);
        saved.map_err(|error| rescue(&world, &runner, error))?;
    } else {
        runner.advance_to(&mut world, last);
    }
    let (stop, time) = runner.finish();
    signals.stop_deferring();

    let status = match &stop {
        Some(Stop::Limit(_)) => 1,
        _ => signals.exit_status().unwrap_or(0),
    };
    if let Some(stop) = stop {
        explain_stop(&stop, &world, args.generations, last - world.generation, output.as_ref());
    }
    let done = args.generations - (last - world.generation);
    let reported = match (args.json, &output) {
        (true, _) => report::print_json(&world, done, time),
        (false, None) => report::print_summary(&world, done, time),
        (false, Some(_)) => Ok(()),
    };
    if status == 0 {
        reported.context("cannot write to standard output")?;
    }
    Ok(status.into())
}

fn explain_stop(stop: &Stop, world: &World, asked: u64, left: u64, output: Option<&Output>) {
    let (generation, done, asked) = (world.generation, asked - left, plural(asked, "generation"));
    let reached = format!("stopped at generation {generation}, after {done} of {asked}");
    match stop {
        Stop::Signal => note(reached),
        Stop::Limit(cause) => note(format_args!("error: {reached}: {cause}")),
    }
    match output {
        Some(output) => note(output.how_to_resume(world, left, stop)),
        None => note("nothing was saved; with -o FILE.rle, a stopped run can be resumed"),
    }
}

/// After a failed save, tries to keep a long run's result somewhere else.
fn rescue(world: &World, runner: &Runner, error: anyhow::Error) -> anyhow::Error {
    if runner.stepping_time() < WORTH_RESCUING || is_closed_pipe(&error) {
        return error;
    }
    match output::save_spare_copy(world) {
        Ok(path) => {
            let (generation, path) = (world.generation, path.display());
            anyhow::anyhow!("{error:#}; generation {generation} is saved in {path} instead")
        }
        Err(_) => error,
    }
}

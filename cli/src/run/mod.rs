//! `lifebits run`: check the output, load, advance, save, report.

mod output;
mod picture;
mod saving;
mod tools;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use crossterm::terminal;
use lifebits::World;
use lifebits::format::Comment;
use lifebits::world::Stable;

use crate::console::note;
use crate::job::report::{self, Report};
use crate::job::resume::Resume;
use crate::job::runner::{Outcome, Runner, Save, Stop};
use crate::memory::Limit;
use crate::{job, load, signals, text};
use output::{Output, OutputKind};
use saving::Saving;

const EXAMPLES: &str = "\
Examples:
  lifebits run acorn.rle -g 5206                      Print a summary
  lifebits run acorn.rle -g 5206 -o acorn.png --viewport core
                                                      Draw the result
  lifebits run acorn.rle --until-stable               Find out how long it lives
  lifebits run gosper-gun.rle -g 120 -o gun.gif       Animate the run
  lifebits run glider.cells -g 0 -o glider.rle        Convert a file
  lifebits run --soup 16384x16384 --edges torus -g 1e6 -o soup.pbm
                                                      Ctrl-C saves; run soup.pbm to carry on
  lifebits run soup.pbm -o soup.pbm --to 2^30 --checkpoint 10m --log soup.csv --log-every 1000
                                                      A job that can be killed and repeated
  echo '[[0,1,0],[0,1,0],[0,1,0]]' | lifebits run - -o -";

/// The screen that is assumed when standard output is not one.
const PLAIN_SCREEN: (u16, u16) = (80, 24);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    output: output::Args,

    #[command(flatten)]
    job: job::args::Args,

    /// Stop when the population has become periodic; -g is then the limit [default limit: 1e6]
    #[arg(long)]
    until_stable: bool,

    #[command(flatten)]
    input: load::Args,

    #[command(flatten)]
    tools: tools::Args,
}

pub fn main(args: &Args, resume: &Resume) -> Result<ExitCode> {
    signals::install();
    let job = job::args::Args { until_stable: args.until_stable, ..args.job.clone() };
    let mut output = args.output.open(&job)?;
    let limit = Limit::new(args.input.engine.max_memory);
    let mut world = args.input.load(limit)?;
    if let Some(output) = &mut output {
        output.prepare(&world, &job, &args.tools)?;
    }

    let mut runner = Runner::new(&job, &world, limit)?;
    signals::defer(true);
    let recorded = advance(&mut world, &mut runner, output.as_ref());
    if output.is_none() && runner.has_lost_its_reader() {
        return Ok(ExitCode::SUCCESS);
    }
    let mut outcome = runner.finish(&world);
    // A run that has stopped early is saved as it is, so that it can be resumed.
    let mut applied = if outcome.stop.is_none() { args.tools.apply(&mut world) } else { Ok(()) };
    if applied.is_err() && signals::exit_status().is_some() {
        note(format_args!(
            "stopped at generation {}, before the result was changed",
            world.generation()
        ));
        (outcome.stop, applied) = (Some(Stop::Signal), Ok(()));
    }
    if let Some(output) = &output {
        let saving = Saving { world: &world, output, outcome: &outcome, resume };
        saving.run(|| applied.and_then(|()| recorded.unwrap_or_else(|| output.save(&world))))?;
    } else if outcome.stop.is_some() {
        note("nothing was saved; with -o FILE.rle, a stopped run can be resumed");
    } else {
        applied?;
    }
    signals::defer(false);

    let status = outcome.exit_status();
    let reported = if job.json {
        Report::of(&world, &outcome).print_json()
    } else if output.is_none() && !job.logs_to_standard_output() {
        print_summary(&world, &outcome, job.until_stable)
    } else {
        if job.until_stable && outcome.stop.is_none() {
            note(format_args!("stable: {}", describe_stability(&world, &outcome)));
        }
        Ok(())
    };
    if status == 0 {
        reported.context("cannot write to standard output")?;
    }
    Ok(status.into())
}

/// Runs `world` as far as it gets. A GIF is written on the way, and how that went is returned.
fn advance(world: &mut World, runner: &mut Runner, output: Option<&Output>) -> Option<Result<()>> {
    if let Some(gif) = output.filter(|output| output.kind == OutputKind::Gif) {
        return Some(gif.record(world, runner));
    }
    let file = output.filter(|output| output.takes_checkpoints());
    let save = file.map(|file| |world: &World| file.save(world));
    runner.advance_to(world, runner.last, save.as_ref().map(|save| save as Save<World>));
    None
}

fn describe_stability(world: &World, outcome: &Outcome) -> String {
    let Some(Stable { generation, period, .. }) = outcome.stable else { return "not yet".into() };
    // The run has not seen what came before its input.
    let is_first = generation > 0 && generation == world.generation() - outcome.done;
    let doubt = if is_first { " or earlier" } else { "" };
    format!("from generation {generation}{doubt}, with a population of period {period}")
}

fn print_summary(world: &World, outcome: &Outcome, until_stable: bool) -> io::Result<()> {
    let mut lines = Report::of(world, outcome).lines(outcome.done);
    if let Some(name) = world.comments().iter().find(|line| matches!(line, Comment::Name(_))) {
        lines.insert(0, report::line("name", name.text()));
    }
    if until_stable {
        lines.push(report::line("stable", describe_stability(world, outcome)));
    }
    let mut out = io::stdout().lock();
    let screen = out.is_terminal().then(terminal::size).and_then(Result::ok);
    let (columns, rows) = screen.filter(|&(columns, _)| columns > 0).unwrap_or(PLAIN_SCREEN);
    // The picture shares the screen with the summary, a blank line and the next prompt.
    let rows = usize::from(rows).saturating_sub(lines.len() + 2);
    if let Some(picture) = text::draw(world, columns.into(), rows) {
        writeln!(out, "{picture}")?;
    }
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

//! The `lifebits` command.

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use lifebits_cli::job::resume::Resume;
use lifebits_cli::{analyse, bench, census, console, run, view};

const EXAMPLES: &str = "\
Examples:
  lifebits run acorn.rle -g 5206                Run a pattern on the unbounded plane
  lifebits run --soup 4096x4096 -g 1000 -o soup.png
  lifebits view gosper-gun.rle                  Watch it in the terminal
  lifebits analyse acorn.rle                    Say what becomes of it
  lifebits census --soups 1e5                   Count what random soups leave
  lifebits bench                                Measure this CPU";

/// Run, convert, draw and benchmark Game of Life patterns
#[derive(Parser)]
#[command(name = "lifebits", version, after_help = EXAMPLES)]
enum Command {
    /// Advance a pattern or a random soup, and print, save or draw the result
    Run(Box<run::Args>),
    /// Play a pattern or a random soup in the terminal
    View(view::Args),
    /// Say what a pattern is, or what becomes of it
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Run random soups as apgsearch does, and count the objects that they leave
    Census(census::Args),
    /// Measure how fast this CPU steps boards
    Bench(bench::Args),
}

fn main() -> ExitCode {
    parse_and_run().unwrap_or_else(|error| console::report(&error))
}

fn parse_and_run() -> Result<ExitCode> {
    let matches = Command::command().try_get_matches().map_err(|e| console::usage_from_clap(&e))?;
    match Command::from_arg_matches(&matches)? {
        Command::Run(args) => run::main(&args, &Resume::new(&Command::command(), &matches)),
        Command::View(args) => view::main(&args),
        Command::Analyse(args) => analyse::main(&args).map(|()| ExitCode::SUCCESS),
        Command::Census(args) => census::main(&args),
        Command::Bench(args) => bench::main(&args).map(|()| ExitCode::SUCCESS),
    }
}

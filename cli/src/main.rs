//! The `lifebits` command.

mod bench;
mod console;
mod load;
mod pace;
mod picture;
mod run;
mod signals;
mod units;
mod view;
mod world;

use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  lifebits run acorn.rle -g 5206                Run a pattern on the unbounded plane
  lifebits run --soup 4096x4096 -g 1000 -o soup.png
  lifebits view gosper-gun.rle                  Watch it in the terminal
  lifebits bench                                Measure this CPU";

/// Run, convert, draw and benchmark Game of Life patterns
#[derive(Parser)]
#[command(name = "lifebits", version, after_help = EXAMPLES)]
enum Command {
    /// Advance a pattern or a random soup, and print, save or draw the result
    Run(run::Args),
    /// Play a pattern or a random soup in the terminal
    View(view::Args),
    /// Measure how fast this CPU steps boards
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::Run(args)) => run::main(&args),
        Ok(Command::View(args)) => view::main(&args),
        Ok(Command::Bench(args)) => bench::main(&args).map(|()| ExitCode::SUCCESS),
        Err(error) => Err(console::usage_from_clap(&error)),
    };
    outcome.unwrap_or_else(|error| console::report(&error))
}

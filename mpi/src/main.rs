//! The `lifebits-mpi` command.
//!
//! Each rank holds one strip of the board. Rank 0, the *leader*, also runs the job as `lifebits`
//! does, and alone reads the clock and prints. The others carry out its orders.

// Imports run down this list.
mod bench;
mod run;

mod leader;
mod member;
mod ranks;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use lifebits_cli::console;
use lifebits_cli::job::resume::Resume;

use ranks::Ranks;

const EXAMPLES: &str = "\
Examples:
  mpirun -n 8 lifebits-mpi run --soup 65536x65536 --edges torus -g 1000 -o soup.pbm
  mpirun -n 4 lifebits-mpi run soup.pbm -o soup.pbm --to 1e6 --checkpoint 10m
  mpirun -n 8 lifebits-mpi bench --size 65536x65536";

/// Run and benchmark a Game of Life board that the ranks of an MPI job share
#[derive(Parser)]
#[command(name = "lifebits-mpi", version, after_help = EXAMPLES)]
enum Command {
    /// Advance a pattern or a random soup, and print or save the result
    Run(run::Args),
    /// Measure how fast the ranks step boards together
    Bench(bench::Args),
}

fn main() -> ExitCode {
    // A stepper's threads never call MPI.
    let (universe, _) = mpi::initialize_with_threading(mpi::Threading::Funneled)
        .expect("nothing else has started MPI");
    let ranks = Ranks(universe.world());
    // After a panic, `MPI_Finalize` would wait for ranks that are waiting for this one.
    let outcome = catch_unwind(AssertUnwindSafe(|| parse_and_run(&ranks)));
    let (outcome, is_leader) = (outcome.unwrap_or_else(|_| ranks.abort()), ranks.is_leader());
    drop((ranks, universe));

    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        // A launcher kills the whole job when a rank fails, perhaps before the leader has said why.
        _ if !is_leader => ExitCode::SUCCESS,
        Ok(status) => status,
        Err(Ok(error)) => console::report(&console::usage_from_clap(&error)),
        Err(Err(error)) => console::report(&error),
    }
}

fn parse_and_run(ranks: &Ranks) -> Result<ExitCode> {
    let matches = ranks.agree(Command::command().try_get_matches().map_err(Into::into))?;
    ranks.agree(ranks.check_launch())?;
    match Command::from_arg_matches(&matches)? {
        Command::Run(args) => run::main(ranks, &args, &Resume::new(&Command::command(), &matches)),
        Command::Bench(args) => bench::main(ranks, &args).map(|()| ExitCode::SUCCESS),
    }
}

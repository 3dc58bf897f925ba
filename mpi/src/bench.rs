//! `lifebits-mpi bench`: the table of `lifebits bench`, for boards that the ranks share.

use anyhow::{Context, Result};
use lifebits::world::{Options, Strip};
use lifebits_cli::bench::{self, Setup};
use lifebits_cli::console::usage;
use lifebits_cli::units::Size;

use crate::leader::Leader;
use crate::member::{self, Member, explain};
use crate::ranks::Ranks;

const EXAMPLES: &str = "\
Speeds are in Gcups: billions of cell updates a second, by all ranks together. --threads and
--max-memory are for each rank.

Examples:
  mpirun -n 8 lifebits-mpi bench --size 65536x65536 --edges torus
  mpirun -n 2 --bind-to none lifebits-mpi bench --size 65536x65536 --threads 4 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
#[command(mut_arg("count", |it| it.hide(true)))]
pub struct Args {
    #[command(flatten)]
    bench: bench::Args,

    #[command(flatten)]
    sharing: member::Args,
}

/// The leader announces the index of each setup, and this after the last.
const NO_MORE: [u64; 1] = [u64::MAX];

pub fn main(ranks: &Ranks, args: &Args) -> Result<()> {
    if args.bench.count.is_some() {
        return Err(usage("--count times a batch, which ranks do not share; use `lifebits bench`"));
    }
    let join = |[index]: [u64; 1]| Member::new(ranks, make_soup(ranks, args, index as usize));
    if !ranks.is_leader() {
        let indices = std::iter::repeat_with(|| ranks.numbers_of_leader(NO_MORE));
        indices.take_while(|&index| index != NO_MORE).flat_map(join).for_each(Member::follow);
        return Ok(());
    }
    let timed = bench::time_rows(&args.bench, Some(ranks.count()), |index, _| {
        join(ranks.numbers_of_leader([index as u64])).map(|it| Box::new(Leader::new(it)) as _)
    });
    ranks.numbers_of_leader(NO_MORE);
    timed
}

fn make_soup(ranks: &Ranks, args: &Args, index: usize) -> Result<Strip> {
    let Setup { rule, backend, size: Size { width, height }, threads } =
        *args.bench.setups()?.get(index).context("it has other flags than rank 0")?;
    let limit = args.bench.memory_limit();
    let options = Options::new().with_state_rule(rule).with_topology(args.bench.edges);
    let options =
        options.with_threads(threads).with_backend(backend).with_memory_limit(limit.bytes);
    let strip = options.soup_strip(args.sharing.share(ranks), width, height, 0, 0.5);
    strip.map_err(|error| explain(error.into(), limit))
}

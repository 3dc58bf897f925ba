//! `lifebits-mpi bench`: the table of `lifebits bench`, for boards that the ranks share.

use anyhow::Result;
use lifebits::world::{Options, Strip};
use lifebits_cli::bench;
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

/// The leader announces each board's size and threads, and this after the last. No board is so small.
const NO_MORE: [u64; 3] = [0; 3];

pub fn main(ranks: &Ranks, args: &Args) -> Result<()> {
    if args.bench.count.is_some() {
        return Err(usage("--count times a batch, which ranks do not share; use `lifebits bench`"));
    }
    let join = |numbers: [u64; 3]| {
        Member::new(ranks, make_soup(ranks, args, numbers.map(|it| it as usize)))
    };
    if !ranks.is_leader() {
        let sizes = std::iter::repeat_with(|| ranks.numbers_of_leader(NO_MORE));
        sizes.take_while(|&size| size != NO_MORE).flat_map(join).for_each(Member::follow);
        return Ok(());
    }
    let timed =
        bench::time_rows(&args.bench, Some(ranks.count()), |Size { width, height }, threads| {
            join(ranks.numbers_of_leader([width, height, threads].map(|it| it as u64)))
                .map(Leader::new)
        });
    ranks.numbers_of_leader(NO_MORE);
    timed
}

fn make_soup(ranks: &Ranks, args: &Args, [width, height, threads]: [usize; 3]) -> Result<Strip> {
    let bench::Args { rule, edges, ref engine, .. } = args.bench;
    let limit = args.bench.memory_limit();
    let options = Options::new().with_rule(rule).with_topology(edges).with_threads(threads);
    let options = options.with_backend(engine.backend()?).with_memory_limit(limit.bytes);
    let strip = options.soup_strip(args.sharing.share(ranks), width, height, 0, 0.5);
    strip.map_err(|error| explain(error.into(), limit))
}

//! The flags of `bench`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifebits::{Edges, Rule};

use crate::load::EngineArgs;
use crate::memory::Limit;
use crate::units::{Size, parse_positive};

const USUAL_SIDES: &[usize] = &[64, 256, 1024, 4096, 16384, 65536];
const USUAL_SIDES_IN_BATCHES: &[usize] = &[8, 16, 25, 32, 64];

const EXAMPLES: &str = "\
Speeds are in Gcups: billions of cell updates a second. Every combination of --size, -g and --threads
is a row. Its limit is the lower of the rule's gates alone, and of one pass over its memory a call.

Examples:
  lifebits bench
  lifebits bench --size 4096x4096 --threads 2 --json
  lifebits bench -g 1 -g 8 -g 64 --threads 1 --threads 0 --csv
  lifebits bench --size 25x25 --count 20000 --edges torus
  lifebits bench --backend sse2 --rule B36/S23 --edges torus";

const MAX_MEMORY_HELP: &str = "The limit on a board [default: what this process can have]";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
#[command(mut_arg("max_memory", |it| it.help(MAX_MEMORY_HELP)))]
pub struct Args {
    /// A board to time; may be repeated [default: squares from 64x64 to 65536x65536]
    #[arg(long, value_name = "WxH")]
    pub(super) size: Vec<Size>,

    /// Time a batch of this many boards of each size [default sizes: squares from 8x8 to 64x64]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pub count: Option<u64>,

    /// Generations in each timed call; may be repeated [default: 1 and 64; 64 for JSON and CSV]
    #[arg(short, long, value_name = "N", value_parser = parse_positive)]
    generations: Vec<u64>,

    /// A rule such as B36/S23
    #[arg(long, default_value = "B3/S23")]
    pub rule: Rule,

    /// What lies beyond the board
    #[arg(long, default_value = "dead", value_parser = edges_parser())]
    pub edges: Edges,

    /// Print one JSON object per row
    #[arg(long)]
    pub(super) json: bool,

    /// Print the same values as one table of CSV, with a header
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,

    /// The most threads that step a board; 0 is one per core; may be repeated
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Engine")]
    pub(super) threads: Vec<usize>,

    #[command(flatten)]
    pub engine: EngineArgs,
}

fn edges_parser() -> impl TypedValueParser<Value = Edges> {
    let edges = |name: String| if name == "torus" { Edges::Torus } else { Edges::Dead };
    PossibleValuesParser::new(["dead", "torus"]).map(edges)
}

impl Args {
    /// Any board that the machine holds can be timed, so there is no lower limit unasked.
    pub fn memory_limit(&self) -> Limit {
        Limit::new(self.engine.max_memory.or(Some(usize::MAX))).within_the_systems()
    }

    pub(super) fn sizes(&self) -> Vec<Size> {
        let sides = if self.count.is_some() { USUAL_SIDES_IN_BATCHES } else { USUAL_SIDES };
        match self.size[..] {
            [] => sides.iter().map(|&side| (side, side).into()).collect(),
            _ => self.size.clone(),
        }
    }

    pub(super) fn generations(&self) -> &[u64] {
        match self.generations[..] {
            // Programs have always had one row for each size.
            [] if self.json || self.csv => &[64],
            [] => &[1, 64],
            _ => &self.generations,
        }
    }
}

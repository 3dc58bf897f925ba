//! The flags of `bench`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use lifebits::{Backend, Edges, StateRule};

use crate::load::find_backend;
use crate::memory::Limit;
use crate::units::{Size, parse_bytes, parse_positive};

const USUAL_SIDES: &[usize] = &[64, 256, 1024, 4096, 16384, 65536];
const USUAL_SIDES_IN_BATCHES: &[usize] = &[8, 16, 25, 32, 64];

const EXAMPLES: &str = "\
Speeds are in Gcups: billions of cell updates a second. --rule, --backend, --size, --threads and -g
may be repeated, and every combination is a row. Its limit is the lower of the rule's gates alone, and
of one pass over its memory a call.

Examples:
  lifebits bench
  lifebits bench --size 4096 --threads 2 --json
  lifebits bench -g 1 -g 8 -g 64 --threads 1 --threads 0 --csv
  lifebits bench --size 25x25 --count 20000 --edges torus
  lifebits bench --rule B3/S23 --rule B36/S23 --plot speed.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// A board to time, or the side of a square one [default: squares from 64 to 65536]
    #[arg(long, value_name = "WxH", value_parser = parse_size_or_side)]
    pub(super) size: Vec<Size>,

    /// Time a batch of this many boards of each size [default sizes: squares from 8x8 to 64x64]
    #[arg(long, value_name = "N", value_parser = parse_positive)]
    pub count: Option<u64>,

    /// Generations in each timed call
    #[arg(short, long, value_name = "N", value_parser = parse_positive)]
    #[arg(default_values = ["1", "64"])]
    pub(super) generations: Vec<u64>,

    /// A rule such as B36/S23 or 345/2/4
    #[arg(long, default_value = "B3/S23")]
    rule: Vec<StateRule>,

    /// What lies beyond the board
    #[arg(long, default_value = "dead", value_parser = edges_parser())]
    pub edges: Edges,

    /// Print one JSON object per row
    #[arg(long)]
    pub(super) json: bool,

    /// Print the same values as one table of CSV, with a header
    #[arg(long, conflicts_with = "json")]
    pub(super) csv: bool,

    /// Also draw the rows and their limits
    #[arg(long, value_name = "FILE.svg", value_parser = PathBufValueParser::new().try_map(check_svg))]
    pub(super) plot: Option<PathBuf>,

    /// The most threads that step a board; 0 is one per core
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Engine")]
    threads: Vec<usize>,

    /// The instruction set: avx512, avx2, sse2, neon, simd128 or portable [default: the best here]
    #[arg(long, value_name = "NAME", help_heading = "Engine")]
    backend: Vec<String>,

    /// The limit on a board [default: what this process can have]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = "Engine")]
    max_memory: Option<usize>,
}

/// One combination of the flags. It has a row for each length of call.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub rule: StateRule,
    pub backend: Backend,
    pub size: Size,
    /// The most that are allowed.
    pub threads: usize,
}

fn parse_size_or_side(text: &str) -> Result<Size, String> {
    format!("{text}x{text}").parse().or_else(|_| text.parse())
}

fn check_svg(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("expected a name that ends in .svg")
}

fn edges_parser() -> impl TypedValueParser<Value = Edges> {
    let edges = |name: String| if name == "torus" { Edges::Torus } else { Edges::Dead };
    PossibleValuesParser::new(["dead", "torus"]).map(edges)
}

impl Args {
    /// Any board that the machine holds can be timed, so there is no lower limit unasked.
    pub fn memory_limit(&self) -> Limit {
        Limit::new(self.max_memory.or(Some(usize::MAX))).within_the_systems()
    }

    fn sizes(&self) -> Vec<Size> {
        let sides = if self.count.is_some() { USUAL_SIDES_IN_BATCHES } else { USUAL_SIDES };
        match self.size[..] {
            [] => sides.iter().map(|&side| (side, side).into()).collect(),
            _ => self.size.clone(),
        }
    }

    /// In the order of their rows. This fails if the CPU lacks a back end.
    pub fn setups(&self) -> Result<Vec<Setup>> {
        let backends = match self.backend[..] {
            [] => vec![Backend::best()],
            _ => self.backend.iter().map(|name| find_backend(name)).collect::<Result<_>>()?,
        };
        let mut setups = Vec::new();
        for &rule in &self.rule {
            for &backend in &backends {
                for size in self.sizes() {
                    let setup = |&threads| Setup { rule, backend, size, threads };
                    setups.extend(self.threads.iter().map(setup));
                }
            }
        }
        Ok(setups)
    }
}

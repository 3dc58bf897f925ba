//! From the input and world flags to a [`World`]. Flags win over the file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifebits::census::Symmetry;
use lifebits::world::{Options, Topology};
use lifebits::{Backend, Engine, World, format};

use crate::console::{usage, warn};
use crate::memory::{Headroom, Limit};
use crate::units::{Size, parse_bytes, parse_count};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("input").args(["file", "soup", "census_seed"]).required(true))]
pub struct Args {
    /// A pattern in RLE, plaintext, Life 1.05 or 1.06, macrocell, JSON, CSV or PBM, gzipped or not;
    /// `-` is standard input
    pub file: Option<PathBuf>,

    /// Start from a board of random cells
    #[arg(long, value_name = "WxH", help_heading = "Soup")]
    pub soup: Option<Size>,

    /// Which soup; a seed gives the same cells on every machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(conflicts_with_all = ["file", "census_seed"], help_heading = "Soup")]
    pub seed: u64,

    /// The share of live cells, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = parse_density)]
    #[arg(conflicts_with_all = ["file", "census_seed"], help_heading = "Soup")]
    pub density: f64,

    /// Start from the soup that `census` and apgsearch make of this seed, on the plane
    #[arg(long, value_name = "SEED", help_heading = "Soup")]
    pub census_seed: Option<String>,

    /// The symmetry of that soup
    #[arg(long, value_name = "NAME", default_value = "C1", help_heading = "Soup")]
    #[arg(conflicts_with_all = ["file", "soup"])]
    symmetry: Symmetry,

    /// A rule such as B36/S23, B2-a/S12 or 345/2/4 [default: the file's, or B3/S23]
    #[arg(long, value_parser = check_rule, help_heading = "World")]
    pub rule: Option<String>,

    /// Centre the pattern on a board of this size
    #[arg(long, value_name = "WxH", help_heading = "World")]
    pub size: Option<Size>,

    /// What lies beyond the cells: dead, torus, klein, cross-surface, sphere, tube-0x30 or unbounded
    /// [default: the file's; or dead if anything names a size, and otherwise unbounded]
    #[arg(long, help_heading = "World")]
    pub edges: Option<Topology>,

    /// How to step: dense or tiles on a board, tiles, hash (HashLife) or growing on the plane; auto changes
    /// between them as the pattern changes
    #[arg(long = "engine", id = "method", value_name = "NAME", default_value = "auto")]
    #[arg(help_heading = "Engine")]
    pub method: Engine,

    /// The most threads that step a board or tiles [default: one per core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    pub threads: Option<usize>,

    #[command(flatten)]
    pub engine: EngineArgs,
}

/// The flags that every subcommand has.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// The instruction set: avx512, avx2, sse2, neon, simd128 or portable [default: the best here]
    #[arg(long, value_name = "NAME", help_heading = "Engine")]
    backend: Option<String>,

    /// The limit on a board or the plane [default: 8GiB, or what this process can have if less]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes, help_heading = "Engine")]
    pub max_memory: Option<usize>,
}

impl EngineArgs {
    pub fn backend(&self) -> Result<Backend> {
        self.backend.as_deref().map_or(Ok(Backend::best()), find_backend)
    }
}

pub fn find_backend(name: &str) -> Result<Backend> {
    match name.parse() {
        Err(error @ lifebits::Error::UnknownBackend(_)) => Err(usage(error)),
        backend => Ok(backend?),
    }
}

fn check_rule(text: &str) -> Result<String, format::Error> {
    Options::new().with_rule_text(text).map(|_| text.to_owned())
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a number from 0 to 1")
}

impl Args {
    pub fn load(&self, limit: Limit) -> Result<World> {
        let options = self.options()?.with_memory_limit(limit.bytes);
        let _headroom = Headroom::new()?;
        let read = |input: &mut dyn Read, path: &Path, name: String| {
            let mut world =
                options.read(input).map_err(|it| limit.explain(it).context(name.clone()))?;
            world.set_source(path);
            world.warnings().iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
            Ok(world)
        };
        match (&self.file, self.soup) {
            _ if self.census_seed.is_some() => {
                self.census_soup(options).map_err(|it| limit.explain(it))
            }
            (_, Some(Size { width, height })) => {
                options.soup(width, height, self.seed, self.density).map_err(|it| limit.explain(it))
            }
            (Some(path), _) if path != Path::new("-") => {
                let name = path.display().to_string();
                let mut file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                read(&mut file, path, name)
            }
            _ => read(&mut io::stdin(), Path::new("/dev/stdin"), "standard input".into()),
        }
    }

    /// It lies on the plane, unless the flags ask for a board.
    fn census_soup(&self, options: Options) -> Result<World> {
        let name = self.rule.as_deref().and_then(|rule| rule.split(':').next());
        let rule = format::parse_rule(name.unwrap_or("B3/S23"))?.0;
        let soup =
            self.symmetry.soup_under(self.census_seed.as_deref().unwrap_or_default(), rule)?;
        let has_suffix = self.rule.as_ref().is_some_and(|rule| rule.contains(':'));
        Ok(match self.size.is_some() || self.edges.is_some() || has_suffix {
            true => options.board(soup)?,
            false => options.with_topology(Topology::Unbounded).board(soup)?,
        })
    }

    pub fn options(&self) -> Result<Options> {
        if self.size.is_some() && self.edges == Some(Topology::Unbounded) {
            return Err(usage("--size makes a board, so it cannot go with --edges unbounded"));
        }
        let mut options = Options::new()
            .with_backend(self.engine.backend()?)
            .with_engine(self.method)
            .with_threads(self.threads.unwrap_or(0));
        if let Some(rule) = &self.rule {
            options = options.with_rule_text(rule)?;
        }
        if let Some(Size { width, height }) = self.size {
            options = options.with_size(width, height);
        }
        Ok(self.edges.map_or(options, |edges| options.with_topology(edges)))
    }
}

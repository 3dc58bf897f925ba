//! From the input and world flags to a [`World`]. Flags win over the file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;
use lifebits::format::{self, ErrorKind, Grid, Header, Reader};
use lifebits::{Backend, Board, Edges, Plane, Rule, Stepper};

use crate::console::{usage, warn};
use crate::units::{Bytes, Size, parse_count};
use crate::world::{Cells, Topology, World, check_board_fits};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("input").args(["file", "soup"]).required(true))]
pub struct Args {
    /// A pattern in RLE, plaintext, Life 1.05 or 1.06, macrocell, JSON or PBM, gzipped or not;
    /// `-` is standard input
    file: Option<PathBuf>,

    /// Start from a board of random cells
    #[arg(long, value_name = "WxH", help_heading = "Soup")]
    soup: Option<Size>,

    /// Which soup; a seed gives the same cells on every machine
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(conflicts_with = "file", help_heading = "Soup")]
    seed: u64,

    /// The share of live cells, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = parse_density)]
    #[arg(conflicts_with = "file", help_heading = "Soup")]
    density: f64,

    /// A Life-like rule such as B36/S23 [default: the file's, or B3/S23]
    #[arg(long, value_parser = parse_rule, help_heading = "World")]
    rule: Option<RuleFlag>,

    /// Centre the pattern on a board of this size
    #[arg(long, value_name = "WxH", help_heading = "World")]
    size: Option<Size>,

    /// What lies beyond the cells [default: dead if anything names a size, or else unbounded]
    #[arg(long, help_heading = "World")]
    edges: Option<Topology>,

    /// The most threads that step a board [default: one per core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    threads: Option<usize>,

    #[command(flatten)]
    pub engine: EngineArgs,
}

/// The flags that every subcommand has.
#[derive(clap::Args)]
pub struct EngineArgs {
    /// The instruction set: avx512, avx2, sse2, neon, simd128 or portable [default: the best here]
    #[arg(long, value_name = "NAME", help_heading = "Engine")]
    backend: Option<String>,

    /// The limit on a board, the plane and what a file may expand to
    #[arg(long, value_name = "SIZE", default_value = "8GiB", help_heading = "Engine")]
    pub max_memory: Bytes,
}

impl EngineArgs {
    pub fn backend(&self) -> Result<Backend> {
        match self.backend.as_deref().map_or(Ok(Backend::best()), str::parse) {
            Err(error @ lifebits::Error::UnknownBackend(_)) => Err(usage(error)),
            backend => Ok(backend?),
        }
    }
}

/// `--rule`, whose suffix stands in for `--size` and `--edges`.
#[derive(Clone)]
struct RuleFlag {
    rule: Rule,
    size: Option<Size>,
    topology: Option<Topology>,
}

fn parse_rule(text: &str) -> Result<RuleFlag, format::Error> {
    let (rule, grid) = format::parse_rule(text)?;
    let size = grid.map(|grid| Size { width: grid.width(), height: grid.height() });
    let named = grid.map(Grid::edges).map_or(Topology::Unbounded, Topology::from);
    Ok(RuleFlag { rule, size, topology: text.contains(':').then_some(named) })
}

fn parse_density(text: &str) -> Result<f64, &'static str> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or("expected a number from 0 to 1")
}

impl Args {
    pub fn load(&self) -> Result<World> {
        if self.size.is_some() && self.edges == Some(Topology::Unbounded) {
            return Err(usage("--size makes a board, so it cannot go with --edges unbounded"));
        }
        let backend = self.engine.backend()?;
        let world = match (&self.file, self.soup) {
            (_, Some(size)) => self.make_soup(size, backend)?,
            (Some(path), _) if path != Path::new("-") => {
                let name = path.display().to_string();
                let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
                self.read(file, &name, backend).context(name)?
            }
            _ => self.read(io::stdin(), "standard input", backend).context("standard input")?,
        };
        if world.rule().births_from_nothing() {
            warn(format_args!(
                "{} has B0, which lifebits takes literally; Golly stores such cells inverted, \
                 and shows others",
                world.rule()
            ));
        }
        Ok(world)
    }

    fn rule(&self) -> Option<Rule> {
        self.rule.as_ref().map(|flag| flag.rule)
    }

    fn size(&self) -> Option<Size> {
        self.size.or(self.rule.as_ref().and_then(|flag| flag.size))
    }

    fn topology(&self) -> Option<Topology> {
        let of_rule = self.rule.as_ref().and_then(|flag| flag.topology);
        self.edges.or(of_rule.filter(|&named| named != Topology::Unbounded || self.size.is_none()))
    }

    fn make_soup(&self, size: Size, backend: Backend) -> Result<World> {
        let (rule, limit) = (self.rule().unwrap_or(Rule::CONWAY), self.engine.max_memory);
        check_board_fits(size, 0, limit)?;
        let soup = || Board::soup(size.width, size.height, self.seed, self.density);
        let cells = match (self.topology().unwrap_or(Topology::Dead).edges(), self.size()) {
            (None, _) => {
                let mut plane = Plane::new(rule)?.with_backend(backend).with_memory_limit(limit.0);
                let pasted = plane.paste(&soup()?, 0, 0);
                pasted.map_err(|error| anyhow!("{error} (see --max-memory)"))?;
                Cells::Plane(plane)
            }
            (Some(edges), Some(outer)) if outer != size => {
                let fits = size.width <= outer.width && size.height <= outer.height;
                ensure!(fits, "a {size} soup does not fit on a {outer} board");
                check_board_fits(outer, 0, limit)?;
                let mut board = Board::new(outer.width, outer.height)?;
                let (x, y) = (outer.width / 2 - size.width / 2, outer.height / 2 - size.height / 2);
                board.paste(&soup()?, x.try_into()?, y.try_into()?);
                self.with_stepper(board, rule, edges, backend)?
            }
            (Some(edges), _) => self.with_stepper(soup()?, rule, edges, backend)?,
        };
        Ok(World { cells, generation: 0, comments: Vec::new(), read_from: None })
    }

    fn read(&self, mut input: impl Read, name: &str, backend: Backend) -> Result<World> {
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        let input = start.as_slice().chain(input);
        if start != [0x1f, 0x8b] {
            return self.read_pattern(input, name, backend);
        }
        let limit = self.engine.max_memory;
        let mut input = Gunzip { decoder: MultiGzDecoder::new(input), limit, expanded: 0 };
        let world = self.read_pattern(&mut input, name, backend)?;
        // The checksum is at the very end, and RLE is over at its `!`.
        io::copy(&mut input, &mut io::sink())?;
        Ok(world)
    }

    fn read_pattern(&self, input: impl Read, name: &str, backend: Backend) -> Result<World> {
        if let Some(size) = self.size().filter(|_| self.topology() != Some(Topology::Unbounded)) {
            check_board_fits(size, 0, self.engine.max_memory)?;
        }
        let mut reader = Reader::new(input)?.with_memory_limit(self.engine.max_memory.0);
        if let Some(rule) = self.rule() {
            reader = reader.with_rule(rule);
        }
        let read_from = Some(reader.format());
        let (cells, header) = self.read_cells(reader, backend)?;
        header.warnings().iter().for_each(|warning| warn(format_args!("{name}: {warning}")));
        let comments = header.comments().to_vec();
        Ok(World { cells, generation: header.generation(), comments, read_from })
    }

    fn read_cells(&self, reader: Reader, backend: Backend) -> Result<(Cells, Header)> {
        let is_unbounded = match self.topology() {
            Some(topology) => topology == Topology::Unbounded,
            None => self.size().is_none() && !reader.is_bounded(),
        };
        if is_unbounded {
            let (plane, header) = reader.read_plane().map_err(with_hint)?;
            return Ok((Cells::Plane(plane.with_backend(backend)), header));
        }
        let read = match self.size() {
            Some(size) => reader.read_board_of_size(size.width, size.height),
            None => reader.read_board(),
        };
        let (board, header) = read.map_err(with_hint)?;
        let edges = self.topology().and_then(Topology::edges).unwrap_or(header.edges());
        Ok((self.with_stepper(board, header.rule(), edges, backend)?, header))
    }

    fn with_stepper(
        &self,
        board: Board,
        rule: Rule,
        edges: Edges,
        backend: Backend,
    ) -> Result<Cells> {
        let size = Size { width: board.width(), height: board.height() };
        let mut stepper =
            Stepper::new(rule, edges).with_backend(backend).with_threads(self.threads.unwrap_or(0));
        let scratch = stepper.scratch_bytes(size.width, size.height);
        check_board_fits(size, scratch, self.engine.max_memory)?;
        stepper.reserve(size.width, size.height)?;
        Ok(Cells::Board(board, stepper))
    }
}

fn with_hint(error: format::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::TooLarge => anyhow!("{error} (see --max-memory)"),
        _ => error.into(),
    }
}

/// Decompresses up to a limit, which stops a gzip bomb.
struct Gunzip<R> {
    decoder: MultiGzDecoder<R>,
    limit: Bytes,
    expanded: u64,
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |error: io::Error| {
            io::Error::new(error.kind(), format!("the gzip data is damaged or cut short ({error})"))
        };
        let count = self.decoder.read(buffer).map_err(damaged)?;
        self.expanded += count as u64;
        if self.expanded > self.limit.0 as u64 {
            let limit = self.limit;
            let cause = format!("it expands past the memory limit of {limit} (see --max-memory)");
            return Err(io::Error::other(cause));
        }
        Ok(count)
    }
}

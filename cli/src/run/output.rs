//! The output flags: which format goes where, and what that format loses.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use lifebits::format::{ErrorKind, Format};

use super::animation::{self, Timing};
use super::destination::Destination;
use super::losses::Losses;
use super::runner::{Runner, Stop};
use crate::console::{usage, warn};
use crate::picture::{self, Area, Scale};
use crate::units::parse_positive;
use crate::world::World;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Save the result, gzipped if the name ends in .gz; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The output's format [default: by its extension; or JSON for a JSON grid, and RLE otherwise]
    #[arg(long, value_name = "NAME", requires = "output", ignore_case = true)]
    format: Option<Kind>,

    /// Pixels per cell: 8 enlarges, and 1/4 shades each pixel by 4x4 cells [default: to suit]
    #[arg(long, value_name = "N", help_heading = "Pictures")]
    scale: Option<Scale>,

    /// Generations from one frame of a GIF to the next [default: enough for at most 200 frames]
    #[arg(long, value_name = "N", value_parser = parse_positive, help_heading = "Pictures")]
    every: Option<u64>,

    /// Milliseconds from one frame of a GIF to the next [default: 60]
    #[arg(long, value_name = "MS", help_heading = "Pictures")]
    #[arg(value_parser = clap::value_parser!(u16).range(20..))]
    delay: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    Rle,
    Cells,
    Life106,
    Json,
    Pbm,
    Png,
    Gif,
}

impl Kind {
    fn from_extension(extension: &OsStr) -> Option<Self> {
        match extension.to_str()?.to_ascii_lowercase().as_str() {
            "lif" | "life" => Some(Self::Life106),
            name => clap::ValueEnum::from_str(name, false).ok(),
        }
    }

    /// The pattern format, unless this is a picture.
    fn format(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Plaintext),
            Self::Life106 => Some(Format::Life106),
            Self::Json => Some(Format::Json),
            Self::Pbm => Some(Format::Pbm),
            Self::Png | Self::Gif => None,
        }
    }
}

impl Args {
    pub fn is_standard_output(&self) -> bool {
        self.output.as_deref() == Some(Path::new("-"))
    }

    /// Checks the flags and the destination, before any work is done.
    pub fn open(&self) -> Result<Option<Output<'_>>> {
        let Some(path) = self.output.as_deref() else {
            return self.check_picture_flags(None).map(|()| None);
        };
        let is_gzipped = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let inner = path.file_stem().filter(|_| is_gzipped).map_or(path, Path::new);
        let kind = match (self.format, inner.extension()) {
            (None, Some(extension)) => Some(Kind::from_extension(extension).ok_or_else(|| {
                usage(format_args!(
                    "cannot write .{} files; use .rle, .cells, .lif, .json, .pbm, .png or .gif, \
                     or give --format",
                    extension.display()
                ))
            })?),
            (named, _) => named,
        };
        self.check_picture_flags(kind)?;

        let name = match self.is_standard_output() {
            true => "standard output".to_owned(),
            false => path.display().to_string(),
        };
        let destination =
            Destination::open(path).with_context(|| format!("cannot write {name}"))?;
        let is_binary = is_gzipped || matches!(kind, Some(Kind::Pbm | Kind::Png | Kind::Gif));
        if is_binary && destination.is_terminal() {
            return Err(usage(
                "binary data would garble the terminal; send it to a file or a pipe",
            ));
        }
        Ok(Some(Output { args: self, name, kind, is_gzipped, destination }))
    }

    fn check_picture_flags(&self, kind: Option<Kind>) -> Result<()> {
        if self.scale.is_some() && !matches!(kind, Some(Kind::Png | Kind::Gif)) {
            return Err(usage("--scale applies only when the output is a PNG or a GIF"));
        }
        if (self.every.is_some() || self.delay.is_some()) && kind != Some(Kind::Gif) {
            return Err(usage("--every and --delay apply only when the output is a GIF"));
        }
        Ok(())
    }
}

pub struct Output<'a> {
    args: &'a Args,
    name: String,
    /// `None` if it follows from the input.
    kind: Option<Kind>,
    is_gzipped: bool,
    destination: Destination,
}

impl Output<'_> {
    fn kind(&self, world: &World) -> Kind {
        let usual = if world.read_from == Some(Format::Json) { Kind::Json } else { Kind::Rle };
        self.kind.unwrap_or(usual)
    }

    /// Before the run, fails if the format cannot take `world`, and warns of what it would lose.
    pub fn prepare_for(&self, world: &World) -> Result<()> {
        let context = || format!("cannot write {}", self.name);
        let Some(format) = self.kind(world).format() else {
            let checked = self.args.scale.map(|scale| Area::around(world).viewport(scale));
            return checked.transpose().map(drop).with_context(context);
        };
        if matches!(format, Format::Plaintext | Format::Json | Format::Pbm) {
            // A writer checks its size limit first, and then stops at an output with no room.
            match world.write(format, &mut [][..]) {
                Err(error) if error.kind() == ErrorKind::TooLarge => {
                    return Err(error).with_context(context);
                }
                _ => {}
            }
        }
        let losses = Losses::of(format, world);
        if !losses.facts.is_empty() {
            let Losses { facts, flags, caveat } = losses;
            let facts = facts.join(" or ");
            warn(format_args!(
                "{format} cannot hold {facts}; save as RLE, or read it back with{flags}{caveat}"
            ));
        }
        Ok(())
    }

    fn is_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// Runs `world` as far as it gets, and writes the result or, for a GIF, the run.
    pub fn run_and_save(&mut self, world: &mut World, runner: &mut Runner) -> Result<()> {
        let (kind, args, is_gzipped) = (self.kind(world), self.args, self.is_gzipped);
        if kind != Kind::Gif {
            runner.advance_to(world, runner.last);
            if !self.is_file() && runner.signals.exit_status().is_none() {
                // A stream can block for ever, so Ctrl-C has to work meanwhile.
                runner.signals.stop_deferring();
            }
        }
        let mut encode = |out: &mut dyn Write| match kind.format() {
            Some(format) => Ok(world.write(format, out)?),
            None if kind == Kind::Png => picture::png::write(world, args.scale, out),
            None => {
                let timing = Timing { every: args.every, delay: args.delay };
                animation::record(world, runner, args.scale, timing, out)
            }
        };
        let saved = self.destination.write(|out| {
            if !is_gzipped {
                return encode(out);
            }
            let mut gzip = GzEncoder::new(out, Compression::new(3));
            encode(&mut gzip)?;
            Ok(gzip.try_finish()?)
        });
        saved.with_context(|| format!("cannot write {}", self.name))
    }

    /// What to tell someone whose run stopped with `left` generations to go.
    pub fn how_to_resume(&self, world: &World, left: u64, stop: &Stop) -> String {
        let name = &self.name;
        let Some(format) = self.kind(world).format() else {
            return format!("drew it in {name}; a picture cannot be resumed, but RLE can");
        };
        if !self.is_file() {
            return format!("wrote it to {name}; to resume, run that with -g {left}");
        }
        let mut flags = Losses::of(format, world).flags;
        if let Some(value) = self.args.format.as_ref().and_then(clap::ValueEnum::to_possible_value)
        {
            flags += &format!(" --format {}", value.get_name());
        }
        let file = quote_for_shell(name);
        let command = format!("lifebits run {file} -g {left} -o {file}{flags}");
        match stop {
            Stop::Signal => format!("saved it in {name}; resume with: {command}"),
            Stop::Limit(_) => {
                format!("saved it in {name}; within a higher limit, resume with: {command}")
            }
        }
    }
}

fn quote_for_shell(name: &str) -> String {
    let name = if name.starts_with('-') { format!("./{name}") } else { name.to_owned() };
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "/._-+,:@".contains(c));
    if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

/// Saves `world` in the system's temporary directory, in a format that loses nothing.
pub fn save_spare_copy(world: &World) -> Result<PathBuf> {
    let (format, suffix) =
        if world.size().is_some() { (Format::Pbm, ".pbm") } else { (Format::Rle, ".rle") };
    let mut file = tempfile::Builder::new().prefix("lifebits-").suffix(suffix).tempfile()?;
    world.write(format, &mut file)?;
    Ok(file.keep().map_err(io::Error::from)?.1)
}

//! The output flags: which format goes where.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use lifebits::World;
use lifebits::format::{ErrorKind, Format};
use lifebits::world::{FileName, Picture, Subject, gzipped};

use super::animation::{self, Timing};
use super::losses::{Losses, has_header};
use crate::console::{usage, warn};
use crate::destination::Destination;
use crate::job::resume::for_shell;
use crate::job::runner::Runner;
use crate::picture::framing::Framing;
use crate::{job, signals};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Save the result, gzipped if the name ends in .gz; `-` is standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The output's format: rle, mc, cells, life106, json, csv, pbm, png or gif [default: by its
    /// extension; or JSON or CSV for such a grid, and RLE otherwise]
    #[arg(long, value_name = "NAME", requires = "output")]
    format: Option<OutputKind>,

    #[command(flatten)]
    framing: Framing,

    #[command(flatten)]
    timing: Timing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    Pattern(Format),
    Png,
    Gif,
}

impl FromStr for OutputKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            _ => Format::for_writing(name).map(Self::Pattern).map_err(|e| format!("{e}, png, gif")),
        }
    }
}

impl Args {
    /// Checks the flags and the destination, before any work is done.
    pub fn open(&self, job: &job::args::Args) -> Result<Option<Output<'_>>> {
        job.check_beside(self.output.as_deref())?;
        let Some(path) = self.output.as_deref() else {
            return self.check_picture_flags(None).map(|()| None);
        };
        let FileName { extension, is_gzipped, .. } = FileName::of(path);
        let kind = match (self.format, extension) {
            (None, Some(extension)) => Some(extension.parse().map_err(|cause| {
                usage(format_args!("cannot write .{extension} files without --format: {cause}"))
            })?),
            (named, _) => named,
        };
        self.check_picture_flags(kind)?;

        let name = match path == Path::new("-") {
            true => "standard output".to_owned(),
            false => path.display().to_string(),
        };
        let destination =
            Destination::open(path).with_context(|| format!("cannot write {name}"))?;
        let is_binary = matches!(
            kind,
            Some(OutputKind::Pattern(Format::Pbm) | OutputKind::Png | OutputKind::Gif)
        );
        if (is_binary || is_gzipped) && destination.is_terminal() {
            return Err(usage(
                "binary data would garble the terminal; send it to a file or a pipe",
            ));
        }
        let output = Output { args: self, name, kind, is_gzipped, destination };
        if job.checkpoint.is_some() && !output.takes_checkpoints() {
            return Err(usage("--checkpoint needs -o to name a regular file, and not a GIF"));
        }
        Ok(Some(output))
    }

    fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        (picture.subject, picture.scale) =
            (self.framing.viewport.unwrap_or_default(), self.framing.scale);
        (picture.every, picture.delay) =
            (self.timing.every.and_then(NonZeroU64::new), self.timing.delay);
        picture
    }

    fn check_picture_flags(&self, kind: Option<OutputKind>) -> Result<()> {
        let (Framing { viewport, scale }, Timing { every, delay }) = (self.framing, self.timing);
        if (scale.is_some() || viewport.is_some())
            && !matches!(kind, Some(OutputKind::Png | OutputKind::Gif))
        {
            return Err(usage(
                "--scale and --viewport apply only when the output is a PNG or a GIF",
            ));
        }
        if (every.is_some() || delay.is_some()) && kind != Some(OutputKind::Gif) {
            return Err(usage("--every and --delay apply only when the output is a GIF"));
        }
        Ok(())
    }
}

pub struct Output<'a> {
    args: &'a Args,
    pub name: String,
    /// `None` if it follows from the input.
    kind: Option<OutputKind>,
    is_gzipped: bool,
    pub destination: Destination,
}

impl Output<'_> {
    pub fn kind(&self, world: &World) -> OutputKind {
        let usual =
            world.source_format().filter(|format| matches!(format, Format::Json | Format::Csv));
        self.kind.unwrap_or(OutputKind::Pattern(usual.unwrap_or(Format::Rle)))
    }

    pub fn takes_checkpoints(&self) -> bool {
        matches!(self.destination, Destination::File(_)) && self.kind != Some(OutputKind::Gif)
    }

    /// Before the run, fails if the format cannot take `world`, and warns of what it would lose.
    pub fn prepare_for(
        &self,
        world: &World,
        job: &job::args::Args,
        is_cropped: bool,
    ) -> Result<()> {
        let context = || format!("cannot write {}", self.name);
        let OutputKind::Pattern(format) = self.kind(world) else {
            // A core may yet shrink a long way.
            if !is_cropped && self.args.framing.viewport != Some(Subject::Core) {
                self.args.picture().viewport(world).with_context(context)?;
            }
            return Ok(());
        };
        if !is_cropped && !matches!(format, Format::Rle | Format::Life106 | Format::Macrocell) {
            // A writer checks its size limit first, and then stops at an output with no room.
            match world.write(format, &mut [][..]) {
                Err(error) if error.kind() == ErrorKind::TooLarge => {
                    return Err(error).with_context(context);
                }
                _ => {}
            }
        }
        let Losses { facts, flags, caveat } = Losses::of(format, world);
        if !facts.is_empty() {
            let (facts, flags) = (facts.join(" or "), for_shell(&flags));
            warn(format_args!(
                "{format} cannot hold {facts}; save as RLE, or read it back with {flags}{caveat}"
            ));
        }
        if job.checkpoint.is_some() && !has_header(format) {
            warn(format_args!(
                "{format} cannot hold the generation, so a job that is resumed from it counts \
                 from 0 again; save as RLE or PBM"
            ));
        }
        Ok(())
    }

    /// Runs `world` as far as it gets, and writes the run as a GIF.
    pub fn record(&self, world: &mut World, runner: &mut Runner) -> Result<()> {
        // The first signal only ends the run, after which the GIF is finished.
        self.write(1, |out| animation::record(world, runner, self.args.picture(), out))
    }

    /// Writes the present generation, as a pattern or else as a PNG.
    pub fn save(&self, world: &World) -> Result<()> {
        self.write(signals::stop_requests(), |out| match self.kind(world) {
            OutputKind::Pattern(format) => Ok(world.write(format, out)?),
            _ => Ok(self.args.picture().write_png(world, out)?),
        })
    }

    fn write(
        &self,
        tolerated: usize,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let written = self.destination.write(tolerated, |out| match self.is_gzipped {
            true => gzipped(out, fill),
            false => fill(out),
        });
        written.with_context(|| format!("cannot write {}", self.name))
    }
}

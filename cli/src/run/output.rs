//! The output flags: which format goes where.

use std::cell::RefCell;
use std::io::Write;
use std::mem::discriminant;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use lifebits::World;
use lifebits::format::{ErrorKind, Format};
use lifebits::internal::{FileName, check_replacement, gzipped, is_source};
use lifebits::world::{Loss, Picture, Subject};

use super::animation::{self, Timing};
use super::tools;
use crate::console::{usage, warn};
use crate::destination::Destination;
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
        let FileName { extension, is_gzipped } = FileName::of(path);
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
        let output =
            Output { args: self, name, kind, is_gzipped, destination, told: RefCell::default() };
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
    /// The losses that were warned of.
    told: RefCell<Vec<Loss>>,
}

impl Output<'_> {
    pub fn kind(&self, world: &World) -> OutputKind {
        self.kind.unwrap_or(OutputKind::Pattern(self.format_of_input(world).unwrap_or(Format::Rle)))
    }

    /// The format of a grid, which is written as it came if no other is named.
    pub fn format_of_input(&self, world: &World) -> Option<Format> {
        let is_grid = |format: &Format| matches!(format, Format::Json | Format::Csv);
        world.source_format().filter(|format| is_grid(format) && self.kind.is_none())
    }

    pub fn takes_checkpoints(&self) -> bool {
        matches!(self.destination, Destination::File(_)) && self.kind != Some(OutputKind::Gif)
    }

    /// The format, unless it is a picture.
    pub fn format(&self, world: &World) -> Option<Format> {
        if let OutputKind::Pattern(format) = self.kind(world) { Some(format) } else { None }
    }

    /// Whether a run that starts from the output carries on as `world` would.
    pub fn is_resumable(&self, world: &World) -> bool {
        let has_edges =
            |format| !world.losses(format).iter().any(|it| matches!(it, Loss::Edges(..)));
        self.format(world).is_some_and(|format| format.has_header() && has_edges(format))
    }

    /// Before the run, fails if the output cannot take `world`, or would spoil the input or the job.
    pub fn check(&self, world: &World, job: &job::args::Args, tools: &tools::Args) -> Result<()> {
        let (format, is_cropped) = (self.format(world), tools.crop.is_some());
        if let Destination::File(path) = &self.destination {
            check_replacement(world, path, format)?;
            if job.to.is_some() && is_source(world, path) {
                let cause = "it is the input, so the same command would change it again each time";
                ensure!(self.is_resumable(world), "{cause}: its format has no generation for --to");
                ensure!(
                    !tools.moves_cells(),
                    "{cause}: --shift and --orient need -g, and not --to"
                );
            }
        }
        match format {
            // Writing it fails at once, and says why.
            Some(format) if world.state_rule().states() > 2 && !format.holds_states() => {
                world.write(format, std::io::sink())?
            }
            Some(format) if job.checkpoint.is_some() && !self.is_resumable(world) => {
                let whole = "RLE or macrocell, or for a board PBM";
                bail!("a job cannot be resumed from {format}, so --checkpoint needs {whole}")
            }
            _ if is_cropped => {}
            Some(Format::Rle | Format::Life106 | Format::Macrocell) => {}
            // A writer checks its size limit first, and then stops at an output with no room.
            Some(format) => match world.write(format, &mut [][..]) {
                Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error.into()),
                _ => {}
            },
            // A core may yet shrink a long way.
            None if self.args.framing.viewport == Some(Subject::Core) => {}
            None => _ = self.args.picture().viewport(world)?,
        }
        Ok(())
    }

    /// Warns of each kind of loss once. Most are known before the run, and some only after it.
    pub fn warn_of_losses(&self, world: &World) {
        let before =
            self.told.replace(self.format(world).map_or(Vec::new(), |it| world.losses(it)));
        for loss in self.told.borrow().iter() {
            if before.iter().all(|told| discriminant(told) != discriminant(loss)) {
                warn(format_args!("{}: {loss}", self.name));
            }
        }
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

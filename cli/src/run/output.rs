//! The output flags: which format goes where.

use std::io::Write;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, write::GzEncoder};
use lifebits::World;
use lifebits::format::{ErrorKind, Format};
use lifebits::world::{Loss, Picture, Subject};

use super::{picture, tools};
use crate::console::{usage, warn};
use crate::destination::Destination;
use crate::job::runner::Runner;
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
    picture: picture::Args,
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
    pub fn open(&self, job: &job::args::Args) -> Result<Option<Output>> {
        job.check_beside(self.output.as_deref())?;
        let Some(path) = self.output.as_deref() else {
            return self.check_picture_flags(None).map(|()| None);
        };
        let is_gzipped = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let inner = if is_gzipped { &path.with_extension("") } else { path };
        let kind = match (self.format, inner.extension().map(|end| end.to_string_lossy())) {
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
        let output = Output {
            name,
            kind: kind.unwrap_or(OutputKind::Pattern(Format::Rle)),
            follows_input: kind.is_none(),
            picture: self.picture.picture(),
            is_gzipped,
            destination,
            told: Vec::new(),
        };
        if job.checkpoint.is_some() && !output.takes_checkpoints() {
            return Err(usage("--checkpoint needs -o to name a regular file, and not a GIF"));
        }
        Ok(Some(output))
    }

    fn check_picture_flags(&self, kind: Option<OutputKind>) -> Result<()> {
        let picture::Args { viewport, scale, every, delay } = self.picture;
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

pub struct Output {
    pub name: String,
    pub kind: OutputKind,
    /// Whether nothing names the kind. A grid is then written as it came, and the rest as RLE.
    pub follows_input: bool,
    picture: Picture,
    is_gzipped: bool,
    pub destination: Destination,
    /// The losses that were warned of before the run.
    told: Vec<Loss>,
}

impl Output {
    /// Before the run, settles the format, and says what it will leave out.
    pub fn prepare(
        &mut self,
        world: &World,
        job: &job::args::Args,
        tools: &tools::Args,
    ) -> Result<()> {
        match world.source_format() {
            Some(grid @ (Format::Json | Format::Csv)) if self.follows_input => {
                self.kind = OutputKind::Pattern(grid)
            }
            _ => self.follows_input = false,
        }
        if let (OutputKind::Gif, Some((flag, _))) = (self.kind, tools.transforms().next()) {
            let cause = "changes only the result, and a GIF shows the whole run";
            return Err(usage(format_args!("{flag} {cause}")));
        }
        self.check(world, job, tools).with_context(|| format!("cannot write {}", self.name))?;
        self.told = self.warn_of_losses(world);
        Ok(())
    }

    pub fn takes_checkpoints(&self) -> bool {
        matches!(self.destination, Destination::File(_)) && self.kind != OutputKind::Gif
    }

    /// The format, unless it is a picture.
    pub fn format(&self) -> Option<Format> {
        if let OutputKind::Pattern(format) = self.kind { Some(format) } else { None }
    }

    /// Whether a run that starts from the output carries on as `world` would.
    pub fn is_resumable(&self, world: &World) -> bool {
        let has_edges =
            |format| !world.losses(format).iter().any(|it| matches!(it, Loss::Edges(..)));
        self.format().is_some_and(|format| format.has_header() && has_edges(format))
    }

    /// Fails if the output cannot take `world`, or would spoil the input or the job.
    fn check(&self, world: &World, job: &job::args::Args, tools: &tools::Args) -> Result<()> {
        if let Destination::File(path) = &self.destination {
            world.check_save(path, self.format())?;
            if job.to.is_some() && world.is_source(path) {
                let cause = "it is the input, so the same command would change it again each time";
                ensure!(self.is_resumable(world), "{cause}: its format has no generation for --to");
                ensure!(
                    !tools.moves_cells() && !job.until_stable,
                    "{cause}: --shift, --orient and --until-stable need -g, and not --to"
                );
            }
        }
        match self.format() {
            // Writing it fails at once, and says why.
            Some(format) if world.state_rule().states() > 2 && !format.holds_states() => {
                world.write(format, std::io::sink())?
            }
            Some(format) if job.checkpoint.is_some() && !self.is_resumable(world) => {
                let whole = "RLE or macrocell, or for a board PBM";
                bail!("a job cannot be resumed from {format}, so --checkpoint needs {whole}")
            }
            _ if tools.crop.is_some() => {}
            Some(Format::Rle | Format::Life106 | Format::Macrocell) => {}
            // A writer checks its size limit first, and then stops at an output with no room.
            Some(format) => match world.write(format, &mut [][..]) {
                Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error.into()),
                _ => {}
            },
            // A core may yet shrink a long way.
            None if self.picture.subject == Subject::Core => {}
            None => _ = self.picture.viewport(world)?,
        }
        Ok(())
    }

    /// Gives the losses, and warns of each kind that is new. Some show only after the run.
    pub fn warn_of_losses(&self, world: &World) -> Vec<Loss> {
        let losses = self.format().map_or(Vec::new(), |format| world.losses(format));
        for loss in &losses {
            if self.told.iter().all(|told| discriminant(told) != discriminant(loss)) {
                warn(format_args!("{}: {loss}", self.name));
            }
        }
        losses
    }

    /// Runs `world` as far as it gets, and writes the run as a GIF.
    pub fn record(&self, world: &mut World, runner: &mut Runner) -> Result<()> {
        // The first signal only ends the run, after which the GIF is finished.
        self.write(1, |out| picture::record(world, runner, self.picture, out))
    }

    /// Writes the present generation, as a pattern or else as a PNG.
    pub fn save(&self, world: &World) -> Result<()> {
        self.write(signals::stop_requests(), |out| match self.format() {
            Some(format) => Ok(world.write(format, out)?),
            None => Ok(self.picture.write_png(world, out)?),
        })
    }

    fn write(
        &self,
        tolerated: usize,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let written = self.destination.write(tolerated, |out| {
            if !self.is_gzipped {
                return fill(out);
            }
            let mut encoder = GzEncoder::new(out, Compression::new(3));
            fill(&mut encoder)?;
            Ok(encoder.try_finish()?)
        });
        written.with_context(|| format!("cannot write {}", self.name))
    }
}

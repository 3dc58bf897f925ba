//! The last save of a run: losing nothing if it fails, and saying how to carry on.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use lifebits::format::Format;
use lifebits::{Engine, World};

use super::losses::{Losses, has_header};
use super::output::{Output, OutputKind};
use crate::console::{describe, is_closed_pipe, note, warn};
use crate::destination::Destination;
use crate::job::resume::Resume;
use crate::job::runner::{Outcome, Stop};
use crate::signals;

/// A run that stepped for this long is worth a rescue copy when its output fails.
const WORTH_RESCUING: Duration = Duration::from_secs(1);

pub struct Saving<'a> {
    pub world: &'a World,
    pub output: &'a Output<'a>,
    pub outcome: &'a Outcome,
    pub resume: &'a Resume,
}

impl Saving<'_> {
    /// Has `save` write the output. If that fails or may be lost, keeps a rescue copy.
    pub fn run(&self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        let was_signalled = signals::exit_status().is_some();
        if was_signalled && io::stderr().is_terminal() {
            note("saving; Ctrl-C again gives that up");
        }
        // Ctrl-C reaches the whole pipeline, so even a write that succeeds may have no reader.
        let is_pipe = self.output.destination.is_pipe();
        if was_signalled && is_pipe {
            self.rescue_from_pipe();
        }
        match save() {
            Ok(()) => self.say_how_to_resume(),
            Err(error) if is_pipe && signals::exit_status().is_some() => {
                warn(describe(&error));
                if !was_signalled {
                    self.rescue_from_pipe();
                }
            }
            Err(error) => return Err(self.rescue_after(error)),
        }
        Ok(())
    }

    fn rescue_from_pipe(&self) {
        match save_rescue_copy(self.world) {
            Ok(path) => note(format_args!(
                "kept generation {} in {}; resume with: {}",
                self.world.generation(),
                path.display(),
                self.resume.command(&path, true, self.outcome.left, &[])
            )),
            Err(error) => warn(format_args!("cannot keep a rescue copy: {}", describe(&error))),
        }
    }

    fn rescue_after(&self, error: anyhow::Error) -> anyhow::Error {
        let is_worth_it = self.outcome.stepping_time >= WORTH_RESCUING && !is_closed_pipe(&error);
        if !is_worth_it && self.outcome.stop.is_none() {
            return error;
        }
        let (error, generation) = (describe(&error), self.world.generation());
        match save_rescue_copy(self.world) {
            Ok(path) => {
                anyhow!("{error}; generation {generation} is saved in {} instead", path.display())
            }
            Err(cause) => anyhow!("{error}; a rescue copy failed too: {}", describe(&cause)),
        }
    }

    fn say_how_to_resume(&self) {
        let Some(stop) = &self.outcome.stop else { return };
        let (name, left) = (&self.output.name, self.outcome.left);
        note(match (self.output.kind(self.world), &self.output.destination) {
            (OutputKind::Pattern(format), Destination::File(path)) => {
                let flags = Losses::of(format, self.world).flags;
                let command = self.resume.command(path, has_header(format), left, &flags);
                let when = match stop {
                    Stop::Signal => "",
                    Stop::Failure(_) => "once there is room, ",
                };
                format!("saved it in {name}; {when}resume with: {command}")
            }
            (OutputKind::Pattern(_), _) => {
                format!("wrote it to {name}; to resume, run that with -g {left}")
            }
            _ => format!("drew it in {name}; a picture cannot be resumed, but RLE can"),
        });
    }
}

/// Saves `world` in the system's temporary directory, in a format that loses nothing.
fn save_rescue_copy(world: &World) -> Result<PathBuf> {
    let (format, suffix) = match world.engine() {
        _ if world.size().is_some() => (Format::Pbm, ".pbm"),
        Engine::Hash => (Format::Macrocell, ".mc"),
        _ => (Format::Rle, ".rle"),
    };
    let file = tempfile::Builder::new().prefix("lifebits-").suffix(suffix).tempfile()?;
    signals::set_unfinished_file(Some(file.path()));
    world.write(format, file.as_file())?;
    signals::set_unfinished_file(None);
    Ok(file.keep().map_err(io::Error::from)?.1)
}

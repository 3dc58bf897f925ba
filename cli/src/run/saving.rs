//! The last save of a run: losing nothing if it fails, and saying how to carry on.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use lifebits::World;
use lifebits::format::Format;

use super::output::{Output, OutputKind};
use crate::console::{describe, is_closed_pipe, note, warn};
use crate::destination::{Destination, keep_rescue_copy};
use crate::job::resume::Resume;
use crate::job::runner::{Outcome, Stop, ahead_of_log};
use crate::signals;

/// A run that stepped for this long is worth a rescue copy when its output fails.
const WORTH_RESCUING: Duration = Duration::from_secs(1);

pub struct Saving<'a> {
    pub world: &'a World,
    pub output: &'a Output,
    pub outcome: &'a Outcome,
    pub resume: &'a Resume,
}

impl Saving<'_> {
    /// Has `save` write the output. If that fails or may be lost, keeps a rescue copy.
    pub fn run(&self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.outcome.is_ahead_of_log && self.output.takes_checkpoints() {
            return Err(self.rescue_after(ahead_of_log(&self.output.name)));
        }
        let was_signalled = signals::exit_status().is_some();
        if was_signalled && io::stderr().is_terminal() {
            note("saving; Ctrl-C again gives that up");
        }
        // Ctrl-C reaches the whole pipeline, so even a write that succeeds may have no reader.
        let is_pipe = self.output.destination.is_pipe();
        let is_lossy = self.output.kind != OutputKind::Gif && !self.output.is_resumable(self.world);
        let needs_copy = was_signalled && is_pipe || self.outcome.stop.is_some() && is_lossy;
        if needs_copy {
            self.resume_from_copy();
        }
        self.output.warn_of_losses(self.world);
        match save() {
            Ok(()) if needs_copy => {}
            Ok(()) => self.say_how_to_resume(),
            Err(error) if is_pipe && signals::exit_status().is_some() => {
                warn(describe(&error));
                if !needs_copy {
                    self.resume_from_copy();
                }
            }
            Err(error) if needs_copy => return Err(error),
            Err(error) => return Err(self.rescue_after(error)),
        }
        Ok(())
    }

    fn resume_from_copy(&self) {
        let path = match save_rescue_copy(self.world) {
            Ok(path) => path,
            Err(error) => {
                return warn(format_args!("cannot keep a rescue copy: {}", describe(&error)));
            }
        };
        let mut command = self.resume.command(&path, self.outcome.left);
        // The copy has another format than the input, which the output may have followed.
        if let Some(format) = self.output.format().filter(|_| self.output.follows_input) {
            command += &format!(" --format {}", format.to_string().to_lowercase());
        }
        let (generation, path) = (self.world.generation(), path.display());
        note(format_args!("kept generation {generation} in {path}; resume with: {command}"));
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
        note(match (self.output.format(), &self.output.destination) {
            (Some(_), Destination::File(path)) => {
                let command = self.resume.command(path, left);
                let when = match stop {
                    Stop::Signal => "",
                    Stop::Failure(_) => "once there is room, ",
                };
                format!("saved it in {name}; {when}resume with: {command}")
            }
            (Some(_), _) => format!("wrote it to {name}; to resume, run that with -g {left}"),
            _ => format!("drew it in {name}; a GIF cannot be resumed, but RLE can"),
        });
    }
}

/// Saves `world` in the system's temporary directory, in a format that loses nothing.
fn save_rescue_copy(world: &World) -> Result<PathBuf> {
    let format = world.whole_format();
    let suffix = match format {
        Format::Pbm => ".pbm",
        Format::Macrocell => ".mc",
        _ => ".rle",
    };
    keep_rescue_copy(suffix, |out| Ok(world.write(format, out)?))
}

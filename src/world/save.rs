//! Saving a world to a file that is replaced whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use flate2::{Compression, write::GzEncoder};

use super::losses::Loss;
use super::state::World;
use crate::error::Error::Interrupted;
use crate::format::file::draft::Draft;
use crate::format::file::name::is_gzipped;
use crate::format::{Error, Format};

impl World {
    /// Saves it in the format that the extension names, or else as RLE, and gzipped if the name
    /// ends in `.gz`. A failure leaves any old file whole. Links are followed, and the old file's
    /// permissions and owner are kept. Needs the feature `save`.
    ///
    /// # Errors
    /// Those of [`Format::for_path`] and [`write`](World::write), or if the file cannot be replaced.
    /// A save that has [`losses`](World::losses) never replaces the file that it was loaded from.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_while(path, || true)
    }

    /// As [`save`](World::save), but asks `go_on` before each piece that it writes.
    ///
    /// # Errors
    /// As for [`save`](World::save), and one whose source is [`Interrupted`] once `go_on` has
    /// returned `false`.
    pub fn save_while(
        &self,
        path: impl AsRef<Path>,
        go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let format = Format::for_path(&path)?;
        save(self, path.as_ref(), Some(format), |output| {
            watch(output, go_on, |output| self.write(format, output))
        })
    }

    /// Fails if a file in this format, or else a picture, may not take the place of `path`, because
    /// that [is the source](World::is_source) and something would be lost. It holds for later
    /// generations too, so it can be asked before a long run.
    ///
    /// # Errors
    /// [`Unsupported`](crate::format::ErrorKind::Unsupported), which names the losses.
    pub fn check_save(&self, path: impl AsRef<Path>, format: Option<Format>) -> Result<(), Error> {
        if !self.is_source(path) {
            return Ok(());
        }
        let mut losses = format.map_or(Vec::new(), |format| self.losses(format));
        losses.retain(|loss| !matches!(loss, Loss::InGolly(_)));
        let causes = Vec::from_iter(losses.iter().map(ToString::to_string));
        let cause = match format {
            None => "a picture cannot be read back".into(),
            Some(_) if !causes.is_empty() => causes.join("; "),
            Some(format) if !format.has_header() && self.needs_generation() => {
                format!("{format} has no place for the generation")
            }
            Some(_) => return Ok(()),
        };
        Err(Error::unsupported(format_args!(
            "it is the input, and {cause}; save under another name"
        )))
    }
}

/// Has `write` fill a file through a [`Draft`], gzipped if its name says so.
pub(crate) fn save(
    world: &World,
    path: &Path,
    format: Option<Format>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    world.check_save(path, format)?;
    let draft = Draft::new(path)?;
    if is_gzipped(path) {
        let mut encoder = GzEncoder::new(draft.file(), Compression::new(3));
        write(&mut encoder)?;
        encoder.finish()?;
    } else {
        write(&mut draft.file())?;
    }
    Ok(draft.commit()?)
}

/// Has `write` fill `output`, until that fails or `go_on` returns `false`. The first such failure is
/// the result, since an encoder may disguise or drop it.
pub(crate) fn watch(
    output: &mut dyn Write,
    mut go_on: impl FnMut() -> bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut watched = Watched { output, go_on: &mut go_on, failure: None };
    let written = write(&mut watched);
    watched.failure.map_or(written, Err)
}

struct Watched<'a> {
    output: &'a mut dyn Write,
    go_on: &'a mut dyn FnMut() -> bool,
    failure: Option<Error>,
}

impl Watched<'_> {
    fn attempt(&mut self, work: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.failure.is_none() {
            self.failure = match (self.go_on)() {
                true => work(self.output).err().map(Error::from),
                false => Some(Interrupted.into()),
            };
        }
        if self.failure.is_none() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    }
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|output| output.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|output| output.flush())
    }
}

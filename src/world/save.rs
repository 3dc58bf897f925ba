//! Saving a world to a file that is replaced whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::state::World;
use crate::error::Error::Interrupted;
use crate::format::file::draft::Draft;
use crate::format::file::gzip::gzipped;
use crate::format::file::name::FileName;
use crate::format::{Error, Format};

impl World {
    /// Saves it in the format that the extension names, or else as RLE, and gzipped if the name
    /// ends in `.gz`. It goes through a [`Draft`], so a failure leaves any old file whole. Needs
    /// the feature `save`.
    ///
    /// # Errors
    /// Those of [`Format::for_writing`], [`Draft::new`] and [`write`](World::write).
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
        let extension = FileName::of(path.as_ref()).extension;
        let format = extension.as_deref().map_or(Ok(Format::Rle), Format::for_writing)?;
        save(path.as_ref(), |output| self.write(format, Polled(output, go_on)))
    }
}

/// Has `write` fill a file through a [`Draft`], gzipped if its name says so.
pub(crate) fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let draft = Draft::new(path)?;
    match FileName::of(path).is_gzipped {
        true => gzipped(draft.file(), write)?,
        false => write(&mut draft.file())?,
    }
    Ok(draft.commit()?)
}

/// An output that fails once its closure says to stop.
pub(crate) struct Polled<W, F>(pub W, pub F);

impl<W: Write, F: FnMut() -> bool> Write for Polled<W, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1() { self.0.write(bytes) } else { Err(io::Error::other(Interrupted)) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

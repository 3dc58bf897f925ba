//! Saving a world to a file that is replaced whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use super::state::World;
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
    /// As for [`save`](World::save), and an I/O error once `go_on` has returned `false`.
    pub fn save_while(
        &self,
        path: impl AsRef<Path>,
        go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let FileName { extension, is_gzipped } = FileName::of(path.as_ref());
        let format = extension.as_deref().map_or(Ok(Format::Rle), Format::for_writing)?;
        let draft = Draft::new(path.as_ref())?;
        match is_gzipped {
            true => gzipped(draft.file(), |output| self.write(format, Polled(output, go_on)))?,
            false => self.write(format, Polled(draft.file(), go_on))?,
        }
        Ok(draft.commit()?)
    }
}

/// An output that fails once its closure says to stop.
struct Polled<W, F>(W, F);

impl<W: Write, F: FnMut() -> bool> Write for Polled<W, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1() { self.0.write(bytes) } else { Err(io::Error::other("the save was stopped")) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

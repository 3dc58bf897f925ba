//! Where `-o` leads: a file, which is replaced whole or not at all, or a stream.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lifebits::internal::{Draft, is_descriptor};

use crate::signals;

pub enum Destination {
    /// Standard output, a pipe or a device.
    Stream(File),
    /// A regular file, which may not exist yet.
    File(PathBuf),
}

impl Destination {
    /// Opens a stream, or proves that a file can be replaced while leaving nothing behind.
    pub fn open(path: &Path) -> Result<Self> {
        if let Some(stream) = open_stream(path)? {
            return Ok(Self::Stream(stream));
        }
        signals::with_draft(|| Draft::new(path)?.file().write_all(b"\n"))?;
        Ok(Self::File(path.to_owned()))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stream(stream) if stream.is_terminal())
    }

    /// Whether another program reads it, which can stall or die.
    pub fn is_pipe(&self) -> bool {
        #[cfg(unix)]
        if let Self::Stream(stream) = self {
            use std::os::unix::fs::FileTypeExt;
            let kind = stream.metadata().map(|found| found.file_type());
            return kind.is_ok_and(|kind| kind.is_fifo() || kind.is_socket());
        }
        false
    }

    /// Has `fill` write the contents. A file changes only once they are all on the disk. A pipe is
    /// given up once signals have asked to stop more often than is `tolerated`.
    pub fn write(
        &self,
        tolerated: usize,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let tolerated = if self.is_pipe() { tolerated } else { usize::MAX };
        match self {
            Self::Stream(stream) => fill(&mut Stoppable { file: stream, tolerated }),
            Self::File(target) => signals::with_draft(|| {
                let draft = Draft::new(target)?;
                fill(&mut Stoppable { file: draft.file(), tolerated })?;
                Ok(draft.commit()?)
            }),
        }
    }
}

/// Has `fill` write a new file in the system's temporary directory, for work that would be lost.
pub fn keep_rescue_copy(
    suffix: &str,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    signals::with_draft(|| {
        let file = tempfile::Builder::new().prefix("lifebits-").suffix(suffix).tempfile()?;
        fill(&mut Stoppable { file: file.as_file(), tolerated: usize::MAX })?;
        Ok(file.keep().map_err(io::Error::from)?.1)
    })
}

/// Opens what `path` names for writing, unless that is a regular file of our own, or does not exist.
pub fn open_stream(path: &Path) -> Result<Option<File>> {
    if path == Path::new("-") {
        // A copy of it has no buffer, which would go on writing after a signal.
        #[cfg(unix)]
        let copy = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let copy = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        return Ok(Some(copy.into()));
    }
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => bail!("it is a directory"),
        Ok(found) if !found.is_file() || is_descriptor(path) => {
            Ok(Some(OpenOptions::new().append(true).open(path)?))
        }
        _ => Ok(None),
    }
}

/// A file that takes no more once signals have asked to stop more often than is `tolerated`.
struct Stoppable<'a> {
    file: &'a File,
    tolerated: usize,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while signals::stop_requests() <= self.tolerated && !signals::is_ending() {
            match self.file.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                written => return written,
            }
        }
        Err(io::Error::other("a signal ended the writing"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

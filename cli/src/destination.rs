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
            Self::Stream(stream) => write_to(stream, tolerated, fill),
            Self::File(target) => signals::with_draft(|| {
                let draft = Draft::new(target)?;
                write_to(draft.file(), tolerated, fill)?;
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
        write_to(file.as_file(), usize::MAX, fill)?;
        Ok(file.keep().map_err(io::Error::from)?.1)
    })
}

fn write_to(
    file: &File,
    tolerated: usize,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut out = Watched { file, tolerated, failure: None };
    let filled = fill(&mut out);
    out.failure.map_or(filled, |failure| Err(failure.into()))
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

/// A writer that keeps its first failure, which an encoder may disguise or drop.
struct Watched<'a> {
    file: &'a File,
    tolerated: usize,
    failure: Option<io::Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        while self.failure.is_none() {
            if signals::stop_requests() > self.tolerated || signals::is_ending() {
                self.failure = Some(io::Error::other("a signal ended the writing"));
                break;
            }
            match self.file.write(bytes) {
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.failure = Some(error),
            }
        }
        Err(io::ErrorKind::Other.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

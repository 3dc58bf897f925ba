//! Where `-o` leads: a file, which is replaced whole or not at all, or a stream.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tempfile::NamedTempFile;

pub enum Destination {
    StandardOutput,
    /// A pipe or a device.
    Stream(File),
    /// A regular file, which may not exist yet, with symbolic links followed.
    File(PathBuf),
}

impl Destination {
    /// Opens a stream, or proves that a file can be written while leaving nothing behind.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        let open = || OpenOptions::new().append(true).open(path);
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => bail!("it is a directory"),
            Ok(found) if !found.is_file() || names_a_descriptor(path) => {
                return Ok(Self::Stream(open()?));
            }
            // Renaming over a read-only file would work, but its owner has asked us not to.
            Ok(_) => drop(open()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            bail!("it is not the name of a file");
        }
        let target = follow_links(path);
        draft_beside(&target)?.as_file().write_all(b"\n")?;
        Ok(Self::File(target))
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::StandardOutput => io::stdout().is_terminal(),
            Self::Stream(stream) => stream.is_terminal(),
            Self::File(_) => false,
        }
    }

    /// Has `fill` write the contents. A file changes only once they are all on the disk.
    pub fn write(&mut self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self {
            Self::StandardOutput => {
                let mut out = io::stdout().lock();
                fill(&mut out)?;
                Ok(out.flush()?)
            }
            Self::Stream(stream) => fill(stream),
            Self::File(target) => {
                let mut draft = draft_beside(target)?;
                if let Ok(old) = fs::metadata(&target) {
                    // Some file systems have no permissions to keep.
                    let _ = draft.as_file().set_permissions(old.permissions());
                }
                fill(draft.as_file_mut())?;
                draft.as_file().sync_all()?;
                draft.persist(&target).map_err(|failure| failure.error)?;
                // This hastens the new name to the disk, where a system allows it.
                let _ = File::open(directory_of(target)).and_then(|directory| directory.sync_all());
                Ok(())
            }
        }
    }
}

/// `/dev/stdout` and its kin may lead to a regular file, but one that the shell holds open.
fn names_a_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|place| path.starts_with(place))
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|to| directory_of(link).join(to));
    std::iter::successors(Some(path.to_owned()), next).take(64).last().unwrap_or_default()
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A temporary file from which a rename can reach `target`, with a new file's usual permissions.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".lifebits-").make_in(directory_of(target), |path| File::create_new(path))
}

//! Replacing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The next contents of a file, in a hidden file beside it. Dropping a draft removes that, and
/// leaves the old file as it was.
///
/// Symbolic links are followed. The old file's permissions are kept, on Linux with its ACL, and so
/// are its owner and its group where the system allows it.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// An empty draft of `target`, which need not exist yet.
    ///
    /// # Errors
    /// If `target` is read only, is no regular file or cannot be replaced, or if its folder takes
    /// no new file.
    pub fn new(target: &Path) -> io::Result<Draft> {
        if target.file_name().is_none()
            || target.to_string_lossy().ends_with(std::path::is_separator)
        {
            return refuse("it is not the name of a file");
        }
        let old = match fs::metadata(target) {
            Ok(old) if !old.is_file() || is_descriptor(target) => {
                return refuse("it is not a regular file");
            }
            // Renaming over a read-only file would work, but its owner has asked us not to.
            Ok(_) => Some(OpenOptions::new().write(true).open(target)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = links(target).last().unwrap_or_default();
        let mut options = OpenOptions::new();
        // Until it has the old file's permissions, nobody else may open it.
        #[cfg(unix)]
        options.mode(if old.is_some() { 0o600 } else { 0o666 });
        let create = |path: &Path| options.write(true).create_new(true).open(path);
        let file =
            tempfile::Builder::new().prefix(".lifebits-").make_in(folder_of(&target), create)?;
        #[cfg(unix)]
        if let Some(old) = &old {
            check_replaceable(&target, old, file.as_file())?;
            copy_access(old, file.as_file())?;
        }
        drop(old);
        Ok(Draft { file, target })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Where the draft is, for other processes that write a part of it.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Puts the contents on the disk, and only then in the place of the old file.
    ///
    /// # Errors
    /// If either fails. The old file is then as it was.
    pub fn commit(self) -> io::Result<()> {
        Draft::sync(self.file())?;
        self.file.persist(&self.target).map_err(|failure| failure.error)?;
        // This hastens the new name to the disk, where a system allows it.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// `sync_all`, which on macOS asks for `F_FULLFSYNC`. SMB and FUSE may know only `fsync`.
    ///
    /// # Errors
    /// If the disk fails.
    pub fn sync(file: &File) -> io::Result<()> {
        match file.sync_all() {
            #[cfg(target_vendor = "apple")]
            Err(error) if error.raw_os_error() != Some(rustix::io::Errno::IO.raw_os_error()) => {
                Ok(rustix::fs::fsync(file)?)
            }
            result => result,
        }
    }
}

fn refuse<T>(cause: &str) -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::InvalidInput, cause))
}

/// Finds out what would make the last step fail, the renaming of `new` over `old`.
#[cfg(unix)]
fn check_replaceable(target: &Path, old: &File, new: &File) -> io::Result<()> {
    let (folder, user) = (fs::metadata(folder_of(target))?, new.metadata()?.uid());
    let is_sticky = folder.mode() & 0o1000 != 0;
    if is_sticky && ![0, folder.uid(), old.metadata()?.uid()].contains(&user) {
        return refuse(
            "it may not be replaced, since it is another user's and the folder is sticky",
        );
    }
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{AtFlags, StatxAttributes, StatxFlags, statx};
        let facts = statx(old, "", AtFlags::EMPTY_PATH, StatxFlags::empty());
        if facts.is_ok_and(|facts| facts.stx_attributes.contains(StatxAttributes::MOUNT_ROOT)) {
            return refuse(
                "it is mounted on its own, so it cannot be replaced; mount its folder instead",
            );
        }
    }
    Ok(())
}

/// Failures are ignored: only root may give a file away, and some file systems keep none of this.
#[cfg(unix)]
fn copy_access(old: &File, new: &File) -> io::Result<()> {
    let facts = old.metadata()?;
    let _ = fchown(new, Some(facts.uid()), Some(facts.gid()))
        .or_else(|_| fchown(new, None, Some(facts.gid())));
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{XattrFlags, fgetxattr, fremovexattr, fsetxattr};
        let (name, mut acl) = ("system.posix_acl_access", vec![0_u8; 1 << 16]);
        let _ = match fgetxattr(old, name, &mut acl[..]) {
            Ok(length) => fsetxattr(new, name, &acl[..length], XattrFlags::empty()),
            // The folder may have given the new file one.
            Err(_) => fremovexattr(new, name),
        };
    }
    let _ = new.set_permissions(facts.permissions());
    Ok(())
}

/// Whether `path` names a file that the process holds open, as `/dev/stdout` does.
pub fn is_descriptor(path: &Path) -> bool {
    let mut folders = links(path).filter_map(|link| folder_of(&link).canonicalize().ok());
    folders.any(|it| it == Path::new("/dev/fd") || it.starts_with("/proc") && it.ends_with("fd"))
}

/// `path`, and each that its links lead to. Unlike for `fs::canonicalize`, the last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|to| folder_of(link).join(to));
    std::iter::successors(Some(path.to_owned()), next).take(64)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

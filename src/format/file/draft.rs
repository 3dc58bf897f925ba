//! Replacing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The next contents of a file, in a hidden file beside it. Dropping a draft removes that, and
/// leaves the old file as it was. Needs the feature `save`.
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
        Draft::announced(target, |_| ())
    }

    /// Like [`new`](Draft::new), but tells `announce` the draft's path before the file exists, so
    /// that a signal handler is never too late to remove it.
    ///
    /// # Errors
    /// As for [`new`](Draft::new).
    pub fn announced(target: &Path, mut announce: impl FnMut(&Path)) -> io::Result<Draft> {
        if target.file_name().is_none()
            || target.to_string_lossy().ends_with(std::path::is_separator)
        {
            return refuse("it is not the name of a file");
        }
        let old = match fs::metadata(target) {
            Ok(old) if !old.is_file() => return refuse("it is not a regular file"),
            // Renaming over a read-only file would work, but its owner has asked us not to.
            Ok(_) => Some(OpenOptions::new().append(true).open(target)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(target);
        // Unlike the crate's own files, this one gets a new file's usual permissions.
        let file =
            tempfile::Builder::new().prefix(".lifebits-").make_in(folder_of(&target), |path| {
                announce(path);
                File::create_new(path)
            })?;
        if let Some(old) = old {
            check_replaceable(&target, &old, file.as_file())?;
            copy_access(&old, file.as_file())?;
        }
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
    #[doc(hidden)]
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
fn check_replaceable(target: &Path, old: &File, new: &File) -> io::Result<()> {
    // This cannot remove a file. But Linux first checks the right to, as it does for a renaming.
    match fs::remove_dir(target).map_err(|error| error.kind()) {
        Err(io::ErrorKind::PermissionDenied) if cfg!(unix) => {
            refuse("it may not be replaced, as when it is another user's and the folder is sticky")
        }
        Err(io::ErrorKind::NotFound) => refuse("it is open, but has no name to replace"),
        _ if mount_of(old) != mount_of(new) => {
            refuse("it is mounted on its own, so it cannot be replaced; mount its folder instead")
        }
        _ => Ok(()),
    }
}

/// Device numbers would miss a file that is mounted from the same file system.
#[cfg(target_os = "linux")]
fn mount_of(file: &File) -> Option<String> {
    use std::os::fd::AsRawFd;
    let facts = fs::read_to_string(format!("/proc/self/fdinfo/{}", file.as_raw_fd())).ok()?;
    facts.lines().find(|line| line.starts_with("mnt_id:")).map(String::from)
}

#[cfg(not(target_os = "linux"))]
fn mount_of(_file: &File) -> Option<String> {
    None
}

/// Failures are ignored: only root may give a file away, and some file systems keep none of this.
fn copy_access(old: &File, new: &File) -> io::Result<()> {
    let facts = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(facts.uid()), Some(facts.gid()))
            .or_else(|_| fchown(new, None, Some(facts.gid())));
    }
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

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|to| folder_of(link).join(to));
    std::iter::successors(Some(path.to_owned()), next).take(64).last().unwrap_or_default()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

//! Write beside, then replace: a command that fails leaves an existing file as it was.
//!
//! A file that is new or empty has nothing to lose, so it is written in place, where its rows can be watched. Any other
//! gets a draft beside it. The draft's name is fixed, so that `--resume` finds it and killed runs leave no pile of them.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::manifest::{DRAFT_SUFFIX, beside};
use crate::base::error::Error;

/// A regular file that is getting new content. No other run can open it meanwhile.
pub(super) struct Replacement {
    /// With symbolic links followed, so that they stay links.
    target: PathBuf,
    original: File,
    /// Whether `original` is there only because it was opened.
    is_placeholder: bool,
    draft: Option<File>,
}

impl Replacement {
    /// Refuses a file that may not be written, or that another run is writing. It changes nothing.
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let failed = |cause| Error::io("write", path.display(), &cause);
        let is_placeholder = !path.exists();
        // Not for appending: Windows can neither lock nor shorten a file through such a handle.
        let original =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // Any other error means a file system without locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = original.try_lock() {
            return Err(failed(io::Error::other("another run is writing it")));
        }
        Ok(Self { target: path.canonicalize().unwrap_or_else(|_| path.into()), original, is_placeholder, draft: None })
    }

    /// The one handle to read and write through: on Windows and SMB mounts the lock bars a second.
    pub(super) fn file(&self) -> &File {
        self.draft.as_ref().unwrap_or(&self.original)
    }

    pub(super) fn draft_path(&self) -> PathBuf {
        beside(&self.target, DRAFT_SUFFIX)
    }

    pub(super) fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Goes on with the draft of an earlier run, if there is one.
    pub(super) fn reopen_draft(&mut self) -> bool {
        self.draft = File::options().read(true).write(true).open(self.draft_path()).ok();
        self.has_draft()
    }

    /// Makes [`Self::file`] an empty one.
    pub(super) fn start_afresh(&mut self) -> io::Result<()> {
        self.draft = None;
        fs::remove_file(self.draft_path()).ok();
        let original = self.original.metadata()?;
        if original.len() > 0 {
            self.draft = Some(match File::create_new(self.draft_path()) {
                Ok(draft) => draft,
                // A file may be writable in a folder that is not.
                Err(_) => tempfile::tempfile()?,
            });
            // Some file systems have no permissions to set.
            self.file().set_permissions(original.permissions()).ok();
        }
        Ok(())
    }

    /// Puts the new content in the file's place. If that fails, the draft remains.
    pub(super) fn commit(&mut self) -> io::Result<()> {
        self.is_placeholder = false;
        let Some(draft) = &self.draft else { return Ok(()) };
        if !(is_like(draft, &self.original)? && fs::rename(self.draft_path(), &self.target).is_ok()) {
            copy_over(draft, &self.original)?;
            fs::remove_file(self.draft_path()).ok();
        }
        Ok(())
    }

    /// Takes back what was written since [`Self::start_afresh`].
    pub(super) fn discard(&mut self) {
        match self.draft.take() {
            Some(_) => fs::remove_file(self.draft_path()).ok(),
            None => self.original.set_len(0).ok(),
        };
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if self.is_placeholder && self.original.metadata().is_ok_and(|file| file.len() == 0) {
            fs::remove_file(&self.target).ok();
        }
    }
}

/// Whether a rename would keep the file's owner and cut none of its hard links.
#[cfg(unix)]
fn is_like(draft: &File, original: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let identity = |file: &File| file.metadata().map(|file| (file.uid(), file.gid(), file.nlink()));
    Ok(identity(draft)? == identity(original)?)
}

#[cfg(not(unix))]
fn is_like(_: &File, _: &File) -> io::Result<bool> {
    Ok(true)
}

/// The part that lengthens the file goes first, so that a full disk is met while the old content is whole.
fn copy_over(draft: &File, original: &File) -> io::Result<()> {
    let (new_length, old_length) = (draft.metadata()?.len(), original.metadata()?.len());
    let copy = |from: u64, bytes: u64| {
        let (mut draft, mut original) = (draft, original);
        draft.seek(SeekFrom::Start(from))?;
        original.seek(SeekFrom::Start(from))?;
        io::copy(&mut draft.take(bytes), &mut original)
    };
    copy(old_length, new_length.saturating_sub(old_length)).inspect_err(|_| _ = original.set_len(old_length))?;
    copy(0, old_length)?;
    original.set_len(new_length)
}

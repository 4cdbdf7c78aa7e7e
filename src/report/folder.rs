//! The folder of a report. A finished run replaces the whole of an earlier report, and a failed one touches nothing.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Document;
use crate::base::error::Error;
use crate::output::{Format, Output};
use crate::run::Inputs;

const PAGE: &str = "report.html";

/// All that a command may write besides the page. A name without an ending is a table, and takes that of the format.
/// With each goes a word from its head, which tells it from a file of the user's with the same name.
pub(crate) type FileList = [(&'static str, &'static str)];

pub(crate) struct ReportFolder {
    path: PathBuf,
    format: Format,
    /// The files of an earlier report that this one has not yet taken over.
    stale: Vec<PathBuf>,
    is_new: bool,
}

impl ReportFolder {
    /// Makes the folder, so that a bad one is refused before the work. `is_written` picks the files that this run may
    /// write, none of which may be an input.
    pub(crate) fn open(
        path: &Path,
        format: Format,
        files: &FileList,
        is_written: impl Fn(&str) -> bool,
        inputs: &Inputs,
    ) -> Result<Self, Error> {
        let mut folder = Self { path: path.to_owned(), format, stale: Vec::new(), is_new: !path.exists() };
        inputs.protect_from(Some(&folder.page()))?;
        for &(name, word) in files {
            if is_written(name) {
                inputs.protect_from(Some(&folder.file(name, format)))?;
            }
            for format in Format::ALL.into_iter().filter(|format| format.is_tabular()) {
                let file = folder.file(name, format);
                if has_in_head(&file, word) && inputs.protect_from(Some(&file)).is_ok() {
                    folder.stale.push(file);
                }
            }
        }
        let made = fs::create_dir_all(path).and_then(|()| tempfile::tempfile_in(path));
        made.map(|_| folder).map_err(|cause| Error::io("write in the folder", path.display(), &cause))
    }

    pub(crate) fn page(&self) -> PathBuf {
        self.path.join(PAGE)
    }

    fn file(&self, name: &str, format: Format) -> PathBuf {
        let path = self.path.join(name);
        if name.contains('.') { path } else { path.with_extension(format.name()) }
    }

    /// Leaves a file of the earlier report in place, and returns its path.
    pub(crate) fn keep(&mut self, name: &str) -> PathBuf {
        let path = self.file(name, self.format);
        self.stale.retain(|stale| *stale != path);
        path
    }

    /// Starts a file, which must be handed to [`Self::commit`].
    pub(crate) fn create(&mut self, name: &str) -> Result<Output<'static>, Error> {
        Output::create(&self.keep(name))
    }

    /// Nothing is replaced until all is written.
    pub(crate) fn commit(&mut self, document: &Document, mut files: Vec<Output<'static>>) -> Result<(), Error> {
        for (name, bytes) in document.to_files(self.format).chain([(PAGE, document.to_html().into_bytes())]) {
            let mut file = self.create(name)?;
            file.append(&bytes)?;
            files.push(file);
        }
        files.into_iter().try_for_each(Output::finish)?;
        self.stale.dedup();
        let remove =
            |path: PathBuf| fs::remove_file(&path).map_err(|cause| Error::io("remove", path.display(), &cause));
        self.stale.drain(..).try_for_each(remove)
    }
}

impl Drop for ReportFolder {
    fn drop(&mut self) {
        if self.is_new {
            // This fails unless the folder is still empty.
            fs::remove_dir(&self.path).ok();
        }
    }
}

/// Whether the file's head has the word. A table of JSON Lines with no rows is empty, and so counts.
fn has_in_head(path: &Path, word: &str) -> bool {
    let mut head = Vec::new();
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok();
    is_read && (head.is_empty() || String::from_utf8_lossy(&head).contains(word))
}

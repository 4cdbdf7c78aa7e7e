//! The job of `merge`.

use std::path::{Path, PathBuf};

use super::refuse_to_overwrite;
use crate::base::error::Error;
use crate::output::{Format, Journal, Output, Shards};

/// What a merge did.
pub struct Merged {
    /// Rows written.
    pub rows: u64,
    /// Shards joined.
    pub shards: usize,
}

/// Joins the shards of one run into a file, or else onto standard output. Manifests among the paths are passed over.
pub fn merge(paths: &[PathBuf], output: Option<&Path>) -> Result<Merged, Error> {
    let paths: Vec<_> = paths.iter().filter(|path| !Journal::is_companion(path)).cloned().collect();
    refuse_to_overwrite(output, paths.iter().map(|path| Some(path.as_path())))?;
    #[cfg(unix)]
    allow_open_files(paths.len()).ok();
    let shards = Shards::gather(&paths)?;
    if let Some(format) = output.and_then(Format::of_path).filter(|&format| format != shards.format()) {
        let (wanted, found) = (format.name(), shards.format().name());
        return Err(Error::usage(format_args!("the output's name says {wanted}, but the shards are {found}")));
    }
    match output {
        Some(path) if Journal::suits(path) => merge_to_file(&shards, path)?,
        path => {
            let mut output = Output::file_or_stdout(path)?;
            shards.merge(|rows| output.write(rows))?;
        }
    }
    Ok(Merged { rows: shards.total().rows, shards: paths.len() })
}

fn merge_to_file(shards: &Shards, path: &Path) -> Result<(), Error> {
    let mut journal = Journal::open(path, shards.manifest().clone())?;
    journal.begin()?;
    if let Err(error) = shards.merge(|rows| journal.append(rows)) {
        // What was written may hold rows of an altered shard.
        Journal::files(path).for_each(|path| drop(std::fs::remove_file(path)));
        return Err(error);
    }
    // The user will delete the shards next.
    journal.finish(shards.total(), true)
}

/// Every shard is open at once, and the usual soft limit is 256 or 1024 files. It is raised only as far as is needed,
/// since macOS refuses its own hard limit, which is infinite.
#[cfg(unix)]
fn allow_open_files(shards: usize) -> nix::Result<()> {
    use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, soft.saturating_add(shards as rlim_t).min(hard), hard)
}

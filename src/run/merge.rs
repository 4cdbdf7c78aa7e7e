//! The job of `merge`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{JobObserver, refuse_to_overwrite};
use crate::base::error::{Error, ErrorKind};
use crate::output::{Format, Journal, Output, Shards};

/// What a merge did.
pub struct Merged {
    /// Rows written.
    pub rows: u64,
    /// Shards joined.
    pub shards: usize,
}

/// Joins the shards of one run into a file, or else onto standard output. Manifests among the paths are passed over.
pub fn merge(
    paths: &[PathBuf],
    output: Option<&Path>,
    interrupt: &AtomicBool,
    observer: &mut impl JobObserver,
) -> Result<Merged, Error> {
    refuse_to_overwrite(output, paths.iter().map(|path| Some(path.as_path())))?;
    let paths: Vec<_> = paths.iter().filter(|path| !Journal::is_companion(path)).cloned().collect();
    #[cfg(unix)]
    allow_open_files(paths.len()).ok();
    let shards = Shards::gather(&paths)?;
    if let Some(format) = output.and_then(Format::of_path).filter(|&format| format != shards.format()) {
        let (wanted, found) = (format.name(), shards.format().name());
        return Err(Error::usage(format_args!("the output's name says {wanted}, but the shards are {found}")));
    }
    shards.warning().inspect(|warning| observer.warn(warning));
    let go_on = || match interrupt.load(Ordering::Relaxed) {
        true => Err(Error::new(ErrorKind::Interrupted, "interrupted before the shards were merged")),
        false => Ok(()),
    };
    let table = shards.table()?;
    if let Some(path) = output.filter(|path| Journal::suits(path)) {
        let mut journal = Journal::open(path, shards.manifest().clone(), table.as_ref())?;
        journal.begin()?;
        match shards.merge(|rows| go_on().and_then(|()| journal.append(rows))) {
            // It waits for the disk, as the user will delete the shards next.
            Ok(()) => journal.finish(shards.total(), true)?,
            Err(error) => {
                journal.discard();
                return Err(error);
            }
        }
    } else {
        let mut stream = Output::file_or_stdout(output)?;
        table.iter().try_for_each(|table| stream.expect(table))?;
        shards.merge(|rows| go_on().and_then(|()| stream.append(rows)))?;
        stream.finish()?;
    }
    Ok(Merged { rows: shards.total().rows, shards: paths.len() })
}

/// Every shard is open at once, and the usual soft limit is 256 or 1024 files. It is raised only as far as is needed,
/// since macOS refuses its own hard limit, which is infinite.
#[cfg(unix)]
fn allow_open_files(shards: usize) -> nix::Result<()> {
    use nix::sys::resource::{Resource, getrlimit, rlim_t, setrlimit};
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    setrlimit(Resource::RLIMIT_NOFILE, soft.saturating_add(shards as rlim_t).min(hard), hard)
}

//! A result file that can be resumed: its rows, its manifest and its checkpoints.
//!
//! A checkpoint holds the length and hash of the output, and resuming takes the latest one that the file still bears
//! out. So nothing needs to be synced on the way, and no order of writes matters, even if the power fails.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::Xxh3;

use super::ahead::Ahead;
use super::manifest::{AHEAD_SUFFIX, CHECKPOINT_SUFFIX, MANIFEST_SUFFIX, TEMPORARY_SUFFIX, beside, remove};
use super::{Checkpoint, Hash, Manifest, Stored, Stretch};
use crate::base::error::Error;

const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const COMPANION_SUFFIXES: [&str; 3] = [MANIFEST_SUFFIX, CHECKPOINT_SUFFIX, AHEAD_SUFFIX];

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    manifest: Manifest,
    /// Of the bytes written.
    hasher: Xxh3,
    length: u64,
    /// Oldest first, each with the number of checkpoints made before it.
    checkpoints: Vec<(u64, Checkpoint)>,
    last_saved: Instant,
    ahead: Ahead,
}

/// What an earlier run left.
pub enum Recovery {
    /// No rows.
    Nothing,
    /// Rows, but no checkpoint that they bear out.
    Unusable,
    /// Rows as far as this checkpoint.
    From(Checkpoint),
}

impl Journal {
    /// Devices and pipes have no place for a manifest, and cannot be read back.
    pub(crate) fn suits(path: &Path) -> bool {
        let names_a_stream =
            ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|stream| path.starts_with(stream));
        !names_a_stream && fs::metadata(path).ok().is_none_or(|file| file.is_file())
    }

    /// Every file that a journal at this path writes.
    pub(crate) fn files(path: &Path) -> impl Iterator<Item = PathBuf> {
        let lasting = COMPANION_SUFFIXES.map(|suffix| beside(path, suffix));
        let temporary = lasting.each_ref().map(|path| beside(path, TEMPORARY_SUFFIX));
        [path.to_owned()].into_iter().chain(lasting).chain(temporary)
    }

    /// Whether this is the name of a file that a journal keeps beside the rows.
    pub(crate) fn is_companion(path: &Path) -> bool {
        let name = path.to_string_lossy();
        let name = name.strip_suffix(TEMPORARY_SUFFIX).unwrap_or(&name);
        COMPANION_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    }

    /// Opens and locks the file. Nothing in it changes before [`Self::begin`].
    pub(crate) fn open(path: &Path, manifest: Manifest) -> Result<Self, Error> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|cause| Error::io("write", path.display(), &cause))?;
        lock(&file, path)?;
        let (hasher, last_saved, ahead) = (Xxh3::new(), Instant::now(), Ahead::new(beside(path, AHEAD_SUFFIX)));
        Ok(Self { path: path.into(), file, manifest, hasher, length: 0, checkpoints: Vec::new(), last_saved, ahead })
    }

    /// Removes what describes an earlier run's rows, when other output takes their place.
    pub(super) fn retire(path: &Path) -> Result<(), Error> {
        // A file that only has a manifest's name is the user's.
        if !matches!(Manifest::load(path), Ok(Stored::Found(_))) {
            return Ok(());
        }
        COMPANION_SUFFIXES.into_iter().rev().try_for_each(|suffix| remove_companion(path, suffix))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn failed(&self, verb: &'static str) -> impl Fn(io::Error) -> Error + use<> {
        let path = self.path.clone();
        move |cause| Error::io(verb, path.display(), &cause)
    }

    pub(crate) fn refuse_to_resume(&self, cause: &str) -> Error {
        Error::input(format_args!("cannot resume {}: {cause}; leave out --resume to start afresh", self.path.display()))
    }

    /// Finds the place to go on from. Refuses the files of a different run.
    pub(crate) fn recover(&mut self) -> Result<Recovery, Error> {
        let size = self.file.metadata().map_err(self.failed("read"))?.len();
        let afresh = if size == 0 { Recovery::Nothing } else { Recovery::Unusable };
        let path = beside(&self.path, CHECKPOINT_SUFFIX);
        let saved = match fs::read(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(Error::io("read", path.display(), &cause));
            }
            saved => saved.unwrap_or_default(),
        };
        let mut lines = saved.split(|&byte| byte == b'\n');
        let copy = Manifest::parse(lines.next().unwrap_or_default(), &path)?;
        let ((Stored::Found(earlier), _) | (_, Stored::Found(earlier))) = (Manifest::load(&self.path)?, copy) else {
            return Ok(afresh);
        };
        let shard = |run: &Manifest| run.shard.map_or("not given".into(), String::from);
        let (mine, theirs) = (shard(&self.manifest), shard(&earlier));
        let shards =
            (mine != theirs).then(|| format!("the options differ: --shard is {mine} now, but {theirs} before"));
        if let Some(conflict) = self.manifest.conflict("now", &earlier, "before").or(shards) {
            return if size == 0 { Ok(afresh) } else { Err(self.refuse_to_resume(&conflict)) };
        }

        let mut checkpoints: Vec<Checkpoint> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        checkpoints.extend(earlier.finished);
        checkpoints.sort_by_key(|checkpoint| (checkpoint.output_bytes, checkpoint.input_records));
        let (mut hasher, mut hashed) = (Xxh3::new(), 0);
        for checkpoint in checkpoints.into_iter().take_while(|checkpoint| checkpoint.output_bytes <= size) {
            hash_all((&self.file).take(checkpoint.output_bytes - hashed), &mut hasher).map_err(self.failed("read"))?;
            hashed = checkpoint.output_bytes;
            if Hash(hasher.digest()) == checkpoint.output_hash {
                (self.hasher, self.length) = (hasher.clone(), hashed);
                self.checkpoints.push((self.checkpoints.len() as u64, checkpoint));
            }
        }
        Ok(self.checkpoints.last().map_or(afresh, |&(_, checkpoint)| Recovery::From(checkpoint)))
    }

    /// The rows from a record on that the earlier run had finished out of turn.
    pub(crate) fn load_ahead(&mut self, from: u64) -> Result<Vec<(Stretch, Vec<u8>)>, Error> {
        self.ahead.load(from).map_err(|cause| Error::io("read", self.ahead.path().display(), &cause))
    }

    pub(crate) fn save_ahead(&mut self, stretch: Stretch, rows: &[u8]) -> Result<(), Error> {
        self.ahead.append(stretch, rows).map_err(|cause| Error::io("write", self.ahead.path().display(), &cause))
    }

    /// Cuts the file back to what was recovered, if anything, and marks it unfinished.
    pub(crate) fn begin(&mut self) -> Result<(), Error> {
        // The old checkpoints go before the manifest changes, so that they are never read as this run's.
        if self.checkpoints.is_empty() {
            self.remove_checkpoints()?;
            fs::remove_file(beside(&self.path, MANIFEST_SUFFIX)).ok();
        }
        self.file.set_len(self.length).map_err(self.failed("write"))?;
        self.file.seek(SeekFrom::Start(self.length)).map_err(self.failed("write"))?;
        if !self.checkpoints.is_empty() {
            self.write_checkpoints()?;
        }
        self.write_manifest()
    }

    /// Appends whole rows. If that fails, the file ends with the rows before them.
    pub(crate) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        if let Err(cause) = self.file.write_all(rows) {
            self.file.set_len(self.length).ok();
            return Err(self.failed("write")(cause));
        }
        self.hasher.update(rows);
        self.length += rows.len() as u64;
        Ok(())
    }

    fn stamped(&self, progress: Checkpoint) -> Checkpoint {
        Checkpoint { output_bytes: self.length, output_hash: Hash(self.hasher.digest()), ..progress }
    }

    pub(crate) fn checkpoint_is_due(&self) -> bool {
        self.last_saved.elapsed() >= CHECKPOINT_INTERVAL
    }

    /// Records that the rows so far stand for this progress.
    pub(crate) fn checkpoint(&mut self, progress: Checkpoint) -> Result<(), Error> {
        let (checkpoint, last) = (self.stamped(progress), self.checkpoints.last().copied());
        if last.is_some_and(|(_, last)| last == checkpoint) {
            return Ok(());
        }
        let serial = last.map_or(0, |(serial, _)| serial + 1);
        // Keeps about one checkpoint of each doubling in age. Damage to the file's end then costs work in proportion.
        self.checkpoints.retain(|&(older, _)| (serial - older).ilog2() <= older.trailing_zeros());
        self.checkpoints.push((serial, checkpoint));
        self.last_saved = Instant::now();
        self.write_checkpoints()?;
        let forgotten = self.ahead.forget_before(checkpoint.input_records);
        forgotten.map_err(|cause| Error::io("write", self.ahead.path().display(), &cause))
    }

    /// Marks the file finished. With `sync`, waits for the disk, as a network file system may report errors only then.
    pub(crate) fn finish(mut self, progress: Checkpoint, sync: bool) -> Result<(), Error> {
        if sync {
            self.file.sync_data().map_err(self.failed("write"))?;
        }
        self.manifest.finished = Some(self.stamped(progress));
        self.write_manifest()?;
        self.remove_checkpoints()
    }

    fn write_manifest(&self) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(&self.manifest).expect("a manifest is plain data") + "\n";
        replace(&beside(&self.path, MANIFEST_SUFFIX), &text)
    }

    /// A copy of the manifest, then the checkpoints. The latest is last, so a torn file loses the least.
    fn write_checkpoints(&self) -> Result<(), Error> {
        let checkpoints = self.checkpoints.iter().map(|(_, checkpoint)| serde_json::to_string(checkpoint));
        let lines = [serde_json::to_string(&self.manifest)].into_iter().chain(checkpoints);
        let text: String = lines.map(|line| line.expect("a checkpoint is plain data") + "\n").collect();
        replace(&beside(&self.path, CHECKPOINT_SUFFIX), &text)
    }

    fn remove_checkpoints(&mut self) -> Result<(), Error> {
        remove_companion(&self.path, CHECKPOINT_SUFFIX)?;
        self.ahead.remove().map_err(|cause| Error::io("remove", self.ahead.path().display(), &cause))
    }
}

fn remove_companion(result: &Path, suffix: &str) -> Result<(), Error> {
    let path = beside(result, suffix);
    remove(&path).map_err(|cause| Error::io("remove", path.display(), &cause))
}

/// Keeps other runs from writing a file for as long as it is open, or says that one is writing it.
pub(crate) fn lock(file: &File, path: &Path) -> Result<(), Error> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::io("write", path.display(), &io::Error::other("another run is writing it")))
        }
        // Any other error means a file system without locks, which is no reason to stop.
        _ => Ok(()),
    }
}

fn replace(path: &Path, text: &str) -> Result<(), Error> {
    let temporary = beside(path, TEMPORARY_SUFFIX);
    fs::write(&temporary, text).and_then(|()| fs::rename(&temporary, path)).map_err(|cause| {
        fs::remove_file(&temporary).ok();
        Error::io("write", path.display(), &cause)
    })
}

pub(crate) fn hash_all(mut input: impl Read, hasher: &mut Xxh3) -> io::Result<()> {
    let mut buffer = vec![0; 128 << 10];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) => hasher.update(&buffer[..length]),
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
}

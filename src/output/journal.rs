//! A result file that can be resumed: its rows, its manifest and its checkpoints.
//!
//! A checkpoint holds the length and hash of the output, and resuming takes the latest one that the file still bears
//! out. So nothing needs to be synced on the way, and no order of writes matters, even if the power fails.
//!
//! While the rows go to a draft, its manifest and checkpoints bear the draft's name, and the old file keeps its own.

use std::fs;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::Xxh3;

use super::ahead::Ahead;
use super::bound::{BoundFile, is_as_finished};
use super::manifest::{
    AHEAD_SUFFIX, CHECKPOINT_SUFFIX, DRAFT_SUFFIX, MANIFEST_SUFFIX, STAGED_SUFFIX, TEMPORARY_SUFFIX, beside,
    read_if_present, remove,
};
use super::reader::{Picker, StoredField};
use super::replacement::Replacement;
use super::{Checkpoint, Hash, Manifest, ResultReader, Stored, Stretch, Table, hash_all};
use crate::base::error::Error;
use crate::input::Source;

const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const COMPANION_SUFFIXES: [&str; 3] = [MANIFEST_SUFFIX, CHECKPOINT_SUFFIX, AHEAD_SUFFIX];

pub(crate) struct Journal {
    /// Of the rows, which are staged beside a bound file.
    path: PathBuf,
    bound: Option<BoundFile>,
    rows: Replacement,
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

    /// The files that describe the rows at this path.
    pub(crate) fn companions(path: &Path) -> [PathBuf; 3] {
        COMPANION_SUFFIXES.map(|suffix| beside(path, suffix))
    }

    /// Every file that a journal at this path writes.
    pub(crate) fn files(path: &Path) -> impl Iterator<Item = PathBuf> {
        let rows = [path.to_owned(), beside(path, STAGED_SUFFIX)].map(|rows| [beside(&rows, DRAFT_SUFFIX), rows]);
        rows.into_iter().flatten().flat_map(|rows| {
            let lasting = Self::companions(&rows);
            let temporary = lasting.each_ref().map(|path| beside(path, TEMPORARY_SUFFIX));
            [rows].into_iter().chain(lasting).chain(temporary)
        })
    }

    /// Whether this is the name of a file that a journal keeps beside the rows.
    pub(crate) fn is_companion(path: &Path) -> bool {
        let name = path.to_string_lossy();
        let name = name.strip_suffix(TEMPORARY_SUFFIX).unwrap_or(&name);
        [DRAFT_SUFFIX, STAGED_SUFFIX].iter().chain(&COMPANION_SUFFIXES).any(|suffix| name.ends_with(suffix))
    }

    /// Opens and locks the file, for rows of a table that may have to be bound. Nothing changes before [`Self::begin`].
    pub(crate) fn open(path: &Path, manifest: Manifest, table: Option<&Table>) -> Result<Self, Error> {
        let binder = table.map(Table::binder).transpose()?.flatten();
        let bound = binder.map(|binder| BoundFile::open(path, binder)).transpose()?;
        let path = beside(path, if bound.is_some() { STAGED_SUFFIX } else { "" });
        let rows = Replacement::open(&path)?;
        let (hasher, last_saved, ahead) = (Xxh3::new(), Instant::now(), Ahead::new(beside(&path, AHEAD_SUFFIX)));
        Ok(Self { path, bound, rows, manifest, hasher, length: 0, checkpoints: Vec::new(), last_saved, ahead })
    }

    /// Removes what describes an earlier run's rows, when other output takes their place.
    pub(super) fn retire(path: &Path) -> Result<(), Error> {
        remove_companions(&beside(path, DRAFT_SUFFIX))?;
        // A file that only has a manifest's name is the user's.
        if !matches!(Manifest::load(path), Ok(Stored::Found(_))) {
            return Ok(());
        }
        remove_companions(path)
    }

    /// The name that the manifest and the checkpoints extend.
    fn stem(&self) -> PathBuf {
        beside(&self.path, if self.rows.has_draft() { DRAFT_SUFFIX } else { "" })
    }

    /// Where the rows are, if that is not yet the file that was named.
    pub(crate) fn draft(&self) -> Option<PathBuf> {
        self.rows.has_draft().then(|| self.rows.draft_path()).or_else(|| self.bound.as_ref().map(|_| self.path.clone()))
    }

    /// Reads the rows that are in the file. It ends where the next is to be written.
    pub(crate) fn read_back(&self) -> Result<ResultReader<'_>, Error> {
        self.rows.file().rewind().map_err(self.failed("read"))?;
        Ok(ResultReader::new(&self.path.display().to_string(), self.rows.file().take(self.length)))
    }

    fn failed(&self, verb: &'static str) -> impl Fn(io::Error) -> Error + use<> {
        let path = self.path.clone();
        move |cause| Error::io(verb, path.display(), &cause)
    }

    pub(crate) fn refuse_to_resume(&self, cause: &str) -> Error {
        let name = self.bound.as_ref().map_or(&self.path, |bound| &bound.path).display();
        Error::input(format_args!("cannot resume {name}: {cause}; leave out --resume to start afresh"))
    }

    /// Why this run cannot go on from another's rows, if it cannot.
    fn conflict(&self, earlier: &Manifest) -> Option<String> {
        let [mine, theirs] = [&self.manifest, earlier].map(|run| run.shard.map_or("not given".into(), String::from));
        let shards =
            (mine != theirs).then(|| format!("the options differ: --shard is {mine} now, but {theirs} before"));
        self.manifest.conflict("now", earlier, "before").or(shards)
    }

    /// Finds the place to go on from. Refuses the files of a different run, and those of no run.
    pub(crate) fn recover(&mut self) -> Result<Recovery, Error> {
        let mut saved = load(&beside(&self.path, DRAFT_SUFFIX))?;
        if !(matches!(&saved.0, Stored::Found(run) if self.conflict(run).is_none()) && self.rows.reopen_draft()) {
            saved = load(&self.path)?;
        }
        self.ahead = Ahead::new(beside(&self.stem(), AHEAD_SUFFIX));
        let size = self.rows.file().metadata().map_err(self.failed("read"))?.len();
        if size == 0 {
            return self.restage();
        }
        let Some(mut checkpoints) = self.checkpoints_of(saved)? else { return Ok(Recovery::Unusable) };
        checkpoints.sort_by_key(|checkpoint| (checkpoint.output_bytes, checkpoint.input_records));
        let (mut hasher, mut hashed) = (Xxh3::new(), 0);
        for checkpoint in checkpoints.into_iter().take_while(|checkpoint| checkpoint.output_bytes <= size) {
            hash_all(self.rows.file().take(checkpoint.output_bytes - hashed), &mut hasher)
                .map_err(self.failed("read"))?;
            hashed = checkpoint.output_bytes;
            if Hash(hasher.digest()) == checkpoint.output_hash {
                (self.hasher, self.length) = (hasher.clone(), hashed);
                self.checkpoints.push((self.checkpoints.len() as u64, checkpoint));
            }
        }
        Ok(self.checkpoints.last().map_or(Recovery::Unusable, |&(_, checkpoint)| Recovery::From(checkpoint)))
    }

    /// `None` if the manifest is damaged.
    fn checkpoints_of(
        &self,
        (stored, checkpoints): (Stored, Vec<Checkpoint>),
    ) -> Result<Option<Vec<Checkpoint>>, Error> {
        let refusal = match stored {
            Stored::Damaged => return Ok(None),
            Stored::Missing => Some("it has no manifest and no checkpoint, so it may not be a result file".into()),
            Stored::Found(earlier) => self.conflict(&earlier),
        };
        refusal.map_or(Ok(Some(checkpoints)), |cause| Err(self.refuse_to_resume(&cause)))
    }

    /// Stages the rows of a finished bound file again, if there is one.
    fn restage(&mut self) -> Result<Recovery, Error> {
        let Some(bound) = &self.bound else { return Ok(Recovery::Nothing) };
        let failed = |cause| Error::io("read", bound.path.display(), &cause);
        let file = bound.rewound().map_err(failed)?;
        if file.metadata().map_err(failed)?.len() == 0 {
            return Ok(Recovery::Nothing);
        }
        let (finished, format) =
            match (self.checkpoints_of(load(&bound.path)?)?.as_deref(), self.manifest.output_format.parse()) {
                (Some(&[finished]), Ok(format)) if is_as_finished(&file, finished).map_err(failed)? => {
                    (finished, format)
                }
                _ => return Ok(Recovery::Unusable),
            };
        let (rows, _) = ResultReader::open_as(&Source::opened(&bound.path, file).map_err(failed)?, format)?;
        let mut staged = io::BufWriter::new(self.rows.file().try_clone().map_err(self.failed("write"))?);
        rows.each_row(|row| {
            self.hasher.update(row);
            self.length += row.len() as u64;
            staged.write_all(row).map_err(self.failed("write"))
        })?;
        staged.flush().map_err(self.failed("write"))?;
        Ok(Recovery::From(self.restate(finished)))
    }

    /// Goes back to before the last row recovered, if `is_void` holds for these fields of it. Tells whether it did.
    pub(crate) fn retract_row(
        &mut self,
        columns: &[&'static str],
        is_void: impl FnOnce(&[StoredField<'_>]) -> bool,
    ) -> Result<bool, Error> {
        let (mut reader, mut hasher, mut last) = (self.read_back()?, Xxh3::new(), Vec::new());
        while reader.advance()? {
            hasher.update(&last);
            reader.row().clone_into(&mut last);
        }
        let Some(syntax) = reader.syntax() else { return Ok(false) };
        drop(reader);
        let retracts = Picker::new(syntax, &self.manifest.columns, columns).pick(&last).is_ok_and(|row| is_void(&row));
        if retracts {
            (self.hasher, self.length) = (hasher, self.length - last.len() as u64);
        }
        Ok(retracts)
    }

    /// Makes this the progress that the recovered rows stand for, in place of any that went further.
    pub(crate) fn restate(&mut self, progress: Checkpoint) -> Checkpoint {
        let checkpoint = self.stamped(progress);
        self.checkpoints.retain(|(_, older)| older.input_records < checkpoint.input_records);
        self.checkpoints.push((self.checkpoints.len() as u64, checkpoint));
        checkpoint
    }

    /// The rows from a record on that the earlier run had finished out of turn.
    pub(crate) fn load_ahead(&mut self, from: u64) -> Result<Vec<(Stretch, Vec<u8>)>, Error> {
        self.ahead.load(from).map_err(|cause| Error::io("read", self.ahead.path().display(), &cause))
    }

    pub(crate) fn save_ahead(&mut self, stretch: Stretch, rows: &[u8]) -> Result<(), Error> {
        self.ahead.append(stretch, rows).map_err(|cause| Error::io("write", self.ahead.path().display(), &cause))
    }

    /// Cuts the file back to what was recovered, or else starts an empty one, and marks it unfinished.
    pub(crate) fn begin(&mut self) -> Result<(), Error> {
        if !self.checkpoints.is_empty() {
            self.rows.file().set_len(self.length).map_err(self.failed("write"))?;
            self.rows.file().seek(SeekFrom::Start(self.length)).map_err(self.failed("write"))?;
            self.write_checkpoints()?;
            return self.write_manifest();
        }
        // The old checkpoints go before the manifest changes, so that they are never read as this run's.
        remove_companions(&beside(&self.path, DRAFT_SUFFIX))?;
        self.rows.start_afresh().map_err(self.failed("write"))?;
        self.ahead = Ahead::new(beside(&self.stem(), AHEAD_SUFFIX));
        remove_companions(&self.stem()).and_then(|()| self.write_manifest()).inspect_err(|_| self.rows.discard())
    }

    /// Appends whole rows. If that fails, the file ends with the rows before them.
    pub(crate) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        if let Err(cause) = self.rows.file().write_all(rows) {
            self.rows.file().set_len(self.length).ok();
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
        if let Some(bound) = self.bound.take() {
            return self.bind(bound, progress);
        }
        if sync {
            self.rows.file().sync_data().map_err(self.failed("write"))?;
        }
        self.manifest.finished = Some(self.stamped(progress));
        self.write_manifest()?;
        self.remove_checkpoints()?;
        self.put_in_place()
    }

    /// The staged rows stay until the file is in place, so that a run that fails here can be resumed.
    fn bind(mut self, mut bound: BoundFile, progress: Checkpoint) -> Result<(), Error> {
        self.checkpoint(progress)?;
        let finished = bound.bind(self.read_back()?, progress)?;
        self.manifest.finished = Some(finished);
        remove_companions(&bound.path)?;
        bound.commit()?;
        self.write_manifest_beside(&bound.path)?;
        let staged = self.path.clone();
        self.discard();
        remove_companions(&staged)?;
        remove_companion(&staged, "")
    }

    /// Lets a draft and its companions replace the old file and its own.
    pub(crate) fn put_in_place(mut self) -> Result<(), Error> {
        self.rows.commit().map_err(self.failed("write"))?;
        if self.rows.has_draft() {
            remove_companions(&self.path)?;
            for (from, to) in Self::companions(&self.stem()).iter().zip(Self::companions(&self.path)) {
                if from.exists() {
                    fs::rename(from, &to).map_err(|cause| Error::io("write", to.display(), &cause))?;
                }
            }
        }
        Ok(())
    }

    /// Takes back all that a journal that began afresh has written.
    pub(crate) fn discard(mut self) {
        remove_companions(&self.stem()).ok();
        self.rows.discard();
    }

    fn write_manifest(&self) -> Result<(), Error> {
        self.write_manifest_beside(&self.stem())
    }

    fn write_manifest_beside(&self, result: &Path) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(&self.manifest).expect("a manifest is plain data") + "\n";
        replace(&beside(result, MANIFEST_SUFFIX), &text)
    }

    /// A copy of the manifest, then the checkpoints. The latest is last, so a torn file loses the least.
    fn write_checkpoints(&self) -> Result<(), Error> {
        let checkpoints = self.checkpoints.iter().map(|(_, checkpoint)| serde_json::to_string(checkpoint));
        let lines = [serde_json::to_string(&self.manifest)].into_iter().chain(checkpoints);
        let text: String = lines.map(|line| line.expect("a checkpoint is plain data") + "\n").collect();
        replace(&beside(&self.stem(), CHECKPOINT_SUFFIX), &text)
    }

    fn remove_checkpoints(&mut self) -> Result<(), Error> {
        remove_companion(&self.stem(), CHECKPOINT_SUFFIX)?;
        self.ahead.remove().map_err(|cause| Error::io("remove", self.ahead.path().display(), &cause))
    }
}

fn remove_companion(result: &Path, suffix: &str) -> Result<(), Error> {
    let path = beside(result, suffix);
    remove(&path).map_err(|cause| Error::io("remove", path.display(), &cause))
}

fn remove_companions(result: &Path) -> Result<(), Error> {
    COMPANION_SUFFIXES.into_iter().rev().try_for_each(|suffix| remove_companion(result, suffix))
}

/// The manifest of the rows at a path, or the checkpoint file's copy of it, and all their checkpoints.
fn load(result: &Path) -> Result<(Stored, Vec<Checkpoint>), Error> {
    let (mut stored, mut checkpoints) = (Stored::Missing, Vec::new());
    for suffix in [CHECKPOINT_SUFFIX, MANIFEST_SUFFIX] {
        let path = beside(result, suffix);
        let Some(text) = read_if_present(&path)? else { continue };
        let mut lines = text.split(|&byte| byte == b'\n' && suffix == CHECKPOINT_SUFFIX);
        match Manifest::parse(lines.next().unwrap_or_default(), &path)? {
            Stored::Found(manifest) => {
                checkpoints.extend(manifest.finished);
                stored = Stored::Found(manifest);
            }
            _ if matches!(stored, Stored::Missing) && Manifest::is_torn(&text) => stored = Stored::Damaged,
            _ => {}
        }
        checkpoints.extend(lines.filter_map(|line| serde_json::from_slice::<Checkpoint>(line).ok()));
    }
    Ok((stored, checkpoints))
}

fn replace(path: &Path, text: &str) -> Result<(), Error> {
    let temporary = beside(path, TEMPORARY_SUFFIX);
    fs::write(&temporary, text).and_then(|()| fs::rename(&temporary, path)).map_err(|cause| {
        fs::remove_file(&temporary).ok();
        Error::io("write", path.display(), &cause)
    })
}

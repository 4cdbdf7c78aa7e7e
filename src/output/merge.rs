//! Joins the shards of a run into the bytes that a single run would have written.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

use super::bound::is_as_finished;
use super::format::Syntax;
use super::reader::{Picker, ResultReader};
use super::{Checkpoint, Format, Hash, Manifest, Shard, Stored, Table};
use crate::base::error::Error;
use crate::input::Source;

const WRITE_BYTES: usize = 256 << 10;

/// A complete set of finished shards of one run.
pub(crate) struct Shards {
    /// In the order of their numbers.
    parts: Vec<ShardFile>,
    manifest: Manifest,
    format: Format,
    syntax: Syntax,
    /// Of sudorate, each with the first shard that it wrote.
    releases: BTreeMap<String, PathBuf>,
}

struct ShardFile {
    path: PathBuf,
    shard: Shard,
    finished: Checkpoint,
}

fn refuse(cause: impl std::fmt::Display) -> Error {
    Error::input(format_args!("cannot merge: {cause}"))
}

fn changed(path: &Path) -> Error {
    refuse(format_args!("{} has changed since its run finished; run that shard again", path.display()))
}

fn load(path: &Path) -> Result<(ShardFile, Manifest), Error> {
    let name = path.display();
    let size = fs::metadata(path).map_err(|cause| Error::io("read", &name, &cause))?.len();
    let manifest = match Manifest::load(path)? {
        Stored::Found(manifest) => *manifest,
        Stored::Missing => {
            return Err(refuse(format_args!("{name}.manifest is missing; a shard needs the one that -o wrote")));
        }
        Stored::Damaged => return Err(refuse(format_args!("{name}.manifest is damaged; run that shard again"))),
    };
    let shard = manifest.shard.ok_or_else(|| refuse(format_args!("{name} was not made with --shard")))?;
    let unfinished = || refuse(format_args!("{name} (shard {shard}) is unfinished; run it again with --resume"));
    let finished = manifest.finished.ok_or_else(unfinished)?;
    if size != finished.output_bytes {
        return Err(changed(path));
    }
    Ok((ShardFile { path: path.into(), shard, finished }, manifest))
}

impl Shards {
    /// Refuses gaps, overlaps, unfinished shards and mixed runs.
    pub(crate) fn gather(paths: &[PathBuf]) -> Result<Self, Error> {
        let (first, mut manifest) = load(paths.first().ok_or_else(|| Error::usage("no shards were given"))?)?;
        let mut releases = BTreeMap::from([(manifest.version.clone(), first.path.clone())]);
        let mut parts = vec![first];
        for path in &paths[1..] {
            let ((part, other), first) = (load(path)?, &parts[0]);
            let (here, there) = (format!("in {}", first.path.display()), format!("in {}", path.display()));
            if let Some(conflict) = manifest.conflict(&here, &other, &there) {
                return Err(refuse(conflict));
            }
            if part.shard.count() != first.shard.count() {
                return Err(refuse(format_args!(
                    "the splits differ: {} {here}, but {} {there}",
                    first.shard, part.shard
                )));
            }
            let records = |part: &ShardFile| (part.finished.input_records, part.finished.input_hash);
            if records(&part) != records(first) {
                return Err(refuse(format_args!("the input {here} differs from that {there}")));
            }
            releases.entry(other.version).or_insert_with(|| path.clone());
            parts.push(part);
        }
        parts.sort_by_key(|part| part.shard.number());
        check_cover(&parts)?;
        let known = manifest.output_format.parse().ok().and_then(|format: Format| Some((format, format.syntax()?)));
        let (format, syntax) = known.ok_or_else(|| refuse("the shards are in an unknown format"))?;
        (manifest.shard, manifest.finished) = (None, None);
        Ok(Self { parts, manifest, format, syntax, releases })
    }

    /// That of the single run, before it finished.
    pub(crate) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// The table that binds the merged rows, if their format needs one.
    pub(crate) fn table(&self) -> Result<Option<Table>, Error> {
        let unbind = |_| ResultReader::open_as(&Source::file(&self.parts[0].path), self.format);
        Ok(self.format.binder().map(unbind).transpose()?.and_then(|(_, table)| table))
    }

    /// Says so if different releases wrote the shards.
    pub(crate) fn warning(&self) -> Option<String> {
        let releases: Vec<_> =
            self.releases.iter().map(|(name, path)| format!("{name} wrote {}", path.display())).collect();
        (releases.len() > 1)
            .then(|| format!("the shards come from different releases, whose rows may differ: {}", releases.join(", ")))
    }

    /// The single run's progress at its end.
    pub(crate) fn total(&self) -> Checkpoint {
        let sum = |count: fn(&Checkpoint) -> u64| self.parts.iter().map(|part| count(&part.finished)).sum();
        Checkpoint {
            done: sum(|end| end.done),
            not_ok: sum(|end| end.not_ok),
            rows: sum(|end| end.rows),
            ..self.parts[0].finished
        }
    }

    /// Hands over the merged bytes. A shard that was altered is found out at its end.
    pub(crate) fn merge(&self, mut write: impl FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let total = self.total();
        let mut order =
            if total.rows == total.input_records { Interleaving::ByCount } else { Interleaving::by_place(self) };
        let mut cursors =
            self.parts.iter().map(|part| ShardCursor::open(part, self.format)).collect::<Result<Vec<_>, _>>()?;
        let mut merged = Vec::with_capacity(2 * WRITE_BYTES);
        if self.syntax != Syntax::Json {
            cursors.iter_mut().try_for_each(|cursor| cursor.advance().map(drop))?;
            merged.extend_from_slice(cursors[0].reader.row());
        }
        let mut heap = BinaryHeap::new();
        for (index, cursor) in cursors.iter_mut().enumerate() {
            heap.extend(order.next_key(cursor)?.map(|key| Reverse((key, index))));
        }
        while let Some(Reverse((_, index))) = heap.pop() {
            merged.extend_from_slice(cursors[index].reader.row());
            heap.extend(order.next_key(&mut cursors[index])?.map(|key| Reverse((key, index))));
            if merged.len() >= WRITE_BYTES {
                write(&merged)?;
                merged.clear();
            }
        }
        write(&merged)
    }
}

fn check_cover(parts: &[ShardFile]) -> Result<(), Error> {
    if let Some([one, other]) = parts.array_windows().find(|[one, other]| one.shard == other.shard) {
        return Err(refuse(format_args!(
            "{} and {} are both shard {}",
            one.path.display(),
            other.path.display(),
            one.shard
        )));
    }
    let count = parts[0].shard.count();
    let absent = |number: &u32| parts.binary_search_by_key(number, |part| part.shard.number()).is_err();
    let listed: Vec<_> = (1..=count).filter(absent).take(10).map(|number| format!("{number}/{count}")).collect();
    match count as usize - parts.len() {
        0 => Ok(()),
        1 => Err(refuse(format_args!("shard {} is missing", listed[0]))),
        missing if missing == listed.len() => Err(refuse(format_args!("shards {} are missing", listed.join(", ")))),
        missing => Err(refuse(format_args!("{missing} shards are missing, among them {}", listed.join(", ")))),
    }
}

struct ShardCursor<'a> {
    part: &'a ShardFile,
    reader: ResultReader<'static>,
    /// `None` for a bound file, which was checked as a whole.
    hasher: Option<Xxh3>,
    rows: u64,
}

impl<'a> ShardCursor<'a> {
    fn open(part: &'a ShardFile, format: Format) -> Result<Self, Error> {
        let failed = |cause| Error::io("read", part.path.display(), &cause);
        let file = File::open(&part.path).map_err(failed)?;
        let (reader, hasher) = match format.binder() {
            None => (ResultReader::new(&part.path.display().to_string(), file), Some(Xxh3::new())),
            Some(_) if !is_as_finished(&file, part.finished).map_err(failed)? => return Err(changed(&part.path)),
            Some(_) => (ResultReader::open_as(&Source::opened(&part.path, file).map_err(failed)?, format)?.0, None),
        };
        Ok(Self { part, reader, hasher, rows: 0 })
    }

    fn advance(&mut self) -> Result<bool, Error> {
        let more = self.reader.advance()?;
        let Some(hasher) = &mut self.hasher else { return Ok(more) };
        hasher.update(self.reader.row());
        if !more && Hash(hasher.digest()) != self.part.finished.output_hash {
            return Err(changed(&self.part.path));
        }
        Ok(more)
    }
}

/// How a row's place in the single run is known.
enum Interleaving<'a> {
    /// Every record has a row, so a shard's nth row is from the nth group.
    ByCount,
    /// A filter dropped rows or remarks got none, so `file` and `line` must be read.
    ByPlace(Box<Picker>, &'a Manifest),
}

impl<'a> Interleaving<'a> {
    fn by_place(shards: &'a Shards) -> Self {
        Self::ByPlace(
            Box::new(Picker::new(shards.syntax, &shards.manifest.columns, &["file", "line"])),
            &shards.manifest,
        )
    }

    /// Moves to the cursor's next row.
    fn next_key(&mut self, cursor: &mut ShardCursor<'_>) -> Result<Option<(usize, u64)>, Error> {
        if !cursor.advance()? {
            return Ok(None);
        }
        cursor.rows += 1;
        let Self::ByPlace(picker, manifest) = self else {
            return Ok(Some((0, cursor.part.shard.record_in_group(cursor.rows - 1))));
        };
        let key = picker.pick(cursor.reader.row()).ok().and_then(|fields| {
            let (file, line) = (&fields[0], &fields[1]);
            let find = |name: &str| manifest.inputs.iter().position(|input| input.name == name);
            let input = match (manifest.inputs.len(), file.text()) {
                (1, _) => 0,
                // The name may have been disarmed for spreadsheets.
                (_, name) => find(name?).or_else(|| find(name?.strip_prefix('\'')?))?,
            };
            Some((input, line.parse().ok()??))
        });
        key.map(Some).ok_or_else(|| changed(&cursor.part.path))
    }
}

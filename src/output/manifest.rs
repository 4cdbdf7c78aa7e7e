//! What is stored beside a result file. Later releases must read every format version that was ever written.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::Shard;
use crate::base::error::Error;

const FORMAT: u32 = 1;

pub(crate) const MANIFEST_SUFFIX: &str = ".manifest";
pub(crate) const CHECKPOINT_SUFFIX: &str = ".checkpoint";
pub(crate) const AHEAD_SUFFIX: &str = ".ahead";
pub(crate) const DRAFT_SUFFIX: &str = ".sudorate-draft";
pub(crate) const STAGED_SUFFIX: &str = ".sudorate-rows";
pub(crate) const TEMPORARY_SUFFIX: &str = ".tmp";

pub(crate) fn beside(result: &Path, suffix: &str) -> PathBuf {
    let mut name = result.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match fs::read(path) {
        Err(cause) if is_absence(&cause) => Ok(None),
        text => text.map(Some).map_err(|cause| Error::io("read", path.display(), &cause)),
    }
}

/// A name that is too long for the system names no file.
fn is_absence(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename)
}

/// Removes a file, if it is there, and any half-written successor.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(beside(path, TEMPORARY_SUFFIX)).ok();
    fs::remove_file(path).or_else(|cause| if is_absence(&cause) { Ok(()) } else { Err(cause) })
}

/// An XXH3 hash. It is stored as text, since many readers of JSON round large numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(pub u64);

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        format!("{:016x}", hash.0)
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self)
    }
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

/// What can be told of an input before reading its records. A pipe has a name only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub(crate) name: String,
    pub(crate) bytes: Option<u64>,
    pub(crate) head_hash: Option<Hash>,
}

/// How far input and output had come at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Records passed, those of other shards included.
    pub input_records: u64,
    pub input_hash: Hash,
    /// Records done, whether or not a filter let their rows through, and how many of them were not `ok`.
    pub done: u64,
    pub not_ok: u64,
    pub rows: u64,
    pub output_bytes: u64,
    pub output_hash: Hash,
}

/// Everything that decides the bytes of a result file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) version: String,
    pub(crate) command: String,
    pub(crate) scales: Vec<String>,
    /// By flag. Flags that were left at their defaults are absent, so that new flags leave old manifests valid.
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) output_format: String,
    pub(crate) columns: Vec<String>,
    pub(crate) inputs: Vec<Fingerprint>,
    pub(crate) shard: Option<Shard>,
    pub(crate) finished: Option<Checkpoint>,
}

/// What was found in the place of a manifest.
pub(crate) enum Stored {
    Missing,
    Damaged,
    Found(Box<Manifest>),
}

impl Manifest {
    /// For this release, with everything else still to fill in.
    pub(crate) fn new(command: &str) -> Self {
        Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            scales: Vec::new(),
            options: BTreeMap::new(),
            output_format: String::new(),
            columns: Vec::new(),
            inputs: Vec::new(),
            shard: None,
            finished: None,
        }
    }

    pub(crate) fn set(&mut self, flag: &str, value: Option<impl fmt::Display>) {
        self.options.extend(value.map(|value| (flag.into(), value.to_string())));
    }

    pub(crate) fn set_switch(&mut self, flag: &str, given: bool) {
        self.set(flag, given.then_some("on"));
    }

    /// The manifest beside a result file.
    pub(crate) fn load(result: &Path) -> Result<Stored, Error> {
        let path = beside(result, MANIFEST_SUFFIX);
        read_if_present(&path)?.map_or(Ok(Stored::Missing), |text| Self::parse(&text, &path))
    }

    /// Whether this could be what a crash left of a manifest, and is not some other file under its name.
    pub(super) fn is_torn(text: &[u8]) -> bool {
        let marks = text.iter().filter(|&&byte| byte > b' ');
        marks.zip(br#"{"format":"#).all(|(found, expected)| found == expected)
    }

    pub(super) fn parse(text: &[u8], path: &Path) -> Result<Stored, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        match serde_json::from_slice(text) {
            Ok(Versioned { format }) if format > FORMAT => Err(Error::input(format_args!(
                "{} has format {format}, and this release reads up to format {FORMAT}: use a later sudorate",
                path.display()
            ))),
            _ => Ok(serde_json::from_slice(text).map_or(Stored::Damaged, Stored::Found)),
        }
    }

    /// The first reason why this run's rows cannot stand in one file with another's, shards aside.
    /// The words say where each of the two comes from.
    pub(crate) fn conflict(&self, here: &str, other: &Self, there: &str) -> Option<String> {
        let differ = |what: &str, mine: &str, theirs: &str| {
            (mine != theirs).then(|| format!("{what} {mine} {here}, but {theirs} {there}"))
        };
        let flags: BTreeSet<_> = self.options.keys().chain(other.options.keys()).collect();
        let option = |flag: &String| {
            let [mine, theirs] = [self, other].map(|run| run.options.get(flag).map_or("not given", String::as_str));
            differ(&format!("the options differ: --{flag} is"), mine, theirs)
        };
        // The work that a budget buys may change between releases.
        let budget =
            || self.options.get("budget").and(differ("under --budget, the release is", &self.version, &other.version));
        differ("the command is", &self.command, &other.command)
            .or_else(|| differ("the options differ: --scale is", &self.scales.join(","), &other.scales.join(",")))
            .or_else(|| flags.into_iter().find_map(option))
            .or_else(|| differ("the options differ: --format is", &self.output_format, &other.output_format))
            .or_else(budget)
            .or_else(|| {
                differ("the number of inputs is", &self.inputs.len().to_string(), &other.inputs.len().to_string())
            })
            .or_else(|| {
                self.inputs.iter().zip(&other.inputs).find_map(|(mine, theirs)| {
                    // With several inputs their names are in the rows.
                    let name = differ("the input is", &mine.name, &theirs.name).filter(|_| self.inputs.len() > 1);
                    let comparable = mine.bytes.is_some() && theirs.bytes.is_some();
                    let changed = comparable && (mine.bytes, mine.head_hash) != (theirs.bytes, theirs.head_hash);
                    name.or(
                        changed.then(|| format!("the input {} {here} differs from {} {there}", mine.name, theirs.name))
                    )
                })
            })
            .or_else(|| differ("the columns are", &self.columns.join(","), &other.columns.join(",")))
    }
}

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use crate::base::error::{Error, ErrorKind};
use crate::input::{Answers, Corpus, InputError, Notices, ReadOptions, Reader, Source};
use crate::output::Journal;

/// The inputs of a run, each known to be readable.
pub struct Inputs {
    /// One for each source, or for each file of an archive that has several.
    pub(super) list: Vec<Input>,
    sources: Vec<Source>,
    pub(super) options: ReadOptions,
}

pub(super) struct Input {
    pub(super) source: Source,
    /// `None` for a file that was closed after a first look, so that any number of files can be given.
    pub(super) reader: Option<Reader>,
    pub(super) header: Vec<Vec<u8>>,
    pub(super) answers: Option<Answers>,
    pub(super) size: Option<u64>,
    modified: Option<SystemTime>,
    #[cfg(feature = "arrow")]
    schema: Option<arrow_schema::SchemaRef>,
}

fn modified(source: &Source) -> Option<SystemTime> {
    source.path()?.metadata().ok()?.modified().ok()
}

impl Input {
    fn new(source: Source, reader: Reader, reopens: bool) -> Self {
        let (header, answers) = (reader.header().to_vec(), reader.answers().cloned());
        let (size, modified) = (source.size(), modified(&source));
        Self {
            #[cfg(feature = "arrow")]
            schema: reader.schema().cloned(),
            reader: (!reopens).then_some(reader),
            source,
            header,
            answers,
            size,
            modified,
        }
    }

    /// Since the first look, a file may only have grown.
    pub(super) fn into_reader(self, options: &ReadOptions) -> Result<Reader, Error> {
        if let Some(reader) = self.reader {
            return Ok(reader);
        }
        let (source, reader) = (&self.source, Reader::open(&self.source, options)?);
        let is_same = source.size() == self.size && modified(source) == self.modified;
        if !(is_same || source.size() > self.size) || reader.header() != self.header {
            return Err(Error::input(format_args!("{} shrank or changed during the run", source.name())));
        }
        Ok(reader)
    }
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::new(if error.io_error().is_some() { ErrorKind::Io } else { ErrorKind::Input }, error)
    }
}

impl Inputs {
    /// Looks into every source, so that a bad one is refused before any work is done or any output is touched.
    pub(crate) fn open(sources: Vec<Source>, options: ReadOptions) -> Result<Self, Error> {
        let mut list = Vec::new();
        for source in &sources {
            let reader = Reader::open(source, &options)?;
            let Some(members) = reader.members() else {
                let reopens = !list.is_empty() && source.path().is_some_and(Path::is_file);
                list.push(Input::new(source.clone(), reader, reopens));
                continue;
            };
            for member in members {
                list.push(Input::new(member.clone(), Reader::open(&member, &options)?, true));
            }
        }
        Ok(Self { list, sources, options })
    }

    /// One corpus. `answer` names its column of answers, and `keep` asks for its own columns.
    pub fn of(Corpus { source, options }: Corpus, keep: bool, answer: Option<String>) -> Result<Self, Error> {
        Self::open(vec![source], ReadOptions { keep, answer, notices: Notices::default(), ..options })
    }

    /// Goes on counting while the inputs are read.
    pub fn notices(&self) -> Notices {
        self.options.notices.clone()
    }

    /// By [`InputRecord::input`](super::InputRecord::input).
    pub(crate) fn names(&self) -> Vec<String> {
        self.list.iter().map(|input| input.source.name().to_string()).collect()
    }

    /// For each input that is a typed table, the types of its own columns.
    #[cfg(feature = "arrow")]
    pub(super) fn schemas(&self) -> impl Iterator<Item = Option<&arrow_schema::SchemaRef>> {
        self.list.iter().map(|input| input.schema.as_ref())
    }

    /// Unknown when one of them is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.list.iter().map(|input| input.size).sum()
    }

    /// Refuses to write over an input. `None` stands for standard output.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<(), Error> {
        let stored = self.sources.iter().filter(|source| source.path().is_some() || source.is_stdin());
        refuse_to_overwrite(output, stored.map(Source::path))
    }
}

/// Refuses an output that is one of the inputs, or the manifest or checkpoint of one, under whatever name.
/// `None` stands for the standard streams.
pub(crate) fn refuse_to_overwrite<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<(), Error> {
    let Some(written) = regular_file(output, Handle::stdout) else { return Ok(()) };
    let is_written = |path: Option<&Path>| regular_file(path, Handle::stdin).is_some_and(|read| read == written);
    let is_described = |input: &Path| {
        let names = [input.to_owned()].into_iter().chain(input.canonicalize());
        names.flat_map(|name| Journal::companions(&name)).any(|companion| is_written(Some(&companion)))
    };
    for input in inputs {
        let relation = match input {
            _ if is_written(input) => "is also",
            Some(input) if is_described(input) => "belongs to",
            _ => continue,
        };
        let output = output.map_or("standard output".into(), Path::to_string_lossy);
        let input = input.map_or("on standard input".into(), Path::to_string_lossy);
        return Err(Error::input(format_args!("cannot write {output}: it {relation} the input {input}")));
    }
    Ok(())
}

/// Only regular files are opened, since opening a named pipe has effects.
fn regular_file(path: Option<&Path>, standard: fn() -> std::io::Result<Handle>) -> Option<Handle> {
    match path {
        Some(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| Handle::from_path(path).ok()),
        None => standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file())),
    }
}

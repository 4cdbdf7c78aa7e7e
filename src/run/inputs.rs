use std::fs;
use std::path::Path;

use same_file::Handle;

use crate::base::error::{Error, ErrorKind};
use crate::input::{InputError, ReadOptions, Reader, Source};

/// The inputs of a run, each known to be readable.
pub struct Inputs {
    pub(super) list: Vec<Input>,
    pub(super) options: ReadOptions,
}

pub(super) struct Input {
    pub(super) source: Source,
    /// `None` for a file that was closed after a first look, so that any number of files can be given.
    pub(super) reader: Option<Reader>,
    pub(super) header: Vec<Vec<u8>>,
    pub(super) has_solutions: bool,
    pub(super) size: Option<u64>,
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::new(if error.io_error().is_some() { ErrorKind::Io } else { ErrorKind::Input }, error)
    }
}

impl Inputs {
    /// Looks into every source, so that a bad one is refused before any work is done or any output is touched.
    pub(crate) fn open(sources: Vec<Source>, options: ReadOptions) -> Result<Self, Error> {
        let open = |(index, source): (usize, Source)| {
            let reader = Reader::open(&source, &options)?;
            let (header, has_solutions) = (reader.header().to_vec(), reader.has_solutions());
            let reopens = index > 0 && source.path().is_some_and(Path::is_file);
            Ok(Input { size: source.size(), reader: (!reopens).then_some(reader), source, header, has_solutions })
        };
        Ok(Self { list: sources.into_iter().enumerate().map(open).collect::<Result<_, Error>>()?, options })
    }

    /// By [`InputRecord::input`](super::InputRecord::input).
    pub(crate) fn names(&self) -> Vec<String> {
        self.list.iter().map(|input| input.source.name().to_string()).collect()
    }

    /// Unknown when one of them is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.list.iter().map(|input| input.size).sum()
    }

    /// Refuses to write over an input. `None` stands for standard output.
    pub fn protect_from(&self, output: Option<&Path>) -> Result<(), Error> {
        let stored = self.list.iter().map(|input| &input.source).filter(|source| source.content().is_none());
        refuse_to_overwrite(output, stored.map(Source::path))
    }
}

/// Refuses an output that is one of the inputs, under whatever name. `None` stands for the standard streams.
pub(crate) fn refuse_to_overwrite<'a>(
    output: Option<&Path>,
    inputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<(), Error> {
    let Some(written) = regular_file(output, Handle::stdout) else { return Ok(()) };
    let is_written = |input: &Option<&Path>| regular_file(*input, Handle::stdin).is_some_and(|read| read == written);
    let Some(input) = inputs.into_iter().find(is_written) else { return Ok(()) };
    let output = output.map_or("standard output".into(), Path::to_string_lossy);
    let input = input.map_or("on standard input".into(), Path::to_string_lossy);
    Err(Error::input(format_args!("cannot write {output}: it is also the input {input}")))
}

/// Only regular files are opened, since opening a named pipe has effects.
fn regular_file(path: Option<&Path>, standard: fn() -> std::io::Result<Handle>) -> Option<Handle> {
    match path {
        Some(path) => fs::metadata(path).ok().filter(fs::Metadata::is_file).and_then(|_| Handle::from_path(path).ok()),
        None => standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file())),
    }
}

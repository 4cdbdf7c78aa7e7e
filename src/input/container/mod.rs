//! The first stage: tells binary formats by their first bytes, and has each opened by its library.

#[cfg(feature = "arrow")]
mod batches;
mod compressed;
mod encoding;
mod guard;
mod limit;
#[cfg(feature = "arrow")]
mod npy;
mod source;
mod stored;
mod stream;
#[cfg(feature = "excel")]
mod workbook;
mod zip;

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

#[cfg(feature = "arrow")]
pub(crate) use batches::Batches;
use source::Member;
pub(crate) use source::Source;
use stored::StoredBytes;
use stream::Outlet;
pub(super) use stream::{Odometer, READ_SIZE, Stream};
#[cfg(feature = "excel")]
use workbook::sheets;

use super::error::{InputError, Refusal};

/// Containers around one text. An archive can contain itself.
const MAX_LAYERS: usize = 4;
/// A format whose directory is at its end is held in memory, unless it is a file of its own.
const MAX_HELD: u64 = 256 << 20;

type Members = Vec<Arc<dyn Member>>;

enum Opener {
    Decoder(fn(BufReader<Stream>, &Outlet) -> io::Result<()>),
    Archive(fn(StoredBytes) -> Result<Members, Refusal>),
    #[cfg(feature = "arrow")]
    Typed(fn(Package) -> io::Result<Batches>),
    /// With the way to convert it.
    Refused(&'static str),
}
use Opener::{Archive, Decoder, Refused};

#[cfg(feature = "arrow")]
macro_rules! typed(($open:path) => { Opener::Typed($open) });
#[cfg(not(feature = "arrow"))]
macro_rules! typed(($open:path) => { Refused("build it with the feature arrow, or export the table as CSV") });

/// Each format's signatures, in which `?` is any byte; its name; and how it is opened.
/// A signature is long enough that no table's header begins with it.
const CONTAINERS: &[(&[&[u8]], &str, Opener)] = &[
    (&[b"\x1f\x8b"], "gzip", Decoder(compressed::gzip)),
    (&[b"\x28\xb5\x2f\xfd", b"?\x2a\x4d\x18"], "Zstandard", Decoder(compressed::zstandard)),
    (&[b"PK\x03\x04", b"PK\x05\x06"], "zip", Archive(zip::members)),
    (&[b"BZh?1AY&SY", b"BZh?\x17rE8P"], "bzip2", Decoder(compressed::bzip2)),
    (&[b"\xfd7zXZ\0"], "xz", Decoder(compressed::xz)),
    (&[b"PAR1\x15"], "Parquet", typed!(batches::parquet)),
    (&[b"ARROW1\0\0"], "Arrow", typed!(batches::arrow_file)),
    (&[b"\xff\xff\xff\xff"], "Arrow", typed!(batches::arrow_stream)),
    (&[b"\x93NUMPY"], "NumPy", typed!(npy::open)),
    (&[b"\xd0\xcf\x11\xe0"], "Excel", Archive(sheets)),
    (&[b"\x04\x22\x4d\x18"], "LZ4 data", Refused("pipe it through lz4cat, as in: lz4cat FILE | sudorate COMMAND")),
    (&[b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07"], "a 7-Zip or RAR archive", Refused("extract the puzzle file first")),
    (&[b"FEA1\0\0\0\0"], "a Feather file of version 1", Refused("save it as version 2, or as Parquet")),
    (&[b"\x89HDF"], "an HDF5 file", Refused(EXPORT_CSV)),
    (&[b"SQLite format 3\0"], "an SQLite database", Refused(EXPORT_CSV)),
    (&[b"%PDF-?.?"], "a PDF document", Refused(TYPE_IT)),
    (&[b"\x89PNG", b"\xff\xd8\xff"], "a PNG or JPEG image", Refused(TYPE_IT)),
    (&[b"{\\rtf1"], "a rich text document", Refused("save it as plain text")),
];
const EXPORT_CSV: &str = "export it as CSV, with the puzzles as text";
const TYPE_IT: &str = "type each puzzle as 81 cells on a line, with . for an empty cell";

pub(super) enum Unpacked {
    /// UTF-8, or whatever superset of ASCII it is in.
    Text(Stream),
    Archive(Vec<Source>),
    #[cfg(feature = "arrow")]
    Table(Batches),
}

pub(super) fn open(source: &Source, map: bool, odometer: &Odometer) -> Result<Unpacked, Refusal> {
    #[cfg(feature = "arrow")]
    if let Some(batches) = source.given() {
        return Ok(Unpacked::Table(batches));
    }
    let (stream, mut stored) = source.open(map)?;
    let mut stream = odometer.watch(stream);
    for layer in source.layers..=MAX_LAYERS {
        let mut head = Vec::new();
        stream.by_ref().take(16).read_to_end(&mut head)?;
        let whole: Stream = Box::new(Cursor::new(head.clone()).chain(stream));
        let fits = |signature: &&[u8]| {
            signature.len() <= head.len() && signature.iter().zip(&head).all(|(want, is)| want == is || *want == b'?')
        };
        stream = match CONTAINERS.iter().find(|(signatures, ..)| signatures.iter().any(fits)) {
            None => return Ok(Unpacked::Text(encoding::decode(&head, whole)?)),
            Some(&(_, format, Refused(advice))) => return Err(Refusal::Format { format, advice }),
            Some(&(_, format, Decoder(decode))) => {
                let stream =
                    stream::decoded(format, move |out| decode(BufReader::with_capacity(READ_SIZE, whole), out))?;
                Box::new(limit::Expansion { stream, stored: odometer.clone(), expanded: 0 })
            }
            #[cfg(feature = "arrow")]
            Some(&(_, format, Opener::Typed(read))) => {
                let size = stored.as_ref().map_or_else(|| odometer.clone(), |stored| Odometer::at(stored.length));
                stored.iter_mut().for_each(|stored| stored.odometer = Some(odometer.clone()));
                let batches = guard::guarded(|| read(Package { stream: whole, stored }));
                return Ok(Unpacked::Table(
                    batches.map_err(|error| stream::explained(format, error))?.checked(format, size),
                ));
            }
            Some((_, _, Archive(list))) => {
                let members = list(Package { stream: whole, stored }.stored()?)?.into_iter();
                return Ok(Unpacked::Archive(members.map(|member| source.member(member, layer + 1)).collect()));
            }
        };
        stored = None;
    }
    Err(Refusal::Unreadable(format!("compressed more than {MAX_LAYERS} times over; unpack it first")))
}

/// A container's bytes, for its library to take in order or from any place.
struct Package {
    stream: Stream,
    stored: Option<StoredBytes>,
}

impl Package {
    /// What is left of a stream is held in memory.
    fn stored(self) -> io::Result<StoredBytes> {
        if let Some(stored) = self.stored {
            return Ok(stored);
        }
        let mut bytes = Vec::new();
        if self.stream.take(MAX_HELD + 1).read_to_end(&mut bytes)? as u64 > MAX_HELD {
            let advice = format!("above {} MiB, this format must be a file of its own; save it first", MAX_HELD >> 20);
            return Err(stream::failure(io::ErrorKind::Other, advice));
        }
        Ok(StoredBytes::memory(bytes.into()))
    }
}

#[cfg(not(feature = "excel"))]
fn sheets(_: StoredBytes) -> Result<Members, Refusal> {
    Err(Refusal::Format { format: "a workbook", advice: "build it with the feature excel, or save the sheet as CSV" })
}

/// What a file holds, unpacked and decoded but not cut into records.
pub(crate) enum Payload {
    Text(Stream),
    #[cfg(feature = "arrow")]
    Table(Batches),
}

impl Source {
    /// An archive must have one file.
    pub(crate) fn unpacked(&self) -> Result<Payload, InputError> {
        let refuse = |refusal| InputError::new(self.name(), refusal);
        match open(self, false, &Odometer::default()).map_err(refuse)? {
            Unpacked::Text(stream) => Ok(Payload::Text(stream)),
            #[cfg(feature = "arrow")]
            Unpacked::Table(batches) => Ok(Payload::Table(batches)),
            Unpacked::Archive(files) => {
                match files.iter().filter(|file| !file.is_packaging()).collect::<Vec<_>>()[..] {
                    [file] => file.unpacked(),
                    _ => Err(refuse(Refusal::Unreadable("the archive does not hold exactly one file".to_owned()))),
                }
            }
        }
    }
}

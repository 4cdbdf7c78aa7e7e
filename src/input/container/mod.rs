//! The first stage: tells binary formats by their first bytes, and has each opened by its library.

mod compressed;
mod encoding;
mod source;
mod stored;
mod stream;
mod zip;

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use source::Member;
pub(crate) use source::Source;
use stored::StoredBytes;
use stream::Outlet;
pub(super) use stream::{Odometer, READ_SIZE, Stream};

use super::error::{InputError, Refusal};

/// Containers around one text. An archive can contain itself.
const MAX_LAYERS: usize = 4;
/// A format whose directory is at its end is held in memory, unless it is a file of its own.
const MAX_HELD: u64 = 32 << 20;

enum Opener {
    Decoder(fn(BufReader<Stream>, &Outlet) -> io::Result<()>),
    Archive(fn(StoredBytes) -> Result<Vec<Arc<dyn Member>>, Refusal>),
    /// With the way to convert it.
    Refused(&'static str),
}
use Opener::{Archive, Decoder, Refused};

/// Each format's signatures, in which `?` is any byte; its name; and how it is opened.
/// A signature is long enough that no table's header begins with it.
const CONTAINERS: &[(&[&[u8]], &str, Opener)] = &[
    (&[b"\x1f\x8b"], "gzip", Decoder(compressed::gzip)),
    (&[b"\x28\xb5\x2f\xfd", b"?\x2a\x4d\x18"], "Zstandard", Decoder(compressed::zstandard)),
    (&[b"PK\x03\x04", b"PK\x05\x06"], "a zip archive", Archive(zip::members)),
    (&[b"BZh?1AY&SY", b"BZh?\x17rE8P"], "bzip2 data", Refused("pipe it through bzcat")),
    (&[b"\xfd7zXZ\0"], "xz data", Refused("pipe it through xzcat")),
    (&[b"PAR1\x15"], "a Parquet file", Refused(EXPORT_CSV)),
    (&[b"ARROW1\0\0"], "an Arrow file", Refused(EXPORT_CSV)),
    (&[b"\xff\xff\xff\xff"], "an Arrow stream", Refused(EXPORT_CSV)),
    (&[b"\x93NUMPY"], "a NumPy array", Refused(EXPORT_CSV)),
    (&[b"\xd0\xcf\x11\xe0"], "an old or encrypted Excel workbook", Refused(SAVE_AS_CSV)),
    (&[b"\x04\x22\x4d\x18"], "LZ4 data", Refused("pipe it through lz4cat, as in: lz4cat FILE | sudorate COMMAND")),
    (&[b"7z\xbc\xaf\x27\x1c", b"Rar!\x1a\x07"], "a 7-Zip or RAR archive", Refused("extract the puzzle file first")),
    (&[b"\x89HDF"], "an HDF5 file", Refused(EXPORT_CSV)),
    (&[b"SQLite format 3\0"], "an SQLite database", Refused(EXPORT_CSV)),
    (&[b"%PDF-?.?"], "a PDF document", Refused(TYPE_IT)),
    (&[b"\x89PNG", b"\xff\xd8\xff"], "a PNG or JPEG image", Refused(TYPE_IT)),
    (&[b"{\\rtf1"], "a rich text document", Refused("save it as plain text")),
];
const SAVE_AS_CSV: &str = "save the sheet as CSV, with the puzzle column formatted as text";
const EXPORT_CSV: &str = "export it as CSV, with the puzzles as text";
const TYPE_IT: &str = "type each puzzle as 81 cells on a line, with . for an empty cell";

pub(super) enum Unpacked {
    /// UTF-8, or whatever superset of ASCII it is in.
    Text(Stream),
    Archive(Vec<Source>),
}

pub(super) fn open(source: &Source, map: bool, odometer: &Odometer) -> Result<Unpacked, Refusal> {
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
                stream::decoded(format, move |outlet| decode(BufReader::with_capacity(READ_SIZE, whole), outlet))?
            }
            Some(&(_, format, Archive(list))) => {
                let members = list(stored.map_or_else(|| held(format, whole), Ok)?)?.into_iter();
                return Ok(Unpacked::Archive(members.map(|member| source.member(member, layer + 1)).collect()));
            }
        };
        stored = None;
    }
    Err(Refusal::Unreadable(format!("compressed more than {MAX_LAYERS} times over; unpack it first")))
}

fn held(format: &str, stream: Stream) -> Result<StoredBytes, Refusal> {
    let mut bytes = Vec::new();
    if stream.take(MAX_HELD + 1).read_to_end(&mut bytes)? as u64 > MAX_HELD {
        let limit = MAX_HELD >> 20;
        return Err(Refusal::Unreadable(format!(
            "{format} above {limit} MiB must be a file of its own; save it first"
        )));
    }
    Ok(StoredBytes::memory(bytes.into()))
}

impl Source {
    /// The text, unpacked and decoded but not cut into records.
    pub(crate) fn text(&self) -> Result<Stream, InputError> {
        let refuse = |refusal| InputError::new(self.name(), refusal);
        match open(self, false, &Odometer::default()).map_err(refuse)? {
            Unpacked::Text(stream) => Ok(stream),
            Unpacked::Archive(files) => {
                match files.iter().filter(|file| !file.is_packaging()).collect::<Vec<_>>()[..] {
                    [file] => file.text(),
                    _ => Err(refuse(Refusal::Unreadable("the archive does not hold exactly one file".to_owned()))),
                }
            }
        }
    }
}

//! Recognises binary formats by their first bytes: opens gzip, Zstandard and zip, and refuses the rest with advice.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::read::{DeflateDecoder, MultiGzDecoder};
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::encoding;
use super::error::{Refusal, excerpt, listed};
use super::source::{Odometer, Source, Stream};

/// Layers of compression around one text. An archive can contain itself.
const MAX_LAYERS: usize = 4;
/// A zip's directory is at its end, so one that is not a file is held in memory.
const MAX_PIPED_ZIP: u64 = 32 << 20;

const SAVE_AS_CSV: &str = "save the sheet as CSV, with the puzzle column formatted as text";
const EXPORT_CSV: &str = "export it as CSV, with the puzzles as text";
const EXTRACT: &str = "extract the puzzle file first";

/// Signature, name, and the way to convert.
const REFUSED: [(&[u8], &str, &str); 16] = [
    (
        b"PAR1",
        "a Parquet file",
        "export it as CSV with the puzzles as text, as in: duckdb -c \"COPY (FROM 'in.parquet') TO 'out.csv'\"",
    ),
    (b"BZh", "bzip2 data", "pipe it through bzcat, as in: bzcat FILE | sudorate COMMAND"),
    (b"\xfd7zXZ\0", "xz data", "pipe it through xzcat, as in: xzcat FILE | sudorate COMMAND"),
    (b"\x04\x22\x4d\x18", "LZ4 data", "pipe it through lz4cat, as in: lz4cat FILE | sudorate COMMAND"),
    (b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", EXTRACT),
    (b"Rar!\x1a\x07", "a RAR archive", EXTRACT),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook", SAVE_AS_CSV),
    (b"ARROW1", "an Arrow file", EXPORT_CSV),
    (b"\xff\xff\xff\xff", "an Arrow stream", EXPORT_CSV),
    (b"\x93NUMPY", "a NumPy array", SAVE_ARRAY),
    (b"\x89HDF", "an HDF5 file", EXPORT_CSV),
    (b"SQLite f", "an SQLite database", EXPORT_CSV),
    (b"%PDF-", "a PDF document", TYPE_IT),
    (b"\x89PNG", "a PNG image", TYPE_IT),
    (b"\xff\xd8\xff", "a JPEG image", TYPE_IT),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
];
const SAVE_ARRAY: &str = "write it as text, as in: numpy.savetxt('out.txt', grids.reshape(-1, 81), '%d', '')";
const TYPE_IT: &str = "type each puzzle as 81 cells on a line, with . for an empty cell";

/// A source's text as UTF-8, or whatever superset of ASCII it is in.
pub(super) fn open(source: &Source, map: bool, odometer: &Odometer) -> Result<Stream, Refusal> {
    let mut stream = odometer.watch(source.open(map)?);
    for layer in 0..=MAX_LAYERS {
        let mut head = Vec::new();
        stream.by_ref().take(8).read_to_end(&mut head)?;
        if let Some(&(_, format, advice)) = REFUSED.iter().find(|(signature, ..)| head.starts_with(signature)) {
            return Err(Refusal::Format { format, advice });
        }
        let whole: Stream = Box::new(Cursor::new(head.clone()).chain(stream));
        stream = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(Explained("gzip", MultiGzDecoder::new(whole))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(Explained("Zstandard", Zstandard::new(whole)))
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => match source.path() {
                Some(path) if layer == 0 && source.size().is_some() => zip_member(File::open(path)?, odometer)?,
                _ => zip_member(in_memory(whole)?, &Odometer::default())?,
            },
            _ => return Ok(encoding::decode(&head, whole)?),
        };
    }
    Err(Refusal::Archive(format!("compressed more than {MAX_LAYERS} times over; unpack it first")))
}

/// Puts a decompressor's errors in plain words.
struct Explained<R>(&'static str, R);

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(format, decoder) = self;
        decoder.read(buffer).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::UnexpectedEof => format!("the {format} stream ends early; was the file copied in full?"),
                io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
                    format!("the {format} stream is damaged ({error})")
                }
                _ => return error,
            };
            io::Error::new(error.kind(), message)
        })
    }
}

/// Reads every frame of a stream; the crate's own reader stops after one and checks no sum.
struct Zstandard {
    source: BufReader<Stream>,
    decoder: Box<FrameDecoder>,
    in_frame: bool,
}

impl Zstandard {
    fn new(source: Stream) -> Self {
        Self { source: BufReader::new(source), decoder: Box::default(), in_frame: false }
    }

    fn explain(&mut self, error: FrameDecoderError) -> io::Error {
        if matches!(error, FrameDecoderError::WindowSizeTooBig { .. }) {
            return io::Error::other("the Zstandard window is above 128 MiB; pipe it through zstd -dc --long=31");
        }
        match self.source.fill_buf() {
            Ok([]) => io::ErrorKind::UnexpectedEof.into(),
            Ok(_) => io::Error::new(io::ErrorKind::InvalidData, error.to_string()),
            Err(error) => error,
        }
    }

    fn start_frame(&mut self) -> io::Result<()> {
        match self.decoder.reset(&mut self.source) {
            Ok(()) => self.in_frame = true,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                if io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink())? < length.into() {
                    return Err(io::ErrorKind::UnexpectedEof.into());
                }
            }
            Err(error) => return Err(self.explain(error)),
        }
        Ok(())
    }
}

impl Read for Zstandard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if !self.in_frame {
                if self.source.fill_buf()?.is_empty() {
                    return Ok(0);
                }
                self.start_frame()?;
            } else if self.decoder.can_collect() > 0 {
                return self.decoder.read(buffer);
            } else if self.decoder.is_finished() {
                let stored = self.decoder.get_checksum_from_data();
                if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
                    return Err(wrong_checksum());
                }
                self.in_frame = false;
            } else if let Err(error) =
                self.decoder.decode_blocks(&mut self.source, BlockDecodingStrategy::UptoBlocks(1))
            {
                return Err(self.explain(error));
            }
        }
    }
}

fn wrong_checksum() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "wrong checksum")
}

fn in_memory(stream: Stream) -> Result<Cursor<Vec<u8>>, Refusal> {
    let mut bytes = Vec::new();
    if stream.take(MAX_PIPED_ZIP + 1).read_to_end(&mut bytes)? as u64 > MAX_PIPED_ZIP {
        let limit = MAX_PIPED_ZIP >> 20;
        return Err(Refusal::Archive(format!(
            "a zip archive above {limit} MiB must be a file of its own; save it first"
        )));
    }
    Ok(Cursor::new(bytes))
}

/// Whether a member is packaging: a folder, what macOS adds, a read-me or a licence.
fn is_packaging(name: &str) -> bool {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    file.is_empty()
        || name.starts_with("__MACOSX/")
        || [".", "readme", "licen", "copying", "thumbs.db"].iter().any(|start| file.starts_with(start))
}

fn refuse_document(names: &[String]) -> Result<(), Refusal> {
    let has = |part: &str| names.iter().any(|name| name == part);
    let (format, advice) = if has("xl/workbook.xml") || has("xl/workbook.bin") {
        ("an Excel workbook", SAVE_AS_CSV)
    } else if has("content.xml") && has("mimetype") {
        ("an OpenDocument file", SAVE_AS_CSV)
    } else if has("word/document.xml") {
        ("a Word document", "save it as plain text")
    } else if names.iter().any(|name| name.ends_with(".npy")) {
        ("a NumPy archive", SAVE_ARRAY)
    } else {
        return Ok(());
    };
    Err(Refusal::Format { format, advice })
}

/// The one data file of an archive.
fn zip_member(archive: impl Read + Seek + Send + 'static, odometer: &Odometer) -> Result<Stream, Refusal> {
    let damaged = |error| Refusal::Archive(format!("the zip archive is damaged or cut short ({error})"));
    let mut archive = ZipArchive::new(BufReader::new(archive)).map_err(damaged)?;
    let names: Vec<_> = archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
    refuse_document(&names)?;
    let extract = "pipe it out, as in: unzip -p FILE MEMBER | sudorate COMMAND";
    let members: Vec<_> = (0..names.len()).filter(|&index| !is_packaging(&names[index])).collect();
    let member = match members[..] {
        [] => return Err(Refusal::Empty),
        [index] => archive.by_index_raw(index).map_err(damaged)?,
        _ => {
            let names = listed(members.iter().map(|&index| excerpt(names[index].as_bytes())));
            return Err(Refusal::Archive(format!("the zip archive holds {names}; choose one and {extract}")));
        }
    };
    let (method, size, crc) = (member.compression(), member.compressed_size(), member.crc32());
    let is_readable = !member.encrypted() && [CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&method);
    let Some(start) = member.data_start().filter(|_| is_readable) else {
        return Err(Refusal::Archive(format!("the zip archive's file is encrypted or not deflated; {extract}")));
    };
    // The crate's reader borrows the archive, and so cannot be handed on.
    drop(member);
    let mut archive = archive.into_inner();
    archive.seek(SeekFrom::Start(start))?;
    let stored = odometer.watch(archive.take(size));
    let content = if method == CompressionMethod::STORE { stored } else { Box::new(DeflateDecoder::new(stored)) };
    Ok(Box::new(Explained("zip", Checked { content: CrcReader::new(content), crc })))
}

struct Checked {
    content: CrcReader<Stream>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.content.read(buffer)? {
            0 if !buffer.is_empty() && self.content.crc().sum() != self.crc => Err(wrong_checksum()),
            count => Ok(count),
        }
    }
}

use std::io::Write;

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn zstd(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

fn zip(members: &[(&str, &str)], method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(expand(text).as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn read(bytes: impl Into<Vec<u8>>) -> String {
    outcome(bytes, &ReadOptions::default())
}

#[test]
fn compressed_streams_are_read_to_their_last_member() {
    let text = expand("$A\n$B\n");
    let (start, end) = text.split_at(100);
    let skippable = b"\x50\x2a\x4d\x18\x02\0\0\0hi".to_vec();
    let members = [("README.md", "hi"), ("set/a.txt", &text), ("__MACOSX/set/._a.txt", "")];
    for bytes in [
        [gzip(start), gzip(""), gzip(end)].concat(),
        [skippable, zstd(start), zstd(end)].concat(),
        zip(&members, zip::CompressionMethod::STORE),
        gzip(zip(&members, zip::CompressionMethod::DEFLATE)),
    ] {
        assert_eq!(read(bytes), "1:A; 2:B");
    }
}

#[test]
fn a_cut_or_altered_stream_never_passes_for_a_whole_one() {
    let text = expand("$A\n$B\n$C\n");
    let zipped = |method| zip(&[("a.txt", &text)], method);
    let packed =
        [gzip(&text), zstd(&text), zipped(zip::CompressionMethod::STORE), zipped(zip::CompressionMethod::DEFLATE)];
    for bytes in packed {
        for at in 8..bytes.len() {
            assert!(read(&bytes[..at]).starts_with("input: "), "{at}: {}", read(&bytes[..at]));
            let mut altered = bytes.clone();
            altered[at] ^= 4;
            let outcome = read(altered);
            assert!(outcome.starts_with("input: ") || outcome == "1:A; 2:B; 3:C", "{at}: {outcome}");
        }
    }
}

#[test]
fn records_before_a_break_are_delivered() {
    let bytes = [gzip(expand("$A\n$B\n..2")), gzip(C)[..12].to_vec()].concat();
    let mut reader = open(bytes, &ReadOptions::default()).unwrap();
    assert_eq!(reader.next_block().unwrap().unwrap().len(), 2);
    assert!(reader.next_block().unwrap_err().to_string().contains("the gzip stream ends early"));
}

#[test]
fn other_formats_are_refused_with_the_way_to_convert_them() {
    let mut tar = vec![0; 512];
    tar[..5].copy_from_slice(b"a.txt");
    tar[257..262].copy_from_slice(b"ustar");
    tar.extend(expand("$A\n$B\n").bytes());
    for (bytes, says) in [
        (gzip(tar), "tar -xOf"),
        (b"\xfd7zXZ\0\0\x04".to_vec(), "xzcat"),
        (gzip("PAR1...."), "Parquet"),
        (vec![0; 3 * MAX_RECORD], "binary data"),
        (b"<!DOCTYPE html>\n<html>".to_vec(), "a web page"),
        (zip(&[("a.csv", "$A"), ("b.csv", "$B")], zip::CompressionMethod::STORE), "holds 'a.csv', 'b.csv'; choose one"),
        ((0..5).fold(A.into(), |bytes: Vec<u8>, _| gzip(bytes)), "more than 4 times"),
    ] {
        let message = read(bytes);
        assert!(message.contains(says), "{message}");
    }
}

#[test]
fn wide_encodings_are_read_with_or_without_a_mark() {
    // Long enough for a surrogate pair to straddle two reads.
    let text = expand(&format!("puzzle\tnote\r\n$A\t{}\r\n$B\té\r\n", "😀x".repeat(40_000)));
    let marked = format!("\u{feff}{text}");
    for bytes in [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        marked.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
    ] {
        assert_eq!(read(gzip(&bytes)), "2:A; 3:B");
        let block = open(bytes, &ReadOptions::default()).unwrap().next_block().unwrap().unwrap();
        assert!(block.record(0).fields()[1].text == "😀x".repeat(40_000).as_bytes());
    }
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    for map in [false, true] {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(expand("$A\n").repeat(10_000).as_bytes()).unwrap();
        let reader = Reader::open(&Source::file(file.path()), &ReadOptions { map, ..ReadOptions::default() }).unwrap();
        file.as_file().set_len(100_000).unwrap();
        assert!(drain(reader).unwrap_err().to_string().contains("shrank from 820000 to 100000 bytes"));
    }
}

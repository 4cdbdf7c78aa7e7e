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
        [gzip(start), vec![0; 3], gzip(end), vec![0; 600]].concat(),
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
            assert!(read(&bytes[..at]).starts_with("input"), "{at}: {}", read(&bytes[..at]));
            let mut altered = bytes.clone();
            altered[at] ^= 4;
            let outcome = read(altered);
            assert!(outcome.starts_with("input") || outcome == "1:A; 2:B; 3:C", "{at}: {outcome}");
        }
    }
}

#[test]
fn records_before_a_break_are_delivered() {
    let bytes = [gzip(expand("$A\n$B\n..2")), gzip(C)[..12].to_vec()].concat();
    let mut reader = open(bytes, &ReadOptions::default()).unwrap();
    assert_eq!(reader.next_block().unwrap().unwrap().len(), 2);
    assert!(reader.next_block().err().unwrap().to_string().contains("the gzip data ends early"));
}

#[test]
fn other_formats_are_refused_with_the_way_to_convert_them() {
    let mut tar = vec![0; 512];
    tar[..5].copy_from_slice(b"a.txt");
    tar[257..262].copy_from_slice(b"ustar");
    tar.extend(expand("$A\n$B\n").bytes());
    for (bytes, says) in [
        (gzip(tar), "tar -xOf"),
        (b"\x04\x22\x4d\x18".to_vec(), "lz4cat"),
        (b"FEA1\0\0\0\0Q".to_vec(), "Feather"),
        (gzip("PAR1\x15..."), "Parquet"),
        (vec![0; 3 * MAX_RECORD], "binary data"),
        (b"<!DOCTYPE html>\n<html>".to_vec(), "a web page"),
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

#[test]
fn a_file_that_is_rewritten_is_an_error_but_one_that_grows_is_not() {
    let (old, new) = (expand("$A\n").repeat(10_000), expand("$B\n").repeat(10_000));
    let in_the_middle = format!("{}{}{}", &old[..410_000], &new[..82], &old[410_082..]);
    for (text, is_rewritten) in [(in_the_middle, true), (new.repeat(2), true), (old.clone() + &new, false)] {
        for map in [false, true] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(old.as_bytes()).unwrap();
            file.as_file().set_modified(std::time::UNIX_EPOCH).unwrap();
            let reader = Reader::open(&Source::file(file.path()), &ReadOptions { map, ..ReadOptions::default() });
            file.reopen().unwrap().write_all(text.as_bytes()).unwrap();
            let outcome = drain(reader.unwrap()).map(|records| records.len()).map_err(|error| error.to_string());
            assert_eq!(outcome.is_err(), is_rewritten);
            assert!(outcome.map_or_else(|error| error.contains("was rewritten"), |count| count == 10_000));
        }
    }
}

#[test]
fn every_file_of_a_zip_that_holds_puzzles_is_read_in_order() {
    let inner = zip(&[("x.txt", "$C"), ("y.txt", "$A")], zip::CompressionMethod::STORE);
    let members = [("z.txt", "$A"), ("LICENSE", "Version 2.0\n2004\n"), ("notes.txt", "Hello"), ("d/README", "$B")];
    let mut archive =
        zip::ZipWriter::new_append(io::Cursor::new(zip(&members, zip::CompressionMethod::DEFLATE))).unwrap();
    archive.start_file("in.zip", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&inner).unwrap();
    let mut entries = crate::input::Corpus::from_text(archive.finish().unwrap().into_inner()).entries().unwrap();
    let read: Vec<_> =
        entries.by_ref().flatten().map(|entry| format!("{} {}", entry.file(), entry.puzzle().unwrap())).collect();
    assert_eq!(
        read,
        ["z.txt $A", "d/README $B", "in.zip/x.txt $C", "in.zip/y.txt $A"].map(|file| expand(&format!("text/{file}")))
    );
    assert!(
        matches!(&entries.notices().warnings()[..], [only] if only.starts_with("passed over text/notes.txt: no puzzles"))
    );
}

#[test]
fn a_header_is_not_taken_for_a_signature() {
    check(
        &["PAR1", "BZh9", "ARROW1", "SQLite file", "%PDF-share"].map(|name| (format!("{name},puzzle\n1,$A\n"), "2:A")),
    );
}

#[test]
fn a_read_me_whose_puzzles_cannot_be_chosen_is_named() {
    let archive = zip(&[("a.txt", "$A"), ("readme.csv", "x,y\n$B,$C\n")], zip::CompressionMethod::STORE);
    assert!(notices(archive).0.starts_with("passed over input/readme.csv: more than one column"));
}

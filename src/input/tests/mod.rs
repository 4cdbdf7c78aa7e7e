mod containers;
mod documents;
mod grids;
mod lines;
mod properties;
mod samples;
mod tables;
#[cfg(all(feature = "arrow", feature = "excel"))]
mod typed;

use std::io::{self, Read};

use super::{InputError, MAX_RECORD, ReadOptions, Reader, Source};

const A: &str = "..2.....76...3........573....4.6..3..7...9..62......48...78.6...6..9......85...2.";
const B: &str = "...64..951...5.3.....8......391...6......9..3.......5.3.6..4..9....2...8..4...23.";
const C: &str = ".....926...38.....26.7.....3.7..4..9.8...6..5..63..42......3...89...7.3...469....";

/// Each record's line, and its puzzle or `!` and the cause.
fn drain(mut reader: Reader) -> Result<Vec<(u64, String)>, InputError> {
    let mut records = Vec::new();
    while let Some(block) = reader.next_block()? {
        for record in block.records() {
            assert_eq!(record.fields().len(), reader.header().len());
            assert_eq!(record.claimed_solution().is_some(), reader.answers().is_some());
            let text = record.puzzle().map_or_else(|cause| format!("!{cause}"), |puzzle| puzzle.to_string());
            records.push((record.line(), text));
        }
    }
    Ok(records)
}

const SOLVED_A: &str = "532648197647931285189257364914865732873429516256173948321784659465392871798516423";
const SOLVED_B: &str = "283647195167952384945813627439175862518269473672438951326584719791326548854791236";

/// Writes out `$A`, `$B` and `$C`; `$a` and `$b`, which have zeros; and `$S` and `$T`, the solutions of the first two.
fn expand(template: &str) -> String {
    let (a, b) = (A.replace('.', "0"), B.replace('.', "0"));
    let names = [("$A", A), ("$B", B), ("$C", C), ("$a", &a), ("$b", &b), ("$S", SOLVED_A), ("$T", SOLVED_B)];
    names.iter().fold(template.to_owned(), |text, (name, value)| text.replace(name, value))
}

fn open(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Reader, InputError> {
    Reader::open(&Source::bytes("input", bytes.into()), options)
}

/// The records as `line:puzzle`, with the puzzles abbreviated, joined by `; `. Or the refusal.
fn outcome(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> String {
    let names = [("A", A), ("B", B), ("C", C), ("S", SOLVED_A), ("T", SOLVED_B)];
    let show = |(line, text): (u64, String)| {
        format!("{line}:{}", names.iter().find(|(_, value)| *value == text).map_or(&text[..], |(name, _)| name))
    };
    match open(bytes, options).and_then(drain) {
        Ok(records) => records.into_iter().map(show).collect::<Vec<_>>().join("; "),
        Err(error) => error.to_string(),
    }
}

/// Whether `text` is `pattern`, in which `*` stands for anything but the break between two records.
fn fits(text: &str, pattern: &str) -> bool {
    match pattern.split_once('*') {
        None => text == pattern,
        Some((start, rest)) => text.strip_prefix(start).is_some_and(|text| {
            let is_break = |at: &usize| text[*at..].starts_with("; ") && text[at + 2..].starts_with(char::is_numeric);
            let places = || (0..=text.len()).filter(|&at| text.is_char_boundary(at));
            let reach = places().find(is_break).unwrap_or(text.len());
            places().any(|at| at <= reach && fits(&text[at..], rest))
        }),
    }
}

impl Reader {
    fn from_text(text: super::container::Stream) -> Result<Self, InputError> {
        let parts = super::structure::open(text, &ReadOptions::default());
        let (outline, blocks) = parts.map_err(|refusal| InputError::new("input", refusal))?;
        Ok(Self::new(&Source::bytes("input", &[][..]), &ReadOptions::default(), outline, blocks, Default::default()))
    }
}

/// The warnings and the number of remarks, once all is read.
fn notices(bytes: impl Into<Vec<u8>>) -> (String, u64) {
    let options = ReadOptions::default();
    open(bytes, &options).and_then(drain).unwrap();
    (options.notices.warnings().join("\n"), options.notices.remarks())
}

fn in_groups(puzzle: &str, size: usize, gap: &str) -> String {
    puzzle.as_bytes().chunks(size).map(|group| str::from_utf8(group).unwrap()).collect::<Vec<_>>().join(gap)
}

/// Nine lists of nine, with a word for the empty cells.
fn nested(puzzle: &str, blank: &str, between_rows: &str) -> String {
    let rows =
        in_groups(puzzle, 9, " ").split(' ').map(|row| format!("[{}]", in_groups(row, 1, ", "))).collect::<Vec<_>>();
    format!("[{}]", rows.join(between_rows)).replace('.', blank)
}

#[track_caller]
fn check_with<T: AsRef<str>>(options: &ReadOptions, cases: &[(T, &str)]) {
    let failure = |(template, expected): &(T, &str)| {
        let (template, got) = (template.as_ref(), outcome(expand(template.as_ref()), options));
        (!fits(&got, expected)).then(|| format!("{template:.400}\n  gave {got:.600}\n  not  {expected}\n"))
    };
    let failures: String = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{failures}");
}

#[track_caller]
fn check<T: AsRef<str>>(cases: &[(T, &str)]) {
    check_with(&ReadOptions::default(), cases);
}

/// Gives pieces of the sizes asked for, and fails instead of ending if `stays_open`.
struct Pipe<F> {
    text: io::Cursor<Vec<u8>>,
    size: F,
    stays_open: bool,
}

impl<F: FnMut() -> usize> Read for Pipe<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = (self.size)().min(buffer.len());
        match self.text.read(&mut buffer[..size])? {
            0 if self.stays_open => Err(io::ErrorKind::WouldBlock.into()),
            count => Ok(count),
        }
    }
}

fn piped(text: Vec<u8>, size: impl FnMut() -> usize + Send + 'static, stays_open: bool) -> Result<Reader, InputError> {
    let pipe = Box::new(Pipe { text: io::Cursor::new(text), size, stays_open });
    Reader::from_text(pipe)
}

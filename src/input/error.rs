//! Why an input or one of its records cannot be read.

use std::io;

/// Why an input cannot be read, or read any further. Prints the input's name, the cause and what to do about it.
///
/// ```
/// let error = sudorate::Corpus::from_text("id,clues\n1,24\n").entries().unwrap_err();
/// assert!(error.to_string().contains("no column holds puzzles"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{name}: {refusal}")]
pub struct InputError {
    name: String,
    pub(super) refusal: Refusal,
}

impl InputError {
    pub(super) fn new(name: &str, refusal: impl Into<Refusal>) -> Self {
        Self { name: name.to_owned(), refusal: refusal.into() }
    }

    /// The failure of the file system or the decompressor, if that was the cause.
    pub fn io_error(&self) -> Option<&io::Error> {
        match &self.refusal {
            Refusal::Io(error) => Some(error),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("no puzzles in the input")]
    Empty,
    #[error("no puzzles in the input, which begins {0}; a puzzle is 81 cells on a line, or nine rows of nine")]
    NoPuzzles(String),
    #[error("this is {format}, which sudorate does not read; {advice}")]
    Format { format: &'static str, advice: &'static str },
    #[error("this is a {0} x {0} grid, and sudorate reads only 9 x 9")]
    OtherSize(usize),
    /// Damaged, or past a limit.
    #[error("{0}")]
    Unreadable(String),
    #[error("it begins with full grids only, which are taken for solutions")]
    OnlyFullGrids,
    #[error("no column holds puzzles; the columns are {0}")]
    NoColumn(String),
    #[error("no column holds puzzles, but {0} holds solutions; to read those, name it with --column")]
    OnlySolutions(String),
    #[error("more than one column could be the puzzle: {0}; choose one with --column, by name or number")]
    Ambiguous(String),
    #[error("--{flag} {wanted} names no column; the columns are {columns}")]
    UnknownColumn { flag: &'static str, wanted: String, columns: String },
}

impl Refusal {
    /// Whether the input is sound, and is just not one of puzzles.
    pub(super) fn is_foreign(&self) -> bool {
        !matches!(self, Self::Io(_) | Self::Unreadable(_) | Self::Ambiguous(_))
    }
}

/// Why a record is not a puzzle. Prints the cause in words.
///
/// ```
/// let entry = sudorate::Corpus::from_text(".".repeat(80)).entries()?.next().unwrap()?;
/// assert_eq!(entry.puzzle().unwrap_err().to_string(), "80 cells, where a puzzle has 81");
/// # Ok::<(), sudorate::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(Box<str>);

impl Malformed {
    #[cold]
    pub(super) fn new(cause: impl Into<Box<str>>) -> Self {
        Self(cause.into())
    }
}

/// The start of some input, in quotes, on one line and without control characters.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 30;
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * SHOWN + 4)]);
    let shown: String = start.chars().take(SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("'{shown}{}'", if start.chars().count() > SHOWN { "..." } else { "" })
}

/// Names the character that `text` begins with.
pub(super) fn first_character(text: &[u8]) -> String {
    let start = &text[..text.len().min(4)];
    match start.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some('…') => "'…' (an ellipsis, which word processors make of three dots)".to_owned(),
        Some(letter @ ('O' | 'o')) => format!("letter '{letter}' (for a zero?)"),
        Some(c) if c.is_ascii_graphic() || c.is_alphanumeric() => format!("'{c}'"),
        Some(c) => format!("character U+{:04X}", u32::from(c)),
        None => format!("byte 0x{:02X}", start.first().copied().unwrap_or(0)),
    }
}

/// Joins names, the first twenty at most.
pub(super) fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut names = names.into_iter();
    let shown = names.by_ref().take(20).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

use std::fmt::Display;
use std::io;

/// Why a run could not start or go on. A bad puzzle is not an error: it gets a [`Status`](crate::Status).
///
/// It prints as a sentence for the user, which names the file and the cause.
///
/// ```
/// use sudorate::{Corpus, ErrorKind, Rater, Run};
///
/// let error = Run::new(&Rater::default(), Corpus::from_path("absent.txt")).write_to(Vec::new()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io);
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write a file.
    Io,
    /// A file's content is not what it should be.
    Input,
    /// The options are wrong, or do not fit together.
    Usage,
    /// Whoever was reading the output has gone.
    ClosedPipe,
    /// The run was asked to end.
    Interrupted,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Reads "cannot {verb} {name}: {cause}".
    pub(crate) fn io(verb: &str, name: impl Display, cause: &io::Error) -> Self {
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Io };
        Self::new(kind, format_args!("cannot {verb} {name}: {cause}"))
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Some text names none of an enum's values. It prints with the names to choose from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseNameError(String);

/// The value with a name, in any letter case. `noun` says what such a value is.
pub(crate) fn parse_name<T: Copy>(
    noun: &str,
    text: &str,
    values: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, ParseNameError> {
    values.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(text)).ok_or_else(|| {
        let names: Vec<_> = values.iter().copied().map(name).collect();
        ParseNameError(format!("unknown {noun} {text:?}: choose from {}", names.join(", ")))
    })
}

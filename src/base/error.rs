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

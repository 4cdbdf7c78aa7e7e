use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::base::error::{ParseNameError, parse_name};
use crate::base::meter::Stop;

/// What became of a record. A release may add variants anywhere, so do not store one as a number.
///
/// ```
/// assert_eq!(sudorate::Status::Multiple.name(), "multiple");
/// assert_eq!("limit".parse(), Ok(sudorate::Status::Limit));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has exactly one solution, and was rated.
    Ok,
    /// It is not a puzzle.
    Malformed,
    /// Two givens clash.
    Invalid,
    /// It has no solution.
    Unsolvable,
    /// It has more than one solution.
    Multiple,
    /// The chosen techniques cannot finish it.
    Stuck,
    /// A budget, a timeout or a bound on the rating ended the work.
    Limit,
    /// The solution that came with it is not its solution.
    Mismatch,
    /// A fault in sudorate.
    Error,
}

impl Status {
    pub(crate) const ALL: [Self; 9] = [
        Self::Ok,
        Self::Malformed,
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Stuck,
        Self::Limit,
        Self::Mismatch,
        Self::Error,
    ];

    /// The word in the `status` column.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Stuck => "stuck",
            Self::Limit => "limit",
            Self::Mismatch => "mismatch",
            Self::Error => "error",
        }
    }
}

impl FromStr for Status {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        parse_name("status", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a record is not `ok`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) status: Status,
    /// The cause, in words.
    pub(crate) note: Cow<'static, str>,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: Status, note: impl Into<Cow<'static, str>>) -> Self {
        Self { status, note: note.into() }
    }

    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::new(Status::Malformed, cause.to_string())
    }

    pub(crate) fn fault(cause: &str) -> Self {
        Self::new(Status::Error, format!("a fault in sudorate: {cause}"))
    }
}

/// Why a stage gave no figures.
#[derive(Debug)]
pub(crate) enum Unrated {
    Stopped(Stop),
    Failed(Failure),
    /// The caller has no use for them.
    AboveCeiling,
    /// The puzzle is beyond the scale by its definition. That leaves a row `ok`, and only a path unfinished.
    TooDeep,
}

impl Unrated {
    pub(crate) fn stuck(note: String) -> Self {
        Failure::new(Status::Stuck, note).into()
    }
}

impl From<Stop> for Unrated {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Failure> for Unrated {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

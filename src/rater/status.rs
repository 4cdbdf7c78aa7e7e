use std::fmt;

/// What became of a record. A release may add variants anywhere, so do not store one as a number.
///
/// ```
/// assert_eq!(sudorate::Status::Multiple.name(), "multiple");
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

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

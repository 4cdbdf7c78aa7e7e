use std::fmt;

/// The most characters shown on either side of a fault.
const CONTEXT: usize = 40;

/// A wrong expression. Prints the position and the cause, and below them the expression with the place marked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FilterError {
    /// In characters, from 1.
    position: usize,
    cause: String,
    before: String,
    after: String,
}

impl FilterError {
    /// `at` is in bytes.
    pub(super) fn new(text: &str, at: usize, cause: impl Into<String>) -> Self {
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let position = text[..at].chars().count() + 1;
        let before = text[..at].chars().skip(position.saturating_sub(CONTEXT + 1)).map(printable).collect();
        let after = text[at..].chars().take(CONTEXT).map(printable).collect();
        Self { position, cause: cause.into(), before, after }
    }
}

impl fmt::Display for FilterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, cause, before, after } = self;
        write!(f, "at position {position}: {cause}\n  {before}{after}\n  {:1$}^", "", before.chars().count())
    }
}

impl std::error::Error for FilterError {}

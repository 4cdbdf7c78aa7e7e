use std::fmt;
use std::str::FromStr;

/// A rating on Sudoku Explainer's scale, held in tenths. Prints as `7.2`.
///
/// ```
/// let rating: sudorate::SeRating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), f64::from(rating)), (72, 7.2));
/// # Ok::<(), sudorate::ParseSeRatingError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeRating(u8);

impl SeRating {
    /// The rating `tenths / 10`.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl From<SeRating> for f64 {
    fn from(rating: SeRating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Some text is not a rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a rating is a number from 0 to 25.5 with at most one decimal, such as 7.2")]
#[non_exhaustive]
pub struct ParseSeRatingError;

impl FromStr for SeRating {
    type Err = ParseSeRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let tenth = match fraction.as_bytes() {
            [digit @ b'0'..=b'9', rest @ ..] if rest.iter().all(|&byte| byte == b'0') => digit - b'0',
            _ => return Err(ParseSeRatingError),
        };
        let tenths = whole.parse::<u8>().ok().and_then(|whole| whole.checked_mul(10)?.checked_add(tenth));
        tenths.map(Self).ok_or(ParseSeRatingError)
    }
}

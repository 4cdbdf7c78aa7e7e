use std::fmt;
use std::str::FromStr;

use crate::base::error::{ParseNameError, parse_name};

/// A grade on the ladder scale. It prints in lower case.
///
/// ```
/// use sudorate::Level;
/// assert!(Level::Hard < Level::Unfair);
/// assert_eq!(Level::Unfair.to_string(), "unfair");
/// assert_eq!("Hard".parse(), Ok(Level::Hard));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// In the built-in ladders, singles.
    #[default]
    Easy,
    /// Intersections, pairs and triples.
    Medium,
    /// Quads, basic fish, wings and uniqueness.
    Hard,
    /// Larger finned fish, chains and almost locked sets.
    Unfair,
    /// Last resorts, or very many hard steps.
    Extreme,
}

impl Level {
    pub(crate) const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Unfair, Self::Extreme];
    pub(crate) const NAMES: [&str; 5] = ["easy", "medium", "hard", "unfair", "extreme"];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Letter case does not matter.
    pub(crate) fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }
}

impl FromStr for Level {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        parse_name("level", name, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

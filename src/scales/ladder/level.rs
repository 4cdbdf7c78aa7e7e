use std::fmt;

/// A grade on the ladder scale. It prints in lower case.
///
/// ```
/// use sudorate::Level;
/// assert!(Level::Hard < Level::Unfair);
/// assert_eq!(Level::Unfair.to_string(), "unfair");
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

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "unfair", "extreme"][self as usize]
    }

    /// Letter case does not matter.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

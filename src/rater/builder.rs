use std::sync::Arc;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::{Rater, Stage};
use crate::output::Manifest;
use crate::scales::ladder::Ladder;
use crate::scales::se::SeRating;

/// A way to measure difficulty. See [`RaterBuilder`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Sudoku Explainer 1.2.1's ER, EP and ED.
    Se,
    /// A level and a score from a [`Ladder`] of techniques.
    Ladder,
    /// Trial-and-error [`Depth`](crate::Depth).
    Depth,
}

impl Scale {
    pub(crate) const ALL: [Self; 3] = [Self::Se, Self::Ladder, Self::Depth];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Se => "se",
            Self::Ladder => "ladder",
            Self::Depth => "depth",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) se: bool,
    pub(crate) ladder: Option<Ladder>,
    pub(crate) depth: bool,
    pub(crate) no_uniqueness: bool,
    pub(crate) verify: bool,
    pub(crate) max_er: Option<SeRating>,
    pub(crate) budget: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) morphs: u32,
    pub(crate) seed: u64,
}

impl Settings {
    pub(crate) fn has(&self, scale: Scale) -> bool {
        match scale {
            Scale::Se => self.se,
            Scale::Ladder => self.ladder.is_some(),
            Scale::Depth => self.depth,
        }
    }

    #[inline]
    pub(crate) fn stages(&self) -> impl Iterator<Item = Stage> + use<> {
        let stages = [
            (Stage::Depth, self.depth),
            (Stage::Se, self.se),
            (Stage::Ladder, self.ladder.is_some()),
            (Stage::Morphs, self.morphs > 0),
        ];
        stages.into_iter().filter_map(|(stage, chosen)| chosen.then_some(stage))
    }

    pub(crate) fn is_limited(&self) -> bool {
        self.max_er.is_some() || self.budget.is_some() || self.timeout.is_some()
    }

    /// Every setting can change a row, so every one goes in.
    pub(crate) fn record_in(&self, manifest: &mut Manifest) {
        let Self { se: _, depth: _, ladder, no_uniqueness, verify, max_er, budget, timeout, morphs, seed } = self;
        manifest.scales =
            Scale::ALL.into_iter().filter(|&scale| self.has(scale)).map(|scale| scale.name().into()).collect();
        manifest.set("ladder", ladder.as_ref().map(describe));
        manifest.set_switch("no-uniqueness", *no_uniqueness);
        manifest.set_switch("verify", *verify);
        manifest.set("max-er", *max_er);
        manifest.set("budget", *budget);
        manifest.set("timeout", timeout.map(|timeout| timeout.as_secs_f64()));
        manifest.set("morphs", Some(morphs).filter(|&&morphs| morphs > 0));
        manifest.set("seed", Some(seed).filter(|_| *morphs > 0));
    }
}

/// A built-in ladder keeps its meaning for good, so its name is enough. Any other is known by its content.
fn describe(ladder: &Ladder) -> String {
    if Ladder::built_in(ladder.name()).is_some_and(|built_in| built_in == *ladder) {
        return ladder.name().into();
    }
    format!("{} ({:016x})", ladder.name(), xxh3_64(ladder.definition().as_bytes()))
}

/// Configures a [`Rater`]. A setting that belongs to a scale adds that scale. With no scale, it is [`Scale::Se`].
///
/// ```
/// use sudorate::{Level, Rater, Scale};
///
/// let mut rater = Rater::builder().scale(Scale::Ladder).scale(Scale::Depth).budget(1_000_000).build();
/// let rating = rater.rate(&".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5".parse()?);
/// assert_eq!((rating.level(), rating.er()), (Some(Level::Easy), None));
/// # Ok::<(), sudorate::ParsePuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RaterBuilder {
    settings: Settings,
}

impl RaterBuilder {
    /// Adds a scale. The ladder is [`Ladder::classic`] unless [`Self::ladder`] gives another.
    pub fn scale(mut self, scale: Scale) -> Self {
        match scale {
            Scale::Se => self.settings.se = true,
            Scale::Ladder => drop(self.settings.ladder.get_or_insert_default()),
            Scale::Depth => self.settings.depth = true,
        }
        self
    }

    /// Rates on this ladder.
    pub fn ladder(mut self, ladder: Ladder) -> Self {
        self.settings.ladder = Some(ladder);
        self
    }

    /// Whether techniques may assume that there is one solution. They may by default.
    pub fn uniqueness(mut self, allowed: bool) -> Self {
        self.settings.no_uniqueness = !allowed;
        self
    }

    /// Whether to check every step. A step that fails gives [`Status::Error`](crate::Status::Error).
    pub fn verify(mut self, verify: bool) -> Self {
        self.settings.verify = verify;
        self
    }

    /// Gives up on a puzzle as soon as its ER is known to be higher.
    pub fn max_er(mut self, max: SeRating) -> Self {
        self.settings.max_er = Some(max);
        self.scale(Scale::Se)
    }

    /// Bounds the work on each scale for each puzzle. A unit is roughly a microsecond of work, and within a release the
    /// count is the same on every machine.
    pub fn budget(mut self, units: u64) -> Self {
        self.settings.budget = Some(units);
        self
    }

    /// Bounds the time for each puzzle.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Also rates `count` isomorphs of each puzzle, for [`Rating::er_range`](crate::Rating::er_range).
    /// The seed alone chooses the transformations.
    pub fn morphs(mut self, count: u32, seed: u64) -> Self {
        (self.settings.morphs, self.settings.seed) = (count, seed);
        self.scale(Scale::Se)
    }

    /// Makes the rater.
    #[must_use]
    pub fn build(mut self) -> Rater {
        self.settings.se |= self.settings.stages().next().is_none();
        Rater::new(Arc::new(self.settings), None)
    }
}

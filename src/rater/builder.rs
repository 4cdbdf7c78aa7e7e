use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Rater;
use crate::scales::human::HumanModel;
use crate::scales::ladder::Ladder;
use crate::scales::se::SeRating;
use crate::scales::{Scale, Settings, Stage};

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
        self.settings.add(scale);
        self
    }

    /// Rates on this ladder.
    pub fn ladder(mut self, ladder: Ladder) -> Self {
        self.settings.ladder = ladder;
        self.scale(Scale::Ladder)
    }

    /// Predicts times by this model.
    pub fn human_model(mut self, model: HumanModel) -> Self {
        self.settings.human_model = Some(model);
        self.scale(Scale::Human)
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

    /// Once this flag is set, from any thread, work ends within milliseconds. Each rating that is not finished then, and
    /// each later one, is [`Status::Limit`](crate::Status::Limit). A [`Run`](crate::Run) takes it as its interrupt.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use sudorate::{Generator, Rater, Status};
    ///
    /// let (flag, puzzle) = (Arc::new(AtomicBool::new(false)), Generator::new(0).puzzle(0));
    /// let mut rater = Rater::builder().cancel_on(Arc::clone(&flag)).build();
    /// assert_eq!(rater.rate(&puzzle).status(), Status::Ok);
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(rater.rate(&puzzle).status(), Status::Limit);
    /// ```
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.settings.cancel = Some(flag);
        self
    }

    /// Also rates `count` isomorphs of each puzzle, for [`Rating::er_range`](crate::Rating::er_range).
    /// The seed alone chooses the transformations.
    pub fn morphs(mut self, count: u32, seed: u64) -> Self {
        (self.settings.morphs, self.settings.seed) = (count, seed);
        self.settings.stages.retain(|&stage| stage != Stage::Morphs);
        if count > 0 {
            self.settings.add(Stage::Morphs);
        }
        self.scale(Scale::Se)
    }

    /// Makes the rater.
    #[must_use]
    pub fn build(mut self) -> Rater {
        if self.settings.scales().next().is_none() {
            self.settings.add(Scale::Se);
        }
        Rater::new(Arc::new(self.settings), None)
    }
}

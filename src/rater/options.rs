//! How to rate, in the words of the command line and of Python.

use std::sync::Arc;
use std::time::Duration;

use super::{Extra, Rater};
use crate::base::error::Error;
use crate::scales::human::HumanModel;
use crate::scales::ladder::Ladder;
use crate::scales::se::SeRating;
use crate::scales::{Scale, Settings, Stage};

/// Each field is the flag of `sudorate rate` with that name. One that belongs to a scale adds that scale.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the help of each flag has it")]
pub struct RatingOptions {
    pub scales: Vec<Scale>,
    pub extras: Vec<Extra>,
    pub ladder: Option<Ladder>,
    pub human_model: Option<HumanModel>,
    pub no_uniqueness: bool,
    pub verify: bool,
    pub morphs: Option<u32>,
    pub seed: u64,
    pub max_er: Option<SeRating>,
    pub budget: Option<u64>,
    pub timeout: Option<Duration>,
}

impl RatingOptions {
    /// For rating given puzzles, which is on the SE scale unless something asks for another.
    pub fn rater(&self) -> Result<Rater, Error> {
        let mut settings = self.settings()?;
        if settings.scales().next().is_none() {
            settings.add(Scale::Se);
        }
        Ok(Rater::new(Arc::new(settings), None))
    }

    /// For making puzzles, which may need no scale at all.
    pub fn rater_for_orders(&self) -> Result<Rater, Error> {
        if self.max_er.is_some()
            || self.budget.is_some()
            || self.timeout.is_some()
            || self.extras.contains(&Extra::Micros)
        {
            return Err(Error::usage(
                "a seed must always give the same rows, so making puzzles takes no limit and no micros",
            ));
        }
        Ok(Rater::new(Arc::new(self.settings()?), None))
    }

    fn settings(&self) -> Result<Settings, Error> {
        let Self { human_model, no_uniqueness, verify, seed, max_er, budget, timeout, .. } = *self;
        let (ladder, morphs) = (self.ladder.clone().unwrap_or_default(), self.morphs.unwrap_or(0));
        let mut settings = Settings {
            ladder,
            human_model,
            no_uniqueness,
            verify,
            morphs,
            seed,
            max_er,
            budget,
            timeout,
            ..Settings::default()
        };
        let implied = [
            self.ladder.as_ref().map(|_| Scale::Ladder),
            human_model.map(|_| Scale::Human),
            (max_er.is_some() || morphs > 0).then_some(Scale::Se),
        ];
        let implied = implied.into_iter().chain(self.extras.iter().map(|extra| extra.scale())).flatten();
        self.scales.iter().copied().chain(implied).for_each(|scale| settings.add(scale));
        if morphs > 0 {
            settings.add(Stage::Morphs);
        }
        settings.add_extras(&self.extras).map(|()| settings)
    }
}

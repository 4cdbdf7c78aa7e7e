//! Turns the steps of a path into ER, EP and ED.

use super::SeRating;
use super::difficulty::Difficulty;
use super::family::SeFamily;
use super::rule::Rule;
use crate::base::meter::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeOptions {
    /// Whether unique loops and BUG are tried.
    pub(crate) uniqueness: bool,
    /// Rating ends as soon as ER is known to be higher.
    pub(crate) max_er: Option<SeRating>,
    pub(crate) mode: Mode,
}

impl Default for SeOptions {
    fn default() -> Self {
        Self { uniqueness: true, max_er: None, mode: Mode::Full }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Full,
    /// Rejects a puzzle whose ER is above its EP.
    Pearl,
    /// Rejects a puzzle whose ER is above its ED.
    Diamond,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SeEnd {
    Solved,
    /// No family has a deduction. Sudoku Explainer prints ER 20.0.
    Stuck,
    AboveMax,
    /// The pearl or diamond test failed. Sudoku Explainer prints ER 20.0.
    Rejected,
    Stopped(Stop),
}

impl From<Stop> for SeEnd {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeOutcome {
    /// The highest rating on the path. Unless the puzzle was solved, it is only a lower bound.
    pub(crate) er: SeRating,
    /// The highest rating up to the first placement; 0.0 before it.
    pub(crate) ep: SeRating,
    /// The rating of the first step; 0.0 before it.
    pub(crate) ed: SeRating,
    /// The first rule to reach the highest rating among the steps taken.
    pub(crate) rule: Option<Rule>,
    pub(crate) end: SeEnd,
}

#[derive(Debug)]
pub(super) struct PathRating {
    options: SeOptions,
    er: Difficulty,
    ep: Option<Difficulty>,
    ed: Option<Difficulty>,
    rule: Option<Rule>,
}

impl PathRating {
    pub(super) fn new(options: SeOptions) -> Self {
        Self { options, er: Difficulty::default(), ep: None, ed: None, rule: None }
    }

    /// The rating up to which a step can change no figure.
    #[inline]
    pub(super) fn free(&self) -> Difficulty {
        if self.ep.is_some() { self.er } else { Difficulty::default() }
    }

    /// Whether the rest of the path matters only if it raises ER by a whole tenth.
    #[inline]
    pub(super) fn needs_only_er(&self) -> bool {
        self.ep.is_some() && self.options.mode == Mode::Full
    }

    /// Call when every earlier family has failed. Tells whether to ask this one.
    #[inline]
    pub(super) fn reach(&mut self, family: SeFamily) -> Result<bool, SeEnd> {
        if self.options.max_er.is_some_and(|max| family.base().rating() > max) {
            self.er = family.base();
            return Err(SeEnd::AboveMax);
        }
        Ok(self.options.uniqueness || !family.assumes_uniqueness())
    }

    /// Takes note of a step.
    #[inline]
    pub(super) fn record(&mut self, rule: Rule, difficulty: Difficulty, places: bool) -> Result<(), SeEnd> {
        if difficulty <= self.er && self.ep.is_some() {
            return Ok(());
        }
        if difficulty.rating() > self.er.rating() {
            self.rule = Some(rule);
        }
        self.er = self.er.max(difficulty);
        let ed = *self.ed.get_or_insert(difficulty);
        match self.ep {
            Some(_) if self.options.mode != Mode::Full => return Err(SeEnd::Rejected),
            None if places && self.options.mode == Mode::Diamond && self.er > ed => return Err(SeEnd::Rejected),
            None if places => self.ep = Some(self.er),
            _ => {}
        }
        if self.options.max_er.is_some_and(|max| self.er.rating() > max) { Err(SeEnd::AboveMax) } else { Ok(()) }
    }

    pub(super) fn finish(&self, walked: Result<(), SeEnd>) -> SeOutcome {
        let printed = |figure: Option<Difficulty>| figure.unwrap_or_default().rating();
        let end = walked.err().unwrap_or(SeEnd::Solved);
        SeOutcome { er: self.er.rating(), ep: printed(self.ep), ed: printed(self.ed), rule: self.rule, end }
    }
}

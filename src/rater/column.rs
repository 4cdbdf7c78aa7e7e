//! The columns of `rate` that follow `line`.

use std::cell::OnceCell;
use std::time::Instant;

use crate::board::Puzzle;
use crate::rater::{Cancelled, Rater, Rating, Settings};
use crate::step::Technique;
use crate::value::Value;

/// Columns that a [`Run`](crate::Run), which has an example, writes only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// `solution`.
    Solution,
    /// `canonical`, the least of the puzzle's isomorphs.
    Canonical,
    /// `micros`, the time that rating took. It differs from run to run.
    Micros,
    /// A column of steps for each technique of the ladder. It adds that scale.
    Counts,
}

impl Extra {
    pub(crate) const ALL: [Self; 4] = [Self::Solution, Self::Canonical, Self::Micros, Self::Counts];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Canonical => "canonical",
            Self::Micros => "micros",
            Self::Counts => "counts",
        }
    }
}

/// A record with all that its row can show.
pub(crate) struct Rated<'a> {
    /// `None` if the record is malformed.
    pub(crate) puzzle: Option<&'a Puzzle>,
    pub(crate) rating: Rating,
    pub(crate) micros: Option<u64>,
    /// When rating began, until `micros` is taken.
    began: Option<Instant>,
    canonical: OnceCell<Puzzle>,
}

impl<'a> Rated<'a> {
    #[inline]
    pub(crate) fn new(puzzle: Option<&'a Puzzle>, rating: Rating) -> Self {
        Self { puzzle, rating, micros: None, began: None, canonical: OnceCell::new() }
    }

    /// Starts the clock for `micros`, if that is wanted.
    #[inline]
    pub(crate) fn timed(mut self, timed: bool) -> Self {
        self.began = timed.then(Instant::now);
        self
    }

    /// Does the stages that are left.
    #[inline]
    pub(crate) fn complete(&mut self, rater: &mut Rater) -> Result<(), Cancelled> {
        if let Some(puzzle) = self.puzzle {
            rater.complete(puzzle, &mut self.rating)?;
        }
        if let Some(began) = self.began.take() {
            self.micros = Some(began.elapsed().as_micros() as u64);
        }
        Ok(())
    }

    pub(crate) fn canonical(&self) -> Option<&Puzzle> {
        self.puzzle.map(|puzzle| self.canonical.get_or_init(|| puzzle.canonical()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Puzzle,
    Status,
    Clues,
    Er,
    Ep,
    Ed,
    SeRule,
    Level,
    Score,
    Hardest,
    Steps,
    Depth,
    ErMin,
    ErLow,
    ErHigh,
    Solution,
    Canonical,
    Micros,
    Count(Technique),
    Note,
}

impl Column {
    /// Those of a run, in order.
    pub(crate) fn list(settings: &Settings, extras: &[Extra]) -> Vec<Self> {
        let techniques = settings.ladder.iter().flat_map(|ladder| ladder.techniques());
        let groups: [(bool, &[Self]); 11] = [
            (true, &[Self::Puzzle, Self::Status, Self::Clues]),
            (settings.se, &[Self::Er, Self::Ep, Self::Ed, Self::SeRule]),
            (settings.ladder.is_some(), &[Self::Level, Self::Score, Self::Hardest, Self::Steps]),
            (settings.depth, &[Self::Depth]),
            (settings.is_limited(), &[Self::ErMin]),
            (settings.morphs > 0, &[Self::ErLow, Self::ErHigh]),
            (extras.contains(&Extra::Solution), &[Self::Solution]),
            (extras.contains(&Extra::Canonical), &[Self::Canonical]),
            (extras.contains(&Extra::Micros), &[Self::Micros]),
            (extras.contains(&Extra::Counts), &techniques.map(Self::Count).collect::<Vec<_>>()),
            (true, &[Self::Note]),
        ];
        groups.into_iter().filter(|(wanted, _)| *wanted).flat_map(|(_, columns)| columns).copied().collect()
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Status => "status",
            Self::Clues => "clues",
            Self::Er => "er",
            Self::Ep => "ep",
            Self::Ed => "ed",
            Self::SeRule => "se_rule",
            Self::Level => "level",
            Self::Score => "score",
            Self::Hardest => "hardest",
            Self::Steps => "steps",
            Self::Depth => "depth",
            Self::ErMin => "er_min",
            Self::ErLow => "er_low",
            Self::ErHigh => "er_high",
            Self::Solution => "solution",
            Self::Canonical => "canonical",
            Self::Micros => "micros",
            Self::Count(technique) => technique.id(),
            Self::Note => "note",
        }
    }

    #[inline]
    pub(crate) fn value<'a>(self, rated: &'a Rated<'_>) -> Value<'a> {
        let Rated { puzzle, rating, micros, .. } = rated;
        let tenths = |rating: Option<crate::scales::se::SeRating>| rating.map(|rating| Value::Tenths(rating.tenths()));
        let integer = |number: Option<u32>| number.map(|number| Value::Integer(number.into()));
        match self {
            Self::Puzzle => puzzle.map(Value::Puzzle),
            Self::Status => Some(Value::Word(rating.status().name())),
            Self::Clues => integer(puzzle.map(|puzzle| puzzle.clues() as u32)),
            Self::Er => tenths(rating.er()),
            Self::Ep => tenths(rating.ep()),
            Self::Ed => tenths(rating.ed()),
            Self::SeRule => rating.se_rule().map(Value::Word),
            Self::Level => rating.level().map(|level| Value::Word(level.name())),
            Self::Score => integer(rating.score()),
            Self::Hardest => rating.hardest().map(|hardest| Value::Word(hardest.id())),
            Self::Steps => integer(rating.steps()),
            Self::Depth => integer(rating.depth().map(|depth| depth.value().into())),
            Self::ErMin => tenths(rating.er_min()),
            Self::ErLow => tenths(rating.er_range().map(|range| *range.start())),
            Self::ErHigh => tenths(rating.er_range().map(|range| *range.end())),
            Self::Solution => rating.solution().map(Value::Solution),
            Self::Canonical => rated.canonical().map(Value::Puzzle),
            Self::Micros => micros.map(Value::Integer),
            Self::Count(technique) => integer(rating.count(technique)),
            Self::Note => rating.note().map(Value::Text),
        }
        .unwrap_or(Value::Empty)
    }
}

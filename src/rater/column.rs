//! What a row can show and an expression can ask about. The scales declare their own columns; the rest are here.

use super::assessment::Verdict;
use super::rated::Rated;
use crate::scales::{Declared, Domain, FigureColumn, Heading, Settings, Stage, Status, se};
use crate::step::{Technique, TechniqueSet};
use crate::value::{Kind, Value};

type RecordColumn = Declared<for<'a> fn(&'a Rated<'_>) -> Value<'a>>;

/// A column that shows a number of a graded record's assessment.
macro_rules! assessed {
    ($field:ident, $help:literal) => {
        Column::Record(
            0,
            &Declared(Heading::new(stringify!($field), Kind::Integer, $help), |rated| {
                rated.assessment.as_ref().map(|assessment| assessment.$field).into()
            }),
        )
    };
}

/// A column of `rate`, or a question that is answered like one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Column {
    /// One that a stage fills.
    Figure(Stage, &'static FigureColumn),
    /// One that needs no stage of its own, with its cost.
    Record(u32, &'static RecordColumn),
    /// The number of the ladder's steps by this technique, or by its members.
    Count(Technique),
    /// The number of the ladder's steps by any of these.
    Uses(TechniqueSet),
    /// 1 if the ladder stalls without these and anything harder, and finishes with them; else 0.
    Needs(TechniqueSet),
    /// 1 if these and the singles finish the puzzle; else 0.
    Solves(TechniqueSet),
    File,
    Line,
    /// One of the input's own columns.
    Kept(usize),
}

impl Column {
    /// The cost of what is known for certain only when all other work is done.
    pub(crate) const LAST: u32 = u32::MAX;

    pub(crate) const PUZZLE: Self = Self::Record(
        0,
        &Declared(Heading::new("puzzle", Kind::Grid, "The puzzle, with . for an empty cell"), |rated| {
            rated.puzzle.into()
        }),
    );
    pub(crate) const STATUS: Self = Self::Record(
        Self::LAST,
        &Declared(
            Heading::new("status", Kind::Word, "ok, or why there is no rating")
                .within(Domain::Words("status", || Status::ALL.map(Status::name).into())),
            |rated| Value::Word(rated.rating.status().name()),
        ),
    );
    pub(crate) const CLUES: Self = Self::Record(
        0,
        &Declared(
            Heading::new("clues", Kind::Integer, "The number of givens")
                .within(Domain::Numbers(17.0, 80.0))
                .counted("clues"),
            |rated| rated.puzzle.map(|puzzle| puzzle.clues() as u64).into(),
        ),
    );
    pub(crate) const SOLUTION: Self = Self::Record(
        0,
        &Declared(Heading::new("solution", Kind::Grid, "The solution"), |rated| rated.rating.solution().into()),
    );
    pub(crate) const CANONICAL: Self = Self::Record(
        2,
        &Declared(Heading::new("canonical", Kind::Grid, "The least isomorph"), |rated| rated.canonical().into()),
    );
    pub(crate) const MICROS: Self = Self::Record(
        Self::LAST,
        &Declared(Heading::new("micros", Kind::Integer, "The microseconds that rating took"), |rated| {
            rated.micros.into()
        }),
    );
    pub(crate) const NOTE: Self = Self::Record(
        Self::LAST,
        &Declared(Heading::new("note", Kind::Text, "The cause of any status but ok"), |rated| {
            rated.note().map(Value::Text).into()
        }),
    );
    pub(crate) const VERDICT: Self = Self::Record(
        0,
        &Declared(
            Heading::new("verdict", Kind::Word, "The verdict on the answer")
                .within(Domain::Grades(&Verdict::NAMES))
                .counted("verdict"),
            |rated| rated.assessment.as_ref().map(|assessment| Value::Word(assessment.verdict.name())).into(),
        ),
    );
    /// Those of `grade`: four for any answer, and three for moves.
    pub(crate) const ASSESSMENT: [Self; 7] = [
        Self::VERDICT,
        assessed!(right, "The open cells that the answer has right"),
        assessed!(wrong, "The open cells that it has wrong"),
        assessed!(blank, "The open cells that it leaves blank"),
        assessed!(moves, "The number of moves"),
        assessed!(first_wrong, "The first false move"),
        assessed!(first_guess, "The first move that no step of the ladder gives"),
    ];
    pub(crate) const ER: Self = Self::Figure(Stage::Se, &se::scale::ER);
    pub(crate) const ER_MIN: Self = Self::Figure(Stage::Se, &se::scale::ER_MIN);

    pub(crate) fn of(stage: Stage) -> impl Iterator<Item = Self> {
        stage.definition().columns.iter().map(move |column| Self::Figure(stage, column))
    }

    /// Every one of `rate` that has a name of its own, which the counts of techniques have not.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let figures = Stage::ALL.iter().copied().flat_map(Self::of).chain([Self::ER_MIN]);
        let record = [Self::CLUES, Self::STATUS, Self::File, Self::Line, Self::PUZZLE];
        figures.chain(record).chain([Self::SOLUTION, Self::CANONICAL, Self::MICROS, Self::NOTE])
    }

    pub(crate) fn heading(self) -> Heading {
        match self {
            Self::Figure(_, Declared(heading, _)) | Self::Record(_, Declared(heading, _)) => *heading,
            Self::Count(technique) => Heading::new(technique.id(), Kind::Integer, ""),
            Self::Uses(_) | Self::Needs(_) | Self::Solves(_) => Heading::new("", Kind::Integer, ""),
            Self::File => Heading::new("file", Kind::Text, "The input's name"),
            Self::Line => Heading::new("line", Kind::Integer, "The line on which the record starts"),
            Self::Kept(_) => Heading::new("", Kind::Text, ""),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.heading().name
    }

    pub(crate) fn kind(self) -> Kind {
        self.heading().kind
    }

    /// Its name and kind in the table of a run.
    pub(crate) fn typed(self, settings: &Settings) -> (&'static str, Kind) {
        (self.name(), if let Kind::Trace(_) = self.kind() { Kind::Trace(settings.trace) } else { self.kind() })
    }

    /// The stage that gives it its value, if one does.
    #[inline]
    pub(crate) fn stage(self) -> Option<Stage> {
        match self {
            Self::Figure(stage, _) => Some(stage),
            Self::Count(_) | Self::Uses(_) | Self::Needs(_) => Some(Stage::Ladder),
            Self::Solves(_) => Some(Stage::Sets),
            Self::Record(..) | Self::File | Self::Line | Self::Kept(_) => None,
        }
    }

    /// Roughly the microseconds that it takes, beyond reading and solving.
    #[inline]
    pub(crate) fn cost(self) -> u32 {
        match self {
            Self::Record(cost, _) => cost,
            _ => self.stage().map_or(0, |stage| stage.definition().cost),
        }
    }

    /// Those that only the input can fill are empty.
    #[inline]
    pub(crate) fn value<'a>(self, rated: &'a Rated<'_>) -> Value<'a> {
        let Rated { rating, .. } = rated;
        let path = rating.figures.ladder.as_ref();
        match self {
            Self::Figure(_, Declared(_, read)) => read(&rating.figures),
            Self::Record(_, Declared(_, read)) => read(rated),
            Self::Count(technique) => rating.count(technique).map(u64::from).into(),
            Self::Uses(techniques) => path.map(|path| u64::from(path.uses(techniques.iter()))).into(),
            Self::Needs(techniques) => path.map(|path| u64::from(path.needs(techniques))).into(),
            Self::Solves(asked) => {
                rating.figures.sets.iter().find(|(set, _)| *set == asked).map(|set| u64::from(set.1)).into()
            }
            Self::File | Self::Line | Self::Kept(_) => Value::Empty,
        }
    }
}

//! The columns, as an expression names and compares them.

use crate::rater::Column;
use crate::scales::Domain;
use crate::step::Technique;
use crate::value::Kind;

/// These mean our columns even where the input has one of the same name. The list never grows, so that a new column
/// cannot change what an expression means.
const RESERVED: &str = "er ep ed se_rule er_min er_low er_high clues depth level score hardest steps status file line \
    puzzle solution canonical micros note";

/// Our columns that no column of the input can stand in for: the reserved ones, and those that a run is asked to write.
pub(crate) fn claimed(asked: &[Column]) -> impl Iterator<Item = Column> {
    Column::all().filter(|column| asked.contains(column) || RESERVED.split(' ').any(|name| name == column.name()))
}

/// What each name stands for. The first that fits wins.
pub(super) fn scope<'a>(kept: &'a [String], asked: &[Column]) -> Vec<(&'a str, Column)> {
    let named = |column: Column| (column.name(), column);
    let is_free = |column: &Column| !kept.iter().any(|name| name.eq_ignore_ascii_case(column.name()));
    let theirs = kept.iter().enumerate().map(|(index, name)| (name.as_str(), Column::Kept(index)));
    let rest = Column::all().filter(is_free).chain(Technique::entries().map(Column::Count));
    claimed(asked).map(named).chain(theirs).chain(rest.map(named)).collect()
}

/// What a column can be compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparable {
    Number,
    /// One of these words, as its place among them.
    Grade(&'static [&'static str]),
    Text,
    /// A number or text, whichever it is compared with.
    Either,
}

impl Comparable {
    pub(super) fn of(column: Column) -> Self {
        match (column, column.heading().domain, column.kind()) {
            (Column::Kept(_), ..) => Self::Either,
            (_, Domain::Grades(grades), _) => Self::Grade(grades),
            (.., Kind::Integer | Kind::Tenths | Kind::Decimal) => Self::Number,
            _ => Self::Text,
        }
    }
}

/// All the words that a column can hold, and what one is called, if they are few.
pub(super) fn vocabulary(column: Column) -> Option<(&'static str, Vec<&'static str>)> {
    match column.heading().domain {
        Domain::Words(noun, words) => Some((noun, words())),
        Domain::Grades(grades) => Some((column.name(), grades.into())),
        _ => (column.kind() == Kind::Flag).then(|| ("value", vec!["true", "false"])),
    }
}

pub(super) fn place_among(grades: &[&str], word: &str) -> f64 {
    grades.iter().take_while(|grade| !grade.eq_ignore_ascii_case(word)).count() as f64
}

//! The columns, as an expression names and compares them.

use crate::rater::Column;
use crate::scales::Domain;
use crate::step::Technique;
use crate::value::Kind;

/// These mean our columns even where the input has one of the same name. The list never grows, so that a new column
/// cannot change what an expression means.
const RESERVED: &str = "er ep ed se_rule er_min er_low er_high clues depth level score hardest steps status file line \
    puzzle solution canonical micros note";

/// Likewise the ids of the techniques up to this one.
const LAST_RESERVED: Technique = Technique::ForcingNet;

fn is_reserved(column: Column) -> bool {
    match column {
        Column::Count(technique) => technique.index() <= LAST_RESERVED.index(),
        _ => RESERVED.split(' ').any(|name| name == column.name()),
    }
}

fn ours() -> impl Iterator<Item = Column> {
    Column::all().chain(Technique::entries().map(Column::Count))
}

/// Our columns that no column of the input can stand in for: the reserved ones, and those that a run is asked to write.
pub(crate) fn claimed(asked: &[Column]) -> impl Iterator<Item = Column> {
    ours().filter(|&column| is_reserved(column)).chain(asked.iter().copied())
}

/// What each name stands for. The first that fits wins.
pub(super) fn scope<'a>(kept: &'a [String], asked: &[Column]) -> Vec<(&'a str, Column)> {
    let named = |column: Column| (column.name(), column);
    let (counts, others): (Vec<_>, Vec<_>) = claimed(asked).partition(|column| matches!(column, Column::Count(_)));
    let theirs = kept.iter().enumerate().map(|(index, name)| (name.as_str(), Column::Kept(index)));
    let free = ours().filter(|column| !kept.iter().any(|name| name.eq_ignore_ascii_case(column.name())));
    others.into_iter().map(named).chain(theirs).chain(counts.into_iter().chain(free).map(named)).collect()
}

/// Whether a bare word that names `other` is just text when `column` is compared with it, as in `label == trace`.
pub(super) fn is_text_beside(column: Column, other: Column, asked: &[Column]) -> bool {
    match (Comparable::of(column), other) {
        (Comparable::Number, _) | (_, Column::Kept(_)) => false,
        (_, Column::Count(_)) => true,
        (kind, _) => !(is_reserved(other) || kind == Comparable::Either && asked.contains(&other)),
    }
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

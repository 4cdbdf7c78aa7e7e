//! What is declared of a column.

use crate::value::Kind;

/// A column's heading, and the function that reads its value.
#[derive(Debug)]
pub(crate) struct Declared<Read>(pub(crate) Heading, pub(crate) Read);

impl<Read> PartialEq for Declared<Read> {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

/// All about a column but its values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heading {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    /// It also serves as the title of a chart.
    pub(crate) help: &'static str,
    pub(crate) domain: Domain,
    pub(crate) statistic: Option<Statistic>,
}

/// The values that a column can have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Domain {
    Any,
    /// The least and the greatest in an unfinished puzzle with one solution and no pencil marks.
    Numbers(f64, f64),
    /// What one is called, and all of them.
    Words(&'static str, fn() -> Vec<&'static str>),
    /// Words with an order, lowest first.
    Grades(&'static [&'static str]),
}

/// How a summary counts a column's values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Statistic {
    pub(crate) label: &'static str,
    /// The width of a bin. It is 1 only for numbers below 256.
    pub(crate) bin: u64,
    /// Whether the column has a say in which puzzle is the hardest. An earlier column has more.
    pub(crate) ranks: bool,
}

impl Heading {
    pub(crate) const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self { name, kind, help, domain: Domain::Any, statistic: None }
    }

    pub(crate) const fn within(self, domain: Domain) -> Self {
        Self { domain, ..self }
    }

    /// Statistics count its values.
    pub(crate) const fn counted(self, label: &'static str) -> Self {
        Self { statistic: Some(Statistic { label, bin: 1, ranks: false }), ..self }
    }

    /// Statistics count its values in bins of this width, and name the puzzle with the highest.
    pub(crate) const fn ranked(self, label: &'static str, bin: u64) -> Self {
        Self { statistic: Some(Statistic { label, bin, ranks: true }), ..self }
    }
}

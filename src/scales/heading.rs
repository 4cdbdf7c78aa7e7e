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
pub struct Heading {
    pub name: &'static str,
    pub kind: Kind,
    /// It also serves as the title of a chart.
    pub help: &'static str,
    pub domain: Domain,
    pub statistic: Option<Statistic>,
}

/// The values that a column can have.
#[derive(Clone, Copy, Debug)]
pub enum Domain {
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
pub struct Statistic {
    pub label: &'static str,
    /// The width of a bin. It is 1 only for numbers below 256.
    pub bin: u64,
    /// Whether the column has a say in which puzzle is the hardest. An earlier column has more.
    pub ranks: bool,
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

//! One comparison, over values that may be only partly known.

use super::{Column, Decision, EVERYTHING, NOTHING, PartialRow};

/// What is known of one column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Known<'a> {
    Number(f64),
    /// Where a number is wanted it is read as one. No text at all is the same as `Empty`.
    Text(&'a [u8]),
    Empty,
    /// Not known yet, but it will be empty or between these two, both included.
    Within(f64, f64),
    /// Not known yet, but it will be one of these words.
    Among(&'a [&'a str]),
}

impl Known<'_> {
    /// For a column of any kind.
    pub(crate) const UNKNOWN: Self = Self::Within(EVERYTHING.0, EVERYTHING.1);

    fn is_known(self) -> bool {
        !matches!(self, Self::Within(..) | Self::Among(_))
    }

    fn is_empty(self) -> bool {
        matches!(self, Self::Empty | Self::Text([]))
    }

    /// The least and the greatest number that it can be.
    fn bounds(self) -> Option<(f64, f64)> {
        match self {
            Self::Number(number) => Some((number, number)),
            Self::Text(text) => number(str::from_utf8(text).ok()?.trim()).map(|number| (number, number)),
            Self::Empty | Self::Among(_) => None,
            Self::Within(low, high) => Some((low, high)),
        }
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The orderings under which a comparison holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relation {
    pub(super) less: bool,
    pub(super) equal: bool,
    pub(super) greater: bool,
}

impl Relation {
    pub(super) const EQUAL: Self = Self { less: false, equal: true, greater: false };
    pub(super) const GREATER: Self = Self { less: false, equal: false, greater: true };

    pub(super) fn negated(self) -> Self {
        Self { less: !self.less, equal: !self.equal, greater: !self.greater }
    }

    /// With its sides swapped.
    pub(super) fn mirrored(self) -> Self {
        Self { less: self.greater, greater: self.less, ..self }
    }

    /// Whether it is other than `==` and `!=`.
    pub(super) fn is_ordering(self) -> bool {
        self.less != self.greater
    }

    /// Whether it holds for some pair of numbers from the two ranges.
    fn can_hold(self, left: (f64, f64), right: (f64, f64)) -> bool {
        let overlap = left.0 <= right.1 && right.0 <= left.1;
        (self.less && left.0 < right.1) || (self.equal && overlap) || (self.greater && left.1 > right.0)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Column(Column),
    Number(f64),
    Text(String),
}

impl Operand {
    fn value<'a>(&'a self, row: &'a impl PartialRow) -> Known<'a> {
        match self {
            Self::Column(column) => row.value(*column),
            Self::Number(number) => Known::Number(*number),
            Self::Text(text) => Known::Text(text.as_bytes()),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Predicate {
    /// Text ignores the case of ASCII letters, and has no order.
    Compare {
        column: Column,
        relation: Relation,
        other: Operand,
        as_text: bool,
    },
    IsEmpty(Column, bool),
}

impl Predicate {
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Compare { column, relation, other, as_text } => {
                Self::Compare { column, relation: relation.negated(), other, as_text }
            }
            Self::IsEmpty(column, wanted) => Self::IsEmpty(column, !wanted),
        }
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = Column> {
        let (first, second) = match *self {
            Self::Compare { column, other: Operand::Column(other), .. } => (column, Some(other)),
            Self::Compare { column, .. } | Self::IsEmpty(column, _) => (column, None),
        };
        std::iter::once(first).chain(second)
    }

    pub(super) fn decide(&self, row: &impl PartialRow) -> Decision {
        let (can_hold, is_known) = match self {
            Self::IsEmpty(column, wanted) => {
                let value = row.value(*column);
                (!value.is_known() || value.is_empty() == *wanted, value.is_known())
            }
            Self::Compare { column, relation, other, as_text } => {
                let (left, right) = (row.value(*column), other.value(row));
                let can_hold = match (left, right) {
                    _ if left.is_empty() || right.is_empty() => false,
                    (Known::Text(left), Known::Text(right)) if *as_text => {
                        left.eq_ignore_ascii_case(right) == relation.equal
                    }
                    (Known::Among(words), Known::Text(right)) if *as_text => {
                        words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(right) == relation.equal)
                    }
                    _ if *as_text => true,
                    _ => left.bounds().zip(right.bounds()).is_some_and(|(left, right)| relation.can_hold(left, right)),
                };
                (can_hold, left.is_known() && right.is_known())
            }
        };
        match (can_hold, is_known) {
            (false, _) => Decision::Reject,
            (true, true) => Decision::Accept,
            (true, false) => {
                let unknown = self.columns().filter(|&column| !row.value(column).is_known());
                unknown.min_by_key(|column| column.cost()).map_or(Decision::Accept, Decision::Compute)
            }
        }
    }

    /// The values of `wanted` with which it can hold.
    pub(super) fn range(&self, wanted: Column, row: &impl PartialRow) -> (f64, f64) {
        let (relation, other) = match *self {
            Self::Compare { as_text: true, .. } => return EVERYTHING,
            Self::Compare { column, relation, ref other, .. } if column == wanted => (relation, other.value(row)),
            Self::Compare { column, relation, other: Operand::Column(other), .. } if other == wanted => {
                (relation.mirrored(), row.value(column))
            }
            _ => return EVERYTHING,
        };
        let Some((low, high)) = other.bounds() else { return NOTHING };
        let strict = |bound: f64, inward: f64| if relation.equal || bound.is_infinite() { bound } else { inward };
        (
            if relation.less { EVERYTHING.0 } else { strict(low, low.next_up()) },
            if relation.greater { EVERYTHING.1 } else { strict(high, high.next_down()) },
        )
    }
}

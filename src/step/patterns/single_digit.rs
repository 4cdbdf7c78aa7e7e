use std::fmt;

use super::node;
use crate::board::{CandidateSet, Cell, CellSet, Digit, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

/// `P == Q -- R == S` on one digit. The conjugate pairs lie in `houses`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turbot {
    pub(crate) digit: Digit,
    pub(crate) cells: [Cell; 4],
    pub(crate) houses: [House; 2],
}

impl Pattern for Turbot {
    fn draw(&self, _grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.houses[0].cells() | self.houses[1].cells(), Role::Support);
        drawing.chain(&self.cells.map(|cell| node(self.digit, cell)));
    }
}

impl fmt::Display for Turbot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit: d, cells: [p, q, r, s], houses: [first, second] } = self;
        write!(f, "{d}{p} == {d}{q} -- {d}{r} == {d}{s}, in {first} and {second}")
    }
}

/// In the box of `crossing` the digit keeps to that cell's row and column. `pair[0]` lies on one of those lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EmptyRectangle {
    pub(crate) digit: Digit,
    pub(crate) crossing: Cell,
    pub(crate) pair: [Cell; 2],
}

impl Pattern for EmptyRectangle {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        let Self { digit, crossing, pair: [near, far] } = *self;
        let [row, column, block] = crossing.houses().map(House::cells);
        let inside = grid.positions(digit) & block;
        let arm = inside & if row.contains(near) { row } else { column };
        drawing.shade(block, Role::Pattern);
        let arms = [arm, inside - arm].map(|cells| CandidateSet::of(digit, cells));
        drawing.chain(&[node(digit, far), node(digit, near), arms[0], arms[1]]);
    }
}

impl fmt::Display for EmptyRectangle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit: d, crossing, pair: [near, far] } = self;
        let [row, column, block] = crossing.houses();
        write!(f, "every {d} of {block} lies in {row} or {column}, and {d}{near} == {d}{far}")
    }
}

/// Cells joined by conjugate pairs, in two colours of which exactly one is true.
pub(crate) type Cluster = [CellSet; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColourRule {
    /// What sees both colours is false.
    Trap,
    /// The first colour sees itself.
    Wrap,
    /// The first colour sees the first of this other cluster, so one of the second colours is true.
    Bridge(Cluster),
    /// The first colour sees both colours of this other cluster.
    Clash(Cluster),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colouring {
    pub(crate) digit: Digit,
    pub(crate) cluster: Cluster,
    pub(crate) rule: ColourRule,
}

impl Pattern for Colouring {
    fn draw(&self, _grid: &Grid, drawing: &mut Drawing) {
        let other = match self.rule {
            ColourRule::Bridge(other) | ColourRule::Clash(other) => Some(other),
            ColourRule::Trap | ColourRule::Wrap => None,
        };
        for (index, colour) in self.cluster.into_iter().chain(other.into_iter().flatten()).enumerate() {
            drawing.shade(colour, Role::Set(index));
            drawing.mark_digit(self.digit, colour, Role::Set(index));
        }
    }
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, not_a] = self.cluster.map(notation::cells);
        write!(f, "digit {}, colours A {a} and a {not_a}", self.digit)?;
        match self.rule {
            ColourRule::Trap => write!(f, "; one of them is true"),
            ColourRule::Wrap => write!(f, "; A sees itself"),
            ColourRule::Bridge(other) | ColourRule::Clash(other) => {
                let [b, not_b] = other.map(notation::cells);
                let bridge = matches!(self.rule, ColourRule::Bridge(_));
                write!(f, ", B {b} and b {not_b}; A sees B{}", if bridge { ", so a or b is true" } else { " and b" })
            }
        }
    }
}

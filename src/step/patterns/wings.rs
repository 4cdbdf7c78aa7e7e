use std::fmt;

use super::{among, node};
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid};
use crate::step::{Drawing, Pattern, Role};

/// An XY- or XYZ-wing. Pincer `i` holds `links[i]` and `digit`; the pivot holds both links, and perhaps `digit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wing {
    pub(crate) pivot: Cell,
    pub(crate) pivot_digits: DigitSet,
    pub(crate) pincers: [Cell; 2],
    pub(crate) links: [Digit; 2],
    pub(crate) digit: Digit,
}

impl Pattern for Wing {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        let (pivot, pincers) = (CellSet::of(self.pivot), CellSet::from_iter(self.pincers));
        drawing.shade(pivot, Role::Pattern);
        drawing.shade(pincers, Role::Support);
        drawing.mark(among(grid, pivot | pincers, DigitSet::ALL), Role::Pattern);
        drawing.mark(among(grid, pivot | pincers, DigitSet::of(self.digit)), Role::Extra);
        for (pincer, link) in self.pincers.into_iter().zip(self.links) {
            drawing.link(node(link, self.pivot), node(link, pincer), false);
        }
    }
}

impl fmt::Display for Wing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pivot, pivot_digits, pincers: [left, right], .. } = self;
        let [x, y] = self.links.map(|link| DigitSet::of(link).with(self.digit));
        write!(f, "pivot {pivot} {{{pivot_digits}}} sees {left} {{{x}}} and {right} {{{y}}}")
    }
}

/// Both `ends` hold `digit` and `link`, and each sees its own cell of `bridge`, a conjugate pair on `link`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WWing {
    pub(crate) ends: [Cell; 2],
    pub(crate) bridge: [Cell; 2],
    pub(crate) link: Digit,
    pub(crate) digit: Digit,
}

impl Pattern for WWing {
    fn draw(&self, _grid: &Grid, drawing: &mut Drawing) {
        let Self { ends: [x, y], bridge: [p, q], link: b, digit: a } = *self;
        drawing.shade(CellSet::from_iter(self.ends), Role::Pattern);
        drawing.chain(&[node(a, x), node(b, x), node(b, p), node(b, q), node(b, y), node(a, y)]);
    }
}

impl fmt::Display for WWing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ends: [x, y], bridge: [p, q], link: b, digit: a } = self;
        write!(f, "{a}{x} == {b}{x} -- {b}{p} == {b}{q} -- {b}{y} == {a}{y}")
    }
}

use std::fmt::{self, Display};

use super::among;
use crate::board::{CellSet, Digit, DigitSet, Grid, House, HouseSet};
use crate::step::{Drawing, Pattern, Role, notation};

/// Sets of candidates that share none, each with exactly one that is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truths {
    Cells(CellSet),
    /// The open `cells` that share a line and a box with one of four pivots.
    Ring {
        pivots: CellSet,
        cells: CellSet,
    },
    /// Each of the digits in each of some parallel lines that lacks it.
    Lines(HouseSet, DigitSet),
}

/// Truths that as many links cover. A link is a digit in a house, or a cell, and has at most one true candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RankZero {
    pub(crate) truths: Truths,
    /// By digit.
    pub(crate) house_links: [HouseSet; 9],
    pub(crate) cell_links: CellSet,
}

impl RankZero {
    /// Each house with a link, and the digits of its links.
    fn by_house(&self) -> impl Iterator<Item = (House, DigitSet)> + Clone {
        let digits = |house| Digit::all().filter(|&digit| self.house_links[digit].contains(house)).collect();
        House::all().map(move |house| (house, digits(house))).filter(|(_, digits): &(_, DigitSet)| !digits.is_empty())
    }
}

impl Pattern for RankZero {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        let (cells, digits) = match self.truths {
            Truths::Cells(cells) | Truths::Ring { cells, .. } => (cells, DigitSet::ALL),
            Truths::Lines(lines, digits) => (lines.cells(), digits),
        };
        drawing.shade(self.by_house().flat_map(|(house, _)| house.cells()).collect(), Role::Support);
        drawing.shade(cells, Role::Pattern);
        // A candidate's colour tells whether a row, a column, a box or its cell covers it.
        for (house, linked) in self.by_house() {
            drawing.mark(among(grid, cells & house.cells(), linked & digits), Role::Set(house.index() / 9));
        }
        drawing.mark(among(grid, self.cell_links, digits), Role::Set(3));
    }
}

impl Display for RankZero {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.truths {
            Truths::Cells(cells) => write!(f, "cells {}", notation::cells(cells)),
            Truths::Ring { pivots, cells } => {
                write!(f, "pivots {}, cells {}", notation::cells(pivots), notation::cells(cells))
            }
            Truths::Lines(lines, digits) => write!(f, "digits {digits} in {lines}"),
        }?;
        let count = self.house_links.iter().map(|houses| houses.len()).sum::<usize>() + self.cell_links.len();
        write!(f, "; {count} truths and links:")?;
        self.by_house().try_for_each(|(house, digits)| write!(f, " {digits}{}", HouseSet::of(house)))?;
        self.cell_links.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

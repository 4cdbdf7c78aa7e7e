//! Proofs made of sets of cells: almost locked sets, Sue de Coq and subset exclusion.

use std::fmt::{self, Display};

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::{Drawing, Role, notation};

/// Cells with their digits, as `r1c23 {259}`.
fn with_digits((cells, digits): (CellSet, DigitSet)) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{} {{{digits}}}", notation::cells(cells)))
}

fn draw_restricted(grid: &Grid, drawing: &mut Drawing, digit: Digit, sets: [CellSet; 2]) {
    let [from, to] = sets.map(|cells| CandidateSet::of(digit, cells & grid.positions(digit)));
    drawing.mark(from | to, Role::Extra);
    drawing.link(from, to, false);
}

/// Almost locked sets, each joined to the next by a restricted common candidate.
#[derive(Clone, Debug)]
pub(crate) struct AlsSequence {
    pub(crate) sets: Vec<(CellSet, DigitSet)>,
    /// One fewer than the sets.
    pub(crate) restricted: Vec<Digit>,
}

impl AlsSequence {
    pub(super) fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        self.sets.iter().enumerate().for_each(|(index, set)| drawing.shade(set.0, Role::Set(index)));
        for (pair, &digit) in self.sets.windows(2).zip(&self.restricted) {
            draw_restricted(grid, drawing, digit, [pair[0].0, pair[1].0]);
        }
    }
}

impl Display for AlsSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &set) in self.sets.iter().enumerate() {
            write!(f, "{}", with_digits(set))?;
            self.restricted.get(index).map_or(Ok(()), |digit| write!(f, " -{digit}- "))?;
        }
        Ok(())
    }
}

/// Two almost locked sets with two restricted common candidates, which lock both.
#[derive(Clone, Debug)]
pub(crate) struct AlsPair {
    pub(crate) sets: [(CellSet, DigitSet); 2],
    pub(crate) restricted: [Digit; 2],
}

impl AlsPair {
    pub(super) fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        self.sets.iter().enumerate().for_each(|(index, set)| drawing.shade(set.0, Role::Set(index)));
        for digit in self.restricted {
            draw_restricted(grid, drawing, digit, self.sets.map(|set| set.0));
        }
    }
}

impl Display for AlsPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([one, other], [x, y]) = (self.sets.map(with_digits), self.restricted);
        write!(f, "{one} -{x},{y}- {other}, doubly linked")
    }
}

/// A stem cell, and for each of its digits an almost locked set that the digit would lock.
#[derive(Clone, Debug)]
pub(crate) struct Blossom {
    pub(crate) stem: Cell,
    pub(crate) petals: Vec<(Digit, (CellSet, DigitSet))>,
}

impl Blossom {
    pub(super) fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        drawing.shade(CellSet::of(self.stem), Role::Pattern);
        for (index, &(digit, (cells, _))) in self.petals.iter().enumerate() {
            drawing.shade(cells, Role::Set(index));
            draw_restricted(grid, drawing, digit, [CellSet::of(self.stem), cells]);
        }
    }
}

impl Display for Blossom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stem {}", self.stem)?;
        self.petals.iter().try_for_each(|&(digit, petal)| write!(f, "; {digit} locks {}", with_digits(petal)))
    }
}

/// Cells of a box-line intersection, with other cells of the line and of the box.
#[derive(Clone, Debug)]
pub(crate) struct SueDeCoq {
    pub(crate) line: House,
    pub(crate) block: House,
    pub(crate) crossing: (CellSet, DigitSet),
    pub(crate) in_line: (CellSet, DigitSet),
    pub(crate) in_block: (CellSet, DigitSet),
}

impl SueDeCoq {
    pub(super) fn draw(&self, _: &Grid, drawing: &mut Drawing) {
        drawing.shade(self.crossing.0, Role::Pattern);
        drawing.shade(self.in_line.0, Role::Set(0));
        drawing.shade(self.in_block.0, Role::Set(1));
    }
}

impl Display for SueDeCoq {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [crossing, in_line, in_block] = [self.crossing, self.in_line, self.in_block].map(with_digits);
        write!(f, "{crossing} with {in_line} in {} and {in_block} in {}", self.line, self.block)
    }
}

/// Every assignment of the stem that uses a removed candidate repeats a digit or starves a leaf.
#[derive(Clone, Debug)]
pub(crate) struct Exclusion {
    pub(crate) stem: CellSet,
    pub(crate) leaves: Vec<(CellSet, DigitSet)>,
}

impl Exclusion {
    pub(super) fn draw(&self, _: &Grid, drawing: &mut Drawing) {
        self.leaves.iter().enumerate().for_each(|(index, leaf)| drawing.shade(leaf.0, Role::Set(index)));
        drawing.shade(self.stem, Role::Pattern);
    }
}

impl Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stem {}", notation::joined(self.stem, " "))?;
        self.leaves.iter().try_for_each(|&leaf| write!(f, "; leaf {}", with_digits(leaf)))
    }
}

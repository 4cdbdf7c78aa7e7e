//! Almost locked sets and Sue de Coq.

use std::fmt::{self, Display};

use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::{Drawing, Pattern, Role, notation};

/// Cells with their digits, as `r1c23 {259}`.
pub(super) fn with_digits((cells, digits): (CellSet, DigitSet)) -> impl Display {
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
    /// A second restricted digit of two sets, which locks both.
    pub(crate) second: Option<Digit>,
}

impl Pattern for AlsSequence {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
        self.sets.iter().enumerate().for_each(|(index, set)| drawing.shade(set.0, Role::Set(index)));
        for (pair, &digit) in self.sets.windows(2).cycle().zip(self.restricted.iter().chain(&self.second)) {
            draw_restricted(grid, drawing, digit, [pair[0].0, pair[1].0]);
        }
    }
}

impl Display for AlsSequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (&[one, other], [x], Some(y)) = (&self.sets[..], &self.restricted[..], self.second) {
            return write!(f, "{} -{x},{y}- {}, doubly linked", with_digits(one), with_digits(other));
        }
        for (index, &set) in self.sets.iter().enumerate() {
            write!(f, "{}", with_digits(set))?;
            self.restricted.get(index).map_or(Ok(()), |digit| write!(f, " -{digit}- "))?;
        }
        Ok(())
    }
}

/// A stem cell, and for each of its digits an almost locked set that the digit would lock.
#[derive(Clone, Debug)]
pub(crate) struct Blossom {
    pub(crate) stem: Cell,
    pub(crate) petals: Vec<(Digit, (CellSet, DigitSet))>,
}

impl Pattern for Blossom {
    fn draw(&self, grid: &Grid, drawing: &mut Drawing) {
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

impl Pattern for SueDeCoq {
    fn draw(&self, _: &Grid, drawing: &mut Drawing) {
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

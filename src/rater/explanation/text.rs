//! An explanation for a person.

use std::fmt::{self, Formatter};

use super::{Explanation, listed};
use crate::board::{Cell, Grid};
use crate::step::notation;

/// Before which steps a text shows the candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum GridsShown {
    /// Before every step
    All,
    /// Before each step that is harder than a single
    Hard,
    /// Never
    None,
}

impl Explanation {
    #[doc(hidden)]
    pub fn to_text(&self, grids: GridsShown) -> String {
        fmt::from_fn(|f| write(f, self, grids)).to_string()
    }
}

fn write(f: &mut Formatter<'_>, explanation: &Explanation, grids: GridsShown) -> fmt::Result {
    if let Some(puzzle) = &explanation.puzzle {
        writeln!(f, "{puzzle}")?;
    }
    let (rating, steps) = (explanation.rating(), explanation.steps());
    for (number, step) in (1..).zip(steps) {
        if grids == GridsShown::All || (grids == GridsShown::Hard && (step.is_hard || number == 1)) {
            writeln!(f, "\n{}", board(&step.grid))?;
        }
        writeln!(f, "{number:>3}. {} ({}): {}", step.technique, listed(&step.weight), step.conclusions().trim())?;
        step.proof.lines().try_for_each(|line| writeln!(f, "     {line}"))?;
    }
    if let Some(last) = explanation.last().filter(|_| grids != GridsShown::None) {
        writeln!(f, "\n{}", board(&last))?;
    }
    match rating.note() {
        None => {
            writeln!(f, "{}: {}, steps {}", listed(&explanation.scale), listed(&explanation.figures()), steps.len())
        }
        Some(note) => writeln!(f, "{}: {note}", rating.status()),
    }
}

/// The usual candidate grid, which the program also reads. A cell with one digit is filled, or is a naked single.
fn board(grid: &Grid) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let text = |cell| grid.value(cell).map_or_else(|| grid.candidates(cell).to_string(), |digit| digit.to_string());
        let width = |column| (0..9).map(|row| text(Cell::at(row, column)).len()).max().unwrap_or(1);
        let widths: [usize; 9] = std::array::from_fn(width);
        let stacks = widths.chunks(3).map(|stack| "-".repeat(stack.iter().sum::<usize>() + 6));
        let rule = format!("+{}+", notation::joined(stacks, "+"));
        for row in 0..9 {
            if row % 3 == 0 {
                writeln!(f, "{rule}")?;
            }
            for (column, width) in widths.into_iter().enumerate() {
                write!(f, "{} {:width$} ", if column % 3 == 0 { "|" } else { "" }, text(Cell::at(row, column)))?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{rule}")
    })
}

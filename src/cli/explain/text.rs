//! An explanation for a person.

use std::fmt::{self, Formatter};

use super::path::{Explanation, Figures, Stage};
use crate::board::{Cell, Grid};
use crate::rater::Status;
use crate::step::notation;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Grids {
    /// Before every step
    All,
    /// Before each step that is harder than a single
    Hard,
    /// Never
    None,
}

pub(super) fn render(explanation: &Explanation, grids: Grids) -> String {
    fmt::from_fn(|f| write(f, explanation, grids)).to_string()
}

fn write(f: &mut Formatter<'_>, explanation: &Explanation, grids: Grids) -> fmt::Result {
    let Explanation { puzzle, scale, status, note, rating, stages, last } = explanation;
    if let Some(puzzle) = puzzle {
        writeln!(f, "{puzzle}")?;
    }
    for (index, stage) in stages.iter().enumerate() {
        if grids == Grids::All || (grids == Grids::Hard && (stage.is_hard || index == 0)) {
            writeln!(f, "\n{}", board(&stage.grid))?;
        }
        write_stage(f, index + 1, stage)?;
    }
    if let Some(last) = last.as_ref().filter(|_| grids != Grids::None) {
        writeln!(f, "\n{}", board(last))?;
    }
    match status {
        Status::Ok => writeln!(f, "{}: {}, steps {}", list(scale), list(rating), stages.len()),
        _ => writeln!(f, "{}: {note}", status.name()),
    }
}

fn write_stage(f: &mut Formatter<'_>, number: usize, stage: &Stage) -> fmt::Result {
    let conclusions = format!("{} {}", notation::placements(&stage.placements), notation::removals(&stage.removals));
    writeln!(f, "{number:>3}. {} ({}): {}", stage.technique, list(&stage.weight), conclusions.trim())?;
    stage.proof.lines().try_for_each(|line| writeln!(f, "     {line}"))
}

pub(super) fn list(figures: &Figures) -> impl fmt::Display {
    notation::joined(figures.iter().map(|(name, figure)| format!("{name} {figure}")), ", ")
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

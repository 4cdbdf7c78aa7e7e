//! Avoidable rectangles: deadly patterns in which some corners are already solved.

use super::opposite_corners;
use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::step::patterns::uniqueness::{Deadly, Escape};
use crate::step::{Deduction, Scan, Sink, Technique, Uniqueness};
use crate::techniques::Context;
use crate::techniques::index::accelerated;

/// Whether two cells are opposite corners of a rectangle in two boxes.
#[inline(always)]
fn are_opposite(p: Cell, q: Cell) -> bool {
    p.row() != q.row() && p.column() != q.column() && (p.row() / 3 == q.row() / 3) != (p.column() / 3 == q.column() / 3)
}

pub(crate) fn three_solved(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    if cx.uniqueness < Uniqueness::OfGivens {
        return Ok(());
    }
    let (grid, wide) = (cx.grid, cx.limits.wide_avoidable);
    accelerated!(cx.scratch.isa, {
        let derived = !grid.givens() - grid.open();
        for target in if wide { grid.open() } else { grid.bivalue_cells() } {
            let opposites = derived & opposite_corners(target, derived);
            if opposites.is_empty() {
                continue;
            }
            for a in grid.candidates(target) {
                for opposite in grid.placed(a) & opposites {
                    let both = CellSet::of(Cell::at(target.row(), opposite.column()))
                        .with(Cell::at(opposite.row(), target.column()));
                    if let Some(b) = Digit::all().find(|&b| both.is_subset_of(grid.placed(b))) {
                        let (corners, digits) = (both.with(target).with(opposite), DigitSet::of(a).with(b));
                        let proof = || Deadly { corners, digits, escape: Escape::OneCorner(target) };
                        sink.report(
                            Deduction::remove_digit(Technique::AvoidableRectangle1, a, CellSet::of(target)),
                            proof,
                        )?;
                    }
                }
            }
        }
        Ok(())
    })
}

pub(crate) fn two_solved(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    if cx.uniqueness < Uniqueness::OfGivens {
        return Ok(());
    }
    let (grid, wide) = (cx.grid, cx.limits.wide_avoidable);
    accelerated!(cx.scratch.isa, {
        let solved_as = |digit| grid.placed(digit) - grid.givens();
        let mut bivalue = grid.bivalue_cells();
        for p in bivalue {
            bivalue.remove(p);
            for q in bivalue & if wide { p.peers() } else { p.houses()[2].cells() } {
                let Some(extra) = (grid.candidates(p) & grid.candidates(q)).only() else { continue };
                // The side of the rectangle that leaves each cell is the line that they do not share.
                let side = match (p.row() == q.row(), p.column() == q.column()) {
                    (true, _) => 1,
                    (_, true) => 0,
                    _ => continue,
                };
                let [Some(a), Some(b)] = [p, q].map(|cell| grid.candidates(cell).without(extra).first()) else {
                    continue;
                };
                let opposite_p = (solved_as(a) & q.houses()[side].cells()).first();
                let opposite_q = (solved_as(b) & p.houses()[side].cells()).first();
                if let (Some(r), Some(s)) = (opposite_p, opposite_q)
                    && r.houses()[1 - side] == s.houses()[1 - side]
                    && are_opposite(p, r)
                {
                    let (corners, digits) = (CellSet::from_iter([p, q, r, s]), DigitSet::of(a).with(b));
                    let struck = grid.positions(extra) & p.peers() & q.peers();
                    let proof = || Deadly { corners, digits, escape: Escape::SharedExtra(extra) };
                    sink.report(Deduction::remove_digit(Technique::AvoidableRectangle2, extra, struck), proof)?;
                }
            }
        }
        Ok(())
    })
}

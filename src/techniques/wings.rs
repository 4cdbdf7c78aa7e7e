//! The XY-, XYZ- and W-wing.

use super::Context;
use crate::board::{Cell, CellSet, Digit, Grid};
use crate::step::patterns::{WWing, Wing};
use crate::step::{Deduction, Flow, Proof, Sink, Technique};

/// XY-wings or XYZ-wings.
#[inline(always)]
pub(super) fn find_pivoted(technique: Technique, grid: &Grid, sink: &mut Sink) -> Flow {
    let [_, over_one, over_two, over_three] = grid.cells_with_more_than();
    let bivalue = over_one - over_two;
    let pivot_holds_digit = technique == Technique::XyzWing;
    for pivot in if pivot_holds_digit { over_two - over_three } else { bivalue } {
        let pivot_digits = grid.candidates(pivot);
        let mut pincers = bivalue & pivot.peers();
        for left in pincers {
            pincers.remove(left);
            let left_digits = grid.candidates(left);
            if (left_digits | pivot_digits).len() != 3 {
                continue;
            }
            // The other pincer has the pivot's digit that this one lacks, and one of this one's.
            let Some(y) = (pivot_digits - left_digits).only() else { continue };
            for digit in if pivot_holds_digit { left_digits } else { left_digits - pivot_digits } {
                let mut seen = grid.positions(digit) & left.peers();
                if pivot_holds_digit {
                    seen &= pivot.peers();
                }
                for right in pincers & grid.positions(y) & grid.positions(digit) {
                    let struck = seen & right.peers();
                    if let (false, Some(x)) = (struck.is_empty(), left_digits.without(digit).first()) {
                        let wing = Wing { pivot, pivot_digits, pincers: [left, right], links: [x, y], digit };
                        sink.report(Deduction::remove_digit(technique, digit, struck), || Proof::Wing(wing))?;
                    }
                }
            }
        }
    }
    Ok(())
}

#[inline(always)]
pub(super) fn find_w_wings(cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    let grid = cx.grid;
    let mut bivalue = grid.bivalue_cells();
    for x in bivalue {
        bivalue.remove(x);
        let mut digits = grid.candidates(x).iter();
        let (Some(a), Some(b)) = (digits.next(), digits.next()) else { continue };
        for y in bivalue & grid.positions(a) & grid.positions(b) {
            for (digit, link) in [(a, b), (b, a)] {
                let struck = grid.positions(digit) & x.peers() & y.peers();
                if !struck.is_empty()
                    && let Some(bridge) = bridge(grid, link, [x, y])
                {
                    let proof = || Proof::WWing(WWing { ends: [x, y], bridge, link, digit });
                    sink.report(Deduction::remove_digit(Technique::WWing, digit, struck), proof)?;
                }
            }
        }
    }
    Ok(())
}

/// A conjugate pair on `link` with a cell in sight of each end.
#[inline(always)]
fn bridge(grid: &Grid, link: Digit, [x, y]: [Cell; 2]) -> Option<[Cell; 2]> {
    let positions = grid.positions(link);
    let landings: CellSet = (positions & y.peers()).without(x);
    for p in (positions & x.peers()).without(y) {
        for house in p.houses() {
            let others = (positions & house.cells()).without(p);
            if others.intersects(landings)
                && let Some(q) = others.only()
            {
                return Some([p, q]);
            }
        }
    }
    None
}

//! The XY-, XYZ- and W-wing.

pub(super) mod styles;

use crate::base::simd::dispatch;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid};
use crate::step::patterns::wings::{WWing, Wing};
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;

/// The lowest and the highest digit of a set that is not empty.
#[inline(always)]
pub(super) fn extremes(digits: DigitSet) -> [Digit; 2] {
    [Digit::from_index(digits.bits().trailing_zeros() as usize), Digit::from_index(digits.bits().ilog2() as usize)]
}

pub(super) fn xy(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    accelerated!(cx.scratch.isa, {
        let bivalue = grid.bivalue_cells();
        for pivot in bivalue {
            let pivot_digits = grid.candidates(pivot);
            let [x, y] = extremes(pivot_digits);
            let pincers = bivalue & pivot.peers() & (grid.positions(x) ^ grid.positions(y));
            for left in pincers & grid.positions(x) {
                let [digit, _] = extremes(grid.candidates(left).without(x));
                for right in pincers & grid.positions(y) & grid.positions(digit) {
                    let wing = Wing { pivot, pivot_digits, pincers: [left, right], links: [x, y], digit };
                    report(Technique::XyWing, wing, grid.positions(digit), sink)?;
                }
            }
        }
        Ok(())
    })
}

pub(super) fn xyz(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    accelerated!(cx.scratch.isa, {
        let [_, over_one, over_two, over_three] = grid.cells_with_more_than();
        for pivot in over_two - over_three {
            let pivot_digits = grid.candidates(pivot);
            let [low, high] = extremes(pivot_digits);
            let [middle, _] = extremes(pivot_digits.without(low));
            let [a, b, c] =
                [low, middle, high].map(|digit| grid.positions(digit) & (over_one - over_two) & pivot.peers());
            for (digit, links, lefts, rights) in [
                (low, [middle, high], a & b, a & c),
                (middle, [low, high], a & b, b & c),
                (high, [low, middle], a & c, b & c),
            ] {
                if lefts.is_empty() | rights.is_empty() {
                    continue;
                }
                for (left, right) in lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right))) {
                    let wing = Wing { pivot, pivot_digits, pincers: [left, right], links, digit };
                    report(Technique::XyzWing, wing, grid.positions(digit) & pivot.peers(), sink)?;
                }
            }
        }
        Ok(())
    })
}

pub(super) fn w(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    dispatch!(cx.scratch.isa, simd => {
        let places = cx.places();
        let mut bivalue = grid.bivalue_cells();
        for x in bivalue {
            bivalue.remove(x);
            let [a, b] = extremes(grid.candidates(x));
            for y in bivalue & grid.positions(a) & grid.positions(b) {
                for (digit, link) in [(a, b), (b, a)] {
                    let struck = grid.positions(digit) & x.peers() & y.peers();
                    let may_be_bridged = !places.conjugate_houses_in_sight(simd, link, [x, y]).is_empty();
                    if may_be_bridged & !struck.is_empty()
                        && let Some(bridge) = bridge(grid, link, [x, y])
                    {
                        let proof = || WWing { ends: [x, y], bridge, link, digit };
                        sink.report(Deduction::remove_digit(Technique::WWing, digit, struck), proof)?;
                    }
                }
            }
        }
        Ok(())
    })
}

/// Removes the wing's digit from those of `targets` that see both pincers.
#[inline(always)]
fn report(technique: Technique, wing: Wing, targets: CellSet, sink: &mut Sink) -> Scan {
    let struck = targets & wing.pincers[0].peers() & wing.pincers[1].peers();
    if struck.is_empty() {
        return Ok(());
    }
    sink.report(Deduction::remove_digit(technique, wing.digit, struck), || wing)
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

//! Two conjugate pairs on one digit, and the empty rectangle.

use crate::board::{Cell, CellSet, House, HouseKind, HouseSet};
use crate::step::patterns::single_digit::{EmptyRectangle, Turbot};
use crate::step::{Deduction, Goal, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        let ranks = technique == Technique::TurbotFish && sink.goal() == Goal::One;
        let mut best: Option<(CellSet, Turbot)> = None;
        let report = |sink: &mut Sink, struck, turbot: Turbot| {
            sink.report(Deduction::remove_digit(technique, turbot.digit, struck), || turbot)
        };
        for digit in cx.digits_with_targets() {
            let targets = cx.single_digit_targets(digit);
            let places = cx.places();
            let mut houses = places.conjugate_houses(digit);
            if technique != Technique::TurbotFish {
                houses -= HouseSet::BLOCKS;
            }
            for first in houses.iter() {
                houses -= HouseSet::of(first);
                let [a, b] = places.pair(first, digit);
                for (p, q) in [(a, b), (b, a)] {
                    let seen = targets & p.peers();
                    if seen.is_empty() {
                        continue;
                    }
                    for second in houses.iter() {
                        let [c, d] = places.pair(second, digit);
                        for (r, s) in [(c, d), (d, c)] {
                            let struck = seen & s.peers();
                            let turbot = Turbot { digit, cells: [p, q, r, s], houses: [first, second] };
                            if struck.is_empty()
                                || !q.sees(r)
                                || p == r
                                || p == s
                                || q == s
                                || !is_of(technique, &turbot)
                            {
                                continue;
                            }
                            if !ranks {
                                report(sink, struck, turbot)?;
                            } else if best.is_none_or(|(most, _)| struck.len() > most.len()) {
                                best = Some((struck, turbot));
                            }
                        }
                    }
                }
            }
        }
        best.map_or(Ok(()), |(struck, turbot)| report(sink, struck, turbot))
    })
}

fn is_of(technique: Technique, turbot: &Turbot) -> bool {
    let Turbot { cells: [p, q, r, s], houses: [first, second], .. } = *turbot;
    let across = |cell: Cell| if first.kind() == HouseKind::Row { cell.column() } else { cell.row() };
    match technique {
        Technique::Skyscraper => first.kind() == second.kind() && across(q) == across(r) && across(p) != across(s),
        Technique::TwoStringKite => first.kind() != second.kind() && q.block() == r.block(),
        _ => true,
    }
}

pub(crate) fn empty_rectangle(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        let fewest = if cx.limits.two_candidate_rectangles { 2 } else { 3 };
        for digit in cx.digits_with_targets() {
            let targets = cx.single_digit_targets(digit);
            let positions = cx.grid.positions(digit);
            let places = cx.places();
            for line in (places.conjugate_houses(digit) - HouseSet::BLOCKS).iter() {
                let [a, b] = places.pair(line, digit);
                let is_column = line.kind() == HouseKind::Column;
                for (near, far) in [(a, b), (b, a)].into_iter().filter(|_| a.block() != b.block()) {
                    let across = if is_column { House::row(far.row()) } else { House::column(far.column()) };
                    for target in (targets & across.cells()) - far.houses()[2].cells() {
                        let crossing = if is_column {
                            Cell::at(near.row(), target.column())
                        } else {
                            Cell::at(target.row(), near.column())
                        };
                        let [row, column, block] = crossing.houses().map(House::cells);
                        let inside = positions & block;
                        let is_cross = inside.is_subset_of(row | column)
                            && !inside.is_subset_of(row)
                            && !inside.is_subset_of(column);
                        if is_cross && inside.len() >= fewest {
                            let proof = || EmptyRectangle { digit, crossing, pair: [near, far] };
                            sink.report(
                                Deduction::remove_digit(Technique::EmptyRectangle, digit, CellSet::of(target)),
                                proof,
                            )?;
                        }
                    }
                }
            }
        }
        Ok(())
    })
}

//! Checks the turbot family and colouring.

use super::{Inference, Licence, Ruling, are_conjugate, ensure, places};
use crate::board::{Cell, CellSet, Digit, Grid, House, HouseKind};
use crate::step::Technique;
use crate::step::patterns::single_digit::{Cluster, ColourRule, Colouring, EmptyRectangle, Turbot};

pub(super) fn turbot(Inference { grid, technique, .. }: Inference<'_>, &proof: &Turbot) -> Ruling<Licence> {
    use HouseKind::{Column, Row};
    let Turbot { digit, cells: [p, q, r, s], houses } = proof;
    ensure!(CellSet::from_iter([p, q, r, s]).len() == 4, "the four cells are not different");
    for (house, pair) in houses.into_iter().zip([[p, q], [r, s]]) {
        ensure!(
            places(grid, digit, house)? == CellSet::from_iter(pair),
            "{pair:?} is not the pair of {digit} in {house}"
        );
    }
    ensure!(q.sees(r), "{q} does not see {r}");
    let fits = match (technique, houses.map(House::kind)) {
        (Technique::Skyscraper, [Row, Row]) => q.column() == r.column() && p.column() != s.column(),
        (Technique::Skyscraper, [Column, Column]) => q.row() == r.row() && p.row() != s.row(),
        (Technique::TwoStringKite, [Row, Column] | [Column, Row]) => q.block() == r.block(),
        _ => technique == Technique::TurbotFish,
    };
    ensure!(fits, "the chain is not a {technique}");
    Ok(Licence::remove([digit], p.peers() & s.peers()))
}

pub(super) fn empty_rectangle(Inference { grid, .. }: Inference<'_>, &proof: &EmptyRectangle) -> Ruling<Licence> {
    let EmptyRectangle { digit, crossing, pair: [near, far] } = proof;
    let [row, column, block] = crossing.houses();
    let inside = places(grid, digit, block)?;
    ensure!(inside.is_subset_of(row.cells() | column.cells()), "{block} has a {digit} off {row} and {column}");
    let arms = inside.without(crossing);
    ensure!(arms.intersects(row.cells()) && arms.intersects(column.cells()), "an arm of the cross is empty");
    let on_row = near.row() == crossing.row();
    ensure!(on_row || near.column() == crossing.column(), "{near} is on neither line of the cross");
    let (line, target) = if on_row {
        (House::column(near.column()), Cell::at(far.row(), crossing.column()))
    } else {
        (House::row(near.row()), Cell::at(crossing.row(), far.column()))
    };
    ensure!(near != far && places(grid, digit, line)? == CellSet::from_iter([near, far]), "{line} has no such pair");
    ensure!(!block.cells().contains(near) && !block.cells().contains(target), "the pair is too close to {block}");
    Ok(Licence::remove([digit], CellSet::of(target)))
}

/// Checks that conjugate pairs, each with one cell of either colour, connect the whole cluster.
fn cluster(grid: &Grid, digit: Digit, [a, b]: Cluster) -> Ruling {
    ensure!(!a.is_empty() && !b.is_empty() && !a.intersects(b), "the colours are empty or overlap");
    let mut reached: Vec<Cell> = a.iter().take(1).collect();
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        for other in if a.contains(cell) { b } else { a } {
            if !reached.contains(&other) && are_conjugate(grid, digit, cell, other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    ensure!(reached.len() == (a | b).len(), "conjugate pairs do not connect the cluster");
    Ok(())
}

fn seeing(colour: CellSet) -> CellSet {
    Cell::all().filter(|&cell| colour.iter().any(|member| member.sees(cell))).collect()
}

pub(super) fn colouring(Inference { grid, technique, .. }: Inference<'_>, &proof: &Colouring) -> Ruling<Licence> {
    let Colouring { digit, cluster: [a, not_a], rule } = proof;
    cluster(grid, digit, [a, not_a])?;
    let (named, cells) = match rule {
        ColourRule::Trap => (Technique::SimpleColouring, (seeing(a) & seeing(not_a)) - a - not_a),
        ColourRule::Wrap => {
            ensure!(a.intersects(seeing(a)), "the colour does not see itself");
            (Technique::SimpleColouring, a)
        }
        ColourRule::Bridge([b, not_b]) | ColourRule::Clash([b, not_b]) => {
            cluster(grid, digit, [b, not_b])?;
            ensure!(!(a | not_a).intersects(b | not_b), "the clusters overlap");
            ensure!(a.intersects(seeing(b)), "the first colours do not see each other");
            let is_clash = matches!(rule, ColourRule::Clash(_));
            ensure!(!is_clash || a.intersects(seeing(not_b)), "the colour does not see both others");
            (Technique::MultiColouring, if is_clash { a } else { seeing(not_a) & seeing(not_b) })
        }
    };
    ensure!(technique == named, "this is {named}");
    Ok(Licence::remove([digit], cells))
}

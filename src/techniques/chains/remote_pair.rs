//! Remote pairs: chains of four or more cells that all hold the same two digits.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::rules::StepRank;
use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House};
use crate::step::patterns::chains::{Bond, Chain, StrongLink};
use crate::step::{Deduction, Goal, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::accelerated;
use crate::techniques::wings::extremes;

/// A house holds at most two of the cells, or the position has no solution.
type PairPath = ArrayVec<Cell, 18>;

#[derive(Clone)]
struct RemotePair {
    digits: [Digit; 2],
    path: PairPath,
    removals: CandidateSet,
}

struct RemotePairSearch<'a> {
    grid: &'a Grid,
    sink: &'a mut Sink,
    most_cells: usize,
    digits: [Digit; 2],
    path: PairPath,
    best: Option<RemotePair>,
}

pub(crate) fn find(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, search(cx, sink))
}

#[inline(always)]
fn search(cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let (grid, most_cells) = (cx.grid, cx.limits.chain_links);
    let mut search =
        RemotePairSearch { grid, sink, most_cells, digits: Default::default(), path: PairPath::new(), best: None };
    let bivalue = grid.bivalue_cells();
    // By the lower digit: the higher ones that enough cells pair it with.
    let (mut counts, mut partners) = ([[0_u8; 9]; 9], [DigitSet::EMPTY; 9]);
    for cell in bivalue {
        let [one, other] = extremes(grid.candidates(cell));
        counts[one][other] += 1;
        partners[one] |= DigitSet::from_bits(u16::from(counts[one][other] >= 4) << other.index());
    }
    for one in Digit::all() {
        for other in partners[one] {
            let cells = bivalue & grid.positions(one) & grid.positions(other);
            if can_remove(cells, (grid.positions(one) | grid.positions(other)) - cells)
                && House::all().all(|house| (house.cells() & cells).len() <= 2)
            {
                cx.meter.tick(cells.len() as u64)?;
                search.digits = [one, other];
                cells.iter().try_for_each(|cell| search.extend(cell, cells, [CellSet::EMPTY; 2]))?;
            }
        }
    }
    search.best.take().map_or(Ok(()), |found| report(&found, sink))
}

/// Whether some cell of `others` sees both colours of a cluster of at least four `cells`, or a cluster has no colouring.
#[inline(always)]
fn can_remove(mut cells: CellSet, others: CellSet) -> bool {
    while let Some(seed) = cells.first() {
        let (mut frontier, mut size) = (CellSet::of(seed), 0);
        let (mut colours, mut seen) = ([CellSet::EMPTY; 2], [CellSet::EMPTY; 2]);
        while !frontier.is_empty() {
            cells -= frontier;
            size += frontier.len();
            colours = [colours[1], colours[0] | frontier];
            seen = [seen[1], frontier.iter().fold(seen[0], |seen, cell| seen | cell.peers())];
            frontier = seen[1] & cells;
        }
        let clashes = seen[0].intersects(colours[0]) || seen[1].intersects(colours[1]);
        if size >= 4 && (clashes || (seen[0] & seen[1]).intersects(others)) {
            return true;
        }
    }
    false
}

impl RemotePairSearch<'_> {
    /// `seen` holds the peers of the path's cells, for odd and even places in it.
    fn extend(&mut self, cell: Cell, unused: CellSet, mut seen: [CellSet; 2]) -> Scan {
        seen[self.path.len() % 2] |= cell.peers();
        self.path.push(cell);
        if self.path.len() >= 4 && self.path[0] < cell {
            self.consider(seen[0] & seen[1])?;
        }
        if self.path.len() < self.most_cells {
            let unused = unused.without(cell);
            (cell.peers() & unused).iter().try_for_each(|next| self.extend(next, unused, seen))?;
        }
        self.path.pop();
        Ok(())
    }

    fn consider(&mut self, victims: CellSet) -> Scan {
        let [one, other] = self.digits.map(|digit| CandidateSet::of(digit, victims & self.grid.positions(digit)));
        let found = RemotePair { digits: self.digits, path: self.path.clone(), removals: one | other };
        let rank = |found: &RemotePair| (StepRank::of(found.removals.iter()), Reverse(found.path.len()));
        if self.sink.goal() == Goal::All {
            return report(&found, self.sink);
        }
        if self.best.as_ref().is_none_or(|best| rank(&found) > rank(best)) {
            self.best = Some(found);
        }
        Ok(())
    }
}

fn report(found: &RemotePair, sink: &mut Sink) -> Scan {
    sink.report(Deduction::remove(Technique::RemotePair, found.removals), || {
        let links = found.path.iter().enumerate().map(|(at, &cell)| {
            let [from, to] = [at, at + 1].map(|turn| Candidate::new(cell, found.digits[turn % 2]).into());
            StrongLink { from, to, bond: Bond::Cell }
        });
        Chain { links: links.collect(), closed: false }
    })
}

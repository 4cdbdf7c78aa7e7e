//! Subset exclusion.
//!
//! Tables say which candidates cannot stand with one other, or with two. For one or two cells, they give the lanes
//! that no assignment of those cells leaves standing, and each of these completes a stem. The tables overlook that a
//! leaf must lie outside the stem, so a plain enumeration has the last word.

use arrayvec::ArrayVec;

use super::als_index::AlsIndex;
use super::lanes::{Lane, Lanes};
use super::{Position, Workspace, accelerated};
use crate::board::{Candidate, Cell, CellSet, DigitSet};
use crate::meter::Meter;
use crate::step::advanced::Exclusion;
use crate::step::{Deduction, Flow, Sink, Technique};

#[derive(Clone, Copy, Debug, Default)]
struct Row<const W: usize> {
    /// The candidates that repeat this one's digit in a house, or starve a leaf with it.
    excludes: Lanes<W>,
    /// The candidates of its digit with which it takes that digit from a set, where neither does alone.
    allies: Lanes<W>,
    /// All that it excludes together with some ally.
    excludes_with_allies: Lanes<W>,
    /// The cells of three candidates from which it takes its digit.
    weakens: CellSet,
    candidate: Candidate,
    /// Its rank among the candidates of its digit, and where its entries of [`Conflicts::with_ally`] start.
    rank: usize,
    first_ally: usize,
}

#[derive(Debug, Default)]
pub(super) struct Conflicts<const W: usize> {
    rows: Vec<Row<W>>,
    /// For two candidates of one digit, what they exclude together.
    with_ally: Vec<Lanes<W>>,
}

impl<const W: usize> Conflicts<W> {
    #[inline(always)]
    fn rebuild_for_cells(&mut self, position: &Position<'_, W>) {
        let (grid, numbering) = (position.grid, position.numbering);
        let [_, over_one, over_two, over_three] = grid.cells_with_more_than();
        self.rows.clear();
        for lane in 0..numbering.len() {
            let candidate @ Candidate { cell, digit } = numbering.candidate(lane);
            let weakens = cell.peers() & grid.positions(digit) & (over_two - over_three);
            self.rows.push(Row { excludes: numbering.seeing(cell, digit), weakens, candidate, ..Row::default() });
        }
        for cell in grid.open() - over_two {
            let mut digits = grid.candidates(cell).iter();
            let [one, other] = [digits.next(), digits.next()].map(|digit| digit.map(|d| numbering.seeing(cell, d)));
            let (one, other) = (one.unwrap_or_default(), other.filter(|_| over_one.contains(cell)));
            // A lone candidate starves under one stem cell, whatever the others hold.
            let other = other.unwrap_or(numbering.all());
            one.into_iter().for_each(|lane| self.rows[lane].excludes |= other);
            other.into_iter().for_each(|lane| self.rows[lane].excludes |= one);
        }
    }

    /// `starving` gets, for each occurrence, the candidates that starve a set once the occurrence is false.
    #[inline(always)]
    fn add_sets(&mut self, position: &Position<'_, W>, als: &AlsIndex<W>, starving: &mut Vec<Lanes<W>>) {
        starving.clear();
        starving.resize(als.occurrences.len(), Lanes::EMPTY);
        for set in als.sets.iter().filter(|set| set.digits.len() > 2) {
            for digit in set.digits {
                starving[set.occurrence(digit)] |= set.targets - position.numbering.of_digit[digit];
            }
        }
        for (occurrence, &starving) in als.occurrences.iter().zip(starving.iter()) {
            for lane in occurrence.targets {
                self.rows[lane].excludes |= starving;
            }
        }
    }

    #[inline(always)]
    fn add_allies(&mut self, position: &Position<'_, W>, als: &AlsIndex<W>, starving: &[Lanes<W>]) {
        let numbering = position.numbering;
        let mut entries = 0;
        for lanes in numbering.of_digit {
            for (rank, lane) in lanes.into_iter().enumerate() {
                (self.rows[lane].rank, self.rows[lane].first_ally) = (rank, entries);
                entries += lanes.len();
            }
        }
        self.with_ally.clear();
        self.with_ally.resize(entries, Lanes::EMPTY);
        for (occurrence, &starving) in als.occurrences.iter().zip(starving) {
            let Some(first) = occurrence.members.first() else { continue };
            let Candidate { cell, digit } = numbering.candidate(first);
            // One of the two allies sees the first member.
            let partial = numbering.seeing(cell, digit) - occurrence.targets - occurrence.members;
            for lane in if starving.is_empty() { Lanes::EMPTY } else { partial } {
                let peers = numbering.in_peers[self.rows[lane].candidate.cell];
                let mut allies = numbering.of_digit[digit] - peers - occurrence.targets - occurrence.members;
                for unseen in occurrence.members - peers {
                    allies &= numbering.in_peers[self.rows[unseen].candidate.cell];
                }
                for ally in allies {
                    for (one, other) in [(lane, ally), (ally, lane)] {
                        self.with_ally[self.rows[one].first_ally + self.rows[other].rank] |= starving;
                        self.rows[one].allies |= Lanes::of(other);
                        self.rows[one].excludes_with_allies |= starving;
                    }
                }
            }
        }
    }

    /// Those of `lanes` that cannot stand with both `one` and `other`.
    #[inline(always)]
    fn excluded(&self, position: &Position<'_, W>, one: Lane, other: Lane, lanes: Lanes<W>) -> Lanes<W> {
        let (first, second) = (&self.rows[one], &self.rows[other]);
        let mut excluded = first.excludes | second.excludes;
        if first.candidate.digit != second.candidate.digit {
            for cell in first.weakens & second.weakens {
                for digit in
                    position.grid.candidates(cell).without(first.candidate.digit).without(second.candidate.digit)
                {
                    excluded |= position.numbering.seeing(cell, digit);
                }
            }
            for (row, third) in [(first, other), (second, one)] {
                let allies = (row.allies & lanes) - excluded;
                if !allies.is_empty() & row.excludes_with_allies.contains(third) {
                    for ally in allies {
                        if self.with_ally[row.first_ally + self.rows[ally].rank].contains(third) {
                            excluded |= Lanes::of(ally);
                        }
                    }
                }
            }
        } else if first.allies.contains(other) {
            excluded |= self.with_ally[first.first_ally + second.rank];
        }
        excluded & lanes
    }
}

type Assignment = ArrayVec<Candidate, 3>;

/// Why an assignment is struck out.
enum Strike {
    Repeat,
    Starves(CellSet, DigitSet),
}

struct Search<'a, const W: usize> {
    technique: Technique,
    position: &'a Position<'a, W>,
    /// Present if sets may be leaves.
    als: Option<&'a AlsIndex<W>>,
    /// The cells of at most three candidates.
    small_cells: CellSet,
    removed: Lanes<W>,
    meter: &'a mut Meter,
    sink: &'a mut Sink,
}

pub(super) fn find<const W: usize>(
    technique: Technique,
    position: &Position<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Flow {
    let (isa, with_sets) = (position.isa, technique == Technique::SubsetExclusionAls);
    if with_sets {
        workspace.update_als(position, meter)?;
    }
    let Workspace { als, exclusion: conflicts, table: starving, .. } = workspace;
    accelerated!(isa, conflicts.rebuild_for_cells(position));
    if with_sets {
        accelerated!(isa, als.index_targets(position.numbering.len()));
        accelerated!(isa, conflicts.add_sets(position, als, starving));
    }
    let small_cells = position.grid.open() - position.grid.cells_with_more_than::<4>()[3];
    let als = with_sets.then_some(&*als);
    let mut search = Search { technique, position, als, small_cells, removed: Lanes::EMPTY, meter, sink };
    if technique != Technique::AlignedTripleExclusion {
        accelerated!(isa, search.pairs(conflicts))?;
    }
    if let Some(als) = als {
        accelerated!(isa, conflicts.add_allies(position, als, starving));
    }
    if technique != Technique::AlignedPairExclusion {
        accelerated!(isa, search.triples(conflicts))?;
    }
    Ok(())
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn pairs(&mut self, conflicts: &Conflicts<W>) -> Flow {
        let numbering = self.position.numbering;
        for cell in self.position.grid.open() {
            let mut lanes = match self.technique {
                Technique::AlignedPairExclusion => numbering.in_peers[cell],
                _ => numbering.all() - numbering.in_cell[cell],
            };
            for lane in numbering.in_cell[cell] {
                lanes &= conflicts.rows[lane].excludes;
            }
            self.complete_stems(CellSet::of(cell), lanes)?;
        }
        Ok(self.meter.tick(2)?)
    }

    #[inline(always)]
    fn triples(&mut self, conflicts: &Conflicts<W>) -> Flow {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        let is_aligned = self.technique == Technique::AlignedTripleExclusion;
        let lanes_of = |cell: Cell| {
            let first = grid.candidates(cell).first().map_or(0, |digit| numbering.lane(cell, digit));
            first..first + grid.candidates(cell).len()
        };
        let mut later = grid.open();
        for one in grid.open() {
            later.remove(one);
            let ones = lanes_of(one);
            'stems: for other in if is_aligned { later & one.peers() } else { later } {
                let mut lanes = numbering.all() - numbering.in_cell[one] - numbering.in_cell[other] - self.removed;
                if is_aligned {
                    let shared = one.houses().into_iter().filter(|house| house.cells().contains(other));
                    lanes &= shared.fold(Lanes::EMPTY, |all, house| all | numbering.in_house[house]);
                }
                for first in ones.clone() {
                    for second in lanes_of(other) {
                        if !conflicts.rows[first].excludes.contains(second) {
                            lanes = conflicts.excluded(self.position, first, second, lanes);
                            if lanes.is_empty() {
                                continue 'stems;
                            }
                        }
                    }
                }
                self.complete_stems(CellSet::of(one).with(other), lanes)?;
            }
            self.meter.tick(1)?;
        }
        Ok(())
    }

    /// Adds the cell of each lane to the stem, and reports those that do exclude the lane.
    #[inline(always)]
    fn complete_stems(&mut self, part: CellSet, lanes: Lanes<W>) -> Flow {
        for lane in lanes {
            if !self.removed.contains(lane) {
                self.try_stem(part, lane)?;
            }
        }
        Ok(())
    }

    fn try_stem(&mut self, part: CellSet, lane: Lane) -> Flow {
        let numbering = self.position.numbering;
        let stem = part.with(numbering.candidate(lane).cell);
        self.meter.tick(1)?;
        if !self.is_excluded(stem, lane, &mut |_| {}) {
            return Ok(());
        }
        let mut removals = Lanes::of(lane);
        for other in numbering.in_cells(stem) - removals {
            if self.is_excluded(stem, other, &mut |_| {}) {
                removals |= Lanes::of(other);
            }
        }
        self.removed |= removals;
        let mut sink = std::mem::take(self.sink);
        let flow = sink.report(Deduction::remove(self.technique, numbering.candidates(removals)), || {
            let mut leaves = Vec::new();
            for lane in removals {
                self.is_excluded(stem, lane, &mut |strike| match strike {
                    Strike::Starves(cells, digits) if !leaves.contains(&(cells, digits)) => {
                        leaves.push((cells, digits))
                    }
                    _ => {}
                });
            }
            Exclusion { stem, leaves }.into()
        });
        *self.sink = sink;
        flow
    }

    fn is_excluded(&self, stem: CellSet, lane: Lane, struck: &mut dyn FnMut(Strike)) -> bool {
        let candidate = self.position.numbering.candidate(lane);
        self.strikes_all(stem, &mut [candidate].into_iter().collect(), stem.without(candidate.cell), struck)
    }

    /// Whether every way to extend the assignment to the `unassigned` cells is struck out.
    fn strikes_all(
        &self,
        stem: CellSet,
        assignment: &mut Assignment,
        unassigned: CellSet,
        struck: &mut dyn FnMut(Strike),
    ) -> bool {
        let Some(cell) = unassigned.first() else { return self.strike(stem, assignment).map(struck).is_some() };
        self.position.grid.candidates(cell).iter().all(|digit| {
            assignment.push(Candidate::new(cell, digit));
            let strikes = self.strikes_all(stem, assignment, unassigned.without(cell), struck);
            assignment.pop();
            strikes
        })
    }

    fn strike(&self, stem: CellSet, assignment: &Assignment) -> Option<Strike> {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        let (mut taken, mut touched) = (Lanes::EMPTY, CellSet::EMPTY);
        for &Candidate { cell, digit } in assignment {
            if taken.contains(numbering.lane(cell, digit)) {
                return Some(Strike::Repeat);
            }
            taken |= numbering.seeing(cell, digit);
            touched |= cell.peers() & grid.positions(digit);
        }
        let mut leaves = ((touched & self.small_cells) - stem).iter();
        if let Some(cell) = leaves.find(|&cell| numbering.in_cell[cell].is_subset_of(taken)) {
            return Some(Strike::Starves(CellSet::of(cell), grid.candidates(cell)));
        }
        // Of the two digits that a set loses to three cells, one goes to a single cell.
        let als = self.als?;
        let digits: DigitSet = assignment.iter().map(|candidate| candidate.digit).collect();
        let targeted = |word: usize| {
            let lanes = assignment.iter().map(|candidate| numbering.lane(candidate.cell, candidate.digit));
            lanes.fold(0, |sets, lane| sets | als.targeted_by(lane)[word])
        };
        let starved = als.select((0..als.words).map(targeted)).find(|set| {
            let is_lost = |&digit: &_| als.occurrences[set.occurrence(digit)].members.is_subset_of(taken);
            !set.cells.intersects(stem) && (set.digits & digits).iter().filter(is_lost).count() >= 2
        });
        starved.map(|set| Strike::Starves(set.cells, set.digits))
    }
}

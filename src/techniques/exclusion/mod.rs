//! Subset exclusion.
//!
//! For one or two cells, the [`Conflicts`] give the marks that no assignment of those cells leaves standing, and each
//! of these completes a stem. They overlook that a leaf must lie outside the stem, so a plain enumeration has the last
//! word.

pub(super) mod conflicts;

use arrayvec::ArrayVec;

use self::conflicts::Conflicts;
use crate::base::meter::Meter;
use crate::board::{Candidate, CellSet, DigitSet};
use crate::step::patterns::exclusion::Exclusion;
use crate::step::{Deduction, Goal, Scan, Sink, Technique};
use crate::techniques::index::{ANY_SIZE, AlsIndex, Mark, MarkSet, NumberedGrid, accelerated_if_narrow};
use crate::techniques::{Context, Workspace, numbered};

type StemAssignment = ArrayVec<Candidate, 3>;

/// Why an assignment is struck out.
enum Strike<const W: usize> {
    Repeat,
    /// It takes too many of these, which are the candidates of a leaf.
    Starves(MarkSet<W>),
}

struct StemSearch<'a, const W: usize> {
    technique: Technique,
    position: &'a NumberedGrid<'a, W>,
    /// Present if sets may be leaves.
    als: Option<&'a AlsIndex<W>>,
    /// The cells of at most three candidates.
    small_cells: CellSet,
    removed: MarkSet<W>,
    meter: &'a mut Meter,
}

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    numbered!(search, technique, cx, sink)
}

fn search<const W: usize>(
    technique: Technique,
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    let (isa, with_sets) = (position.isa, technique == Technique::SubsetExclusionAls);
    if with_sets {
        workspace.update_als(position, ANY_SIZE, meter)?;
    }
    let Workspace { als, exclusion: conflicts, table: starving, .. } = workspace;
    accelerated_if_narrow!(isa, conflicts.update_for_cells(position));
    if with_sets {
        accelerated_if_narrow!(isa, als.index_targets());
        accelerated_if_narrow!(isa, conflicts.add_sets(position, als, starving));
    }
    let small_cells = position.grid.open() - position.grid.cells_with_more_than::<4>()[3];
    let als = with_sets.then_some(&*als);
    let mut search = StemSearch { technique, position, als, small_cells, removed: MarkSet::EMPTY, meter };
    if sink.goal() == Goal::Bulk && technique == Technique::SubsetExclusionAls {
        let removals = accelerated_if_narrow!(isa, search.pairs_in_bulk(conflicts));
        if !removals.is_empty() {
            sink.report_bulk(Deduction::remove(technique, position.numbering.candidates(removals)));
            return Ok(());
        }
    }
    if technique != Technique::AlignedTripleExclusion {
        accelerated_if_narrow!(isa, search.pairs(conflicts, sink))?;
    }
    if technique != Technique::AlignedPairExclusion {
        search.all_triples(conflicts, false, sink)?;
    }
    if let Some(als) = als.filter(|_| sink.goal() != Goal::Bulk || search.removed.is_empty()) {
        accelerated_if_narrow!(isa, conflicts.add_allies(position, als, starving));
        search.all_triples(conflicts, true, sink)?;
    }
    Ok(())
}

impl<const W: usize> StemSearch<'_, W> {
    #[inline(always)]
    fn pairs(&mut self, conflicts: &Conflicts<W>, sink: &mut Sink) -> Scan {
        let numbering = self.position.numbering;
        for cell in self.position.grid.open() {
            let mut marks = match self.technique {
                Technique::AlignedPairExclusion => numbering.in_peers[cell],
                _ => numbering.all() - numbering.in_cell[cell],
            };
            for mark in numbering.in_cell[cell] {
                marks &= conflicts.excluded_by(mark);
            }
            self.complete_stems(CellSet::of(cell), marks, sink)?;
        }
        Ok(self.meter.tick(2)?)
    }

    /// A leaf that two cells starve lies outside both, so these need no enumeration. A conflict outlives the removal
    /// of other candidates, so the same tables serve until nothing more follows.
    #[inline(always)]
    fn pairs_in_bulk(&self, conflicts: &Conflicts<W>) -> MarkSet<W> {
        let (numbering, mut removed) = (self.position.numbering, MarkSet::EMPTY);
        loop {
            let before = removed;
            for cell in self.position.grid.open() {
                let mut marks = numbering.all() - numbering.in_cell[cell];
                for mark in numbering.in_cell[cell] - removed {
                    marks &= conflicts.excluded_by(mark);
                }
                removed |= marks;
            }
            if removed == before {
                return removed;
            }
        }
    }

    fn all_triples(&mut self, conflicts: &Conflicts<W>, has_allies: bool, sink: &mut Sink) -> Scan {
        accelerated_if_narrow!(self.position.isa, self.triples(conflicts, has_allies, sink))
    }

    #[inline(always)]
    fn triples(&mut self, conflicts: &Conflicts<W>, has_allies: bool, sink: &mut Sink) -> Scan {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        let is_aligned = self.technique == Technique::AlignedTripleExclusion;
        let (mut later, mut ends) = (grid.all_candidates().cells(), [[0; 2]; 81]);
        for cell in later {
            let first = numbering.mark(cell, grid.candidates(cell).first().unwrap_or_default());
            ends[cell] = [first, first + grid.candidates(cell).len() - 1];
        }
        for one in later {
            later.remove(one);
            let [first, last] = ends[one];
            let wanted = numbering.all() - numbering.in_cell[one] - self.removed;
            'stems: for other in if is_aligned { later & one.peers() } else { later } {
                let ([other_first, other_last], mut marks) = (ends[other], wanted - numbering.in_cell[other]);
                if is_aligned {
                    // The common peers of two cells of a house are the rest of the houses that hold both.
                    marks &= numbering.in_peers[one] & numbering.in_peers[other];
                }
                // Four of the assignments rule out most stems.
                if !has_allies {
                    marks &=
                        conflicts.excluded_at_most(first, other_first) & conflicts.excluded_at_most(first, other_last);
                    marks &=
                        conflicts.excluded_at_most(last, other_first) & conflicts.excluded_at_most(last, other_last);
                    if marks.is_empty() {
                        continue;
                    }
                }
                for given in first..last + 1 {
                    for other_given in other_first..other_last + 1 {
                        if !conflicts.clash(given, other_given) {
                            marks = conflicts.excluded(self.position, given, other_given, marks);
                            if marks.is_empty() {
                                continue 'stems;
                            }
                        }
                    }
                }
                self.complete_stems(CellSet::of(one).with(other), marks, sink)?;
            }
            self.meter.tick(1)?;
        }
        Ok(())
    }

    /// Adds the cell of each mark to the stem, and reports those that do exclude the mark.
    #[inline(always)]
    fn complete_stems(&mut self, part: CellSet, marks: MarkSet<W>, sink: &mut Sink) -> Scan {
        for mark in marks {
            if !self.removed.contains(mark) {
                self.try_stem(part, mark, sink)?;
            }
        }
        Ok(())
    }

    fn try_stem(&mut self, part: CellSet, mark: Mark, sink: &mut Sink) -> Scan {
        let numbering = self.position.numbering;
        let stem = part.with(numbering.candidate(mark).cell);
        self.meter.tick(1)?;
        if !self.is_excluded(stem, mark, &mut |_| {}) {
            return Ok(());
        }
        let mut removals = MarkSet::of(mark);
        for other in numbering.in_cells(stem) - removals {
            if sink.goal() != Goal::Bulk && self.is_excluded(stem, other, &mut |_| {}) {
                removals |= MarkSet::of(other);
            }
        }
        self.removed |= removals;
        sink.report(Deduction::remove(self.technique, numbering.candidates(removals)), || {
            let mut leaves = Vec::new();
            for mark in removals {
                self.is_excluded(stem, mark, &mut |strike| match strike {
                    Strike::Starves(leaf) if !leaves.contains(&leaf) => leaves.push(leaf),
                    _ => {}
                });
            }
            let leaves = leaves.into_iter().map(|leaf| numbering.node(leaf)).map(|leaf| (leaf.cells, leaf.digits));
            Exclusion { stem, leaves: leaves.collect() }
        })
    }

    fn is_excluded(&self, stem: CellSet, mark: Mark, struck: &mut dyn FnMut(Strike<W>)) -> bool {
        let candidate = self.position.numbering.candidate(mark);
        self.strikes_all(stem, &mut [candidate].into_iter().collect(), stem.without(candidate.cell), struck)
    }

    /// Whether every way to extend the assignment to the `unassigned` cells is struck out.
    fn strikes_all(
        &self,
        stem: CellSet,
        assignment: &mut StemAssignment,
        unassigned: CellSet,
        struck: &mut dyn FnMut(Strike<W>),
    ) -> bool {
        let Some(cell) = unassigned.first() else { return self.strike(stem, assignment).map(struck).is_some() };
        self.position.grid.candidates(cell).iter().all(|digit| {
            assignment.push(Candidate::new(cell, digit));
            let strikes = self.strikes_all(stem, assignment, unassigned.without(cell), struck);
            assignment.pop();
            strikes
        })
    }

    fn strike(&self, stem: CellSet, assignment: &StemAssignment) -> Option<Strike<W>> {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        let (mut taken, mut touched) = (MarkSet::EMPTY, CellSet::EMPTY);
        for &Candidate { cell, digit } in assignment {
            if taken.contains(numbering.mark(cell, digit)) {
                return Some(Strike::Repeat);
            }
            taken |= numbering.seeing(cell, digit);
            touched |= cell.peers() & grid.positions(digit);
        }
        let mut leaves = ((touched & self.small_cells) - stem).iter();
        if let Some(cell) = leaves.find(|&cell| numbering.in_cell[cell].is_subset_of(taken)) {
            return Some(Strike::Starves(numbering.in_cell[cell]));
        }
        // Of the two digits that a set loses to three cells, one goes to a single cell.
        let als = self.als?;
        let digits: DigitSet = assignment.iter().map(|candidate| candidate.digit).collect();
        let targeted = |chunk: usize| {
            let marks = assignment.iter().map(|candidate| numbering.mark(candidate.cell, candidate.digit));
            marks.fold(MarkSet::EMPTY, |sets, mark| sets | als.targeted_by(mark, chunk))
        };
        let in_stem = numbering.in_cells(stem);
        let starved = als.select(targeted).find(|set| {
            let is_lost = |&digit: &_| (set.members & numbering.of_digit[digit]).is_subset_of(taken);
            !set.members.intersects(in_stem) && (set.digits & digits).iter().filter(is_lost).count() >= 2
        });
        starved.map(|set| Strike::Starves(set.members))
    }
}

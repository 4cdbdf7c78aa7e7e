//! The tables of subset exclusion: which candidates cannot stand with one other, or with two.

use crate::board::{Candidate, CellSet};
use crate::techniques::index::{AlsIndex, Mark, MarkSet, NumberedGrid, Revision};

#[derive(Clone, Copy, Debug, Default)]
struct ConflictRow<const W: usize> {
    /// The candidates that repeat this one's digit in a house, or starve a leaf with it.
    excludes: MarkSet<W>,
    /// The candidates that take another digit from one of the cells that it `weakens`.
    helpers: MarkSet<W>,
    /// The candidates of its digit with which it takes that digit from a set, where neither does alone.
    allies: MarkSet<W>,
    /// All that it excludes together with some ally.
    excludes_with_allies: MarkSet<W>,
    /// The cells of three candidates from which it takes its digit.
    weakens: CellSet,
    candidate: Candidate,
    /// Its rank among the candidates of its digit, and where its entries of [`Conflicts::with_ally`] start.
    rank: usize,
    first_ally: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Conflicts<const W: usize> {
    /// The position whose cell leaves, and no others, are in the rows.
    cells_of: Option<Revision>,
    rows: Vec<ConflictRow<W>>,
    /// For two candidates of one digit, what they exclude together.
    with_ally: Vec<MarkSet<W>>,
}

impl<const W: usize> Conflicts<W> {
    #[inline(always)]
    pub(super) fn update_for_cells(&mut self, position: &NumberedGrid<'_, W>) {
        if self.cells_of.replace(position.revision) == Some(position.revision) {
            return;
        }
        let (grid, numbering) = (position.grid, position.numbering);
        let [_, over_one, over_two, over_three] = grid.cells_with_more_than();
        self.rows.clear();
        for mark in 0..numbering.len() {
            let candidate @ Candidate { cell, digit } = numbering.candidate(mark);
            let weakens = cell.peers() & grid.positions(digit) & (over_two - over_three);
            self.rows.push(ConflictRow {
                excludes: numbering.seeing(cell, digit),
                weakens,
                candidate,
                ..ConflictRow::default()
            });
        }
        for cell in over_two - over_three {
            let mut takers = MarkSet::EMPTY;
            for digit in grid.candidates(cell) {
                takers |= numbering.seeing(cell, digit);
            }
            for mark in takers {
                let row = &mut self.rows[mark];
                row.helpers |= takers - numbering.of_digit[row.candidate.digit];
            }
        }
        for cell in grid.open() - over_two {
            let mut digits = grid.candidates(cell).iter();
            let [one, other] = [digits.next(), digits.next()].map(|digit| digit.map(|d| numbering.seeing(cell, d)));
            let (one, other) = (one.unwrap_or_default(), other.filter(|_| over_one.contains(cell)));
            // A lone candidate starves under one stem cell, whatever the others hold.
            let other = other.unwrap_or(numbering.all());
            one.into_iter().for_each(|mark| self.rows[mark].excludes |= other);
            other.into_iter().for_each(|mark| self.rows[mark].excludes |= one);
        }
    }

    /// `starving` gets, for each occurrence, the candidates that starve a set once the occurrence is false.
    #[inline(always)]
    pub(super) fn add_sets(
        &mut self,
        position: &NumberedGrid<'_, W>,
        als: &AlsIndex<W>,
        starving: &mut Vec<MarkSet<W>>,
    ) {
        self.cells_of = None;
        starving.clear();
        starving.resize(als.occurrences.len(), MarkSet::EMPTY);
        for set in als.sets.iter().filter(|set| set.digits.len() > 2) {
            for digit in set.digits {
                starving[set.occurrence(digit)] |= set.targets - position.numbering.of_digit[digit];
            }
        }
        for (occurrence, &starving) in als.occurrences.iter().zip(starving.iter()) {
            for mark in occurrence.targets {
                self.rows[mark].excludes |= starving;
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_allies(&mut self, position: &NumberedGrid<'_, W>, als: &AlsIndex<W>, starving: &[MarkSet<W>]) {
        let numbering = position.numbering;
        let mut entries = 0;
        for marks in numbering.of_digit {
            for (rank, mark) in marks.into_iter().enumerate() {
                (self.rows[mark].rank, self.rows[mark].first_ally) = (rank, entries);
                entries += marks.len();
            }
        }
        self.with_ally.clear();
        self.with_ally.resize(entries, MarkSet::EMPTY);
        for (occurrence, &starving) in als.occurrences.iter().zip(starving) {
            let Some(first) = occurrence.members.first() else { continue };
            let Candidate { cell, digit } = numbering.candidate(first);
            // One of the two allies sees the first member.
            let partial = numbering.seeing(cell, digit) - occurrence.targets - occurrence.members;
            for mark in if starving.is_empty() { MarkSet::EMPTY } else { partial } {
                let peers = numbering.in_peers[self.rows[mark].candidate.cell];
                let mut allies = numbering.of_digit[digit] - peers - occurrence.targets - occurrence.members;
                for unseen in occurrence.members - peers {
                    allies &= numbering.in_peers[self.rows[unseen].candidate.cell];
                }
                for ally in allies {
                    for (one, other) in [(mark, ally), (ally, mark)] {
                        self.with_ally[self.rows[one].first_ally + self.rows[other].rank] |= starving;
                        self.rows[one].allies |= MarkSet::of(other);
                        self.rows[one].excludes_with_allies |= starving;
                    }
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn excluded_by(&self, mark: Mark) -> MarkSet<W> {
        self.rows[mark].excludes
    }

    #[inline(always)]
    pub(super) fn clash(&self, one: Mark, other: Mark) -> bool {
        self.rows[one].excludes.contains(other)
    }

    /// More than [`Self::excluded`] gives before there are allies, and everything if the two clash. It has no branches.
    #[inline(always)]
    pub(super) fn excluded_at_most(&self, one: Mark, other: Mark) -> MarkSet<W> {
        let (first, second) = (&self.rows[one], &self.rows[other]);
        let third_digits = first.helpers & second.helpers & MarkSet::all_if(first.helpers.contains(other));
        first.excludes | second.excludes | third_digits | MarkSet::all_if(self.clash(one, other))
    }

    /// Those of `marks` that cannot stand with both `one` and `other`.
    #[inline(always)]
    pub(super) fn excluded(
        &self,
        position: &NumberedGrid<'_, W>,
        one: Mark,
        other: Mark,
        marks: MarkSet<W>,
    ) -> MarkSet<W> {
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
                let allies = (row.allies & marks) - excluded;
                if !allies.is_empty() & row.excludes_with_allies.contains(third) {
                    for ally in allies {
                        if self.with_ally[row.first_ally + self.rows[ally].rank].contains(third) {
                            excluded |= MarkSet::of(ally);
                        }
                    }
                }
            }
        } else if first.allies.contains(other) {
            excluded |= self.with_ally[first.first_ally + second.rank];
        }
        excluded & marks
    }
}

//! What follows from each candidate being true, or false, by chains or by nets. Every assumption has a bit.

use crate::board::{Digit, House};
use crate::step::patterns::forcing::Constraint;
use crate::techniques::index::{Graph, MarkSet, NONE, NumberedGrid, Sweep, accelerated_if_narrow};

/// The cells and the digits in houses that are still open, those with the fewest candidates first.
#[derive(Debug, Default)]
pub(super) struct OpenUnits<const W: usize> {
    pub(super) units: Vec<(Constraint, MarkSet<W>)>,
    /// The marks of each unit in turn, and how many each has.
    members: Vec<u16>,
    sizes: Vec<u8>,
    by_size: [Vec<(Constraint, MarkSet<W>)>; 10],
}

impl<const W: usize> OpenUnits<W> {
    #[inline(always)]
    pub(super) fn rebuild(&mut self, position: &NumberedGrid<'_, W>) {
        let (grid, numbering) = (position.grid, position.numbering);
        for cell in grid.open() {
            self.by_size[grid.candidates(cell).len()].push((Constraint::Cell(cell), numbering.in_cell[cell]));
        }
        for digit in Digit::all() {
            for house in House::all() {
                let size = (grid.positions(digit) & house.cells()).len();
                self.by_size[size].push((Constraint::House(house, digit), numbering.places(house, digit)));
            }
        }
        self.by_size[0].clear();
        self.units.clear();
        self.sizes.clear();
        for (size, units) in self.by_size.iter_mut().enumerate() {
            self.units.append(units);
            self.sizes.resize(self.units.len(), size as u8);
        }
        self.members.clear();
        for &(_, marks) in &self.units {
            for mark in marks {
                self.members.push(mark as u16);
            }
        }
    }

    #[inline(always)]
    fn members(&self) -> impl Iterator<Item = &[u16]> {
        let mut rest = self.members.as_slice();
        self.sizes.iter().map(move |&size| rest.split_off(..usize::from(size)).unwrap_or_default())
    }
}

/// Candidates to remove and candidates to place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Conclusions<const W: usize> {
    pub(super) removed: MarkSet<W>,
    pub(super) placed: MarkSet<W>,
}

impl<const W: usize> Conclusions<W> {
    #[inline(always)]
    pub(super) fn both(marks: MarkSet<W>) -> Self {
        Self { removed: marks, placed: marks }
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { removed: self.removed & other.removed, placed: self.placed & other.placed }
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self { removed: self.removed | other.removed, placed: self.placed | other.placed }
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self { removed: self.removed - other.removed, placed: self.placed - other.placed }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        (self.removed | self.placed).is_empty()
    }
}

#[derive(Debug, Default)]
pub(super) struct Outcomes<const W: usize> {
    /// The assumptions that end in a contradiction.
    pub(super) refuted: MarkSet<W>,
    /// By candidate: the assumptions that make it false, and those that make it true.
    false_under: Vec<MarkSet<W>>,
    true_under: Vec<MarkSet<W>>,
    /// The same by assumption, once [`Self::transpose`] has run.
    removed_by: Vec<MarkSet<W>>,
    placed_by: Vec<MarkSet<W>>,
}

impl<const W: usize> Outcomes<W> {
    #[inline(always)]
    fn assume(&mut self, candidates: usize, truth: bool) {
        let (assumed, opposite) = match truth {
            true => (&mut self.true_under, &mut self.false_under),
            false => (&mut self.false_under, &mut self.true_under),
        };
        assumed.clear();
        assumed.extend((0..candidates).map(MarkSet::of));
        opposite.clear();
        opposite.resize(candidates, MarkSet::EMPTY);
        self.removed_by.clear();
        self.refuted = MarkSet::EMPTY;
    }

    /// Returns the number of passes over the links.
    #[inline(always)]
    pub(super) fn follow_chains(
        &mut self,
        position: &NumberedGrid<'_, W>,
        (graph, sweep): (&Graph<W>, &mut Sweep<W>),
        units: &OpenUnits<W>,
        truth: bool,
    ) -> u64 {
        let numbering = position.numbering;
        self.assume(numbering.len(), truth);
        if truth {
            sweep.start(graph, |node| node.targets);
        } else {
            sweep.start(graph, |_| MarkSet::EMPTY);
            for (mark, &node) in graph.of_candidate.iter().enumerate().filter(|&(_, &node)| node != NONE) {
                sweep.false_under[node as usize] = MarkSet::of(mark);
            }
        }
        let mut passes = 1;
        while sweep.advance(graph) {
            passes += 1;
        }
        for (node, &assumptions) in graph.nodes.iter().zip(&sweep.true_under) {
            for mark in node.targets {
                self.false_under[mark] |= assumptions;
            }
        }
        for (mark, &node) in graph.of_candidate.iter().enumerate() {
            self.true_under[mark] |= sweep.true_under.get(node as usize).copied().unwrap_or_default();
            if truth {
                self.false_under[mark] |= numbering.rivals(mark);
            }
            // Two true candidates of a unit make each other false, so this covers them too.
            self.refuted |= self.true_under[mark] & self.false_under[mark];
        }
        for members in units.members() {
            let mut emptied = numbering.all();
            members.iter().for_each(|&mark| emptied &= self.false_under[usize::from(mark)]);
            self.refuted |= emptied;
        }
        passes
    }

    /// Places naked and hidden singles until nothing more follows. Returns the number of passes over the units.
    /// If there are `guardians`, one of them is true, so the last is placed too.
    pub(super) fn follow_nets(
        &mut self,
        position: &NumberedGrid<'_, W>,
        units: &OpenUnits<W>,
        guardians: MarkSet<W>,
        truth: bool,
    ) -> u64 {
        accelerated_if_narrow!(position.isa, self.place_singles(position, units, guardians, truth))
    }

    #[inline(always)]
    fn place_singles(
        &mut self,
        position: &NumberedGrid<'_, W>,
        units: &OpenUnits<W>,
        guardians: MarkSet<W>,
        truth: bool,
    ) -> u64 {
        self.assume(position.numbering.len(), truth);
        let false_under = self.false_under.as_mut_slice();
        let true_under = &mut self.true_under[..false_under.len()];
        let mut standing = position.numbering.all();
        for pass in 1.. {
            let mut changed = MarkSet::EMPTY;
            for members in units.members() {
                let [mut one_true, mut two_true, mut one_left, mut two_left] = [MarkSet::EMPTY; 4];
                for mark in members.iter().map(|&mark| usize::from(mark)) {
                    let left = standing - false_under[mark];
                    two_true |= one_true & true_under[mark];
                    one_true |= true_under[mark];
                    two_left |= one_left & left;
                    one_left |= left;
                }
                standing = one_left - two_true;
                let (clearing, placing) = (one_true & two_left & standing, standing - two_left - one_true);
                changed |= clearing | placing;
                for mark in members.iter().map(|&mark| usize::from(mark)) {
                    false_under[mark] |= clearing - true_under[mark];
                    true_under[mark] |= placing - false_under[mark];
                }
            }
            if !guardians.is_empty() {
                let [mut one_left, mut two_left] = [MarkSet::EMPTY; 2];
                for mark in guardians {
                    two_left |= one_left - false_under[mark];
                    one_left |= standing - false_under[mark];
                }
                standing = one_left;
                for mark in guardians {
                    let placing = standing - two_left - false_under[mark] - true_under[mark];
                    changed |= placing;
                    true_under[mark] |= placing;
                }
            }
            if !changed.intersects(standing) {
                self.refuted = position.numbering.all() - standing;
                return pass;
            }
        }
        unreachable!("every pass but the last settles a candidate")
    }

    #[inline(always)]
    pub(super) fn transpose(&mut self) {
        if self.removed_by.is_empty() {
            MarkSet::transpose(&self.false_under, &mut self.removed_by);
            MarkSet::transpose(&self.true_under, &mut self.placed_by);
        }
    }

    /// A net stops at its contradiction, so for a refuted assumption this may be only a part.
    #[inline(always)]
    pub(super) fn of(&self, assumption: usize) -> Conclusions<W> {
        Conclusions { removed: self.removed_by[assumption], placed: self.placed_by[assumption] }
    }
}

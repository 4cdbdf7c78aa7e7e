//! The strong links of each kind of node.

use arrayvec::ArrayVec;

use super::Position;
use super::als_index::{Als, AlsIndex, Statement, almost_locked_choices};
use super::graph::{Graph, NONE, NodeId, Source, Strong};
use super::lanes::Lanes;
use super::numbering::Numbering;
use crate::board::{Cell, CellSet, Digit, DigitSet, House, HouseKind, bits};

/// Whether the cells lie in one box and one line.
#[inline(always)]
fn is_group(cells: CellSet) -> bool {
    cells.first().is_some_and(|cell| {
        let [row, column, block] = cell.houses().map(|house| cells.is_subset_of(house.cells()));
        block & (row | column)
    })
}

impl<const W: usize> Graph<W> {
    /// Plainer links come first, so that a search prefers them.
    #[inline(always)]
    pub(super) fn add_strong_links(&mut self, position: &Position<'_, W>, als: &AlsIndex<W>) {
        let kinds = self.kinds();
        if kinds.bivalue_cells {
            self.add_bivalue_cells(position);
        }
        for digit in kinds.conjugate_pairs {
            self.add_conjugate_pairs(position, digit);
        }
        if kinds.groups {
            for digit in Digit::all() {
                self.add_groups(position, digit);
            }
        }
        if kinds.als {
            self.add_locked_sets(position, als);
        }
        if kinds.ahs {
            self.add_hidden_sets(position);
        }
        if kinds.rectangles {
            self.add_rectangles(position);
        }
    }

    #[inline(always)]
    fn add_link(&mut self, from: NodeId, to: NodeId, source: Source) {
        self.strong.push(Strong { from, to, source });
    }

    /// Links every two of the nodes.
    #[inline(always)]
    fn add_clique(&mut self, nodes: &[NodeId], source: Source) {
        for (at, &to) in nodes.iter().enumerate() {
            self.strong.extend(nodes[..at].iter().map(|&from| Strong { from, to, source }));
        }
    }

    #[inline(always)]
    fn add_bivalue_cells(&mut self, position: &Position<'_, W>) {
        for cell in position.grid.bivalue_cells() {
            let first = position.numbering.lane(cell, position.grid.candidates(cell).first().unwrap_or_default());
            let from = self.candidate_node(position.numbering, first);
            let to = self.candidate_node(position.numbering, first + 1);
            self.add_link(from, to, Source::Cell);
        }
    }

    #[inline(always)]
    fn add_conjugate_pairs(&mut self, position: &Position<'_, W>, digit: Digit) {
        let (numbering, positions) = (position.numbering, position.grid.positions(digit));
        let mut houses = 0u32;
        for house in House::all() {
            houses |= u32::from((positions & house.cells()).len() == 2) << house.index();
        }
        for house in bits(houses).map(House::new) {
            let mut cells = (positions & house.cells()).iter();
            let (Some(one), Some(other)) = (cells.next(), cells.next()) else { continue };
            let from = self.candidate_node(numbering, numbering.lane(one, digit));
            let to = self.candidate_node(numbering, numbering.lane(other, digit));
            self.add_link(from, to, Source::Pair(house));
        }
    }

    /// Splits the places in a house into two parts, each a candidate or a group. Overlapping parts would add
    /// nothing, since a smaller node has all the weak links of a larger one.
    #[inline(always)]
    fn add_groups(&mut self, position: &Position<'_, W>, digit: Digit) {
        for house in House::all() {
            let places = position.grid.positions(digit) & house.cells();
            let (Some(first), 3..=6) = (places.first(), places.len()) else { continue };
            let [row, column, block] = first.houses();
            let crossing: &[House] = if house.kind() == HouseKind::Block { &[row, column] } else { &[block] };
            let mut seen = ArrayVec::<CellSet, 8>::new();
            for whole in crossing.iter().map(|other| places & other.cells()) {
                if !is_group(places - whole) && whole != places {
                    continue;
                }
                // The cell where two lines of a box cross may go to either part.
                let smaller = whole.without(first).iter().map(|cell| whole.without(cell));
                for part in [whole, CellSet::of(first)].into_iter().chain(smaller) {
                    if is_group(places - part) && !seen.contains(&part) {
                        seen.push(part);
                        let from = self.group_node(position.numbering, digit, part);
                        let to = self.group_node(position.numbering, digit, places - part);
                        self.add_link(from, to, Source::Groups(house));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn group_node(&mut self, numbering: &Numbering<W>, digit: Digit, cells: CellSet) -> NodeId {
        let members = numbering.in_cells(cells) & numbering.of_digit[digit];
        self.compound_node(numbering, Statement { members, targets: numbering.seeing_all(cells, digit) })
    }

    /// A statement with one member is that candidate, and has all its weak links.
    #[inline(always)]
    fn compound_node(&mut self, numbering: &Numbering<W>, statement: Statement<W>) -> NodeId {
        let first = statement.members.first().unwrap_or_default();
        if statement.members == Lanes::of(first) {
            self.candidate_node(numbering, first)
        } else {
            self.add_node(statement, first)
        }
    }

    #[inline(always)]
    fn add_locked_sets(&mut self, position: &Position<'_, W>, als: &AlsIndex<W>) {
        self.interned.clear();
        self.interned.resize(als.occurrences.len(), NONE);
        for (index, set) in als.sets.iter().enumerate().filter(|(_, set)| set.digits.len() > 2) {
            let mut nodes = ArrayVec::<NodeId, 9>::new();
            for digit in set.exposed {
                let occurrence = set.occurrence(digit);
                if self.interned[occurrence] == NONE {
                    self.interned[occurrence] = self.compound_node(position.numbering, als.occurrences[occurrence]);
                }
                nodes.push(self.interned[occurrence]);
            }
            self.add_clique(&nodes, Source::Als(index as u16));
            if self.kinds().within_cells {
                self.add_outside_cells(position, set, index as u16);
            }
        }
    }

    /// Links a digit of the set to the one candidate that an outside cell keeps when the set is locked without it.
    /// A bivalue cell is reached by ordinary links, and a cell of the same house makes a larger set.
    #[inline(always)]
    fn add_outside_cells(&mut self, position: &Position<'_, W>, set: &Als<W>, index: u16) {
        let numbering = position.numbering;
        let mut previous = None;
        for lane in set.targets - numbering.in_house[set.house] {
            let cell = numbering.candidate(lane).cell;
            // A cell that qualifies holds two targets or more, which are neighbours in this order.
            if previous.replace(cell) != Some(cell) {
                continue;
            }
            let (digits, kept) = (position.grid.candidates(cell), numbering.in_cell[cell] - set.targets);
            if digits.len() < 3 || kept.len() > 1 {
                continue;
            }
            previous = None;
            for survivor in if kept.is_empty() { numbering.in_cell[cell] } else { kept } {
                for digit in set.exposed - digits.without(numbering.candidate(survivor).digit) {
                    let (from, to) = (self.interned[set.occurrence(digit)], self.candidate_node(numbering, survivor));
                    if from != to {
                        self.add_link(from, to, Source::AlsAndCell(index));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_hidden_sets(&mut self, position: &Position<'_, W>) {
        self.interned.clear();
        self.interner.reset(81 << 9);
        for house in House::all() {
            let mut places = [0u16; 9];
            for (at, &cell) in house.members().iter().enumerate() {
                let mask = position.grid.candidates(cell).bits();
                (0..9).for_each(|digit| places[digit] |= (mask >> digit & 1) << at);
            }
            let unplaced: ArrayVec<Digit, 9> = Digit::all().filter(|&digit| places[digit] != 0).collect();
            let masks: ArrayVec<u16, 9> = unplaced.iter().map(|&digit| places[digit]).collect();
            almost_locked_choices(
                &masks,
                #[inline(always)]
                |choice, cells| {
                    // One digit is a conjugate pair, and all but one say only that the last has one place.
                    if (2..masks.len().saturating_sub(1)).contains(&(choice.count_ones() as usize)) {
                        let digits = bits(choice).map(|at| unplaced[at]).collect();
                        self.add_hidden_set(position, house, digits, cells);
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn add_hidden_set(&mut self, position: &Position<'_, W>, house: House, digits: DigitSet, places: u16) {
        let mut nodes = ArrayVec::<NodeId, 9>::new();
        for cell in bits(places).map(|at| house.members()[at]) {
            let candidates = position.grid.candidates(cell);
            if !candidates.is_subset_of(digits) {
                nodes.push(self.hidden_node(position.numbering, cell, candidates & digits));
            }
        }
        self.add_clique(&nodes, Source::Ahs(house, digits));
    }

    #[inline(always)]
    fn hidden_node(&mut self, numbering: &Numbering<W>, cell: Cell, digits: DigitSet) -> NodeId {
        let (index, is_new) = self.interner.intern(usize::from(digits.bits()) * 81 + cell.index());
        if is_new {
            let mut members = Lanes::EMPTY;
            for digit in digits {
                members |= Lanes::of(numbering.lane(cell, digit));
            }
            let node = self.compound_node(numbering, Statement { members, targets: numbering.in_cell[cell] - members });
            self.interned.push(node);
        }
        self.interned[index]
    }

    fn add_rectangles(&mut self, position: &Position<'_, W>) {
        self.rectangles.clear();
        position.for_each_rectangle(|corners, digits, extras| {
            if let (2, Some(one), Some(other)) = (extras.len(), extras.first(), extras.into_iter().last()) {
                let [from, to] = [one, other].map(|lane| self.candidate_node(position.numbering, lane));
                self.add_link(from, to, Source::Rectangle(self.rectangles.len() as u16));
                self.rectangles.push((corners, digits));
            }
        });
    }
}

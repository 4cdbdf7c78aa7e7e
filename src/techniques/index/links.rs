//! The strong links of each kind of node.

use arrayvec::ArrayVec;

use super::NumberedGrid;
use super::als::{Als, AlsIndex, Statement};
use super::choices::Masks;
use super::graph::{Graph, LinkSource, NONE, NodeId, Strong};
use super::marks::MarkSet;
use super::numbering::Numbering;
use crate::base::simd::Simd;
use crate::board::{Cell, Digit, DigitSet, House, HouseKind, bits};

/// For a line and for a box, and each mask of places in it: the ways to split them in two, each part a candidate or a
/// group. A split is given as its part with the first place, and zeros end the list.
///
/// Parts that overlap would add nothing, since a smaller node has all the weak links of a larger one.
static SPLITS: [[[u16; 4]; 512]; 2] = {
    const fn is_group(places: usize, is_block: bool) -> bool {
        let (mut third, mut fits) = (0, false);
        while third < 3 {
            fits |= places & !(0o7 << (3 * third)) == 0 || (is_block && places & !(0o111 << third) == 0);
            third += 1;
        }
        fits && places != 0
    }
    let mut splits = [[[0; 4]; 512]; 2];
    let mut entry: usize = 0;
    while entry < 1024 {
        let (kind, places) = (entry / 512, entry % 512);
        let (mut part, mut count) = (places, 0);
        while part > 0 && places.count_ones() > 2 && places.count_ones() <= 6 {
            let has_first = part.trailing_zeros() == places.trailing_zeros();
            if has_first && is_group(part, kind == 1) && is_group(places - part, kind == 1) {
                splits[kind][places][count] = part as u16;
                count += 1;
            }
            part = (part - 1) & places;
        }
        entry += 1;
    }
    splits
};

impl<const W: usize> Graph<W> {
    /// Plainer links come first, so that a search prefers them.
    #[inline(always)]
    pub(crate) fn add_strong_links<S: Simd>(&mut self, simd: S, position: &NumberedGrid<'_, W>, als: &AlsIndex<W>) {
        let kinds = self.kinds();
        if kinds.bivalue_cells {
            self.add_bivalue_cells(position);
        }
        for digit in kinds.conjugate_pairs {
            self.add_conjugate_pairs(position, digit);
        }
        self.start_with_candidates(position.numbering);
        if kinds.groups {
            for digit in Digit::all() {
                self.add_groups(position, digit);
            }
        }
        if kinds.als {
            self.add_locked_sets(position, als);
        }
        if kinds.ahs {
            self.add_hidden_sets(simd, position);
        }
        if kinds.rectangles {
            self.add_rectangles(position);
        }
    }

    #[inline(always)]
    fn add_link(&mut self, from: NodeId, to: NodeId, source: LinkSource) {
        self.strong.push(Strong { from, to, source });
    }

    /// Links every two of the nodes.
    #[inline(always)]
    fn add_clique(&mut self, nodes: &[NodeId], source: LinkSource) {
        for (at, &to) in nodes.iter().enumerate() {
            self.strong.extend(nodes[..at].iter().map(|&from| Strong { from, to, source }));
        }
    }

    /// The ends of these links, and of conjugate pairs, are marks for now.
    #[inline(always)]
    fn add_bivalue_cells(&mut self, position: &NumberedGrid<'_, W>) {
        for cell in position.grid.bivalue_cells() {
            let first = position.numbering.mark(cell, position.grid.candidates(cell).first().unwrap_or_default());
            self.add_link(first as NodeId, first as NodeId + 1, LinkSource::Cell);
        }
    }

    #[inline(always)]
    fn add_conjugate_pairs(&mut self, position: &NumberedGrid<'_, W>, digit: Digit) {
        let (numbering, houses) = (position.numbering, position.places.conjugate_houses(digit));
        for house in houses {
            let [one, other] = position.places.pair(house, digit);
            let (from, to) = (numbering.mark(one, digit), numbering.mark(other, digit));
            self.add_link(from as NodeId, to as NodeId, LinkSource::Pair(house));
        }
    }

    #[inline(always)]
    fn add_groups(&mut self, position: &NumberedGrid<'_, W>, digit: Digit) {
        let places = |house: House| position.places.of(house, digit);
        let splits = |house: House| &SPLITS[usize::from(house.kind() == HouseKind::Block)][usize::from(places(house))];
        let mut houses = 0u32;
        for house in House::all() {
            houses |= u32::from(splits(house)[0] != 0) << house.index();
        }
        for house in bits(houses).map(House::new) {
            for &part in splits(house).iter().take_while(|&&part| part != 0) {
                let from = self.group_node(position.numbering, (house, digit), part);
                let to = self.group_node(position.numbering, (house, digit), places(house) - part);
                self.add_link(from, to, LinkSource::Groups(house));
            }
        }
    }

    #[inline(always)]
    fn group_node(&mut self, numbering: &Numbering<W>, (house, digit): (House, Digit), places: u16) -> NodeId {
        let member = |at: u32| house.members()[at as usize];
        let (first, last) = (member(places.trailing_zeros()), member(places.ilog2()));
        if first == last {
            return self.candidate_node(numbering, numbering.mark(first, digit));
        }
        // Of two cells, the second is also the last.
        let second = member((places & (places - 1)).trailing_zeros());
        let seeing = numbering.in_peers[first] & numbering.in_peers[second] & numbering.in_peers[last];
        let (members, targets) = (numbering.places(house, digit) - seeing, seeing & numbering.of_digit[digit]);
        self.add_node(Statement { members, targets }, numbering.mark(first, digit))
    }

    /// A statement with one member is that candidate, and has all its weak links.
    #[inline(always)]
    fn compound_node(&mut self, numbering: &Numbering<W>, statement: Statement<W>) -> NodeId {
        let first = statement.members.first().unwrap_or_default();
        if statement.members == MarkSet::of(first) {
            self.candidate_node(numbering, first)
        } else {
            self.add_node(statement, first)
        }
    }

    #[inline(always)]
    fn add_locked_sets(&mut self, position: &NumberedGrid<'_, W>, als: &AlsIndex<W>) {
        self.of_occurrence.clear();
        self.of_occurrence.resize(als.occurrences.len(), NONE);
        for (index, set) in als.sets.iter().enumerate().filter(|(_, set)| set.digits.len() > 2) {
            let mut nodes = ArrayVec::<NodeId, 9>::new();
            for digit in set.exposed {
                let occurrence = set.occurrence(digit);
                if self.of_occurrence[occurrence] == NONE {
                    self.of_occurrence[occurrence] =
                        self.compound_node(position.numbering, als.occurrences[occurrence]);
                }
                nodes.push(self.of_occurrence[occurrence]);
            }
            self.add_clique(&nodes, LinkSource::Als(index as u16));
            if self.kinds().within_cells {
                self.add_outside_cells(position, set, index as u16);
            }
        }
    }

    /// Links a digit of the set to the one candidate that an outside cell keeps when the set is locked without it.
    /// A bivalue cell is reached by ordinary links. A cell of the same house that brings a digit makes a larger set.
    #[inline(always)]
    fn add_outside_cells(&mut self, position: &NumberedGrid<'_, W>, set: &Als<W>, index: u16) {
        let numbering = position.numbering;
        let mut previous = None;
        let in_house = numbering.in_house[set.house];
        for mark in set.targets {
            let cell = numbering.candidate(mark).cell;
            // A cell that qualifies holds two targets or more, which are neighbours in this order.
            if previous.replace(cell) != Some(cell) {
                continue;
            }
            let (digits, kept) = (position.grid.candidates(cell), numbering.in_cell[cell] - set.targets);
            if digits.len() < 3 || kept.len() > usize::from(!in_house.contains(mark)) {
                continue;
            }
            previous = None;
            for survivor in if kept.is_empty() { numbering.in_cell[cell] } else { kept } {
                let own = numbering.candidate(survivor).digit;
                // If the set and the cell hold all of a digit in the house, the house has that link already.
                let fills_house = set.targets & in_house & numbering.of_digit[own] == MarkSet::of(survivor);
                for digit in set.exposed - if fills_house { digits } else { digits.without(own) } {
                    let (from, to) =
                        (self.of_occurrence[set.occurrence(digit)], self.candidate_node(numbering, survivor));
                    if from != to {
                        self.add_link(from, to, LinkSource::AlsAndCell(index));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add_hidden_sets<S: Simd>(&mut self, simd: S, position: &NumberedGrid<'_, W>) {
        let grid = position.grid;
        let mut first_parts = [0; 81];
        self.of_cell_part.clear();
        for cell in grid.open() {
            first_parts[cell] = self.of_cell_part.len();
            self.of_cell_part.resize(first_parts[cell] + (1 << grid.candidates(cell).len()), NONE);
        }
        for house in House::all() {
            let (mut masks, mut unplaced) = (Masks::default(), [Digit::default(); 9]);
            for digit in Digit::all() {
                unplaced[masks.len()] = digit;
                masks.push_nonzero(position.places.of(house, digit));
            }
            // One digit is a conjugate pair, and all but one say only that the last has one place.
            let sizes = 2..masks.len().saturating_sub(1) as u32;
            masks.choose_almost_locked(
                simd,
                #[inline(always)]
                |choice, places| {
                    if !sizes.contains(&choice.count_ones()) {
                        return;
                    }
                    let digits: DigitSet = bits(choice).map(|at| unplaced[at]).collect();
                    let mut nodes = ArrayVec::<NodeId, 9>::new();
                    for at in bits(places) {
                        let cell = house.members()[at];
                        if !grid.candidates(cell).is_subset_of(digits) {
                            nodes.push(self.hidden_node(position, cell, digits, first_parts[cell]));
                        }
                    }
                    self.add_clique(&nodes, LinkSource::Ahs(house, digits));
                },
            );
        }
    }

    #[inline(always)]
    fn hidden_node(
        &mut self,
        position: &NumberedGrid<'_, W>,
        cell: Cell,
        digits: DigitSet,
        first_part: usize,
    ) -> NodeId {
        let (numbering, candidates) = (position.numbering, position.grid.candidates(cell));
        let mut part = 0;
        for (at, digit) in candidates.iter().enumerate() {
            part |= usize::from(digits.contains(digit)) << at;
        }
        if self.of_cell_part[first_part + part] == NONE {
            let mut members = MarkSet::EMPTY;
            for digit in digits & candidates {
                members |= MarkSet::of(numbering.mark(cell, digit));
            }
            let statement = Statement { members, targets: numbering.in_cell[cell] - members };
            self.of_cell_part[first_part + part] = self.compound_node(numbering, statement);
        }
        self.of_cell_part[first_part + part]
    }

    fn add_rectangles(&mut self, position: &NumberedGrid<'_, W>) {
        self.rectangles.clear();
        position.for_each_rectangle(|corners, digits, extras| {
            if let (2, Some(one), Some(other)) = (extras.len(), extras.first(), extras.into_iter().last()) {
                let [from, to] = [one, other].map(|mark| self.candidate_node(position.numbering, mark));
                self.add_link(from, to, LinkSource::Rectangle(self.rectangles.len() as u16));
                self.rectangles.push((corners, digits));
            }
        });
    }
}

//! The gates and the flat loops, against the plain searches that they spare.

use super::{conclusions, plain, positions};
use crate::base::meter::Meter;
use crate::base::simd::{Isa, dispatch};
use crate::board::{Cell, CellSet, Digit, DigitSet, House, bits};
use crate::step::Technique;
use crate::techniques::index::{ALL_NODES, CANDIDATES, GROUPED, NodeId, Places};
use crate::techniques::uniqueness::opposite_corners;
use crate::techniques::{Context, Limits, Scratch, subsets};

/// Whether some `size` masks have as many bits between them, and another mask has one of those.
fn has_productive_subset(masks: [u16; 9], size: usize) -> bool {
    let union = |choice: u16| bits(choice).fold(0, |union, at| union | masks[at]);
    let choices = (0..512_u16).filter(|&choice| bits(choice).filter(|&at| masks[at] != 0).count() == size);
    choices
        .into_iter()
        .any(|choice| union(choice).count_ones() as usize == size && union(choice) & union(choice ^ 511) != 0)
}

#[test]
fn the_subset_gate_passes_exactly_the_houses_and_digits_with_something_to_remove() {
    let (mut places, mut hits) = (Places::default(), [0; 4]);
    for (position, isa) in positions().iter().take(120).zip(Isa::all().into_iter().cycle()) {
        let grid = &position.grid;
        places.update(isa, grid);
        for size in 1..=4 {
            let found = dispatch!(isa, simd => {
                let productive = subsets::productive(simd, grid, &mut places);
                [productive.houses(false, size), productive.houses(true, size)]
            });
            for house in House::all() {
                let masks = [house.members().map(|cell| grid.candidates(cell).bits()), places.in_house(house)];
                assert_eq!(
                    found.map(|houses| houses.contains(house)),
                    masks.map(|masks| has_productive_subset(masks, size))
                );
            }
            for digit in Digit::all() {
                let lines =
                    [House::row, House::column].map(|line| std::array::from_fn(|at| places.of(line(at), digit)));
                let has_fish = lines.iter().any(|&lines| has_productive_subset(lines, size));
                assert_eq!(dispatch!(isa, simd => subsets::may_be_productive(simd, &lines[0], size)), has_fish);
                hits[size - 1] += usize::from(has_fish);
            }
        }
    }
    assert!(hits.iter().all(|&count| count > 0), "{hits:?}");
}

#[test]
fn sue_de_coq_misses_nothing_by_passing_over_the_houses_that_a_step_left_alone() {
    let mut found = 0;
    for position in positions().iter().take(300) {
        let expected = plain::sue_de_coq(&position.grid);
        assert_eq!(conclusions(Technique::SueDeCoq, position, &Limits::FULL)[1], expected, "{position:?}");
        found += usize::from(!expected.is_empty());
    }
    assert!(found > 10);
}

#[test]
fn conjugate_pairs_in_sight_are_those_of_a_look_at_each_house() {
    let mut places = Places::default();
    for (position, isa) in positions().iter().step_by(97).zip(Isa::all().into_iter().cycle()) {
        let grid = &position.grid;
        places.update(isa, grid);
        for (one, other) in grid.open().iter().zip(grid.open().iter().skip(11)) {
            let in_sight = (one.peers() | other.peers()).without(one).without(other);
            for digit in DigitSet::ALL {
                let pair = |house: &House| Some(grid.positions(digit) & house.cells()).filter(|cells| cells.len() == 2);
                let expected =
                    House::all().filter(|house| pair(house).is_some_and(|cells| cells.is_subset_of(in_sight)));
                assert_eq!(
                    dispatch!(isa, simd => places.conjugate_houses_in_sight(simd, digit, [one, other])),
                    expected.collect()
                );
            }
        }
    }
}

#[test]
fn opposite_corners_are_those_of_a_look_at_each_cell() {
    for sides in positions().iter().step_by(97).map(|position| position.grid.open()) {
        for near in Cell::all() {
            let is_opposite = |far: &Cell| {
                let others = [Cell::at(near.row(), far.column()), Cell::at(far.row(), near.column())];
                let mut boxes = [near, *far, others[0], others[1]].map(Cell::block).to_vec();
                boxes.sort_unstable();
                boxes.dedup();
                boxes.len() == 2 && others.iter().all(|&cell| cell != near && sides.contains(cell))
            };
            assert_eq!(opposite_corners(near, sides), Cell::all().filter(is_opposite).collect::<CellSet>());
        }
    }
}

#[test]
fn weak_links_are_those_of_a_look_at_each_two_nodes_and_in_order() {
    let (mut scratch, mut meter) = (Scratch::default(), Meter::default());
    for (sample, kinds) in positions().iter().step_by(97).zip([CANDIDATES, GROUPED, ALL_NODES].into_iter().cycle()) {
        let mut cx = Context::new(&sample.grid, sample.facts(), &Limits::FULL, &mut scratch, &mut meter);
        let (position, workspace, meter) = cx.numbered(|widths| &mut widths.wide);
        workspace.update_graph(&position, kinds, meter).unwrap();
        let (graph, nodes) = (&workspace.graph, 0..workspace.graph.nodes.len() as NodeId);
        let mut others: Vec<_> = nodes.clone().rev().collect();
        others.sort_by_key(|&other| graph.first_member(other));
        let is_link = |&[node, other]: &[NodeId; 2]| {
            graph.first_member(node) < graph.first_member(other)
                && graph.members(other).is_subset_of(graph.targets(node))
        };
        let pairs = nodes.flat_map(|node| others.iter().map(move |&other| [node, other]));
        assert_eq!(graph.weak, pairs.filter(is_link).collect::<Vec<_>>(), "{sample:?}");
    }
}

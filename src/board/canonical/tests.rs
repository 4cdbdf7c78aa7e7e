use std::collections::HashSet;

use super::*;
use crate::base::random::Random;
use crate::board::{Candidate, Isomorph};
use crate::generate::Generator;
use crate::solver::Solver;

/// Tries all 3,359,232 arrangements, labelling digits as they appear.
fn plain(puzzle: &Puzzle) -> Puzzle {
    let orders: Vec<[usize; 9]> = (0..1296)
        .map(|number| {
            let [chutes, lines @ ..] = [1, 6, 36, 216].map(|unit| ORDERS[number / unit % 6]);
            std::array::from_fn(|line| 3 * chutes[line / 3] + lines[line / 3][line % 3])
        })
        .collect();
    let mut best = [9; 81];
    for side in both_sides(puzzle.values()) {
        for rows in &orders {
            'arrangement: for columns in &orders {
                let (mut labels, mut labelled, mut smaller) = ([0; 10], 0, false);
                for index in 0..81 {
                    let value = usize::from(side[rows[index / 9]][columns[index % 9]]);
                    if value != 0 && labels[value] == 0 {
                        labelled += 1;
                        labels[value] = labelled;
                    }
                    if !smaller && labels[value] > best[index] {
                        continue 'arrangement;
                    }
                    smaller |= labels[value] < best[index];
                    best[index] = labels[value];
                }
            }
        }
    }
    Puzzle::from_values(best)
}

fn exhaustively(puzzle: &Puzzle) -> Puzzle {
    let form = exhaustive::minimise(&both_sides(&puzzle.values().map(|value| 1 << value >> 1)));
    Puzzle::from_values(std::array::from_fn(|index| value_of(form[index / 9][index % 9])))
}

fn from_fn(value: impl Fn(usize, usize) -> usize) -> Puzzle {
    Puzzle::from_values(std::array::from_fn(|index| value(index / 9, index % 9) as u8))
}

/// The completed grid with the most automorphisms.
fn most_symmetric(row: usize, column: usize) -> usize {
    (column / 3 + row) % 3 * 3 + (column + row / 3) % 3 + 1
}

/// Minimal puzzles, completed grids, and parts of those of every size.
fn valid_grids(count: u64) -> Vec<Puzzle> {
    let mut grids =
        vec![from_fn(|_, _| 0), from_fn(most_symmetric), from_fn(|row, column| (row + 1) * usize::from(row == column))];
    for (index, (puzzle, solution)) in (0..).zip(Generator::new(11).batch(0..count, &mut Solver::default())) {
        let mut random = Random::new(12, index);
        let share = 1 + random.below(80);
        let [some, few] =
            [share, share / 6].map(|share| Cell::all().filter(|_| random.below(81) < share).collect::<CellSet>());
        let regular =
            from_fn(|row, column| most_symmetric(row, column) * usize::from(some.contains(Cell::at(row, column % 3))));
        grids.extend([puzzle, regular]);
        grids.extend([CellSet::ALL, some, few].map(|cells| solution.puzzle(cells)));
    }
    grids
}

fn invalid_grids(count: u64) -> Vec<Puzzle> {
    let mut grids = vec![from_fn(|_, _| 7), from_fn(|row, _| row + 1), from_fn(|row, column| (row + column) % 9 + 1)];
    grids.extend((0..count).map(|index| {
        let mut random = Random::new(13, index);
        let (share, digits) = (5 + random.below(80), 1 + random.below(9));
        Puzzle::from_values(
            [(); 81].map(|()| if random.below(81) < share { 1 + random.below(digits) as u8 } else { 0 }),
        )
    }));
    grids
}

fn positions(count: u64) -> Vec<Puzzle> {
    let position = |index| {
        let mut random = Random::new(14, index);
        let puzzle = if index % 2 == 0 { Generator::new(15).puzzle(index) } else { from_fn(|_, _| 0) };
        let rarity = 2 + random.below(40);
        let removed = (0..729).map(Candidate::from_index).filter(|_| random.below(rarity) == 0).collect();
        puzzle.in_position(CellSet::EMPTY, &removed)
    };
    (0..count).map(position).collect()
}

#[test]
fn the_form_is_the_smallest_of_all_arrangements() {
    for puzzle in valid_grids(2).iter().skip(1).chain(invalid_grids(4).iter().skip(2)) {
        assert_eq!(puzzle.canonical(), plain(puzzle), "{puzzle}");
    }
}

#[test]
fn the_fast_searches_agree_with_the_exhaustive_one() {
    for puzzle in valid_grids(60) {
        assert_eq!(puzzle.canonical(), exhaustively(&puzzle), "{puzzle}");
    }
}

#[test]
fn isomorphs_share_their_form() {
    for (index, puzzle) in (0..).zip([valid_grids(60), invalid_grids(20), positions(20)].concat()) {
        let form = puzzle.canonical();
        assert_eq!(Isomorph::random(&mut Random::new(16, index)).puzzle(&puzzle).canonical(), form, "{puzzle}");
        assert_eq!(form.canonical(), form);
    }
}

/// The number of forms of each family is its number of orbits.
#[test]
fn only_isomorphs_share_a_form() {
    let empty = from_fn(|_, _| 0);
    // A second cell is in the same triad, box, line or chute as the first, or in none; its digit is the same or not.
    let pairs =
        || (1..81).flat_map(|cell| [0, 1].map(|digit| Candidate::new(Cell::new(cell), Digit::from_index(digit))));
    let givens = pairs().map(|second| {
        let mut values = [0; 81];
        (values[0], values[second.cell]) = (1, second.digit.value());
        Puzzle::from_values(values).canonical()
    });
    assert_eq!(givens.collect::<HashSet<_>>().len(), 10);
    let removals = pairs().filter(|second| second.cell.column() < 5 && second.cell.row() < 5).map(|second| {
        empty.clone().in_position(CellSet::EMPTY, &[Candidate::default(), second].into_iter().collect()).canonical()
    });
    assert_eq!(removals.collect::<HashSet<_>>().len(), 10);
}

#[test]
fn a_position_keeps_its_candidates_and_forgets_which_digits_were_placed() {
    for position in positions(6) {
        let sizes = |puzzle: &Puzzle| {
            let mut sizes = Grid::new(puzzle).all_candidates().0.map(CellSet::len);
            sizes.sort_unstable();
            (puzzle.clues(), sizes)
        };
        assert_eq!(sizes(&position.canonical()), sizes(&position));
        let derived = position.clone().in_position(position.filled(), position.removed().unwrap());
        assert_eq!(derived.canonical(), position.canonical());
    }
}

#[test]
fn forms_are_pinned() {
    let mut text = Vec::new();
    [valid_grids(5), invalid_grids(5), positions(4)]
        .concat()
        .iter()
        .for_each(|puzzle| puzzle.canonical().write_to(&mut text));
    assert_eq!(xxhash_rust::xxh3::xxh3_64(&text), 1_760_441_254_816_476_979);
}

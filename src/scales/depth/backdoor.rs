//! What singles place, alone and after some right guesses.

use super::candidates::placed;
use super::trials::TrialLanes;
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, Simd, dispatch_wide, vectorize};
use crate::board::lanes::{FIELD, FIELD_BITS, MAX_LANES, Packed, WORDS, first_lanes};
use crate::board::{Cell, CellSet, Puzzle, Solution};
use crate::scales::{Declared, Definition, Domain, Heading};
use crate::value::Kind;

pub(crate) const STAGE: Definition = Definition {
    name: "backdoor",
    help: "The fewest right guesses after which singles solve the puzzle",
    cost: 5,
    needs: None,
    columns: &[Declared(
        Heading::new("backdoor", Kind::Integer, "The fewest right guesses after which singles solve the puzzle")
            .within(Domain::Numbers(0.0, 64.0)),
        |figures| figures.backdoor.into(),
    )],
    rate: |_, request, figures, meter| {
        figures.backdoor = Some(backdoor(Isa::default(), request.puzzle, request.solution, meter)?);
        Ok(())
    },
    explain: None,
    options: |_| Vec::new(),
    slots: |_| Vec::new(),
};

/// The cells that are filled once singles stall, in a puzzle that has a solution.
pub(crate) fn filled_by_singles(puzzle: &Puzzle) -> CellSet {
    filled(&after_singles(Isa::default(), &[Packed::new(puzzle)])[0])
}

pub(super) fn backdoor(isa: Isa, puzzle: &Puzzle, solution: &Solution, meter: &mut Meter) -> Result<u64, Stop> {
    let (position, solution) = (after_singles(isa, &[Packed::new(puzzle)])[0], Packed::from_solution(solution));
    let mut guesses = 0;
    while !falls(isa, &position, &solution, guesses, CellSet::ALL, meter)? {
        guesses += 1;
    }
    Ok(guesses)
}

/// Whether singles finish a stalled position after some right guesses among the `allowed` cells.
///
/// Once a cell has failed, so have those that singles fill after it: guessing one of them could lead to no more.
fn falls(
    isa: Isa,
    position: &Packed,
    solution: &Packed,
    guesses: u64,
    mut allowed: CellSet,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let open = !filled(position);
    if guesses == 0 {
        return Ok(open.is_empty());
    }
    allowed &= open;
    while !allowed.is_empty() {
        meter.tick(2)?;
        let cells: Vec<Cell> = allowed.iter().take(MAX_LANES).collect();
        let guessed: Vec<_> = cells.iter().map(|&cell| guess(*position, cell, solution)).collect();
        for (cell, next) in cells.into_iter().zip(after_singles(isa, &guessed)) {
            if allowed.contains(cell) {
                if falls(isa, &next, solution, guesses - 1, allowed, meter)? {
                    return Ok(true);
                }
                allowed -= filled(&next);
            }
        }
    }
    Ok(false)
}

fn field(cell: Cell) -> (usize, u32) {
    (cell.index() % WORDS, FIELD << (FIELD_BITS * (cell.index() / WORDS) as u32))
}

fn guess(mut position: Packed, cell: Cell, solution: &Packed) -> Packed {
    let (word, field) = field(cell);
    position.0[word] &= !field | solution.0[word];
    position
}

fn filled(position: &Packed) -> CellSet {
    let placed = placed(*position);
    let band = |band: u32| {
        let cells =
            placed.0.iter().zip(0..).map(|(word, cell)| u32::from(word >> (FIELD_BITS * band) & FIELD != 0) << cell);
        u128::from(cells.sum::<u32>()) << (WORDS as u32 * band)
    };
    CellSet::from_bits(band(0) | band(1) | band(2))
}

/// Where singles stall in each of up to sixteen positions that have a solution.
fn after_singles(isa: Isa, positions: &[Packed]) -> Vec<Packed> {
    dispatch_wide!(isa, simd => settle(simd, positions))
}

fn settle<S: Simd>(simd: S, positions: &[Packed]) -> Vec<Packed> {
    vectorize!(simd, {
        let mut trials = TrialLanes::new(simd);
        trials.start(&positions[0], positions.len());
        for (lane, position) in positions.iter().enumerate().skip(1) {
            trials.set(lane, position);
        }
        let mut moving = first_lanes(positions.len());
        while moving != 0 {
            let status = trials.sweep(moving);
            moving &= !(status.broken | status.unchanged);
        }
        (0..positions.len()).map(|lane| trials.position(lane)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Digit, Grid, House};
    use crate::generate::Generator;

    fn plain_singles(mut grid: Grid) -> Grid {
        loop {
            let naked = grid.open().iter().find_map(|cell| Some((cell, grid.candidates(cell).only()?)));
            let hidden =
                |digit| House::all().find_map(|house| Some(((grid.positions(digit) & house.cells()).only()?, digit)));
            let Some((cell, digit)) = naked.or_else(|| Digit::all().find_map(hidden)) else { return grid };
            grid.place(cell, digit);
        }
    }

    fn plain_falls(grid: Grid, solution: &Solution, guesses: u64) -> bool {
        let grid = plain_singles(grid);
        let after = |cell| {
            let mut grid = grid.clone();
            grid.place(cell, solution.get(cell));
            plain_falls(grid, solution, guesses - 1)
        };
        grid.is_solved() || guesses > 0 && grid.open().iter().any(after)
    }

    #[test]
    fn singles_and_backdoors_are_those_of_trying_every_guess() {
        let hard = include_str!("../../../tests/data/se-ratings.tsv").lines().rev().take(12);
        let mut sizes = [0; 4];
        for puzzle in Generator::new(6).puzzles(0..60).chain(hard.map(|row| row[..81].parse().unwrap())) {
            let solution = crate::solver::Solver::default().solve(&puzzle).unique().unwrap();
            assert_eq!(filled_by_singles(&puzzle), !plain_singles(Grid::new(&puzzle)).open());
            let expected = (0..).find(|&guesses| plain_falls(Grid::new(&puzzle), &solution, guesses)).unwrap();
            for isa in Isa::all_widths() {
                assert_eq!(backdoor(isa, &puzzle, &solution, &mut Meter::default()), Ok(expected), "{puzzle}");
            }
            sizes[expected as usize] += 1;
        }
        assert!(sizes[..3].iter().all(|&count| count > 0), "{sizes:?}");
    }
}

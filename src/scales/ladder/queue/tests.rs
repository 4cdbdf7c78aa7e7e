use super::*;
use crate::Generator;
use crate::base::random::Random;
use crate::board::{CandidateSet, House};
use crate::solver::Solver;

/// Strikes one candidate at a time, and lists the singles as they arise.
struct PlainQueue {
    grid: Grid,
    naked: Vec<Candidate>,
    hidden: Vec<(Candidate, House)>,
}

impl PlainQueue {
    fn strike(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.remove(cell, digit);
        self.naked.extend(self.grid.candidates(cell).only().map(|left| Candidate::new(cell, left)));
        for house in cell.houses() {
            let left = (self.grid.positions(digit) & house.cells()).only();
            self.hidden.extend(left.map(|left| (Candidate::new(left, digit), house)));
        }
    }

    fn strike_some(&mut self, truth: &CandidateSet, random: &mut Random) -> CandidateSet {
        let struck: CandidateSet =
            (*self.grid.all_candidates() - *truth).iter().filter(|_| random.below(50) == 0).collect();
        struck.iter().for_each(|candidate| self.strike(candidate));
        struck
    }

    fn place(&mut self, Candidate { cell, digit }: Candidate) {
        (self.grid.positions(digit) & cell.peers()).iter().for_each(|peer| self.strike(Candidate::new(peer, digit)));
        self.grid.candidates(cell).iter().for_each(|other| self.strike(Candidate::new(cell, other)));
        self.grid.place(cell, digit);
    }

    fn oldest(&self) -> [Option<Single>; 3] {
        let (grid, open) = (&self.grid, self.grid.open());
        let mut naked = self.naked.iter().copied().filter(|&single| grid.has(single));
        let is_last = |single: &Candidate| single.cell.houses().iter().any(|house| (house.cells() & open).len() == 1);
        [
            naked.clone().find(is_last).map(|last| Single::LastCell(last, house_where_alone(open, last.cell))),
            naked.next().map(Single::Naked),
            self.hidden
                .iter()
                .find(|(single, _)| grid.has(*single))
                .map(|&(single, house)| Single::Hidden(single, house)),
        ]
    }
}

#[test]
fn singles_come_in_the_order_of_a_plain_list() {
    const KINDS: [Technique; 3] = [Technique::FullHouse, Technique::NakedSingle, Technique::HiddenSingle];
    let mut random = Random::new(12, 0);
    let puzzles = Generator::new(12).batch(0..40, &mut Solver::default());
    for ((puzzle, solution), isa) in puzzles.into_iter().zip(Isa::all().into_iter().cycle()) {
        let truth = solution.candidates();
        let mut plain = PlainQueue { grid: Grid::BLANK, naked: Vec::new(), hidden: Vec::new() };
        truth.iter().filter(|given| puzzle.givens().contains(given.cell)).for_each(|given| plain.place(given));
        plain.strike_some(&truth, &mut random);
        let mut grid = plain.grid.clone();
        let mut queue = dispatch!(isa, simd => SinglesQueue::new(simd, &grid));
        while !grid.is_solved() {
            let found = KINDS.map(|kind| dispatch!(isa, simd => queue.oldest(simd, kind, &grid)));
            assert_eq!(found, plain.oldest(), "{puzzle}");
            let deduction = match found.get(random.below(4)) {
                Some(&Some(single)) => {
                    plain.place(single.candidate());
                    Deduction::place(Technique::NakedSingle, single.candidate())
                }
                _ => Deduction::remove(Technique::Pointing, plain.strike_some(&truth, &mut random)),
            };
            dispatch!(isa, simd => queue.apply(simd, &mut grid, &deduction));
            assert_eq!(grid, plain.grid);
        }
    }
}

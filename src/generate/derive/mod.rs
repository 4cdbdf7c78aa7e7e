//! The plain moves that make puzzles from a puzzle.
//!
//! One record can give more puzzles than could ever be written. So a move is cut lazily into parts of bounded size,
//! which workers take in order: the output streams, memory stays flat, and one record can keep every core busy.

use std::iter;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::minimals::ClueSubset;
use super::minimise::{Draft, minimise};
use super::neighbours::Stem;
use super::symmetry::Symmetry;
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::board::{CellSet, Isomorph, Puzzle, Solution};
use crate::rater::{Failure, validate};
use crate::scales::depth::filled_by_singles;
use crate::solver::{Solutions, Solver};

/// The isomorphs that come from one stream of random numbers. Seeded output depends on it.
const ISOMORPH_BLOCK: u64 = 64;

/// What `derive` makes of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// This many random isomorphs.
    Isomorphs(u64),
    /// The puzzle with all singles placed.
    Expand,
    /// One minimal puzzle inside it, chosen by the seed.
    Minimise,
    /// Every minimal puzzle inside it.
    Minimals,
    /// Every other puzzle with one solution that has some clues taken away and some added.
    Neighbours {
        /// How many clues go.
        removed: usize,
        /// How many come then.
        added: usize,
    },
}

/// An input record.
#[derive(Clone, Debug)]
pub(crate) struct Parent {
    /// The number of records before it.
    pub(crate) number: u64,
    pub(crate) input: usize,
    pub(crate) line: u64,
    pub(crate) puzzle: Result<Puzzle, Failure>,
}

/// A bounded share of the work on some records.
pub(crate) struct MovePart {
    pub(crate) parents: Vec<Parent>,
    share: MoveShare,
}

enum MoveShare {
    /// Some consecutive isomorphs from one block.
    Isomorphs {
        first: u64,
        count: u64,
    },
    Expand,
    Minimise,
    /// Only the record's word on being unfit, if it is.
    Nothing,
    Minimals(ClueSubset, Solution),
    Neighbours(Vec<Stem>),
}

/// What a part gives for a record.
pub(crate) type Child = Result<(Puzzle, Solution), Failure>;

/// Each step is quick, and `None` is one that gave no part.
type MoveParts = Box<dyn Iterator<Item = Option<MovePart>> + Send>;

impl Move {
    /// Refuses numbers that no puzzle could meet.
    pub fn neighbours(removed: u8, added: u8) -> Result<Self, &'static str> {
        match removed.max(added) {
            1..=81 => Ok(Self::Neighbours { removed: removed.into(), added: added.into() }),
            _ => Err("write two numbers of clues that are not both 0, as in 1,1"),
        }
    }

    /// Cuts the work on some records into parts of about `lot` puzzles or grids.
    pub(crate) fn parts(self, mut parents: Vec<Parent>, lot: usize) -> MoveParts {
        if !matches!(self, Self::Isomorphs(_) | Self::Expand) {
            parents.iter_mut().for_each(Parent::refuse_pencil_marks);
        }
        let mut parents = parents.into_iter();
        let mut groups =
            move |size: usize| Some(parents.by_ref().take(size).collect::<Vec<_>>()).filter(|it| !it.is_empty());
        let part = |parents, share| Some(MovePart { parents, share });
        match self {
            Self::Isomorphs(count @ ..=ISOMORPH_BLOCK) => {
                let size = (4 * lot).div_ceil(count.max(1) as usize);
                Box::new(iter::from_fn(move || Some(part(groups(size)?, MoveShare::Isomorphs { first: 0, count }))))
            }
            Self::Isomorphs(all) => Box::new(iter::from_fn(move || groups(1)).flat_map(move |parents| {
                let is_fit = parents[0].puzzle.as_ref().is_ok_and(|it| Solver::default().solve(it).unique().is_some());
                let firsts = (0..if is_fit { all } else { 1 }).step_by(ISOMORPH_BLOCK as usize);
                firsts.map(move |first| {
                    part(parents.clone(), MoveShare::Isomorphs { first, count: ISOMORPH_BLOCK.min(all - first) })
                })
            })),
            Self::Expand => Box::new(iter::from_fn(move || Some(part(groups(lot)?, MoveShare::Expand)))),
            Self::Minimise => Box::new(iter::from_fn(move || Some(part(groups(lot)?, MoveShare::Minimise)))),
            Self::Minimals => Box::new(iter::from_fn(move || groups(1)).flat_map(minimal_parts)),
            Self::Neighbours { removed, added } => Box::new(
                iter::from_fn(move || groups(1)).flat_map(move |parents| neighbour_parts(parents, removed, added, lot)),
            ),
        }
    }
}

impl Parent {
    /// The puzzle has a say, so that the batches of a data set, each numbered from 0, do not repeat one another.
    fn random(&self, puzzle: &Puzzle, seed: u64, index: u64) -> Random {
        Random::new(xxh3_64_with_seed(puzzle.values(), seed).wrapping_add(self.number), index)
    }

    fn refuse_pencil_marks(&mut self) {
        self.puzzle = match &self.puzzle {
            Ok(puzzle) if puzzle.removed().is_some() => {
                Err(Failure::malformed("this move takes clues alone, not pencil marks"))
            }
            Ok(puzzle) => Ok(Puzzle::from_values(*puzzle.values())),
            Err(_) => return,
        };
    }
}

/// Walks the top of a record's tree of subsets, and leaves each small subtree to a worker.
fn minimal_parts(parents: Vec<Parent>) -> MoveParts {
    let mut solver = Solver::default();
    let root =
        parents[0].puzzle.as_ref().ok().and_then(|puzzle| Some((puzzle.filled(), solver.solve(puzzle).unique()?)));
    let Some((cells, solution)) = root else { return MovePart::nothing(parents) };
    let mut stack = vec![ClueSubset::whole(cells)];
    Box::new(iter::from_fn(move || {
        let subset = stack.pop()?;
        if subset.is_small() {
            return Some(Some(MovePart { parents: parents.clone(), share: MoveShare::Minimals(subset, solution) }));
        }
        subset.branch(&solution, &mut solver, &mut stack);
        Some(None)
    }))
}

/// The record need not have one solution itself.
fn neighbour_parts(parents: Vec<Parent>, removed: usize, added: usize, lot: usize) -> MoveParts {
    let Ok(origin) = parents[0].puzzle.clone() else { return MovePart::nothing(parents) };
    let (mut stack, mut solver) = (Stem::roots(&origin, removed, added), Solver::default());
    Box::new(iter::from_fn(move || {
        stack.last()?;
        let mut ripe = Vec::new();
        for _ in 0..lot {
            match stack.pop() {
                Some(stem) if stem.is_ripe() => ripe.push(stem),
                Some(stem) => stem.branch(&origin, &mut solver, &mut stack),
                None => break,
            }
        }
        Some((!ripe.is_empty()).then(|| MovePart { parents: parents.clone(), share: MoveShare::Neighbours(ripe) }))
    }))
}

impl MovePart {
    fn nothing(parents: Vec<Parent>) -> MoveParts {
        Box::new(iter::once(Some(Self { parents, share: MoveShare::Nothing })))
    }

    /// Hands `emit` what each record gives, in order.
    pub(crate) fn run(&self, seed: u64, solver: &mut Solver, meter: &mut Meter, emit: &mut dyn FnMut(&Parent, Child)) {
        let first = &self.parents[0];
        match &self.share {
            &MoveShare::Isomorphs { first, count } => {
                self.each_solved(solver, meter, emit, |parent, puzzle, solution, emit| {
                    let mut random = parent.random(puzzle, seed, first);
                    for isomorph in (0..count).map(|_| Isomorph::random(&mut random)) {
                        emit(parent, Ok((isomorph.puzzle(puzzle), isomorph.solution(&solution))));
                    }
                })
            }
            MoveShare::Expand => self.each_solved(solver, meter, emit, |parent, puzzle, solution, emit| {
                let expanded = solution.puzzle(filled_by_singles(puzzle));
                let removed = puzzle.removed().copied().unwrap_or_default();
                emit(parent, Ok((expanded.in_position(CellSet::EMPTY, &removed), solution)));
            }),
            MoveShare::Minimise => {
                let solved = self.solve(solver, meter);
                let draft = |(parent, solved): (&Parent, &Result<(&Puzzle, Solution), Failure>)| {
                    let &(puzzle, solution) = solved.as_ref().ok()?;
                    Some(Draft::new(solution, puzzle.filled(), Symmetry::None, &mut parent.random(puzzle, seed, 0)))
                };
                let mut minimal =
                    minimise(self.parents.iter().zip(&solved).filter_map(draft).collect(), solver).into_iter();
                for (parent, solved) in self.parents.iter().zip(solved) {
                    emit(parent, solved.map(|_| minimal.next().expect("a puzzle for each draft")));
                }
            }
            MoveShare::Nothing => self.each_solved(solver, meter, emit, |_, _, _, _| {}),
            MoveShare::Minimals(subset, solution) => {
                subset.minimals(solution, solver).into_iter().for_each(|puzzle| emit(first, Ok((puzzle, *solution))));
            }
            MoveShare::Neighbours(stems) => {
                let found = first.puzzle.iter().flat_map(|origin| Stem::finish(stems, origin, solver));
                found.for_each(|neighbour| emit(first, Ok(neighbour)));
            }
        }
    }

    /// Each record's puzzle with its only solution, or why it is unfit.
    fn solve(&self, solver: &mut Solver, meter: &mut Meter) -> Vec<Result<(&Puzzle, Solution), Failure>> {
        let puzzles: Vec<_> = self.parents.iter().filter_map(|parent| parent.puzzle.as_ref().ok().cloned()).collect();
        let mut answers = vec![Solutions::None; puzzles.len()];
        solver.attempt_each(&puzzles, &mut answers, meter);
        puzzles.iter().zip(&mut answers).for_each(|(puzzle, answer)| solver.settle(puzzle, answer, meter));
        let mut answers = answers.iter();
        let solved = self.parents.iter().map(|parent| {
            let puzzle = parent.puzzle.as_ref().map_err(Failure::clone)?;
            Ok((puzzle, *validate(puzzle, answers.next().expect("an answer for each puzzle"))?))
        });
        solved.collect()
    }

    fn each_solved(
        &self,
        solver: &mut Solver,
        meter: &mut Meter,
        emit: &mut dyn FnMut(&Parent, Child),
        make: impl Fn(&Parent, &Puzzle, Solution, &mut dyn FnMut(&Parent, Child)),
    ) {
        for (parent, solved) in self.parents.iter().zip(self.solve(solver, meter)) {
            match solved {
                Ok((puzzle, solution)) => make(parent, puzzle, solution, emit),
                Err(failure) => emit(parent, Err(failure)),
            }
        }
    }
}

#[cfg(test)]
mod tests;

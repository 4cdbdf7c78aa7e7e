//! The same figures as `plain`, by exact shortcuts.
//!
//! Up to the XYZ-wing, families are sorted by rating, and a deduction survives the loss of other candidates or turns
//! into a simpler one. So the position in which they all fail, and the highest of them that was needed, do not depend
//! on the order of steps: any instance will do, and several at once. Every later family takes Sudoku Explainer's own
//! step, behind a cheap test that it has one.

mod chains;
mod exclusion;
mod locking;
mod position;
mod singles;
mod subset_gate;
mod triplets;
mod uniqueness;
mod units;
mod wings;

use chains::Chains;
use position::Position;
use subset_gate::{SubsetGate, Suspects};
use units::Units;

use super::family::Family;
use super::hint::{Hint, houses_in};
use super::order::boxes_columns_rows;
use super::patterns::subsets;
use super::progress::{End, Options, Outcome, Progress};
use crate::board::{CandidateSet, CellSet, Puzzle, Solution};
use crate::meter::{Meter, Stop};
use crate::simd::{Isa, Simd, dispatch, simd};

/// Rates puzzles, keeping its buffers from one to the next.
#[derive(Default)]
pub(crate) struct Engine {
    isa: Isa,
    chains: Chains,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("isa", &self.isa).finish_non_exhaustive()
    }
}

impl Engine {
    #[cfg(test)]
    pub(super) fn on(isa: Isa) -> Self {
        Self { isa, ..Self::default() }
    }

    /// `solution` must be the puzzle's only one. It only narrows the search for subsets and cycles.
    pub(crate) fn rate(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        options: Options,
        meter: &mut Meter,
    ) -> Outcome {
        let mut progress = Progress::new(options);
        let walked = dispatch!(self.isa, simd => {
            Walk::new(puzzle, solution, &mut self.chains).run(simd, &mut progress, meter)
        });
        progress.finish(walked)
    }

    /// The step of one family, in a position where all earlier families fail.
    #[cfg(test)]
    pub(super) fn step(&mut self, puzzle: &Puzzle, solution: &Solution, family: Family) -> Option<Hint> {
        let (progress, mut meter) = (Progress::new(Options::default()), Meter::default());
        let mut walk = Walk::new(puzzle, solution, &mut self.chains);
        dispatch!(self.isa, simd => walk.ask(simd, family, &progress, &mut meter)).expect("the meter has no bounds")
    }
}

struct Walk<'a> {
    position: Position,
    solution: &'a Solution,
    chains: &'a mut Chains,
    /// The units when there was last no pointing or claiming.
    unlocked: Units,
    /// The candidates when there was last no triplet exclusion.
    without_triplet: CandidateSet,
    gate: Option<SubsetGate>,
    /// Of the present position, once some family has asked.
    suspects: Option<Suspects>,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    fn new(puzzle: &Puzzle, solution: &'a Solution, chains: &'a mut Chains) -> Self {
        chains.forget();
        Self {
            position: Position::new(puzzle),
            solution,
            chains,
            unlocked: Units::EMPTY,
            without_triplet: CandidateSet([CellSet::ALL; 9]),
            gate: None,
            suspects: None,
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, progress: &mut Progress, meter: &mut Meter) -> Result<(), End> {
        'steps: loop {
            let began = meter.begin();
            let placed = singles::place_all(simd, &mut self.position, progress.free());
            meter.end(began, Family::HiddenSingle as usize, || placed);
            if self.position.grid().is_solved() {
                return Ok(());
            }
            meter.tick(1)?;
            self.suspects = None;
            for family in Family::ALL {
                if !progress.reach(family)? || is_superseded(family, progress) {
                    continue;
                }
                let began = meter.begin();
                let hint = self.ask(simd, family, progress, meter)?;
                meter.end(began, family as usize, || hint.as_ref().map_or(0, |hint| hint.effect.len()));
                if let Some(hint) = hint {
                    self.position.apply(&hint.effect);
                    progress.record(hint.rule, hint.difficulty, hint.effect.places())?;
                    continue 'steps;
                }
            }
            return Err(End::Stuck);
        }
    }

    #[inline(always)]
    fn ask<S: Simd>(
        &mut self,
        simd: S,
        family: Family,
        progress: &Progress,
        meter: &mut Meter,
    ) -> Result<Option<Hint>, Stop> {
        use Family::*;
        let (position, grid) = (&self.position, self.position.grid());
        Ok(match family {
            HiddenSingle => singles::hidden(simd, position),
            DirectLocking => locking::direct(simd, position, &self.unlocked),
            NakedSingle => singles::naked(position),
            Locking => locking::all(simd, position, &mut self.unlocked, progress.free()),
            XyWing => wings::xy(simd, grid),
            XyzWing => wings::xyz(simd, grid),
            UniqueLoop => uniqueness::loops(simd, grid),
            Bug => uniqueness::bug(simd, grid),
            AlignedPair => exclusion::pair(simd, grid),
            AlignedTriplet => {
                meter.tick(15)?;
                triplets::first(simd, grid, &mut self.without_triplet)
            }
            StaticChains | Nishio | Multiple | Dynamic | Level1 | Level2 | Level3 | Level4 | Level5 => {
                self.chains.step(simd, position, self.solution, family, meter)?
            }
            _ => {
                let suspects = *self.suspects.get_or_insert_with(|| {
                    self.gate.get_or_insert_with(|| SubsetGate::new(self.solution)).suspects(simd, position.units())
                });
                if suspects.is_empty() { None } else { subset(simd, position, family, suspects) }
            }
        })
    }
}

/// Whether every step of a family is made up by free steps of others.
#[inline(always)]
fn is_superseded(family: Family, progress: &Progress) -> bool {
    let enough = match family {
        Family::HiddenSingle => super::patterns::singles::HIDDEN_IN_LINE,
        Family::NakedSingle => family.base(),
        Family::DirectLocking => super::patterns::locking::CLAIMING,
        Family::DirectHiddenPair => Family::HiddenPair.base(),
        Family::DirectHiddenTriplet => Family::HiddenTriplet.base(),
        _ => return false,
    };
    progress.free() >= enough
}

/// The first subset or fish of a family, sought only where the gate saw one.
#[simd]
fn subset<S: Simd>(_simd: S, position: &Position, family: Family, suspects: Suspects) -> Option<Hint> {
    use Family::*;
    let grid = position.grid();
    let mut houses = boxes_columns_rows().filter(|house| suspects.houses >> house.index() & 1 == 1);
    match family {
        DirectHiddenPair | DirectHiddenTriplet => {
            houses_in(suspects.houses).find_map(|house| subsets::direct(grid, family, house))
        }
        NakedPair | NakedTriplet | NakedQuad => houses.find_map(|house| subsets::naked(grid, family, house).next()),
        HiddenPair | HiddenTriplet | HiddenQuad => houses.find_map(|house| subsets::hidden(grid, family, house).next()),
        _ => subsets::fish(grid, family, suspects.digits).next(),
    }
}

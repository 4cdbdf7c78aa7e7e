//! A position on the move, with what is known of the families that failed on the way.

use super::chains::Chains;
use super::position::Position;
use super::subset_gate::{SubsetGate, Suspects};
use super::uniqueness::Loopless;
use super::units::Units;
use super::{exclusion, locking, singles, subsets, triplets, uniqueness, wings};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::Simd;
use crate::board::{CandidateSet, CellSet, Grid, Puzzle, Solution};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Effect, Hint};
use crate::scales::se::patterns;

/// What all the positions of one puzzle share.
pub(super) struct Tools<'a> {
    pub(super) solution: &'a Solution,
    pub(super) chains: &'a mut Chains,
    gate: Option<SubsetGate>,
}

impl<'a> Tools<'a> {
    #[inline]
    pub(super) fn new(solution: &'a Solution, chains: &'a mut Chains) -> Self {
        chains.forget();
        Self { solution, chains, gate: None }
    }
}

#[derive(Clone)]
pub(super) struct Walk {
    position: Position,
    /// The units when there was last no pointing or claiming.
    unlocked: Units,
    /// The candidates when there was last no wing.
    wingless: CandidateSet,
    /// The candidates when there was last no triplet exclusion.
    without_triplet: CandidateSet,
    loopless: Loopless,
    /// Of the present position, once some family has asked.
    suspects: Option<Suspects>,
}

impl Walk {
    #[inline(always)]
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let all = CandidateSet([CellSet::ALL; 9]);
        Self {
            position: Position::new(puzzle),
            unlocked: Units::EMPTY,
            wingless: all,
            without_triplet: all,
            loopless: Loopless::default(),
            suspects: None,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    #[inline(always)]
    pub(super) fn grid(&self) -> &Grid {
        self.position.grid()
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect) {
        self.suspects = None;
        self.position.apply(effect);
    }

    /// Places the singles rated at most `free`, and tells how many.
    #[inline(always)]
    pub(super) fn place_singles<S: Simd>(&mut self, simd: S, free: Difficulty) -> usize {
        self.suspects = None;
        singles::place_all(simd, &mut self.position, free)
    }

    /// The step of a family before static chains, once all earlier ones have failed. Deductions rated at most `free`
    /// may come in bulk.
    #[inline(always)]
    pub(super) fn pattern_step<S: Simd>(
        &mut self,
        simd: S,
        family: SeFamily,
        free: Difficulty,
        tools: &mut Tools,
    ) -> Option<Hint> {
        use SeFamily::*;
        let (position, grid) = (&self.position, self.position.grid());
        match family {
            HiddenSingle => singles::hidden(simd, position),
            DirectLocking => locking::direct(simd, position, &self.unlocked),
            NakedSingle => singles::naked(position),
            Locking => locking::all(simd, position, &mut self.unlocked, free),
            XyWing => wings::xy(simd, grid, &self.wingless),
            XyzWing => wings::xyz(simd, grid, &mut self.wingless),
            UniqueLoop => uniqueness::loops(simd, grid, &mut self.loopless),
            Bug => uniqueness::bug(simd, grid),
            AlignedPair => exclusion::pair(simd, grid),
            _ => {
                let gate = tools.gate.get_or_insert_with(|| SubsetGate::new(simd, tools.solution));
                let suspects = *self.suspects.get_or_insert_with(|| gate.suspects(simd, position.units()));
                let hopeless = if family.is_fish() { suspects.digits.is_empty() } else { suspects.houses.is_empty() };
                if hopeless { None } else { subsets::first(simd, position, family, suspects) }
            }
        }
    }

    /// The step of any later family, once all earlier ones have failed. Only these are dear enough to be metered.
    #[inline(always)]
    pub(super) fn chain_step<S: Simd>(
        &mut self,
        simd: S,
        family: SeFamily,
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<Option<Hint>, Stop> {
        if family == SeFamily::AlignedTriplet {
            meter.tick(5)?;
            return Ok(triplets::first(simd, self.position.grid(), &mut self.without_triplet));
        }
        tools.chains.step(simd, &self.position, tools.solution, family, meter)
    }
}

/// Whether every step of a family is made up by steps of others that are rated at most `free`.
#[inline(always)]
pub(super) fn is_superseded(family: SeFamily, free: Difficulty) -> bool {
    free >= match family {
        SeFamily::HiddenSingle => patterns::singles::HIDDEN_IN_LINE,
        SeFamily::NakedSingle => family.base(),
        SeFamily::DirectLocking => patterns::locking::CLAIMING,
        SeFamily::DirectHiddenPair => SeFamily::HiddenPair.base(),
        SeFamily::DirectHiddenTriplet => SeFamily::HiddenTriplet.base(),
        _ => return false,
    }
}

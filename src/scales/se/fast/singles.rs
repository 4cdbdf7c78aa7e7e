use super::position::Position;
use super::units::UnitSet;
use crate::base::simd::{Simd, vectorize};
use crate::board::{Candidate, CellSet, Digit, DigitSet, House};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::patterns::singles::{HIDDEN_IN_BOX, HIDDEN_IN_LINE, LAST_IN_HOUSE};
use crate::scales::se::rule::Rule;

/// Places singles rated at most `free` until there are none, and tells how many.
pub(super) fn place_all<S: Simd>(simd: S, position: &mut Position, free: Difficulty) -> usize {
    vectorize!(simd, {
        let allowed = match free {
            _ if free >= SeFamily::NakedSingle.base() => UnitSet::ALL,
            _ if free >= HIDDEN_IN_LINE => UnitSet::HOUSES,
            _ if free >= HIDDEN_IN_BOX => UnitSet::BOXES,
            _ => return 0,
        };
        let open = position.grid().open();
        loop {
            let singles = position.units().singles(simd) & allowed;
            if singles.is_empty() {
                return (open - position.grid().open()).len();
            }
            // Most singles show in several units.
            let (mut cells, mut digits) = (CellSet::EMPTY, [Digit::default(); 81]);
            for unit in singles.iter() {
                let Candidate { cell, digit } = unit.member(position.units()[unit]);
                cells.insert(cell);
                digits[cell] = digit;
            }
            position.place(cells, |cell| digits[cell]);
        }
    })
}

#[inline(always)]
fn hint(rule: Rule, difficulty: Difficulty, single: Candidate) -> Hint {
    let basis = Basis::anywhere(DigitSet::of(single.digit), CellSet::of(single.cell));
    Hint { rule, difficulty, effect: Effect::Place(single), basis }
}

/// A hidden single of the lowest rating.
pub(super) fn hidden<S: Simd>(simd: S, position: &Position) -> Option<Hint> {
    vectorize!(simd, {
        let (grid, units) = (position.grid(), position.units());
        let singles = units.singles(simd);
        let among = |kind: UnitSet| (singles & kind).iter().next().map(|unit| unit.member(units[unit]));
        let any = among(UnitSet::HOUSES)?;
        let (difficulty, single) = match House::all().find_map(|house| (house.cells() & grid.open()).only()) {
            Some(cell) => (LAST_IN_HOUSE, Candidate::new(cell, grid.candidates(cell).first()?)),
            None => among(UnitSet::BOXES).map_or((HIDDEN_IN_LINE, any), |single| (HIDDEN_IN_BOX, single)),
        };
        Some(hint(Rule::HIDDEN_SINGLE, difficulty, single))
    })
}

#[inline(always)]
pub(super) fn naked(position: &Position) -> Option<Hint> {
    let grid = position.grid();
    let [any, several] = grid.cells_with_more_than();
    let cell = (any - several).first()?;
    Some(hint(Rule::NAKED_SINGLE, SeFamily::NakedSingle.base(), Candidate::new(cell, grid.candidates(cell).first()?)))
}

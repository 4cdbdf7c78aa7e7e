use crate::board::{Candidate, CellSet, Digit, DigitSet, Grid, House, HouseKind};
use crate::scales::se::difficulty::Difficulty;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::boxes_columns_rows;
use crate::scales::se::rule::Rule;

pub(in crate::scales::se) const LAST_IN_HOUSE: Difficulty = SeFamily::HiddenSingle.base();
pub(in crate::scales::se) const HIDDEN_IN_BOX: Difficulty = Difficulty::new(1.2);
pub(in crate::scales::se) const HIDDEN_IN_LINE: Difficulty = Difficulty::new(1.5);

pub(super) fn hidden(grid: &Grid) -> Option<Hint> {
    let in_house = |house: House, difficulty| {
        Digit::all().find_map(|digit| {
            let cell = (grid.positions(digit) & house.cells()).only()?;
            let basis = Basis::in_house(DigitSet::of(digit), CellSet::of(cell), house);
            Some(Hint {
                rule: Rule::HIDDEN_SINGLE,
                difficulty,
                effect: Effect::Place(Candidate::new(cell, digit)),
                basis,
            })
        })
    };
    let mut nearly_full = boxes_columns_rows().filter(|house| (house.cells() & grid.open()).only().is_some());
    nearly_full.find_map(|house| in_house(house, LAST_IN_HOUSE)).or_else(|| {
        boxes_columns_rows().find_map(|house| {
            in_house(house, if house.kind() == HouseKind::Block { HIDDEN_IN_BOX } else { HIDDEN_IN_LINE })
        })
    })
}

pub(super) fn naked(grid: &Grid) -> Option<Hint> {
    grid.open().iter().find_map(|cell| {
        let digit = grid.candidates(cell).only()?;
        Some(Hint {
            rule: Rule::NAKED_SINGLE,
            difficulty: SeFamily::NakedSingle.base(),
            effect: Effect::Place(Candidate::new(cell, digit)),
            basis: Basis::anywhere(DigitSet::of(digit), CellSet::of(cell)),
        })
    })
}

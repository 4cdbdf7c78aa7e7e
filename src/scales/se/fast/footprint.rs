//! Placements applied to all of a digit's houses at once, which needs no branch.

use super::units::{Unit, Units};
use crate::board::{Candidate, Cell, Digit, Grid, House, Solution};

/// What a placement strikes from one digit's houses.
#[repr(align(64))]
struct Footprint {
    /// The places of the cell, which every digit loses.
    own: [u16; 32],
    /// Those of its peers, which the placed digit loses.
    peers: [u16; 32],
}

static FOOTPRINTS: [Footprint; 81] = {
    let mut footprints = [const { Footprint { own: [0; 32], peers: [0; 32] } }; 81];
    let mut entry = 0;
    while entry < 81 * 27 * 9 {
        let (cell, house, place) = (entry / 243, entry / 9 % 27, entry % 9);
        let member = House::new(house).members()[place].index();
        footprints[cell].own[house] |= ((member == cell) as u16) << place;
        footprints[cell].peers[house] |= ((Cell::new(cell).peers().bits() >> member & 1) as u16) << place;
        entry += 1;
    }
    footprints
};

const ALL_PLACES: [u16; 32] = {
    let (mut places, mut house) = ([0; 32], 0);
    while house < 27 {
        places[house] = 0x1ff;
        house += 1;
    }
    places
};

#[inline(always)]
fn strike(masks: &mut [u16; 32], places: &[u16; 32]) {
    masks.iter_mut().zip(places).for_each(|(mask, places)| *mask &= !places);
}

impl Units {
    /// The units of a grid from which only its placed digits have removed candidates.
    #[inline(always)]
    pub(super) fn of_placed(grid: &Grid) -> Self {
        let (mut units, mut open) = (Self::EMPTY, ALL_PLACES);
        let by_digit = units.by_digit();
        for (masks, digit) in by_digit.iter_mut().zip(Digit::all()) {
            let mut unseen = ALL_PLACES;
            for cell in grid.placed(digit) {
                strike(&mut open, &FOOTPRINTS[cell].own);
                strike(&mut unseen, &FOOTPRINTS[cell].peers);
            }
            *masks = unseen;
        }
        by_digit.iter_mut().for_each(|masks| masks.iter_mut().zip(open).for_each(|(mask, open)| *mask &= open));
        units.copy_cells(grid);
        units
    }

    /// The house units that hold just the solution's candidates.
    #[inline(always)]
    pub(super) fn of_solution(solution: &Solution) -> Self {
        let mut units = Self::EMPTY;
        for cell in Cell::all() {
            let masks = &mut units.by_digit()[solution.get(cell).index()];
            masks.iter_mut().zip(FOOTPRINTS[cell].own).for_each(|(mask, own)| *mask |= own);
        }
        units
    }

    /// Strikes from the houses all that a placement rules out, itself included.
    #[inline(always)]
    pub(super) fn place_in_houses(&mut self, Candidate { cell, digit }: Candidate) {
        let (Footprint { own, peers }, by_digit) = (&FOOTPRINTS[cell], self.by_digit());
        for masks in &mut *by_digit {
            strike(masks, own);
        }
        strike(&mut by_digit[digit.index()], peers);
    }

    #[inline(always)]
    pub(super) fn copy_cells(&mut self, grid: &Grid) {
        Cell::all().for_each(|cell| self[Unit::of_cell(cell)] = grid.candidates(cell).bits());
    }
}

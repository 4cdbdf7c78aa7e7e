//! Placements applied to all of a digit's houses at once, which needs no branch.

use super::units::{Unit, Units};
use crate::board::{Cell, CellSet, Digit, Grid, House, Solution};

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
    for house in 0..32 {
        masks[house] &= !places[house];
    }
}

impl Units {
    /// The units of a grid from which only its placed digits have removed candidates.
    #[inline(always)]
    pub(super) fn of_placed(grid: &Grid) -> Self {
        let (mut units, mut open) = (Self::EMPTY, ALL_PLACES);
        let by_digit = units.by_digit();
        for digit in Digit::all() {
            let mut unseen = ALL_PLACES;
            for cell in grid.placed(digit) {
                strike(&mut open, &FOOTPRINTS[cell].own);
                strike(&mut unseen, &FOOTPRINTS[cell].peers);
            }
            by_digit[digit.index()] = unseen;
        }
        units.keep_places(&open);
        units.copy_cells(grid);
        units
    }

    /// The house units that hold just the solution's candidates.
    #[inline(always)]
    pub(super) fn of_solution(solution: &Solution) -> Self {
        let mut units = Self::EMPTY;
        for cell in Cell::all() {
            let masks = &mut units.by_digit()[solution.get(cell).index()];
            let own = &FOOTPRINTS[cell].own;
            for house in 0..32 {
                masks[house] |= own[house];
            }
        }
        units
    }

    /// Strikes from the houses all that some placements rule out, themselves included.
    #[inline(always)]
    pub(super) fn place_in_houses(&mut self, cells: CellSet, digit_of: impl Fn(Cell) -> Digit) {
        let mut open = ALL_PLACES;
        for cell in cells {
            strike(&mut open, &FOOTPRINTS[cell].own);
            strike(&mut self.by_digit()[digit_of(cell).index()], &FOOTPRINTS[cell].peers);
        }
        self.keep_places(&open);
    }

    /// Leaves every digit only these places.
    #[inline(always)]
    fn keep_places(&mut self, places: &[u16; 32]) {
        for masks in self.by_digit() {
            for house in 0..32 {
                masks[house] &= places[house];
            }
        }
    }

    #[inline(always)]
    pub(super) fn copy_cells(&mut self, grid: &Grid) {
        for cell in Cell::all() {
            self[Unit::of_cell(cell)] = grid.candidates(cell).bits();
        }
    }
}

//! The first subset or fish of a family, sought only where the gate saw one.

use super::position::Position;
use super::subset_gate::Suspects;
use super::units::Unit;
use crate::base::simd::{Simd, vectorize};
use crate::board::{Candidate, CellSet, Digit, DigitSet, House, HouseSet, bits};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::patterns::subsets::{fish, hint, size_of};

pub(super) fn first<S: Simd>(simd: S, position: &Position, family: SeFamily, suspects: Suspects) -> Option<Hint> {
    vectorize!(simd, {
        if family.is_fish() {
            return fish(position.grid(), family, suspects.digits).next();
        }
        for kind in [HouseSet::BLOCKS, HouseSet::COLUMNS, HouseSet::ROWS] {
            for house in (suspects.houses & kind).iter() {
                if let Some((effect, basis)) = in_house(position, family, house) {
                    return Some(hint(family, effect, basis));
                }
            }
        }
        None
    })
}

#[inline(always)]
fn in_house(position: &Position, family: SeFamily, house: House) -> Option<(Effect, Basis)> {
    let (grid, size) = (position.grid(), size_of(family));
    let open = house.cells() & grid.open();
    let is_naked = matches!(family, SeFamily::NakedPair | SeFamily::NakedTriplet | SeFamily::NakedQuad);
    let is_direct = matches!(family, SeFamily::DirectHiddenPair | SeFamily::DirectHiddenTriplet);
    let least_open = if is_direct { size + 1 } else { 2 * size + usize::from(!is_naked) };
    if open.len() < least_open {
        return None;
    }
    let mut masks = [0; 9];
    for (index, mask) in masks.iter_mut().enumerate() {
        let unit = if is_naked {
            Unit::of_cell(house.members()[index])
        } else {
            Unit::of_house(house, Digit::from_index(index))
        };
        *mask = position.units()[unit];
    }
    first_locked_set(
        &masks,
        size as u32,
        #[inline(always)]
        |members, union| {
            let (digits, places) = if is_naked { (union, members) } else { (members, union) };
            let (digits, mut cells) = (DigitSet::from_bits(digits), CellSet::EMPTY);
            bits(places).for_each(|place| cells.insert(house.members()[place]));
            let effect = if is_direct {
                let mut singles = 0u16;
                for (index, &mask) in masks.iter().enumerate() {
                    singles |= u16::from((mask & places != 0) & ((mask & !places).count_ones() == 1)) << index;
                }
                let digit = DigitSet::from_bits(singles).first()?;
                let place = (masks[digit.index()] & !places).trailing_zeros() as usize;
                Effect::Place(Candidate::new(house.members()[place], digit))
            } else if is_naked {
                Effect::clearing(grid, digits, open - cells)?
            } else {
                Effect::clearing(grid, !digits, cells)?
            };
            Some((effect, Basis::in_house(digits, cells, house)))
        },
    )
}

/// Offers each choice of `size` masks that have `size` bits between them and two or more each.
#[inline(always)]
fn first_locked_set<T>(masks: &[u16; 9], size: u32, mut accept: impl FnMut(u16, u16) -> Option<T>) -> Option<T> {
    let mut small = 0u16;
    for (index, mask) in masks.iter().enumerate() {
        small |= u16::from((2..=size).contains(&mask.count_ones())) << index;
    }
    let union_of = |members: u16| bits(members).fold(0, |union, index| union | masks[index]);
    let mut members = 0u16;
    loop {
        // The next subset of `small`, by ascending bit mask.
        members = members.wrapping_sub(small) & small;
        if members == 0 {
            return None;
        } else if members.count_ones() < size {
            continue;
        }
        let union = union_of(members);
        if union.count_ones() == size
            && let Some(found) = accept(members, union)
        {
            return Some(found);
        }
        // Adding lower members to a full choice makes it too large.
        members |= small & (members - 1);
    }
}

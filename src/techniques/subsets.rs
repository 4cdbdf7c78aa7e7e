//! Naked, locked and hidden subsets.

use fearless_simd::u16x16;

use super::Context;
use crate::base::simd::{dispatch, *};
use crate::board::{CandidateSet, CellSet, DigitSet, Grid, House, HouseSet, bits};
use crate::step::patterns::basics::Subset;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::index::{members, narrow_unions, occupied};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SubsetKind {
    Naked,
    Locked,
    Hidden,
}

pub(super) fn find(technique: Technique, kind: SubsetKind, size: usize, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    dispatch!(cx.scratch.isa, simd => search(simd, (technique, kind, size), cx, sink))
}

#[inline(always)]
fn search<S: Simd>(simd: S, wanted: (Technique, SubsetKind, usize), cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let (technique, kind, size) = wanted;
    let (hidden, locked) = (kind == SubsetKind::Hidden, kind == SubsetKind::Locked);
    let grid = cx.grid;
    let places = cx.places();
    let memo = &mut places.subsets;
    for house in (HouseSet::ALL - memo.fresh).iter() {
        for (houses, sizes) in memo.value.iter_mut().zip(productive_sizes(simd, grid, house)) {
            for (size, houses) in (2..).zip(houses) {
                *houses = (*houses - HouseSet::of(house)) | HouseSet::from_bits((sizes >> size & 1) << house.index());
            }
        }
    }
    memo.fresh = HouseSet::ALL;
    let houses = memo.value[usize::from(hidden)][size - 2];
    // A locked subset removes something in its box, so the boxes are enough.
    let lines = if locked { HouseSet::EMPTY } else { houses - HouseSet::BLOCKS };
    for house in (houses & HouseSet::BLOCKS).iter().chain(lines.iter()) {
        // The two kinds are one search, on the matrix of cells and digits or on its transpose.
        let masks =
            if hidden { *places.in_house(house) } else { house.members().map(|cell| grid.candidates(cell).bits()) };
        let pool = occupied(&masks);
        narrow_unions(&masks, pool, size, size, |chosen, union| {
            if union.count_ones() as usize != size || bits(pool & !chosen).all(|other| masks[other] & union == 0) {
                return Ok(());
            }
            let (cells, digits) = if hidden { (union, chosen) } else { (chosen, union) };
            let subset = Subset { hidden, house, cells: members(house, cells), digits: DigitSet::from_bits(digits) };
            report(technique, locked, grid, subset, sink)
        })?;
    }
    Ok(())
}

/// The sizes, as bits, at which a naked and a hidden subset may remove something in a house.
///
/// It tries every set of open cells, sixteen at a time. A set with no more digits than cells is naked, the other cells
/// are then a hidden subset, and both remove something if the two share a digit.
#[inline(always)]
pub(super) fn productive_sizes<S: Simd>(simd: S, grid: &Grid, house: House) -> [u32; 2] {
    // Each lane stands for a set of the first four cells. Missing cells get a digit of their own.
    let mut cells = [0; 16];
    let mut count = 0;
    for &cell in house.members() {
        cells[count & 15] = grid.candidates(cell).bits();
        count += usize::from(!grid.candidates(cell).is_empty());
    }
    let mut unions = u16x16::splat(simd, 0);
    for (index, &digits) in cells[..4].iter().enumerate() {
        let lanes = u16x16::from_fn(simd, |set| 0u16.wrapping_sub(set as u16 >> index & 1));
        unions |= lanes & if index < count { digits } else { 0x200 << index };
    }
    let sizes = u16x16::from_fn(simd, |set| set.count_ones() as u16);
    let size_bits = u16x16::from_fn(simd, |set| 1 << set.count_ones());
    // The digits of each set of the remaining cells.
    let sets = 1usize << count.saturating_sub(4);
    let mut rest = [0u16; 32];
    for set in 1..sets {
        rest[set & 31] = rest[set & (set - 1) & 31] | cells[(4 + set.trailing_zeros() as usize) & 15];
    }
    let (mut found, others) = (u16x16::splat(simd, 0), unions.reverse());
    for set in 0..sets {
        let (inside, outside) = (unions | rest[set & 31], others | rest[(sets - 1 - set) & 31]);
        let is_naked = inside.count_ones().simd_le(sizes + set.count_ones() as u16);
        found |=
            (is_naked & (inside & outside).simd_ne(0)).select(size_bits << set.count_ones(), u16x16::splat(simd, 0));
    }
    let naked = u32::from(found.to_array().into_iter().fold(0, |all, lane| all | lane));
    // Only in a house that cannot be completed do the numbers of cells and digits differ.
    let digits = ((unions[15] | rest[(sets - 1) & 31]) & DigitSet::ALL.bits()).count_ones() as usize;
    [naked, if digits == count { naked.reverse_bits() >> (31 - count) } else { u32::MAX }]
}

fn report(technique: Technique, locked: bool, grid: &Grid, subset: Subset, sink: &mut Sink) -> Scan {
    let Subset { hidden, house, cells, digits } = subset;
    let (digits, area) = if hidden { (!digits, cells) } else { (digits, shared_houses(cells).cells() - cells) };
    let mut removals = CandidateSet::EMPTY;
    digits.iter().for_each(|digit| removals[digit] = grid.positions(digit) & area);
    if locked && removals.cells().is_subset_of(house.cells()) {
        return Ok(());
    }
    sink.report(Deduction::remove(technique, removals), || subset)
}

/// The houses that hold all of some cells.
#[inline(always)]
pub(super) fn shared_houses(cells: CellSet) -> HouseSet {
    let holds_all = |house: &House| cells.is_subset_of(house.cells());
    cells.first().into_iter().flat_map(|cell| cell.houses()).filter(holds_all).collect()
}

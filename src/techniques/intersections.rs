//! Locked candidates: pointing and claiming.

use crate::board::{Digit, DigitSet, House, HouseKind, HouseSet};
use crate::step::patterns::basics::Intersection;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::{Places, accelerated};

/// Which of the three boxes that a line crosses hold some of its places.
static CROSSED: [u8; 512] = {
    let mut table = [0; 512];
    let mut mask = 0;
    while mask < 512 {
        table[mask] = (mask & 0o7 != 0) as u8 | ((mask & 0o70 != 0) as u8) << 1 | ((mask & 0o700 != 0) as u8) << 2;
        mask += 1;
    }
    table
};

/// From the occupied intersections of three parallel lines, three bits a line: the lines that claim, and the boxes that
/// point.
static LOCKING: [[u8; 2]; 512] = {
    let mut table = [[0; 2]; 512];
    let mut entry = 0;
    while entry < 512 * 9 {
        let (occupied, line, block) = (entry / 9, entry % 9 / 3, entry % 3);
        let here = 1 << (3 * line + block);
        let (in_line, in_block) = (occupied & 0o7 << (3 * line), occupied & 0o111 << block);
        if occupied & here != 0 {
            table[occupied][0] |= ((in_line == here && in_block != here) as u8) << line;
            table[occupied][1] |= ((in_block == here && in_line != here) as u8) << block;
        }
        entry += 1;
    }
    table
};

#[inline(always)]
fn locking_houses(places: &Places, digit: Digit) -> HouseSet {
    let mut houses = 0;
    for chute in 0..6usize {
        let crossed =
            |line: usize| usize::from(CROSSED[usize::from(places.of(House::new(3 * chute + line), digit) & 0o777)]);
        let [lines, blocks] = LOCKING[(crossed(0) | crossed(1) << 3 | crossed(2) << 6) & 0o777].map(u32::from);
        // The boxes of a band are numbered in a run, and those of a stack three apart.
        let blocks = if chute < 3 { blocks << (3 * chute) } else { ((blocks * 0b1_0101) & 0o111) << (chute - 3) };
        houses |= lines << (3 * chute) | blocks << 18;
    }
    HouseSet::from_bits(houses)
}

/// The houses in which some digit points or claims. Only digits that have changed are looked at again.
#[inline(always)]
pub(super) fn locking(places: &mut Places) -> HouseSet {
    for digit in !places.locking.fresh {
        places.locking.value[digit] = locking_houses(places, digit);
    }
    places.locking.fresh = DigitSet::ALL;
    places.locking.value.iter().fold(HouseSet::EMPTY, |any, &houses| any | houses)
}

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        let grid = cx.grid;
        let places = cx.places();
        let any = locking(places);
        let locking = &places.locking.value;
        let claiming = technique == Technique::Claiming;
        for from in if claiming { any - HouseSet::BLOCKS } else { any & HouseSet::BLOCKS }.iter() {
            for digit in Digit::all().filter(|&digit| locking[digit].contains(from)) {
                let inside = grid.positions(digit) & from.cells();
                for into in inside.first().into_iter().flat_map(|cell| cell.houses()) {
                    if (into.kind() == HouseKind::Block) == claiming && inside.is_subset_of(into.cells()) {
                        let struck = (grid.positions(digit) & into.cells()) - inside;
                        let proof = || Intersection { digit, from, into };
                        sink.report(Deduction::remove_digit(technique, digit, struck), proof)?;
                    }
                }
            }
        }
        Ok(())
    })
}

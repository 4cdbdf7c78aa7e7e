//! Sue de Coq.
//!
//! The crossing cells have some digits to spare. A side, which is some other cells of the line or of the box, absorbs
//! as many as it has cells, less one for each digit that it brings from outside. The two sides must absorb them all.
//!
//! An instance in which a side absorbs nothing, or has under two digits of the crossing, contains a locked set. It
//! removes something only while a subset or an intersection does, so most positions need no search for those.

mod gate;

use arrayvec::ArrayVec;

use self::gate::CrossingGate;
use crate::base::simd::{Simd, SimdBase, SimdInt, dispatch};
use crate::board::{CandidateSet, CellSet, DigitSet, Grid, House, HouseSet, bits};
use crate::step::patterns::als::SueDeCoq;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::index::{Masks, members};
use crate::techniques::{Context, intersections, subsets};

#[derive(Clone, Copy)]
struct Side {
    /// Among the usable cells of the house.
    choice: u16,
    digits: DigitSet,
    absorbs: usize,
}

/// A house has at most seven cells outside the crossing.
type Sides = ArrayVec<Side, 128>;

#[derive(Clone, Copy, Default)]
struct Crossing {
    line: House,
    /// Which of the line's three boxes, and which of the three cells there.
    third: u8,
    choice: u8,
    digits: DigitSet,
}

pub(crate) fn find(_: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    cx.meter.tick(4)?;
    dispatch!(cx.scratch.isa, simd => search(simd, cx, sink))
}

#[inline(always)]
fn search<S: Simd>(simd: S, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    let places = cx.places();
    let is_tidy = intersections::locking(places).is_empty() && subsets::productive(simd, grid, places).is_none();
    // An instance and its removals lie in one line and one box, so one of them must have changed.
    let changed = if is_tidy { !places.without_sue_de_coq } else { HouseSet::ALL };
    // Listing the crossings first, without branches, spares most mispredictions.
    let (mut crossings, mut count) = ([Crossing::default(); 54 * 4], 0);
    for line in House::all().take(18) {
        for (third, cells) in line.members().as_chunks::<3>().0.iter().enumerate() {
            let [a, b, c] = [grid.candidates(cells[0]), grid.candidates(cells[1]), grid.candidates(cells[2])];
            let open = u8::from(!a.is_empty()) | u8::from(!b.is_empty()) << 1 | u8::from(!c.is_empty()) << 2;
            let open = open * u8::from(changed.contains(line) | changed.contains(cells[0].houses()[2]));
            for (choice, digits, least) in
                [(0b111, a | b | c, 5), (0b011, a | b, 4), (0b101, a | c, 4), (0b110, b | c, 4)]
            {
                crossings[count] = Crossing { line, third: third as u8, choice, digits };
                count += usize::from((choice & !open == 0) & (digits.len() >= least));
            }
        }
    }
    let (mut gate, mut sides) = (CrossingGate::new(grid), [Sides::new(), Sides::new()]);
    'crossings: for crossing in &crossings[..count] {
        if is_tidy && !gate.admits(simd, crossing) {
            continue;
        }
        let mut usable = [0; 2];
        for (side, (house, taken)) in crossing.houses().into_iter().enumerate() {
            usable[side] = crossing.list_sides(simd, grid, (house, taken), is_tidy, &mut sides[side]);
            if sides[side].is_empty() {
                continue 'crossings;
            }
        }
        let spare = crossing.spare();
        for one in &sides[0] {
            for other in &sides[1] {
                if (one.absorbs + other.absorbs == spare) & (one.digits & other.digits & crossing.digits).is_empty() {
                    crossing.report(grid, [*one, *other], usable, sink)?;
                }
            }
        }
    }
    if sink.removals().is_empty() {
        places.without_sue_de_coq = HouseSet::ALL;
    }
    Ok(())
}

impl Crossing {
    #[inline(always)]
    fn spare(&self) -> usize {
        self.digits.len() - self.choice.count_ones() as usize
    }

    /// The line and the box, each with the places of the crossing in it.
    #[inline(always)]
    fn houses(&self) -> [(House, u16); 2] {
        let (choice, third, across) = (u16::from(self.choice), 3 * self.third, self.line.index() % 3);
        let block = self.line.members()[usize::from(third)].houses()[2];
        let upright = (choice & 1) | (choice & 2) << 2 | (choice & 4) << 4;
        [
            (self.line, choice << third),
            (block, if self.line.index() < 9 { choice << (3 * across) } else { upright << across }),
        ]
    }

    /// Returns the places of the house that the sides choose among.
    #[inline(always)]
    fn list_sides<S: Simd>(
        &self,
        simd: S,
        grid: &Grid,
        (house, taken): (House, u16),
        is_tidy: bool,
        sides: &mut Sides,
    ) -> u16 {
        let (inside, least_absorbed) = (self.digits.bits(), u16::from(is_tidy));
        let most_inside = inside.count_ones() as u16 - 2 * least_absorbed;
        let (mut masks, mut usable) = (Masks::default(), 0);
        for (at, &cell) in house.members().iter().enumerate() {
            let digits = grid.candidates(cell).bits();
            let is_usable =
                (digits != 0) & (taken >> at & 1 == 0) & ((digits & inside).count_ones() as u16 <= most_inside);
            usable |= u16::from(is_usable) << at;
            masks.push_nonzero(digits * u16::from(is_usable));
        }
        sides.clear();
        masks.choose(
            simd,
            #[inline(always)]
            |unions, sizes| {
                let absorbs_enough = sizes.simd_ge((unions & !inside).count_ones() + least_absorbed);
                absorbs_enough & sizes.simd_ge(1) & !(unions & inside).count_ones().simd_ge(most_inside + 1)
            },
            #[inline(always)]
            |choice, digits| {
                let absorbs = (choice.count_ones() - (digits & !inside).count_ones()) as usize;
                sides.push(Side { choice, digits: DigitSet::from_bits(digits), absorbs });
            },
        );
        usable
    }

    fn report(&self, grid: &Grid, sides: [Side; 2], usable: [u16; 2], sink: &mut Sink) -> Scan {
        let [(line, taken), (block, _)] = self.houses();
        let (crossing, mut cells, mut removals) = (members(line, taken), [CellSet::EMPTY; 2], CandidateSet::EMPTY);
        for (side, house) in [line, block].into_iter().enumerate() {
            let chosen = bits(usable[side]).enumerate().filter(|(at, _)| sides[side].choice >> at & 1 == 1);
            cells[side] = chosen.map(|(_, place)| house.members()[place]).collect();
            for digit in sides[side].digits | (self.digits - sides[1 - side].digits) {
                removals[digit] |= (house.cells() - crossing - cells[side]) & grid.positions(digit);
            }
        }
        if cells[0].intersects(cells[1]) || removals.is_empty() {
            return Ok(());
        }
        sink.report(Deduction::remove(Technique::SueDeCoq, removals), || {
            let [in_line, in_block] = [0, 1].map(|side| (cells[side], sides[side].digits));
            SueDeCoq { line, block, crossing: (crossing, self.digits), in_line, in_block }
        })
    }
}

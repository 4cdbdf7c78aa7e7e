//! Sue de Coq.
//!
//! The crossing cells have some digits to spare. A side, which is some other cells of the line or of the box, absorbs
//! as many as it has cells, less one for each digit that it brings from outside. The two sides must absorb them all.

use arrayvec::ArrayVec;

use super::accelerated;
use crate::board::{CandidateSet, Cell, CellSet, DigitSet, Grid, House, bits};
use crate::step::advanced::SueDeCoq;
use crate::step::{Deduction, Flow, Sink, Technique};
use crate::techniques::Context;

/// Cells of one house, as a mask over its members, and their digits.
#[derive(Clone, Copy)]
struct Side {
    places: u16,
    digits: DigitSet,
    absorbs: usize,
}

/// A house has at most seven cells outside the crossing.
type Sides = ArrayVec<Side, 128>;

pub(super) fn find(cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    cx.meter.tick(4)?;
    accelerated!(cx.scratch.isa, search(cx.grid, sink))
}

#[inline(always)]
fn search(grid: &Grid, sink: &mut Sink) -> Flow {
    let (mut in_line, mut in_block) = (Sides::new(), Sides::new());
    for line in House::all().take(18) {
        for segment in line.members().as_chunks::<3>().0 {
            let block = segment[0].houses()[2];
            let open = grid.open() & line.cells() & block.cells();
            for choice in [0b011u8, 0b101, 0b110, 0b111] {
                let (mut crossing, mut digits) = (CellSet::EMPTY, DigitSet::EMPTY);
                for at in bits(choice) {
                    crossing.insert(segment[at]);
                    digits |= grid.candidates(segment[at]);
                }
                let size = choice.count_ones() as usize;
                if !crossing.is_subset_of(open) || digits.len() < size + 2 {
                    continue;
                }
                let spare = digits.len() - size;
                list_sides(grid, line, crossing, digits, &mut in_line);
                if in_line.is_empty() {
                    continue;
                }
                list_sides(grid, block, crossing, digits, &mut in_block);
                for one in &in_line {
                    for other in &in_block {
                        if (one.absorbs + other.absorbs == spare) & (one.digits & other.digits & digits).is_empty() {
                            report(grid, [line, block], (crossing, digits), [*one, *other], sink)?;
                        }
                    }
                }
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn list_sides(grid: &Grid, house: House, crossing: CellSet, inside: DigitSet, sides: &mut Sides) {
    let mut subsets = [(0u16, DigitSet::EMPTY); 128];
    let mut count = 1;
    sides.clear();
    for (at, &cell) in house.members().iter().enumerate() {
        if grid.candidates(cell).is_empty() || crossing.contains(cell) {
            continue;
        }
        for index in 0..count {
            let (places, digits) = (subsets[index].0 | 1 << at, subsets[index].1 | grid.candidates(cell));
            subsets[count + index] = (places, digits);
            let (size, outside) = (places.count_ones() as usize, (digits - inside).len());
            // A side with every digit of the crossing leaves none to the other side.
            if size >= outside && !inside.is_subset_of(digits) {
                sides.push(Side { places, digits, absorbs: size - outside });
            }
        }
        count *= 2;
    }
}

fn report(grid: &Grid, houses: [House; 2], crossing: (CellSet, DigitSet), sides: [Side; 2], sink: &mut Sink) -> Flow {
    let members = |side: usize| bits(sides[side].places).map(move |at| -> Cell { houses[side].members()[at] });
    let cells: [CellSet; 2] = [members(0).collect(), members(1).collect()];
    if cells[0].intersects(cells[1]) {
        return Ok(());
    }
    let mut removals = CandidateSet::EMPTY;
    for side in 0..2 {
        let rest = houses[side].cells() - crossing.0 - cells[side];
        for digit in sides[side].digits | (crossing.1 - sides[1 - side].digits) {
            removals[digit] |= rest & grid.positions(digit);
        }
    }
    sink.report(Deduction::remove(Technique::SueDeCoq, removals), || {
        let [in_line, in_block] = [0, 1].map(|side| (cells[side], sides[side].digits));
        SueDeCoq { line: houses[0], block: houses[1], crossing, in_line, in_block }.into()
    })
}

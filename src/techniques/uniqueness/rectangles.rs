//! Unique rectangles of types 1 to 6, and hidden rectangles.

use std::hint::select_unpredictable;

use super::opposite_corners;
use crate::board::{CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet, bits};
use crate::step::patterns::uniqueness::{Deadly, Escape};
use crate::step::{Deduction, Scan, Sink, Technique, Uniqueness};
use crate::techniques::Context;
use crate::techniques::index::{accelerated, members};
use crate::techniques::subsets::shared_houses;

/// Four open cells that could form a deadly pattern, of which at least one has no extra.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    corners: CellSet,
    /// The corners with extras.
    roof: CellSet,
    /// Each corner with the opposite one.
    diagonals: [[Cell; 2]; 2],
    pair: [Digit; 2],
    extras: DigitSet,
}

#[inline(always)]
fn list(grid: &Grid, may_lack: bool, rectangles: &mut Vec<Rectangle>) {
    rectangles.clear();
    let [over_none, over_one, over_two] = grid.cells_with_more_than();
    // A corner may lack a digit, but not because one of its houses already has it.
    let mut free = *grid.all_candidates();
    if may_lack {
        for digit in Digit::all() {
            free[digit] = grid.placed(digit).iter().fold(grid.open(), |free, cell| free - cell.peers());
        }
    }
    let mut floors = if may_lack { over_none } else { over_one } - over_two;
    let all_floors = floors;
    for anchor in floors {
        floors.remove(anchor);
        let mut digits = grid.candidates(anchor).iter();
        let Some(a) = digits.next() else { continue };
        for b in digits.next().map_or(!DigitSet::of(a), DigitSet::of) {
            let both = DigitSet::of(a).with(b);
            let usable = free[a] & free[b] & (grid.positions(a) | grid.positions(b));
            let mut opposites = usable & opposite_corners(anchor, usable);
            while let Some(opposite) = first_by_column(opposites) {
                opposites.remove(opposite);
                let (beside, below) =
                    (Cell::at(anchor.row(), opposite.column()), Cell::at(opposite.row(), anchor.column()));
                let corners = CellSet::of(anchor).with(beside).with(below).with(opposite);
                let (mut roof, mut extras) = (CellSet::EMPTY, DigitSet::EMPTY);
                for corner in [beside, below, opposite] {
                    let own = grid.candidates(corner) - both;
                    extras |= own;
                    roof |= select_unpredictable(own.is_empty(), CellSet::EMPTY, CellSet::of(corner));
                }
                // It is listed from the first corner without extras.
                if !roof.is_empty() && ((corners - roof) & all_floors).without(anchor).is_subset_of(floors) {
                    let diagonals = [[anchor, opposite], [beside, below]];
                    rectangles.push(Rectangle { corners, roof, diagonals, pair: [a, b], extras });
                }
            }
        }
    }
}

/// The top one in the leftmost column.
#[inline(always)]
fn first_by_column(cells: CellSet) -> Option<Cell> {
    let band = (cells.bits() | cells.bits() >> 27 | cells.bits() >> 54) as u32;
    let column = bits((band | band >> 9 | band >> 18) & 0o777).next()?;
    (cells & House::column(column).cells()).first()
}

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        let grid = cx.grid;
        let may_lack = cx.limits.missing_candidates && cx.uniqueness == Uniqueness::OfGivens;
        let rectangles = cx.scratch.rectangles.get(
            cx.revision,
            #[inline(always)]
            |rectangles| list(grid, may_lack, rectangles),
        );
        for rectangle in rectangles.iter() {
            let mut rules = RectangleRules { technique, grid, rectangle, sink };
            let roof = rectangle.roof;
            let is_diagonal = || rectangle.diagonals.iter().any(|&[p, q]| roof == CellSet::of(p).with(q));
            match (technique, roof.len()) {
                (Technique::UniqueRectangle1, 1) => rules.one_corner()?,
                (Technique::UniqueRectangle2, 2) if !is_diagonal() => rules.shared_extra()?,
                (Technique::UniqueRectangle3, 2) if !is_diagonal() => rules.subsets()?,
                (Technique::UniqueRectangle4, 2) if !is_diagonal() => rules.confined_to_roof()?,
                (Technique::UniqueRectangle5, 2) if is_diagonal() => rules.shared_extra()?,
                (Technique::UniqueRectangle5, 3) => rules.shared_extra()?,
                (Technique::UniqueRectangle6, 2) if is_diagonal() => rules.x_wing()?,
                (Technique::HiddenRectangle, _) => rules.hidden()?,
                _ => {}
            }
        }
        Ok(())
    })
}

struct RectangleRules<'a> {
    technique: Technique,
    grid: &'a Grid,
    rectangle: &'a Rectangle,
    sink: &'a mut Sink,
}

impl RectangleRules<'_> {
    #[inline(always)]
    fn digits(&self) -> DigitSet {
        DigitSet::from_iter(self.rectangle.pair)
    }

    /// Removes `digits` from `cells`.
    #[inline(always)]
    fn report(&mut self, digits: DigitSet, cells: CellSet, escape: Escape) -> Scan {
        if !digits.iter().any(|digit| self.grid.positions(digit).intersects(cells)) {
            return Ok(());
        }
        let mut removals = CandidateSet::EMPTY;
        digits.iter().for_each(|digit| removals[digit] = self.grid.positions(digit) & cells);
        let deadly = Deadly { corners: self.rectangle.corners, digits: self.digits(), escape };
        self.sink.report(Deduction::remove(self.technique, removals), || deadly)
    }

    /// Reports each digit of the pair that `houses` confine to the corners. `struck` picks what goes: it or the other.
    #[inline(always)]
    fn report_confined(&mut self, houses: HouseSet, cells: CellSet, struck: fn(Digit, Digit) -> Digit) -> Scan {
        let [a, b] = self.rectangle.pair;
        let outside = houses.cells() - self.rectangle.corners;
        for (digit, other) in [(a, b), (b, a)] {
            if !self.grid.positions(digit).intersects(outside) {
                self.report(DigitSet::of(struck(digit, other)), cells, Escape::Confined { digit, houses })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn one_corner(&mut self) -> Scan {
        let roof = self.rectangle.roof;
        roof.iter().try_for_each(|corner| self.report(self.digits(), roof, Escape::OneCorner(corner)))
    }

    #[inline(always)]
    fn shared_extra(&mut self) -> Scan {
        let &Rectangle { roof, extras, .. } = self.rectangle;
        extras.only().map_or(Ok(()), |extra| self.report(extras, roof.common_peers(), Escape::SharedExtra(extra)))
    }

    #[inline(always)]
    fn subsets(&mut self) -> Scan {
        let &Rectangle { roof, extras, .. } = self.rectangle;
        for house in shared_houses(roof).iter() {
            let masks = house.members().map(|cell| self.grid.candidates(cell));
            let is_free = |&member: &usize| !masks[member].is_empty() && !masks[member].intersects(self.digits());
            let pool = (0..9).filter(is_free).fold(0u16, |pool, member| pool | 1 << member);
            // Steps through the subsets of the pool in ascending order.
            let next = |chosen: u16| Some(chosen.wrapping_sub(pool) & pool).filter(|&chosen| chosen != 0);
            for chosen in std::iter::successors(next(0), |&chosen| next(chosen)) {
                let digits = bits(chosen).fold(extras, |digits, member| digits | masks[member]);
                if digits.len() == chosen.count_ones() as usize + 1 {
                    let cells = members(house, chosen);
                    let rest = shared_houses(cells | roof).cells() - cells - roof;
                    self.report(digits, rest, Escape::Subset { cells, digits })?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn confined_to_roof(&mut self) -> Scan {
        let roof = self.rectangle.roof;
        shared_houses(roof)
            .iter()
            .try_for_each(|house| self.report_confined(HouseSet::of(house), roof, |_, other| other))
    }

    #[inline(always)]
    fn x_wing(&mut self) -> Scan {
        let [p, q] = self.rectangle.diagonals[0];
        self.report_confined(lines_of(p) | lines_of(q), self.rectangle.roof, |digit, _| digit)
    }

    #[inline(always)]
    fn hidden(&mut self) -> Scan {
        for [p, q] in self.rectangle.diagonals {
            for (floor, opposite) in [(p, q), (q, p)] {
                if !self.rectangle.roof.contains(floor) {
                    self.report_confined(lines_of(opposite), CellSet::of(opposite), |_, other| other)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn lines_of(cell: Cell) -> HouseSet {
    let [row, column, _] = cell.houses();
    HouseSet::of(row).with(column)
}

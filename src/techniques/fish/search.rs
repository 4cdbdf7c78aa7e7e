//! Finds the fish that could serve one conclusion.
//!
//! The target and its peers are *tolerated*: the digit in a peer would prove the conclusion by itself. A fish serves
//! when its fins and the base candidates of one cover house are all tolerated, that is, when fewer houses than the base
//! has can cover every other base candidate. So the search picks a base, branches on the houses of a candidate that is
//! still uncovered, and then fills the cover up.

use crate::base::meter::Meter;
use crate::base::simd::{Isa, dispatch, *};
use crate::board::{Cell, CellSet, Digit, Grid, House, HouseSet};
use crate::step::{Fish, FishShape, Scan};
use crate::techniques::index::narrow_unions;

/// About a microsecond of search.
const NODES_A_TICK: u32 = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct FishSearch {
    pub(super) digit: Digit,
    pub(super) size: usize,
    pub(super) shape: FishShape,
    pub(super) fins: usize,
    pub(super) endo_fins: usize,
    /// The cell that must be a possible elimination.
    pub(super) target: Cell,
}

/// Takes a fish and its possible eliminations.
pub(super) type FishVisitor<'a> = dyn FnMut(&Fish, CellSet) -> Scan + 'a;

impl FishSearch {
    #[inline(always)]
    fn tolerated(&self) -> CellSet {
        self.target.peers().with(self.target)
    }

    /// Visits each such fish once.
    pub(super) fn run(&self, grid: &Grid, isa: Isa, meter: &mut Meter, visit: &mut FishVisitor<'_>) -> Scan {
        dispatch!(isa, simd => self.run_with(simd, grid, meter, visit))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&self, simd: S, grid: &Grid, meter: &mut Meter, visit: &mut FishVisitor<'_>) -> Scan {
        use FishShape::*;
        let allows = |wanted: &[FishShape]| wanted.contains(&self.shape);
        let positions = grid.positions(self.digit);
        let mut open = HouseSet::ALL;
        grid.placed(self.digit).iter().for_each(|cell| open -= HouseSet::through(cell));
        let fins = if allows(&[Finned, Sashimi, FinnedFranken, FinnedMutant]) { self.fins } else { 0 };
        let mut walk =
            FishWalk { search: FishSearch { fins, ..*self }, positions, covers: open, nodes: 0, meter, visit };
        if allows(&[Mutant, FinnedMutant]) {
            return walk.extend_base(simd, FishBase::default(), open);
        }
        for (along, across) in [(HouseSet::ROWS, HouseSet::COLUMNS), (HouseSet::COLUMNS, HouseSet::ROWS)] {
            if allows(&[Franken, FinnedFranken]) {
                walk.covers = open - along;
                walk.extend_base(simd, FishBase::default(), open - across)?;
            } else {
                walk.covers = open & across;
                walk.choose_lines(simd, open & along)?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default)]
struct FishBase {
    houses: HouseSet,
    candidates: CellSet,
    endo_fins: CellSet,
}

impl FishBase {
    #[inline(always)]
    fn with(self, house: House, positions: CellSet) -> Self {
        let added = positions & house.cells();
        let endo_fins = self.endo_fins | (self.candidates & added);
        Self { houses: self.houses.with(house), candidates: self.candidates | added, endo_fins }
    }
}

struct FishWalk<'a, 'v> {
    search: FishSearch,
    positions: CellSet,
    /// The houses that a cover may use.
    covers: HouseSet,
    nodes: u32,
    meter: &'a mut Meter,
    visit: &'a mut FishVisitor<'v>,
}

impl FishWalk<'_, '_> {
    #[inline(always)]
    fn count_node(&mut self) -> Scan {
        self.nodes += 1;
        if self.nodes == NODES_A_TICK {
            self.nodes = 0;
            self.meter.tick(1)?;
        }
        Ok(())
    }

    /// Bases of parallel lines, where the lines that must cover them are simply a union of masks.
    #[inline(always)]
    fn choose_lines<S: Simd>(&mut self, simd: S, lines: HouseSet) -> Scan {
        let FishSearch { size, target, .. } = self.search;
        let shift = if lines.intersects(HouseSet::ROWS) { 0 } else { 9 };
        let lines = lines - HouseSet::through(target);
        if lines.len() < size {
            return Ok(());
        }
        let mut masks = [0; 9];
        for cell in self.positions - self.search.tolerated() {
            let (line, crossing) = if shift == 0 { (cell.row(), cell.column()) } else { (cell.column(), cell.row()) };
            masks[line] |= 1 << crossing;
        }
        narrow_unions(&masks, (lines.bits() >> shift) as u16, size, size - 1, |chosen, _| {
            let houses = HouseSet::from_bits(u32::from(chosen) << shift);
            self.cover(
                simd,
                &FishBase { houses, candidates: self.positions & houses.cells(), endo_fins: CellSet::EMPTY },
            )
        })
    }

    fn extend_base<S: Simd>(&mut self, simd: S, base: FishBase, mut untried: HouseSet) -> Scan {
        vectorize!(simd, {
            let FishSearch { size, fins, endo_fins, .. } = self.search;
            let tolerated = self.search.tolerated();
            for house in untried.iter() {
                if base.houses.len() + untried.len() < size {
                    break;
                }
                untried -= HouseSet::of(house);
                self.count_node()?;
                let wider = base.with(house, self.positions);
                if !wider.endo_fins.is_subset_of(tolerated)
                    || wider.endo_fins.len() > endo_fins.min(fins)
                    || !self.may_cover(wider.candidates - tolerated, self.covers - wider.houses, size - 1)
                {
                    continue;
                }
                if wider.houses.len() == size {
                    self.cover(simd, &wider)?;
                } else {
                    self.extend_base(simd, wider, untried)?;
                }
            }
            Ok(())
        })
    }

    /// False if more than `most` of the cells share none of `houses`, so that each needs a house of its own.
    #[inline(always)]
    fn may_cover(&self, mut cells: CellSet, houses: HouseSet, most: usize) -> bool {
        for _ in 0..most {
            let Some(cell) = cells.first() else { return true };
            for house in cell.houses() {
                if houses.contains(house) {
                    cells -= house.cells();
                }
            }
        }
        cells.is_empty()
    }

    #[inline(always)]
    fn cover<S: Simd>(&mut self, simd: S, base: &FishBase) -> Scan {
        let uncovered = base.candidates - self.search.tolerated();
        let Some(room) = self.search.size.checked_sub(self.covers_of_target(base)) else { return Ok(()) };
        self.extend_cover(simd, base, HouseSet::EMPTY, self.covers - base.houses, uncovered, room)
    }

    /// How many cover houses the target must lie in.
    #[inline(always)]
    fn covers_of_target(&self, base: &FishBase) -> usize {
        1 + usize::from(base.candidates.contains(self.search.target))
    }

    /// Covers the cells that are not tolerated with at most `room` more houses.
    fn extend_cover<S: Simd>(
        &mut self,
        simd: S,
        base: &FishBase,
        cover: HouseSet,
        mut untried: HouseSet,
        uncovered: CellSet,
        room: usize,
    ) -> Scan {
        vectorize!(simd, {
            let Some(cell) = uncovered.first() else { return self.fill_cover(simd, base, cover, untried) };
            self.count_node()?;
            for house in cell.houses() {
                if room > 0 && untried.contains(house) {
                    untried -= HouseSet::of(house);
                    let rest = uncovered - house.cells();
                    if self.may_cover(rest, untried, room - 1) {
                        self.extend_cover(simd, base, cover.with(house), untried, rest, room - 1)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Brings the cover to full size in every way, first with the houses that the target needs.
    fn fill_cover<S: Simd>(&mut self, simd: S, base: &FishBase, cover: HouseSet, mut untried: HouseSet) -> Scan {
        vectorize!(simd, {
            self.count_node()?;
            if cover.len() == self.search.size {
                return self.judge(base, cover);
            }
            let through_target = HouseSet::through(self.search.target);
            let mut choices = untried;
            if (cover & through_target).len() < self.covers_of_target(base) {
                choices &= through_target;
            } else if self.search.fins == 0
                && let Some(exposed) = (base.candidates - cover.cells()).first()
            {
                choices &= HouseSet::through(exposed);
            }
            for house in choices.iter() {
                untried -= HouseSet::of(house);
                self.fill_cover(simd, base, cover.with(house), untried)?;
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn judge(&mut self, base: &FishBase, cover: HouseSet) -> Scan {
        let FishSearch { digit, shape: wanted, target, .. } = self.search;
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for house in cover.iter() {
            twice |= once & house.cells();
            once |= house.cells();
        }
        let fins = (base.candidates - once) | base.endo_fins;
        let possible = (self.positions & ((once - base.candidates) | twice)) - fins;
        let fish = Fish { digit, base: base.houses, cover, fins };
        let serves = possible.contains(target);
        if serves && fins.len() <= self.search.fins && shape(&fish, base.candidates - fins) == wanted {
            (self.visit)(&fish, possible)?;
        }
        Ok(())
    }
}

fn shape(fish: &Fish, body: CellSet) -> FishShape {
    let (base, cover) = (fish.base - HouseSet::BLOCKS, fish.cover - HouseSet::BLOCKS);
    let (rows, columns) = if base.intersects(HouseSet::ROWS) { (base, cover) } else { (cover, base) };
    let crosses =
        !rows.is_empty() && !columns.is_empty() && ((rows - HouseSet::ROWS) | (columns - HouseSet::COLUMNS)).is_empty();
    let finned = !fish.fins.is_empty();
    if !crosses {
        if finned { FishShape::FinnedMutant } else { FishShape::Mutant }
    } else if (fish.base | fish.cover).intersects(HouseSet::BLOCKS) {
        if finned { FishShape::FinnedFranken } else { FishShape::Franken }
    } else if !finned {
        FishShape::Basic
    } else if fish.base.iter().any(|house| (house.cells() & body).len() < 2) {
        FishShape::Sashimi
    } else {
        FishShape::Finned
    }
}

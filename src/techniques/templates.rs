//! Templates: the 46,656 ways to place a digit nine times.
//!
//! They are stored as a product. Within a band, a template takes one column of each box (27 *choices*) and deals those
//! to the three rows (6 ways), which makes 162 patterns. Three choices fit together when they differ in every box, which
//! 216 triples do, and 216 × 6³ = 46,656. So vectors filter 162 patterns for each band, and the 216 triples are then
//! tested as bit sets. The table takes 768 bytes, where the flat list would take 729 KiB.

use fearless_simd::{mask32x8, u32x8};

use super::Context;
use crate::base::simd::{Isa, dispatch, *};
use crate::board::{CandidateSet, CellSet, Digit, DigitSet, Grid, House};
use crate::step::patterns::templates::Templates;
use crate::step::{Deduction, Scan, Sink, Technique};

const BAND: u32 = (1 << 27) - 1;

/// By dealing and choice. A choice is three base-3 figures, one for each box. The five spare lanes can never survive.
static PATTERNS: [[u32; 32]; 6] = {
    const DEALINGS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut patterns = [[u32::MAX; 32]; 6];
    let mut entry = 0;
    while entry < 162 {
        let (rows, choice) = (DEALINGS[entry / 27], entry % 27);
        patterns[entry / 27][choice] = 1 << (9 * rows[0] + choice % 3)
            | 1 << (9 * rows[1] + 3 + choice / 3 % 3)
            | 1 << (9 * rows[2] + 6 + choice / 9);
        entry += 1;
    }
    patterns
};

#[inline(always)]
fn bands(cells: CellSet) -> [u32; 3] {
    [0, 27, 54].map(|shift| (cells.bits() >> shift) as u32 & BAND)
}

/// The cells of all the templates that lie within `allowed`.
pub(super) fn covered(isa: Isa, allowed: CellSet) -> CellSet {
    dispatch!(isa, simd => covered_with(simd, allowed))
}

#[inline(always)]
fn covered_with<S: Simd>(simd: S, allowed: CellSet) -> CellSet {
    let zero = u32x8::splat(simd, 0);
    // For each band and choice, the cells of the patterns that survive; and the choices that have any.
    let mut cells = [[zero; 4]; 3];
    let mut choices = [0; 3];
    for (band, allowed) in bands(allowed).into_iter().enumerate() {
        let forbidden = u32x8::splat(simd, !allowed);
        for (part, cells) in cells[band].iter_mut().enumerate() {
            for dealing in &PATTERNS {
                let patterns = u32x8::from_slice(simd, &dealing[8 * part..][..8]);
                *cells |= (patterns & forbidden).simd_eq(zero).select(patterns, zero);
            }
            choices[band] |= (cells.simd_ne(zero).to_bitmask() as u32) << (8 * part);
        }
    }
    let turned = [turns(simd, choices[0]), turns(simd, choices[1]), turns(simd, choices[2])];
    let mut covered = 0;
    for (band, cells) in cells.iter().enumerate() {
        // The other two bands must turn each figure of a choice opposite ways, and opposite turns are in mirrored lanes.
        let completed = union_of(turned[(band + 1) % 3] & turned[(band + 2) % 3].reverse());
        let mut union = zero;
        for (part, &cells) in cells.iter().enumerate() {
            union |= mask32x8::from_bitmask(simd, u64::from(completed >> (8 * part))).select(cells, zero);
        }
        covered |= u128::from(union_of(union)) << (27 * band);
    }
    CellSet::from_bits(covered)
}

/// A set of choices with each figure turned up or down by one, in the eight possible ways.
#[inline(always)]
fn turns<S: Simd>(simd: S, choices: u32) -> u32x8<S> {
    let mut sets = u32x8::splat(simd, choices);
    // For each figure: its weight, the choices in which it is 0, and the lanes that turn it up.
    for (weight, zeros, lanes) in [(1u32, 0o111_111_111u32, 0xaa), (3, 0o007_007_007, 0xcc), (9, 0o777, 0xf0)] {
        let twos = zeros << (2 * weight);
        let up = (sets & !twos) << weight | (sets & twos) >> (2 * weight);
        let down = (sets & !zeros) >> weight | (sets & zeros) << (2 * weight);
        sets = mask32x8::from_bitmask(simd, lanes).select(up, down);
    }
    sets
}

#[inline(always)]
fn union_of<S: Simd>(lanes: u32x8<S>) -> u32 {
    lanes.to_array().into_iter().fold(0, |union, lane| union | lane)
}

/// How many templates lie within `allowed`.
fn count(allowed: CellSet) -> usize {
    let [top, middle, bottom] = bands(allowed);
    let dealings = |band: u32, choice: usize| PATTERNS.iter().filter(|dealing| dealing[choice] & !band == 0).count();
    let turn = |choice: usize, by: [usize; 3]| {
        [1, 3, 9].into_iter().zip(by).map(|(weight, by)| (choice / weight + by) % 3 * weight).sum()
    };
    let triple = |index: usize| {
        let (choice, by) = (index / 8, [0, 1, 2].map(|figure| 1 + (index >> figure & 1)));
        dealings(top, choice) * dealings(middle, turn(choice, by)) * dealings(bottom, turn(choice, by.map(|by| 3 - by)))
    };
    (0..216).map(triple).sum()
}

/// The cells that every template has, given the cells that some template has: those alone in their row.
fn common(covered: CellSet) -> CellSet {
    (0..9).filter_map(|row| (covered & House::row(row).cells()).only()).collect()
}

/// Each digit's covered cells, remembered for as long as the digit's candidates stay the same.
#[derive(Debug, Default)]
pub(super) struct TemplateCache {
    allowed: CandidateSet,
    covered: CandidateSet,
}

impl TemplateCache {
    #[inline(always)]
    pub(super) fn covered(&mut self, isa: Isa, grid: &Grid, digit: Digit) -> CellSet {
        let allowed = grid.positions(digit) | grid.placed(digit);
        if self.allowed[digit] != allowed {
            (self.allowed[digit], self.covered[digit]) = (allowed, covered(isa, allowed));
        }
        self.covered[digit]
    }
}

/// The candidates that no template uses, and their digits.
#[derive(Debug, Default)]
pub(super) struct Targets {
    pub(super) candidates: CandidateSet,
    pub(super) digits: DigitSet,
}

impl Targets {
    /// Without `templates`, every candidate is a target.
    pub(super) fn update(&mut self, isa: Isa, grid: &Grid, templates: Option<&mut TemplateCache>) {
        self.candidates = *grid.all_candidates();
        if let Some(templates) = templates {
            for digit in Digit::all().filter(|&digit| !grid.positions(digit).is_empty()) {
                self.candidates[digit] -= templates.covered(isa, grid, digit);
            }
        }
        let bit = |digit: Digit| u16::from(!self.candidates[digit].is_empty()) << digit.index();
        self.digits = DigitSet::from_bits(Digit::all().map(bit).sum());
    }
}

/// Drops the templates that take a cell which another digit must have, until none does.
fn refine(isa: Isa, cells: &mut CandidateSet) {
    let mut settled = false;
    while !settled {
        settled = true;
        for owner in Digit::all() {
            let owned = common(cells[owner]);
            for digit in Digit::all().filter(|&digit| digit != owner) {
                if cells[digit].intersects(owned) {
                    cells[digit] = covered(isa, cells[digit] - owned);
                    settled = false;
                }
            }
        }
    }
}

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let (grid, isa) = (cx.grid, cx.scratch.isa);
    let mut plain = CandidateSet::EMPTY;
    Digit::all().for_each(|digit| plain[digit] = cx.scratch.templates.covered(isa, grid, digit));
    let mut cells = plain;
    if cx.limits.templates_refine {
        refine(isa, &mut cells);
    }
    for digit in Digit::all() {
        let mut deduction = Deduction::remove(technique, CandidateSet::EMPTY);
        if technique == Technique::TemplateSet {
            deduction.placements[digit] = common(cells[digit]) & grid.open();
        } else {
            deduction.removals[digit] = grid.positions(digit) - cells[digit];
        }
        let refined = cells[digit] != plain[digit];
        sink.report(deduction, || Templates { digit, survivors: count(cells[digit]), refined })?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;
    use crate::check::templates_within;

    #[test]
    fn the_product_holds_exactly_the_templates_of_the_flat_list() {
        let flat = templates_within(CellSet::ALL);
        assert_eq!((flat.len(), count(CellSet::ALL)), (46_656, 46_656));
        let mut random = Random::new(1, 0);
        let mut sizes = std::collections::BTreeSet::new();
        for round in 0..300 {
            let allowed: CellSet = crate::board::Cell::all().filter(|_| random.below(100) < 35 + round % 40).collect();
            let survivors: Vec<_> = flat.iter().filter(|template| template.is_subset_of(allowed)).collect();
            let union = survivors.iter().fold(CellSet::EMPTY, |union, &&template| union | template);
            assert_eq!(count(allowed), survivors.len());
            Isa::all().into_iter().for_each(|isa| assert_eq!(covered(isa, allowed), union));
            sizes.insert(survivors.len());
        }
        assert!(sizes.len() > 50);
    }
}

//! Fish of sizes 2 to 7, from basic to finned mutant.

mod search;

use self::search::FishSearch;
use crate::base::simd::{Simd, dispatch};
use crate::board::{CellSet, Digit, House, HouseSet};
use crate::step::{Deduction, Fish, FishKind, FishShape, Halt, Scan, Sink, Technique};
use crate::techniques::index::{narrow_unions, occupied};
use crate::techniques::{Context, subsets};

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let kind = technique.fish().expect("the catalogue names this finder for fish alone");
    dispatch!(cx.scratch.isa, simd => {
        for digit in cx.digits_with_targets() {
            let targets = cx.single_digit_targets(digit);
            if kind.shape == FishShape::Basic {
                find_basic(simd, technique, digit, kind.size, cx, sink)?;
            } else {
                find_by_target(technique, digit, kind, targets, cx, sink)?;
            }
        }
        Ok(())
    })
}

/// A basic fish is a subset in the matrix of a digit's rows and columns.
#[inline(always)]
fn find_basic<S: Simd>(
    simd: S,
    technique: Technique,
    digit: Digit,
    size: usize,
    cx: &mut Context<'_>,
    sink: &mut Sink,
) -> Scan {
    let positions = cx.grid.positions(digit);
    let places = cx.places();
    let lines = |first: usize| std::array::from_fn(|line| places.of(House::new(first + line), digit));
    if !subsets::may_be_productive(simd, &lines(0), size) {
        return Ok(());
    }
    for (along, across) in [(0, 9), (9, 0)] {
        let masks = lines(along);
        narrow_unions(&masks, occupied(&masks), size, size, |lines, crossing| {
            let base = HouseSet::from_bits(u32::from(lines) << along);
            let cover = HouseSet::from_bits(u32::from(crossing) << across);
            let struck = (positions & cover.cells()) - base.cells();
            if struck.is_empty() || cover.len() != size {
                return Ok(());
            }
            let proof = || Fish { digit, base, cover, fins: CellSet::EMPTY };
            sink.report(Deduction::remove_digit(technique, digit, struck), proof)
        })?;
    }
    Ok(())
}

/// Looks for one fish against each target. Its fins must all see the target, which prunes most bases at once.
fn find_by_target(
    technique: Technique,
    digit: Digit,
    FishKind { shape, size }: FishKind,
    targets: CellSet,
    cx: &mut Context<'_>,
    sink: &mut Sink,
) -> Scan {
    for target in targets {
        if sink.removals()[digit].contains(target) {
            continue;
        }
        let (fins, endo_fins) = (cx.limits.fish_fins, cx.limits.fish_endo_fins);
        let search = FishSearch { digit, size, shape, fins, endo_fins, target };
        let mut found = None;
        let end = search.run(cx.grid, cx.scratch.isa, cx.meter, &mut |fish, possible| {
            found = Some((*fish, possible & fish.fins.common_peers()));
            Err(Halt::Satisfied)
        });
        match found {
            Some((fish, struck)) => sink.report(Deduction::remove_digit(technique, digit, struck), || fish)?,
            None => end?,
        }
    }
    Ok(())
}

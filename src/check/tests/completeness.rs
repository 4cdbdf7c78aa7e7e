//! The checker as a plain finder: offer it every proof that could be written down, and compare what it accepts with what
//! the real finders give. A difference is either a gap in a finder or a hole in the checker.

use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseSet, bits};
use crate::check::{Inference, licence};
use crate::step::patterns::{basics::*, single_digit::*, uniqueness::*, wings::*};
use crate::step::{Deduction, Family, Fish, FishKind, FishShape, Proof, Technique, Uniqueness};
use crate::techniques::Limits;
use crate::techniques::tests::{conclusions, positions};

type Offer<'a> = dyn FnMut(Proof) + 'a;

/// The ways to choose `size` of the bits of `pool`.
fn choices(pool: u32, size: usize) -> Vec<u32> {
    let Some(smaller) = size.checked_sub(1) else { return vec![0] };
    bits(pool)
        .flat_map(|top| choices(pool & ((1 << top) - 1), smaller).into_iter().map(move |rest| rest | 1 << top))
        .collect()
}

fn members(house: House, mask: u32) -> CellSet {
    bits(mask).map(|member| house.members()[member]).collect()
}

fn digits_of(grid: &Grid, cells: CellSet) -> DigitSet {
    cells.iter().flat_map(|cell| grid.candidates(cell)).collect()
}

/// Each conjugate pair in both directions.
fn pairs(grid: &Grid, digit: Digit) -> Vec<(House, [Cell; 2])> {
    let ends = |house: House| match (grid.positions(digit) & house.cells()).iter().collect::<Vec<_>>()[..] {
        [a, b] => vec![(house, [a, b]), (house, [b, a])],
        _ => vec![],
    };
    House::all().flat_map(ends).collect()
}

fn singles(grid: &Grid, offer: &mut Offer<'_>) {
    for candidate in grid.all_candidates().iter() {
        offer(Proof::from(Single::Naked(candidate)));
        for house in candidate.cell.houses() {
            offer(Proof::from(Single::LastCell(candidate, house)));
            offer(Proof::from(Single::Hidden(candidate, house)));
        }
    }
}

fn intersections(offer: &mut Offer<'_>) {
    for (digit, from) in Digit::all().flat_map(|digit| House::all().map(move |house| (digit, house))) {
        House::all().for_each(|into| offer(Proof::from(Intersection { digit, from, into })));
    }
}

fn subsets(grid: &Grid, offer: &mut Offer<'_>) {
    for mask in (2..=4).flat_map(|size| choices(0x1ff, size)) {
        for house in House::all() {
            let cells = members(house, mask);
            offer(Proof::from(Subset { hidden: false, house, cells, digits: digits_of(grid, cells) }));
            let digits = DigitSet::from_bits(mask as u16);
            let cells = house.cells().iter().filter(|&cell| grid.candidates(cell).intersects(digits)).collect();
            offer(Proof::from(Subset { hidden: true, house, cells, digits }));
        }
    }
}

fn fish(grid: &Grid, digit: Digit, FishKind { shape, size }: FishKind, offer: &mut Offer<'_>) {
    let open: HouseSet = House::all().filter(|house| !grid.placed(digit).intersects(house.cells())).collect();
    let blocks = if shape < FishShape::Franken { HouseSet::EMPTY } else { HouseSet::BLOCKS };
    let sides = match shape {
        FishShape::Mutant | FishShape::FinnedMutant => vec![[HouseSet::ALL; 2]],
        _ => vec![[HouseSet::ROWS, HouseSet::COLUMNS], [HouseSet::COLUMNS, HouseSet::ROWS]],
    };
    for [bases, covers] in sides.into_iter().map(|sides| sides.map(|side| (side | blocks) & open)) {
        for base in choices(bases.bits(), size).into_iter().map(HouseSet::from_bits) {
            let inside = grid.positions(digit) & base.cells();
            let in_two = |cell: &Cell| (base & HouseSet::through(*cell)).len() > 1;
            let endo_fins: CellSet = inside.iter().filter(in_two).collect();
            if endo_fins.len() > Limits::FULL.fish_endo_fins {
                continue;
            }
            for cover in choices((covers - base).bits(), size).into_iter().map(HouseSet::from_bits) {
                let fins = (inside - cover.cells()) | endo_fins;
                if fins.len() <= Limits::FULL.fish_fins && fins.common_peers().intersects(grid.positions(digit)) {
                    offer(Proof::from(Fish { digit, base, cover, fins }));
                }
            }
        }
    }
}

fn single_digit(grid: &Grid, digit: Digit, offer: &mut Offer<'_>) {
    let pairs = pairs(grid, digit);
    let cluster_of = |seed: Cell| {
        let mut colours = [CellSet::of(seed), CellSet::EMPTY];
        for (&(_, [a, b]), colour) in
            pairs.iter().cycle().take(pairs.len().pow(2)).flat_map(|pair| [(pair, 0), (pair, 1)])
        {
            if colours[colour].contains(a) {
                colours[1 - colour].insert(b);
            }
        }
        colours
    };
    let clusters: std::collections::BTreeSet<_> = pairs.iter().map(|&(_, [a, _])| cluster_of(a)).collect();
    for &cluster in &clusters {
        let rules = clusters.iter().flat_map(|&other| [ColourRule::Bridge(other), ColourRule::Clash(other)]);
        for rule in rules.chain([ColourRule::Trap, ColourRule::Wrap]) {
            offer(Proof::from(Colouring { digit, cluster, rule }));
        }
    }
    for &(first, [p, q]) in &pairs {
        for &(second, [r, s]) in &pairs {
            offer(Proof::from(Turbot { digit, cells: [p, q, r, s], houses: [first, second] }));
        }
        for crossing in p.peers() {
            offer(Proof::from(EmptyRectangle { digit, crossing, pair: [p, q] }));
        }
    }
}

fn wings(grid: &Grid, offer: &mut Offer<'_>) {
    let bivalue = grid.bivalue_cells();
    for ends in bivalue.iter().flat_map(|left| bivalue.iter().map(move |right| [left, right])) {
        for digit in grid.candidates(ends[0]) & grid.candidates(ends[1]) {
            let links = ends.map(|end| grid.candidates(end).without(digit).first().unwrap());
            for pivot in grid.open() & ends[0].peers() {
                offer(Proof::from(Wing { pivot, pivot_digits: grid.candidates(pivot), pincers: ends, links, digit }));
            }
            for (_, bridge) in pairs(grid, links[0]) {
                offer(Proof::from(WWing { ends, bridge, link: links[0], digit }));
            }
        }
    }
}

fn deadly(grid: &Grid, offer: &mut Offer<'_>) {
    grid.all_candidates().iter().for_each(|extra: Candidate| offer(Proof::from(Bug(extra))));
    let two = choices(0x1ff, 2);
    for (&rows, &columns) in two.iter().flat_map(|rows| two.iter().map(move |columns| (rows, columns))) {
        let corners = HouseSet::from_bits(rows).cells() & HouseSet::from_bits(columns << 9).cells();
        let houses: HouseSet = corners.iter().flat_map(Cell::houses).collect();
        for digits in two.iter().map(|&mask| DigitSet::from_bits(mask as u16)).filter(|_| houses.len() == 6) {
            let may_hold = |cell| grid.value(cell).map_or(grid.candidates(cell), DigitSet::of).intersects(digits);
            let is_blocked = |digit| grid.placed(digit).intersects(houses.cells() - corners);
            if !corners.iter().all(may_hold) || digits.iter().any(is_blocked) {
                continue;
            }
            let mut escapes: Vec<_> =
                corners.iter().map(Escape::OneCorner).chain(Digit::all().map(Escape::SharedExtra)).collect();
            for houses in [1, 2, 4].into_iter().flat_map(|size| choices(houses.bits(), size)).map(HouseSet::from_bits) {
                escapes.extend(digits.iter().map(|digit| Escape::Confined { digit, houses }));
            }
            for cells in houses.iter().flat_map(|house| (1..512).map(move |mask| members(house, mask))) {
                if cells.is_subset_of(grid.open() - corners) {
                    escapes.push(Escape::Subset {
                        cells,
                        digits: digits_of(grid, cells) | (digits_of(grid, corners) - digits),
                    });
                }
            }
            escapes.into_iter().for_each(|escape| offer(Proof::from(Deadly { corners, digits, escape })));
        }
    }
}

fn offer_all(technique: Technique, grid: &Grid, offer: &mut Offer<'_>) {
    match (technique.kind(), technique.fish()) {
        (_, Some(kind)) => Digit::all().for_each(|digit| fish(grid, digit, kind, offer)),
        (Family::Singles, _) => singles(grid, offer),
        (Family::Intersections, _) => intersections(offer),
        (Family::Subsets, _) => subsets(grid, offer),
        (Family::SingleDigit, _) => Digit::all().for_each(|digit| single_digit(grid, digit, offer)),
        (Family::Wings, _) => wings(grid, offer),
        _ => deadly(grid, offer),
    }
}

#[test]
fn the_finders_give_exactly_what_the_checker_accepts() {
    for technique in super::pattern_techniques().filter(|technique| technique.kind() != Family::Templates) {
        let each = match technique.fish() {
            Some(FishKind { shape, size }) if shape >= FishShape::Franken && size > 2 => {
                if size > 3 + usize::from(shape < FishShape::Mutant) {
                    continue;
                }
                1
            }
            _ => 8,
        };
        // Rare patterns would hardly occur in a fixed sample, so half the positions are chosen for having one.
        let has_one = |position: &&_| conclusions(technique, position, &Limits::FULL) != [CandidateSet::EMPTY; 2];
        let others = positions().iter().skip(technique.index()).step_by(131).take(each);
        for position in positions().iter().filter(has_one).take(each).chain(others) {
            let grid = &position.grid;
            let mut accepted = [CandidateSet::EMPTY; 2];
            let deduction = &Deduction::remove(technique, CandidateSet::EMPTY);
            let inference = Inference { grid, uniqueness: Uniqueness::OfGivens, technique, deduction };
            offer_all(technique, grid, &mut |proof| {
                if let Ok(licence) = licence(inference, &proof) {
                    accepted[0] |= licence.placements & *grid.all_candidates();
                    accepted[1] |= licence.removals & *grid.all_candidates();
                }
            });
            assert_eq!(conclusions(technique, position, &Limits::FULL), accepted, "{technique} in {position:?}");
        }
    }
}

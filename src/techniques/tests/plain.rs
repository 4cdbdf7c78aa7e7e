//! The definitions, written out as loops over everything. Each gives all the removals of its technique.

use crate::board::{Candidate, CandidateSet, Cell, CellSet, Digit, DigitSet, Grid, House, HouseKind};

/// "One of these is true."
type PlainNode = Vec<Candidate>;

fn clash(a: Candidate, b: Candidate) -> bool {
    if a.cell == b.cell { a.digit != b.digit } else { a.digit == b.digit && a.cell.sees(b.cell) }
}

fn weak(one: &[Candidate], other: &[Candidate]) -> bool {
    one.iter().all(|&a| other.iter().all(|&b| clash(a, b)))
}

fn subsets<T: Copy>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    (1..1usize << items.len())
        .map(|mask| (0..items.len()).filter(|at| mask >> at & 1 == 1).map(|at| items[at]).collect())
}

fn subsets_of(cells: CellSet) -> Vec<CellSet> {
    subsets(&cells.iter().collect::<Vec<_>>()).map(CellSet::from_iter).collect()
}

fn digits(grid: &Grid, cells: CellSet) -> DigitSet {
    cells.iter().flat_map(|cell| grid.candidates(cell)).collect()
}

fn node(grid: &Grid, cells: CellSet, digit: Digit) -> PlainNode {
    (cells & grid.positions(digit)).iter().map(|cell| Candidate::new(cell, digit)).collect()
}

/// The cells with `digit` that see it wherever it is in `cells`.
fn seeing(grid: &Grid, cells: CellSet, digit: Digit) -> CellSet {
    let places = cells & grid.positions(digit);
    if places.is_empty() { CellSet::EMPTY } else { places.common_peers() & grid.positions(digit) }
}

fn seeing_all(grid: &Grid, sets: &[CellSet], digits: DigitSet) -> CandidateSet {
    let cells = |digit| sets.iter().fold(CellSet::ALL, |cells, &set| cells & seeing(grid, set, digit));
    digits.iter().fold(CandidateSet::EMPTY, |all, digit| all | CandidateSet::of(digit, cells(digit)))
}

fn almost_locked_sets(grid: &Grid) -> Vec<CellSet> {
    let mut sets: Vec<_> = House::all().flat_map(|house| subsets_of(house.cells() & grid.open())).collect();
    sets.retain(|&set| digits(grid, set).len() == set.len() + 1);
    sets.sort_unstable();
    sets.dedup();
    sets
}

fn restricted(grid: &Grid, one: CellSet, other: CellSet) -> DigitSet {
    let common = digits(grid, one) & digits(grid, other);
    common.iter().filter(|&digit| (other & grid.positions(digit)).is_subset_of(seeing(grid, one, digit))).collect()
}

/// The kinds of strong link, by the letters V, L, G, A and H: bivalue, conjugate, grouped, ALS and AHS.
fn strong_links(grid: &Grid, kinds: &str) -> Vec<[PlainNode; 2]> {
    let mut links = Vec::new();
    for set in almost_locked_sets(grid).into_iter().filter(|set| kinds.contains(if set.len() == 1 { 'V' } else { 'A' }))
    {
        for one in digits(grid, set) {
            let others = digits(grid, set).without(one);
            links.extend(others.iter().map(|other| [node(grid, set, one), node(grid, set, other)]));
            for kept in grid.all_candidates().iter().filter(|kept| kinds.contains('O') && !set.contains(kept.cell)) {
                let lost = grid.candidates(kept.cell).without(kept.digit);
                if lost.iter().all(|digit| digit != one && seeing(grid, set, digit).contains(kept.cell)) {
                    links.extend([[node(grid, set, one), vec![kept]], [vec![kept], node(grid, set, one)]]);
                }
            }
        }
    }
    for house in House::all() {
        let unplaced: Vec<_> = digits(grid, house.cells()).iter().collect();
        for &digit in &unplaced {
            let places = house.cells() & grid.positions(digit);
            let is_group = |part: CellSet| House::all().filter(|house| part.is_subset_of(house.cells())).count() > 1;
            for part in subsets_of(places).into_iter().filter(|&part| part != places) {
                if kinds.contains(if places.len() == 2 { 'L' } else { 'G' })
                    && is_group(part)
                    && is_group(places - part)
                {
                    links.push([node(grid, part, digit), node(grid, places - part, digit)]);
                }
            }
        }
        for chosen in subsets(&unplaced).filter(|_| kinds.contains('H')).map(DigitSet::from_iter) {
            let inside =
                |cell| (grid.candidates(cell) & chosen).iter().map(|d| Candidate::new(cell, d)).collect::<PlainNode>();
            let nodes: Vec<_> = house.cells().iter().map(inside).filter(|node| !node.is_empty()).collect();
            for one in nodes.iter().filter(|_| nodes.len() == chosen.len() + 1) {
                links.extend(nodes.iter().filter(|&other| other != one).map(|other| [one.clone(), other.clone()]));
            }
        }
    }
    links.sort_unstable();
    links.dedup();
    links
}

/// For each candidate, those that chains show false if it is true. `O` among the kinds adds the link from an ALS to an
/// outside cell, and `W` the weak links within a cell.
pub(super) fn falsified(grid: &Grid, kinds: &str) -> Vec<(Candidate, CandidateSet)> {
    let links = strong_links(grid, kinds);
    let joins = |one: &[Candidate], other: &[Candidate]| {
        (kinds.contains('W') || one[0].digit == other[0].digit) && weak(one, other)
    };
    let after = |node: &[Candidate]| (0..links.len()).filter(|&at| joins(node, &links[at][0])).collect::<Vec<_>>();
    let targets =
        |node: &[Candidate]| grid.all_candidates().iter().filter(|&c| joins(node, &[c])).collect::<CandidateSet>();
    let onward: Vec<_> = links.iter().map(|[_, to]| (after(to), targets(to))).collect();
    let follow = |assumed: Candidate| {
        let (mut removed, mut taken, mut waiting) = (targets(&[assumed]), vec![false; links.len()], after(&[assumed]));
        while let Some(link) = waiting.pop() {
            if !std::mem::replace(&mut taken[link], true) {
                removed |= onward[link].1;
                waiting.extend(&onward[link].0);
            }
        }
        (assumed, removed)
    };
    grid.all_candidates().iter().map(follow).collect()
}

pub(super) fn chains(grid: &Grid, kinds: &str) -> CandidateSet {
    falsified(grid, kinds)
        .into_iter()
        .filter(|(assumed, removed)| removed.contains(*assumed))
        .map(|found| found.0)
        .collect()
}

/// `suits` is asked about the first and last digits, and the number of digits.
pub(super) fn wings(grid: &Grid, kinds: [&str; 3], suits: impl Fn(Digit, Digit, usize) -> bool) -> CandidateSet {
    let [firsts, seconds, thirds] = kinds.map(|kind| strong_links(grid, kind));
    let mut removals = CandidateSet::EMPTY;
    for [a, b] in &firsts {
        for [c, d] in seconds.iter().filter(|[c, _]| weak(b, c)) {
            for [e, f] in thirds.iter().filter(|[e, _]| weak(d, e)) {
                let all: CandidateSet = [a, b, c, d, e, f].map(|node| node[0]).into_iter().collect();
                let digits: DigitSet = all.iter().map(Candidate::digit).collect();
                if all.len() == 6 && suits(a[0].digit, f[0].digit, digits.len()) {
                    removals |= grid.all_candidates().iter().filter(|&t| weak(a, &[t]) && weak(f, &[t])).collect();
                }
            }
        }
    }
    removals
}

pub(super) fn als_xz(grid: &Grid, suits: impl Fn(usize, usize) -> bool) -> CandidateSet {
    let (sets, mut removals) = (almost_locked_sets(grid), CandidateSet::EMPTY);
    for &one in &sets {
        for &other in sets.iter().filter(|other| suits(one.len(), other.len())) {
            let links = restricted(grid, one, other);
            links.iter().for_each(|x| removals |= seeing_all(grid, &[one, other], !DigitSet::of(x)));
            if links.len() > 1 {
                removals |= seeing_all(grid, &[one], !links) | seeing_all(grid, &[other], !links);
            }
        }
    }
    removals
}

pub(super) fn als_xy_wing(grid: &Grid) -> CandidateSet {
    let (sets, mut removals) = (almost_locked_sets(grid), CandidateSet::EMPTY);
    for &pivot in &sets {
        let linked = |&set: &CellSet| restricted(grid, pivot, set).iter().map(move |digit| (set, digit));
        let pincers: Vec<_> = sets.iter().flat_map(linked).collect();
        for &(one, x) in &pincers {
            for &(other, y) in pincers.iter().filter(|&&(other, y)| other != one && x < y) {
                let common = digits(grid, one) & digits(grid, other);
                removals |= seeing_all(grid, &[one, other], common.without(x).without(y));
            }
        }
    }
    removals
}

pub(super) fn death_blossom(grid: &Grid) -> CandidateSet {
    let (sets, mut removals) = (almost_locked_sets(grid), CandidateSet::EMPTY);
    for stem in grid.open().iter().filter(|&stem| grid.candidates(stem).len() > 1) {
        let petals = |digit| sets.iter().filter(move |&&set| seeing(grid, set, digit).contains(stem));
        let removed_by = |digit| {
            petals(digit).fold(CandidateSet::EMPTY, |all, &set| all | seeing_all(grid, &[set], !grid.candidates(stem)))
        };
        removals |=
            grid.candidates(stem).iter().fold(*grid.all_candidates(), |common, digit| common & removed_by(digit));
    }
    removals
}

pub(super) fn sue_de_coq(grid: &Grid) -> CandidateSet {
    let mut removals = CandidateSet::EMPTY;
    let (blocks, lines): (Vec<_>, Vec<_>) = House::all().partition(|house| house.kind() == HouseKind::Block);
    for (line, block) in lines.iter().flat_map(|line| blocks.iter().map(|block| (line.cells(), block.cells()))) {
        for i in subsets_of(line & block & grid.open()) {
            let v = digits(grid, i);
            if i.len() < 2 || v.len() < i.len() + 2 {
                continue;
            }
            let sides =
                |house: CellSet| subsets_of((house & grid.open()) - i).into_iter().map(|s| (s, digits(grid, s)));
            let in_block: Vec<_> = sides(block).collect();
            for (l, vl) in sides(line) {
                for &(b, vb) in in_block.iter().filter(|(b, vb)| !b.intersects(l) && (v & vl & *vb).is_empty()) {
                    if i.len() + l.len() + b.len() == (v | vl | vb).len() + (vl & vb).len() {
                        (vl | (v - vb)).iter().for_each(|digit| removals[digit] |= line - i - l);
                        (vb | (v - vl)).iter().for_each(|digit| removals[digit] |= block - i - b);
                    }
                }
            }
        }
    }
    removals & *grid.all_candidates()
}

/// Over the stems that `suits` allows.
pub(super) fn exclusion(grid: &Grid, with_sets: bool, suits: impl Fn(CellSet) -> bool) -> CandidateSet {
    let mut leaves: Vec<_> = grid.open().iter().map(CellSet::of).collect();
    leaves.extend(almost_locked_sets(grid).into_iter().filter(|set| with_sets && set.len() > 1));
    let leaves: Vec<_> = leaves.into_iter().map(|leaf| (leaf, digits(grid, leaf))).collect();
    let from = |first: Cell| grid.open().iter().filter(move |&cell| cell >= first);
    let mut removals = CandidateSet::EMPTY;
    for (a, b) in grid.open().iter().flat_map(|a| from(a).skip(1).map(move |b| (a, b))) {
        for stem in from(b).map(|c| [a, b, c].into_iter().collect::<CellSet>()).filter(|&stem| suits(stem)) {
            let mut possible = CandidateSet::EMPTY;
            let count: usize = stem.iter().map(|cell| grid.candidates(cell).len()).product();
            for mut number in 0..count {
                let (mut given, mut taken, mut used) = (CandidateSet::EMPTY, CandidateSet::EMPTY, DigitSet::EMPTY);
                for cell in stem {
                    let choices = grid.candidates(cell);
                    let digit = choices.iter().nth(number % choices.len()).unwrap();
                    number /= choices.len();
                    given[digit].insert(cell);
                    taken[digit] |= cell.peers();
                    used.insert(digit);
                }
                let starves = |&(leaf, digits): &(CellSet, DigitSet)| {
                    let is_lost = |&digit: &Digit| (leaf & grid.positions(digit)).is_subset_of(taken[digit]);
                    !leaf.intersects(stem) && digits.len() - (digits & used).iter().filter(is_lost).count() < leaf.len()
                };
                if !(given - possible).is_empty() && (given & taken).is_empty() && !leaves.iter().any(starves) {
                    possible |= given;
                }
            }
            removals |= (CandidateSet([stem; 9]) & *grid.all_candidates()) - possible;
        }
    }
    removals
}

/// Where singles lead, or nothing if they fail.
pub(super) fn after_singles(mut grid: Grid) -> Option<Grid> {
    loop {
        let in_cells = grid.open().iter().map(|cell| CandidateSet::in_cell(cell, grid.candidates(cell)));
        let missing = Digit::all().flat_map(|digit| House::all().map(move |house| (digit, house.cells())));
        let missing = missing.filter(|&(digit, house)| !house.intersects(grid.placed(digit)));
        let in_houses = missing.map(|(digit, house)| CandidateSet::of(digit, house & grid.positions(digit)));
        let Some(scarce) = in_cells.chain(in_houses).find(|unit| unit.len() < 2) else { return Some(grid) };
        let single = scarce.iter().next()?;
        grid.place(single.cell, single.digit);
    }
}

/// What every candidate of some cell, or every place of a digit in some house, removes.
pub(super) fn agreed_by_a_unit(grid: &Grid, removed_by: &[(Candidate, CandidateSet)]) -> CandidateSet {
    let in_cells = grid.open().iter().map(|cell| CandidateSet::in_cell(cell, DigitSet::ALL));
    let in_houses =
        Digit::all().flat_map(|digit| House::all().map(move |house| CandidateSet::of(digit, house.cells())));
    in_cells.chain(in_houses).fold(CandidateSet::EMPTY, |all, unit| all | agreed(removed_by, unit))
}

fn agreed(removed_by: &[(Candidate, CandidateSet)], cases: CandidateSet) -> CandidateSet {
    let removed = removed_by.iter().filter(|(assumed, _)| cases.contains(*assumed)).map(|found| found.1);
    removed.reduce(|common, removed| common & removed).unwrap_or_default()
}

/// The removals of types 1 and 2, from fish of size 2 with at most four fins.
pub(super) fn krakens(grid: &Grid, removed_by: &[(Candidate, CandidateSet)]) -> [CandidateSet; 2] {
    let mut removals = [CandidateSet::EMPTY; 2];
    for digit in Digit::all() {
        let places = grid.positions(digit);
        let agreed = |cells| agreed(removed_by, CandidateSet::of(digit, cells));
        let pairs = |kind| {
            let open = House::all().filter(move |house| house.cells().intersects(places));
            let others = open.clone().filter(move |house| [kind, HouseKind::Block].contains(&house.kind()));
            let lines = open.filter(move |house| house.kind() == kind);
            lines
                .flat_map(move |line| others.clone().filter(move |&other| other > line).map(move |other| [line, other]))
        };
        for [across, along] in [[HouseKind::Row, HouseKind::Column], [HouseKind::Column, HouseKind::Row]] {
            for (base, cover) in pairs(across).flat_map(|base| pairs(along).map(move |cover| (base, cover))) {
                let ([a, b], [c, d]) =
                    (base.map(|house| house.cells() & places), cover.map(|house| house.cells() & places));
                let fins = (a & b) | ((a | b) - c - d);
                if fins.len() <= 4 && base[1] != cover[1] {
                    removals[0] |= agreed(fins) & CandidateSet::of(digit, (((c | d) - a - b) | (c & d)) - fins);
                    removals[1] |= agreed(fins | ((a | b) & c)) | agreed(fins | ((a | b) & d));
                }
            }
        }
    }
    removals
}

//! Kraken fish.
//!
//! The search carries all conclusions that the fins chosen so far agree on, and turns back when none is left. It starts
//! from few: if a conclusion were wrong, a kraken would leave its digit no layout, and most leave one.

use super::outcomes::{Conclusions, Outcomes};
use super::replay::{Assertion, Method, Replay};
use crate::base::meter::Meter;
use crate::board::{CellSet, Digit, House, HouseSet};
use crate::step::patterns::forcing::{Cases, Forcing};
use crate::step::{Fish, Scan, Sink, Technique};
use crate::techniques::index::{MarkSet, NumberedGrid, accelerated_if_narrow};
use crate::techniques::{Context, Workspace, numbered};

/// A fish in the making.
#[derive(Clone, Copy)]
struct PartialFish<const W: usize> {
    /// What every fin leads to, among the conclusions still wanted.
    agreed: Conclusions<W>,
    base: HouseSet,
    cover: HouseSet,
    /// The houses that may still join the cover.
    free: HouseSet,
    /// The candidates of the base, and those of them that are neither covered nor fins yet.
    body: CellSet,
    loose: CellSet,
    fins: CellSet,
}

struct KrakenSearch<'a, const W: usize> {
    position: &'a NumberedGrid<'a, W>,
    workspace: &'a mut Workspace<W>,
    meter: &'a mut Meter,
    sink: &'a mut Sink,
    method: Method,
    /// Whether types 1 and 2 are wanted.
    types: [bool; 2],
    done: Conclusions<W>,
    digit: Digit,
    size: usize,
    /// The lines of the base and of the cover.
    lines: [HouseSet; 2],
    steps: u64,
}

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    numbered!(search, technique, cx, sink)
}

fn search<const W: usize>(
    technique: Technique,
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    let types = [Technique::KrakenFish1, Technique::KrakenFish2].map(|id| technique.members().contains(&id));
    let (done, digit, lines) = Default::default();
    let method = Method::PlainChains;
    let mut search =
        KrakenSearch { position, workspace, meter, sink, method, types, done, digit, size: 0, lines, steps: 0 };
    Method::of_chains(position.limits).iter().try_for_each(|&method| search.run(method))
}

/// Of `hoped`, keeps the conclusions to which some cell of every layout of the digit leads.
#[inline(always)]
fn without_a_layout<const W: usize>(
    position: &NumberedGrid<'_, W>,
    outcomes: &Outcomes<W>,
    digit: Digit,
    mut hoped: Conclusions<W>,
) -> Conclusions<W> {
    let grid = position.grid;
    let rows: arrayvec::ArrayVec<CellSet, 9> =
        (0..9).map(|row| House::row(row).cells()).filter(|row| !row.intersects(grid.placed(digit))).collect();
    let Some(&first_row) = rows.first() else { return Conclusions::default() };
    // For each row so far: the cells left to try, the cells still free, and what no cell above leads to.
    let mut stack = arrayvec::ArrayVec::<_, 9>::new();
    stack.push((grid.positions(digit) & first_row, grid.positions(digit), hoped));
    while let Some((untried, free, unreached)) = stack.last_mut() {
        let Some(cell) = untried.first() else {
            stack.pop();
            continue;
        };
        untried.remove(cell);
        let unreached = unreached.and(hoped).without(outcomes.of(position.numbering.mark(cell, digit)));
        let free = *free - cell.peers();
        match rows.get(stack.len()) {
            _ if unreached.is_empty() => {}
            Some(&row) => stack.push((free & row, free, unreached)),
            None => hoped = hoped.without(unreached),
        }
    }
    hoped
}

impl<const W: usize> KrakenSearch<'_, W> {
    /// Small fish come first.
    fn run(&mut self, method: Method) -> Scan {
        self.method = method;
        self.workspace.update_outcomes(self.position, (method, true), true, self.meter)?;
        let mut hopes = [None; 9];
        for size in 2..=self.position.limits.kraken_size.min(7) {
            for digit in Digit::all() {
                let agreed = *hopes[digit].get_or_insert_with(|| self.possible_conclusions(digit));
                let placed = self.position.grid.placed(digit);
                let open: HouseSet = House::all().filter(|house| !house.cells().intersects(placed)).collect();
                for lines in [[HouseSet::ROWS, HouseSet::COLUMNS], [HouseSet::COLUMNS, HouseSet::ROWS]] {
                    (self.digit, self.size, self.lines) = (digit, size, lines);
                    let (base, cover, body, loose, fins) = Default::default();
                    let free = open & (lines[1] | HouseSet::BLOCKS);
                    let start = PartialFish { agreed, base, cover, free, body, loose, fins };
                    self.choose_base(start, open & (lines[0] | HouseSet::BLOCKS))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn outcomes(&self) -> &Outcomes<W> {
        self.workspace.forcing.outcomes(self.method, true)
    }

    #[inline(always)]
    fn agreed_by(&self, cells: CellSet, mut agreed: Conclusions<W>) -> Conclusions<W> {
        for cell in cells {
            agreed = agreed.and(self.outcomes().of(self.position.numbering.mark(cell, self.digit)));
        }
        agreed
    }

    fn possible_conclusions(&mut self, digit: Digit) -> Conclusions<W> {
        let (position, numbering) = (self.position, self.position.numbering);
        let removed = if self.types[1] { numbering.all() } else { numbering.of_digit[digit] };
        let placed = if self.types[1] && position.limits.kraken_wide { numbering.all() } else { MarkSet::EMPTY };
        self.steps += 4 * position.grid.positions(digit).len() as u64;
        accelerated_if_narrow!(
            position.isa,
            without_a_layout(position, self.outcomes(), digit, Conclusions { removed, placed })
        )
    }

    fn choose_base(&mut self, fish: PartialFish<W>, mut houses: HouseSet) -> Scan {
        let limits = self.position.limits;
        if fish.base.len() == self.size {
            self.choose_cover(PartialFish { loose: fish.body - fish.fins, free: fish.free - fish.base, ..fish })?;
            return Ok(self.meter.tick(1 + std::mem::take(&mut self.steps) / 64)?);
        }
        for house in houses.iter() {
            houses -= HouseSet::of(house);
            let cells = house.cells() & self.position.grid.positions(self.digit);
            let fins = fish.fins | (cells & fish.body);
            let base = fish.base.with(house);
            // Lines come before boxes, so a base that starts with a box has no line.
            if base.intersects(self.lines[0]) && fins.len() <= limits.kraken_endo_fins.min(limits.kraken_fins) {
                let agreed = self.agreed_by(cells & fish.body, fish.agreed.without(self.done));
                if !agreed.is_empty() {
                    self.choose_base(PartialFish { agreed, base, body: fish.body | cells, fins, ..fish }, houses)?;
                }
            }
        }
        Ok(())
    }

    /// The first loose candidate is covered by its line, or by its box, or is a fin.
    fn choose_cover(&mut self, mut fish: PartialFish<W>) -> Scan {
        let most_fins = self.position.limits.kraken_fins;
        while fish.cover.len() < self.size {
            self.steps += 1;
            let next = fish.loose.first();
            let houses = next.map_or(HouseSet::ALL, HouseSet::through);
            for house in (houses & fish.free).iter() {
                fish.free -= HouseSet::of(house);
                self.choose_cover(PartialFish {
                    cover: fish.cover.with(house),
                    loose: fish.loose - house.cells(),
                    ..fish
                })?;
            }
            let Some(cell) = next.filter(|_| fish.fins.len() < most_fins) else { return Ok(()) };
            fish.loose.remove(cell);
            fish.fins.insert(cell);
            fish.agreed = self.agreed_by(CellSet::of(cell), fish.agreed.without(self.done));
            if fish.agreed.is_empty() {
                return Ok(());
            }
        }
        let fins = fish.fins | fish.loose;
        if fins.len() > most_fins || !fish.cover.intersects(self.lines[1]) {
            return Ok(());
        }
        let agreed = self.agreed_by(fish.loose, fish.agreed.without(self.done));
        if agreed.is_empty() {
            return Ok(());
        }
        self.conclude(Fish { digit: self.digit, base: fish.base, cover: fish.cover, fins }, fish.body, agreed)
    }

    fn conclude(&mut self, fish: Fish, body: CellSet, agreed: Conclusions<W>) -> Scan {
        let (numbering, positions) = (self.position.numbering, self.position.grid.positions(self.digit));
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for house in fish.cover.iter() {
            twice |= once & house.cells();
            once |= house.cells();
        }
        let possible = (positions & ((once - body) | twice)) - fish.fins;
        if !self.position.limits.kraken_wide {
            let peers = fish.fins.common_peers();
            if fish.fins.is_empty() || peers.is_empty() || peers.intersects(possible) {
                return Ok(());
            }
        }
        if self.types[0] && !fish.fins.is_empty() {
            let removed = agreed.removed & numbering.in_cells(possible) & numbering.of_digit[self.digit];
            let found = Conclusions { removed, placed: MarkSet::EMPTY };
            self.report(Technique::KrakenFish1, Cases::Fins(fish), fish.fins, found)?;
        }
        for house in if self.types[1] { fish.cover } else { HouseSet::EMPTY }.iter() {
            let cases = fish.fins | (body & house.cells());
            let found = self.agreed_by(cases - fish.fins, agreed.without(self.done));
            if !found.is_empty() && !cases.is_empty() {
                self.report(Technique::KrakenFish2, Cases::FinsAndCover(fish, house), cases, found)?;
            }
        }
        Ok(())
    }

    fn report(&mut self, technique: Technique, cases: Cases, cells: CellSet, found: Conclusions<W>) -> Scan {
        self.done = self.done.or(found);
        let (position, digit, Workspace { graph, als, .. }) = (self.position, self.digit, &mut *self.workspace);
        for claim in Assertion::each_of(found) {
            self.sink.report(claim.deduction(technique, position), || {
                let mut replay = Replay::new(position, graph, als, self.method);
                let assumed =
                    cells.iter().map(|cell| Assertion { mark: position.numbering.mark(cell, digit), holds: true });
                Forcing { cases, branches: assumed.map(|case| replay.branch(case, Some(claim))).collect() }
            })?;
        }
        Ok(())
    }
}

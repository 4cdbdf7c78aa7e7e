//! Where each set of techniques ends, without walking its ladder step by step.
//!
//! A set is *confluent* if removing a false candidate never costs it a conclusion. Such a set ends in the same position
//! whatever the order of its steps, and that position is its *closure*. Three shortcuts follow:
//!
//! - The steps may be taken in bulk, and the most fruitful first.
//! - The work may start from the closure of a weaker set, which other sets share.
//! - Any set that contains a confluent one solves all that it solves, confluent or not.

use super::walker::Walker;
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::ladder::{Ladder, StepObserver};
use crate::step::Goal::{self, All, Bulk, One};
use crate::step::Technique::{self, *};
use crate::step::TechniqueSet;
use crate::techniques::{Facts, Limits};

/// A quick way towards the end of a set.
struct Shortcut {
    /// The names of the set's techniques and families.
    set: &'static [&'static str],
    /// An earlier shortcut, all of whose conclusions this set has too.
    from: Option<usize>,
    /// These are tried first. The set has all their conclusions, and they are confluent together.
    steps: &'static [(Technique, Goal)],
    /// Whether the whole set is confluent, so that its own rungs can finish the work.
    is_confluent: bool,
}

const fn closure(set: &'static [&'static str], from: usize, steps: &'static [(Technique, Goal)]) -> Shortcut {
    Shortcut { set, from: Some(from), steps, is_confluent: true }
}

/// It may stop short of the set's end.
const fn head_start(set: &'static [&'static str], from: usize, steps: &'static [(Technique, Goal)]) -> Shortcut {
    Shortcut { is_confluent: false, ..closure(set, from, steps) }
}

const SINGLES: usize = 0;
const BASICS: usize = 1;
const CHAINS: usize = 2;
const GROUPED_CHAINS: usize = 3;
const BLOSSOMS: usize = 4;
const FORBIDDING_CHAINS: usize = 5;

/// All but the first two hold under the limits of `full` only.
#[rustfmt::skip]
const SHORTCUTS: [Shortcut; 13] = [
    Shortcut { set: &["singles"], from: None, steps: &[], is_confluent: true },
    closure(&["basics"], SINGLES, &[(Pointing, All), (Claiming, All)]),
    head_start(&["basics", "xy-chain", "nice-loop"], BASICS, &[(XyChain, Bulk), (NiceLoop, Bulk)]),
    head_start(&["basics", "xy-chain", "nice-loop", "grouped-nice-loop"], CHAINS, &[(GroupedNiceLoop, Bulk)]),
    head_start(&["basics", "wings", "als"], BASICS, &[(XyWing, All), (XyzWing, All), (DeathBlossom, All)]),
    closure(&["basics", "forbidding-chain"], GROUPED_CHAINS, &[(NiceLoop, Bulk), (ForbiddingChain, Bulk)]),
    // A rectangle can be lost, so the sets that have one among their premises are not confluent.
    head_start(&["basics", "forcing-nets"], CHAINS, &[(ForcingNetContradiction, All)]),
    head_start(&["basics", "forcing-chains"], FORBIDDING_CHAINS, &[(NiceLoop, Bulk), (ForcingChainContradiction, All)]),
    // A chain makes a candidate both true and false, and then all in its line and box are the cases of a kraken.
    closure(&["basics", "kraken"], GROUPED_CHAINS, &[(GroupedNiceLoop, Bulk)]),
    // A bivalue cell is an almost locked set, and a blossom's stem and target are a stem of two cells.
    closure(&["basics", "als"], BLOSSOMS, &[(XyChain, Bulk), (AlsChain, Bulk)]),
    closure(&["basics", "exclusion"], BLOSSOMS, &[(SubsetExclusionAls, Bulk)]),
    closure(&["basics", "templates"], BASICS, &[(TemplateDelete, All)]),
    // A search for a large fish without fins is dear, and a small one with fins has nearly always the same target.
    closure(&["basics", "fish"], BASICS, &[
        (FinnedXWing, All), (SashimiXWing, All), (XWing, All), (Swordfish, All), (FinnedSwordfish, All),
        (SashimiSwordfish, All), (FinnedFrankenXWing, All), (FinnedFrankenSwordfish, All), (FinnedFrankenJellyfish, One),
        (FinnedMutantSwordfish, One), (FinnedMutantJellyfish, One), (FinnedMutantSquirmbag, One), (FinnedMutantWhale, One),
    ]),
];

/// How to find the end of one ladder. The numbers are those of shortcuts.
#[derive(Default)]
struct Route {
    /// The closure that the ladder's first rungs reach.
    start: Option<usize>,
    /// The closure of exactly its set.
    end: Option<usize>,
    /// If one of these solves the puzzle, the ladder does.
    within: Vec<usize>,
}

/// The routes of some ladders.
pub(super) struct Closures {
    /// By shortcut, with the rungs of a confluent set at the end.
    steps: Vec<Vec<(Technique, Goal)>>,
    routes: Vec<(Ladder, Route)>,
}

/// By shortcut, the positions reached so far in one puzzle.
type Reached = [Option<Grid>; SHORTCUTS.len()];

impl Shortcut {
    fn techniques(&self) -> TechniqueSet {
        let named = self.set.iter().map(|name| Ladder::set_named(name).expect("the table has only known names"));
        named.fold(TechniqueSet::EMPTY, |all, some| all | some)
    }

    fn all_steps(&self) -> Vec<(Technique, Goal)> {
        let ladder = Ladder::from_set("", self.techniques()).without(SHORTCUTS[SINGLES].techniques());
        let rungs = ladder.rungs().iter().filter(|_| self.is_confluent).map(|rung| (rung.technique, One));
        // A step that has just failed would fail again.
        let untried = rungs.filter(|(rung, _)| self.steps.iter().all(|(step, _)| step != rung));
        self.steps.iter().copied().chain(untried).collect()
    }
}

impl Route {
    fn of(ladder: &Ladder) -> Self {
        let leads = |&shortcut: &usize| {
            let set = SHORTCUTS[shortcut].techniques();
            let rungs = ladder.rungs().iter().map(|rung| rung.technique);
            rungs.take_while(|&rung| set.contains(rung)).collect::<TechniqueSet>() == set
        };
        let usable = if *ladder.limits() == Limits::FULL { SHORTCUTS.len() } else { BASICS + 1 };
        let is_within = |&shortcut: &usize| (SHORTCUTS[shortcut].techniques() - ladder.set()).is_empty();
        let within: Vec<_> = (0..usable).filter(is_within).collect();
        let is_end =
            |&shortcut: &usize| SHORTCUTS[shortcut].is_confluent && SHORTCUTS[shortcut].techniques() == ladder.set();
        Self { start: [BASICS, SINGLES].into_iter().find(leads), end: within.iter().copied().find(is_end), within }
    }
}

impl Closures {
    pub(super) fn new(ladders: impl Iterator<Item = Ladder>) -> Self {
        let routes = ladders.map(|ladder| (ladder.clone(), Route::of(&ladder))).collect();
        Self { steps: SHORTCUTS.iter().map(Shortcut::all_steps).collect(), routes }
    }

    /// For each ladder, the position in which a walk from `start` would end.
    pub(super) fn ends(
        &self,
        walker: &mut Walker,
        start: &Grid,
        facts: Facts<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<Grid>, Stop> {
        let (mut reached, mut ends) = (Reached::default(), Vec::with_capacity(self.routes.len()));
        'ladders: for (ladder, route) in &self.routes {
            let mut reach = |shortcut| self.reach(shortcut, &mut reached, walker, start, facts, meter);
            for &shortcut in if route.end.is_some() { route.end.as_slice() } else { &route.within } {
                let grid = reach(shortcut)?;
                if grid.is_solved() || route.end.is_some() {
                    ends.push(grid);
                    continue 'ladders;
                }
            }
            let from = route.start.map_or_else(|| Ok(start.clone()), reach)?;
            ends.push(walker.walk(ladder, &from, facts, meter, StepObserver::None)?.clone());
        }
        Ok(ends)
    }

    fn reach(
        &self,
        shortcut: usize,
        reached: &mut Reached,
        walker: &mut Walker,
        start: &Grid,
        facts: Facts<'_>,
        meter: &mut Meter,
    ) -> Result<Grid, Stop> {
        if let Some(grid) = &reached[shortcut] {
            return Ok(grid.clone());
        }
        let mut grid = match SHORTCUTS[shortcut].from {
            Some(from) => self.reach(from, reached, walker, start, facts, meter)?,
            None => start.clone(),
        };
        walker.exhaust(&self.steps[shortcut], &mut grid, facts, meter)?;
        Ok(reached[shortcut].insert(grid).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::solver::{Solutions, Solver};
    use crate::step::Uniqueness;

    #[test]
    fn shortcuts_end_where_the_ladders_do() {
        let mut ladders: Vec<_> =
            SHORTCUTS.iter().map(|shortcut| Ladder::from_set("", shortcut.techniques())).collect();
        let mut narrow = ladders[9].clone();
        narrow.limits_mut().als_overlap = false;
        let unordered = Ladder::from_toml(
            r#"format = 1
            techniques = ["unique-rectangle-4", "singles", "pointing"]"#,
        );
        ladders.extend([narrow, unordered.unwrap(), Ladder::from_set("", TechniqueSet::of(XyWing))]);
        let closures = Closures::new(ladders.iter().cloned());

        let rated = include_str!("../../../tests/data/se-ratings.tsv").lines().skip(1).step_by(4);
        let puzzles = rated.filter(|row| row[82..].split('\t').next().unwrap().parse::<f64>().unwrap() < 9.4);
        let (mut walker, mut meter, mut stuck) = (Walker::default(), Meter::default(), vec![0; ladders.len()]);
        for puzzle in puzzles.map(|row| row[..81].parse::<Puzzle>().unwrap()) {
            let Solutions::Unique(solution) = Solver::default().solve(&puzzle) else { panic!("{puzzle}") };
            let (start, facts) =
                (Grid::new(&puzzle), Facts { uniqueness: Uniqueness::OfGivens, solution: Some(&solution) });
            for (index, end) in closures.ends(&mut walker, &start, facts, &mut meter).unwrap().iter().enumerate() {
                let walked = walker.walk(&ladders[index], &start, facts, &mut meter, StepObserver::None).unwrap();
                assert!(end.all_candidates() == walked.all_candidates(), "ladder {index} on {puzzle}");
                stuck[index] += usize::from(!end.is_solved());
            }
        }
        // Only nets solve them all.
        assert_eq!(stuck.iter().filter(|&&count| count == 0).count(), 1, "{stuck:?}");
    }
}

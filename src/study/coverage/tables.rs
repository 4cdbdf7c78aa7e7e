//! The tables of a coverage study.

use super::counters::Counter;
use super::run::Coverage;
use super::subsumption::{Claim, Subsumption};
use super::walker::HARDEST_BAND;
use crate::step::{Family, Technique};
use crate::study::{Datum, Estimate, Sample, Sheet, SheetBuilder};

/// A rung on a cumulative curve.
#[derive(Clone, Copy)]
pub(crate) struct CurvePoint {
    pub(crate) order: &'static str,
    pub(crate) place: usize,
    pub(crate) name: &'static str,
    pub(crate) gained: u64,
    pub(crate) solved: u64,
    pub(crate) sample: Sample,
}

impl CurvePoint {
    pub(crate) fn sheet(points: impl IntoIterator<Item = Self>) -> SheetBuilder<Self> {
        SheetBuilder::of(points)
            .column("order", "", |point| Datum::code(point.order))
            .column("rungs", "", |point| Datum::Count(point.place as u64))
            .column("technique", "Technique", |point| Datum::code(point.name))
            .column("puzzles", "", |point| Datum::Count(point.sample.size))
            .column("gained", "Adds", |point| Datum::Count(point.gained))
            .column("solved", "Solved", |point| Datum::Count(point.solved))
            .estimates("share", "Share", Datum::Share, |point| point.sample.share(point.solved))
            .bars()
    }
}

type Tabulate = fn(&Coverage) -> Sheet;

impl Coverage {
    /// Each table's name, and the function that makes it.
    pub const TABLES: [(&'static str, Tabulate); 8] = [
        ("sets", Self::sets),
        ("by-er", Self::by_er),
        ("pairs", Self::pairs),
        ("stuck", Self::stuck),
        ("techniques", Self::techniques),
        ("curves", Self::curves),
        ("subsumption", Self::subsumption),
        ("claims", Self::claims),
    ];

    /// The name of the table with a row for each record.
    pub const BY_PUZZLE: &'static str = "by-puzzle";

    pub(crate) fn count(&self, counter: Counter) -> Datum {
        Datum::Count(self.counters.get(counter))
    }

    pub(crate) fn puzzles(&self) -> u64 {
        self.counters.get(Counter::Surveyed)
    }

    pub(crate) fn sample(&self) -> Sample {
        Sample { size: self.counters.get(Counter::Sampled), population: self.puzzles() }
    }

    fn set_name(&self, set: usize) -> Datum {
        Datum::text(&self.plan.sets[set].name)
    }

    pub(crate) fn sets(&self) -> Sheet {
        let open = |set| (1..=81).map(|cells| cells as u64 * self.counters.get(Counter::Open(set, cells))).sum::<u64>();
        let mean =
            |total: u64, set| Datum::per(Datum::Decimal, total as f64, self.counters.get(Counter::Stuck(set)) as f64);
        SheetBuilder::of(0..self.plan.sets.len())
            .column("set", "Set", |set| self.set_name(set))
            .column("puzzles", "", |_| Datum::Count(self.puzzles()))
            .column("solved", "Solved", |set| self.count(Counter::Solved(set)))
            .column("share", "Share", |set| Datum::share(self.counters.get(Counter::Solved(set)), self.puzzles()))
            .bars()
            .column("stuck", "Stuck", |set| self.count(Counter::Stuck(set)))
            .column("mean_open_cells", "Cells left", |set| mean(open(set), set))
            .column("mean_candidates", "Candidates left", |set| {
                mean(self.counters.get(Counter::CandidatesLeft(set)), set)
            })
            .column("techniques", "", |set| Datum::text(&self.plan.sets[set].definition))
            .into()
    }

    /// The bands of ER that have puzzles, each with its name.
    pub(crate) fn er_bands(&self) -> impl Iterator<Item = (u8, String)> {
        let name = |band| if band == HARDEST_BAND { format!("{band}+") } else { format!("{band}.x") };
        (0..=HARDEST_BAND)
            .filter(|&band| self.counters.get(Counter::InBand(band)) > 0)
            .map(move |band| (band, name(band)))
    }

    pub(crate) fn share_in_band(&self, set: usize, band: u8) -> f64 {
        self.counters.get(Counter::SolvedInBand(set, band)) as f64 / self.counters.get(Counter::InBand(band)) as f64
    }

    pub(crate) fn by_er(&self) -> Sheet {
        let bands: Vec<_> = self.er_bands().collect();
        SheetBuilder::of((0..self.plan.sets.len()).flat_map(|set| bands.iter().map(move |band| (set, band))))
            .column("set", "", |(set, _)| self.set_name(set))
            .column("er_band", "", |(_, (_, name))| Datum::code(name))
            .column("puzzles", "", |(_, &(band, _))| self.count(Counter::InBand(band)))
            .column("solved", "", |(set, &(band, _))| self.count(Counter::SolvedInBand(set, band)))
            .column("share", "", |(set, &(band, _))| Datum::Share(self.share_in_band(set, band)))
            .into()
    }

    pub(crate) fn pairs(&self) -> Sheet {
        let sets = || 0..self.plan.sets.len();
        let only = |a, b| self.counters.get(Counter::Only(a, b));
        SheetBuilder::of(sets().flat_map(|a| sets().filter(move |&b| a != b).map(move |b| (a, b))))
            .column("set", "Set", |(a, _)| self.set_name(a))
            .column("other", "Other set", |(_, b)| self.set_name(b))
            .column("only_set", "Only the set", |(a, b)| Datum::Count(only(a, b)))
            .column("only_other", "Only the other", |(a, b)| Datum::Count(only(b, a)))
            .column("both", "Both", |(a, b)| Datum::Count(self.counters.get(Counter::Solved(a)) - only(a, b)))
            .column("neither", "Neither", |(a, b)| Datum::Count(self.counters.get(Counter::Stuck(a)) - only(b, a)))
            .showing(|(a, b)| a < b)
            .into()
    }

    /// Each set and number of open cells with which it got stuck on some puzzle.
    pub(crate) fn dead_ends(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = (0..self.plan.sets.len()).flat_map(|set| (1..=81).map(move |cells| (set, cells)));
        all.filter(|&(set, cells)| self.counters.get(Counter::Open(set, cells)) > 0)
    }

    pub(crate) fn stuck(&self) -> Sheet {
        SheetBuilder::of(self.dead_ends())
            .column("set", "", |(set, _)| self.set_name(set))
            .column("open_cells", "", |(_, cells)| Datum::Count(cells as u64))
            .column("puzzles", "", |(set, cells)| self.count(Counter::Open(set, cells)))
            .into()
    }

    pub(crate) fn techniques(&self) -> Sheet {
        let sample = self.sample();
        let sampled = |counter| if sample.size > 0 { self.count(counter) } else { Datum::Empty };
        let share = |counter| sample.share(self.counters.get(counter));
        SheetBuilder::of(self.plan.rungs())
            .column("technique", "Technique", Datum::code)
            .column("used", "Used", |rung| self.count(Counter::Used(rung)))
            .column("applicable", "", |rung| sampled(Counter::Applicable(rung)))
            .column("needed", "Needed", |rung| self.count(Counter::Needed(rung)))
            .column("necessary", "", |rung| sampled(Counter::Necessary(rung)))
            .column("steps", "Steps", |rung| self.count(Counter::Steps(rung)))
            .column("placements", "", |rung| self.count(Counter::Placements(rung)))
            .column("eliminations", "Eliminations", |rung| self.count(Counter::Eliminations(rung)))
            .column("available", "", |rung| sampled(Counter::Available(rung)))
            .column("puzzles", "", |_| Datum::Count(self.puzzles()))
            .column("sample", "", |_| Datum::Count(sample.size))
            .estimates("applicable_share", "Applicable", Datum::Share, |rung| share(Counter::Applicable(rung)))
            .estimates("available_share", "Available", Datum::Share, |rung| share(Counter::Available(rung)))
            .estimates("necessary_share", "Necessary", Datum::Share, |rung| share(Counter::Necessary(rung)))
            .showing(|rung| self.counters.get(Counter::Used(rung)) + self.counters.get(Counter::Applicable(rung)) > 0)
            .into()
    }

    /// The share solved as techniques are added: in the ladder's order, and in the greedy one.
    pub(crate) fn curve_points(&self) -> [Vec<CurvePoint>; 2] {
        let (whole, mut solved) =
            (Sample { size: self.puzzles(), ..self.sample() }, self.counters.get(Counter::NothingNeeded));
        let mut ladder = Vec::new();
        for (index, rung) in self.plan.rungs().enumerate() {
            let gained = self.counters.get(Counter::Needed(rung));
            solved += gained;
            ladder.push(CurvePoint {
                order: "ladder",
                place: index + 1,
                name: rung.id(),
                gained,
                solved,
                sample: whole,
            });
        }
        let singles = self.plan.rungs().filter(|rung| rung.kind() == Family::Singles).count();
        let mut greedy: Vec<CurvePoint> = Vec::new();
        for (index, &(rung, solved)) in self.greedy.iter().enumerate().filter(|_| self.sample().size > 0) {
            let (name, gained) =
                (rung.map_or("singles", Technique::id), solved - greedy.last().map_or(0, |last| last.solved));
            greedy.push(CurvePoint {
                order: "greedy",
                place: singles + index,
                name,
                gained,
                solved,
                sample: self.sample(),
            });
        }
        [ladder, greedy]
    }

    pub(crate) fn curves(&self) -> Sheet {
        CurvePoint::sheet(self.curve_points().concat())
            .showing(|point| point.order == "ladder" && point.gained > 0)
            .into()
    }

    /// The share of the eliminations of one group that another has too.
    pub(crate) fn shared(&self, (a, b): (usize, usize)) -> Option<Estimate> {
        Subsumption::share(&self.counters, self.sample(), a, b)
    }

    pub(crate) fn eliminates(&self, group: usize) -> bool {
        self.counters.get(Counter::Found(group)) > 0
    }

    fn overlaps(&self, pairs: impl Iterator<Item = (usize, usize)>) -> SheetBuilder<(usize, usize)> {
        let names: Vec<_> = self.plan.subsumption.names().collect();
        SheetBuilder::of(pairs)
            .column("technique", "Technique", |(a, _)| Datum::code(names[a]))
            .column("by", "Compared with", |(_, b)| Datum::code(names[b]))
            .column("eliminations", "Eliminations", |(a, _)| self.count(Counter::Found(a)))
            .column("shared", "Also found", |(a, b)| self.count(Counter::Shared(a, b)))
            .estimates("share", "Share", Datum::Share, |pair| self.shared(pair))
            .column("puzzles_missed", "Puzzles with a miss", |(a, b)| self.count(Counter::Missed(a, b)))
    }

    pub(crate) fn subsumption(&self) -> Sheet {
        let groups = || 0..self.plan.subsumption.names().count();
        let pairs = groups().filter(|&a| self.eliminates(a)).flat_map(|a| groups().map(move |b| (a, b)));
        self.overlaps(pairs.filter(|(a, b)| a != b)).showing(|_| false).into()
    }

    /// The pairs of groups that put a claim to the test.
    fn tests_of(&self, claim: &Claim) -> Vec<(usize, usize)> {
        let group = |technique| self.plan.subsumption.group_of(technique);
        let pairs = claim.about.iter().filter_map(|technique| group(technique).zip(group(claim.by)));
        pairs.filter(|&(a, _)| self.eliminates(a)).collect()
    }

    fn has_misses(&self, (a, b): (usize, usize)) -> bool {
        self.counters.get(Counter::Missed(a, b)) > 0
    }

    pub(crate) fn claims(&self) -> Sheet {
        self.overlaps(Claim::standing().iter().flat_map(|claim| self.tests_of(claim)))
            .showing(|pair| self.has_misses(pair))
            .into()
    }

    /// Whether each standing claim holds, in words.
    pub fn claims_in_brief(&self) -> Sheet {
        let tested = Claim::standing().map(|claim| (claim.statement, self.tests_of(&claim)));
        let total = |pairs: &[(usize, usize)], counter: fn(usize, usize) -> Counter| {
            pairs.iter().map(|&(a, b)| self.counters.get(counter(a, b))).sum()
        };
        SheetBuilder::of(tested.iter().filter(|(_, pairs)| !pairs.is_empty()))
            .column("", "Claim", |(statement, _)| Datum::text(statement))
            .column("", "Also found", |(_, pairs)| {
                Datum::share(total(pairs, Counter::Shared), total(pairs, |a, _| Counter::Found(a)))
            })
            .column("", "LadderOutcome", |(_, pairs)| {
                match pairs.iter().filter(|&&pair| self.has_misses(pair)).count() {
                    0 => Datum::text(format!("holds for all {} techniques seen", pairs.len())),
                    some => Datum::text(format!("fails for {some} of {} techniques seen", pairs.len())),
                }
            })
            .into()
    }
}

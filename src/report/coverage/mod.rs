//! The report of `coverage`.

mod curves;
mod subsumption;

use indicatif::HumanCount;

use super::heat::{Heat, HeatMap};
use super::sheet::{Rows, Value};
use super::{Document, Headlines, Section, left_out, some_of};
use crate::step::Technique;
use crate::study::coverage::{Fact, Ledger, Plan};
use crate::study::{Census, Draw};

pub(crate) struct CoverageReport<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) inputs: &'a [String],
    pub(crate) seed: u64,
    pub(crate) census: Census,
    pub(crate) sample_census: Census,
    pub(crate) ledger: Ledger,
    pub(crate) greedy: Vec<(Option<Technique>, u64)>,
}

impl CoverageReport<'_> {
    /// The names of its data files.
    pub(crate) const FILES: [&'static str; 7] =
        ["sets", "pairs", "stuck", "techniques", "curves", "subsumption", "claims"];

    pub(crate) fn document(&self) -> Document {
        let mut sections = vec![self.sets()];
        sections.extend(self.curves());
        sections.extend([self.techniques(), self.pairs(), self.stuck()]);
        sections.extend(self.subsumption());
        sections.extend(self.claims());
        Document { title: "Technique coverage".to_owned(), headlines: self.headlines(), sections }
    }

    fn count(&self, fact: Fact) -> Value {
        Value::Count(self.ledger.get(fact))
    }

    fn puzzles(&self) -> u64 {
        self.ledger.get(Fact::Surveyed)
    }

    fn draw(&self) -> Draw {
        Draw { size: self.ledger.get(Fact::Sampled), population: self.puzzles() }
    }

    /// What a sampled figure was measured on.
    fn basis(&self) -> String {
        let draw = self.draw();
        if draw.is_whole() { "all puzzles".to_owned() } else { format!("a sample of {}", HumanCount(draw.size)) }
    }

    fn headlines(&self) -> Headlines {
        let sample = match self.draw() {
            Draw { size: 0, .. } => "none".to_owned(),
            draw if draw.is_whole() => "all puzzles".to_owned(),
            draw => format!("{} puzzles, seed {}; 95% intervals in brackets", HumanCount(draw.size), self.seed),
        };
        let uniqueness = if self.plan.uniqueness { "" } else { ", without uniqueness" };
        let mut headlines = vec![("Input", some_of(self.inputs)), ("Puzzles", HumanCount(self.puzzles()).to_string())];
        headlines.extend(left_out(&self.census, self.inputs).map(|text| ("Left out", text)));
        headlines.extend([("Ladder", format!("{}{uniqueness}", self.plan.ladder.name())), ("Sample", sample)]);
        headlines.extend(left_out(&self.sample_census, self.inputs).map(|text| ("Not sampled", text)));
        headlines
    }

    fn set_name(&self, set: usize) -> Value {
        Value::text(&self.plan.sets[set].name)
    }

    fn sets(&self) -> Section {
        let open = |set| (1..=81).map(|cells| cells as u64 * self.ledger.get(Fact::Open(set, cells))).sum::<u64>();
        let mean = |total: u64, set| Value::per(Value::Decimal, total as f64, self.ledger.get(Fact::Stuck(set)) as f64);
        let rows = Rows::of(0..self.plan.sets.len())
            .column("set", "Set", |set| self.set_name(set))
            .column("puzzles", "", |_| Value::Count(self.puzzles()))
            .column("solved", "Solved", |set| self.count(Fact::Solved(set)))
            .column("share", "Share", |set| Value::share(self.ledger.get(Fact::Solved(set)), self.puzzles()))
            .bars()
            .column("stuck", "Stuck", |set| self.count(Fact::Stuck(set)))
            .column("mean_open_cells", "Cells left", |set| mean(open(set), set))
            .column("mean_candidates", "Candidates left", |set| mean(self.ledger.get(Fact::CandidatesLeft(set)), set))
            .column("techniques", "", |set| Value::text(&self.plan.sets[set].definition));
        let note = "Cells and candidates left are means over the puzzles on which the set gets stuck.";
        Section::new("What each set solves", note, rows).file("sets")
    }

    fn pairs(&self) -> Section {
        let sets = || 0..self.plan.sets.len();
        let name = |set: usize| self.plan.sets[set].name.clone();
        let only = |a, b| self.ledger.get(Fact::Only(a, b));
        let rows = Rows::of(sets().flat_map(|a| sets().filter(move |&b| a != b).map(move |b| (a, b))))
            .column("set", "Set", |(a, _)| self.set_name(a))
            .column("other", "Other set", |(_, b)| self.set_name(b))
            .column("only_set", "Only the set", |(a, b)| Value::Count(only(a, b)))
            .column("only_other", "Only the other", |(a, b)| Value::Count(only(b, a)))
            .column("both", "Both", |(a, b)| Value::Count(self.ledger.get(Fact::Solved(a)) - only(a, b)))
            .column("neither", "Neither", |(a, b)| Value::Count(self.ledger.get(Fact::Stuck(a)) - only(b, a)))
            .showing(|(a, b)| a < b);
        let heat = |a, b| Heat {
            label: if a == b { String::new() } else { HumanCount(only(a, b)).to_string() },
            detail: format!("solved by {}, not by {}", name(a), name(b)),
            strength: (a != b).then(|| (only(a, b) as f64 / self.puzzles().max(1) as f64).sqrt()),
        };
        let map = HeatMap {
            row_title: "Solved by",
            column_title: "but not by",
            columns: sets().map(name).collect(),
            rows: sets()
                .filter(|_| sets().len() > 1)
                .map(|a| (name(a), sets().map(|b| heat(a, b)).collect()))
                .collect(),
        };
        let note = "Puzzles that the row's set solves and the column's does not. A 0 means that the column's set solves \
                    everything that the row's does.";
        let section = Section::new("Set against set", note, rows).file("pairs").heat_map(map).folded();
        if sets().len() > 5 { section.not_in_terminal() } else { section }
    }

    fn stuck(&self) -> Section {
        const BIN: usize = 5;
        let sets = || 0..self.plan.sets.len();
        let count = |(set, cells)| self.ledger.get(Fact::Open(set, cells));
        let all = || sets().flat_map(|set| (1..=81).map(move |cells| (set, cells))).filter(|&pair| count(pair) > 0);
        let rows = Rows::of(all())
            .column("set", "", |(set, _)| self.set_name(set))
            .column("open_cells", "", |(_, cells)| Value::Count(cells as u64))
            .column("puzzles", "", |pair| Value::Count(count(pair)));
        let used = || all().map(|(_, cells)| cells / BIN);
        let bins = used().min().unwrap_or(0)..=used().max().unwrap_or(0);
        let row = |set: usize| {
            let counts: Vec<u64> =
                bins.clone().map(|bin| (0..BIN).map(|more| count((set, bin * BIN + more))).sum()).collect();
            let most = counts.iter().copied().max().filter(|&most| most > 0)?;
            let heat = |&count: &u64| Heat {
                label: HumanCount(count).to_string(),
                detail: format!("{} of the stuck puzzles", Value::share(count, self.ledger.get(Fact::Stuck(set)))),
                strength: Some(count as f64 / most as f64),
            };
            Some((self.plan.sets[set].name.clone(), counts.iter().map(heat).collect()))
        };
        let map = HeatMap {
            row_title: "Set",
            column_title: "open cells left",
            columns: bins.clone().map(|bin| format!("{}–{}", bin * BIN, bin * BIN + BIN - 1)).collect(),
            rows: sets().filter_map(row).collect(),
        };
        let note = "Stuck puzzles by the number of cells still open. Each row has its own scale of colour.";
        Section::new("How far the stuck puzzles got", note, rows).file("stuck").heat_map(map)
    }

    fn techniques(&self) -> Section {
        let draw = self.draw();
        let sampled = |fact| if draw.size > 0 { self.count(fact) } else { Value::Empty };
        let share = |fact| draw.share(self.ledger.get(fact));
        let rows = Rows::of(self.plan.rungs())
            .column("technique", "Technique", Value::code)
            .column("used", "Used", |rung| self.count(Fact::Used(rung)))
            .column("applicable", "", |rung| sampled(Fact::Applicable(rung)))
            .column("needed", "Needed", |rung| self.count(Fact::Needed(rung)))
            .column("necessary", "", |rung| sampled(Fact::Necessary(rung)))
            .column("steps", "Steps", |rung| self.count(Fact::Steps(rung)))
            .column("placements", "", |rung| self.count(Fact::Placements(rung)))
            .column("eliminations", "Eliminations", |rung| self.count(Fact::Eliminations(rung)))
            .column("available", "", |rung| sampled(Fact::Available(rung)))
            .column("puzzles", "", |_| Value::Count(self.puzzles()))
            .column("sample", "", |_| Value::Count(draw.size))
            .estimates("applicable_share", "Applicable", Value::Share, |rung| share(Fact::Applicable(rung)))
            .estimates("available_share", "Available", Value::Share, |rung| share(Fact::Available(rung)))
            .estimates("necessary_share", "Necessary", Value::Share, |rung| share(Fact::Necessary(rung)))
            .showing(|rung| self.ledger.get(Fact::Used(rung)) + self.ledger.get(Fact::Applicable(rung)) > 0);
        let sampled = if draw.size > 0 { format!("; shares are of {}", self.basis()) } else { String::new() };
        let note = "Used: the path has a step of it. Needed: the ladder up to it solves the puzzle, and the ladder \
                    below it does not. Applicable: it has a step somewhere on the path. Available: it has one where no \
                    single is left. Necessary: the ladder, less forcing chains, nets and brute force, solves the \
                    puzzle with it and stalls without it.";
        Section::new(format!("Techniques of the ladder{sampled}"), note, rows).file("techniques")
    }
}

//! The report of `coverage`.

use std::ops::Range;

use indicatif::HumanCount;

use super::chart::{self, Curve};
use super::heat::{Heat, HeatMap};
use super::{Document, FileList, Headlines, Section, left_out, some_of};
use crate::study::coverage::{Counter, Coverage, CurvePoint};
use crate::study::{Datum, Sample, Sheet};

/// A rung that adds a smaller share of the puzzles has no label on the curve.
const LABELLED_GAIN: f64 = 0.04;
/// Every pair of techniques is in the data file. The page has room for this many columns.
const MOST_COLUMNS: usize = 26;

impl Coverage {
    pub(crate) const LISTED: &'static str = "listed";
    pub(crate) const FILES: &'static FileList = &[
        ("sets", "mean_open_cells"),
        ("by-er", "er_band"),
        (Self::BY_PUZZLE, "_solved"),
        ("pairs", "only_other"),
        ("stuck", "open_cells"),
        ("techniques", "necessary_share"),
        ("curves", "gained"),
        ("subsumption", "puzzles_missed"),
        ("claims", "puzzles_missed"),
        (Self::LISTED, "list"),
    ];

    pub(crate) fn document(&self) -> Document {
        let note = "Cells and candidates left are means over the puzzles on which the set gets stuck.";
        let mut sections = vec![Section::new("What each set solves", note, self.sets()).file("sets")];
        let [curves, greedy] = self.curve_sections();
        sections.extend([self.er_section(), curves]);
        let mut details = vec![greedy, self.techniques_section(), self.pairs_section(), self.stuck_section()];
        details.extend(self.subsumption_sections());
        details.extend([
            Section::new(format!("Two standing claims, on {}", self.basis()), "", self.claims_in_brief()),
            Section::new("Exceptions to the claims", "--list missed:A:B writes out the puzzles.", self.claims())
                .file("claims"),
        ]);
        sections.extend(details.into_iter().map(Section::closed));
        let title = "Technique coverage".to_owned();
        Document { title, lead: self.findings(), headlines: self.headlines(), sections, ..Document::default() }
    }

    fn findings(&self) -> Vec<String> {
        let solved = |set| self.counters.get(Counter::Solved(set));
        let sets = || (0..self.plan.sets.len()).filter(|_| self.puzzles() > 0);
        let solving = |count| {
            let names: Vec<_> =
                sets().filter(|&set| solved(set) == count).map(|set| self.plan.sets[set].name.clone()).collect();
            format!("{} ({})", Datum::share(count, self.puzzles()), some_of(&names))
        };
        let puzzles = HumanCount(self.puzzles());
        let mut lead = Vec::from_iter(sets().map(solved).min().zip(sets().map(solved).max()).map(|(least, most)| {
            match least == most {
                true => format!("Of {puzzles} puzzles, the share solved is {}.", solving(most)),
                false => format!(
                    "Of {puzzles} puzzles, the share solved ranges from {} to {}.",
                    solving(least),
                    solving(most)
                ),
            }
        }));
        let [_, greedy] = self.curve_points();
        if let Some(last) = greedy.iter().skip(1).take(3).next_back() {
            let names: Vec<_> = greedy.iter().skip(1).take(3).map(|point| point.name).collect();
            let (share, basis) = (Datum::share(last.solved, last.sample.size), self.basis());
            lead.push(format!(
                "The best to learn after singles: {}. Together they solve {share} of {basis}.",
                names.join(", then ")
            ));
        }
        lead
    }

    fn er_section(&self) -> Section {
        let bands: Vec<_> = self.er_bands().collect();
        let heat = |set, band| {
            let (solved, all) = (self.count(Counter::SolvedInBand(set, band)), self.count(Counter::InBand(band)));
            Heat::percent(Some(self.share_in_band(set, band)), format!("{solved} of {all} puzzles"))
        };
        let sets = self.plan.sets.iter().enumerate().filter(|_| !bands.is_empty());
        let map = HeatMap {
            row_title: "Set",
            column_title: "percent solved, by ER",
            columns: bands.iter().map(|(_, name)| name.clone()).collect(),
            rows: sets
                .map(|(index, set)| (set.name.clone(), bands.iter().map(|&(band, _)| heat(index, band)).collect()))
                .collect(),
        };
        let sizes: Vec<_> =
            bands.iter().map(|(band, name)| format!("{} at {name}", self.count(Counter::InBand(*band)))).collect();
        let note = format!("ER is Sudoku Explainer's rating of the hardest step. Puzzles: {}.", sizes.join(", "));
        Section::new("What each set solves, by rating", note, self.by_er()).file("by-er").heat_map(map)
    }

    /// What a sampled figure was measured on.
    fn basis(&self) -> String {
        let sample = self.sample();
        if sample.is_whole() { "all puzzles".to_owned() } else { format!("a sample of {}", HumanCount(sample.size)) }
    }

    fn headlines(&self) -> Headlines {
        let sample = match self.sample() {
            Sample { size: 0, .. } => "none".to_owned(),
            sample if sample.is_whole() => "all puzzles".to_owned(),
            sample => format!(
                "{} puzzles, seed {}; 95% intervals in brackets",
                HumanCount(sample.size),
                self.plan.options.seed
            ),
        };
        let uniqueness = if self.plan.options.no_uniqueness { ", without uniqueness" } else { "" };
        let mut headlines = vec![("Input", some_of(&self.inputs)), ("Puzzles", HumanCount(self.puzzles()).to_string())];
        headlines.extend(left_out(&self.census, &self.inputs).map(|text| ("Left out", text)));
        headlines.extend([("Ladder", format!("{}{uniqueness}", self.plan.options.ladder.name())), ("Sample", sample)]);
        headlines.extend(left_out(&self.sample_census, &self.inputs).map(|text| ("Not sampled", text)));
        headlines
    }

    fn pairs_section(&self) -> Section {
        let sets = || 0..self.plan.sets.len();
        let name = |set: usize| self.plan.sets[set].name.clone();
        let only = |a, b| self.counters.get(Counter::Only(a, b));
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
        let section = Section::new("Set against set", note, self.pairs()).file("pairs").heat_map(map).folded();
        section.in_terminal(sets().len() <= 5)
    }

    fn stuck_section(&self) -> Section {
        const BIN: usize = 5;
        let sets = || 0..self.plan.sets.len();
        let count = |(set, cells)| self.counters.get(Counter::Open(set, cells));
        let used = || self.dead_ends().map(|(_, cells)| cells / BIN);
        let bins = used().min().unwrap_or(0)..=used().max().unwrap_or(0);
        let row = |set: usize| {
            let counts: Vec<u64> =
                bins.clone().map(|bin| (0..BIN).map(|more| count((set, bin * BIN + more))).sum()).collect();
            let most = counts.iter().copied().max().filter(|&most| most > 0)?;
            let heat = |&count: &u64| Heat {
                label: HumanCount(count).to_string(),
                detail: format!("{} of the stuck puzzles", Datum::share(count, self.counters.get(Counter::Stuck(set)))),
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
        Section::new("How far the stuck puzzles got", note, self.stuck()).file("stuck").heat_map(map)
    }

    fn techniques_section(&self) -> Section {
        let sampled = if self.sample().size > 0 { format!("; shares are of {}", self.basis()) } else { String::new() };
        let note = "Used: the path has a step of it. Needed: the ladder up to it solves the puzzle, and the ladder \
                    below it does not. Applicable: it has a step somewhere on the path. Available: it has one where no \
                    single is left. Necessary: the ladder, less forcing chains, nets and brute force, solves the \
                    puzzle with it and stalls without it.";
        Section::new(format!("Techniques of the ladder{sampled}"), note, self.techniques()).file("techniques")
    }

    fn curve_sections(&self) -> [Section; 2] {
        let [ladder, greedy] = self.curve_points();
        let greedy_name = format!("greedy order, on {}", self.basis());
        let mut series = vec![series("ladder order", &ladder)];
        series.extend((!greedy.is_empty()).then(|| self::series(&greedy_name, &greedy)));
        // Both curves pass through the singles, and one label is enough.
        series.iter_mut().skip(1).for_each(|series| series.points[0].2 = "");
        let chart = chart::lines(
            ("techniques on the ladder", "puzzles solved"),
            100.0,
            |share| format!("{share:.0}%"),
            &series,
        );
        let note = "The share of the puzzles solved as techniques are added.";
        let greedy_note = "Each technique is the one that solves the most further puzzles. Forcing chains, nets and brute \
                           force are left out.";
        [
            Section::new("Cumulative coverage", note, self.curves())
                .file("curves")
                .chart(chart)
                .folded()
                .in_terminal(false),
            Section::new(format!("Greedy order, on {}", self.basis()), greedy_note, CurvePoint::sheet(greedy)),
        ]
    }

    fn subsumption_sections(&self) -> [Section; 2] {
        let subsumption = &self.plan.subsumption;
        let names: Vec<_> = subsumption.names().collect();
        let (techniques, families) = (0..subsumption.techniques.len(), subsumption.techniques.len()..names.len());
        let finds = |&group: &usize| self.eliminates(group);
        let heat = |a: usize, b: usize| {
            let (share, found) = (self.shared((a, b)), self.count(Counter::Found(a)));
            let strength = share.filter(|_| a != b).map(|share| share.value);
            let share = Datum::estimated(Datum::Share, share);
            let detail = format!("{} finds {share} of the {found} eliminations of {}", names[b], names[a]);
            Heat::percent(strength, detail)
        };
        let map = |rows: Range<usize>, columns: Vec<usize>| HeatMap {
            row_title: "Eliminations of",
            column_title: "percent also found by",
            rows: rows
                .filter(finds)
                .map(|a| (names[a].to_owned(), columns.iter().map(|&b| heat(a, b)).collect()))
                .collect(),
            columns: columns.iter().map(|&b| names[b].to_owned()).collect(),
        };
        let mut strongest: Vec<_> = techniques.clone().filter(finds).collect();
        strongest.sort_by_key(|&group| std::cmp::Reverse(self.counters.get(Counter::Found(group))));
        strongest.truncate(MOST_COLUMNS);
        strongest.sort_unstable();
        let note = format!(
            "Over the {} positions without a single on the paths of {}. Point at a cell for its counts.",
            self.count(Counter::Positions),
            self.basis()
        );
        [
            Section::new("Subsumption, by family", note, self.subsumption())
                .file("subsumption")
                .heat_map(map(families.clone(), families.filter(finds).collect())),
            Section::new(
                "Subsumption, by technique",
                "The columns are those that eliminate the most.",
                Sheet::default(),
            )
            .heat_map(map(techniques, strongest)),
        ]
    }
}

fn series<'a>(name: &'a str, points: &[CurvePoint]) -> Curve<'a> {
    let point = |point: &CurvePoint| {
        let share = |count| count as f64 / point.sample.size.max(1) as f64;
        let label = if share(point.gained) >= LABELLED_GAIN { point.name } else { "" };
        (point.place as u32, 100.0 * share(point.solved), label)
    };
    Curve { name, points: points.iter().map(point).collect() }
}

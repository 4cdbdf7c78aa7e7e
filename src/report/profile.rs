//! The report of `profile`.

use indicatif::{HumanBytes, HumanCount};

use super::chart::{self, Curve};
use super::times::{change_columns, latency_columns, verdict};
use super::{Document, FileList, Headlines, MARKDOWN, Section, left_out, some_of};
use crate::base::simd::Isa;
use crate::scales::{Scale, Status};
use crate::study::benchmark::Benchmark;
use crate::study::external::Contender;
use crate::study::profile::{Baseline, Latencies, Stopwatch, TimeChanges};
use crate::study::{Datum, SheetBuilder};

impl Benchmark {
    pub(crate) const FILES: &'static FileList = &[
        ("run", "instruction_set"),
        ("techniques", "nanos_per_call"),
        ("time", "between"),
        ("bands", "median_nanos"),
        ("slowest", "nanos"),
        ("baseline", "baseline_nanos"),
        ("scaling", "speedup_low"),
        ("external", "start_up_nanos"),
        ("external-baseline", "baseline_nanos"),
        ("external-mistakes", "mistake"),
        ("external-bands", "median_nanos"),
        ("external-ratios", "wall_ratio"),
        ("external-slowest", "nanos"),
        (MARKDOWN, "`sudorate profile`"),
        (Baseline::FILE, "fingerprint"),
    ];

    pub(crate) fn document(&self) -> Document {
        let mut document = Document {
            title: format!("Profile: {}", self.stopwatch.subject.name()),
            headlines: self.headlines(),
            ..Document::default()
        };
        let mut ours =
            Vec::from_iter(self.changes.as_ref().map(|(baseline, changes)| changes_since(baseline, changes)));
        ours.extend((!self.contest.scaling.is_empty()).then(|| self.scaling()));
        let asked_for = ours.len();
        let bands = Section { is_closed: asked_for > 0, ..self.bands() };
        ours.extend([self.techniques(), bands, self.spending(), self.slowest(), self.run()]);
        if self.contest.contenders.is_empty() {
            return Document { lead: self.own_findings(), sections: ours, ..document };
        }
        document.sections = self.program_sections();
        document.sections.extend(ours.into_iter().enumerate().map(|(index, section)| {
            Section { heading: format!("Sudorate: {}", section.heading), ..section }
                .closed()
                .in_terminal(index < asked_for)
        }));
        let title = format!("Benchmark: {}", self.stopwatch.subject.name());
        Document { title, lead: self.findings(), markdown: self.markdown(), ..document }
    }

    fn own_findings(&self) -> Vec<String> {
        let (overall, clock) = (&self.profile.overall, self.stopwatch.clock);
        let ratio = self
            .changes
            .as_ref()
            .and_then(|(_, changes)| changes.total.ratio)
            .map(|ratio| Datum::estimated(Datum::Ratio, Some(ratio)));
        let mut lead = Vec::from_iter(ratio.map(|ratio| format!("This run took {ratio} the time of the baseline.")));
        if overall.puzzles() > 0 {
            let [median, _, p99, _] = overall.quantiles().map(|nanos| Datum::Nanos(nanos as f64));
            let mean = Datum::Nanos(overall.total as f64 / self.puzzles());
            lead.push(format!("A puzzle takes {mean} on average. Half take at most {median}, and 99% at most {p99}."));
        }
        let times = || self.profile.tallies.iter().map(|tally| clock.net(tally));
        let dearest = times().zip(&self.stopwatch.techniques).max_by(|a, b| a.0.total_cmp(&b.0));
        lead.extend(dearest.filter(|&(nanos, _)| nanos > 0.0 && times().len() > 1).map(|(nanos, (name, _))| {
            format!(
                "The dearest technique is {name}, with {} of their time.",
                Datum::per(Datum::Share, nanos, times().sum())
            )
        }));
        lead
    }

    pub(super) fn processor(&self) -> &str {
        self.profile.machine.processor.as_deref().unwrap_or(std::env::consts::ARCH)
    }

    fn puzzles(&self) -> f64 {
        self.profile.overall.puzzles() as f64
    }

    fn cpu(&self) -> Option<f64> {
        self.profile.machine.cpu_time.map(|time| time.as_nanos() as f64)
    }

    fn throughput(&self) -> Datum {
        Datum::per(Datum::Decimal, self.puzzles(), self.profile.wall.as_secs_f64())
    }

    fn guesses(&self) -> Option<f64> {
        let (guesses, puzzles) = self.profile.guesses;
        self.stopwatch.subject.scale.is_none().then(|| guesses as f64 / puzzles.max(1) as f64)
    }

    fn headlines(&self) -> Headlines {
        let Stopwatch { subject, isomorphs, seed, .. } = &self.stopwatch;
        let isomorphs = isomorphs.map(|count| format!(": isomorphs, {count} of each input puzzle, seed {seed}"));
        let puzzles = format!("{}{}", HumanCount(self.profile.overall.puzzles()), isomorphs.unwrap_or_default());
        let scale = match subject.scale {
            Some(Scale::Ladder) => format!("ladder {}", subject.settings.ladder.name()),
            None if self.contest.contenders.is_empty() => {
                "solver, a puzzle at a time (the solve command is faster, as it takes many at once)".to_owned()
            }
            _ => subject.name().to_owned(),
        };
        let cpu = self.cpu().map(|cpu| format!(", {} of CPU", Datum::Nanos(cpu))).unwrap_or_default();
        let mut headlines = vec![("Input", some_of(&self.profile.inputs)), ("Scale", scale), ("Puzzles", puzzles)];
        headlines.extend(left_out(&self.profile.census, &self.profile.inputs).map(|text| ("Left out", text)));
        let has_improper = [Status::Invalid, Status::Unsolvable, Status::Multiple]
            .iter()
            .any(|&status| self.profile.census.statuses.count(status) > 0);
        if has_improper && subject.scale.is_none() {
            headlines
                .push(("Hint", "--improper times and checks the puzzles with no solution or many, too".to_owned()));
        }
        // These describe sudorate alone, and would be taken for the programs'.
        if self.contest.contenders.is_empty() {
            headlines.push(("Time", format!("{}{cpu}", Datum::Nanos(self.profile.wall.as_nanos() as f64))));
            headlines.push((
                "Throughput",
                format!("{} puzzles a second with -j {}", self.throughput(), self.profile.threads),
            ));
            headlines.extend(self.guesses().map(|guesses| ("Guesses", format!("{guesses:.2} a puzzle"))));
            headlines
                .extend(self.profile.machine.peak_bytes.map(|bytes| ("Peak memory", HumanBytes(bytes).to_string())));
        }
        headlines.push(("Processor", format!("{}, {}", self.processor(), Isa::best().name())));
        headlines.push(("Version", env!("CARGO_PKG_VERSION").to_owned()));
        if self.cpu().is_some_and(|cpu| self.profile.overall.total as f64 > 1.1 * cpu) {
            let warning =
                "The threads waited for a core, which inflates every time. Use a quiet machine or fewer threads.";
            headlines.push(("Warning", warning.to_owned()));
        }
        headlines
    }

    /// The headlines, for programs.
    fn run(&self) -> Section {
        let rows = SheetBuilder::of([()])
            .column("scale", "", |()| Datum::text(self.stopwatch.subject.name()))
            .column("puzzles", "", |()| Datum::Count(self.profile.overall.puzzles()))
            .column("left_out", "", |()| Datum::Count(self.profile.census.left_out()))
            .column("threads", "", |()| Datum::Count(self.profile.threads as u64))
            .column("wall_nanos", "", |()| Datum::Nanos(self.profile.wall.as_nanos() as f64))
            .column("cpu_nanos", "", |()| Datum::maybe(Datum::Nanos, self.cpu()))
            .column("puzzles_per_second", "", |()| self.throughput())
            .column("guesses_per_puzzle", "", |()| Datum::maybe(Datum::Decimal, self.guesses()))
            .column("peak_bytes", "", |()| self.profile.machine.peak_bytes.map_or(Datum::Empty, Datum::Count))
            .column("clock_nanos", "", |()| Datum::Nanos(self.stopwatch.clock.whole))
            .column("processor", "", |()| self.profile.machine.processor.as_ref().map_or(Datum::Empty, Datum::text))
            .column("instruction_set", "", |()| Datum::text(Isa::best().name()))
            .column("version", "", |()| Datum::text(env!("CARGO_PKG_VERSION")));
        Section::new("", "", rows).file("run")
    }

    fn techniques(&self) -> Section {
        let clock = self.stopwatch.clock;
        let tally = |index: usize| self.profile.tallies.get(index).copied().unwrap_or_default();
        let net = |index| clock.net(&tally(index));
        let mut order: Vec<_> = (0..self.stopwatch.techniques.len()).collect();
        order.sort_by(|&a, &b| net(b).total_cmp(&net(a)));
        let total: f64 = order.iter().map(|&index| net(index)).sum();
        let is_too_quick = |index| net(index) < tally(index).calls as f64 * clock.inside;
        let rows = SheetBuilder::of(order)
            .column("technique", "Technique", |index| Datum::code(self.stopwatch.techniques[index].0))
            .column("calls", "Calls", |index| Datum::Count(tally(index).calls))
            .column("hits", "Hits", |index| Datum::Count(tally(index).hits))
            .column("eliminations", "Eliminations", |index| Datum::Count(tally(index).eliminations))
            .column("nanos", "Time", |index| Datum::Nanos(net(index)))
            .column("nanos_per_call", "A call", |index| Datum::per(Datum::Nanos, net(index), tally(index).calls as f64))
            .column("nanos_per_elimination", "An elimination", |index| {
                Datum::per(Datum::Nanos, net(index), tally(index).eliminations as f64)
            })
            .column("share", "Share", |index| Datum::per(Datum::Share, net(index), total))
            .bars()
            .column(
                "note",
                "Note",
                |index| if is_too_quick(index) { Datum::code("too quick to time") } else { Datum::Empty },
            )
            .showing(|index| tally(index).calls > 0);
        let note =
            format!("Net of the clock's own {:.0} ns a call. A placed digit counts as one elimination.", clock.inside);
        Section::new("Time by technique", note, rows).file("techniques")
    }

    fn spending(&self) -> Section {
        let spending = self.profile.spending(self.stopwatch.clock);
        let mut parts = vec![
            ("techniques", "in techniques", spending.techniques),
            ("between", "between techniques: setting up, applying steps", spending.between),
            ("clock", "reading the clock", spending.clock),
        ];
        parts.extend(spending.outside.map(|nanos| ("outside", "reading and validating puzzles, keeping count", nanos)));
        let total = parts.iter().map(|part| part.2).sum();
        let rows = SheetBuilder::of(parts)
            .column("part", "", |part| Datum::text(part.0))
            .column("", "Part", |part| Datum::text(part.1))
            .column("nanos", "Time", |part| Datum::Nanos(part.2))
            .column("share", "Share", |part| Datum::per(Datum::Share, part.2, total))
            .bars();
        Section::new("Techniques and the remainder", "How the CPU time of the run divides.", rows).file("time").closed()
    }

    fn bands(&self) -> Section {
        let named = self.profile.bands.iter().map(|(band, times)| (band.name(&self.profile.inputs), times));
        let mut bands: Vec<_> = named.chain([("all".to_owned(), &self.profile.overall)]).collect();
        bands.retain(|(_, times)| times.puzzles() > 0);
        let quantiles = |(name, times): &(String, &Latencies)| {
            (name.clone(), times.quantiles().map(|nanos| Some(nanos as f64)).to_vec())
        };
        let chart = chart::times(
            "time a puzzle",
            &["median", "p90", "p99", "maximum"],
            &Vec::from_iter(bands.iter().map(quantiles)),
        );
        let rows = SheetBuilder::of(&bands).column("band", "Band", |(name, _)| Datum::text(name)).column(
            "puzzles",
            "Puzzles",
            |(_, times)| Datum::Count(times.puzzles()),
        );
        let rows = latency_columns(rows, |&(_, times)| times)
            .column("share", "Share of time", |(_, times)| Datum::share(times.total, self.profile.overall.total));
        Section::new("Time a puzzle", "The axis is logarithmic.", rows).file("bands").chart(chart).folded()
    }

    fn slowest(&self) -> Section {
        let file = if self.profile.inputs.len() > 1 { "File" } else { "" };
        let rows = SheetBuilder::of(&self.profile.slowest.0)
            .column("nanos", "Time", |slow| Datum::Nanos(slow.nanos as f64))
            .column("file", file, |slow| Datum::text(&self.profile.inputs[slow.input]))
            .column("line", "Line", |slow| Datum::Count(slow.line))
            .column("result", "Result", |slow| Datum::code(slow.hardness))
            .column("puzzle", "Puzzle", |slow| Datum::code(&slow.puzzle));
        Section::new("The slowest puzzles", "", rows).file("slowest").closed()
    }

    fn scaling(&self) -> Section {
        let speedup = |run: &Contender| self.contest.scaling[0].1.wall_over(run);
        let rows = SheetBuilder::of(&self.contest.scaling)
            .column("threads", "Threads", |&(threads, _)| Datum::Count(threads as u64))
            .column("wall_nanos", "Time", |(_, run)| Datum::maybe(Datum::Nanos, run.wall()))
            .column("cpu_nanos", "CPU", |(_, run)| Datum::maybe(Datum::Nanos, run.cpu()))
            .column("puzzles_per_second", "Puzzles a second", |(_, run)| {
                Datum::maybe(Datum::Decimal, run.wall().map(|nanos| self.contest.puzzles() as f64 * 1e9 / nanos))
            })
            .estimates("speedup", "Speed-up", Datum::Ratio, |(_, run)| speedup(run))
            .column("efficiency", "Efficiency", |(threads, run)| {
                Datum::maybe(Datum::Share, speedup(run).map(|speedup| speedup.value / *threads as f64))
            })
            .column("note", "Note", |(_, run)| {
                run.failure.as_ref().map_or(Datum::Empty, |failure| Datum::text(&failure.note))
            });
        let measured =
            self.contest.scaling.iter().filter_map(|(threads, run)| Some((*threads as u32, speedup(run)?.value, "")));
        let ideal = self.contest.scaling.iter().map(|&(threads, _)| (threads as u32, threads as f64, ""));
        let series =
            [Curve { name: "measured", points: measured.collect() }, Curve { name: "ideal", points: ideal.collect() }];
        let top = series.iter().flat_map(|series| &series.points).map(|point| point.1).fold(1.0, f64::max);
        let chart = chart::lines(("threads", "speed-up"), 1.05 * top, |ratio| format!("{ratio:.1}×"), &series);
        let note = "Whole runs of the program without profiling, in alternating rounds. Times are medians.";
        Section::new("Scaling over threads", note, rows)
            .file("scaling")
            .chart(chart.filter(|_| self.contest.scaling.len() > 1))
    }
}

fn changes_since(baseline: &Baseline, changes: &TimeChanges) -> Section {
    let techniques = changes.techniques.iter().map(|(name, change)| (name.as_str(), change));
    let rows = SheetBuilder::of([("all", &changes.total)].into_iter().chain(techniques)).column(
        "technique",
        "Technique",
        |(name, _)| Datum::code(name),
    );
    let rows = change_columns(rows, |(_, change)| Some(change))
        .column("verdict", "Verdict", |(_, change)| Datum::text(verdict(change.ratio)))
        .showing(|(_, change)| change.now.max(change.before) >= 0.01 * changes.total.now);
    let note = "Time now over time then. The 95% intervals come from the scatter between stretches of the corpus, so they \
                cannot see a machine that was evenly slower for one whole run.";
    let heading = format!("Against the baseline (version {}, -j {})", baseline.version, baseline.threads);
    Section::new(heading, note, rows).file("baseline")
}

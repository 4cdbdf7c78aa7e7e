//! The report of `profile`.

use indicatif::{HumanBytes, HumanCount};

use super::chart::{self, Curve};
use super::{Document, FileList, Headlines, Section, left_out, some_of};
use crate::base::simd::Isa;
use crate::scales::Scale;
use crate::study::external::{Contender, Contest};
use crate::study::profile::{Baseline, Profile, Stopwatch, TimeChange, TimeChanges};
use crate::study::{Datum, Estimate, SheetBuilder};

pub(crate) struct ProfileReport<'a> {
    pub(crate) stopwatch: &'a Stopwatch,
    pub(crate) profile: &'a Profile,
    pub(crate) changes: Option<(&'a Baseline, &'a TimeChanges)>,
    pub(crate) contest: &'a Contest<'a>,
}

fn maybe(kind: fn(f64) -> Datum, number: Option<f64>) -> Datum {
    number.map_or(Datum::Empty, kind)
}

impl ProfileReport<'_> {
    pub(crate) const FILES: &'static FileList = &[
        ("run", "instruction_set"),
        ("techniques", "nanos_per_call"),
        ("time", "between"),
        ("bands", "median_nanos"),
        ("slowest", "nanos"),
        ("baseline", "baseline_nanos"),
        ("scaling", "speedup_low"),
        ("external", "start_up_nanos"),
        (Baseline::FILE, "fingerprint"),
    ];

    pub(crate) fn document(&self) -> Document {
        let mut sections = vec![self.run(), self.techniques(), self.spending(), self.bands(), self.slowest()];
        sections.extend(self.changes.map(|(baseline, changes)| changes_since(baseline, changes)));
        sections.extend((!self.contest.scaling.is_empty()).then(|| self.scaling()));
        sections.extend((!self.contest.contenders.is_empty()).then(|| self.contest()));
        let title = format!("Profile: {}", self.stopwatch.subject.name());
        Document { title, headlines: self.headlines(), sections }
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
        self.stopwatch.subject.scale.is_none().then(|| self.profile.guesses as f64 / self.puzzles().max(1.0))
    }

    fn headlines(&self) -> Headlines {
        let Stopwatch { subject, isomorphs, seed, .. } = self.stopwatch;
        let isomorphs = isomorphs.map(|count| format!(": isomorphs, {count} of each input puzzle, seed {seed}"));
        let puzzles = format!("{}{}", HumanCount(self.profile.overall.puzzles()), isomorphs.unwrap_or_default());
        let scale = match subject.scale {
            Some(Scale::Ladder) => format!("ladder {}", subject.settings.ladder.name()),
            None => "solver, a puzzle at a time (the solve command is faster, as it takes many at once)".to_owned(),
            _ => subject.name().to_owned(),
        };
        let cpu = self.cpu().map(|cpu| format!(", {} of CPU", Datum::Nanos(cpu))).unwrap_or_default();
        let mut headlines = vec![("Input", some_of(&self.profile.inputs)), ("Scale", scale), ("Puzzles", puzzles)];
        headlines.extend(left_out(&self.profile.census, &self.profile.inputs).map(|text| ("Left out", text)));
        headlines.push(("Time", format!("{}{cpu}", Datum::Nanos(self.profile.wall.as_nanos() as f64))));
        headlines
            .push(("Throughput", format!("{} puzzles a second with -j {}", self.throughput(), self.profile.threads)));
        headlines.extend(self.guesses().map(|guesses| ("Guesses", format!("{guesses:.2} a puzzle"))));
        headlines.extend(self.profile.machine.peak_bytes.map(|bytes| ("Peak memory", HumanBytes(bytes).to_string())));
        let processor = self.profile.machine.processor.as_deref().unwrap_or(std::env::consts::ARCH);
        headlines.push(("Processor", format!("{processor}, {}", Isa::best().name())));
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
            .column("cpu_nanos", "", |()| maybe(Datum::Nanos, self.cpu()))
            .column("puzzles_per_second", "", |()| self.throughput())
            .column("guesses_per_puzzle", "", |()| maybe(Datum::Decimal, self.guesses()))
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
        Section::new("Techniques and the remainder", "How the CPU time of the run divides.", rows).file("time")
    }

    fn bands(&self) -> Section {
        let mut bands: Vec<_> = self.profile.bands.iter().map(|(band, times)| (band.to_string(), times)).collect();
        bands.push(("all".to_owned(), &self.profile.overall));
        bands.retain(|(_, times)| times.puzzles() > 0);
        let quantiles: Vec<_> = bands.iter().map(|(name, times)| (name.clone(), times.quantiles())).collect();
        let mut rows = SheetBuilder::of(&bands).column("band", "Band", |(name, _)| Datum::text(name)).column(
            "puzzles",
            "Puzzles",
            |(_, times)| Datum::Count(times.puzzles()),
        );
        for (index, title) in ["Median", "p90", "p99", "Max"].into_iter().enumerate() {
            let key = format!("{}_nanos", title.to_lowercase());
            rows = rows.column(&key, title, |(_, times)| Datum::Nanos(times.quantiles()[index] as f64));
        }
        let rows = rows
            .column("mean_nanos", "Mean", |(_, times)| {
                Datum::per(Datum::Nanos, times.total as f64, times.puzzles() as f64)
            })
            .column("share", "Share of time", |(_, times)| Datum::share(times.total, self.profile.overall.total));
        Section::new("Time a puzzle", "The axis is logarithmic.", rows)
            .file("bands")
            .chart(chart::latencies(&quantiles))
    }

    fn slowest(&self) -> Section {
        let file = if self.profile.inputs.len() > 1 { "File" } else { "" };
        let rows = SheetBuilder::of(&self.profile.slowest.0)
            .column("nanos", "Time", |slow| Datum::Nanos(slow.nanos as f64))
            .column("file", file, |slow| Datum::text(&self.profile.inputs[slow.input]))
            .column("line", "Line", |slow| Datum::Count(slow.line))
            .column("result", "Result", |slow| Datum::code(slow.hardness))
            .column("puzzle", "Puzzle", |slow| Datum::code(&slow.puzzle));
        Section::new("The slowest puzzles", "", rows).file("slowest")
    }

    fn scaling(&self) -> Section {
        let speedup = |run: &Contender| self.contest.scaling[0].1.wall_over(run);
        let rows = SheetBuilder::of(&self.contest.scaling)
            .column("threads", "Threads", |&(threads, _)| Datum::Count(threads as u64))
            .column("wall_nanos", "Time", |(_, run)| maybe(Datum::Nanos, run.wall()))
            .column("cpu_nanos", "CPU", |(_, run)| maybe(Datum::Nanos, run.cpu()))
            .column("puzzles_per_second", "Puzzles a second", |(_, run)| {
                maybe(Datum::Decimal, run.wall().map(|nanos| self.contest.puzzles() as f64 * 1e9 / nanos))
            })
            .estimates("speedup", "Speed-up", Datum::Ratio, |(_, run)| speedup(run))
            .column("efficiency", "Efficiency", |(threads, run)| {
                maybe(Datum::Share, speedup(run).map(|speedup| speedup.value / *threads as f64))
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

    fn contest(&self) -> Section {
        let ours = &self.contest.contenders[0];
        let count = |count: Option<u64>| count.map_or(Datum::Empty, Datum::Count);
        let rows = SheetBuilder::of(&self.contest.contenders)
            .column("name", "Program", |run| Datum::text(&run.name))
            .column("status", "Status", |run| Datum::code(self.judge(run).0))
            .column("puzzles", "", |_| Datum::Count(self.contest.puzzles()))
            .column("agreed", "", |run| count(run.agreement.as_ref().map(|agreement| agreement.agreed)))
            .column("identical", "", |run| count(run.agreement.as_ref().map(|agreement| agreement.identical)))
            .column("", "Agrees", |run| {
                run.agreement
                    .as_ref()
                    .map_or(Datum::Empty, |agreement| Datum::share(agreement.agreed, self.contest.puzzles()))
            })
            .column("wall_nanos", "", |run| maybe(Datum::Nanos, run.wall()))
            .column("cpu_nanos", "CPU", |run| maybe(Datum::Nanos, run.cpu()))
            .estimates("ratio", "Times ours", Datum::Ratio, |run| run.cpu_over(ours))
            .column("start_up_nanos", "Start-up", |run| maybe(Datum::Nanos, run.start_up_cpu()))
            .column("net_nanos_per_puzzle", "Net, a puzzle", |run| {
                maybe(Datum::Nanos, run.net_cpu().map(|net| net / self.contest.puzzles() as f64))
            })
            .column("net_ratio", "Net times ours", |run| {
                maybe(Datum::Ratio, run.net_cpu().zip(ours.net_cpu()).map(|(theirs, ours)| theirs / ours))
            })
            .column("note", "Note", |run| self.judge(run).1.map_or(Datum::Empty, Datum::Text));
        let note = "Whole processes in alternating rounds, sudorate on one thread. Start-up is the CPU time for one easy \
                    puzzle, and net figures are without it. Brackets hold 95% intervals.";
        Section::new("Other programs", note, rows).file("external")
    }

    /// Its status, and what is amiss.
    fn judge(&self, run: &Contender) -> (&'static str, Option<String>) {
        if let Some(failure) = &run.failure {
            return (failure.status, Some(failure.note.clone()));
        }
        let Some(agreement) = &run.agreement else { return ("ok", None) };
        let faults =
            [(agreement.differing, "different"), (agreement.missing, "missing"), (agreement.surplus, "too many")];
        let faults: Vec<_> =
            faults.iter().filter(|fault| fault.0 > 0).map(|(count, fault)| format!("{count} {fault}")).collect();
        if faults.is_empty() {
            return ("ok", None);
        }
        let example = agreement.example.as_ref().map(|example| format!("; {example}")).unwrap_or_default();
        ("wrong", Some(format!("answers: {}{example}", faults.join(", "))))
    }
}

fn changes_since(baseline: &Baseline, changes: &TimeChanges) -> Section {
    let verdict = |change: &TimeChange| match change.ratio {
        Some(Estimate { bounds: Some((low, _)), .. }) if low > 1.0 => "slower",
        Some(Estimate { bounds: Some((_, high)), .. }) if high < 1.0 => "faster",
        _ => "unclear",
    };
    let techniques = changes.techniques.iter().map(|(name, change)| (name.as_str(), change));
    let rows = SheetBuilder::of([("all", &changes.total)].into_iter().chain(techniques))
        .column("technique", "Technique", |(name, _)| Datum::code(name))
        .column("baseline_nanos", "Baseline", |(_, change)| Datum::Nanos(change.before))
        .column("nanos", "Now", |(_, change)| Datum::Nanos(change.now))
        .estimates("ratio", "Ratio", Datum::Ratio, |(_, change)| change.ratio)
        .column("verdict", "Verdict", |(_, change)| Datum::text(verdict(change)))
        .showing(|(_, change)| change.now.max(change.before) >= 0.01 * changes.total.now);
    let note = "Time now over time then. The 95% intervals come from the scatter between stretches of the corpus, so they \
                cannot see a machine that was evenly slower for one whole run.";
    let heading = format!("Against the baseline (version {}, -j {})", baseline.version, baseline.threads);
    Section::new(heading, note, rows).file("baseline")
}

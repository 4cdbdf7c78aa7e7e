//! The part of a profile that compares whole programs.

use std::cmp::Reverse;

use indicatif::HumanCount;

use super::sheet::markdown_text;
use super::times::{change_columns, latency_columns, verdict};
use super::{Section, chart, some_of};
use crate::study::benchmark::Benchmark;
use crate::study::external::{Contender, Mistake};
use crate::study::profile::{Latencies, ProgramChange, TimeChange, TimedPuzzle};
use crate::study::{Datum, Sheet, SheetBuilder};

impl Benchmark {
    /// The user's first.
    fn programs(&self) -> impl Iterator<Item = &Contender> + Clone {
        let contenders = &self.contest.contenders;
        contenders.iter().skip(1).chain(contenders.first())
    }

    fn program_changes(&self) -> &[ProgramChange] {
        self.changes.as_ref().map_or(&[], |(_, changes)| &changes.programs)
    }

    fn a_puzzle(&self, nanos: Option<f64>) -> Datum {
        Datum::maybe(Datum::Nanos, nanos.map(|nanos| nanos / self.contest.puzzles() as f64))
    }

    /// A sentence or two on each of the user's programs.
    pub(super) fn findings(&self) -> Vec<String> {
        let finding = |program: &Contender| {
            let (name, reference) = (&program.name, self.contest.reference());
            let answers = match (program.status(), self.fault(program)) {
                (_, None) => format!("{name} is right on all {} puzzles.", HumanCount(self.contest.puzzles())),
                ("wrong", Some(fault)) => format!("{name} is wrong in some {fault}."),
                (status, Some(fault)) => return format!("{name}: {status}; {fault}."),
            };
            let ratio = program.cpu_over(reference).filter(|_| *name != reference.name);
            let ratio = ratio.map(|ratio| {
                format!(", {} the time of {}", Datum::estimated(Datum::Ratio, Some(ratio)), reference.name)
            });
            format!("{answers} It takes {} of CPU a puzzle{}.", self.a_puzzle(program.cpu()), ratio.unwrap_or_default())
        };
        let change = |change: &ProgramChange| match change.times {
            Some([(_, cpu), (_, wall)]) if change.breakage().is_none() => {
                let [cpu, wall] = [cpu, wall].map(|change| Datum::estimated(Datum::Ratio, change.ratio));
                format!("Against the baseline, {} takes {cpu} the CPU time and {wall} the wall time.", change.name)
            }
            _ => format!("Against the baseline, {}: {}.", change.name, program_verdict(change, None)),
        };
        let foreign = self.programs().filter(|program| program.is_foreign);
        self.program_changes().iter().map(change).chain(foreign.map(finding)).collect()
    }

    fn place_of(&self, case: &TimedPuzzle) -> String {
        match &self.profile.inputs[..] {
            [_] => case.line.to_string(),
            inputs => format!("{} of {}", case.line, inputs[case.input]),
        }
    }

    /// What is amiss, in words.
    fn fault(&self, program: &Contender) -> Option<String> {
        if let Some(failure) = &program.failure {
            return Some(failure.note.clone());
        }
        let agreement = program.agreement.as_ref()?;
        let mistakes =
            Mistake::ALL.into_iter().zip(agreement.mistakes).filter(|&(_, count)| count > 0).map(|(mistake, count)| {
                let examples = agreement.examples.iter().filter(|example| example.mistake == mistake);
                let places: Vec<_> = examples.map(|example| self.place_of(&self.contest.cases[example.case])).collect();
                let (plural, more) =
                    (if count > 1 { "s" } else { "" }, if count > places.len() as u64 { " and more" } else { "" });
                format!("{count} {} (line{plural} {}{more})", mistake.name(), places.join(", "))
            });
        let faults: Vec<_> =
            mistakes.chain((agreement.surplus > 0).then(|| format!("{} too many", agreement.surplus))).collect();
        (!faults.is_empty()).then(|| format!("answers: {}", faults.join(", ")))
    }

    pub(super) fn program_sections(&self) -> Vec<Section> {
        let note = format!(
            "Whole processes in {} alternating rounds, sudorate on one thread. Times are medians of CPU time, and \
             brackets hold 95% intervals. Start-up is a run on one easy puzzle, and net figures are without it.",
            self.contest.options.rounds
        );
        let mut sections = vec![
            Section::new("Programs", note, self.overview(self.programs())),
            Section::new("", "", self.overview(self.contest.contenders.iter()).showing(|_| false)).file("external"),
        ];
        sections.extend(self.programs_since_baseline());
        sections.push(self.mistakes());
        sections.extend(self.program_bands());
        sections.extend([self.ratios(), self.program_slowest()]);
        sections
    }

    fn overview<'a>(&self, programs: impl Iterator<Item = &'a Contender>) -> SheetBuilder<&'a Contender> {
        let (reference, puzzles) = (self.contest.reference(), self.contest.puzzles());
        let agreed = |program: &Contender| program.agreement.as_ref().map(|agreement| agreement.agreed);
        let count = |count: Option<u64>| count.map_or(Datum::Empty, Datum::Count);
        SheetBuilder::of(programs)
            .column("name", "Program", |program| Datum::text(&program.name))
            .column("status", "Status", |program| Datum::code(program.status()))
            .column("puzzles", "", |_| Datum::Count(puzzles))
            .column("agreed", "", |program| count(agreed(program)))
            .column("identical", "", |program| count(program.agreement.as_ref().map(|agreement| agreement.identical)))
            .column("wall_nanos", "", |program| Datum::maybe(Datum::Nanos, program.wall()))
            .column("cpu_nanos", "", |program| Datum::maybe(Datum::Nanos, program.cpu()))
            .column("", "A puzzle", |program| self.a_puzzle(program.cpu()))
            .estimates("ratio", &format!("Relative to {}", reference.name), Datum::Ratio, |program| {
                program.cpu_over(reference)
            })
            .column("", "Agrees", |program| {
                agreed(program).map_or(Datum::Empty, |agreed| Datum::share(agreed, puzzles))
            })
            .column("start_up_nanos", "Start-up", |program| Datum::maybe(Datum::Nanos, program.start_up_cpu()))
            .column("net_nanos_per_puzzle", "Net, a puzzle", |program| self.a_puzzle(program.net_cpu()))
            .column("net_ratio", "", |program| {
                Datum::maybe(Datum::Ratio, program.net_cpu().zip(reference.net_cpu()).map(|(net, unit)| net / unit))
            })
            .column("note", "", |program| self.fault(program).map_or(Datum::Empty, Datum::Text))
            .column("peak_bytes", "Peak memory", |program| program.peak_bytes().map_or(Datum::Empty, Datum::Bytes))
            .column("reference", "", |_| Datum::text(&reference.name))
    }

    fn programs_since_baseline(&self) -> Option<Section> {
        let rows = self.program_changes().iter().flat_map(|program| match &program.times {
            Some(times) => times.iter().map(|(clock, change)| (program, *clock, Some(change))).collect(),
            None => vec![(program, "", None)],
        });
        let rows = SheetBuilder::of(rows).column("name", "Program", |(program, ..)| Datum::text(&program.name)).column(
            "clock",
            "Time",
            |(_, clock, _)| Datum::code(clock),
        );
        let rows = change_columns(rows, |(.., change)| change)
            .column("verdict", "Verdict", |(program, _, change)| Datum::Text(program_verdict(program, change)));
        let note = "Time now over time then. The 95% intervals come from the scatter between rounds, so they cannot see a \
                    machine that was evenly slower for one whole run.";
        self.changes
            .is_some()
            .then(|| Section::new("Programs against the baseline", note, rows).file("external-baseline"))
    }

    fn case_columns<'a, T: Copy>(&self, rows: SheetBuilder<T>, case: impl Fn(T) -> &'a TimedPuzzle) -> SheetBuilder<T> {
        let inputs = &self.profile.inputs;
        rows.column("file", if inputs.len() > 1 { "File" } else { "" }, |row| Datum::text(&inputs[case(row).input]))
            .column("line", "Line", |row| Datum::Count(case(row).line))
            .column("puzzle", "Puzzle", |row| Datum::code(&case(row).puzzle))
    }

    fn mistakes(&self) -> Section {
        let examples = self.programs().flat_map(|program| {
            program.agreement.iter().flat_map(|agreement| &agreement.examples).map(move |example| (program, example))
        });
        let rows = SheetBuilder::of(examples)
            .column("name", "Program", |(program, _)| Datum::text(&program.name))
            .column("mistake", "Answer", |(_, example)| Datum::code(example.mistake.name()));
        let rows = self
            .case_columns(rows, |(_, example)| &self.contest.cases[example.case])
            .column("given", "", |(_, example)| Datum::code(&example.given))
            .column("expected", "", |(_, example)| Datum::code(&example.expected));
        let note = "The first few of each kind. The data file also has the answers given and expected.";
        Section::new("Wrong and missing answers", note, rows).file("external-mistakes")
    }

    /// Each band's name, and each program's net CPU time for one of its puzzles.
    fn band_times(&self) -> Vec<(String, Vec<Option<f64>>)> {
        let (bands, puzzles) = (&self.contest.bands, self.contest.puzzles() as f64);
        let of_band = |band| self.programs().map(|program| program.net_cpu_in(band)).collect();
        let names = bands.keys().filter(|_| bands.len() > 1).map(|band| band.name(&self.profile.inputs));
        let all = self.programs().map(|program| program.net_cpu().map(|net| net / puzzles)).collect();
        names.enumerate().map(|(band, name)| (name, of_band(band))).chain([("all".to_owned(), all)]).collect()
    }

    fn band_sheet(&self) -> Sheet {
        let times = self.band_times();
        let rows = SheetBuilder::of(&times).column("", "Band", |(name, _)| Datum::text(name));
        let add = |rows: SheetBuilder<_>, (index, program): (usize, &Contender)| {
            rows.column("", &program.name, |(_, times): &(String, Vec<_>)| Datum::maybe(Datum::Nanos, times[index]))
        };
        self.programs().enumerate().fold(rows, add).into()
    }

    fn program_bands(&self) -> [Section; 2] {
        let (contest, times) = (&self.contest, self.band_times());
        let names: Vec<_> = self.programs().map(|program| program.name.as_str()).collect();
        let chart = chart::times("net CPU time a puzzle", &names, &times);
        let note = "Each program ran on each band alone, and a small band was repeated. The axis is logarithmic.";
        let by_band = Section::new("Time by band", note, self.band_sheet()).chart(chart);

        let bands: Vec<_> = contest.bands.iter().take(times.len() - 1).map(Some).chain([None]).collect();
        let mut rows = Vec::new();
        for (index, program) in self.programs().enumerate() {
            for (&band, (name, net)) in bands.iter().zip(&times) {
                let timed = contest.cases.iter().zip(program.latencies.iter().flatten());
                let members = timed.filter(|(case, _)| band.is_none_or(|(&band, _)| case.band == band));
                let size = band.map_or(contest.cases.len(), |(_, &size)| size);
                rows.push((program, name, size, net[index], members.map(|(_, &nanos)| nanos).collect::<Latencies>()));
            }
        }
        let rows = SheetBuilder::of(&rows)
            .column("name", "Program", |row| Datum::text(&row.0.name))
            .column("band", "Band", |row| Datum::text(row.1))
            .column("puzzles", "Puzzles", |row| Datum::Count(row.2 as u64))
            .column("net_nanos_per_puzzle", "", |row| Datum::maybe(Datum::Nanos, row.3));
        let rows = latency_columns(rows, |row| &row.4).showing(|row| row.4.puzzles() > 0);
        let is_silent = |program: &&Contender| program.latencies.is_none() && program.failure.is_none();
        let silent: Vec<_> = self.programs().filter(is_silent).map(|program| program.name.clone()).collect();
        let mut note =
            "Wall time from writing a puzzle to reading its answer, which includes some microseconds in pipes. \
                        Sudorate is timed inside its process instead, a puzzle at a time."
                .to_owned();
        if !silent.is_empty() {
            note += &format!(
                " Not timed: {}. A program must read standard input, answer every line and flush each answer.",
                some_of(&silent)
            );
        }
        [
            by_band,
            Section::new("Time a puzzle, a line at a time", note, rows)
                .file("external-bands")
                .closed()
                .in_terminal(self.converses()),
        ]
    }

    /// Whether any of the user's programs was timed on each puzzle.
    fn converses(&self) -> bool {
        self.programs().any(|program| program.is_foreign && program.latencies.is_some())
    }

    fn ratios(&self) -> Section {
        let programs = || self.programs().enumerate();
        let pairs = programs().flat_map(|a| programs().map(move |b| (a, b))).filter(|(a, b)| a.0 != b.0);
        let rows = SheetBuilder::of(pairs)
            .column("name", "Program", |((_, a), _)| Datum::text(&a.name))
            .column("other", "Against", |(_, (_, b))| Datum::text(&b.name))
            .estimates("ratio", "CPU time", Datum::Ratio, |((_, a), (_, b))| a.cpu_over(b))
            .estimates("wall_ratio", "Wall time", Datum::Ratio, |((_, a), (_, b))| a.wall_over(b))
            .column("verdict", "Verdict", |((_, a), (_, b))| {
                a.cpu_over(b).map_or(Datum::Empty, |ratio| Datum::text(verdict(Some(ratio))))
            })
            .showing(|(a, b)| a.0 < b.0 && a.1.cpu_over(b.1).is_some() && self.contest.contenders.len() > 2);
        let note = "The first program's time over the second's, paired round by round. The verdict is on CPU time.";
        Section::new("Program against program", note, rows).file("external-ratios")
    }

    fn program_slowest(&self) -> Section {
        let slowest = self.programs().filter(|program| program.is_foreign).flat_map(|program| {
            let mut timed: Vec<_> = program.latencies.iter().flatten().zip(self.contest.cases.iter()).collect();
            timed.sort_by_key(|&(nanos, _)| Reverse(nanos));
            timed.into_iter().take(self.stopwatch.slowest).map(move |(&nanos, case)| (program, nanos, case))
        });
        let rows = SheetBuilder::of(slowest)
            .column("name", "Program", |(program, ..)| Datum::text(&program.name))
            .column("nanos", "Time", |(_, nanos, _)| Datum::Nanos(nanos as f64));
        let rows = self.case_columns(rows, |(.., case)| case);
        Section::new("Each program's slowest puzzles", "Each time is the least of up to three.", rows)
            .file("external-slowest")
            .closed()
    }

    /// Tables to paste into a README.
    pub(super) fn markdown(&self) -> String {
        let method = format!(
            "{} puzzles ({}), on {}. Median CPU time of {} alternating rounds, with 95% intervals, by `sudorate profile` {}.",
            HumanCount(self.contest.puzzles()),
            markdown_text(&some_of(&self.profile.inputs)),
            markdown_text(self.processor()),
            self.contest.options.rounds,
            env!("CARGO_PKG_VERSION")
        );
        let mut text = format!("{}\n{method}\n", Sheet::from(self.overview(self.programs())).to_markdown());
        if self.contest.bands.len() > 1 {
            text += &format!("\nCPU time a puzzle, net of start-up:\n\n{}", self.band_sheet().to_markdown());
        }
        text
    }
}

fn program_verdict(program: &ProgramChange, change: Option<&TimeChange>) -> String {
    match (&program.statuses, change.filter(|_| program.breakage().is_none())) {
        (_, Some(change)) => verdict(change.ratio).to_owned(),
        ([Some(before), Some(now)], None) => format!("was {before}, is {now}"),
        ([None, _], None) => "not in the baseline".to_owned(),
        ([_, None], None) => "not run this time".to_owned(),
    }
}

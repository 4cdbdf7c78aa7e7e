//! The part of `profile` that runs whole programs: this one at several thread counts, and other people's.

use std::time::Duration;

use anyhow::{Context, bail};

use crate::base::error::Error;
use crate::cli::options::duration;
use crate::cli::progress::Progress;
use crate::cli::{signals, usage};
use crate::study::external::{Arena, Call, Contender};
use crate::study::profile::{Stopwatch, Subject};

const OUR_NAME: &str = "sudorate";

#[derive(clap::Args)]
#[command(next_help_heading = "Whole programs")]
pub(super) struct ContestArgs {
    /// Time whole runs on 1, 2, 4 and more threads, up to --threads
    #[arg(long)]
    scaling: bool,

    /// Time another solver or rater, and check its answers. No shell is used. It reads a puzzle a line from {input}
    /// (or {stem}, that name without .txt), else standard input, and writes to {output}, else standard output
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,

    /// The file of a program that names its own output, such as {stem}_rated.txt
    #[arg(long, value_name = "NAME=FILE", requires = "external")]
    answers: Vec<String>,

    /// How often each program runs
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Report another program as hung once a run has taken this long: seconds, or a number with ms, s, m or h
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    timeout: Duration,
}

impl ContestArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.scaling || !self.external.is_empty()
    }

    fn externals(&self) -> anyhow::Result<Vec<Contender>> {
        fn named<'a>(flag: &str, text: &'a str) -> anyhow::Result<(&'a str, &'a str)> {
            let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
            parts.ok_or_else(|| usage(format!("{flag} needs a name and an = before {text:?}")))
        }
        let mut calls: Vec<(&str, Call)> = Vec::new();
        for text in &self.external {
            let (name, command) = named("--external", text)?;
            if name == OUR_NAME || calls.iter().any(|&(known, _)| known == name) {
                return Err(usage(format!("two programs are named {name:?}")));
            }
            calls.push((name, Call::parse(command).map_err(|cause| usage(format!("--external {name}: {cause}")))?));
        }
        for text in &self.answers {
            let (name, file) = named("--answers", text)?;
            let call =
                calls.iter_mut().find(|(known, _)| *known == name).ok_or("no --external has that name".to_owned());
            call.and_then(|(_, call)| call.read_answers_from(file))
                .map_err(|cause| usage(format!("--answers {name}: {cause}")))?;
        }
        Ok(calls.into_iter().map(|(name, call)| Contender::new(name.to_owned(), call, true)).collect())
    }
}

pub(super) struct Contest<'a> {
    args: &'a ContestArgs,
    /// There is none unless some program is to run.
    arena: Option<Arena>,
    pub(super) scaling: Vec<(usize, Contender)>,
    pub(super) contenders: Vec<Contender>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(args: &'a ContestArgs, stopwatch: &Stopwatch, threads: usize) -> anyhow::Result<Self> {
        let mut contest = Self { args, arena: None, scaling: Vec::new(), contenders: args.externals()? };
        if !args.is_wanted() {
            return Ok(contest);
        }
        let arena = contest.arena.insert(Arena::new()?);
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        let job = our_job(stopwatch, arena)?;
        let ours = |threads: usize| {
            let rest = ["--quiet", "--threads", &threads.to_string(), "{input}"].map(String::from);
            Contender::new(OUR_NAME.to_owned(), Call::new(program.clone().into(), [&job[..], &rest].concat()), false)
        };
        if args.scaling {
            let counts = (0..).map(|power| 1 << power).take_while(|&count| count < threads).chain([threads]);
            contest.scaling = counts.map(|count| (count, ours(count))).collect();
        }
        if !contest.contenders.is_empty() {
            contest.contenders.insert(0, ours(1));
        }
        Ok(contest)
    }

    pub(super) fn add_puzzles(&mut self, answers: &[u8]) -> Result<(), Error> {
        self.arena.as_mut().map_or(Ok(()), |arena| arena.append(answers))
    }

    pub(super) fn puzzles(&self) -> u64 {
        self.arena.as_ref().map_or(0, |arena| arena.count)
    }

    pub(super) fn hold(&mut self, subject: &Subject, quiet: bool) -> anyhow::Result<()> {
        let Some(arena) = &mut self.arena else { return Ok(()) };
        if arena.count == 0 {
            bail!("the input has no valid puzzle to run programs on");
        }
        let mut all: Vec<_> = self.scaling.iter_mut().map(|(_, run)| run).chain(&mut self.contenders).collect();
        let (rounds, puzzles) = (self.args.rounds, arena.count);
        let (mut progress, mut runs) = (Progress::new(quiet, Some(u64::from(rounds) * all.len() as u64)), 0);
        for round in 1..=rounds {
            for contender in &mut all {
                let stage = format!("({}, round {round})", contender.name.escape_debug());
                let timeout = if contender.name == OUR_NAME { Duration::MAX } else { self.args.timeout };
                arena.run(contender, subject, timeout, &mut || {
                    progress.update_with(runs, runs * puzzles, || stage.clone());
                    !signals::interrupted()
                })?;
                if signals::interrupted() {
                    bail!("interrupted, so there is no report");
                }
                runs += 1;
            }
            // Whoever goes first or last gains nothing by it.
            all.reverse();
        }
        Ok(())
    }
}

/// The arguments with which this program does the work that was profiled.
fn our_job(stopwatch: &Stopwatch, arena: &Arena) -> anyhow::Result<Vec<String>> {
    if matches!(stopwatch.subject, Subject::Solver) {
        return Ok(vec!["solve".to_owned()]);
    }
    let mut job = ["rate", "--scale", stopwatch.subject.name()].map(String::from).to_vec();
    if let Subject::Ladder(ladder) = &stopwatch.subject {
        job.push(format!("--ladder={}", arena.provide("ladder.toml", &ladder.to_toml())?.display()));
    }
    if !stopwatch.uniqueness && !matches!(stopwatch.subject, Subject::Depth) {
        job.push("--no-uniqueness".to_owned());
    }
    Ok(job)
}

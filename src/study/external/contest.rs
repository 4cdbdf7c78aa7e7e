//! Runs whole programs in alternating rounds: this one at several thread counts, and other people's.

use std::time::Duration;

use super::command::CommandLine;
use super::{Contender, Testbed};
use crate::base::error::Error;
use crate::scales::Scale;
use crate::study::pass::interrupted;
use crate::study::profile::Subject;
use crate::study::{StageProgress, StudyRunner};

const OUR_NAME: &str = "sudorate";

/// The flags of `sudorate profile` with the same names.
pub(crate) struct ContestOptions {
    pub(crate) scaling: bool,
    pub(crate) external: Vec<String>,
    pub(crate) answers: Vec<String>,
    pub(crate) rounds: u16,
    pub(crate) timeout: Duration,
}

impl ContestOptions {
    pub(crate) fn is_wanted(&self) -> bool {
        self.scaling || !self.external.is_empty()
    }

    fn externals(&self) -> Result<Vec<Contender>, Error> {
        fn named<'a>(flag: &str, text: &'a str) -> Result<(&'a str, &'a str), Error> {
            let parts = text.split_once('=').filter(|(name, _)| !name.is_empty());
            parts.ok_or_else(|| Error::usage(format!("{flag} needs a name and an = before {text:?}")))
        }
        let mut calls: Vec<(&str, CommandLine)> = Vec::new();
        for text in &self.external {
            let (name, command) = named("--external", text)?;
            if name == OUR_NAME || calls.iter().any(|&(known, _)| known == name) {
                return Err(Error::usage(format!("two programs are named {name:?}")));
            }
            calls.push((
                name,
                CommandLine::parse(command).map_err(|cause| Error::usage(format!("--external {name}: {cause}")))?,
            ));
        }
        for text in &self.answers {
            let (name, file) = named("--answers", text)?;
            let call =
                calls.iter_mut().find(|(known, _)| *known == name).ok_or("no --external has that name".to_owned());
            call.and_then(|(_, call)| call.read_answers_from(file))
                .map_err(|cause| Error::usage(format!("--answers {name}: {cause}")))?;
        }
        Ok(calls.into_iter().map(|(name, call)| Contender::new(name.to_owned(), call, true)).collect())
    }
}

pub(crate) struct Contest<'a> {
    options: &'a ContestOptions,
    /// There is none unless some program is to run.
    testbed: Option<Testbed>,
    pub(crate) scaling: Vec<(usize, Contender)>,
    pub(crate) contenders: Vec<Contender>,
}

impl<'a> Contest<'a> {
    pub(crate) fn new(options: &'a ContestOptions, subject: &Subject, runner: &StudyRunner<'_>) -> Result<Self, Error> {
        let threads = runner.options(false).thread_count();
        let mut contest = Self { options, testbed: None, scaling: Vec::new(), contenders: options.externals()? };
        if !options.is_wanted() {
            return Ok(contest);
        }
        let testbed = contest.testbed.insert(Testbed::new()?);
        let program = std::env::current_exe().map_err(|cause| Error::io("find", "this program's own file", &cause))?;
        let job = our_job(subject, testbed)?;
        let ours = |threads: usize| {
            let rest = ["--quiet", "--threads", &threads.to_string(), "{input}"].map(String::from);
            Contender::new(
                OUR_NAME.to_owned(),
                CommandLine::new(program.clone().into(), [&job[..], &rest].concat()),
                false,
            )
        };
        if options.scaling {
            let counts = (0..).map(|power| 1 << power).take_while(|&count| count < threads).chain([threads]);
            contest.scaling = counts.map(|count| (count, ours(count))).collect();
        }
        if !contest.contenders.is_empty() {
            contest.contenders.insert(0, ours(1));
        }
        Ok(contest)
    }

    pub(crate) fn add_puzzles(&mut self, answers: &[u8]) -> Result<(), Error> {
        self.testbed.as_mut().map_or(Ok(()), |testbed| testbed.append(answers))
    }

    pub(crate) fn puzzles(&self) -> u64 {
        self.testbed.as_ref().map_or(0, |testbed| testbed.count)
    }

    pub(crate) fn hold(&mut self, subject: &Subject, mut runner: StudyRunner<'_>) -> Result<(), Error> {
        let Some(testbed) = &mut self.testbed else { return Ok(()) };
        if testbed.count == 0 {
            return Err(Error::input("the input has no valid puzzle to run programs on"));
        }
        let mut all: Vec<_> = self.scaling.iter_mut().map(|(_, run)| run).chain(&mut self.contenders).collect();
        let (rounds, puzzles) = (self.options.rounds, testbed.count);
        let (total, batch, mut runs) = (Some(u64::from(rounds) * all.len() as u64), runner.options(false), 0);
        for round in 1..=rounds {
            for contender in &mut all {
                let stage = format!("{}, round {round}", contender.name.escape_debug());
                let timeout = if contender.name == OUR_NAME { Duration::MAX } else { self.options.timeout };
                testbed.run(contender, subject, timeout, &mut || {
                    (runner.progress)(StageProgress { stage: &stage, position: runs, total, puzzles: runs * puzzles });
                    !batch.interrupted()
                })?;
                if batch.interrupted() {
                    return Err(interrupted());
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
fn our_job(subject: &Subject, testbed: &Testbed) -> Result<Vec<String>, Error> {
    let Some(scale) = subject.scale else { return Ok(vec!["solve".to_owned()]) };
    let mut job = ["rate", "--scale", scale.name()].map(String::from).to_vec();
    if scale == Scale::Ladder {
        job.push(format!("--ladder={}", testbed.provide("ladder.toml", &subject.settings.ladder.to_toml())?.display()));
    }
    if subject.settings.no_uniqueness && scale != Scale::Depth {
        job.push("--no-uniqueness".to_owned());
    }
    Ok(job)
}

//! Runs whole programs in alternating rounds: this one at several thread counts, and other people's.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::answers::AnswerKey;
use super::command::CommandLine;
use super::contender::Contender;
use super::testbed::{Referee, Testbed};
use crate::base::error::Error;
use crate::scales::Scale;
use crate::study::pass::interrupted;
use crate::study::profile::{HardnessBand, Subject, TimedPuzzle};
use crate::study::spool::temporary_failure;
use crate::study::{StageProgress, StudyRunner};

const OUR_NAME: &str = "sudorate";

/// The flags of `sudorate profile` with the same names.
pub(crate) struct ContestOptions {
    pub(crate) scaling: bool,
    pub(crate) external: Vec<String>,
    pub(crate) answers: Vec<String>,
    pub(crate) reference: Option<String>,
    pub(crate) rounds: u16,
    pub(crate) whole_only: bool,
    pub(crate) timeout: Duration,
    /// What starts sudorate, unless that is this process's executable alone.
    pub(crate) own_command: Vec<OsString>,
}

impl ContestOptions {
    pub(crate) fn is_wanted(&self) -> bool {
        self.scaling || !self.external.is_empty()
    }

    /// Refuses a wrong call, before any input is read.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let externals = self.externals()?;
        match self.reference.as_deref().filter(|&name| name != OUR_NAME) {
            Some(name) if externals.iter().all(|external| external.name != name) => {
                Err(Error::usage(format!("--reference {name}: no --external has that name")))
            }
            _ => Ok(()),
        }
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

pub(crate) struct Contest {
    pub(crate) options: ContestOptions,
    scale: Option<Scale>,
    /// There is none unless some program is to run.
    testbed: Option<Testbed>,
    /// The puzzles, if other people's programs are to run on them.
    pub(crate) cases: Arc<Vec<TimedPuzzle>>,
    /// The size of each band of the cases.
    pub(crate) bands: BTreeMap<HardnessBand, usize>,
    pub(crate) scaling: Vec<(usize, Contender)>,
    /// This program first.
    pub(crate) contenders: Vec<Contender>,
}

impl Contest {
    pub(crate) fn new(options: ContestOptions, subject: &Subject, runner: &StudyRunner<'_>) -> Result<Self, Error> {
        let (threads, contenders) = (runner.options(false).thread_count(), options.externals()?);
        let (testbed, cases, bands, scaling) = Default::default();
        let mut contest = Self { options, scale: subject.scale, testbed, cases, bands, scaling, contenders };
        if !contest.options.is_wanted() {
            return Ok(contest);
        }
        let testbed = contest.testbed.insert(Testbed::new().map_err(temporary_failure)?);
        let mut own_command = contest.options.own_command.iter();
        let program =
            own_command.next().map_or_else(|| std::env::current_exe().map(OsString::from), |it| Ok(it.clone()));
        let program = program.map_err(|cause| Error::io("find", "this program's own file", &cause))?;
        let mut job: Vec<String> = own_command.map(|word| word.to_string_lossy().into()).collect();
        job.extend(our_job(subject, testbed).map_err(temporary_failure)?);
        let ours = |threads: usize| {
            let rest = ["--quiet", "--threads", &threads.to_string(), "{input}"].map(String::from);
            let call = CommandLine::new(program.clone(), [&job[..], &rest].concat());
            Contender::new(OUR_NAME.to_owned(), call, false)
        };
        if contest.options.scaling {
            let counts = (0..).map(|power| 1 << power).take_while(|&count| count < threads).chain([threads]);
            contest.scaling = counts.map(|count| (count, ours(count))).collect();
        }
        if !contest.contenders.is_empty() {
            contest.contenders.insert(0, ours(1));
        }
        Ok(contest)
    }

    /// Takes the same puzzles as text and as cases.
    pub(crate) fn add_puzzles(&mut self, lines: &[u8], cases: Vec<TimedPuzzle>) -> Result<(), Error> {
        if !self.contenders.is_empty() {
            cases.iter().for_each(|case| *self.bands.entry(case.band).or_default() += 1);
            Arc::make_mut(&mut self.cases).extend(cases);
        }
        self.testbed.as_mut().map_or(Ok(()), |testbed| testbed.append(lines).map_err(temporary_failure))
    }

    pub(crate) fn puzzles(&self) -> u64 {
        self.testbed.as_ref().map_or(0, |testbed| testbed.count)
    }

    /// The program that the others' times are divided by.
    pub(crate) fn reference(&self) -> &Contender {
        let named = self.contenders.iter().find(|contender| self.options.reference.as_ref() == Some(&contender.name));
        named.unwrap_or(&self.contenders[0])
    }

    pub(crate) fn hold(&mut self, mut runner: StudyRunner<'_>) -> Result<(), Error> {
        let Self { options, scale, testbed: Some(testbed), cases, bands, scaling, contenders } = self else {
            return Ok(());
        };
        if testbed.count == 0 {
            return Err(Error::input("the input has no valid puzzle to run programs on"));
        }
        let (rounds, batch) = (usize::from(options.rounds), runner.options(false));
        let (mut turns, total) = (0, rounds * (scaling.len() + 2 * contenders.len()) + contenders.len());
        let mut take_turn =
            |contender: &mut Contender,
             what: &str,
             run: &dyn Fn(&mut Contender, &mut Referee<'_>) -> io::Result<()>| {
                let stage = format!("{}, {what}", contender.name.escape_debug());
                let mut keep_going = || {
                    let puzzles = turns * testbed.count;
                    (runner.progress)(StageProgress {
                        stage: &stage,
                        position: turns,
                        total: Some(total as u64),
                        puzzles,
                    });
                    !batch.interrupted()
                };
                let timeout = if contender.is_foreign { options.timeout } else { Duration::MAX };
                run(contender, &mut Referee { timeout, keep_going: &mut keep_going }).map_err(temporary_failure)?;
                turns += 1;
                if batch.interrupted() { Err(interrupted()) } else { Ok(()) }
            };

        let key = AnswerKey::new(*scale, cases);
        let mut all: Vec<_> = scaling.iter_mut().map(|(_, run)| run).chain(&mut *contenders).collect();
        for round in 1..=rounds {
            for contender in &mut all {
                take_turn(contender, &format!("round {round}"), &|it, referee| testbed.run_whole(it, &key, referee))?;
            }
            // Whoever goes first or last gains nothing by it.
            all.reverse();
        }
        if options.whole_only {
            return Ok(());
        }
        for round in (1..=rounds).filter(|_| bands.len() > 1) {
            for contender in &mut *contenders {
                take_turn(contender, &format!("by band, round {round}"), &|it, referee| {
                    testbed.run_bands(it, cases, bands, referee)
                })?;
            }
        }
        for contender in contenders {
            take_turn(contender, "a line at a time", &|it, referee| testbed.converse(it, *scale, cases, referee))?;
            if !contender.is_foreign {
                contender.latencies = Some(cases.iter().map(|case| case.nanos).collect());
            }
        }
        Ok(())
    }
}

/// The arguments with which this program does the work that was profiled.
fn our_job(subject: &Subject, testbed: &Testbed) -> io::Result<Vec<String>> {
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

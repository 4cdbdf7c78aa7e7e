//! The study that times each puzzle and each technique.

use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ClockCost, Hardness, HardnessBand, Lap, Machine, Profile, TimedPuzzle, add_tallies};
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::board::{Isomorph, Puzzle, Solution};
use crate::run::{InputRecord, Inputs};
use crate::scales::ladder::Ladder;
use crate::scales::{Engines, Figures, Request, Scale, Settings, Stage, Unrated};
use crate::solver::{Solutions, Solver};
use crate::study::{Specimen, Study, StudyRunner};

/// What is timed.
pub struct Subject {
    /// `None` for the solver.
    pub scale: Option<Scale>,
    pub(crate) settings: Settings,
}

impl Subject {
    /// With no scale, it is the solver.
    pub fn new(scale: Option<Scale>, ladder: Ladder, uniqueness: bool) -> Self {
        let mut settings = Settings { ladder, no_uniqueness: !uniqueness, ..Settings::default() };
        scale.into_iter().for_each(|scale| settings.add(scale));
        Self { scale, settings }
    }

    /// As `--scale` takes it.
    pub fn name(&self) -> &'static str {
        self.scale.map_or("solver", Scale::name)
    }

    /// The name of each, and its slot in a meter.
    pub fn techniques(&self) -> Vec<(&'static str, usize)> {
        self.scale.map_or(vec![("brute-force", 0)], |scale| (scale.stage().definition().slots)(&self.settings))
    }
}

/// Its bytes, if `keeps_answers`, are the puzzles timed, a line each.
pub struct Stopwatch {
    /// What is timed.
    pub subject: Subject,
    /// Those of the subject.
    pub techniques: Vec<(&'static str, usize)>,
    /// How many isomorphs stand in for each puzzle.
    pub isomorphs: Option<u32>,
    /// Chooses the isomorphs.
    pub seed: u64,
    /// How many of the slowest puzzles to keep.
    pub slowest: usize,
    /// Whether the solver is timed on puzzles with no solution or many, too.
    pub improper: bool,
    /// Whether each input is a band.
    pub by_input: bool,
    /// Whether other programs are to be checked against it.
    pub keeps_answers: bool,
    /// What reading the clock costs.
    pub clock: ClockCost,
}

#[derive(Default)]
pub(crate) struct TimedEngines {
    scales: Engines,
    solver: Solver,
    is_profiling: bool,
    text: Vec<u8>,
}

impl Stopwatch {
    /// Times the inputs. If answers are kept, `answers` gets the puzzles as text and with their answers.
    pub fn profile(
        &self,
        inputs: Inputs,
        runner: &mut StudyRunner<'_>,
        answers: &mut impl FnMut(&[u8], Vec<TimedPuzzle>) -> Result<(), Error>,
    ) -> Result<Profile, Error> {
        let (began, threads) = (Instant::now(), runner.options(false).thread_count());
        let mut profile = Profile { inputs: inputs.names(), threads, ..Profile::default() };
        let census = runner.over_inputs(self, inputs, &mut |bytes, mut lap| {
            let cases = std::mem::take(&mut lap.cases);
            profile.add(lap, self);
            answers(bytes, cases)
        })?;
        Ok(Profile { census, wall: began.elapsed(), machine: Machine::now(), ..profile })
    }

    /// Only the solver is given a puzzle without a `solution`.
    fn rate(
        &self,
        engines: &mut TimedEngines,
        meter: &mut Meter,
        puzzle: &Puzzle,
        solution: Option<&Solution>,
    ) -> Result<Hardness, Stop> {
        let settings = &self.subject.settings;
        let Some((scale, solution)) = self.subject.scale.zip(solution) else {
            let (before, began) = (engines.solver.guesses, meter.begin());
            let solutions = engines.solver.solve_within(puzzle, meter);
            meter.end(began, 0, || solution.map_or(0, |_| 81 - puzzle.filled().len()));
            return match solutions {
                Solutions::Unique(_) => Ok(Hardness::Guesses(engines.solver.guesses - before)),
                Solutions::None => Ok(Hardness::NoSolution),
                Solutions::Multiple => Ok(Hardness::ManySolutions),
                Solutions::Unknown(stop) => Err(stop),
            };
        };
        let (request, mut figures) =
            (Request { puzzle, solution, settings, ceiling: Default::default() }, Figures::default());
        let rate = |stage: &Stage| (stage.definition().rate)(&mut engines.scales, &request, &mut figures, meter);
        match settings.stages.iter().try_for_each(rate) {
            Err(Unrated::Stopped(stop)) => Err(stop),
            _ => Ok(Hardness::of(scale, &figures).unwrap_or(Hardness::Stuck)),
        }
    }

    /// `index` numbers the puzzles that are timed.
    fn time(
        &self,
        (engines, meter): (&mut TimedEngines, &mut Meter),
        (input, line, index): (usize, u64, u64),
        (puzzle, solution): (&Puzzle, Option<Solution>),
        out: &mut Vec<u8>,
        lap: &mut Lap,
    ) -> Result<(), Stop> {
        meter.restart();
        let began = Instant::now();
        let rated = self.rate(engines, meter, puzzle, solution.as_ref());
        let elapsed = began.elapsed().as_nanos() as f64;
        let hardness = rated.or_else(|stop| if stop == Stop::Cancelled { Err(stop) } else { Ok(Hardness::Limit) })?;

        let by_slot = meter.take_costs();
        let tallies: Vec<_> = self.techniques.iter().map(|&(_, slot)| by_slot[slot]).collect();
        let calls: u64 = tallies.iter().map(|tally| tally.calls).sum();
        let nanos = (elapsed - calls as f64 * self.clock.whole - self.clock.inside).max(1.0) as u64;
        let band = if self.by_input { HardnessBand::Input(input) } else { hardness.band() };
        lap.times.push((band, hardness, nanos));
        add_tallies(&mut lap.tallies, &tallies);
        let column = |column| tallies.get(column).map_or(nanos, |tally| self.clock.net(tally) as u64);
        lap.slices.add(index, (0..tallies.len() + 1).map(column));
        let timed = || TimedPuzzle { nanos, input, line, puzzle: puzzle.clone(), solution, hardness, band };
        lap.slowest.offer(self.slowest, nanos, timed);

        engines.text.clear();
        puzzle.write_to(&mut engines.text);
        lap.fingerprint = lap.fingerprint.wrapping_add(xxh3_64_with_seed(&engines.text, index));
        if self.keeps_answers && hardness != Hardness::Limit {
            out.extend(engines.text.iter().chain(b"\n"));
            lap.cases.push(timed());
        }
        Ok(())
    }

    /// Times a puzzle, or its isomorphs.
    fn time_record(
        &self,
        (engines, meter): (&mut TimedEngines, &mut Meter),
        (input, line, ordinal): (usize, u64, u64),
        (puzzle, solution): (&Puzzle, Option<Solution>),
        out: &mut Vec<u8>,
        lap: &mut Lap,
    ) -> Result<(), Stop> {
        if !std::mem::replace(&mut engines.is_profiling, true) {
            let slots = self.techniques.iter().map(|&(_, slot)| slot + 1).max();
            meter.profile(slots.unwrap_or(0));
        }
        let Some(copies) = self.isomorphs.map(u64::from) else {
            return self.time((engines, meter), (input, line, ordinal), (puzzle, solution), out, lap);
        };
        let mut random = Random::new(self.seed, ordinal);
        for copy in 0..copies {
            let image = Isomorph::random(&mut random);
            let (isomorph, solution) = (image.puzzle(puzzle), solution.map(|solution| image.solution(&solution)));
            self.time((engines, meter), (input, line, ordinal * copies + copy), (&isomorph, solution), out, lap)?;
        }
        Ok(())
    }
}

impl Study for Stopwatch {
    type Workspace = TimedEngines;
    type Findings = Lap;

    fn is_ordered(&self) -> bool {
        self.keeps_answers
    }

    fn examine(
        &self,
        engines: &mut TimedEngines,
        meter: &mut Meter,
        specimen: &Specimen,
        out: &mut Vec<u8>,
        lap: &mut Lap,
    ) -> Result<(), Stop> {
        let &Specimen { input, line, ordinal, ref puzzle, solution } = specimen;
        self.time_record((engines, meter), (input, line, ordinal), (puzzle, Some(solution)), out, lap)
    }

    fn examine_improper(
        &self,
        engines: &mut TimedEngines,
        meter: &mut Meter,
        (entry, puzzle): (&InputRecord<'_>, &Puzzle),
        out: &mut Vec<u8>,
        lap: &mut Lap,
    ) -> bool {
        let place = (entry.input, entry.record.line(), entry.ordinal);
        self.improper
            && self.subject.scale.is_none()
            && self.time_record((engines, meter), place, (puzzle, None), out, lap).is_ok()
    }
}

//! The study that times each puzzle and each technique.

use std::io::Write;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ClockCost, Hardness, Lap, Machine, Profile, SlowPuzzle, add_tallies};
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::board::Isomorph;
use crate::run::Inputs;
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
    pub fn new(scale: Option<Scale>, ladder: Ladder, uniqueness: bool) -> Self {
        let mut settings = Settings { ladder, no_uniqueness: !uniqueness, ..Settings::default() };
        scale.into_iter().for_each(|scale| settings.add(scale));
        Self { scale, settings }
    }

    pub fn name(&self) -> &'static str {
        self.scale.map_or("solver", Scale::name)
    }

    /// The name of each, and its slot in a meter.
    pub fn techniques(&self) -> Vec<(&'static str, usize)> {
        self.scale.map_or(vec![("brute-force", 0)], |scale| (scale.stage().definition().slots)(&self.settings))
    }
}

/// Its bytes, if `keeps_answers`, are a line for each puzzle timed: the puzzle, a tab, and the right answer.
pub struct Stopwatch {
    pub subject: Subject,
    /// Those of the subject.
    pub techniques: Vec<(&'static str, usize)>,
    /// How many isomorphs stand in for each puzzle.
    pub isomorphs: Option<u32>,
    pub seed: u64,
    /// How many of the slowest puzzles to keep.
    pub slowest: usize,
    pub keeps_answers: bool,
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
    /// Times the inputs. Any right answers go to `answers`.
    pub fn profile(
        &self,
        inputs: Inputs,
        runner: &mut StudyRunner<'_>,
        answers: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<Profile, Error> {
        let (began, threads) = (Instant::now(), runner.options(false).thread_count());
        let mut profile = Profile { inputs: inputs.names(), threads, ..Profile::default() };
        let census = runner.over_inputs(self, inputs, &mut |bytes, lap| {
            profile.add(lap, self);
            answers(bytes)
        })?;
        Ok(Profile { census, wall: began.elapsed(), machine: Machine::now(), ..profile })
    }

    fn rate(&self, engines: &mut TimedEngines, meter: &mut Meter, specimen: &Specimen) -> Result<Hardness, Stop> {
        let (Specimen { puzzle, solution, .. }, settings) = (specimen, &self.subject.settings);
        let Some(scale) = self.subject.scale else {
            let (before, began) = (engines.solver.guesses, meter.begin());
            let solutions = engines.solver.solve_within(puzzle, meter);
            meter.end(began, 0, || 81 - puzzle.filled().len());
            return match solutions {
                Solutions::Unknown(stop) => Err(stop),
                _ => Ok(Hardness::Guesses(engines.solver.guesses - before)),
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
        (specimen, index): (&Specimen, u64),
        out: &mut Vec<u8>,
        lap: &mut Lap,
    ) -> Result<(), Stop> {
        let Specimen { input, line, ref puzzle, ref solution, .. } = *specimen;
        meter.restart();
        let began = Instant::now();
        let rated = self.rate(engines, meter, specimen);
        let elapsed = began.elapsed().as_nanos() as f64;
        let hardness = rated.or_else(|stop| if stop == Stop::Cancelled { Err(stop) } else { Ok(Hardness::Limit) })?;

        let by_slot = meter.take_costs();
        let tallies: Vec<_> = self.techniques.iter().map(|&(_, slot)| by_slot[slot]).collect();
        let calls: u64 = tallies.iter().map(|tally| tally.calls).sum();
        let nanos = (elapsed - calls as f64 * self.clock.whole - self.clock.inside).max(1.0) as u64;
        lap.times.push((hardness, nanos));
        add_tallies(&mut lap.tallies, &tallies);
        let column = |column| tallies.get(column).map_or(nanos, |tally| self.clock.net(tally) as u64);
        lap.slices.add(index, (0..tallies.len() + 1).map(column));
        lap.slowest.offer(self.slowest, nanos, || SlowPuzzle { nanos, input, line, puzzle: puzzle.clone(), hardness });

        engines.text.clear();
        puzzle.write_to(&mut engines.text);
        lap.fingerprint = lap.fingerprint.wrapping_add(xxh3_64_with_seed(&engines.text, index));
        if self.keeps_answers && hardness != Hardness::Limit {
            out.extend(&engines.text);
            match hardness {
                Hardness::Guesses(_) => writeln!(out, "\t{solution}"),
                _ => writeln!(out, "\t{hardness}"),
            }
            .ok();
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
        if !std::mem::replace(&mut engines.is_profiling, true) {
            let slots = self.techniques.iter().map(|&(_, slot)| slot + 1).max();
            meter.profile(slots.unwrap_or(0));
        }
        let Some(copies) = self.isomorphs.map(u64::from) else {
            return self.time((engines, meter), (specimen, specimen.ordinal), out, lap);
        };
        let mut random = Random::new(self.seed, specimen.ordinal);
        for copy in 0..copies {
            let image = Isomorph::random(&mut random);
            let (puzzle, solution) = (image.puzzle(&specimen.puzzle), image.solution(&specimen.solution));
            let isomorph = Specimen { puzzle, solution, ..*specimen };
            self.time((engines, meter), (&isomorph, specimen.ordinal * copies + copy), out, lap)?;
        }
        Ok(())
    }
}

//! The study that times each puzzle and each technique.

use std::io::Write;
use std::time::Instant;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{ClockCost, Hardness, Lap, Machine, Profile, SlowPuzzle, add_tallies};
use crate::base::error::Error;
use crate::base::meter::{Meter, Stop};
use crate::base::random::Random;
use crate::board::{Isomorph, Puzzle, Solution};
use crate::run::Inputs;
use crate::scales::ladder::{self, Ladder};
use crate::scales::{Declared, Engines, Figures, Request, Scale, Settings, Stage, Unrated, se};
use crate::solver::{Solutions, Solver};
use crate::study::{Specimen, Study, StudyRunner};

/// What is timed.
pub enum Subject {
    Se,
    Ladder(Ladder),
    /// Any other scale, which is known by the whole number in its first column.
    Other(Scale),
    Solver,
}

impl Subject {
    /// `None` for the solver.
    fn scale(&self) -> Option<Scale> {
        match *self {
            Self::Se => Some(Scale::Se),
            Self::Ladder(_) => Some(Scale::Ladder),
            Self::Other(scale) => Some(scale),
            Self::Solver => None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.scale().map_or("solver", Scale::name)
    }

    /// The name of each, and its slot in a meter.
    pub fn techniques(&self) -> Vec<(&'static str, usize)> {
        let Some(scale) = self.scale() else { return vec![("brute-force", 0)] };
        let ladder = if let Self::Ladder(ladder) = self { ladder.clone() } else { Ladder::default() };
        (scale.stage().definition().slots)(&Settings { ladder, ..Settings::default() })
    }
}

/// Its bytes, if `keeps_answers`, are a line for each puzzle timed: the puzzle, a tab, and the right answer.
pub struct Stopwatch {
    pub subject: Subject,
    /// Those of the subject.
    pub techniques: Vec<(&'static str, usize)>,
    pub uniqueness: bool,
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
    se: se::SeEngine,
    ladder: ladder::LadderEngine,
    others: Engines,
    /// For `others`.
    settings: Settings,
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

    fn rate(
        &self,
        engines: &mut TimedEngines,
        meter: &mut Meter,
        puzzle: &Puzzle,
        solution: &Solution,
    ) -> Result<Hardness, Stop> {
        let uniqueness = self.uniqueness;
        Ok(match &self.subject {
            Subject::Se => {
                let outcome =
                    engines.se.rate(puzzle, solution, se::SeOptions { uniqueness, ..Default::default() }, meter);
                match outcome.end {
                    se::SeEnd::Solved => Hardness::Se([outcome.er, outcome.ep, outcome.ed]),
                    se::SeEnd::Stopped(stop) => return Err(stop),
                    _ => Hardness::Stuck,
                }
            }
            Subject::Ladder(ladder) => {
                let options = ladder::LadderOptions { uniqueness, verify: false };
                let outcome = engines.ladder.rate(ladder, puzzle, solution, options, meter);
                match outcome.end {
                    ladder::LadderEnd::Solved => Hardness::Ladder(outcome.level, outcome.score),
                    ladder::LadderEnd::Stopped(stop) => return Err(stop),
                    _ => Hardness::Stuck,
                }
            }
            &Subject::Other(scale) => {
                let (settings, mut figures) = (&mut engines.settings, Figures::default());
                if settings.stages.is_empty() {
                    settings.add(scale);
                    settings.no_uniqueness = !uniqueness;
                }
                let request = Request { puzzle, solution, settings, ceiling: Default::default() };
                let rate =
                    |stage: &Stage| (stage.definition().rate)(&mut engines.others, &request, &mut figures, meter);
                let Declared(headline, read) = &scale.stage().definition().columns[0];
                match settings.stages.iter().try_for_each(rate).map(|()| read(&figures).number()) {
                    Ok(Some(number)) => Hardness::Figure(headline.name, number as u64),
                    Err(Unrated::Stopped(stop)) => return Err(stop),
                    _ => Hardness::Stuck,
                }
            }
            Subject::Solver => {
                let began = meter.begin();
                let guesses = engines.solver.solve_each(std::slice::from_ref(puzzle), &mut [Solutions::None]);
                meter.end(began, 0, || 81 - puzzle.filled().len());
                Hardness::Guesses(guesses)
            }
        })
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
        let rated = self.rate(engines, meter, puzzle, solution);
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
            let puzzle = Isomorph::random(&mut random).puzzle(&specimen.puzzle);
            let Solutions::Unique(solution) = engines.solver.solve(&puzzle) else {
                unreachable!("an isomorph has as many solutions as its original")
            };
            let isomorph = Specimen { puzzle, solution, ..*specimen };
            self.time((engines, meter), (&isomorph, specimen.ordinal * copies + copy), out, lap)?;
        }
        Ok(())
    }
}

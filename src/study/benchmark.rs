//! The whole job of `profile`: our own times, those of whole programs, and both against a baseline.

use super::StudyRunner;
use super::external::{Contest, ContestOptions};
use super::profile::{Baseline, Profile, Stopwatch, TimeChanges};
use crate::base::error::Error;
use crate::input::Source;
use crate::run::Inputs;

/// The built-in puzzles for benchmarks, by group. See `datasets/README.md`.
pub(crate) const SUITE: [(&str, &[u8]); 6] = [
    ("easy", include_bytes!("../../datasets/suite/easy.txt")),
    ("ordinary", include_bytes!("../../datasets/suite/ordinary.txt")),
    ("fewest-clues", include_bytes!("../../datasets/suite/fewest-clues.txt")),
    ("hardest", include_bytes!("../../datasets/hard.csv")),
    ("no-solution", include_bytes!("../../datasets/suite/no-solution.txt")),
    ("many-solutions", include_bytes!("../../datasets/suite/many-solutions.txt")),
];

/// The groups with these names. `all` is every group, and `proper` those whose puzzles have one solution.
pub(crate) fn suite(names: &[String]) -> Vec<Source> {
    let has = |name: &str| names.iter().any(|wanted| wanted == name);
    let groups =
        SUITE.into_iter().filter(|(name, _)| has(name) || has("all") || has("proper") && !name.contains("solution"));
    groups.map(|(name, puzzles)| Source::bytes(name, puzzles)).collect()
}

pub(crate) struct Benchmark {
    pub(crate) stopwatch: Stopwatch,
    pub(crate) profile: Profile,
    pub(crate) contest: Contest,
    /// What a later run can be compared with.
    pub(crate) stored: Baseline,
    /// Since the baseline, if there is one.
    pub(crate) changes: Option<(Baseline, TimeChanges)>,
}

impl Benchmark {
    pub(crate) fn measure(
        stopwatch: Stopwatch,
        options: ContestOptions,
        before: Option<Baseline>,
        inputs: Inputs,
        mut runner: StudyRunner<'_>,
    ) -> Result<Self, Error> {
        let mut contest = Contest::new(options, &stopwatch.subject, &runner)?;
        let profile = stopwatch.profile(inputs, &mut runner, &mut |lines, cases| contest.add_puzzles(lines, cases))?;
        let mut stored = Baseline::of(&profile, &stopwatch);
        before.iter().try_for_each(|before| stored.check_puzzles_of(before))?;
        contest.hold(runner)?;
        let foreign = contest.contenders.iter().filter(|contender| contender.is_foreign);
        stored.programs = foreign.map(|contender| (contender.name.clone(), contender.times())).collect();
        let changes = before.as_ref().map(|before| stored.changes_since(before));
        Ok(Self { stopwatch, profile, contest, stored, changes: before.zip(changes) })
    }
}

//! The ladder scale: always take a step of the first technique in a list that has one, and add up the weights.

mod engine;
mod file;
mod guess;
mod level;
mod queue;
pub(crate) mod scale;
pub(crate) mod sets;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tridagon;

pub(crate) use engine::{LadderEnd, LadderEngine, LadderOptions, LadderOutcome, StepObserver, uniqueness_of};
pub use file::LadderError;
pub(crate) use guess::GuessFinder;
pub use level::Level;

use self::table::Tier;
use crate::base::meter::Meter;
use crate::board::Puzzle;
use crate::solver::{Solutions, Solver};
use crate::step::{Family, ParseTechniqueError, Step, Technique, TechniqueSet};
use crate::techniques::Limits;

/// A technique's place on a ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rung {
    pub(crate) technique: Technique,
    pub(crate) level: Level,
    pub(crate) score: u32,
}

impl Rung {
    /// What is left of this rung when only some techniques are allowed.
    fn within(self, allowed: TechniqueSet) -> Vec<Self> {
        if allowed.contains(self.technique) {
            return vec![self];
        }
        let members = self.technique.members().iter().filter(|&&member| allowed.contains(member));
        members.map(|&technique| Self { technique, ..self }).collect()
    }
}

/// An ordered list of techniques with their weights, levels and search limits. The default is [`Ladder::classic`].
///
/// ```
/// use sudorate::{Ladder, Technique};
///
/// let ladder = Ladder::from_toml(r#"
///     format = 1
///     techniques = ["singles", { id = "x-wing", level = "medium", score = 90 }]
/// "#)?;
/// assert_eq!(ladder.techniques().last(), Some(Technique::XWing));
/// # Ok::<(), sudorate::LadderError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    name: String,
    rungs: Vec<Rung>,
    /// The highest score of each level but the last.
    ceilings: [u32; 4],
    limits: Limits,
}

impl Default for Ladder {
    fn default() -> Self {
        Self::classic()
    }
}

impl Ladder {
    /// HoDoKu's default order, weights and limits.
    pub fn classic() -> Self {
        Self::built("classic", table::rungs(Tier::Classic), Limits::CLASSIC)
    }

    /// `classic` with more wings, exclusion, all kinds of chain, templates and kraken fish, and with its limits lifted.
    pub fn full() -> Self {
        Self::built("full", table::rungs(Tier::Full), Limits::FULL)
    }

    /// `full` with the patterns that crack the hardest puzzles: tridagons and other oddagons, exocets, rank 0 and
    /// fireworks.
    pub fn exotic() -> Self {
        Self::built("exotic", table::rungs(Tier::Exotic), Limits::FULL)
    }

    fn built(name: &str, rungs: impl Iterator<Item = Rung>, limits: Limits) -> Self {
        Self { name: name.to_owned(), rungs: rungs.collect(), ceilings: table::CEILINGS, limits }
    }

    pub(crate) const BUILT_IN: [&str; 3] = ["classic", "full", "exotic"];

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        match name {
            "classic" => Some(Self::classic()),
            "full" => Some(Self::full()),
            "exotic" => Some(Self::exotic()),
            _ => None,
        }
    }

    /// The singles and some more techniques, in their usual order and under the limits of `full`.
    pub(crate) fn from_set(name: &str, techniques: TechniqueSet) -> Self {
        Self::built(name, table::rungs(Tier::Spare), Limits::FULL).only(techniques | Family::Singles.techniques())
    }

    /// The techniques that an id, a family or a built-in ladder stands for.
    pub(crate) fn set_named(name: &str) -> Result<TechniqueSet, ParseTechniqueError> {
        Self::built_in(name).map_or_else(|| TechniqueSet::named(name), |ladder| Ok(ladder.set()))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The techniques that its steps may have, in order.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + Clone + '_ {
        self.rungs.iter().flat_map(|rung| rung.technique.members()).copied()
    }

    /// The steps that it takes on a puzzle, each with its proof. They stop short if the ladder gets stuck.
    /// There is no path unless the puzzle has exactly one solution.
    ///
    /// ```
    /// let puzzle = "7...568.2.6........834.....3...6.....2....94.......2...38..2..7....93..5...7..4.8".parse()?;
    /// let steps = sudorate::Ladder::classic().path(&puzzle).expect("one solution");
    /// assert_eq!(steps.iter().flat_map(|step| step.placements()).count(), 81 - puzzle.clues());
    /// println!("{}: {}", steps[0].technique(), steps[0].proof());
    /// # Ok::<(), sudorate::ParsePuzzleError>(())
    /// ```
    pub fn path(&self, puzzle: &Puzzle) -> Option<Vec<Step>> {
        let Solutions::Unique(solution) = Solver::default().solve(puzzle) else { return None };
        let mut steps = Vec::new();
        let observer = StepObserver::Steps(&mut |_, step| steps.push(step.clone()));
        LadderEngine::default().walk(
            self,
            puzzle,
            &solution,
            LadderOptions::default(),
            &mut Meter::default(),
            observer,
        );
        Some(steps)
    }

    /// All that decides its ratings, and nothing that a release may reword. Stored manifests hold a hash of this text,
    /// so a new option may join it only where it is not at its default.
    pub(crate) fn definition(&self) -> String {
        let rungs = self.rungs.iter().map(|Rung { technique, level, score }| format!("{technique},{level},{score}"));
        let parts: Vec<_> = rungs.chain(self.ceilings.map(|ceiling| ceiling.to_string())).collect();
        format!("{} {}", parts.join(" "), self.limits)
    }

    pub(crate) fn rungs(&self) -> &[Rung] {
        &self.rungs
    }

    pub(crate) fn set(&self) -> TechniqueSet {
        self.techniques().collect()
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// Its first `rungs` rungs.
    pub(crate) fn cut(&self, rungs: usize) -> Self {
        Self { rungs: self.rungs.iter().take(rungs).copied().collect(), ..self.clone() }
    }

    /// With one more rung on top.
    pub(crate) fn followed_by(&self, rung: Rung) -> Self {
        Self { rungs: self.rungs.iter().copied().chain([rung]).collect(), ..self.clone() }
    }

    /// A rung that stands for several techniques is split if only some of them stay.
    pub(crate) fn only(&self, techniques: TechniqueSet) -> Self {
        Self { rungs: self.rungs.iter().flat_map(|rung| rung.within(techniques)).collect(), ..self.clone() }
    }

    pub(crate) fn without(&self, techniques: TechniqueSet) -> Self {
        self.only(self.set() - techniques)
    }

    /// The level of a path: that of its hardest step, or higher if its score is above that level's ceiling.
    fn level(&self, hardest: Level, score: u32) -> Level {
        let fits = |&level: &Level| self.ceilings.get(level as usize).is_none_or(|&ceiling| score <= ceiling);
        Level::ALL[hardest as usize..].iter().copied().find(fits).unwrap_or(Level::Extreme)
    }
}

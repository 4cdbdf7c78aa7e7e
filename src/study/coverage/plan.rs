//! What a coverage study is to find out.

use std::path::Path;

use super::closure::Closures;
use super::counters::{Counter, Listing};
use super::subsumption::Subsumption;
use crate::base::error::Error;
use crate::output::Format;
use crate::scales::ladder::Ladder;
use crate::step::{BraidKind, ParseTechniqueError, Technique, TechniqueSet, nearest};

/// Pairs of sets are counted too, so their number must stay small.
const MOST_SETS: usize = 64;

/// The first two sets by default. Each of the others is the basics with one of these families.
const DEFAULT_SETS: [&str; 2] = ["singles", "basics"];
const DEFAULT_FAMILIES: [&str; 8] =
    ["fish", "templates", "als", "exclusion", "forbidding-chain", "kraken", "forcing-chains", "forcing-nets"];

/// The questions of a coverage study, in the words of `sudorate coverage`.
#[derive(Clone, Debug, Default)]
pub struct CoverageOptions {
    /// Each is `NAME=ID,...` or `NAME=FILE`. None means the default ten.
    pub sets: Vec<String>,
    /// The ladder whose rungs are counted.
    pub ladder: Ladder,
    /// Each is `NAME=VALUE`, and changes a search limit everywhere.
    pub limits: Vec<String>,
    /// The techniques to test for subsumption, between commas.
    pub compare: Option<String>,
    /// Leaves out whatever assumes that there is one solution.
    pub no_uniqueness: bool,
    /// How many puzzles the costly parts look at. `None` is all.
    pub sample: Option<usize>,
    /// Chooses the sample.
    pub seed: u64,
    /// The counts whose puzzles are to be listed, such as `stuck:basics`.
    pub lists: Vec<String>,
    /// Skips the work that the lists do not need, and leaves the tables incomplete.
    pub only_lists: bool,
    /// Rates every puzzle, for the shares by ER, even if there is no sample.
    pub by_er: bool,
    /// That of the lists and of the rows for each puzzle.
    pub format: Format,
}

/// Options that have been checked.
pub struct CoveragePlan {
    pub(crate) options: CoverageOptions,
    pub(crate) sets: Vec<NamedSet>,
    pub(crate) subsumption: Subsumption,
    pub(super) closures: Closures,
    pub(super) listing: Listing,
}

pub(crate) struct NamedSet {
    pub(crate) name: String,
    /// What it holds, as the user would write it.
    pub(super) definition: String,
    pub(super) ladder: Ladder,
    /// They are tried where the ladder stalls, each kind up to a length.
    pub(super) braids: Vec<(BraidKind, usize)>,
}

impl CoveragePlan {
    /// Refuses unknown names, with the nearest known one.
    pub fn new(mut options: CoverageOptions) -> Result<Self, Error> {
        options.ladder.limits_mut().apply(&options.limits)?;
        let compared = options.compare.as_deref().map(techniques).transpose().map_err(Error::usage)?;
        let mut subsumption = Subsumption::new(compared.unwrap_or_else(Subsumption::usual_techniques));
        subsumption.limits.apply(&options.limits)?;
        let sets = sets(&options)?;
        let closures = Closures::new(sets.iter().map(|set| set.ladder.clone()));
        let mut plan = Self { sets, closures, subsumption, listing: Listing::new(options.format), options };
        let known = plan.listable();
        for query in &plan.options.lists {
            let Some((_, counter)) = known.iter().find(|(name, _)| name == query) else {
                let nearest = nearest(query, known.iter().map(|(name, _)| name.as_str()));
                return Err(Error::usage(format!(
                    "this run has no number {query:?} to list; the nearest is {nearest:?}"
                )));
            };
            if counter.is_sampled() && plan.options.sample == Some(0) {
                return Err(Error::usage(format!("--list {query} needs a sample")));
            }
            plan.listing.wanted.push((query.clone(), *counter));
        }
        Ok(plan)
    }

    /// Whether the puzzles get an ER.
    pub(super) fn rates(&self) -> bool {
        !self.options.only_lists && (self.options.by_er || self.options.sample != Some(0))
    }

    /// The rungs of the ladder, in order.
    pub(crate) fn rungs(&self) -> impl Iterator<Item = Technique> + Clone {
        self.options.ladder.rungs().iter().map(|rung| rung.technique)
    }

    /// Every counter that is a number of puzzles, under the name that asks for those puzzles.
    fn listable(&self) -> Vec<(String, Counter)> {
        let mut all = Vec::new();
        for (a, NamedSet { name, .. }) in self.sets.iter().enumerate() {
            all.extend([(format!("solved:{name}"), Counter::Solved(a)), (format!("stuck:{name}"), Counter::Stuck(a))]);
            all.extend((1..=81).map(|cells| (format!("open:{name}:{cells}"), Counter::Open(a, cells))));
            let others = self.sets.iter().enumerate();
            all.extend(others.map(|(b, other)| (format!("only:{name}:{}", other.name), Counter::Only(a, b))));
        }
        for rung in self.rungs() {
            all.push((format!("used:{rung}"), Counter::Used(rung)));
            all.push((format!("applicable:{rung}"), Counter::Applicable(rung)));
            all.push((format!("available:{rung}"), Counter::Available(rung)));
            all.push((format!("needed:{rung}"), Counter::Needed(rung)));
            all.push((format!("necessary:{rung}"), Counter::Necessary(rung)));
        }
        let groups = || self.subsumption.names().enumerate();
        for (a, name) in groups() {
            all.extend(groups().map(|(b, other)| (format!("missed:{name}:{other}"), Counter::Missed(a, b))));
        }
        all.push(("sample".to_owned(), Counter::Sampled));
        all
    }
}

fn sets(options: &CoverageOptions) -> Result<Vec<NamedSet>, Error> {
    if options.sets.len() > MOST_SETS {
        return Err(Error::usage(format!("at most {MOST_SETS} sets can be compared")));
    }
    let families = DEFAULT_FAMILIES.map(|family| format!("basics+{family}=basics,{family}"));
    let defaults = [&DEFAULT_SETS.map(String::from)[..], &families].concat();
    let mut sets: Vec<NamedSet> = Vec::new();
    for text in if options.sets.is_empty() { &defaults } else { &options.sets } {
        let (name, definition) = text.split_once('=').unwrap_or((text, text));
        if name.is_empty() {
            return Err(Error::usage("a set needs a name, as in --set wings=basics,wings"));
        }
        if sets.iter().any(|set| set.name == name) {
            return Err(Error::usage(format!("two sets are named {name:?}")));
        }
        let (braids, rest) = part_braids(definition)?;
        let mut ladder = set_ladder(name, &rest)?;
        ladder.limits_mut().apply(&options.limits)?;
        sets.push(NamedSet { name: name.to_owned(), definition: definition.to_owned(), ladder, braids });
    }
    Ok(sets)
}

/// Takes `whips:N` and `braids:N` out of a definition.
fn part_braids(definition: &str) -> Result<(Vec<(BraidKind, usize)>, String), Error> {
    let (mut braids, mut rest) = (Vec::new(), Vec::new());
    for member in definition.split(',') {
        let (name, length) = member.trim().split_once(':').unwrap_or((member.trim(), ""));
        let is_named = |kind: &BraidKind| name.strip_suffix('s').unwrap_or(name) == kind.name();
        match ([BraidKind::Whip, BraidKind::Braid].into_iter().find(is_named), length.parse()) {
            (Some(kind), Ok(length @ 1..)) => braids.push((kind, length)),
            (Some(_), _) => return Err(Error::usage(format!("give the greatest length, from 1, as in {name}:4"))),
            (None, _) => rest.push(member),
        }
    }
    Ok((braids, rest.join(",")))
}

fn techniques(names: &str) -> Result<TechniqueSet, ParseTechniqueError> {
    let mut names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.try_fold(TechniqueSet::EMPTY, |set, name| Ok(set | Ladder::set_named(name)?))
}

/// Names of techniques come before names of files.
fn set_ladder(name: &str, definition: &str) -> Result<Ladder, Error> {
    let path = Path::new(definition);
    match techniques(definition) {
        Ok(set) => Ok(Ladder::from_set(name, set)),
        Err(_) if path.exists() || definition.contains(['/', '.']) => Ladder::load(path),
        Err(error) => Err(Error::usage(format!("--set {name}: {error}"))),
    }
}

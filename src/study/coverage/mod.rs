//! Which techniques and sets of techniques solve what.
//!
//! Three studies add to one [`Ledger`]: [`Survey`] over every puzzle, then [`Probe`] and [`Greedy`] over a sample.

mod bench;
mod greedy;
mod ledger;
mod probe;
mod subsumption;
mod survey;

pub(crate) use greedy::{Greedy, Round};
pub(crate) use ledger::{Fact, Ledger, Listing};
pub(crate) use probe::Probe;
pub(crate) use subsumption::{Claim, Comparison};
pub(crate) use survey::Survey;

use crate::scales::ladder::Ladder;
use crate::step::{Family, Technique, TechniqueSet};

/// Pairs of sets are counted too, so their number must stay small.
pub(crate) const MOST_SETS: usize = 64;

/// What to find out.
pub(crate) struct Plan {
    /// The ladder whose rungs are counted.
    pub(crate) ladder: Ladder,
    pub(crate) sets: Vec<Set>,
    pub(crate) comparison: Comparison,
    pub(crate) uniqueness: bool,
    pub(crate) listing: Listing,
}

pub(crate) struct Set {
    pub(crate) name: String,
    /// What it holds, as the user would write it.
    pub(crate) definition: String,
    pub(crate) ladder: Ladder,
}

/// The names and definitions of the default comparison.
pub(crate) const DEFAULT_SETS: [(&str, &str); 10] = [
    ("singles", "singles"),
    ("basics", "basics"),
    ("basics+fish", "basics,fish"),
    ("basics+templates", "basics,templates"),
    ("basics+als", "basics,als"),
    ("basics+exclusion", "basics,exclusion"),
    ("basics+forbidding-chain", "basics,forbidding-chain"),
    ("basics+kraken", "basics,kraken"),
    ("basics+forcing-chains", "basics,forcing-chains"),
    ("basics+forcing-nets", "basics,forcing-nets"),
];

/// They can stand in for nearly anything, so beside them no technique would be necessary or worth adding.
pub(crate) fn last_resorts() -> TechniqueSet {
    Family::ForcingChains.techniques() | Family::ForcingNets.techniques() | Family::BruteForce.techniques()
}

impl Plan {
    /// The rungs of the ladder, in order.
    pub(crate) fn rungs(&self) -> impl Iterator<Item = Technique> + Clone {
        self.ladder.rungs().iter().map(|rung| rung.technique)
    }

    /// Every fact that is a number of puzzles, under the name that asks for those puzzles.
    pub(crate) fn listable(&self) -> Vec<(String, Fact)> {
        let mut all = Vec::new();
        for (a, Set { name, .. }) in self.sets.iter().enumerate() {
            all.extend([(format!("solved:{name}"), Fact::Solved(a)), (format!("stuck:{name}"), Fact::Stuck(a))]);
            all.extend((1..=81).map(|cells| (format!("open:{name}:{cells}"), Fact::Open(a, cells))));
            let others = self.sets.iter().enumerate();
            all.extend(others.map(|(b, other)| (format!("only:{name}:{}", other.name), Fact::Only(a, b))));
        }
        for rung in self.rungs() {
            all.push((format!("used:{rung}"), Fact::Used(rung)));
            all.push((format!("applicable:{rung}"), Fact::Applicable(rung)));
            all.push((format!("available:{rung}"), Fact::Available(rung)));
            all.push((format!("needed:{rung}"), Fact::Needed(rung)));
            all.push((format!("necessary:{rung}"), Fact::Necessary(rung)));
        }
        let groups = || self.comparison.names().enumerate();
        for (a, name) in groups() {
            all.extend(groups().map(|(b, other)| (format!("missed:{name}:{other}"), Fact::Missed(a, b))));
        }
        all.push(("sample".to_owned(), Fact::Sampled));
        all
    }
}

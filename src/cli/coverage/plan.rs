//! Turns the arguments of `coverage` into a plan.

use std::path::Path;

use super::Args;
use crate::cli::{ladder, usage};
use crate::scales::ladder::Ladder;
use crate::step::{ParseTechniqueError, TechniqueSet, nearest};
use crate::study::coverage::{Comparison, DEFAULT_SETS, Listing, MOST_SETS, Plan, Set};

impl Args {
    /// It lists nothing yet.
    pub(super) fn plan(&self) -> anyhow::Result<Plan> {
        if self.sets.len() > MOST_SETS {
            return Err(usage(format!("at most {MOST_SETS} sets can be compared")));
        }
        let given = self.sets.iter().map(|text| text.split_once('=').unwrap_or((text, text)));
        let mut sets: Vec<Set> = Vec::new();
        for (name, definition) in given.chain(DEFAULT_SETS.into_iter().filter(|_| self.sets.is_empty())) {
            if name.is_empty() {
                return Err(usage("a set needs a name, as in --set wings=basics,wings"));
            }
            if sets.iter().any(|set| set.name == name) {
                return Err(usage(format!("two sets are named {name:?}")));
            }
            let mut ladder = set_ladder(name, definition)?;
            self.ladder.options.apply(ladder.limits_mut())?;
            sets.push(Set { name: name.to_owned(), definition: definition.to_owned(), ladder });
        }
        let compared = self.compare.as_deref().map(techniques).transpose().map_err(usage)?;
        let mut comparison = Comparison::new(compared.unwrap_or_else(Comparison::usual_techniques));
        self.ladder.options.apply(&mut comparison.limits)?;
        let listing = Listing::new(Vec::new(), self.report.format, Vec::new());
        Ok(Plan { ladder: self.ladder.load()?, sets, comparison, uniqueness: !self.no_uniqueness, listing })
    }

    pub(super) fn listing(&self, plan: &Plan, inputs: Vec<String>) -> anyhow::Result<Listing> {
        let known = plan.listable();
        let find = |query: &String| match known.iter().find(|(name, _)| name == query) {
            Some((_, fact)) if fact.is_sampled() && self.sample.0 == Some(0) => {
                Err(usage(format!("--list {query} needs a sample")))
            }
            Some(found) => Ok(found.clone()),
            None => {
                let nearest = nearest(query, known.iter().map(|(name, _)| name.as_str()));
                Err(usage(format!("this run has no number {query:?} to list; the nearest is {nearest:?}")))
            }
        };
        Ok(Listing::new(self.lists.iter().map(find).collect::<Result<_, _>>()?, self.report.format, inputs))
    }
}

fn techniques(names: &str) -> Result<TechniqueSet, ParseTechniqueError> {
    let mut names = names.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.try_fold(TechniqueSet::EMPTY, |set, name| Ok(set | Ladder::set_named(name)?))
}

/// Names of techniques come before names of files.
fn set_ladder(name: &str, definition: &str) -> anyhow::Result<Ladder> {
    let path = Path::new(definition);
    match techniques(definition) {
        Ok(set) => Ok(Ladder::from_set(name, set)),
        Err(_) if path.exists() || definition.contains(['/', '.']) => ladder::load(path),
        Err(error) => Err(usage(format!("--set {name}: {error}"))),
    }
}

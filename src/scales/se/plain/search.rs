//! What follows from one assumption, in Nishio and the later families.

use std::collections::VecDeque;
use std::rc::Rc;

use super::chain::{Implication, Inner, PlainBranch};
use super::links::{PlainLiteral, PlainUnit, strong_links, weak_links};
use crate::base::meter::{Meter, Stop};
use crate::board::{Candidate, CandidateSet, DigitSet, Grid};
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::{Basis, Effect, Hint};
use crate::scales::se::order::boxes_columns_rows;
use crate::scales::se::patterns::{locking, subsets};

/// The root and the literals derived from it, in order.
pub(super) struct Implications {
    nodes: Rc<[Implication]>,
    /// Each result's place among the nodes, by candidate.
    places: Vec<Option<u16>>,
    /// The place of the literal whose opposite ended the search. That opposite is the last node, and no result.
    contradicted: Option<usize>,
}

impl Implications {
    pub(super) fn run(grid: &Grid, family: SeFamily, root: PlainLiteral, meter: &mut Meter) -> Result<Self, Stop> {
        let mut state = PlainSearch {
            start: grid,
            working: grid.clone(),
            family,
            nodes: Vec::new(),
            places: vec![None; 729],
            waiting: Default::default(),
            contradicted: None,
        };
        state.derive(Implication { literal: root, parents: Vec::new(), unit: None, inner: None });
        state.propagate();
        while state.contradicted.is_none() && state.ask_inner_rules(meter)? {
            state.propagate();
        }
        meter.tick(1 + state.nodes.len() as u64 / 16)?;
        Ok(Self { nodes: state.nodes.into(), places: state.places, contradicted: state.contradicted })
    }

    pub(super) fn results(&self) -> impl Iterator<Item = PlainLiteral> + Clone {
        self.nodes[..self.nodes.len() - usize::from(self.contradicted.is_some())].iter().map(|node| node.literal)
    }

    /// The derivation of a literal, if it is among the results.
    pub(super) fn branch_to(&self, literal: PlainLiteral) -> Option<PlainBranch> {
        let end = usize::from(self.places[literal.candidate.index()]?);
        (self.nodes[end].literal == literal).then(|| PlainBranch { nodes: self.nodes.clone(), end })
    }

    /// The true side and the false side of the contradiction, if there was one.
    pub(super) fn contradiction(&self) -> Option<Vec<PlainBranch>> {
        let mut ends = [self.contradicted?, self.nodes.len() - 1];
        ends.sort_by_key(|&end| !self.nodes[end].literal.truth);
        Some(ends.map(|end| PlainBranch { nodes: self.nodes.clone(), end }).into())
    }
}

struct PlainSearch<'a> {
    start: &'a Grid,
    /// Loses each false candidate as it is processed. Nothing is ever placed in it.
    working: Grid,
    family: SeFamily,
    nodes: Vec<Implication>,
    places: Vec<Option<u16>>,
    /// The false literals that wait to be processed, and the true ones.
    waiting: [VecDeque<usize>; 2],
    contradicted: Option<usize>,
}

/// A deduction of an inner rule.
struct Removal {
    candidates: CandidateSet,
    /// The candidates that had to be erased for it to hold.
    erased: Vec<Candidate>,
    inner: Inner,
}

impl PlainSearch<'_> {
    fn derive(&mut self, node: Implication) {
        let PlainLiteral { candidate, truth } = node.literal;
        match self.places[candidate.index()].map(usize::from) {
            _ if self.contradicted.is_some() => return,
            Some(known) if self.nodes[known].literal.truth == truth => return,
            Some(known) => self.contradicted = Some(known),
            None => {
                self.places[candidate.index()] = Some(self.nodes.len() as u16);
                self.waiting[usize::from(truth)].push_back(self.nodes.len());
            }
        }
        self.nodes.push(node);
    }

    fn place_of(&self, erased: Candidate) -> usize {
        self.places[erased.index()].expect("an erased candidate was derived false").into()
    }

    fn propagate(&mut self) {
        let family = self.family;
        let allowed = move |(_, unit): &(Candidate, PlainUnit)| family != SeFamily::Nishio || !unit.is_cell();
        while self.contradicted.is_none()
            && let Some(place) = self.waiting[1].pop_front().or_else(|| self.waiting[0].pop_front())
        {
            let PlainLiteral { candidate, truth } = self.nodes[place].literal;
            if truth {
                for (to, _) in weak_links(&self.working, candidate).filter(allowed) {
                    self.derive(Implication {
                        literal: PlainLiteral::new(to, false),
                        parents: vec![place],
                        unit: None,
                        inner: None,
                    });
                }
                continue;
            }
            for (to, unit) in strong_links(&self.working, candidate).filter(allowed).collect::<Vec<_>>() {
                let erased = unit.erased(self.start, &self.working).map(|erased| self.place_of(erased));
                let parents = std::iter::once(place).chain(erased).collect();
                self.derive(Implication {
                    literal: PlainLiteral::new(to, true),
                    parents,
                    unit: Some(unit),
                    inner: None,
                });
            }
            if family != SeFamily::Multiple {
                self.working.remove(candidate.cell, candidate.digit);
            }
        }
    }

    /// Queues all that the first inner rule with a usable deduction removes. Tells whether there was one.
    fn ask_inner_rules(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        for &rule in self.family.inner_rules() {
            meter.tick(2)?;
            let mut removals =
                if rule < SeFamily::StaticChains { self.patterns(rule) } else { self.chains(rule, meter)? };
            removals.retain(|removal| !removal.erased.is_empty());
            for Removal { candidates, erased, inner } in &removals {
                for candidate in candidates.iter() {
                    let parents = erased.iter().map(|&erased| self.place_of(erased)).collect();
                    let literal = PlainLiteral::new(candidate, false);
                    self.derive(Implication { literal, parents, unit: None, inner: Some(inner.clone()) });
                }
            }
            if !removals.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn patterns(&self, rule: SeFamily) -> Vec<Removal> {
        let grid = &self.working;
        let hints: Vec<Hint> = match rule {
            SeFamily::Locking => locking::all(grid).collect(),
            SeFamily::HiddenPair => boxes_columns_rows().flat_map(|house| subsets::hidden(grid, rule, house)).collect(),
            SeFamily::NakedPair => boxes_columns_rows().flat_map(|house| subsets::naked(grid, rule, house)).collect(),
            _ => subsets::fish(grid, rule, DigitSet::ALL).collect(),
        };
        let removal = |hint: Hint| {
            let (Effect::Remove(candidates), Basis::Pattern { digits, cells, houses }) = (hint.effect, hint.basis)
            else {
                unreachable!("these patterns only remove");
            };
            let absent = |cell| match (rule == SeFamily::NakedPair, cells.contains(cell)) {
                (true, true) => !digits,
                (false, false) => digits,
                _ => DigitSet::EMPTY,
            };
            let erased = houses.iter().flat_map(|house| house.cells()).flat_map(|cell| {
                let erased = (self.start.candidates(cell) - grid.candidates(cell)) & absent(cell);
                erased.iter().map(move |digit| Candidate::new(cell, digit))
            });
            Removal { candidates, erased: erased.collect(), inner: Inner::Pattern(hint.rule) }
        };
        hints.into_iter().map(removal).collect()
    }

    /// The best chain for each set of removals, best first.
    fn chains(&self, rule: SeFamily, meter: &mut Meter) -> Result<Vec<Removal>, Stop> {
        let mut chains = super::chains(&self.working, rule, meter)?;
        chains.sort_by_key(|chain| chain.rank);
        let mut met = hashbrown::HashSet::new();
        let removals = chains.into_iter().filter_map(|chain| {
            let candidates = match chain.effect {
                Effect::Remove(candidates) => candidates,
                Effect::Place(Candidate { cell, digit }) => {
                    CandidateSet::in_cell(cell, self.working.candidates(cell).without(digit))
                }
            };
            met.insert(candidates).then(|| {
                let erased = chain.units().flat_map(|unit| unit.erased(self.start, &self.working)).collect();
                Removal { candidates, erased, inner: Inner::Chain(Rc::new(chain)) }
            })
        });
        Ok(removals.collect())
    }
}

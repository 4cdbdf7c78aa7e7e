//! Nishio, multiple, dynamic and nested chains: contradictions, and what all the members of a unit agree on.

use super::chain::{PlainBranch, PlainChain, complexity};
use super::links::{PlainLiteral, PlainUnit};
use super::search::Implications;
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::se::family::SeFamily;
use crate::scales::se::hint::Effect;
use crate::scales::se::rule::{ChainShape, Rank, Rule};

pub(super) fn all(grid: &Grid, family: SeFamily, meter: &mut Meter) -> Result<Vec<PlainChain>, Stop> {
    let searches = std::iter::repeat_with(|| None).take(PlainLiteral::COUNT).collect();
    let mut finder = PlainForcing { grid, family, meter, searches, chains: Vec::new() };
    let fewest = if family == SeFamily::Multiple { 3 } else { 2 };
    for cell in grid.open().iter().filter(|&cell| grid.candidates(cell).len() >= fewest) {
        for candidate in PlainUnit::Cell(cell).members(grid) {
            let roots = [true, false].map(|truth| PlainLiteral::new(candidate, truth));
            if family != SeFamily::Multiple {
                roots.into_iter().try_for_each(|root| finder.refute(root))?;
            }
            if family >= SeFamily::Dynamic && grid.candidates(cell).len() >= 3 {
                finder.compare(&roots, ChainShape::Double, None)?;
            }
            for &unit in &PlainUnit::all_of(candidate)[1..] {
                if unit.members(grid).next() == Some(candidate) {
                    finder.split(unit, ChainShape::Region)?;
                }
            }
        }
        finder.split(PlainUnit::Cell(cell), ChainShape::Cell)?;
    }
    Ok(finder.chains)
}

struct PlainForcing<'a> {
    grid: &'a Grid,
    family: SeFamily,
    meter: &'a mut Meter,
    /// By root.
    searches: Vec<Option<Implications>>,
    chains: Vec<PlainChain>,
}

impl PlainForcing<'_> {
    fn search(&mut self, root: PlainLiteral) -> Result<&Implications, Stop> {
        let search = match self.searches[root.index()].take() {
            Some(search) => search,
            None => Implications::run(self.grid, self.family, root, self.meter)?,
        };
        Ok(self.searches[root.index()].insert(search))
    }

    fn refute(&mut self, root: PlainLiteral) -> Result<(), Stop> {
        if let Some(branches) = self.search(root)?.contradiction() {
            self.add(root.opposite(), branches, ChainShape::Contradiction, None);
        }
        Ok(())
    }

    fn split(&mut self, unit: PlainUnit, shape: ChainShape) -> Result<(), Stop> {
        let roots: Vec<_> = unit.members(self.grid).map(|member| PlainLiteral::new(member, true)).collect();
        if self.family == SeFamily::Nishio || roots.len() < 2 {
            Ok(())
        } else {
            self.compare(&roots, shape, Some(unit))
        }
    }

    /// Adds each literal that follows from all the roots: true ones first, each sign in the first search's order.
    fn compare(&mut self, roots: &[PlainLiteral], shape: ChainShape, split: Option<PlainUnit>) -> Result<(), Stop> {
        roots.iter().try_for_each(|&root| self.search(root).map(drop))?;
        let mut literals: Vec<_> = self.search(roots[0])?.results().collect();
        literals.sort_by_key(|literal| !literal.truth);
        for literal in literals {
            let branch = |root: &PlainLiteral| self.searches[root.index()].as_ref()?.branch_to(literal);
            if let Some(branches) = roots.iter().map(branch).collect() {
                self.add(literal, branches, shape, split);
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        conclusion: PlainLiteral,
        branches: Vec<PlainBranch>,
        shape: ChainShape,
        split: Option<PlainUnit>,
    ) {
        let rank = Rank::new(self.family.base(), complexity(&branches), shape);
        let effect = Effect::concluding(conclusion.candidate, conclusion.truth);
        self.chains.push(PlainChain { rule: Rule::forcing(self.family, shape), rank, effect, branches, split });
    }
}

//! Nishio, multiple, dynamic and nested chains: contradictions, and what all the members of a unit agree on.

use super::chain::{Branch, Chain, complexity};
use super::links::{Literal, Unit};
use super::search::Search;
use crate::base::meter::{Meter, Stop};
use crate::board::Grid;
use crate::scales::se::family::Family;
use crate::scales::se::hint::Effect;
use crate::scales::se::rule::{Rank, Rule, Shape};

pub(super) fn all(grid: &Grid, family: Family, meter: &mut Meter) -> Result<Vec<Chain>, Stop> {
    let searches = std::iter::repeat_with(|| None).take(Literal::COUNT).collect();
    let mut finder = Finder { grid, family, meter, searches, chains: Vec::new() };
    let fewest = if family == Family::Multiple { 3 } else { 2 };
    for cell in grid.open().iter().filter(|&cell| grid.candidates(cell).len() >= fewest) {
        for candidate in Unit::Cell(cell).members(grid) {
            let roots = [true, false].map(|truth| Literal::new(candidate, truth));
            if family != Family::Multiple {
                roots.into_iter().try_for_each(|root| finder.refute(root))?;
            }
            if family >= Family::Dynamic && grid.candidates(cell).len() >= 3 {
                finder.compare(&roots, Shape::Double, None)?;
            }
            for &unit in &Unit::all_of(candidate)[1..] {
                if unit.members(grid).next() == Some(candidate) {
                    finder.split(unit, Shape::Region)?;
                }
            }
        }
        finder.split(Unit::Cell(cell), Shape::Cell)?;
    }
    Ok(finder.chains)
}

struct Finder<'a> {
    grid: &'a Grid,
    family: Family,
    meter: &'a mut Meter,
    /// By root.
    searches: Vec<Option<Search>>,
    chains: Vec<Chain>,
}

impl Finder<'_> {
    fn search(&mut self, root: Literal) -> Result<&Search, Stop> {
        let search = match self.searches[root.index()].take() {
            Some(search) => search,
            None => Search::run(self.grid, self.family, root, self.meter)?,
        };
        Ok(self.searches[root.index()].insert(search))
    }

    fn refute(&mut self, root: Literal) -> Result<(), Stop> {
        if let Some(branches) = self.search(root)?.contradiction() {
            self.add(root.opposite(), branches, Shape::Contradiction, None);
        }
        Ok(())
    }

    fn split(&mut self, unit: Unit, shape: Shape) -> Result<(), Stop> {
        let roots: Vec<_> = unit.members(self.grid).map(|member| Literal::new(member, true)).collect();
        if self.family == Family::Nishio || roots.len() < 2 { Ok(()) } else { self.compare(&roots, shape, Some(unit)) }
    }

    /// Adds each literal that follows from all the roots: true ones first, each sign in the first search's order.
    fn compare(&mut self, roots: &[Literal], shape: Shape, split: Option<Unit>) -> Result<(), Stop> {
        roots.iter().try_for_each(|&root| self.search(root).map(drop))?;
        let mut literals: Vec<_> = self.search(roots[0])?.results().collect();
        literals.sort_by_key(|literal| !literal.truth);
        for literal in literals {
            let branch = |root: &Literal| self.searches[root.index()].as_ref()?.branch_to(literal);
            if let Some(branches) = roots.iter().map(branch).collect() {
                self.add(literal, branches, shape, split);
            }
        }
        Ok(())
    }

    fn add(&mut self, conclusion: Literal, branches: Vec<Branch>, shape: Shape, split: Option<Unit>) {
        let rank = Rank::new(self.family.base(), complexity(&branches), shape);
        let effect = Effect::concluding(conclusion.candidate, conclusion.truth);
        self.chains.push(Chain { rule: Rule::forcing(self.family, shape), rank, effect, branches, split });
    }
}

//! Cycles and forcing chains, by breadth-first search in a position that does not change.

use super::chain::{Implication, PlainBranch, PlainChain};
use super::links::{PlainLiteral, PlainUnit, strong_links, weak_links};
use crate::base::meter::{Meter, Stop};
use crate::board::{Candidate, CandidateSet, CellSet, Grid};
use crate::scales::se::hint::Effect;
use crate::scales::se::rule::{ChainShape, Rank, Rule};

/// A literal, and the unit of the link that led to it.
type Hop = (PlainLiteral, PlainUnit);

pub(super) fn all(grid: &Grid, meter: &mut Meter) -> Result<Vec<PlainChain>, Stop> {
    let mut chains = Vec::new();
    for shape in [ChainShape::StaticX, ChainShape::StaticY, ChainShape::StaticXy] {
        let mut pass = PlainPass::new(grid, shape);
        for root in grid.all_candidates().iter() {
            let rivals = grid.candidates(root.cell).len();
            if rivals == 2 || (rivals > 2 && shape != ChainShape::StaticY) {
                meter.tick(2)?;
                pass.search_from(root, &mut chains);
            }
        }
    }
    Ok(chains)
}

struct PlainPass<'a> {
    grid: &'a Grid,
    shape: ChainShape,
    /// The links of literal `i` are `links[starts[i]..starts[i + 1]]`.
    links: Vec<Hop>,
    starts: Vec<usize>,
    /// The literals in the order entered, each with its parent's place here. The root has no link.
    tree: Vec<(PlainLiteral, Option<(usize, PlainUnit)>)>,
    /// Each entered literal's place in the tree.
    entered: Vec<Option<u16>>,
}

impl<'a> PlainPass<'a> {
    fn new(grid: &'a Grid, shape: ChainShape) -> Self {
        let (mut links, mut starts) = (Vec::new(), vec![0]);
        for candidate in (0..729).map(Candidate::from_index) {
            if grid.has(candidate) {
                let allowed =
                    |unit: PlainUnit| shape != if unit.is_cell() { ChainShape::StaticX } else { ChainShape::StaticY };
                let strong = strong_links(grid, candidate).filter(|(_, unit)| allowed(*unit));
                links.extend(strong.map(|(to, unit)| (PlainLiteral::new(to, true), unit)));
            }
            starts.push(links.len());
            if grid.has(candidate) {
                let weak =
                    weak_links(grid, candidate).filter(|(_, unit)| !unit.is_cell() || shape != ChainShape::StaticX);
                links.extend(weak.map(|(to, unit)| (PlainLiteral::new(to, false), unit)));
            }
            starts.push(links.len());
        }
        Self { grid, shape, links, starts, tree: Vec::new(), entered: vec![None; PlainLiteral::COUNT] }
    }

    fn links_of(&self, literal: PlainLiteral) -> &[Hop] {
        &self.links[self.starts[literal.index()]..self.starts[literal.index() + 1]]
    }

    /// Adds a candidate's cycles, its chain from being true, and its chain from being false.
    fn search_from(&mut self, candidate: Candidate, chains: &mut Vec<PlainChain>) {
        for truth in [true, false] {
            let root = PlainLiteral::new(candidate, truth);
            self.grow_tree(root);
            if truth {
                self.add_cycles(root, chains);
            }
            if self.shape == ChainShape::StaticY {
                return;
            }
            if let Some(end) = self.entered[root.opposite().index()] {
                let path = self.path_to(end.into());
                let rank = Rank::new(self.shape.chain_base(), path.len() as u32 + 1, self.shape);
                let (effect, branches) = (Effect::concluding(candidate, !truth), vec![branch(root, path)]);
                chains.push(PlainChain { rule: Rule::static_chain(rank), rank, effect, branches, split: None });
            }
        }
    }

    fn grow_tree(&mut self, root: PlainLiteral) {
        self.tree.drain(..).for_each(|(literal, _)| self.entered[literal.index()] = None);
        self.tree.push((root, None));
        self.entered[root.index()] = Some(0);
        let mut next = 0;
        while let Some(&(literal, _)) = self.tree.get(next) {
            for &(to, unit) in &self.links[self.starts[literal.index()]..self.starts[literal.index() + 1]] {
                if self.entered[to.index()].is_none() {
                    self.entered[to.index()] = Some(self.tree.len() as u16);
                    self.tree.push((to, Some((next, unit))));
                }
            }
            next += 1;
        }
    }

    /// The links from the root to a place in the tree.
    fn path_to(&self, mut place: usize) -> Vec<Hop> {
        let mut path = Vec::new();
        while let (literal, Some((parent, unit))) = self.tree[place] {
            path.push((literal, unit));
            place = parent;
        }
        path.reverse();
        path
    }

    /// Only cycles along the tree are seen: a tree path, a weak link, and a strong link back to the root.
    fn add_cycles(&self, root: PlainLiteral, chains: &mut Vec<PlainChain>) {
        let partners = self.links_of(root.opposite());
        let trues =
            self.tree.iter().enumerate().skip(1).filter(|(_, (literal, _))| literal.truth && !partners.is_empty());
        for (place, &(literal, _)) in trues {
            for &(last, unit) in self.links_of(literal) {
                let Some(&(_, closing)) = partners.iter().find(|(partner, _)| partner.opposite() == last) else {
                    continue;
                };
                let mut path = self.path_to(place);
                if path.iter().all(|&(passed, _)| passed != last) {
                    path.extend([(last, unit), (root, closing)]);
                    chains.extend(self.cycle(root, path));
                }
            }
        }
    }

    fn cycle(&self, root: PlainLiteral, path: Vec<Hop>) -> Option<PlainChain> {
        let own: CellSet = path.iter().map(|(literal, _)| literal.candidate.cell).collect();
        let mut seeing = [CandidateSet::EMPTY; 2];
        for (PlainLiteral { candidate, truth }, _) in &path {
            seeing[usize::from(*truth)][candidate.digit] |= candidate.cell.peers() - own;
        }
        let effect = Effect::removing(seeing[0] & seeing[1] & *self.grid.all_candidates())?;
        // Read backwards, every sign flips, and each literal stays charged to the link that entered it going forwards.
        let backwards = path.iter().rev().cycle().skip(1).take(path.len());
        let backwards = backwards.map(|&(literal, unit)| (literal.opposite(), unit)).collect();
        let rank = Rank::new(self.shape.cycle_base(), path.len() as u32, self.shape);
        let branches = vec![branch(root, path), branch(root.opposite(), backwards)];
        Some(PlainChain { rule: Rule::cycle(self.shape), rank, effect, branches, split: None })
    }
}

fn branch(root: PlainLiteral, path: Vec<Hop>) -> PlainBranch {
    let end = path.len();
    let root = Implication { literal: root, parents: Vec::new(), unit: None, inner: None };
    let rest = path.into_iter().enumerate().map(|(parent, (literal, unit))| Implication {
        literal,
        parents: vec![parent],
        unit: literal.truth.then_some(unit),
        inner: None,
    });
    PlainBranch { nodes: std::iter::once(root).chain(rest).collect(), end }
}

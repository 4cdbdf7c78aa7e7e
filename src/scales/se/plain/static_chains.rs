//! Cycles and forcing chains, by breadth-first search in a position that does not change.

use super::chain::{Branch, Chain, Node};
use super::links::{Literal, Unit, strong_links, weak_links};
use crate::base::meter::{Meter, Stop};
use crate::board::{Candidate, CandidateSet, CellSet, Grid};
use crate::scales::se::hint::Effect;
use crate::scales::se::rule::{Rank, Rule, Shape};

/// A literal, and the unit of the link that led to it.
type Link = (Literal, Unit);

pub(super) fn all(grid: &Grid, meter: &mut Meter) -> Result<Vec<Chain>, Stop> {
    let mut chains = Vec::new();
    for shape in [Shape::StaticX, Shape::StaticY, Shape::StaticXy] {
        let mut pass = Pass::new(grid, shape);
        for root in grid.all_candidates().iter() {
            let rivals = grid.candidates(root.cell).len();
            if rivals == 2 || (rivals > 2 && shape != Shape::StaticY) {
                meter.tick(2)?;
                pass.search_from(root, &mut chains);
            }
        }
    }
    Ok(chains)
}

struct Pass<'a> {
    grid: &'a Grid,
    shape: Shape,
    /// The links of literal `i` are `links[starts[i]..starts[i + 1]]`.
    links: Vec<Link>,
    starts: Vec<usize>,
    /// The literals in the order entered, each with its parent's place here. The root has no link.
    tree: Vec<(Literal, Option<(usize, Unit)>)>,
    /// Each entered literal's place in the tree.
    entered: Vec<Option<u16>>,
}

impl<'a> Pass<'a> {
    fn new(grid: &'a Grid, shape: Shape) -> Self {
        let (mut links, mut starts) = (Vec::new(), vec![0]);
        for candidate in (0..729).map(Candidate::from_index) {
            if grid.has(candidate) {
                let allowed = |unit: Unit| shape != if unit.is_cell() { Shape::StaticX } else { Shape::StaticY };
                let strong = strong_links(grid, candidate).filter(|(_, unit)| allowed(*unit));
                links.extend(strong.map(|(to, unit)| (Literal::new(to, true), unit)));
            }
            starts.push(links.len());
            if grid.has(candidate) {
                let weak = weak_links(grid, candidate).filter(|(_, unit)| !unit.is_cell() || shape != Shape::StaticX);
                links.extend(weak.map(|(to, unit)| (Literal::new(to, false), unit)));
            }
            starts.push(links.len());
        }
        Self { grid, shape, links, starts, tree: Vec::new(), entered: vec![None; Literal::COUNT] }
    }

    fn links_of(&self, literal: Literal) -> &[Link] {
        &self.links[self.starts[literal.index()]..self.starts[literal.index() + 1]]
    }

    /// Adds a candidate's cycles, its chain from being true, and its chain from being false.
    fn search_from(&mut self, candidate: Candidate, chains: &mut Vec<Chain>) {
        for truth in [true, false] {
            let root = Literal::new(candidate, truth);
            self.grow_tree(root);
            if truth {
                self.add_cycles(root, chains);
            }
            if self.shape == Shape::StaticY {
                return;
            }
            if let Some(end) = self.entered[root.opposite().index()] {
                let path = self.path_to(end.into());
                let rank = Rank::new(self.shape.chain_base(), path.len() as u32 + 1, self.shape);
                let (effect, branches) = (Effect::concluding(candidate, !truth), vec![branch(root, path)]);
                chains.push(Chain { rule: Rule::static_chain(rank), rank, effect, branches, split: None });
            }
        }
    }

    fn grow_tree(&mut self, root: Literal) {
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
    fn path_to(&self, mut place: usize) -> Vec<Link> {
        let mut path = Vec::new();
        while let (literal, Some((parent, unit))) = self.tree[place] {
            path.push((literal, unit));
            place = parent;
        }
        path.reverse();
        path
    }

    /// Only cycles along the tree are seen: a tree path, a weak link, and a strong link back to the root.
    fn add_cycles(&self, root: Literal, chains: &mut Vec<Chain>) {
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

    fn cycle(&self, root: Literal, path: Vec<Link>) -> Option<Chain> {
        let own: CellSet = path.iter().map(|(literal, _)| literal.candidate.cell).collect();
        let mut seeing = [CandidateSet::EMPTY; 2];
        for (Literal { candidate, truth }, _) in &path {
            seeing[usize::from(*truth)][candidate.digit] |= candidate.cell.peers() - own;
        }
        let effect = Effect::removing(seeing[0] & seeing[1] & *self.grid.all_candidates())?;
        // Read backwards, every sign flips, and each literal stays charged to the link that entered it going forwards.
        let backwards = path.iter().rev().cycle().skip(1).take(path.len());
        let backwards = backwards.map(|&(literal, unit)| (literal.opposite(), unit)).collect();
        let rank = Rank::new(self.shape.cycle_base(), path.len() as u32, self.shape);
        let branches = vec![branch(root, path), branch(root.opposite(), backwards)];
        Some(Chain { rule: Rule::cycle(self.shape), rank, effect, branches, split: None })
    }
}

fn branch(root: Literal, path: Vec<Link>) -> Branch {
    let end = path.len();
    let root = Node { literal: root, parents: Vec::new(), unit: None, inner: None };
    let rest = path.into_iter().enumerate().map(|(parent, (literal, unit))| Node {
        literal,
        parents: vec![parent],
        unit: literal.truth.then_some(unit),
        inner: None,
    });
    Branch { nodes: std::iter::once(root).chain(rest).collect(), end }
}

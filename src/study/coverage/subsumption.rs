//! The share of one technique's eliminations that another also finds.

use super::bench::{Bench, Finder, Path};
use super::ledger::Findings;
use super::{Fact, Ledger, Listing, last_resorts};
use crate::base::meter::{Meter, Stop};
use crate::board::{CandidateSet, DigitSet, Grid};
use crate::scales::ladder::Ladder;
use crate::step::{Family, FishShape, Goal, Sink, Technique, TechniqueSet};
use crate::study::{Draw, Estimate, PairSums};
use crate::techniques::{Facts, Limits};

/// The techniques to compare. Its groups are each of them alone, and then each family taken together.
pub(crate) struct Comparison {
    pub(crate) techniques: Vec<Technique>,
    pub(crate) families: Vec<Family>,
    pub(crate) limits: Limits,
}

impl Comparison {
    pub(crate) fn new(techniques: TechniqueSet) -> Self {
        let techniques: Vec<_> = (techniques - Family::BruteForce.techniques()).iter().collect();
        let mut families: Vec<_> = techniques.iter().map(|technique| technique.kind()).collect();
        families.dedup();
        // The gate would make templates bound the single-digit patterns by construction. Unrefined templates make the
        // stronger claim.
        Self { techniques, families, limits: Limits { templates_gate: false, templates_refine: false, ..Limits::FULL } }
    }

    /// The patterns of the `full` ladder, less the dearest: franken fish, and the many names for parts of
    /// `forbidding-chain`.
    pub(crate) fn usual_techniques() -> TechniqueSet {
        use Technique::{Aic, ForbiddingChain, RemotePair, XChain, XyChain};
        let is_usual = |technique: &Technique| match technique.kind() {
            Family::Singles | Family::Kraken => false,
            Family::Chains => [RemotePair, XChain, XyChain, Aic, ForbiddingChain].contains(technique),
            _ => {
                technique.fish().is_none_or(|fish| !matches!(fish.shape, FishShape::Franken | FishShape::FinnedFranken))
            }
        };
        (Ladder::full().set() - last_resorts()).iter().filter(is_usual).collect()
    }

    /// Of the groups.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + Clone {
        let families = self.families.iter().map(|family| family.name());
        self.techniques.iter().map(|technique| technique.id()).chain(families)
    }

    pub(crate) fn group_of(&self, technique: Technique) -> Option<usize> {
        self.techniques.iter().position(|&compared| compared == technique)
    }

    /// The share of the eliminations of group `a` that group `b` has too, if `a` has any.
    pub(crate) fn share(ledger: &Ledger, draw: Draw, a: usize, b: usize) -> Option<Estimate> {
        let sum = |fact| ledger.get(fact) as f64;
        draw.clustered_share(&PairSums {
            pairs: sum(Fact::Finds(a)),
            top: sum(Fact::Shared(a, b)),
            bottom: sum(Fact::Found(a)),
            top_squares: sum(Fact::SharedSquares(a, b)),
            bottom_squares: sum(Fact::FoundSquares(a)),
            products: sum(Fact::SharedTimesFound(a, b)),
        })
    }

    /// Positions with a single are passed over: nobody looks for patterns there, and many are degenerate.
    pub(super) fn count(
        &self,
        bench: &mut Bench,
        meter: &mut Meter,
        path: &Path,
        facts: Facts<'_>,
        listing: &Listing,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let groups = self.names().count();
        let mut shared = vec![vec![0; groups]; groups];
        for (step, (grid, _)) in path.iter().enumerate() {
            let mut finder = bench.finder(grid, facts, &self.limits, meter);
            if finder.has_single()? {
                continue;
            }
            findings.mark(Fact::Positions);
            let found = self.eliminations(&mut finder, grid)?;
            for (row, &ours) in shared.iter_mut().zip(&found).filter(|(_, ours)| !ours.is_empty()) {
                row.iter_mut().zip(&found).for_each(|(count, &theirs)| *count += (ours & theirs).len());
            }
            for fact in listing.facts() {
                if let Fact::Missed(a, b) = fact
                    && let Some(missed) = (found[a] - found[b]).iter().next()
                {
                    findings.note(fact, format!("{}<>{} before step {}", missed.cell, missed.digit, step + 1));
                }
            }
        }
        for (a, row) in shared.iter().enumerate().filter(|(a, row)| row[*a] > 0) {
            let found = row[a];
            findings.mark(Fact::Finds(a));
            findings.add(Fact::Found(a), found);
            findings.add(Fact::FoundSquares(a), found * found);
            for (b, &shared) in row.iter().enumerate() {
                findings.add(Fact::Shared(a, b), shared);
                findings.add(Fact::SharedSquares(a, b), shared * shared);
                findings.add(Fact::SharedTimesFound(a, b), shared * found);
                findings.add(Fact::Missed(a, b), usize::from(shared < found));
            }
        }
        Ok(())
    }

    /// By group.
    fn eliminations(&self, finder: &mut Finder<'_>, grid: &Grid) -> Result<Vec<CandidateSet>, Stop> {
        let mut found = Vec::new();
        for &technique in &self.techniques {
            found.push(ruled_out(grid, finder.find(technique, Goal::All)?));
        }
        for &family in &self.families {
            let members = self.techniques.iter().zip(&found).filter(|(technique, _)| technique.kind() == family);
            found.push(members.fold(CandidateSet::EMPTY, |all, (_, &some)| all | some));
        }
        Ok(found)
    }
}

/// A placement counts as the removal of what it displaces, so that it compares with an equivalent elimination.
fn ruled_out(grid: &Grid, sink: &Sink) -> CandidateSet {
    let displaced = sink.placements().iter().fold(*sink.removals(), |all, placed| {
        let rivals = CandidateSet::in_cell(placed.cell, DigitSet::ALL) - CandidateSet::from_iter([placed]);
        all | rivals | CandidateSet::of(placed.digit, placed.cell.peers())
    });
    displaced & *grid.all_candidates()
}

/// That one technique finds every elimination of some others.
pub(crate) struct Claim {
    pub(crate) statement: &'static str,
    pub(crate) by: Technique,
    pub(crate) about: TechniqueSet,
}

impl Claim {
    pub(crate) fn standing() -> [Self; 2] {
        use Family::{Als, Fish, Intersections, SingleDigit, Subsets, Wings};
        let of =
            |families: &[Family]| Technique::all().filter(|technique| families.contains(&technique.kind())).collect();
        [
            Self {
                statement: "Forbidding chains subsume basics, fish, colouring, wings and ALS patterns",
                by: Technique::ForbiddingChain,
                about: of(&[Intersections, Subsets, Fish, SingleDigit, Wings, Als]),
            },
            Self {
                statement: "Templates bound every single-digit pattern",
                by: Technique::TemplateDelete,
                about: TechniqueSet::of(Technique::XChain) | of(&[Intersections, Fish, SingleDigit]),
            },
        ]
    }
}

//! The share of one technique's eliminations that another also finds.

use super::counters::{Counter, Counters, Increments, Listing};
use super::last_resorts;
use super::walker::{Inspector, PathSteps, Walker};
use crate::base::meter::{Meter, Stop};
use crate::board::{CandidateSet, DigitSet, Grid};
use crate::scales::ladder::Ladder;
use crate::step::{Family, FishShape, Goal, Sink, Technique, TechniqueSet};
use crate::study::{Estimate, PairSums, Sample};
use crate::techniques::{Facts, Limits};

/// The techniques to compare. Its groups are each of them alone, and then each family taken together.
pub(crate) struct Subsumption {
    pub(crate) techniques: Vec<Technique>,
    pub(crate) families: Vec<Family>,
    pub(crate) limits: Limits,
}

impl Subsumption {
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
    pub(crate) fn share(counters: &Counters, sample: Sample, a: usize, b: usize) -> Option<Estimate> {
        let sum = |counter| counters.get(counter) as f64;
        sample.clustered_share(&PairSums {
            pairs: sum(Counter::Finds(a)),
            top: sum(Counter::Shared(a, b)),
            bottom: sum(Counter::Found(a)),
            top_squares: sum(Counter::SharedSquares(a, b)),
            bottom_squares: sum(Counter::FoundSquares(a)),
            products: sum(Counter::SharedTimesFound(a, b)),
        })
    }

    /// Positions with a single are passed over: nobody looks for patterns there, and many are degenerate.
    pub(super) fn count(
        &self,
        walker: &mut Walker,
        meter: &mut Meter,
        path: &PathSteps,
        facts: Facts<'_>,
        listing: &Listing,
        increments: &mut Increments,
    ) -> Result<(), Stop> {
        let groups = self.names().count();
        let mut shared = vec![vec![0; groups]; groups];
        for (step, (grid, _)) in path.iter().enumerate() {
            let mut inspector = walker.inspector(grid, facts, &self.limits, meter);
            if inspector.has_single()? {
                continue;
            }
            increments.mark(Counter::Positions);
            let found = self.eliminations(&mut inspector, grid)?;
            for (row, &ours) in shared.iter_mut().zip(&found).filter(|(_, ours)| !ours.is_empty()) {
                row.iter_mut().zip(&found).for_each(|(count, &theirs)| *count += (ours & theirs).len());
            }
            for counter in listing.counters() {
                if let Counter::Missed(a, b) = counter
                    && let Some(missed) = (found[a] - found[b]).iter().next()
                {
                    increments.note(counter, format!("{}<>{} before step {}", missed.cell, missed.digit, step + 1));
                }
            }
        }
        for (a, row) in shared.iter().enumerate().filter(|(a, row)| row[*a] > 0) {
            let found = row[a];
            increments.mark(Counter::Finds(a));
            increments.add(Counter::Found(a), found);
            increments.add(Counter::FoundSquares(a), found * found);
            for (b, &shared) in row.iter().enumerate() {
                increments.add(Counter::Shared(a, b), shared);
                increments.add(Counter::SharedSquares(a, b), shared * shared);
                increments.add(Counter::SharedTimesFound(a, b), shared * found);
                increments.add(Counter::Missed(a, b), usize::from(shared < found));
            }
        }
        Ok(())
    }

    /// By group.
    fn eliminations(&self, inspector: &mut Inspector<'_>, grid: &Grid) -> Result<Vec<CandidateSet>, Stop> {
        let mut found = Vec::new();
        for &technique in &self.techniques {
            found.push(ruled_out(grid, inspector.find(technique, Goal::All)?));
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

//! Forcing chains and nets: verities and contradictions, read off the [`Outcomes`] of all assumptions.

pub(super) mod kraken;
mod outcomes;
mod replay;
pub(super) mod tridagon;

use self::outcomes::{Conclusions, OpenUnits, Outcomes};
use self::replay::{Assertion, Method, Replay};
use crate::base::meter::{Meter, Stop};
use crate::board::{CellSet, DigitSet};
use crate::step::patterns::forcing::{Cases, Forcing};
use crate::step::{Deduction, Family, Scan, Sink, Technique};
use crate::techniques::index::{ALL_NODES, GROUPED, Mark, MarkSet, NumberedGrid, Revision, accelerated_if_narrow};
use crate::techniques::{Context, Workspace, numbered};

/// Cases, one of which holds, and what they agree on.
#[derive(Clone, Copy, Debug)]
struct Premise<const W: usize> {
    kind: PremiseKind,
    /// The candidates assumed true in turn. A binary premise also assumes its one candidate false.
    assumed: MarkSet<W>,
    agreed: Conclusions<W>,
}

/// [`Cases`] in few bytes.
#[derive(Clone, Copy, Debug)]
enum PremiseKind {
    Constraint(usize),
    Binary,
    Rectangle(usize),
}

#[derive(Debug, Default)]
pub(super) struct ForcingBuffers<const W: usize> {
    units: OpenUnits<W>,
    units_revision: Revision,
    /// By method, then by the truth of the assumptions.
    outcomes: [[(Revision, Outcomes<W>); 2]; 3],
    premises: Vec<Premise<W>>,
    /// Corners, digits and extras.
    rectangles: Vec<(CellSet, DigitSet, MarkSet<W>)>,
}

impl<const W: usize> ForcingBuffers<W> {
    /// They must be up to date.
    #[inline(always)]
    fn outcomes(&self, method: Method, truth: bool) -> &Outcomes<W> {
        &self.outcomes[method as usize][usize::from(truth)].1
    }
}

impl<const W: usize> Workspace<W> {
    /// Also readies the graph for a [`Replay`] of chains.
    fn update_outcomes(
        &mut self,
        position: &NumberedGrid<'_, W>,
        (method, truth): (Method, bool),
        by_assumption: bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        if method != Method::Nets {
            let kinds = if method == Method::Chains { ALL_NODES } else { GROUPED };
            self.update_graph(position, kinds, meter)?;
        }
        let Self { forcing: ForcingBuffers { units, units_revision, outcomes, .. }, graph, sweep, .. } = self;
        let is_stale = |revision: &mut Revision| std::mem::replace(revision, position.revision) != position.revision;
        if is_stale(units_revision) {
            accelerated_if_narrow!(position.isa, units.rebuild(position));
        }
        let (revision, outcomes) = &mut outcomes[method as usize][usize::from(truth)];
        let ticks = match (is_stale(revision), method) {
            (false, _) => 0,
            (true, Method::Nets) => 2 * outcomes.follow_nets(position, units, MarkSet::EMPTY, truth),
            (true, _) => {
                graph.ticks()
                    * accelerated_if_narrow!(
                        position.isa,
                        outcomes.follow_chains(position, (graph, sweep), units, truth)
                    )
            }
        };
        if by_assumption {
            accelerated_if_narrow!(position.isa, outcomes.transpose());
        }
        meter.tick(ticks)
    }
}

/// The ids that a search may report.
struct ForcingIds {
    contradiction: Option<Technique>,
    verity: Option<Technique>,
}

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    numbered!(search, technique, cx, sink)
}

fn search<const W: usize>(
    technique: Technique,
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    let is_net = technique.kind() == Family::ForcingNets;
    let methods = if is_net { &[Method::Nets] } else { Method::of_chains(position.limits) };
    methods.iter().try_for_each(|&method| find_by(method, technique, position, workspace, meter, sink))
}

fn find_by<const W: usize>(
    method: Method,
    technique: Technique,
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    let is_contradiction =
        |id: &Technique| matches!(id, Technique::ForcingChainContradiction | Technique::ForcingNetContradiction);
    let members = technique.members().iter().copied();
    let ids = ForcingIds {
        contradiction: members.clone().find(is_contradiction),
        verity: members.clone().find(|id| !is_contradiction(id)),
    };
    let on_rectangles = technique.assumes_uniqueness();
    for truth in if on_rectangles { &[true][..] } else { &[true, false] } {
        workspace.update_outcomes(position, (method, *truth), ids.verity.is_some(), meter)?;
    }
    let buffers = &mut workspace.forcing;
    buffers.rectangles.clear();
    if on_rectangles {
        position.for_each_rectangle(|corners, digits, extras| {
            buffers.rectangles.extend((!extras.is_empty()).then_some((corners, digits, extras)));
        });
        buffers.rectangles.sort_unstable_by_key(|&(corners, digits, extras)| (extras.len(), corners, digits));
    }
    let mut done = Conclusions::default();
    // A case that fails supports any conclusion, but proofs in which every case reaches it are plainer.
    for trusts_failures in [false, true] {
        let buffers = &mut workspace.forcing;
        buffers.premises.clear();
        let mut found = Conclusions::default();
        if ids.verity.is_some() {
            let all = Conclusions::both(position.numbering.all());
            found = accelerated_if_narrow!(
                position.isa,
                buffers.list_premises(method, on_rectangles, trusts_failures, all)
            );
            meter.tick(3)?;
        }
        let refuted = ids.contradiction.map_or_else(Conclusions::default, |_| Conclusions {
            removed: buffers.outcomes(method, true).refuted,
            placed: buffers.outcomes(method, false).refuted,
        });
        let found = found.or(refuted).without(done);
        done = done.or(found);
        for claim in Assertion::each_of(found) {
            report(&ids, method, (position, workspace), claim, refuted, sink)?;
        }
    }
    Ok(())
}

impl<const W: usize> ForcingBuffers<W> {
    /// Lists the premises that conclude something, and returns all that they conclude.
    #[inline(always)]
    fn list_premises(
        &mut self,
        method: Method,
        on_rectangles: bool,
        trusts_failures: bool,
        all: Conclusions<W>,
    ) -> Conclusions<W> {
        let [(_, if_false), (_, if_true)] = &self.outcomes[method as usize];
        let failed = |outcomes: &Outcomes<W>| if trusts_failures { outcomes.refuted } else { MarkSet::EMPTY };
        let mut found = Conclusions::default();
        let units = if on_rectangles { &[][..] } else { &self.units.units };
        let units = units.iter().enumerate().map(|(at, unit)| (PremiseKind::Constraint(at), unit.1));
        let rectangles = self.rectangles.iter().enumerate().map(|(at, cases)| (PremiseKind::Rectangle(at), cases.2));
        let binary = if on_rectangles { MarkSet::EMPTY } else { all.placed };
        let binary = binary.into_iter().map(|mark| (PremiseKind::Binary, MarkSet::of(mark)));
        for (kind, assumed) in units.chain(rectangles).chain(binary) {
            let mut agreed = all.without(found);
            for mark in assumed - failed(if_true) {
                agreed = agreed.and(if_true.of(mark));
            }
            if let (PremiseKind::Binary, Some(mark)) = (kind, (assumed - failed(if_false)).first()) {
                agreed = agreed.and(if_false.of(mark));
            }
            if !agreed.is_empty() {
                found = found.or(agreed);
                self.premises.push(Premise { kind, assumed, agreed });
            }
        }
        found
    }
}

fn report<const W: usize>(
    ids: &ForcingIds,
    method: Method,
    (position, workspace): (&NumberedGrid<'_, W>, &mut Workspace<W>),
    claim: Assertion,
    refuted: Conclusions<W>,
    sink: &mut Sink,
) -> Scan {
    let Workspace { forcing: buffers, graph, als, .. } = workspace;
    let includes = |conclusions: Conclusions<W>| claim.marks_of(conclusions).contains(claim.mark);
    if let Some(technique) = ids.contradiction.filter(|_| includes(refuted)) {
        return sink.report(claim.deduction(technique, position), || {
            let branch = Replay::new(position, graph, als, method).branch(claim.opposite(), None);
            Forcing { cases: Cases::Opposite, branches: vec![branch] }
        });
    }
    let premise = buffers.premises.iter().find(|premise| includes(premise.agreed));
    let (Some(technique), Some(premise)) = (ids.verity, premise) else { return Ok(()) };
    sink.report(claim.deduction(technique, position), || {
        let (cases, truths): (_, &[bool]) = match premise.kind {
            PremiseKind::Constraint(at) => (Cases::Constraint(buffers.units.units[at].0), &[true]),
            PremiseKind::Rectangle(at) => {
                (Cases::Rectangle(buffers.rectangles[at].0, buffers.rectangles[at].1), &[true])
            }
            PremiseKind::Binary => (Cases::Binary, &[true, false]),
        };
        let mut replay = Replay::new(position, graph, als, method);
        let assumptions = |mark: Mark| truths.iter().map(move |&holds| Assertion { mark, holds });
        let branches = premise.assumed.into_iter().flat_map(assumptions).map(|case| replay.branch(case, Some(claim)));
        Forcing { cases, branches: branches.collect() }
    })
}

impl Assertion {
    /// Placements come first.
    fn each_of<const W: usize>(conclusions: Conclusions<W>) -> impl Iterator<Item = Self> {
        let both = [(conclusions.placed, true), (conclusions.removed, false)].into_iter();
        both.flat_map(|(marks, holds)| marks.into_iter().map(move |mark| Self { mark, holds }))
    }

    fn marks_of<const W: usize>(self, conclusions: Conclusions<W>) -> MarkSet<W> {
        if self.holds { conclusions.placed } else { conclusions.removed }
    }

    fn deduction<const W: usize>(self, technique: Technique, position: &NumberedGrid<'_, W>) -> Deduction {
        let candidate = position.numbering.candidate(self.mark);
        match self.holds {
            true => Deduction::place(technique, candidate),
            false => Deduction::remove(technique, [candidate].into_iter().collect()),
        }
    }
}

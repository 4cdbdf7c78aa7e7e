//! Forcing chains and nets in which the guardians of a tridagon serve as the candidates of a cell do.

use super::outcomes::{Conclusions, Outcomes};
use super::replay::{Assertion, Method, Replay};
use crate::base::meter::Meter;
use crate::step::patterns::forcing::{Cases, Constraint, Forcing};
use crate::step::patterns::guardians::{Tridagon, TridagonForcing};
use crate::step::{Scan, Sink, Technique};
use crate::techniques::guardians::tridagon::list_lasting;
use crate::techniques::index::MarkSet;
use crate::techniques::index::NumberedGrid;
use crate::techniques::{Context, Workspace, numbered};

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let mut tridagons = Vec::new();
    list_lasting(cx.grid, cx.meter, &mut tridagons)?;
    if tridagons.is_empty() {
        return Ok(());
    }
    numbered!(search, (technique, &tridagons), cx, sink)
}

fn search<const W: usize>(
    (technique, tridagons): (Technique, &[Tridagon]),
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    let numbering = position.numbering;
    let guardians_of = |tridagon: &Tridagon| {
        let marks = tridagon.guardians.iter().map(|guardian| numbering.mark(guardian.cell, guardian.digit));
        marks.fold(MarkSet::EMPTY, |all, mark| all | MarkSet::of(mark))
    };
    let mut done = Conclusions::default();
    // A branch from each guardian. One that fails agrees with anything.
    for &method in Method::of_chains(position.limits).iter().chain(&[Method::Nets]) {
        workspace.update_outcomes(position, (method, true), true, meter)?;
        let Workspace { forcing, graph, als, .. } = workspace;
        for &tridagon in tridagons {
            meter.tick(1)?;
            let (guardians, outcomes) = (guardians_of(&tridagon), forcing.outcomes(method, true));
            let wanted = Conclusions::both(numbering.all()).without(done);
            let agreed =
                (guardians - outcomes.refuted).into_iter().fold(wanted, |all, mark| all.and(outcomes.of(mark)));
            done = done.or(agreed);
            for claim in Assertion::each_of(agreed) {
                sink.report(claim.deduction(technique, position), || {
                    let mut replay = Replay::new(position, graph, als, method);
                    let branch = |mark| replay.branch(Assertion { mark, holds: true }, Some(claim));
                    let branches = guardians.into_iter().map(branch).collect();
                    TridagonForcing {
                        tridagon,
                        forcing: Forcing { cases: Cases::Constraint(Constraint::Guardians), branches },
                    }
                })?;
            }
        }
    }
    // Nets that place the last guardian like a single, where plain nets refute nothing.
    workspace.update_outcomes(position, (Method::Nets, false), false, meter)?;
    let Workspace { forcing, graph, als, .. } = workspace;
    let mut outcomes = Outcomes::default();
    for &tridagon in tridagons {
        let guardians = guardians_of(&tridagon);
        let mut refuted = [MarkSet::EMPTY; 2];
        for truth in [false, true] {
            meter.tick(2 * outcomes.follow_nets(position, &forcing.units, guardians, truth))?;
            refuted[usize::from(truth)] = outcomes.refuted - forcing.outcomes(Method::Nets, truth).refuted;
        }
        for claim in Assertion::each_of(Conclusions { placed: refuted[0], removed: refuted[1] }) {
            sink.report(claim.deduction(technique, position), || {
                let mut replay = Replay::new(position, graph, als, Method::Nets);
                replay.guardians = guardians;
                let branches = vec![replay.branch(claim.opposite(), None)];
                TridagonForcing { tridagon, forcing: Forcing { cases: Cases::Opposite, branches } }
            })?;
        }
    }
    Ok(())
}

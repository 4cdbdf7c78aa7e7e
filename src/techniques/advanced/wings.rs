//! The Y-wing styles: chains of three strong links, named by which are bivalue cells and which conjugate pairs.

use super::graph::{Graph, Kinds, NodeId, Source, Strong};
use super::lanes::Lanes;
use super::{Position, Workspace, accelerated};
use crate::base::meter::Meter;
use crate::board::DigitSet;
use crate::step::advanced::Chain;
use crate::step::{Deduction, Flow, Sink, Technique};

/// Indexes for the two kinds of strong link.
const CELL: usize = 0;
const PAIR: usize = 1;

fn kind(link: &Strong) -> usize {
    if link.source == Source::Cell { CELL } else { PAIR }
}

/// By node and kind of link: the targets of the nodes that are one strong link away, and of those that are a weak
/// link and a strong link away.
#[derive(Debug, Default)]
pub(super) struct Reach<const W: usize> {
    near: Vec<[Lanes<W>; 2]>,
    far: Vec<[Lanes<W>; 2]>,
}

impl<const W: usize> Reach<W> {
    #[inline(always)]
    fn rebuild(&mut self, graph: &Graph<W>) {
        for table in [&mut self.near, &mut self.far] {
            table.clear();
            table.resize(graph.nodes.len(), [Lanes::EMPTY; 2]);
        }
        for link in &graph.strong {
            self.near[link.from as usize][kind(link)] |= graph.targets(link.to);
            self.near[link.to as usize][kind(link)] |= graph.targets(link.from);
        }
        for &[one, other] in &graph.weak {
            for kind in [CELL, PAIR] {
                self.far[one as usize][kind] |= self.near[other as usize][kind];
                self.far[other as usize][kind] |= self.near[one as usize][kind];
            }
        }
    }
}

pub(super) fn find<const W: usize>(
    technique: Technique,
    position: &Position<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Flow {
    workspace.update_graph(position, Kinds::CANDIDATES, meter)?;
    let Workspace { graph, wings, als, .. } = workspace;
    let reach = wings.get(position.revision, |reach| accelerated!(position.isa, reach.rebuild(graph)));
    let styles: &[[usize; 3]] = match technique {
        Technique::MWing => &[[CELL, PAIR, PAIR]],
        Technique::SWing => &[[PAIR, CELL, PAIR]],
        Technique::LWing => &[[PAIR, PAIR, PAIR]],
        _ => &[[CELL, CELL, PAIR], [CELL, PAIR, PAIR]],
    };
    for &[first, second, third] in styles {
        for index in 0..graph.strong.len() {
            let link = graph.strong[index];
            for middle in [link, link.reversed()] {
                let far = |node: NodeId, kind: usize| reach.far[node as usize][kind];
                if kind(&link) != second || !far(middle.from, first).intersects(far(middle.to, third)) {
                    continue;
                }
                graph.index_neighbours();
                for left in links_beyond(graph, middle.from, first).map(Strong::reversed) {
                    for right in links_beyond(graph, middle.to, third) {
                        let (links, numbering) = ([left, middle, right], position.numbering);
                        let removals = graph.targets(left.from) & graph.targets(right.to);
                        if !removals.is_empty() && has_name(technique, position, graph, links) {
                            sink.report(Deduction::remove(technique, numbering.candidates(removals)), || {
                                let links = links.map(|link| graph.describe(numbering, als, link)).to_vec();
                                Chain { links, closed: false }.into()
                            })?;
                        }
                    }
                }
            }
        }
    }
    Ok(())
}

/// The strong links of a kind that start one weak link from `node`.
fn links_beyond<const W: usize>(graph: &Graph<W>, node: NodeId, wanted: usize) -> impl Iterator<Item = Strong> {
    let links = graph.weak_from.of(node).iter().flat_map(|&next| graph.strong_from.of(next));
    links.copied().filter(move |link| kind(link) == wanted)
}

/// Whether links of the right kinds also have six different candidates, and the digits that the name asks for.
fn has_name<const W: usize>(name: Technique, position: &Position<'_, W>, graph: &Graph<W>, links: [Strong; 3]) -> bool {
    let [left, middle, right] = links;
    let nodes = [left.from, left.to, middle.from, middle.to, right.from, right.to];
    let digits = nodes.map(|node| position.numbering.candidate(graph.first_member(node)).digit);
    let suits = match name {
        Technique::MWing => digits[0] == digits[5],
        Technique::HWing => kind(&middle) == CELL || digits[0] != digits[5],
        Technique::LWing => digits.into_iter().collect::<DigitSet>().len() > 1,
        _ => true,
    };
    suits && (1..6).all(|at| !nodes[..at].contains(&nodes[at]))
}

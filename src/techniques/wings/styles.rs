//! The Y-wing styles: chains of three strong links, named by which are bivalue cells and which conjugate pairs.

use crate::base::meter::Meter;
use crate::board::DigitSet;
use crate::step::patterns::chains::Chain;
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::index::{
    CANDIDATES, Graph, LinkSource, MarkSet, NodeId, NumberedGrid, Strong, accelerated_if_narrow,
};
use crate::techniques::{Context, Workspace, numbered};

/// Indexes for the two kinds of strong link.
const CELL: usize = 0;
const PAIR: usize = 1;

fn kind(link: &Strong) -> usize {
    if link.source == LinkSource::Cell { CELL } else { PAIR }
}

/// By node and kind of link: the targets of the nodes that are one strong link away, and of those that are a weak
/// link and a strong link away.
#[derive(Debug, Default)]
pub(crate) struct WingReach<const W: usize> {
    near: Vec<[MarkSet<W>; 2]>,
    far: Vec<[MarkSet<W>; 2]>,
}

impl<const W: usize> WingReach<W> {
    #[inline(always)]
    fn rebuild(&mut self, graph: &Graph<W>) {
        for table in [&mut self.near, &mut self.far] {
            table.clear();
            table.resize(graph.nodes.len(), [MarkSet::EMPTY; 2]);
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

/// A style spells its links: V for a bivalue cell and L for a conjugate pair.
pub(crate) fn find(technique: Technique, styles: &[&[u8; 3]], cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    numbered!(search, (technique, styles), cx, sink)
}

fn search<const W: usize>(
    (technique, styles): (Technique, &[&[u8; 3]]),
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    workspace.update_graph(position, CANDIDATES, meter)?;
    let Workspace { graph, wings, als, .. } = workspace;
    let reach = wings.get(position.revision, |reach| accelerated_if_narrow!(position.isa, reach.rebuild(graph)));
    for style in styles {
        let [first, second, third] = style.map(|letter| if letter == b'V' { CELL } else { PAIR });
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
                                Chain { links, closed: false }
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
fn has_name<const W: usize>(
    name: Technique,
    position: &NumberedGrid<'_, W>,
    graph: &Graph<W>,
    links: [Strong; 3],
) -> bool {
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

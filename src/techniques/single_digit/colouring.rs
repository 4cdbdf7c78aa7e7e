//! Simple colouring and multi-colouring.

use arrayvec::ArrayVec;

use crate::board::{CellSet, Digit};
use crate::step::patterns::single_digit::{Cluster, ColourRule, Colouring};
use crate::step::{Deduction, Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::{Places, accelerated};

/// A cluster, and the cells that see each of its colours.
#[derive(Clone, Copy)]
struct Painted {
    colours: Cluster,
    seeing: [CellSet; 2],
}

impl Painted {
    fn both_ways(self) -> [Self; 2] {
        let Self { colours: [a, b], seeing: [sees_a, sees_b] } = self;
        [self, Self { colours: [b, a], seeing: [sees_b, sees_a] }]
    }
}

#[inline(always)]
fn paint(places: &Places, digit: Digit) -> ArrayVec<Painted, 27> {
    let mut pairs: ArrayVec<_, 27> =
        places.conjugate_houses(digit).iter().map(|house| places.pair(house, digit)).collect();
    let mut clusters = ArrayVec::new();
    while let Some(seed) = pairs.pop_at(0) {
        let mut colours = seed.map(CellSet::of);
        let mut unused = usize::MAX;
        while pairs.len() < unused {
            unused = pairs.len();
            pairs.retain(|&mut [a, b]| {
                let painted = colours[0] | colours[1];
                let (old, new) = if painted.contains(a) { (a, b) } else { (b, a) };
                if painted.contains(old) && !painted.contains(new) {
                    colours[usize::from(colours[0].contains(old))].insert(new);
                }
                !painted.contains(old)
            });
        }
        let seeing = colours.map(|colour| colour.iter().fold(CellSet::EMPTY, |seeing, cell| seeing | cell.peers()));
        clusters.push(Painted { colours, seeing });
    }
    clusters
}

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    accelerated!(cx.scratch.isa, {
        for digit in cx.digits_with_targets() {
            let positions = cx.grid.positions(digit);
            let clusters = paint(cx.places(), digit);
            let mut report = |cluster: Painted, rule, struck: CellSet| {
                if struck.is_empty() {
                    return Ok(());
                }
                let proof = || Colouring { digit, cluster: cluster.colours, rule };
                sink.report(Deduction::remove_digit(technique, digit, struck), proof)
            };
            for (index, &cluster) in clusters.iter().enumerate() {
                if technique == Technique::SimpleColouring {
                    for a in cluster.both_ways().into_iter().filter(|a| a.colours[0].intersects(a.seeing[0])) {
                        report(a, ColourRule::Wrap, a.colours[0])?;
                    }
                    let outside = positions - cluster.colours[0] - cluster.colours[1];
                    report(cluster, ColourRule::Trap, outside & cluster.seeing[0] & cluster.seeing[1])?;
                    continue;
                }
                for (_, &other) in clusters.iter().enumerate().filter(|&(other, _)| other != index) {
                    for a in cluster.both_ways() {
                        if other.seeing.iter().all(|&seeing| a.colours[0].intersects(seeing)) {
                            report(a, ColourRule::Clash(other.colours), a.colours[0])?;
                        }
                        for b in other.both_ways().into_iter().filter(|b| a.colours[0].intersects(b.seeing[0])) {
                            report(a, ColourRule::Bridge(b.colours), positions & a.seeing[1] & b.seeing[1])?;
                        }
                    }
                }
            }
        }
        Ok(())
    })
}

//! Chains, almost locked sets, exclusion, forcing chains and kraken fish.
//!
//! These finders number the candidates of the position and give each a bit, or lane. One vector operation then takes a
//! step for every target, or every assumption, at once. That tells what can be concluded; only then does a scalar
//! search pick out an instance.

mod als;
mod als_index;
mod chain_rules;
mod chains;
mod choices;
mod conflicts;
mod exclusion;
mod forcing;
mod graph;
mod kraken;
mod lanes;
mod links;
mod numbering;
mod outcomes;
mod rectangles;
mod remote_pair;
mod replay;
mod sue_de_coq;
#[cfg(test)]
mod tests;
mod walk;
mod wings;

use als_index::{ANY_SIZE, AlsIndex};
use graph::{Graph, Kinds, Sweep};
use lanes::{Lanes, NARROW, WIDE};
use numbering::Numbering;

use super::places::Places;
use super::{Context, Lazy, Limits, Revision};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch};
use crate::board::{Digit, DigitSet, Grid};
use crate::step::{Family, Flow, Sink, Technique, Uniqueness};

/// Runs an `#[inline(always)]` call with the processor's vector and bit instructions. The rare wide positions go
/// without, which spares a quarter of the code.
macro_rules! accelerated {
    ($isa:expr, $call:expr) => {
        if const { W == $crate::techniques::advanced::lanes::NARROW } {
            $crate::base::simd::dispatch!($isa, _simd => $call)
        } else {
            $call
        }
    };
}
use accelerated;

/// Indexes and buffers.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    narrow: Option<Box<Engine<NARROW>>>,
    wide: Option<Box<Engine<WIDE>>>,
}

#[derive(Debug, Default)]
struct Engine<const W: usize> {
    numbering: Lazy<Numbering<W>>,
    workspace: Workspace<W>,
}

/// What every finder here reads.
struct Position<'a, const W: usize> {
    grid: &'a Grid,
    numbering: &'a Numbering<W>,
    places: &'a Places,
    limits: &'a Limits,
    uniqueness: Uniqueness,
    revision: Revision,
    isa: Isa,
}

#[derive(Debug, Default)]
struct Workspace<const W: usize> {
    als: AlsIndex<W>,
    /// The position, and the size of the largest sets in the index.
    als_built_for: (Revision, u32),
    partners: als::Partners,
    graph: Graph<W>,
    sweep: Sweep<W>,
    chains: chains::Buffers<W>,
    wings: Lazy<wings::Reach<W>>,
    exclusion: conflicts::Conflicts<W>,
    forcing: forcing::Buffers<W>,
    /// For any finder to use within one call.
    table: Vec<Lanes<W>>,
}

impl<const W: usize> Workspace<W> {
    fn update_als(&mut self, position: &Position<'_, W>, largest: u32, meter: &mut Meter) -> Result<(), Stop> {
        if self.als_built_for.0 != position.revision || self.als_built_for.1 < largest {
            self.als_built_for = (position.revision, largest);
            self.partners.clear();
            dispatch!(position.isa, simd => self.als.rebuild(simd, position.grid, position.numbering, largest));
        }
        meter.tick(1 + self.als.sets.len() as u64 / 16)
    }

    fn update_graph(&mut self, position: &Position<'_, W>, kinds: Kinds, meter: &mut Meter) -> Result<(), Stop> {
        if kinds.als {
            self.update_als(position, ANY_SIZE, meter)?;
        }
        self.graph.update(position, &self.als, kinds);
        meter.tick(2 * self.graph.ticks())
    }
}

pub(super) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
    let digits = match technique {
        Technique::RemotePair => return remote_pair::find(cx, sink),
        Technique::SueDeCoq => return sue_de_coq::find(cx, sink),
        Technique::XChain => Digit::all().filter(|&digit| !cx.single_digit_targets(digit).is_empty()).collect(),
        _ => DigitSet::ALL,
    };
    if digits.is_empty() {
        return Ok(());
    }
    let scratch = &mut cx.scratch.advanced;
    if cx.grid.all_candidates().len() <= Lanes::<NARROW>::CAPACITY {
        let mut engine = scratch.narrow.take().unwrap_or_default();
        let flow = engine.find(technique, digits, cx, sink);
        cx.scratch.advanced.narrow = Some(engine);
        flow
    } else {
        let mut engine = scratch.wide.take().unwrap_or_default();
        let flow = engine.find(technique, digits, cx, sink);
        cx.scratch.advanced.wide = Some(engine);
        flow
    }
}

impl<const W: usize> Engine<W> {
    fn find(&mut self, technique: Technique, digits: DigitSet, cx: &mut Context<'_>, sink: &mut Sink) -> Flow {
        use Technique::{AlsXyWing, AlsXz, DeathBlossom, HWing, LWing, MWing, SWing, WxyzWing};
        let (grid, isa, revision) = (cx.grid, cx.scratch.isa, cx.revision);
        let numbering = self.numbering.get(revision, |numbering| accelerated!(isa, numbering.rebuild(grid)));
        let (limits, uniqueness) = (cx.limits, cx.uniqueness);
        let (places, meter) = cx.places_and_meter();
        let position = &Position { grid, numbering, places, limits, uniqueness, revision, isa };
        let workspace = &mut self.workspace;
        match (technique, technique.kind()) {
            (MWing | SWing | LWing | HWing, _) => wings::find(technique, position, workspace, meter, sink),
            (WxyzWing | AlsXz | AlsXyWing | DeathBlossom, _) => als::find(technique, position, workspace, meter, sink),
            (_, Family::Chains | Family::Als) => chains::find(technique, digits, position, workspace, meter, sink),
            (_, Family::Exclusion) => exclusion::find(technique, position, workspace, meter, sink),
            (_, Family::Kraken) => kraken::find(technique, position, workspace, meter, sink),
            (_, Family::ForcingChains | Family::ForcingNets) => {
                forcing::find(technique, position, workspace, meter, sink)
            }
            _ => Ok(()),
        }
    }
}

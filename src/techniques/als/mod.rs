//! ALS-XZ, the WXYZ-wing, the ALS-XY-wing and the death blossom.

pub(super) mod sue_de_coq;

use arrayvec::ArrayVec;

use crate::base::meter::{Meter, Stop};
use crate::board::{Cell, Digit, DigitSet};
use crate::step::patterns::als::{AlsSequence, Blossom};
use crate::step::{Deduction, Pattern, Scan, Sink, Technique};
use crate::techniques::index::{
    ANY_SIZE, Als, AlsIndex, AlsMask, CHUNK, Mark, MarkSet, Memberships, NumberedGrid, accelerated_if_narrow,
};
use crate::techniques::{Context, Workspace, numbered};

/// By chunk and then occurrence of a digit: the sets in which that digit is restricted to it.
#[derive(Debug, Default)]
pub(super) struct Partners(Vec<AlsMask>);

impl Partners {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn update<const W: usize>(&mut self, index: &mut AlsIndex<W>, memberships: &mut Memberships) {
        index.index_targets();
        if !self.0.is_empty() {
            return;
        }
        let occurrences = &index.occurrences[..];
        let members = memberships.list(occurrences.len(), |at| occurrences[at].members);
        self.0.resize(index.chunks().len() * occurrences.len(), AlsMask::ALL);
        for chunk in index.chunks() {
            let partners = &mut self.0[chunk * occurrences.len()..];
            for &[occurrence, mark] in members {
                partners[occurrence as usize] &= index.targeted_by(mark as usize, chunk);
            }
        }
    }
}

struct AlsSearch<'a, const W: usize> {
    technique: Technique,
    position: &'a NumberedGrid<'a, W>,
    index: &'a AlsIndex<W>,
    partners: &'a Partners,
    /// By occurrence or by candidate: what is removed beyond it, if it is true.
    beyond: &'a mut Vec<MarkSet<W>>,
    memberships: &'a mut Memberships,
    removed: MarkSet<W>,
    meter: &'a mut Meter,
    sink: &'a mut Sink,
}

#[derive(Clone, Copy)]
pub(super) enum AlsShape {
    Pair,
    XyWing,
    Blossom,
}

pub(super) fn find(technique: Technique, shape: AlsShape, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    numbered!(search, (technique, shape), cx, sink)
}

fn search<const W: usize>(
    (technique, shape): (Technique, AlsShape),
    position: &NumberedGrid<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Scan {
    workspace.update_als(position, if technique == Technique::WxyzWing { 3 } else { ANY_SIZE }, meter)?;
    let Workspace { als: index, partners, table: beyond, memberships, .. } = workspace;
    let isa = position.isa;
    accelerated_if_narrow!(isa, partners.update(index, memberships));
    let mut search =
        AlsSearch { technique, position, index, partners, beyond, memberships, removed: MarkSet::EMPTY, meter, sink };
    match shape {
        AlsShape::XyWing => accelerated_if_narrow!(isa, search.xy_wings()),
        AlsShape::Blossom => accelerated_if_narrow!(isa, search.blossoms()),
        AlsShape::Pair => accelerated_if_narrow!(isa, search.pairs()),
    }
}

impl<'a, const W: usize> AlsSearch<'a, W> {
    #[inline(always)]
    fn partners(&self, occurrence: usize, chunk: usize) -> AlsMask {
        self.partners.0[chunk * self.index.occurrences.len() + occurrence]
    }

    #[inline(always)]
    fn of_digit(&self, digit: Digit) -> MarkSet<W> {
        self.position.numbering.of_digit[digit]
    }

    #[inline(always)]
    fn may_meet(&self, one: &Als<W>, other: &Als<W>) -> bool {
        self.position.limits.als_overlap || !one.members.intersects(other.members)
    }

    fn report<P: Pattern>(&mut self, removals: MarkSet<W>, proof: impl FnOnce() -> P) -> Scan {
        self.removed |= removals;
        self.sink.report(Deduction::remove(self.technique, self.position.numbering.candidates(removals)), proof)
    }

    /// Pairs each set with the earlier ones, so that small sets come first.
    #[inline(always)]
    fn pairs(&mut self) -> Scan {
        let (sets, is_wing) = (&self.index.sets, self.technique == Technique::WxyzWing);
        let bivalue_cells = sets.partition_point(|set| set.digits.len() == 2);
        for (at, set) in sets.iter().enumerate() {
            if set.exposed.len() < 2 || (is_wing && set.digits.len() != 4) {
                continue;
            }
            let end = if is_wing { bivalue_cells } else { at };
            for chunk in 0..end.div_ceil(CHUNK) {
                let earlier = AlsMask::below((end - chunk * CHUNK).min(CHUNK));
                // The sets that share a target with this one: on some digit, on two digits, and on each.
                let (mut sharing, mut sharing_two, mut sharing_on) =
                    (AlsMask::EMPTY, AlsMask::EMPTY, [AlsMask::EMPTY; 9]);
                for mark in set.targets - self.removed {
                    let (digit, sets) =
                        (self.position.numbering.candidate(mark).digit, self.index.targeted_by(mark, chunk));
                    sharing_two |= (sharing - sharing_on[digit]) & sets;
                    sharing_on[digit] |= sets;
                    sharing |= sets;
                }
                let (mut linked, mut useful) = (AlsMask::EMPTY, AlsMask::EMPTY);
                for digit in set.exposed {
                    let partners = self.partners(set.occurrence(digit), chunk);
                    useful |= partners & (linked | sharing_two | (sharing - sharing_on[digit]));
                    linked |= partners;
                }
                for other in useful & earlier {
                    self.pair(CHUNK * chunk + other, set)?;
                }
            }
        }
        Ok(self.meter.tick(sets.len() as u64 / 32)?)
    }

    #[inline(always)]
    fn pair(&mut self, partner: usize, other: &Als<W>) -> Scan {
        let one = &self.index.sets[partner];
        if !self.may_meet(one, other) {
            return Ok(());
        }
        let mut restricted = DigitSet::EMPTY;
        for digit in other.exposed & one.exposed {
            let is_restricted = self.partners(other.occurrence(digit), partner / CHUNK).contains(partner % CHUNK);
            restricted |= DigitSet::from_bits(u16::from(is_restricted) << digit.index());
        }
        let (mut restricted, common) = (restricted.iter(), one.targets & other.targets);
        let Some(x) = restricted.next() else { return Ok(()) };
        let numbering = self.position.numbering;
        let proof = |second| {
            let sets = [one, other].map(|set| set.described(numbering)).to_vec();
            AlsSequence { sets, restricted: vec![x], second }
        };
        let Some(y) = restricted.next() else {
            return self.report(common - self.of_digit(x), || proof(None));
        };
        let mut removals = common | ((one.targets | other.targets) - self.of_digit(x) - self.of_digit(y));
        if !self.position.limits.als_overlap {
            removals -= one.members | other.members;
        }
        if removals.is_subset_of(self.removed) {
            return Ok(());
        }
        self.report(removals, || proof(Some(y)))
    }

    /// The targets of some sets, except on the digit of `mark`.
    #[inline(always)]
    fn targets_of(&self, sets: impl Fn(usize) -> AlsMask, mark: Mark) -> MarkSet<W> {
        let mut targets = MarkSet::EMPTY;
        for chunk in self.index.chunks() {
            for at in sets(chunk) {
                targets |= self.index.sets[CHUNK * chunk + at].targets;
            }
        }
        targets - self.of_digit(self.position.numbering.candidate(mark).digit)
    }

    #[inline(always)]
    fn xy_wings(&mut self) -> Scan {
        let (sets, occurrences) = (&self.index.sets[..], &self.index.occurrences[..]);
        self.beyond.clear();
        self.beyond.resize(occurrences.len(), MarkSet::EMPTY);
        let beyond = &mut self.beyond[..];
        for chunk in self.index.chunks() {
            let partners = &self.partners.0[chunk * occurrences.len()..];
            for &[occurrence, set] in self.memberships.list(occurrences.len(), |at| partners[at]) {
                beyond[occurrence as usize] |= sets[CHUNK * chunk + set as usize].targets;
            }
        }
        for (beyond, &digit) in beyond.iter_mut().zip(&self.index.digits) {
            *beyond -= self.position.numbering.of_digit[digit];
        }
        self.meter.tick(self.beyond.len() as u64 / 32)?;
        for pivot in &self.index.sets {
            let mut earlier = (DigitSet::EMPTY, MarkSet::EMPTY);
            for y in pivot.exposed {
                let beyond_y = self.beyond[pivot.occurrence(y)];
                if (beyond_y - self.removed).intersects(earlier.1) {
                    for x in earlier.0 {
                        for target in (beyond_y & self.beyond[pivot.occurrence(x)]) - self.removed {
                            self.xy_wing(pivot, [x, y], target)?;
                        }
                    }
                }
                earlier = (earlier.0.with(y), earlier.1 | beyond_y);
            }
        }
        Ok(())
    }

    fn xy_wing(&mut self, pivot: &Als<W>, [x, y]: [Digit; 2], target: Mark) -> Scan {
        let (index, numbering, this) = (self.index, self.position.numbering, &*self);
        let pincers = |digit| {
            let sets = move |chunk| this.partners(pivot.occurrence(digit), chunk) & index.targeted_by(target, chunk);
            index.select(sets).filter(|set| this.may_meet(set, pivot))
        };
        let found = pincers(x).find_map(|one| {
            let other = pincers(y).find(|other| other.members != one.members && self.may_meet(one, other))?;
            Some((one, other))
        });
        let found = found.map(|(one, other)| (*one, *other));
        self.meter.tick(1)?;
        let Some((one, other)) = &found else { return Ok(()) };
        self.report((one.targets & other.targets) - self.of_digit(x) - self.of_digit(y), || {
            let sets = [one, pivot, other].map(|set| set.described(numbering)).to_vec();
            AlsSequence { sets, restricted: vec![x, y], second: None }
        })
    }

    #[inline(always)]
    fn blossoms(&mut self) -> Scan {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        for stem in grid.open().iter().filter(|&cell| grid.candidates(cell).len() > 1) {
            let mut common = numbering.all() - self.removed;
            for mark in numbering.in_cell[stem] {
                if !common.is_empty() {
                    common &= self.targets_of(|chunk| self.index.targeted_by(mark, chunk), mark);
                }
            }
            for target in common {
                let mut petals = ArrayVec::new();
                if !self.removed.contains(target) && self.choose_petals(stem, target, &mut petals)? {
                    let removals = petals.iter().fold(common, |common, (_, petal)| common & petal.targets);
                    self.report(removals, || {
                        let petals = petals.iter().map(|&(digit, petal)| (digit, petal.described(numbering))).collect();
                        Blossom { stem, petals }
                    })?;
                }
            }
        }
        Ok(self.meter.tick(4)?)
    }

    /// Finds petals that `target` sees for the remaining digits of the stem. It backtracks only if they may not overlap.
    fn choose_petals(
        &mut self,
        stem: Cell,
        target: Mark,
        petals: &mut ArrayVec<(Digit, &'a Als<W>), 9>,
    ) -> Result<bool, Stop> {
        let Some(digit) = self.position.grid.candidates(stem).iter().nth(petals.len()) else { return Ok(true) };
        self.meter.tick(1)?;
        let (index, mark) = (self.index, self.position.numbering.mark(stem, digit));
        for petal in index.select(|chunk| index.targeted_by(mark, chunk) & index.targeted_by(target, chunk)) {
            if petals.iter().all(|(_, other)| self.may_meet(other, petal)) {
                petals.push((digit, petal));
                if self.choose_petals(stem, target, petals)? {
                    return Ok(true);
                }
                petals.pop();
            }
        }
        Ok(false)
    }
}

//! ALS-XZ, the WXYZ-wing, the ALS-XY-wing and the death blossom.

use arrayvec::ArrayVec;

use super::als_index::{Als, AlsIndex};
use super::lanes::{Lane, Lanes};
use super::{Position, Workspace, accelerated};
use crate::board::{Cell, CellSet, Digit, DigitSet, bits};
use crate::meter::Meter;
use crate::step::advanced::{AlsPair, AlsSequence, Blossom};
use crate::step::{Deduction, Flow, Proof, Sink, Technique};

/// For each occurrence of a digit, a bit set of the sets in which that digit is restricted to it.
#[derive(Debug, Default)]
pub(super) struct Partners(Vec<u64>);

impl Partners {
    #[inline(always)]
    fn rebuild<const W: usize>(&mut self, index: &AlsIndex<W>) {
        self.0.clear();
        self.0.resize(index.occurrences.len() * index.words, u64::MAX);
        for (partners, occurrence) in self.0.chunks_exact_mut(index.words.max(1)).zip(&index.occurrences) {
            for lane in occurrence.members {
                partners.iter_mut().zip(index.targeted_by(lane)).for_each(|(word, targeted)| *word &= targeted);
            }
        }
    }
}

struct Search<'a, const W: usize> {
    technique: Technique,
    position: &'a Position<'a, W>,
    index: &'a AlsIndex<W>,
    partners: &'a Partners,
    /// By occurrence or by candidate: what is removed beyond it, if it is true.
    beyond: &'a mut Vec<Lanes<W>>,
    removed: Lanes<W>,
    meter: &'a mut Meter,
    sink: &'a mut Sink,
}

pub(super) fn find<const W: usize>(
    technique: Technique,
    position: &Position<'_, W>,
    workspace: &mut Workspace<W>,
    meter: &mut Meter,
    sink: &mut Sink,
) -> Flow {
    workspace.update_als(position, meter)?;
    let Workspace { als: index, partners, table: beyond, .. } = workspace;
    let isa = position.isa;
    accelerated!(isa, index.index_targets(position.numbering.len()));
    let partners = partners.get(position.revision, |partners| accelerated!(isa, partners.rebuild(index)));
    let mut search = Search { technique, position, index, partners, beyond, removed: Lanes::EMPTY, meter, sink };
    match technique {
        Technique::AlsXyWing => accelerated!(isa, search.xy_wings()),
        Technique::DeathBlossom => accelerated!(isa, search.blossoms()),
        _ => accelerated!(isa, search.pairs()),
    }
}

impl<'a, const W: usize> Search<'a, W> {
    #[inline(always)]
    fn partners(&self, occurrence: usize) -> &'a [u64] {
        &self.partners.0[occurrence * self.index.words..][..self.index.words]
    }

    #[inline(always)]
    fn of_digit(&self, digit: Digit) -> Lanes<W> {
        self.position.numbering.of_digit[digit]
    }

    #[inline(always)]
    fn may_meet(&self, one: CellSet, other: CellSet) -> bool {
        self.position.limits.als_overlap || !one.intersects(other)
    }

    fn report(&mut self, removals: Lanes<W>, proof: impl FnOnce() -> Proof) -> Flow {
        self.removed |= removals;
        self.sink.report(Deduction::remove(self.technique, self.position.numbering.candidates(removals)), proof)
    }

    /// Pairs each set with the earlier ones, so that small sets come first.
    #[inline(always)]
    fn pairs(&mut self) -> Flow {
        let (sets, is_wing) = (&self.index.sets, self.technique == Technique::WxyzWing);
        let bivalue_cells = sets.partition_point(|set| set.digits.len() == 2);
        for (at, set) in sets.iter().enumerate() {
            if set.exposed.len() < 2 || (is_wing && set.digits.len() != 4) {
                continue;
            }
            let end = if is_wing { bivalue_cells } else { at };
            for word in 0..end.div_ceil(64) {
                let earlier = u64::MAX >> (64 * (word + 1)).saturating_sub(end);
                let (mut once, mut twice) = (0, 0);
                for digit in set.exposed {
                    let partners = self.partners(set.occurrence(digit))[word] & earlier;
                    twice |= once & partners;
                    once |= partners;
                    let wanted = set.targets - self.of_digit(digit) - self.removed;
                    for other in bits(partners) {
                        if wanted.intersects(sets[64 * word + other].targets) {
                            self.pair(64 * word + other, set)?;
                        }
                    }
                }
                for other in bits(twice) {
                    self.pair(64 * word + other, set)?;
                }
            }
        }
        Ok(self.meter.tick(sets.len() as u64 / 32)?)
    }

    #[inline(always)]
    fn pair(&mut self, partner: usize, other: &Als<W>) -> Flow {
        let one = &self.index.sets[partner];
        if !self.may_meet(one.cells, other.cells) {
            return Ok(());
        }
        let mut restricted = DigitSet::EMPTY;
        for digit in other.exposed & one.exposed {
            let is_restricted = self.partners(other.occurrence(digit))[partner / 64] >> (partner % 64) & 1;
            restricted |= DigitSet::from_bits((is_restricted as u16) << digit.index());
        }
        let (mut restricted, common) = (restricted.iter(), one.targets & other.targets);
        let Some(x) = restricted.next() else { return Ok(()) };
        let sets = || [one.described(), other.described()];
        let Some(y) = restricted.next() else {
            let proof = || AlsSequence { sets: sets().to_vec(), restricted: vec![x] }.into();
            return self.report(common - self.of_digit(x), proof);
        };
        let mut removals = common | ((one.targets | other.targets) - self.of_digit(x) - self.of_digit(y));
        if !self.position.limits.als_overlap {
            removals -= self.position.numbering.in_cells(one.cells | other.cells);
        }
        if removals.is_subset_of(self.removed) {
            return Ok(());
        }
        self.report(removals, || AlsPair { sets: sets(), restricted: [x, y] }.into())
    }

    /// The targets of some sets, except on the digit of `lane`.
    #[inline(always)]
    fn targets_of(&self, sets: &[u64], lane: Lane) -> Lanes<W> {
        let mut targets = Lanes::EMPTY;
        for (word, &members) in sets.iter().enumerate() {
            for at in bits(members) {
                targets |= self.index.sets[64 * word + at].targets;
            }
        }
        targets - self.of_digit(self.position.numbering.candidate(lane).digit)
    }

    #[inline(always)]
    fn xy_wings(&mut self) -> Flow {
        self.beyond.clear();
        for (at, occurrence) in self.index.occurrences.iter().enumerate() {
            let targets = self.targets_of(self.partners(at), occurrence.members.first().unwrap_or_default());
            self.beyond.push(targets);
        }
        self.meter.tick(self.beyond.len() as u64 / 32)?;
        for pivot in &self.index.sets {
            let mut earlier = (DigitSet::EMPTY, Lanes::EMPTY);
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

    fn xy_wing(&mut self, pivot: &Als<W>, [x, y]: [Digit; 2], target: Lane) -> Flow {
        let index = self.index;
        let pincers = |digit| {
            let words = self.partners(pivot.occurrence(digit)).iter().zip(index.targeted_by(target));
            index.select(words.map(|(linked, seen)| linked & seen)).filter(|set| self.may_meet(set.cells, pivot.cells))
        };
        let found = pincers(x).find_map(|one| {
            let other = pincers(y).find(|other| other.cells != one.cells && self.may_meet(one.cells, other.cells))?;
            Some((one, other))
        });
        self.meter.tick(1)?;
        let Some((one, other)) = found else { return Ok(()) };
        self.report((one.targets & other.targets) - self.of_digit(x) - self.of_digit(y), || {
            AlsSequence { sets: [one, pivot, other].map(Als::described).to_vec(), restricted: vec![x, y] }.into()
        })
    }

    #[inline(always)]
    fn blossoms(&mut self) -> Flow {
        let (grid, numbering) = (self.position.grid, self.position.numbering);
        for stem in grid.open().iter().filter(|&cell| grid.candidates(cell).len() > 1) {
            let mut common = numbering.all() - self.removed;
            for lane in numbering.in_cell[stem] {
                if !common.is_empty() {
                    common &= self.targets_of(self.index.targeted_by(lane), lane);
                }
            }
            for target in common {
                let mut petals = ArrayVec::new();
                if !self.removed.contains(target) && self.choose_petals(stem, target, &mut petals)? {
                    let removals = petals.iter().fold(common, |common, (_, petal)| common & petal.targets);
                    self.report(removals, || {
                        let petals = petals.iter().map(|&(digit, petal)| (digit, petal.described())).collect();
                        Blossom { stem, petals }.into()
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
        target: Lane,
        petals: &mut ArrayVec<(Digit, &'a Als<W>), 9>,
    ) -> Result<bool, crate::meter::Stop> {
        let Some(digit) = self.position.grid.candidates(stem).iter().nth(petals.len()) else { return Ok(true) };
        self.meter.tick(1)?;
        let index = self.index;
        let words = index.targeted_by(self.position.numbering.lane(stem, digit)).iter().zip(index.targeted_by(target));
        for petal in index.select(words.map(|(locked, seen)| locked & seen)) {
            if petals.iter().all(|(_, other)| self.may_meet(other.cells, petal.cells)) {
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

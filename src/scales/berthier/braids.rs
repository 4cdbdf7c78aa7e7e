//! Finds the candidates that have a braid within some length.
//!
//! What a partial braid allows depends only on its set of singles, so each set is visited once: a child that takes one
//! of the singles on offer bans the earlier ones from all its descendants.
//!
//! Any k more singles are contained in k rounds that place every single not banned. So a partial braid is dropped
//! unless that many rounds reach a contradiction. If it takes all k, the bound is tight: the k singles must lie one in
//! each round, so a child bans all its siblings.
//!
//! [`Rounds`] tests 256 partial braids at once, of any targets and lengths. They come from the top of a stack, which
//! makes the search breadth first while it is small, and depth first when it is not.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};

use arrayvec::ArrayVec;

use super::rounds::{BitSlice, Rounds, TRIALS, TrialMask};
use super::variables::{Exempt, Variables};
use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, Simd, dispatch, vectorize};
use crate::board::{Candidate, bits};

/// No braid is longer, since each placement fills a cell.
pub(super) const LONGEST: usize = 81;

/// From this length on, one target's search fills the trials and is worth a thread.
pub(super) const LONG: usize = 8;

/// No position has more candidates.
const ALL_DEALT: usize = 729;

/// How many candidates a round gets through in a tick, with its share of the work on the stack.
const CANDIDATES_A_TICK: usize = 64;

/// Takes the placements of a braid: its target, and then its singles.
pub(super) type OnBraid<'a> = dyn FnMut(&[Candidate], &mut Meter) -> Result<ControlFlow<()>, Stop> + 'a;

/// One look at every target of a position. Several threads may share it.
pub(super) struct BraidLap<'a> {
    pub(super) position: &'a Variables,
    exempt: &'a Exempt,
    pub(super) length: usize,
    /// How many candidates have been dealt out.
    dealt: AtomicUsize,
}

impl<'a> BraidLap<'a> {
    pub(super) fn new(position: &'a Variables, exempt: &'a Exempt, length: usize) -> Self {
        Self { position, exempt, length, dealt: AtomicUsize::new(0) }
    }

    pub(super) fn has_targets(&self) -> bool {
        self.dealt.load(Ordering::Relaxed) < ALL_DEALT
    }
}

/// The children of a partial braid, as a run of candidates' numbers:
///
/// ```text
/// start        bans       offers.start   offers.end
/// | placements | banned   | one for each child |
/// ```
///
/// So all that a child bans lies between `bans` and its own offer. Without placements, the offers are targets.
#[derive(Clone)]
struct Siblings {
    start: usize,
    bans: usize,
    offers: Range<usize>,
}

#[derive(Default)]
struct SiblingStack {
    numbers: Vec<u16>,
    runs: Vec<Siblings>,
}

pub(super) struct BraidSearch {
    rounds: Rounds,
    stack: SiblingStack,
    /// The siblings under test, with a trial for each. Their numbers are still on the stack.
    batch: Vec<(Siblings, TrialMask)>,
    /// By trial. They are not linked, so no two are in one cell.
    offers: Vec<ArrayVec<u16, 81>>,
    /// Room for [`Self::list_offers`].
    words: Vec<(u64, u16)>,
    /// By number.
    has_braid: Vec<bool>,
}

impl Default for BraidSearch {
    fn default() -> Self {
        let (rounds, stack, batch, words, has_braid) = Default::default();
        Self { rounds, stack, batch, offers: vec![ArrayVec::new(); TRIALS], words, has_braid }
    }
}

impl BraidSearch {
    /// Reports one braid for each target that has any, until told to stop.
    pub(super) fn run(&mut self, isa: Isa, lap: &BraidLap, meter: &mut Meter, found: &mut OnBraid) -> Result<(), Stop> {
        self.rounds.load(lap.position);
        self.stack.numbers.clear();
        self.stack.runs.clear();
        self.has_braid.clear();
        self.has_braid.resize(self.rounds.candidates.len(), false);
        let end = dispatch!(isa, simd => self.search(simd, lap, meter, found));
        lap.dealt.store(ALL_DEALT, Ordering::Relaxed);
        end
    }

    fn search<S: Simd>(&mut self, simd: S, lap: &BraidLap, meter: &mut Meter, found: &mut OnBraid) -> Result<(), Stop> {
        vectorize!(simd, {
            // By the number of rounds that they are allowed.
            let mut trials = vec![BitSlice::EMPTY; lap.length];
            loop {
                self.rounds.reset();
                self.fill_batch(lap, &mut trials);
                if self.batch.is_empty() {
                    return Ok(());
                }
                let mut running = BitSlice::EMPTY;
                trials.iter().for_each(|&some| running |= some);
                let [mut complete, mut promising, mut tight] = [BitSlice::EMPTY; 3];
                for (round, spent) in trials.iter_mut().map(std::mem::take).enumerate() {
                    if round > 0 && running != BitSlice::EMPTY {
                        running = running & self.rounds.place_singles(simd, round == 1);
                    }
                    if running != BitSlice::EMPTY {
                        meter.tick(self.has_braid.len().div_ceil(CANDIDATES_A_TICK) as u64)?;
                        let sound = self.rounds.count(simd);
                        *(if round == 0 { &mut complete } else { &mut promising }) |= running - sound;
                        tight |= running & spent;
                        running = running & (sound - spent);
                    }
                }
                if self.report(complete, meter, found)?.is_break() {
                    return Ok(());
                }
                self.extend(promising, tight);
            }
        })
    }

    /// Gives the trials to siblings from the top of the stack, and then to new targets.
    #[inline(always)]
    fn fill_batch(&mut self, lap: &BraidLap, trials: &mut [BitSlice]) {
        self.batch.clear();
        let (mut used, mut may_deal) = (0, true);
        while used < TRIALS {
            let Some(top) = self.stack.runs.last_mut() else {
                // A long search takes few targets at a time, which leaves some for other threads.
                if may_deal && self.deal(lap) {
                    may_deal = lap.length < LONG || self.stack.runs.is_empty();
                    continue;
                }
                return;
            };
            let numbers = &self.stack.numbers;
            let placements = &numbers[top.start..top.bans];
            if placements.first().is_some_and(|&target| self.has_braid[usize::from(target)]) {
                self.stack.runs.pop();
                continue;
            }
            let count = top.offers.len().min(64 - used % 64);
            let offers = top.offers.end - count..top.offers.end;
            let all = TrialMask { word: used / 64, bits: u64::MAX >> (64 - count) << (used % 64) };
            trials[lap.length - 1 - placements.len()] |= all;
            placements.iter().for_each(|&placed| self.rounds.place(placed, all));
            let mut later = all;
            for &offer in &numbers[offers.clone()] {
                let own = later.bits & later.bits.wrapping_neg();
                later.bits ^= own;
                self.rounds.place(offer, TrialMask { bits: own, ..all });
                if !placements.is_empty() {
                    self.rounds.ban(offer, later);
                }
            }
            if !placements.is_empty() {
                numbers[top.bans..offers.start].iter().for_each(|&banned| self.rounds.ban(banned, all));
            }
            used += count;
            top.offers.end = offers.start;
            self.batch.push((Siblings { offers, ..*top }, all));
            if top.offers.is_empty() {
                self.stack.runs.pop();
            }
        }
    }

    /// Pushes the next targets, and tells whether any candidates were left.
    fn deal(&mut self, lap: &BraidLap) -> bool {
        let candidates = &self.rounds.candidates;
        let count = if lap.length < LONG { candidates.len() } else { 32 };
        let first = lap.dealt.fetch_add(count, Ordering::Relaxed);
        let start = self.stack.numbers.len();
        let mut offers = start..start;
        let hand = first..candidates.len().min(first + count);
        self.stack.numbers.resize(start + hand.len(), 0);
        for number in hand {
            self.stack.numbers[offers.end] = number as u16;
            offers.end += usize::from(!lap.exempt.contains(candidates[number]));
        }
        self.stack.runs.extend((!offers.is_empty()).then_some(Siblings { start, bans: start, offers }));
        first < candidates.len()
    }

    /// The trials of a batch's entry that are among some, each with the place of its offer.
    #[inline(always)]
    fn among((siblings, all): &(Siblings, TrialMask), some: BitSlice) -> impl Iterator<Item = (usize, usize)> {
        let first = all.bits.trailing_zeros() as usize;
        bits(some.0[all.word] & all.bits).map(move |bit| (64 * all.word + bit, siblings.offers.start + bit - first))
    }

    fn report(&mut self, complete: BitSlice, meter: &mut Meter, found: &mut OnBraid) -> Result<ControlFlow<()>, Stop> {
        let mut flow = ControlFlow::Continue(());
        for entry in self.batch.iter().filter(|_| complete != BitSlice::EMPTY) {
            for (_, offer) in Self::among(entry, complete) {
                let numbers = &self.stack.numbers;
                let numbers = numbers[entry.0.start..entry.0.bans].iter().chain([&numbers[offer]]);
                let mut numbers = numbers.map(|&number| usize::from(number)).peekable();
                if numbers.peek().is_some_and(|&target| !std::mem::replace(&mut self.has_braid[target], true)) {
                    let braid: ArrayVec<_, LONGEST> = numbers.map(|number| self.rounds.candidates[number]).collect();
                    if found(&braid, meter)?.is_break() {
                        flow = ControlFlow::Break(());
                    }
                }
            }
        }
        Ok(flow)
    }

    /// Turns the trials of each candidate into the candidates of each trial. A loop over the bits of a word would be
    /// mispredicted, so each sweep takes one bit from every word, and keeps the words that have more.
    #[inline(always)]
    fn list_offers(&mut self, wanted: BitSlice) {
        self.words.resize(self.rounds.offered.len(), (0, 0));
        let words = &mut self.words[..];
        for (offers, (word, &wanted)) in self.offers.as_chunks_mut::<64>().0.iter_mut().zip(wanted.0.iter().enumerate())
        {
            let mut len = 0;
            for (number, offered) in
                self.rounds.offered.iter().enumerate().take(if wanted == 0 { 0 } else { usize::MAX })
            {
                let trials = offered.0[word] & wanted;
                words[len] = (trials, number as u16);
                len += usize::from(trials != 0);
            }
            while len > 0 {
                for index in 0..std::mem::take(&mut len) {
                    let (trials, number) = words[index];
                    offers[trials.trailing_zeros() as usize % 64].push(number);
                    let rest = trials & trials.wrapping_sub(1);
                    words[len] = (rest, number);
                    len += usize::from(rest != 0);
                }
            }
        }
    }

    /// Replaces the batch, on the stack, by the children of its promising trials.
    #[inline(always)]
    fn extend(&mut self, promising: BitSlice, tight: BitSlice) {
        self.list_offers(promising);
        let SiblingStack { numbers, runs } = &mut self.stack;
        let spent = runs.last().map_or(0, |top| top.offers.end)..numbers.len();
        for entry in self.batch.iter().rev() {
            let parent = &entry.0;
            for (trial, offer) in Self::among(entry, promising) {
                let start = numbers.len() - spent.len();
                numbers.extend_from_within(parent.start..parent.bans);
                numbers.push(numbers[offer]);
                let bans = numbers.len() - spent.len();
                if parent.start < parent.bans {
                    numbers.extend_from_within(parent.bans..offer);
                }
                if tight.contains(trial) {
                    numbers.extend_from_slice(&self.offers[trial]);
                }
                let offers = numbers.len() - spent.len();
                numbers.extend_from_slice(&self.offers[trial]);
                self.offers[trial].clear();
                runs.push(Siblings { start, bans, offers: offers..numbers.len() - spent.len() });
            }
        }
        numbers.drain(spent);
    }
}

//! Finds a whip for one target.
//!
//! Order matters in a whip, so this tries sequences of singles, each in a variable that the one before has touched.
//! That every step has a left-linking candidate of its own seldom fails, and is tested only once a variable is empty.
//! The last step always has one: its variable has just lost a candidate that no earlier placement is linked to.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::variables::{MEMBERSHIPS, Membership, VARIABLES, Variables, is_open, members};
use crate::base::meter::{Meter, Stop};
use crate::board::Candidate;

/// The mask of a variable that holds a placement. It never comes down to one bit, so it offers no single.
const SETTLED: u16 = u16::MAX;

/// A placement touches at most this many variables besides its own.
const MOST_TOUCHED: usize = 28 * 3;

/// The candidates that a placement takes from a variable.
#[derive(Clone, Copy)]
struct Loss {
    variable: u16,
    bits: u16,
}

#[derive(Default)]
pub(super) struct WhipSearch {
    /// The target and the singles.
    pub(super) placements: Vec<Candidate>,
    /// After a success, the left-linking candidate of each single.
    pub(super) lefts: Vec<Option<Candidate>>,
    losses: Vec<Loss>,
    /// For each candidate, its part of `losses`. That is empty until the candidate is first placed.
    spans: Vec<Range<u32>>,
    visits: u64,
}

impl WhipSearch {
    /// Call when the position changes.
    pub(super) fn forget(&mut self) {
        self.losses.clear();
        self.spans.clear();
    }

    /// Whether the target of a braid has a whip within some length. Most often the braid's own singles make one.
    pub(super) fn run(
        &mut self,
        position: &Variables,
        braid: &[Candidate],
        length: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.spans.resize(729, 0..0);
        self.visits = 0;
        for allowed in [Some(braid), None] {
            self.placements.clear();
            if self.extend(position, &position.masks, braid[0], length - 1, allowed, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Places `latest`, and then up to `room` singles.
    fn extend(
        &mut self,
        position: &Variables,
        before: &[u16; VARIABLES],
        latest: Candidate,
        room: usize,
        allowed: Option<&[Candidate]>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.tick(u64::from(self.visits.is_multiple_of(8)))?;
        self.visits += 1;
        self.placements.push(latest);
        let losses = self.losses_of(position, latest);
        let kept = |loss: &Loss| before[usize::from(loss.variable)] & !loss.bits;
        if losses.iter().fold(false, |any, loss| any | (kept(loss) == 0)) {
            if self.choose_lefts(position) {
                return Ok(true);
            }
        } else if room > 0 {
            let (mut masks, mut narrowed, mut len) = (*before, [0; MOST_TOUCHED + 1], 0);
            for loss in losses {
                masks[usize::from(loss.variable)] = kept(loss);
                narrowed[len] = loss.variable;
                len += usize::from(!is_open(kept(loss)));
            }
            MEMBERSHIPS[latest].iter().for_each(|own| masks[usize::from(own.variable)] = SETTLED);
            let mut tried = ArrayVec::<_, MOST_TOUCHED>::new();
            for &variable in &narrowed[..len] {
                let Some(single) = members(variable, masks[usize::from(variable)]).next() else { continue };
                if !tried.contains(&single) && allowed.is_none_or(|allowed| allowed.contains(&single)) {
                    tried.push(single);
                    if self.extend(position, &masks, single, room - 1, allowed, meter)? {
                        return Ok(true);
                    }
                }
            }
        }
        self.placements.pop();
        Ok(false)
    }

    /// What a placement takes from the variables that it is not in.
    #[inline]
    fn losses_of(&mut self, position: &Variables, placed: Candidate) -> &[Loss] {
        if self.spans[placed.index()].is_empty() {
            self.list_losses(position, placed);
        }
        let Range { start, end } = self.spans[placed.index()];
        &self.losses[start as usize..end as usize]
    }

    fn list_losses(&mut self, position: &Variables, placed: Candidate) {
        let (mut lost, mut touched, mut len) = ([0; VARIABLES], [0; MOST_TOUCHED + 1], 0);
        MEMBERSHIPS[placed].iter().for_each(|own| lost[usize::from(own.variable)] = SETTLED);
        for own in &MEMBERSHIPS[placed] {
            for linked in members(own.variable, position.masks[usize::from(own.variable)] & !own.bit) {
                for &Membership { variable, bit } in &MEMBERSHIPS[linked] {
                    touched[len] = variable;
                    len += usize::from(lost[usize::from(variable)] == 0);
                    lost[usize::from(variable)] |= bit;
                }
            }
        }
        let start = self.losses.len() as u32;
        self.losses.extend(touched[..len].iter().map(|&variable| Loss { variable, bits: lost[usize::from(variable)] }));
        self.spans[placed.index()] = start..self.losses.len() as u32;
    }

    /// Matches the singles to left-linking candidates, if that can be done.
    fn choose_lefts(&mut self, position: &Variables) -> bool {
        self.lefts.clear();
        self.lefts.resize(self.placements.len() - 1, None);
        (0..self.lefts.len()).all(|step| self.assign(position, step, &mut 0))
    }

    /// Gives a step a left-linking candidate that it does not have yet, if need be by moving other steps to new ones.
    fn assign(&mut self, position: &Variables, step: usize, visited: &mut u128) -> bool {
        *visited |= 1 << step;
        let (previous, single) = (self.placements[step], self.placements[step + 1]);
        for own in &MEMBERSHIPS[single] {
            let others = members(own.variable, position.masks[usize::from(own.variable)] & !own.bit);
            let is_lost = |other| self.placements[..=step].iter().rev().any(|placed| placed.is_linked_to(other));
            if !others.clone().all(is_lost) {
                continue;
            }
            for left in others.filter(|&other| previous.is_linked_to(other)) {
                let holder = self.lefts.iter().position(|&held| held == Some(left));
                if holder.is_none_or(|holder| *visited >> holder & 1 == 0 && self.assign(position, holder, visited)) {
                    self.lefts[step] = Some(left);
                    return true;
                }
            }
        }
        false
    }
}

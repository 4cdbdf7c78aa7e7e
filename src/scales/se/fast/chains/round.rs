//! What an inner rule delivers at once, and a memo of it.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

use super::set::{IdSet, Literal};
use crate::scales::se::family::SeFamily;

/// A deduction of an inner rule.
#[derive(Clone)]
pub(super) struct InnerDeduction<const V: usize> {
    pub(super) removals: IdSet<V>,
    /// Those of these candidates that the search has erased are the parents.
    pub(super) support: IdSet<V>,
    /// Of a chain.
    pub(super) complexity: u32,
    /// A chain's part of its round's listings.
    pub(super) listing: Range<usize>,
}

/// The deductions of an inner chain family, in the order delivered.
#[derive(Clone, Default)]
pub(super) struct Round<const V: usize> {
    pub(super) deductions: Vec<InnerDeduction<V>>,
    pub(super) listings: Vec<Literal>,
}

impl<const V: usize> Round<V> {
    #[inline(always)]
    pub(super) fn removals(&self) -> IdSet<V> {
        let mut removals = IdSet::EMPTY;
        for found in &self.deductions {
            removals |= found.removals;
        }
        removals
    }
}

type RoundMap<const V: usize> = HashMap<(SeFamily, IdSet<V>), Arc<Round<V>>>;

/// Rounds by rule and working copy. An inner rule sees only the candidates that are still unknown, whatever led there.
/// Searches from related roots meet in one working copy, and so do those of successive steps.
#[derive(Default)]
pub(super) struct Rounds<const V: usize>(Mutex<RoundMap<V>>);

impl<const V: usize> Rounds<V> {
    fn lock(&self) -> MutexGuard<'_, RoundMap<V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, rule: SeFamily, unknown: IdSet<V>) -> Option<Arc<Round<V>>> {
        self.lock().get(&(rule, unknown)).cloned()
    }

    pub(super) fn insert(&self, rule: SeFamily, unknown: IdSet<V>, round: &Round<V>) -> Arc<Round<V>> {
        let round = Arc::new(round.clone());
        self.lock().insert((rule, unknown), Arc::clone(&round));
        round
    }

    /// Keeps only the rounds that some trail still holds, so the memo takes little memory of its own.
    pub(super) fn prune(&mut self) {
        self.lock().retain(|_, round| Arc::strong_count(round) > 1);
    }

    pub(super) fn clear(&mut self) {
        self.lock().clear();
    }
}

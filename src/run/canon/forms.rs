//! A set of canonical forms in 40 to 52 bytes each.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};
use sha2::{Digest, Sha256};

use crate::board::{Cell, Grid, Puzzle};

/// Tables grow one at a time, so the old and the new copy of a growing one are a small part of the whole.
const BUCKETS: usize = 64;
/// Entries are never moved: they fill pages of this many.
const PAGE: usize = 1024;

/// A form, whole, in ten-bit numbers of three cells each. One with removed candidates is too long for that, so its
/// SHA-256 digest stands for it, behind a number that no three cells give.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FormKey([u8; 34]);

impl FormKey {
    pub(super) fn new(form: &Puzzle) -> Self {
        if form.removed().is_none() {
            let triples = form.values().as_chunks::<3>().0.iter();
            return Self(pack(triples.map(|cells| cells.iter().fold(0, |sum, &cell| 10 * sum + u16::from(cell)))));
        }
        let grid = Grid::new(form);
        let number = |cell| form.get(cell).map_or(grid.candidates(cell).bits(), |digit| 512 + u16::from(digit.value()));
        let mut key = [u8::MAX; 34];
        key[2..].copy_from_slice(&Sha256::digest(pack::<102>(Cell::all().map(number))));
        Self(key)
    }
}

fn pack<const BYTES: usize>(numbers: impl Iterator<Item = u16>) -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    for (index, number) in numbers.enumerate() {
        let [low, high] = (number << (10 * index % 8)).to_le_bytes();
        bytes[10 * index / 8] |= low;
        bytes[10 * index / 8 + 1] = high;
    }
    bytes
}

/// A line number in 48 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct LineNumber([u8; 6]);

impl LineNumber {
    pub(super) fn new(number: u64) -> Self {
        let [low @ .., _, _] = number.to_le_bytes();
        Self(low)
    }

    pub(super) fn number(self) -> u64 {
        self.0.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }
}

/// Forms, each with the value that it first came with.
pub(super) struct FormSet<V> {
    hasher: DefaultHashBuilder,
    buckets: [Bucket<V>; BUCKETS],
}

struct Bucket<V> {
    /// Indexes into the pages.
    table: HashTable<u32>,
    pages: Vec<Vec<(FormKey, V)>>,
}

impl<V> Default for FormSet<V> {
    fn default() -> Self {
        Self {
            hasher: DefaultHashBuilder::default(),
            buckets: std::array::from_fn(|_| Bucket { table: HashTable::new(), pages: Vec::new() }),
        }
    }
}

impl<V: Copy> FormSet<V> {
    /// Whether the form is new.
    pub(super) fn insert(&mut self, key: &FormKey, value: V) -> bool {
        let hash = self.hasher.hash_one(key);
        let Bucket { table, pages } = &mut self.buckets[bucket_of(hash)];
        let index = table.len();
        let stored = |index: &u32| &paged(pages, *index).0;
        let rehash = |index: &u32| self.hasher.hash_one(stored(index));
        let Entry::Vacant(slot) = table.entry(hash, |index| stored(index) == key, rehash) else { return false };
        slot.insert(u32::try_from(index).expect("memory ends long before 2³⁸ forms"));
        if index.is_multiple_of(PAGE) {
            pages.push(Vec::with_capacity(PAGE));
        }
        pages[index / PAGE].push((*key, value));
        true
    }

    pub(super) fn get(&self, key: &FormKey) -> Option<V> {
        let hash = self.hasher.hash_one(key);
        let Bucket { table, pages } = &self.buckets[bucket_of(hash)];
        let index = table.find(hash, |&index| paged(pages, index).0 == *key)?;
        Some(paged(pages, *index).1)
    }
}

/// From bits that the tables do not use.
fn bucket_of(hash: u64) -> usize {
    (hash >> 40) as usize % BUCKETS
}

fn paged<T>(pages: &[Vec<T>], index: u32) -> &T {
    &pages[index as usize / PAGE][index as usize % PAGE]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Candidate, CellSet};

    #[test]
    fn grids_that_differ_in_one_digit_or_candidate_are_kept_apart() {
        let mut grids = Vec::new();
        for candidate in (0..729).map(Candidate::from_index) {
            for background in [0, 9].into_iter().filter(|&value| value != candidate.digit.value()) {
                let mut values = [background; 81];
                values[candidate.cell] = candidate.digit.value();
                grids.push(Puzzle::from_values(values));
            }
            grids.push(Puzzle::from_values([0; 81]).in_position(CellSet::EMPTY, &[candidate].into_iter().collect()));
        }
        let mut forms = FormSet::default();
        assert!(grids.iter().all(|grid| forms.insert(&FormKey::new(grid), 1)));
        assert!(grids.iter().all(|grid| !forms.insert(&FormKey::new(grid), 2)));
    }

    #[test]
    fn first_lines_survive_growth() {
        let key = |number: u64| FormKey(std::array::from_fn(|byte| number.to_le_bytes()[byte % 8]));
        let mut forms = FormSet::default();
        for number in (0..100_000).chain(0..1000) {
            forms.insert(&key(number), LineNumber::new(number << 30));
        }
        assert!((0..100_000).all(|number| forms.get(&key(number)).map(LineNumber::number) == Some(number << 30)));
        assert!(forms.get(&key(100_000)).is_none());
    }
}

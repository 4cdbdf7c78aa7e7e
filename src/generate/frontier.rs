//! The puzzles that wait for their turn in a climb.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::board::{Puzzle, Solution};
use crate::scales::depth::Resistance;
use crate::scales::se::SeRating;

/// The most puzzles in a queue. Beyond it the least promising are forgotten.
const CAPACITY: usize = 1 << 17;
/// How many of a puzzle's neighbours are judged by its ER as well as by their own resistance.
const HEIRS: usize = 4;

/// The way by which a puzzle was reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lineage {
    /// The number of the start.
    pub(super) start: u64,
    pub(super) moves: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Offspring {
    pub(super) puzzle: Puzzle,
    pub(super) solution: Solution,
    /// A seeded hash of the canonical form. Were two forms to share one, a new puzzle would be passed over; no isomorph
    /// can get through. It also breaks ties.
    pub(super) key: u128,
    pub(super) resistance: Resistance,
    pub(super) lineage: Lineage,
}

/// Resistance is cheap and rises in small steps, so it crosses the plateaus of ER. But only ER is the goal, so puzzles
/// come from two queues in turn.
#[derive(Default)]
pub(super) struct Frontier {
    seen: HashSet<u128>,
    /// The puzzles that have had their turn, which the other queue may still hold.
    taken: HashSet<u128>,
    /// By the parent's ER and then by resistance. In the second queue every ER is zero.
    queues: [BTreeMap<(SeRating, Resistance, u128), Arc<Offspring>>; 2],
    turn: usize,
}

impl Frontier {
    /// Whether no isomorph has been met before.
    pub(super) fn meet(&mut self, puzzle: &Offspring) -> bool {
        self.seen.insert(puzzle.key)
    }

    /// Adds the new ones among the neighbours of a puzzle with this ER.
    pub(super) fn add(&mut self, er: SeRating, mut neighbours: Vec<Offspring>) {
        neighbours.retain(|puzzle| self.meet(puzzle));
        neighbours.sort_by_key(|puzzle| (puzzle.resistance, puzzle.key));
        for (rank, puzzle) in neighbours.into_iter().rev().map(Arc::new).enumerate() {
            let heights = [(rank < HEIRS).then_some(er), Some(SeRating::default())];
            for (queue, height) in self.queues.iter_mut().zip(heights) {
                queue.extend(height.map(|height| ((height, puzzle.resistance, puzzle.key), Arc::clone(&puzzle))));
                if queue.len() > CAPACITY {
                    queue.pop_first();
                }
            }
        }
    }

    pub(super) fn take(&mut self) -> Option<Offspring> {
        self.turn ^= 1;
        [self.turn, self.turn ^ 1].into_iter().find_map(|queue| {
            let mut best = std::iter::from_fn(|| self.queues[queue].pop_last());
            best.find(|(_, puzzle)| self.taken.insert(puzzle.key)).map(|(_, puzzle)| Arc::unwrap_or_clone(puzzle))
        })
    }
}

//! The puzzles that wait for their turn in a climb, and those that it has met.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read, Write};

use crate::board::{CellSet, Digit, Solution};

/// The most puzzles in a queue. Beyond it the least promising are forgotten.
const CAPACITY: usize = 1 << 17;
/// How many of a puzzle's neighbours are judged by its height as well as by their own promise.
const HEIRS: usize = 4;
/// What full queues, a round and the workers take at most, in MiB.
const QUEUE_MIB: u64 = 128;

/// A puzzle that a climb has come upon.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Offspring {
    pub(super) solution: Solution,
    pub(super) givens: CellSet,
    /// A seeded hash of the canonical form. Were two forms to share one, a new puzzle would be passed over; no isomorph
    /// can get through. It also breaks ties.
    pub(super) key: u128,
    /// A cheap guess at how high it leads.
    pub(super) promise: u64,
    /// Its parent's, unless it has been measured.
    pub(super) height: u64,
    /// Whether only its neighbours are left to list.
    pub(super) is_measured: bool,
    /// The number of the start that it was reached from.
    pub(super) start: u64,
    pub(super) moves: u64,
}

/// A puzzle that has had its turn from the other queue leaves `None`.
type OffspringQueue = BTreeMap<(u64, u64, u128), Option<Box<Offspring>>>;

/// Promise rises in small steps, so it crosses the plateaus of height. But only height is the goal, so puzzles come
/// from two queues in turn.
#[derive(Debug, PartialEq)]
pub(super) struct Frontier {
    /// The keys met lately, and those before. When the first set is full it replaces the second.
    seen: [HashSet<u128>; 2],
    generation: usize,
    /// The starts and the matches, which are never forgotten.
    barred: HashSet<u128>,
    /// By height and then by promise. In the second queue every height is zero.
    queues: [OffspringQueue; 2],
    turn: usize,
}

impl Frontier {
    /// Takes at most about `mib` MiB, beside 17 to 40 bytes for each start and match.
    pub(super) fn new(mib: u64) -> Self {
        // A slot takes 17 bytes, and 7 in 8 are used. While the newer set grows it has its old half too.
        let slots = (mib.saturating_sub(QUEUE_MIB).min(1 << 20) << 20) * 2 / (5 * 17);
        let generation = usize::try_from((1_u64 << slots.max(8).ilog2()) / 8 * 7).unwrap_or(usize::MAX);
        Self { seen: Default::default(), generation, barred: HashSet::new(), queues: Default::default(), turn: 0 }
    }

    /// Whether no isomorph of it is remembered.
    fn meet(&mut self, key: u128) -> bool {
        if self.seen[0].len() >= self.generation {
            self.seen.swap(0, 1);
            self.seen[0].clear();
        }
        !self.barred.contains(&key) && !self.seen[1].contains(&key) && self.seen[0].insert(key)
    }

    /// Whether no isomorph of it has been barred before.
    pub(super) fn bar(&mut self, key: u128) -> bool {
        self.barred.insert(key)
    }

    /// The new ones among some puzzles, which are remembered from now on.
    pub(super) fn sift(&mut self, mut puzzles: Vec<Offspring>) -> Vec<Offspring> {
        puzzles.retain(|puzzle| self.meet(puzzle.key));
        puzzles
    }

    /// Adds the new ones among a puzzle's neighbours.
    pub(super) fn add(&mut self, neighbours: Vec<Offspring>) {
        let mut neighbours = self.sift(neighbours);
        neighbours.sort_by_key(|puzzle| (puzzle.promise, puzzle.key));
        for (rank, puzzle) in neighbours.into_iter().rev().enumerate() {
            for queue in usize::from(rank >= HEIRS)..2 {
                self.enqueue(queue, puzzle.clone());
            }
        }
    }

    /// Its height is no guess, so it waits by that alone.
    pub(super) fn add_measured(&mut self, puzzle: Offspring) {
        self.enqueue(0, puzzle);
    }

    fn enqueue(&mut self, queue: usize, puzzle: Offspring) {
        self.queues[queue].insert(puzzle.rank_in(queue), Some(Box::new(puzzle)));
        if self.queues[queue].len() > CAPACITY {
            self.queues[queue].pop_first();
        }
    }

    pub(super) fn take(&mut self) -> Option<Offspring> {
        self.turn ^= 1;
        [self.turn, self.turn ^ 1].into_iter().find_map(|queue| {
            let best = std::iter::from_fn(|| self.queues[queue].pop_last()).find_map(|(_, puzzle)| puzzle)?;
            self.queues[queue ^ 1].entry(best.rank_in(queue ^ 1)).and_modify(|twin| *twin = None);
            Some(*best)
        })
    }

    pub(super) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        for keys in self.seen.iter().chain([&self.barred]) {
            put(out, [keys.len() as u64])?;
            keys.iter().try_for_each(|key| out.write_all(&key.to_le_bytes()))?;
        }
        for queue in &self.queues {
            put(out, [queue.len() as u64])?;
            for (&(height, promise, key), puzzle) in queue {
                put(out, [height, promise, puzzle.is_some().into()])?;
                out.write_all(&key.to_le_bytes())?;
                puzzle.iter().try_for_each(|puzzle| puzzle.save(out))?;
            }
        }
        put(out, [self.turn as u64])
    }

    pub(super) fn load(mib: u64, input: &mut dyn Read) -> io::Result<Self> {
        let mut frontier = Self::new(mib);
        for keys in frontier.seen.iter_mut().chain([&mut frontier.barred]) {
            let [count] = get(input)?;
            for _ in 0..count {
                keys.insert(u128::from_le_bytes(bytes(input)?));
            }
        }
        for queue in &mut frontier.queues {
            let [count] = get(input)?;
            for _ in 0..count {
                let ([height, promise, is_waiting], key) = (get(input)?, u128::from_le_bytes(bytes(input)?));
                let puzzle = (is_waiting == 1).then(|| Offspring::load(input).map(Box::new));
                queue.insert((height, promise, key), puzzle.transpose()?);
            }
        }
        let [turn] = get(input)?;
        Ok(Self { turn: usize::from(turn == 1), ..frontier })
    }
}

impl Offspring {
    fn rank_in(&self, queue: usize) -> (u64, u64, u128) {
        (if queue == 0 { self.height } else { 0 }, self.promise, self.key)
    }

    pub(super) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&self.solution.0.map(Digit::value))?;
        [self.givens.bits(), self.key].iter().try_for_each(|wide| out.write_all(&wide.to_le_bytes()))?;
        put(out, [self.promise, self.height, self.is_measured.into(), self.start, self.moves])
    }

    pub(super) fn load(input: &mut dyn Read) -> io::Result<Self> {
        let solution = Solution(bytes(input)?.map(|value| Digit::new(value).unwrap_or_default()));
        let [givens, key] = [bytes(input)?, bytes(input)?].map(u128::from_le_bytes);
        let [promise, height, is_measured, start, moves] = get(input)?;
        let (givens, is_measured) = (CellSet::from_bits(givens), is_measured == 1);
        Ok(Self { solution, givens, key, promise, height, is_measured, start, moves })
    }
}

pub(super) fn put<const N: usize>(out: &mut dyn Write, numbers: [u64; N]) -> io::Result<()> {
    out.write_all(numbers.map(u64::to_le_bytes).as_flattened())
}

pub(super) fn get<const N: usize>(input: &mut dyn Read) -> io::Result<[u64; N]> {
    let mut words = [[0; 8]; N];
    input.read_exact(words.as_flattened_mut()).map(|()| words.map(u64::from_le_bytes))
}

fn bytes<const N: usize>(input: &mut dyn Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;

    fn brood(keys: std::ops::Range<u64>) -> Vec<Offspring> {
        let (puzzle, solution) = Generator::new(0).puzzle_and_solution(0);
        let (givens, height) = (puzzle.filled(), keys.start % 7);
        let one = |key: u64| Offspring {
            solution,
            givens,
            key: key.into(),
            promise: key % 5,
            height,
            is_measured: key.is_multiple_of(2),
            start: 1,
            moves: key,
        };
        keys.map(one).collect()
    }

    #[test]
    fn each_puzzle_has_one_turn_and_a_saved_frontier_comes_back_whole() {
        let mut frontier = Frontier::new(512);
        frontier.bar(3);
        (0..20).for_each(|round| frontier.add(brood(round * 5..round * 5 + 10)));
        let mut keys: Vec<_> = (0..31).map(|_| frontier.take().unwrap().key).collect();
        let mut saved = Vec::new();
        frontier.save(&mut saved).unwrap();
        assert_eq!(Frontier::load(512, &mut &saved[..]).unwrap(), frontier);
        keys.extend(std::iter::from_fn(|| frontier.take()).map(|puzzle| puzzle.key));
        keys.sort_unstable();
        assert!(keys.into_iter().eq((0..105).filter(|&key| key != 3)));
    }

    #[test]
    fn old_keys_are_forgotten_but_no_barred_one() {
        let mut frontier = Frontier { generation: 100, ..Frontier::new(512) };
        frontier.bar(0);
        assert!((1..=1000).all(|key| frontier.meet(key)));
        assert!(frontier.seen.iter().all(|keys| keys.len() <= 100));
        assert_eq!([0, 950, 1].map(|key| frontier.meet(key)), [false, false, true]);
    }
}

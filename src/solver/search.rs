//! Depth-first search that keeps every lane busy: it pops a vector of grids off one stack, sweeps them, and pushes back
//! those still alive, twice where it has to guess. New puzzles join when the stack runs low.

use super::Solutions;
use super::guess::Guess;
use super::sweep::sweep;
use crate::base::simd::{Simd, SimdBase, SimdMask, vectorize};
use crate::board::lanes::{LaneGrids, MAX_LANES, Packed, WORDS, Words, first_lanes};
use crate::board::{Puzzle, bits};

/// LaneGrids on the stack. The empty grid needs about 700. Not a power of two, whose rows would share cache sets.
const CAPACITY: usize = 1040;
/// Rounds without a new puzzle after which the search is taken to be lost in a fruitless subtree.
const PATIENCE: u32 = 3000;
/// Sweeps in a round, after which idle lanes are refilled.
const SWEEPS: u32 = 3;

/// LaneGrids by word, so that neighbours on the stack load as one vector.
#[repr(align(64))]
pub(super) struct Stack {
    words: [[u32; CAPACITY]; WORDS],
    /// Which puzzle each grid belongs to.
    owners: [u32; CAPACITY],
}

impl Stack {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { words: [[0; CAPACITY]; WORDS], owners: [0; CAPACITY] })
    }

    /// Breaks the grids of a puzzle whose answer is known, and returns the height without those on top.
    fn discard(&mut self, owner: u32, mut height: usize) -> usize {
        while height > 0 && self.owners[height - 1] == owner {
            height -= 1;
        }
        for (word, &other) in self.words[0][..height].iter_mut().zip(&self.owners) {
            *word = if other == owner { 0 } else { *word };
        }
        height
    }
}

/// Some lanes, to be stored side by side.
struct KeptLanes<S: Simd> {
    mask: S::mask32s,
    lanes: u32,
}

impl<S: Simd> KeptLanes<S> {
    #[inline(always)]
    fn new(simd: S, lanes: u32) -> Self {
        Self { mask: S::mask32s::from_bitmask(simd, lanes.into()), lanes }
    }

    /// May overwrite the whole of `out`, which is as long as a vector.
    #[inline(always)]
    fn store(&self, words: Words<S>, out: &mut [u32]) {
        if cfg!(target_arch = "aarch64") || Words::<S>::LEN > 4 {
            return words.compress(self.mask).store_slice(out);
        }
        // SSE2 has no variable shuffle, and `compress` there goes byte by byte.
        let mut next = 0;
        for (lane, &word) in words.as_slice().iter().enumerate() {
            out[next] = word;
            next += (self.lanes >> lane & 1) as usize;
        }
    }
}

/// Fills `answers`, which start as `None`, and returns the number of guesses. Lists the puzzles that it gives up on.
pub(super) fn search<S: Simd>(
    simd: S,
    stack: &mut Stack,
    puzzles: &[Puzzle],
    answers: &mut [Solutions],
    given_up: &mut Vec<u32>,
) -> u64 {
    vectorize!(simd, {
        let width = Words::<S>::LEN;
        let mut grids: LaneGrids<S> = [Words::<S>::splat(simd, 0); WORDS];
        let (mut height, mut admitted, mut patience, mut guesses) = (0, 0, PATIENCE, 0);
        loop {
            if patience == 0 || height > CAPACITY - 2 * MAX_LANES {
                given_up.extend(&stack.owners[..height]);
                height = 0;
            }
            while height < width && admitted < puzzles.len() {
                for (row, word) in stack.words.iter_mut().zip(Packed::new(&puzzles[admitted]).0) {
                    row[height] = word;
                }
                stack.owners[height] = admitted as u32;
                (height, admitted, patience) = (height + 1, admitted + 1, PATIENCE);
            }
            if height == 0 {
                return guesses;
            }
            patience -= 1;

            let count = height.min(width);
            height -= count;
            for (words, row) in grids.iter_mut().zip(&stack.words) {
                *words = Words::<S>::from_slice(simd, &row[height..height + width]);
            }
            let owners = Words::<S>::from_slice(simd, &stack.owners[height..height + width]);

            let mut alive = first_lanes(count);
            let mut sweeps = 0;
            let status = loop {
                let status = sweep(simd, &mut grids);
                sweeps += 1;
                alive &= !status.broken;
                let moving = alive & !(status.filled | status.unchanged);
                if moving == 0 || sweeps >= SWEEPS && 2 * count > width {
                    break status;
                }
            };
            for lane in bits(alive & status.filled) {
                let owner = owners.as_slice()[lane];
                let answer = &mut answers[owner as usize];
                if matches!(answer, Solutions::None) {
                    *answer = Solutions::Unique(Packed::from_lane::<S>(&grids, lane).solution());
                } else {
                    *answer = Solutions::Multiple;
                    alive &= !(owners.simd_eq(owner).to_bitmask() as u32);
                    height = stack.discard(owner, height);
                }
            }
            alive &= !status.filled;
            if alive == 0 {
                continue;
            }

            let stalled = alive & status.unchanged;
            let kept = KeptLanes::new(simd, alive);
            let middle = height + alive.count_ones() as usize;
            kept.store(owners, &mut stack.owners[height..height + width]);
            if stalled == 0 {
                for (&words, row) in grids.iter().zip(&mut stack.words) {
                    kept.store(words, &mut row[height..height + width]);
                }
            } else {
                let split = KeptLanes::new(simd, stalled);
                let guess = Guess::choose(simd, &grids, split.mask);
                split.store(owners, &mut stack.owners[middle..middle + width]);
                for (index, (&words, row)) in grids.iter().zip(&mut stack.words).enumerate() {
                    let [without, with] = guess.branches(index, words);
                    kept.store(without, &mut row[height..height + width]);
                    split.store(with, &mut row[middle..middle + width]);
                }
            }
            guesses += u64::from(stalled.count_ones());
            height = middle + stalled.count_ones() as usize;
        }
    })
}

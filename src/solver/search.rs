//! Depth-first search that keeps every lane busy: it pops a vector of grids off one stack, sweeps them, and pushes back
//! those still alive, twice where it has to guess. New puzzles join when the stack runs low.
//!
//! A grid is split only once sweeps leave it unchanged, on a cell that depends on that grid alone. So a puzzle has one
//! tree of guesses. The number of lanes and the other puzzles decide only the order in which it is searched.

use super::guess::Guess;
use super::sweep::sweep;
use crate::base::simd::{Simd, SimdBase, SimdMask, vectorize};
use crate::board::bits;
use crate::board::lanes::{LaneGrids, MAX_LANES, Packed, WORDS, Words, first_lanes};

/// Grids on the stack. The empty grid needs about 700. Not a power of two, whose rows would share cache sets.
const CAPACITY: usize = 1040;
/// Guesses without a new puzzle or a solution after which the search is taken to be lost in a fruitless subtree.
const PATIENCE: u64 = 20_000;
/// The search never gives up on a lone puzzle whose whole tree has no more guesses: each adds one grid to the stack.
pub(super) const SMALL_TREE: u32 = (CAPACITY - 2 * MAX_LANES - 1) as u32;
/// Sweeps in a round, after which idle lanes are refilled.
const SWEEPS: u32 = 3;

/// Feeds a search with grids, each under a number of its choice, its owner, and is told what becomes of them.
pub(super) trait Visitor {
    /// Asked whenever a lane is free, also after it has had none.
    fn next(&mut self) -> Option<(u32, Packed)>;

    /// Tells whether the owner has enough solutions. Even so, it may get some more of the same round.
    fn solution(&mut self, owner: u32, grid: &Packed) -> bool;

    /// Part of the owner's tree is left out. It may be told several times, and also when it had enough.
    fn give_up(&mut self, owner: u32);

    /// Some lanes, a bit for each, are about to be split.
    fn guess(&mut self, _owners: &[u32], _lanes: u32) {}
}

/// Grids by word, so that neighbours on the stack load as one vector.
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

/// Uses at most `lanes` lanes, and returns the number of guesses.
pub(super) fn search<S: Simd>(simd: S, stack: &mut Stack, lanes: usize, visitor: &mut (impl Visitor + ?Sized)) -> u64 {
    vectorize!(simd, {
        let width = Words::<S>::LEN;
        let lanes = lanes.min(width);
        let mut grids: LaneGrids<S> = [Words::<S>::splat(simd, 0); WORDS];
        let (mut height, mut guesses, mut last_progress) = (0, 0, 0);
        loop {
            if guesses - last_progress > PATIENCE || height > CAPACITY - 2 * MAX_LANES {
                stack.owners[..height].iter().for_each(|&owner| visitor.give_up(owner));
                height = 0;
            }
            while height < lanes
                && let Some((owner, grid)) = visitor.next()
            {
                for (row, word) in stack.words.iter_mut().zip(grid.0) {
                    row[height] = word;
                }
                stack.owners[height] = owner;
                (height, last_progress) = (height + 1, guesses);
            }
            if height == 0 {
                return guesses;
            }

            let count = height.min(lanes);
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
                if moving == 0 || sweeps >= SWEEPS && 2 * count > lanes {
                    break status;
                }
            };
            for lane in bits(alive & status.filled) {
                let owner = owners.as_slice()[lane];
                last_progress = guesses;
                if visitor.solution(owner, &Packed::from_lane::<S>(&grids, lane)) {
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
                visitor.guess(owners.as_slice(), stalled);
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

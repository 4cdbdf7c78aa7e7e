//! Times each puzzle, by writing it to a program and waiting for the answer.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::reply::{LONGEST_LINE, Reply};
use crate::scales::Scale;
use crate::study::profile::TimedPuzzle;

/// So many of the slowest puzzles are asked twice more, since a single time may be the scheduler's doing.
const DOUBTED: usize = 100;
/// So many of each band are too. An easy band's slowest are seldom among the slowest of all.
const DOUBTED_IN_A_BAND: usize = 20;

/// The indices of the puzzles to ask again.
fn doubted<B: Ord>(times: &[u64], band: impl Fn(usize) -> B) -> Vec<usize> {
    let mut slowest: Vec<_> = (0..times.len()).collect();
    slowest.sort_unstable_by_key(|&index| std::cmp::Reverse(times[index]));
    let (mut rank, mut ranks) = (0, BTreeMap::new());
    slowest.retain(|&index| {
        let rank_in_band = ranks.entry(band(index)).or_insert(0);
        (rank, *rank_in_band) = (rank + 1, *rank_in_band + 1);
        rank <= DOUBTED || *rank_in_band <= DOUBTED_IN_A_BAND
    });
    slowest
}

pub(super) struct Dialogue {
    scale: Option<Scale>,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The last reply, if a later line may still belong to it.
    unfinished: Option<Reply>,
    /// How many answers have come, for whoever watches.
    answered: Arc<AtomicUsize>,
}

impl Dialogue {
    pub(super) fn new(
        scale: Option<Scale>,
        input: ChildStdin,
        output: ChildStdout,
        answered: Arc<AtomicUsize>,
    ) -> Self {
        Self { scale, input, output: BufReader::new(output), unfinished: None, answered }
    }

    /// The nanoseconds of each puzzle, unless the program ends first. The `opening` waits out its start-up.
    pub(super) fn hold(mut self, opening: &str, cases: &[TimedPuzzle]) -> Option<Vec<u64>> {
        self.ask(opening, true)?;
        let mut ask = |case: &TimedPuzzle| self.ask(&format!("{}\n", case.puzzle), case.solution.is_some());
        let mut times: Vec<_> = cases.iter().map(&mut ask).collect::<Option<_>>()?;
        for _ in 0..2 {
            for index in doubted(&times, |index| cases[index].band) {
                times[index] = times[index].min(ask(&cases[index])?);
            }
        }
        Some(times)
    }

    fn ask(&mut self, puzzle: &str, is_proper: bool) -> Option<u64> {
        let (mut line, began) = (Vec::with_capacity(256), Instant::now());
        self.input.write_all(puzzle.as_bytes()).ok()?;
        loop {
            line.clear();
            self.output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
            let nanos = began.elapsed().as_nanos() as u64;
            let Some(reply) = Reply::read(self.scale, &String::from_utf8_lossy(&line)) else { continue };
            if !self.unfinished.take().is_some_and(|last| last.goes_on_in(&reply)) {
                self.unfinished = (!is_proper).then_some(reply);
                self.answered.fetch_add(1, Ordering::Relaxed);
                return Some(nanos);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowest_of_an_easy_band_are_doubted_too() {
        let times = Vec::from_iter(0..400);
        assert!(doubted(&times, |index| index / 200).into_iter().eq((180..200).chain(300..400).rev()));
    }
}

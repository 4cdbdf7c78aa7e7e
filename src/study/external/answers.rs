//! Matches a program's answers to the puzzles, and checks them.
//!
//! An answer that repeats its puzzle, or that is some puzzle's solution, is an *anchor*: it belongs to that puzzle
//! wherever it stands. The other answers are loose. Those after an anchor go to the puzzles after it that have none,
//! in order. If there are too few or too many, the gaps are put where the most answers come out right.

use std::cmp::Reverse;
use std::io::{self, BufRead, Read};

use xxhash_rust::xxh3::xxh3_64;

use super::reply::{LONGEST_LINE, Reply};
use crate::board::{Cell, Puzzle};
use crate::scales::Scale;
use crate::study::profile::{Hardness, TimedPuzzle};

/// How many mistakes of each kind are named.
const MOST_EXAMPLES: usize = 5;
/// Past this many comparisons, gaps are simply put at the end.
const MOST_COMPARISONS: usize = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    Different,
    Missing,
    /// A true solution of a puzzle that has many, with no word of the others.
    TakenForUnique,
}

impl Mistake {
    pub(crate) const ALL: [Self; 3] = [Self::Different, Self::Missing, Self::TakenForUnique];

    pub(crate) fn name(self) -> &'static str {
        ["different", "missing", "taken for unique"][self as usize]
    }
}

/// A puzzle, by its index, that did not get the right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MissedPuzzle {
    pub(crate) case: usize,
    pub(crate) mistake: Mistake,
    pub(crate) given: String,
    pub(crate) expected: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Agreement {
    /// The same solution, ER, level or depth.
    pub(crate) agreed: u64,
    /// Also the same EP and ED, or score, as far as they are given.
    pub(crate) identical: u64,
    /// By [`Mistake`].
    pub(crate) mistakes: [u64; 3],
    pub(crate) surplus: u64,
    /// The first few of each kind, in the order of the puzzles.
    pub(crate) examples: Vec<MissedPuzzle>,
}

/// How well a reply suits a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Wrong,
    /// Wrong, but it keeps the givens.
    Plausible,
    OneOfMany,
    Agreed,
    Identical,
}

impl Fit {
    fn of(reply: &Reply, expected: &Reply, case: &TimedPuzzle) -> Self {
        let is_denied = reply.defect.is_some() && !reply.is_doubtful;
        if expected.defect.is_some() && reply.defect == expected.defect {
            return Self::Identical;
        }
        if expected.defect.is_none() && !is_denied && reply.figures.first() == expected.figures.first() {
            let is_same = reply.figures.iter().zip(&expected.figures).all(|(theirs, ours)| theirs == ours);
            return if is_same { Self::Identical } else { Self::Agreed };
        }
        let Some(grid) = reply.figures.first().filter(|grid| keeps_givens(grid, &case.puzzle)) else {
            return Self::Wrong;
        };
        let is_valid = || grid.parse::<Puzzle>().is_ok_and(|grid| grid.clash().is_none());
        if case.hardness == Hardness::ManySolutions && !is_denied && is_valid() {
            Self::OneOfMany
        } else {
            Self::Plausible
        }
    }
}

fn keeps_givens(grid: &str, puzzle: &Puzzle) -> bool {
    let keeps = |cell: Cell| [0, grid.as_bytes()[cell.index()] - b'0'].contains(&puzzle.values()[cell.index()]);
    grid.len() == 81 && Cell::all().all(keeps)
}

/// The puzzles of a contest, and the means to find one by its text or its solution.
pub(super) struct AnswerKey<'a> {
    scale: Option<Scale>,
    cases: &'a [TimedPuzzle],
    /// Hashes of the grids, each with the index of its puzzle. It is sorted.
    grids: Vec<(u64, usize)>,
}

/// One reading of a program's output.
struct Scoresheet {
    agreement: Agreement,
    is_answered: Vec<bool>,
}

impl<'a> AnswerKey<'a> {
    pub(super) fn new(scale: Option<Scale>, cases: &'a [TimedPuzzle]) -> Self {
        let mut grids = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let solution = case.solution.filter(|_| scale.is_none()).map(|solution| solution.ascii());
            grids.extend([case.puzzle.ascii()].into_iter().chain(solution).map(|grid| (xxh3_64(&grid), index)));
        }
        grids.sort_unstable();
        Self { scale, cases, grids }
    }

    pub(super) fn check(&self, mut output: impl BufRead) -> io::Result<Agreement> {
        let mut scores = Scoresheet { agreement: Agreement::default(), is_answered: vec![false; self.cases.len()] };
        // Each run of loose replies, with the index after its anchor.
        let mut runs: Vec<(usize, Vec<Reply>)> = vec![(0, Vec::new())];
        // A reply waits for the next line, which may complete it.
        let (mut held, mut line, mut loose) = (None::<Reply>, Vec::new(), 0);
        loop {
            line.clear();
            let is_over = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0;
            let next = Reply::read(self.scale, &String::from_utf8_lossy(&line));
            if next.is_none() && !is_over {
                continue;
            }
            if let Some(mut reply) = std::mem::replace(&mut held, next) {
                let (start, run) = runs.last_mut().expect("there is always a run");
                let anchor = self.anchor(&reply, *start, run.len(), &scores);
                if anchor.is_none_or(|index| self.cases[index].solution.is_none())
                    && let Some(rest) = held.take_if(|next| reply.goes_on_in(next))
                {
                    reply.complete_with(&rest);
                }
                match anchor {
                    Some(index) => {
                        self.mark(index, Some(&reply), &mut scores);
                        runs.pop_if(|(_, run)| run.is_empty());
                        runs.push((index + 1, Vec::new()));
                    }
                    // The bound keeps a flood of output out of memory.
                    None if reply.echo.is_none() && loose < 2 * self.cases.len() + 100 => {
                        loose += 1;
                        run.push(reply);
                    }
                    None => scores.add_surplus(&reply),
                }
            }
            if is_over {
                break;
            }
        }
        runs.iter().for_each(|(start, run)| self.place(*start, run, &mut scores));
        for index in 0..self.cases.len() {
            if !scores.is_answered[index] {
                self.mark(index, None, &mut scores);
            }
        }
        Ok(scores.agreement)
    }

    /// Of equal puzzles, the first one from `start` that has no answer, or failing that an earlier one.
    fn anchor(&self, reply: &Reply, start: usize, loose: usize, scores: &Scoresheet) -> Option<usize> {
        // A solution of a puzzle with many may well be that of another puzzle too.
        let is_due = |grid: &&String| {
            let due = self.cases.get(start + loose);
            due.is_some_and(|case| case.hardness == Hardness::ManySolutions && keeps_givens(grid, &case.puzzle))
        };
        let hash = xxh3_64(reply.echo.as_ref().or(reply.figures.first().filter(|grid| !is_due(grid)))?.as_bytes());
        [start, 0].into_iter().find_map(|from| {
            let later = &self.grids[self.grids.partition_point(|&entry| entry < (hash, from))..];
            later
                .iter()
                .take_while(|entry| entry.0 == hash)
                .map(|entry| entry.1)
                .find(|&index| !scores.is_answered[index])
        })
    }

    fn place(&self, start: usize, run: &[Reply], scores: &mut Scoresheet) {
        let free = scores.is_answered[start..].iter().take_while(|&&is_answered| !is_answered).count();
        let cases = &self.cases[start..][..if run.is_empty() { 0 } else { free }];
        let expected: Vec<_> = cases.iter().map(|case| Reply::to(self.scale, case)).collect();
        let fit = |reply: usize, case: usize| Fit::of(&run[reply], &expected[case], &cases[case]) as u32;
        if run.len() <= cases.len() {
            for (reply, case) in run.iter().zip(align(run.len(), cases.len(), fit)) {
                self.mark(start + case, Some(reply), scores);
            }
        } else {
            let chosen = align(cases.len(), run.len(), |case, reply| fit(reply, case));
            for (index, reply) in run.iter().enumerate() {
                match chosen.binary_search(&index) {
                    Ok(case) => self.mark(start + case, Some(reply), scores),
                    Err(_) => scores.add_surplus(reply),
                }
            }
        }
    }

    fn mark(&self, index: usize, reply: Option<&Reply>, Scoresheet { agreement, is_answered }: &mut Scoresheet) {
        is_answered[index] = true;
        let expected = Reply::to(self.scale, &self.cases[index]);
        let mistake = match reply.map(|reply| Fit::of(reply, &expected, &self.cases[index])) {
            Some(fit @ (Fit::Agreed | Fit::Identical)) => {
                agreement.agreed += 1;
                agreement.identical += u64::from(fit == Fit::Identical);
                return;
            }
            Some(Fit::OneOfMany) => Mistake::TakenForUnique,
            Some(_) => Mistake::Different,
            None => Mistake::Missing,
        };
        agreement.mistakes[mistake as usize] += 1;
        let (examples, given) = (&mut agreement.examples, reply.map(Reply::to_string).unwrap_or_default());
        let place = examples.partition_point(|example| example.case < index);
        examples.insert(place, MissedPuzzle { case: index, mistake, given, expected: expected.to_string() });
        if let Some(late) = (0..examples.len()).filter(|&at| examples[at].mistake == mistake).nth(MOST_EXAMPLES) {
            examples.remove(late);
        }
    }
}

impl Scoresheet {
    /// A line without a solution or rating may be a total that only looked like an answer.
    fn add_surplus(&mut self, reply: &Reply) {
        self.agreement.surplus += u64::from(!reply.figures.is_empty());
    }
}

impl Agreement {
    pub(super) fn merit(&self) -> (u64, Reverse<u64>) {
        (self.agreed, Reverse(self.surplus))
    }

    pub(super) fn skips_any(&self) -> bool {
        self.mistakes[Mistake::Missing as usize] > 0
    }

    pub(super) fn is_perfect(&self) -> bool {
        self.mistakes == [0; 3] && self.surplus == 0
    }
}

/// For each of `few` items, its place among `many`, in order and with the highest total of `fit(item, place)`. Among
/// equals the gaps come last.
fn align(few: usize, many: usize, fit: impl Fn(usize, usize) -> u32) -> Vec<usize> {
    let width = many - few + 1;
    if width == 1 || few * width > MOST_COMPARISONS {
        return (0..few).collect();
    }
    // By the number of gaps allowed so far: the best total, and for each item whether that has a gap to spare.
    let (mut best, mut spares_one) = (vec![0; width], Vec::with_capacity(few * width));
    for item in 0..few {
        for gaps in 0..width {
            let (here, earlier) = (best[gaps] + fit(item, item + gaps), gaps.checked_sub(1).map(|fewer| best[fewer]));
            spares_one.push(earlier >= Some(here));
            best[gaps] = here.max(earlier.unwrap_or(0));
        }
    }
    let (mut places, mut gaps) = (vec![0; few], width - 1);
    for item in (0..few).rev() {
        while spares_one[item * width + gaps] {
            gaps -= 1;
        }
        places[item] = item + gaps;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;
    use crate::board::CellSet;
    use crate::scales::se::SeRating;
    use crate::study::profile::HardnessBand;

    fn cases(count: u64) -> Vec<TimedPuzzle> {
        let generator = Generator::new(1);
        let case = |line: u64| {
            let (puzzle, solution) = generator.puzzle_and_solution(line);
            let hardness = Hardness::Se([SeRating::from_tenths(12 + (line * 7 % 11) as u8); 3]);
            TimedPuzzle {
                nanos: 0,
                input: 0,
                line,
                puzzle,
                solution: Some(solution),
                hardness,
                band: HardnessBand::Input(0),
            }
        };
        (0..count).map(case).collect()
    }

    /// The mistakes with their puzzles, and the surplus.
    fn check(scale: Option<Scale>, cases: &[TimedPuzzle], lines: &[String]) -> (Vec<(usize, Mistake)>, u64) {
        let agreement = AnswerKey::new(scale, cases).check(lines.join("\n").as_bytes()).unwrap();
        assert_eq!(agreement.agreed + agreement.mistakes.iter().sum::<u64>(), cases.len() as u64);
        (agreement.examples.iter().map(|example| (example.case, example.mistake)).collect(), agreement.surplus)
    }

    #[test]
    fn a_skipped_or_extra_answer_does_not_shift_the_others() {
        use Mistake::*;
        let mut cases = cases(40);
        cases[30] = cases[3].clone();
        for (scale, echoes) in [(None, false), (None, true), (Some(Scale::Se), false), (Some(Scale::Se), true)] {
            let echo = |case: &TimedPuzzle| if echoes { format!("{} ", case.puzzle) } else { String::new() };
            let right: Vec<_> = cases.iter().map(|case| format!("{}{}", echo(case), Reply::to(scale, case))).collect();
            assert_eq!(check(scale, &cases, &right), (vec![], 0));
            let mut lines = right.clone();
            lines[20] = format!("{}{}", echo(&cases[20]), if scale.is_some() { "9.9".into() } else { "1".repeat(81) });
            [39, 11, 10, 3].into_iter().for_each(|skipped| drop(lines.remove(skipped)));
            let expected = vec![(3, Missing), (10, Missing), (11, Missing), (20, Different), (39, Missing)];
            assert_eq!(check(scale, &cases, &lines), (expected, 0), "{scale:?} {echoes}");
            let mut lines = right.clone();
            lines.insert(9, right[7].clone());
            assert_eq!(check(scale, &cases, &lines), (vec![], 1), "{scale:?} {echoes}");
            let reversed: Vec<_> = right.into_iter().rev().collect();
            assert_eq!(check(scale, &cases, &reversed).0.is_empty(), echoes || scale.is_none());
        }
    }

    #[test]
    fn improper_puzzles_must_be_told_apart() {
        use Mistake::*;
        let mut cases = cases(4);
        let [first, _, _, last] = [0, 1, 2, 3].map(|index| cases[index].solution.unwrap());
        let some: CellSet = cases[3].puzzle.givens().iter().skip(1).collect();
        cases[1] = TimedPuzzle { solution: None, hardness: Hardness::NoSolution, ..cases[1].clone() };
        cases[2] = TimedPuzzle {
            solution: None,
            hardness: Hardness::ManySolutions,
            puzzle: last.puzzle(some),
            ..cases[2].clone()
        };
        for (text, expected) in [
            (format!("4\n{first}\nnone\nmultiple\n{last}"), vec![]),
            (format!("{first}\n0\n2\n{last}"), vec![]),
            (
                format!(
                    "{first}\nIt has no solution.\nThere are no solutions.\n{last}\nThere are 9 solutions.\n{last}"
                ),
                vec![],
            ),
            (format!("{first}\nunsolvable\n{last}\n{last}"), vec![(2, TakenForUnique)]),
            (
                format!("{first}\nmultiple\nnone\n{last} not unique"),
                vec![(1, Different), (2, Different), (3, Different)],
            ),
            (format!("{first}\nmultiple\n{last}"), vec![(1, Missing)]),
        ] {
            assert_eq!(check(None, &cases, std::slice::from_ref(&text)), (expected, 0), "{text}");
        }
    }
}

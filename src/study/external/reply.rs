//! Finds the answer in a line of another program's output.

use std::fmt;

use crate::scales::Scale;
use crate::scales::ladder::Level;
use crate::scales::se::SeRating;
use crate::study::profile::{Hardness, TimedPuzzle};

/// The rest of a longer line counts as another.
pub(super) const LONGEST_LINE: u64 = 1 << 16;

const NO_SOLUTION: [&str; 9] = [
    "no solution",
    "no solutions",
    "none",
    "unsolvable",
    "not solvable",
    "invalid",
    "impossible",
    "not possible",
    "unsat",
];
const MANY_SOLUTIONS: [&str; 8] =
    ["multiple", "several", "many", "more than one", "ambiguous", "not unique", "non unique", "nonunique"];

/// What a line says of a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Reply {
    /// The puzzle, if the line repeats it.
    pub(super) echo: Option<String>,
    /// The solution or main rating first, then the further figures.
    pub(super) figures: Vec<String>,
    /// That there is no solution, or that there are many.
    pub(super) defect: Option<Hardness>,
    /// Whether the defect was read from a bare number, which beside a solution may count something else.
    pub(super) is_doubtful: bool,
    /// Whether it counts solutions in words.
    is_tally: bool,
}

impl Reply {
    /// The right one.
    pub(super) fn to(scale: Option<Scale>, case: &TimedPuzzle) -> Self {
        match (scale, case.solution) {
            (None, Some(solution)) => Self { figures: vec![solution.to_string()], ..Self::default() },
            (None, None) => Self { defect: Some(case.hardness), ..Self::default() },
            (Some(_), _) => {
                let text = case.hardness.to_string();
                Self::read(scale, &text).unwrap_or_else(|| Self { figures: vec![text], ..Self::default() })
            }
        }
    }

    /// Banners, headers and totals have none. Without a scale it is a solver's.
    pub(super) fn read(scale: Option<Scale>, line: &str) -> Option<Self> {
        let echo = words(line).find(|word| is_grid(word) && !is_full(word)).map(|word| word.replace('0', "."));
        let reply = match scale {
            Some(scale) => Self { echo, figures: ratings(scale, line), ..Self::default() },
            None => Self { echo, ..Self::of_solver(line) },
        };
        (reply.defect.is_some() || !reply.figures.is_empty()).then_some(reply)
    }

    fn of_solver(line: &str) -> Self {
        let figures = Vec::from_iter(words(line).rfind(|word| is_full(word)).map(String::from));
        let words: Vec<_> = words(line).map(|word| word.trim_end_matches('.').to_lowercase()).collect();
        let sentence = format!(" {} ", words.join(" "));
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| sentence.contains(&format!(" {phrase} ")));
        let beside = |at: usize| [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| words.get(at));
        let numbers = || (0..words.len()).filter_map(|at| Some((at, words[at].parse::<u64>().ok()?)));
        // A count is labelled, or stands between colons.
        let is_count = |&(at, count): &(usize, u64)| {
            beside(at).any(|word| word == "solutions") || line.contains(&format!(":{count}:"))
        };
        let is_bare = |&(at, _): &(usize, u64)| words.len() == 1 || beside(at).any(|word| word.len() > 40);
        let (sure, doubtful) = (numbers().find(is_count), numbers().rfind(is_bare));
        let (defect, is_doubtful) = match sure.or(doubtful) {
            _ if says(&NO_SOLUTION) => (Some(Hardness::NoSolution), false),
            _ if says(&MANY_SOLUTIONS) => (Some(Hardness::ManySolutions), false),
            Some((_, 0)) => (Some(Hardness::NoSolution), sure.is_none()),
            Some((_, 2..)) => (Some(Hardness::ManySolutions), sure.is_none()),
            _ => (None, false),
        };
        Self { echo: None, figures, defect, is_doubtful, is_tally: says(&["solutions"]) }
    }

    /// Some solvers give a solution or say that there is none, and count the solutions on a line of its own. This tells
    /// whether `next` is such a line, given that this reply is not the only solution of its puzzle.
    pub(super) fn goes_on_in(&self, next: &Self) -> bool {
        let fits = self.defect.unwrap_or(Hardness::ManySolutions);
        !self.is_tally && next.is_tally && next.defect == Some(fits) && next.echo.is_none() && next.figures.is_empty()
    }

    pub(super) fn complete_with(&mut self, next: &Self) {
        (self.defect, self.is_doubtful, self.is_tally) = (next.defect, false, true);
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.defect, self.figures.first()) {
            (Some(defect), figure) if figure.is_none() || !self.is_doubtful => defect.fmt(f),
            (_, figure) => f.write_str(figure.map_or("", String::as_str)),
        }
    }
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.').filter(|word| !word.is_empty())
}

fn is_grid(word: &str) -> bool {
    word.len() == 81 && word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
}

fn is_full(word: &str) -> bool {
    is_grid(word) && !word.contains(['.', '0'])
}

fn ratings(scale: Scale, line: &str) -> Vec<String> {
    // Unless the line names its puzzle, a rating must stand alone, or a banner's version number would pass for one.
    let is_free = words(line).any(is_grid);
    let is_label = |word: &str| is_grid(word) || ["ED", "ER", scale.name()].contains(&word);
    let figures = words(line).skip_while(|word| is_free && !is_grid(word)).filter(|word| !is_label(word));
    match scale {
        Scale::Se => {
            let rating = |word: &str| word.parse::<SeRating>().ok().filter(|_| word.contains('.'));
            let ratings = figures.skip_while(|word| is_free && rating(word).is_none()).map_while(rating);
            ratings.take(3).map(|rating| rating.to_string()).collect()
        }
        Scale::Ladder => {
            let mut rest = figures.map(str::to_lowercase).skip_while(|word| is_free && Level::named(word).is_none());
            let Some(level) = rest.next().filter(|word| Level::named(word).is_some()) else { return Vec::new() };
            [level].into_iter().chain(rest.next().filter(|score| score.parse::<u32>().is_ok())).collect()
        }
        _ => match figures.collect::<Vec<_>>()[..] {
            [number] if number.parse::<u8>().is_ok() => vec![number.to_owned()],
            _ => Vec::new(),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_found_in_the_usual_forms() {
        let (puzzle, solution) = (".".repeat(80) + "1", "123456789".repeat(9));
        let [se, ladder, depth] = [Scale::Se, Scale::Ladder, Scale::Depth].map(Some);
        for (scale, line, expected) in [
            (None, format!("{puzzle}:1:{solution}\r\n"), solution.as_str()),
            (None, format!("{puzzle} 17 {solution}"), solution.as_str()),
            (None, format!("{puzzle}:2:{solution}"), "many solutions"),
            (None, format!("{puzzle}:0"), "no solution"),
            (None, format!("{puzzle} has no solution."), "no solution"),
            (None, format!("7,{puzzle},multiple,,more than one solution"), "many solutions"),
            (None, "There are 156 solutions to the puzzle.".into(), "many solutions"),
            (None, "The solution to the puzzle is unique.".into(), ""),
            (None, "Solved 300 puzzles in 2 ms".into(), ""),
            (None, puzzle.clone(), ""),
            (se, format!("{puzzle} ED=7.6/1.2/1.2"), "7.6 1.2 1.2"),
            (se, format!("4,{puzzle},ok,25,10.5,1.2,1.2,Nishio"), "10.5 1.2 1.2"),
            (se, "9.0".into(), "9.0"),
            (se, "Rater version 6.2".into(), ""),
            (ladder, format!("{puzzle} #4 Extreme (1804)"), "extreme 1804"),
            (ladder, "this one is hard".into(), ""),
            (depth, "2".into(), "2"),
            (depth, "examined: 4".into(), ""),
        ] {
            let reply = Reply::read(scale, &line).unwrap_or_default();
            assert_eq!(if scale.is_some() { reply.figures.join(" ") } else { reply.to_string() }, expected, "{line}");
        }
    }
}

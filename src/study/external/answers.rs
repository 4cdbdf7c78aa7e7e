//! Finds the answers in another program's output, and checks them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::scales::Scale;
use crate::scales::ladder::Level;
use crate::scales::se::SeRating;

/// The rest of a longer line counts as another.
const LONGEST_LINE: u64 = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Agreement {
    /// The same solution, ER, level or depth.
    pub(crate) agreed: u64,
    /// Also the same EP and ED, or score, as far as they are given.
    pub(crate) identical: u64,
    pub(crate) differing: u64,
    pub(crate) missing: u64,
    pub(crate) surplus: u64,
    /// The first puzzle with another answer, in words.
    pub(crate) example: Option<String>,
}

/// The solution or main rating first, then the further figures.
type Answer = Vec<String>;

impl Agreement {
    pub(super) fn merit(&self) -> (u64, std::cmp::Reverse<u64>) {
        (self.agreed, std::cmp::Reverse(self.surplus))
    }

    /// A program that left no file has answered nothing.
    pub(super) fn check(scale: Option<Scale>, key: &Path, answers: &Path) -> io::Result<Self> {
        let key = BufReader::new(File::open(key)?);
        match File::open(answers) {
            Ok(answers) => Self::of(scale, key, BufReader::new(answers)),
            Err(_) => Self::of(scale, key, io::empty()),
        }
    }

    /// Answers go by order. One that repeats its puzzle may skip others.
    fn of(scale: Option<Scale>, key: impl BufRead, mut output: impl BufRead) -> io::Result<Self> {
        let (mut agreement, mut key, mut bytes) = (Self::default(), key.lines(), Vec::new());
        while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
            let line = String::from_utf8_lossy(&bytes).into_owned();
            bytes.clear();
            let Some(theirs) = answer_in(scale, &line) else { continue };
            let echo =
                words(&line).find(|word| is_grid(word) && word.contains(['.', '0'])).map(|word| word.replace('0', "."));
            loop {
                let Some(entry) = key.next().transpose()? else {
                    agreement.surplus += 1;
                    break;
                };
                let (puzzle, ours) = entry.split_once('\t').unwrap_or_default();
                if echo.as_ref().is_none_or(|echo| echo == puzzle) {
                    agreement.mark(puzzle, answer_in(scale, ours).unwrap_or_else(|| vec![ours.to_owned()]), theirs);
                    break;
                }
                agreement.missing += 1;
            }
        }
        agreement.missing += key.count() as u64;
        Ok(agreement)
    }

    fn mark(&mut self, puzzle: &str, ours: Answer, theirs: Answer) {
        if ours[0] == theirs[0] {
            self.agreed += 1;
            self.identical += u64::from(ours.iter().zip(&theirs).all(|(ours, theirs)| ours == theirs));
        } else {
            self.differing += 1;
            self.example.get_or_insert_with(|| format!("{puzzle} got {}, not {}", theirs[0], ours[0]));
        }
    }
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.').filter(|word| !word.is_empty())
}

fn is_grid(word: &str) -> bool {
    word.len() == 81 && word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
}

/// Banners, headers and totals have none.
fn answer_in(scale: Option<Scale>, line: &str) -> Option<Answer> {
    // Unless the line names its puzzle, a rating must stand alone, or a banner's version number would pass for one.
    let is_label = |word: &str| is_grid(word) || ["ED", "ER"].contains(&word);
    let figures =
        || words(line).skip_while(|word| words(line).any(is_grid) && !is_grid(word)).filter(|word| !is_label(word));
    let answer: Answer = match scale {
        None => {
            words(line).rfind(|word| is_grid(word) && !word.contains(['.', '0'])).map(Into::into).into_iter().collect()
        }
        Some(Scale::Se) => {
            let is_free = words(line).any(is_grid);
            let rating = |word: &str| word.parse::<SeRating>().ok().filter(|_| word.contains('.'));
            let ratings = figures().skip_while(|word| is_free && rating(word).is_none()).map_while(rating);
            ratings.take(3).map(|rating| rating.to_string()).collect()
        }
        Some(Scale::Ladder) => {
            let is_free = words(line).any(is_grid);
            let mut rest = figures().map(str::to_lowercase).skip_while(|word| is_free && Level::named(word).is_none());
            let level = rest.next().filter(|word| Level::named(word).is_some())?;
            [level].into_iter().chain(rest.next().filter(|score| score.parse::<u32>().is_ok())).collect()
        }
        Some(scale) => match figures().filter(|&word| word != scale.name()).collect::<Vec<_>>()[..] {
            [depth] if depth.parse::<u8>().is_ok() => vec![depth.to_owned()],
            _ => Vec::new(),
        },
    };
    (!answer.is_empty()).then_some(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_found_in_the_usual_forms() {
        let (puzzle, solution) = (".".repeat(80) + "1", "123456789".repeat(9));
        let ladder = Some(Scale::Ladder);
        for (scale, line, expected) in [
            (None, format!("{puzzle}:1:{solution}\r\n"), solution.as_str()),
            (None, format!("{puzzle} has no solution"), ""),
            (Some(Scale::Se), format!("{puzzle} ED=7.6/1.2/1.2"), "7.6 1.2 1.2"),
            (Some(Scale::Se), format!("4,{puzzle},ok,25,10.5,1.2,1.2,Nishio"), "10.5 1.2 1.2"),
            (Some(Scale::Se), "9.0".into(), "9.0"),
            (Some(Scale::Se), "Rater version 6.2".into(), ""),
            (ladder, format!("{puzzle} #4 Extreme (1804)"), "extreme 1804"),
            (ladder, "this one is hard".into(), ""),
            (Some(Scale::Depth), "2".into(), "2"),
            (Some(Scale::Depth), "examined: 4".into(), ""),
        ] {
            assert_eq!(answer_in(scale, &line).unwrap_or_default().join(" "), expected, "{line}");
        }
    }

    #[test]
    fn a_skipped_puzzle_does_not_shift_the_others() {
        let [a, b, c] = ["1", "2", "3"].map(|digit| ".".repeat(80) + digit);
        let key = format!("{a}\t1.2/1.2/1.2\n{b}\t9.0/1.2/1.2\n{c}\t7.1/2.0/2.0\n");
        let output = format!("banner\n{a} ED=1.5/1.2/1.2\n{c} ED=7.1/1.2/1.2\n1.2\n");
        let agreement = Agreement::of(Some(Scale::Se), key.as_bytes(), output.as_bytes()).unwrap();
        let example = Some(format!("{a} got 1.5, not 1.2"));
        assert_eq!(agreement, Agreement { agreed: 1, identical: 0, differing: 1, missing: 1, surplus: 1, example });
    }
}

//! Whether a puzzle that is yet to be made can match.
//!
//! Most columns have few values, and some bound each other. A search gives the mentioned columns each of their values in
//! turn, and backs up as soon as the filter or one of those laws rejects the row.

use super::reach;
use crate::filter::{Decision, Filter, Known};
use crate::rater::{Column, Settings, Stage, Status};
use crate::scales::Domain;
use crate::step::{Technique, TechniqueSet};
use crate::value::Kind;

/// What holds for every puzzle without pencil marks. Singles rate 2.3 at most, and nothing else rates below 1.7.
const LAWS: [&str; 8] = [
    "ed <= ep",
    "ep <= er",
    "ed <= er",
    "er_low <= er",
    "er <= er_high",
    "er_low <= er_high",
    "depth > 0 and er > 1.5 or depth == 0 and er <= 2.3",
    "depth > 0 and backdoor > 0 or depth == 0 and backdoor == 0",
];

/// Sudoku Explainer's ratings below those of chains, in tenths, but for those that assume a unique solution.
const PATTERN_RATINGS: [u8; 22] =
    [10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44, 50, 52, 54, 62];

/// The rows to try before a filter gets the benefit of the doubt.
const ROWS: u32 = 200_000;

impl Filter {
    /// False only if it is certain that no puzzle can match that has one solution, no pencil marks and one of these
    /// numbers of clues. The settings are those of [`Selection::rater_for`](super::Selection::rater_for).
    pub(crate) fn is_possible(&self, settings: &Settings, clues: &[usize]) -> bool {
        if self.is_impossible() || reach::cut(self, &settings.ladder).is_some_and(|cut| cut.rungs().is_empty()) {
            return false;
        }
        let columns = self.columns();
        let laws = LAWS.into_iter().filter_map(|law| Self::parse(law, &[]).ok());
        let laws = laws.filter(|law| law.columns().iter().all(|column| columns.contains(column)));
        let choices = columns.iter().map(|&column| (column, values(column, settings, clues)));
        let mut choices: Vec<_> = choices.filter(|(_, values)| *values != [Known::UNKNOWN]).collect();
        choices.sort_by_key(|(_, values)| values.len());
        self.has_row(&laws.collect::<Vec<_>>(), &choices, &mut Vec::new(), &mut { ROWS })
    }

    fn has_row(
        &self,
        laws: &[Self],
        choices: &[(Column, Vec<Known<'static>>)],
        row: &mut Vec<(Column, Known<'static>)>,
        rows_left: &mut u32,
    ) -> bool {
        let Some(left) = rows_left.checked_sub(1) else { return true };
        *rows_left = left;
        let value = |wanted| row.iter().find(|(column, _)| *column == wanted).map_or(Known::UNKNOWN, |known| known.1);
        let binds = |law: &&Self| law.columns().into_iter().all(|column| value(column) != Known::Empty);
        if laws.iter().filter(binds).chain([self]).any(|filter| filter.decide(&value) == Decision::Reject) {
            return false;
        }
        let [(column, values), rest @ ..] = choices else { return true };
        values.iter().any(|&value| {
            row.push((*column, value));
            let found = self.has_row(laws, rest, row, rows_left);
            row.pop();
            found
        })
    }
}

/// Between them they hold every value that the column can have.
fn values(column: Column, settings: &Settings, clues: &[usize]) -> Vec<Known<'static>> {
    let allows = |technique: &Technique| !(settings.no_uniqueness && technique.assumes_uniqueness());
    let techniques: TechniqueSet = settings.ladder.techniques().filter(allows).collect();
    let is_limited = settings.max_er.is_some() || settings.budget.is_some() || settings.timeout.is_some();
    let can_stall = settings.has(Stage::Ladder) && !techniques.contains(Technique::BruteForce);
    let word = |word: &'static str| Known::Text(word.as_bytes());
    let steps_by = |mut asked: std::slice::Iter<'_, Technique>| {
        let some = asked.any(|&technique| techniques.contains(technique)).then_some(Known::Within(1.0, f64::INFINITY));
        [Known::Number(0.0)].into_iter().chain(some).collect()
    };
    let heading = column.heading();
    let mut values: Vec<_> = match (column, heading.name, heading.domain) {
        (Column::Count(technique), ..) => steps_by(technique.members().iter()),
        (Column::Uses(set) | Column::Needs(set), ..) => steps_by(Vec::from_iter(set.iter()).iter()),
        (Column::Solves(_), ..) => vec![Known::Number(0.0), Known::Number(1.0)],
        (_, "clues", _) => return clues.iter().map(|&clues| Known::Number(clues as f64)).collect(),
        (_, "puzzle" | "solution" | "canonical", _) => return vec![Known::UNKNOWN],
        (_, "status", _) => {
            let others = [can_stall.then_some(Status::Stuck), is_limited.then_some(Status::Limit)];
            return others.into_iter().flatten().chain([Status::Ok]).map(|status| word(status.name())).collect();
        }
        (_, "er_min", _) if !is_limited => vec![Known::Empty],
        (_, "note", _) if !is_limited && !can_stall => vec![Known::Empty],
        (_, "hardest", _) => techniques.iter().map(|technique| word(technique.id())).collect(),
        (_, "se_rule", Domain::Words(_, rules)) => {
            let assumes_uniqueness = |rule: &str| rule.starts_with("Unique") || rule.starts_with("BUG");
            rules().into_iter().filter(|rule| !(settings.no_uniqueness && assumes_uniqueness(rule))).map(word).collect()
        }
        _ if heading.kind == Kind::Tenths => {
            let uniqueness = (45..=53).chain(56..=61).filter(|_| !settings.no_uniqueness);
            let ratings = PATTERN_RATINGS.into_iter().chain(uniqueness).chain(65..=200);
            ratings.map(|tenths| Known::Number(f64::from(tenths) / 10.0)).collect()
        }
        _ if heading.kind == Kind::Flag => vec![word("true"), word("false")],
        (.., Domain::Grades(grades)) => (0..grades.len()).map(|grade| Known::Number(grade as f64)).collect(),
        (.., Domain::Numbers(low, high @ ..100.0)) => {
            (low as u8..=high as u8).map(|number| Known::Number(number.into())).collect()
        }
        _ => return vec![Known::UNKNOWN],
    };
    // Sudoku Explainer, depth and the columns that only ask a question finish every known puzzle. Other scales may not.
    let always_finishes = match column.stage() {
        Some(Stage::Ladder) => !can_stall,
        stage => matches!(
            stage,
            Some(Stage::Se | Stage::Morphs | Stage::Depth | Stage::Sets | Stage::Minimal | Stage::Backdoor)
        ),
    };
    values.extend((is_limited || !always_finishes).then_some(Known::Empty));
    values
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::filter::Selection;
    use crate::generate::Generator;
    use crate::rater::{Rated, Rater};

    fn is_possible(text: &str, no_uniqueness: bool) -> bool {
        let filter = Filter::parse(text, &[]).unwrap();
        let rater = Rater::new(Arc::new(Settings { no_uniqueness, ..Settings::default() }), None);
        filter.is_possible(Selection::rater_for(&filter, &rater).unwrap().settings(), &Vec::from_iter(17..=80))
    }

    #[test]
    fn what_no_puzzle_has_is_impossible() {
        let texts = "er == 1.3; 6.2 < er < 6.5; ed == 7.25; ep > er; ed > 5 and er < 4; status == multiple; status != ok; \
            note != ''; er_min > 0; clues == 24.5; depth == 0 and er > 3; backdoor > 0 and depth == 0; empty(er); \
            needs(xy-wing) and level == easy; er == 1.3 or ep > er; solves(basics) and not solves(basics); \
            hardest == x-wing and hardest == xy-wing; er > 2 and er != er";
        texts.split("; ").for_each(|text| assert!(!is_possible(text, false), "{text}"));
        for text in
            "uses(uniqueness); bug-plus-1 > 0; hardest == bug-plus-1; er == 4.5; se_rule == 'BUG type 1'".split("; ")
        {
            assert!(is_possible(text, false) && !is_possible(text, true), "{text}");
        }
    }

    #[test]
    fn what_some_puzzle_has_is_possible() {
        let hard = include_str!("../../../tests/data/se-ratings.tsv").lines().skip(1).step_by(4).take(90);
        let puzzles = Generator::new(8).puzzles(0..40).chain(hard.map(|row| row[..81].parse().unwrap()));
        let names = "er ep ed se_rule depth backdoor minimal level hardest clues status";
        let columns: Vec<_> =
            Column::all().filter(|column| names.split(' ').any(|name| name == column.name())).collect();
        let mut settings = Settings::default();
        columns.iter().filter_map(|column| column.stage()).for_each(|stage| settings.add(stage));
        let mut rater = Rater::new(Arc::new(settings), None);
        for puzzle in puzzles {
            let rated = Rated::new(Some(&puzzle), rater.rate(&puzzle));
            let facts = columns.iter().map(|column| format!("{} == '{}'", column.name(), column.value(&rated)));
            let text = facts.collect::<Vec<_>>().join(" and ");
            assert!(is_possible(&text, false), "{text}");
        }
    }
}

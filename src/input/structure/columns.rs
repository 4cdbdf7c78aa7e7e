//! Chooses the puzzles' column of any kind of table, from the names and from what the first rows hold.

use std::borrow::Cow;

use crate::input::MAX_RECORD;
use crate::input::block::{Answers, Outline};
use crate::input::error::{Refusal, excerpt, listed};
use crate::input::grid::Content;
use crate::input::lookout::Lookout;
use crate::input::options::ReadOptions;

/// The most columns that are told apart: as many as a spreadsheet has.
pub(super) const MAX_COLUMNS: usize = 16_384;

/// What a column's name says it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ColumnRole {
    Puzzle,
    Solution,
    /// A puzzle made from the real one, as our own output has.
    Derived,
    Unknown,
}

impl ColumnRole {
    pub(super) fn of(name: &[u8]) -> Self {
        let has = |stems| has_word(name, stems);
        if has("solution solved answer target") {
            Self::Solution
        } else if has("canon minlex") {
            Self::Derived
        } else if has("puzzle quiz question problem sudoku sukaku grid board unsolved") && !has("id no num name count")
        {
            Self::Puzzle
        } else {
            Self::Unknown
        }
    }
}

fn has_word(name: &[u8], stems: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.split(|byte| !byte.is_ascii_alphabetic())
        .any(|word| stems.split(' ').any(|stem| word.starts_with(stem.as_bytes())))
}

/// A column, and its values in the first rows.
struct ColumnSample {
    /// Empty if it has none.
    name: Vec<u8>,
    role: ColumnRole,
    /// Only those that look like grids, each with its row.
    grids: Vec<(usize, Content)>,
    has_other: bool,
}

impl ColumnSample {
    fn has(&self, wanted: fn(&Content) -> bool) -> bool {
        self.grids.iter().any(|(_, content)| wanted(content))
    }

    fn is_open(&self) -> bool {
        self.has(|content| matches!(content, Content::Open(_)))
    }

    fn has_puzzle(&self) -> bool {
        self.has(|content| content.puzzle().is_some() || *content == Content::Several)
    }

    fn is_full(&self) -> bool {
        self.has(|content| *content == Content::Full)
    }

    fn is_copy_of(&self, other: &Self) -> bool {
        let is_same = |((row, ours), (other_row, theirs)): (&(usize, Content), &(usize, Content))| {
            row == other_row && (ours == theirs || ours.puzzle().is_some() && ours.puzzle() == theirs.puzzle())
        };
        self.grids.len() == other.grids.len() && self.grids.iter().zip(&other.grids).all(is_same)
    }
}

pub(super) struct ChosenColumns {
    pub(super) puzzle: usize,
    pub(super) answer: Option<usize>,
    /// Without its header.
    pub(super) outline: Outline,
}

/// Is shown rows until it has chosen, and ignores later ones, so that the choice does not depend on how many there are.
pub(super) struct ColumnChooser<'a> {
    options: &'a ReadOptions,
    columns: Vec<ColumnSample>,
    pub(super) rows: usize,
    pub(super) choice: Option<ChosenColumns>,
}

impl<'a> ColumnChooser<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        Self { options, columns: Vec::new(), rows: 0, choice: None }
    }

    /// Gives the column's index.
    pub(super) fn add_column(&mut self, name: &[u8]) -> usize {
        let role = ColumnRole::of(name);
        self.columns.push(ColumnSample { name: name.to_vec(), role, grids: Vec::new(), has_other: false });
        self.columns.len() - 1
    }

    /// Takes values, each with the index of its column.
    pub(super) fn add_row<'t>(&mut self, row: impl Iterator<Item = (usize, Cow<'t, [u8]>)>) -> Result<(), Refusal> {
        let mut has_grid = false;
        for (index, text) in row.take_while(|_| self.choice.is_none()) {
            let (column, content) = (&mut self.columns[index], Content::of(&text[..text.len().min(MAX_RECORD)]));
            has_grid |= content.is_grid();
            column.has_other |= content == Content::Other;
            column.grids.extend(content.is_grid().then_some((self.rows, content)));
        }
        self.rows += 1;
        match has_grid.then(|| choose(&self.columns, self.options, false)) {
            // A later row may have the column.
            None | Some(Err(Refusal::UnknownColumn { .. })) => Ok(()),
            Some(choice) => choice.map(|choice| self.choice = choice),
        }
    }

    /// The choice, or `None` if more rows are needed. With `is_last` no more will come.
    pub(super) fn finish(self, is_last: bool) -> Result<Option<ChosenColumns>, Refusal> {
        if self.choice.is_none() && is_last { choose(&self.columns, self.options, true) } else { Ok(self.choice) }
    }
}

fn choose(columns: &[ColumnSample], options: &ReadOptions, is_last: bool) -> Result<Option<ChosenColumns>, Refusal> {
    let given = |flag, wanted: &Option<String>| wanted.as_deref().map(|wanted| find(columns, flag, wanted)).transpose();
    let (puzzle, answer) = (given("column", &options.column)?, given("answer", &options.answer)?);
    let Some(puzzle) = puzzle.map_or_else(|| guess(columns, answer, is_last), |at| Ok(Some(at)))? else {
        return Ok(None);
    };
    let chosen = &columns[puzzle];
    let others = |test: &dyn Fn(&ColumnSample) -> bool| {
        let is_other = |&at: &usize| at != puzzle && columns[at].role != ColumnRole::Derived && test(&columns[at]);
        (0..columns.len()).filter(is_other).collect::<Vec<_>>()
    };
    let is_named = |column: &ColumnSample| column.role == ColumnRole::Solution;
    let likely = [
        others(&|column| is_named(column) && !column.grids.is_empty()),
        others(&ColumnSample::is_full),
        others(&|column| is_named(column) && !column.has_other),
    ];
    let answer = answer.or(likely.iter().flatten().next().copied());
    // A model's first answer may be empty or garbled, so its column is known by its name too.
    let rivals = others(&|column| match column.grids.is_empty() {
        true => has_word(&column.name, "pred output response completion attempt guess answer reply"),
        false => column.is_full() || !column.is_copy_of(chosen),
    });
    let rivals = rivals.iter().filter(|&&at| Some(at) != answer && options.answer.is_none());
    let rivals = rivals.map(|&at| names(columns, [at])).collect();
    let answers = answer.map(|at| Answers { column: names(columns, [at]), others: rivals });

    let unread = others(&|column| column.has_puzzle() && !is_named(column) && !column.is_copy_of(chosen));
    let unread: Vec<_> = unread.into_iter().filter(|&at| Some(at) != answer).collect();
    let doubt = match chosen.is_full() && !chosen.has_puzzle() {
        true => Some("it begins with full grids, which may be solutions".to_owned()),
        false if is_named(chosen) => Some("its name suggests solutions".to_owned()),
        false => (!unread.is_empty()).then(|| format!("the puzzles in {} are not read", names(columns, unread))),
    };
    let warn = |doubt| {
        format!("column {} is taken for the puzzles, but {doubt}; choose with --column", names(columns, [puzzle]))
    };
    let warning = doubt.filter(|_| options.column.is_none()).map(warn);
    let is_settled = warning.is_some() || options.column.is_some() || options.answer.is_some();
    let lookout = if is_settled { Lookout::Done } else { Lookout::IN_TABLES };
    Ok(Some(ChosenColumns { puzzle, answer, outline: Outline { answers, warning, lookout, ..Outline::default() } }))
}

fn find(columns: &[ColumnSample], flag: &'static str, wanted: &str) -> Result<usize, Refusal> {
    let named = |is_same: fn(&[u8], &[u8]) -> bool| {
        columns.iter().position(|column| is_same(column.name.trim_ascii(), wanted.trim().as_bytes()))
    };
    let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let found = named(<[u8]>::eq).or_else(|| named(<[u8]>::eq_ignore_ascii_case)).or_else(numbered);
    found.ok_or_else(|| Refusal::UnknownColumn {
        flag,
        wanted: wanted.to_owned(),
        columns: names(columns, 0..columns.len()),
    })
}

fn guess(columns: &[ColumnSample], answer: Option<usize>, is_last: bool) -> Result<Option<usize>, Refusal> {
    let all = |test: &dyn Fn(&ColumnSample) -> bool| {
        (0..columns.len()).filter(|&at| Some(at) != answer && test(&columns[at])).collect::<Vec<_>>()
    };
    let may_be = |column: &ColumnSample| matches!(column.role, ColumnRole::Puzzle | ColumnRole::Unknown);
    let named = all(&|column| column.role == ColumnRole::Puzzle && (!column.grids.is_empty() || !column.has_other));
    // A puzzle in a sentence yields to one that has a field to itself, and to a column that is named as the puzzles.
    let in_prose = || match all(&|column| column.role == ColumnRole::Puzzle && column.has_puzzle()) {
        _ if named.iter().any(|&at| !columns[at].has_puzzle() && !columns[at].is_full()) => Vec::new(),
        named if named.is_empty() => all(&|column| column.has_puzzle() && may_be(column)),
        named => named,
    };
    let open = Some(all(&|column| column.is_open() && may_be(column))).filter(|open| !open.is_empty());
    let open = open.unwrap_or_else(in_prose);
    if let Some(&first) = open.first() {
        // A column that is named as the puzzles is a rival even where its first values are missing.
        let is_rival = |&at: &usize| {
            let is_missing = named.contains(&at) && !columns[at].is_full() && !columns[at].has_puzzle();
            at == first || (open.contains(&at) || is_missing) && !columns[at].is_copy_of(&columns[first])
        };
        let rivals: Vec<_> = (0..columns.len()).filter(is_rival).take(21).collect();
        return if rivals.len() == 1 { Ok(Some(first)) } else { Err(Refusal::Ambiguous(names(columns, rivals))) };
    }
    if let [only] = named[..]
        && !columns[only].grids.is_empty()
    {
        return Ok(Some(only));
    }
    if !is_last {
        return Ok(None);
    }
    let fallbacks = [
        all(&|column| column.role == ColumnRole::Puzzle && !column.grids.is_empty()),
        all(&|column| column.is_open() && column.role == ColumnRole::Derived),
        all(&|column| !column.grids.is_empty() && !column.is_full() && may_be(column)),
        named,
        // Beside full grids, open ones are the puzzles even under a name such as `not_solved`.
        all(&|column| column.is_open() && !column.is_full() && columns.iter().any(ColumnSample::is_full)),
        all(&|column| column.is_full() && may_be(column)),
    ];
    match (fallbacks.iter().flatten().next(), all(&|column| !column.grids.is_empty())) {
        (Some(&column), _) => Ok(Some(column)),
        (None, solutions) if solutions.is_empty() => Err(Refusal::NoColumn(names(columns, 0..columns.len()))),
        (None, solutions) => Err(Refusal::OnlySolutions(names(columns, solutions))),
    }
}

fn names(columns: &[ColumnSample], indexes: impl IntoIterator<Item = usize>) -> String {
    let name = |at: usize| if columns[at].name.is_empty() { (at + 1).to_string() } else { excerpt(&columns[at].name) };
    listed(indexes.into_iter().map(name))
}

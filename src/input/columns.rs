//! Chooses the puzzles' column of a table, from the names and from what the first rows hold.

use super::cells;
use super::error::{Refusal, excerpt, listed};
use crate::board::Puzzle;

/// What a value looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A puzzle with empty cells.
    Open(Puzzle),
    Full,
    /// Meant as a grid.
    Damaged,
    Empty,
    Other,
}

impl Content {
    pub(super) fn of(text: &[u8]) -> Self {
        let text = cells::unguarded(text);
        // A mask of the givens is no puzzle.
        let is_mask = |puzzle: &Puzzle| puzzle.clues() > 9 && puzzle.values().iter().all(|&value| value <= 1);
        match text.len() {
            0 => Self::Empty,
            1..4 => Self::Other,
            _ => match cells::field(text) {
                Ok(puzzle) if cells::is_full(&puzzle) => Self::Full,
                Ok(puzzle) if is_mask(&puzzle) => Self::Other,
                Ok(puzzle) => Self::Open(puzzle),
                Err(_) if cells::is_damaged(text) => Self::Damaged,
                Err(_) => Self::Other,
            },
        }
    }

    pub(super) fn is_grid(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Full | Self::Damaged)
    }
}

/// What a column's name says it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    /// A puzzle made from the real one, as our own output has.
    Derived,
    Unknown,
}

impl Role {
    pub(super) fn of(name: &[u8]) -> Self {
        let name = name.to_ascii_lowercase();
        let words: Vec<_> = name.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_among = |word: &[u8], stems: &str| stems.split(' ').any(|stem| word.starts_with(stem.as_bytes()));
        let has = |stems| words.iter().any(|word| is_among(word, stems));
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

/// A column, and its values in the first rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Column {
    pub(super) name: Option<Vec<u8>>,
    /// Only those that look like grids, each with its row.
    grids: Vec<(usize, Content)>,
    has_other: bool,
}

impl Column {
    pub(super) fn named(name: &[u8]) -> Self {
        Self { name: Some(name.to_vec()), ..Self::default() }
    }

    pub(super) fn add(&mut self, row: usize, content: Content) {
        self.has_other |= content == Content::Other;
        if content.is_grid() {
            self.grids.push((row, content));
        }
    }

    fn role(&self) -> Role {
        self.name.as_deref().map_or(Role::Unknown, Role::of)
    }

    fn has(&self, wanted: fn(&Content) -> bool) -> bool {
        self.grids.iter().any(|(_, content)| wanted(content))
    }

    fn is_open(&self) -> bool {
        self.has(|content| matches!(content, Content::Open(_)))
    }

    fn is_full(&self) -> bool {
        self.has(|content| *content == Content::Full)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
}

/// The choice, or `None` if more rows are needed. With `is_last` no more will come.
pub(super) fn choose(columns: &[Column], wanted: Option<&str>, is_last: bool) -> Result<Option<Choice>, Refusal> {
    let puzzle = match wanted {
        Some(wanted) => Some(find(columns, wanted)?),
        None => guess(columns, is_last)?,
    };
    Ok(puzzle.map(|puzzle| {
        let others = || columns.iter().enumerate().filter(|&(index, _)| index != puzzle);
        let is_named = |column: &Column| column.role() == Role::Solution;
        let solution = others()
            .find(|(_, column)| is_named(column) && !column.grids.is_empty())
            .or_else(|| others().find(|(_, column)| column.is_full() && column.role() != Role::Derived))
            .or_else(|| others().find(|(_, column)| is_named(column) && !column.has_other));
        Choice { puzzle, solution: solution.map(|(index, _)| index) }
    }))
}

fn find(columns: &[Column], wanted: &str) -> Result<usize, Refusal> {
    let named = |is_same: fn(&[u8], &[u8]) -> bool| {
        let is_wanted = |name: &[u8]| is_same(name.trim_ascii(), wanted.trim().as_bytes());
        columns.iter().position(|column| column.name.as_deref().is_some_and(is_wanted))
    };
    let numbered = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < columns.len());
    let found = named(<[u8]>::eq).or_else(|| named(<[u8]>::eq_ignore_ascii_case)).or_else(numbered);
    found.ok_or_else(|| Refusal::UnknownColumn { wanted: wanted.to_owned(), columns: names(columns, 0..columns.len()) })
}

fn guess(columns: &[Column], is_last: bool) -> Result<Option<usize>, Refusal> {
    let all = |test: &dyn Fn(&Column) -> bool| (0..columns.len()).filter(|&at| test(&columns[at])).collect::<Vec<_>>();
    let may_be = |column: &Column| matches!(column.role(), Role::Puzzle | Role::Unknown);
    let named = all(&|column| column.role() == Role::Puzzle && (!column.grids.is_empty() || !column.has_other));
    let open = all(&|column| column.is_open() && may_be(column));
    if let Some(&first) = open.first() {
        // A column that is named as the puzzles is a rival even where its first values are missing.
        let is_rival = |at: &usize| {
            let is_copy = columns[*at].grids == columns[first].grids;
            *at == first || !is_copy && (open.contains(at) || named.contains(at) && !columns[*at].is_full())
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
        all(&|column| column.role() == Role::Puzzle && !column.grids.is_empty()),
        all(&|column| column.is_open() && column.role() == Role::Derived),
        all(&|column| !column.grids.is_empty() && !column.is_full() && may_be(column)),
        named,
        all(&|column| column.is_full() && may_be(column)),
    ];
    match (fallbacks.iter().flatten().next(), all(&|column| !column.grids.is_empty())) {
        (Some(&column), _) => Ok(Some(column)),
        (None, solutions) if solutions.is_empty() => Err(Refusal::NoColumn(names(columns, 0..columns.len()))),
        (None, solutions) => Err(Refusal::OnlySolutions(names(columns, solutions))),
    }
}

fn names(columns: &[Column], indexes: impl IntoIterator<Item = usize>) -> String {
    listed(indexes.into_iter().map(|index| match &columns[index].name {
        Some(name) if !name.is_empty() => excerpt(name),
        _ => (index + 1).to_string(),
    }))
}

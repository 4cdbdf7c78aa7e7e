//! The counts that coverage keeps, and the puzzles behind them.

use hashbrown::HashMap;

use crate::board::{Grid, Puzzle};
use crate::output::{Format, Table};
use crate::scales::Status;
use crate::step::Technique;
use crate::study::Specimen;
use crate::value::{Kind, Value};

/// Something that is counted. Sets and groups go by their place in the plan, and rungs by their technique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Counter {
    Surveyed,
    Solved(usize),
    Stuck(usize),
    /// The set is stuck with this many open cells.
    Open(usize, usize),
    CandidatesLeft(usize),
    /// The first set solves the puzzle and the second does not.
    Only(usize, usize),
    /// The puzzle has this whole ER.
    InBand(u8),
    SolvedInBand(usize, u8),
    /// The puzzle is a full grid.
    NothingNeeded,
    Used(Technique),
    Needed(Technique),
    Steps(Technique),
    Placements(Technique),
    Eliminations(Technique),

    Sampled,
    Applicable(Technique),
    /// It is applicable in a position that has no single.
    Available(Technique),
    Necessary(Technique),
    /// The positions in which groups were compared.
    Positions,
    /// The group eliminates something in the puzzle.
    Finds(usize),
    /// The group's eliminations. The squares and products below are of the counts in one puzzle.
    Found(usize),
    FoundSquares(usize),
    /// The eliminations of the first group that the second has too.
    Shared(usize, usize),
    SharedSquares(usize, usize),
    SharedTimesFound(usize, usize),
    /// In the puzzle, the second group lacks an elimination of the first.
    Missed(usize, usize),
}

impl Counter {
    /// Whether it is counted in the sample only.
    pub(crate) fn is_sampled(self) -> bool {
        matches!(self, Self::Sampled | Self::Applicable(_) | Self::Available(_) | Self::Necessary(_) | Self::Missed(..))
    }
}

/// The counters whose puzzles are to be written out.
pub(crate) struct Listing {
    pub(super) wanted: Vec<(String, Counter)>,
    pub(super) table: Table,
    /// That of the rows for each puzzle, if they are wanted.
    pub(super) by_puzzle: Option<Table>,
    pub(super) inputs: Vec<String>,
}

impl Listing {
    pub(crate) fn new(format: Format) -> Self {
        let columns = [
            ("list", Kind::Text),
            ("file", Kind::Text),
            ("line", Kind::Integer),
            ("puzzle", Kind::Grid),
            ("note", Kind::Text),
        ];
        Self { wanted: Vec::new(), table: Table::new(format, columns), by_puzzle: None, inputs: Vec::new() }
    }

    /// Asks for a row for each record, with two columns for each set.
    pub(super) fn add_rows<'a>(&mut self, format: Format, sets: impl Iterator<Item = &'a str>) {
        let record = [("file", Kind::Text), ("line", Kind::Integer), ("puzzle", Kind::Grid), ("status", Kind::Word)];
        let sets = sets.flat_map(|set| [(format!("{set}_solved"), Kind::Flag), (format!("{set}_left"), Kind::Integer)]);
        self.by_puzzle =
            Some(Table::new(format, record.map(|(name, kind)| (name.to_owned(), kind)).into_iter().chain(sets)));
    }

    pub(crate) fn counters(&self) -> impl Iterator<Item = Counter> {
        self.wanted.iter().map(|&(_, counter)| counter)
    }
}

/// What one puzzle adds to the counts. It is entered only when complete.
#[derive(Debug, Default)]
pub(super) struct Increments {
    counts: Vec<(Counter, u64)>,
    notes: Vec<(Counter, String)>,
}

impl Increments {
    pub(super) fn add(&mut self, counter: Counter, count: usize) {
        if count > 0 {
            self.counts.push((counter, count as u64));
        }
    }

    pub(super) fn mark(&mut self, counter: Counter) {
        self.add(counter, 1);
    }

    /// Words to list beside the puzzle. The first for a counter stands.
    pub(super) fn note(&mut self, counter: Counter, note: String) {
        self.notes.push((counter, note));
    }
}

/// Whole numbers only, so the order of merging cannot matter.
#[derive(Debug, Default)]
pub(crate) struct Counters {
    counts: HashMap<Counter, u64>,
    /// The rows of a [`Listing`]'s two tables.
    pub(super) listed: Vec<u8>,
    pub(super) by_puzzle: Vec<u8>,
}

impl Counters {
    pub(crate) fn get(&self, counter: Counter) -> u64 {
        self.counts.get(&counter).copied().unwrap_or(0)
    }

    /// Takes the other's counts, and not its rows.
    pub(super) fn absorb(&mut self, other: Self) {
        self.add_all(other.counts);
    }

    /// A record that was left out has no `ends`.
    pub(super) fn add_row(
        &mut self,
        listing: &Listing,
        (input, line): (usize, u64),
        puzzle: Option<&Puzzle>,
        status: Status,
        ends: &[Grid],
    ) {
        let Some(table) = &listing.by_puzzle else { return };
        let mut row = table.row(&mut self.by_puzzle);
        let record =
            [Value::UserText(listing.inputs[input].as_bytes()), line.into(), puzzle.into(), Value::Word(status.name())];
        row.values(&record);
        for set in 0..(table.names().count() - record.len()) / 2 {
            let end = ends.get(set);
            row.values(&[
                end.map(|end| Value::Flag(end.is_solved())).into(),
                end.map(|end| end.open().len() as u64).into(),
            ]);
        }
        row.end();
    }

    fn add_all(&mut self, counts: impl IntoIterator<Item = (Counter, u64)>) {
        counts.into_iter().for_each(|(counter, count)| *self.counts.entry(counter).or_default() += count);
    }

    pub(super) fn enter(&mut self, increments: Increments, specimen: &Specimen, listing: &Listing) {
        for (name, wanted) in &listing.wanted {
            if increments.counts.iter().any(|(counter, _)| counter == wanted) {
                let note = increments.notes.iter().find(|(counter, _)| counter == wanted).map_or("", |(_, note)| note);
                let mut row = listing.table.row(&mut self.listed);
                row.values(&[Value::Text(name), Value::UserText(listing.inputs[specimen.input].as_bytes())]);
                row.values(&[specimen.line.into(), Value::Puzzle(&specimen.puzzle), Value::Text(note)]).end();
            }
        }
        self.add_all(increments.counts);
    }
}

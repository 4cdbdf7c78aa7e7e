//! The form of a grid without clashes, built row by row from every arrangement that ties for the rows so far.
//!
//! Columns that are still blank are left unordered, and so are blank stacks, until a row tells them apart. An ordinary
//! puzzle thus keeps a handful of arrangements where a plain search would keep thousands.

use super::full::FirstRow;
use super::{Matrix, ORDERS, next_rows};
use crate::base::simd::thrice;
use crate::board::{Cell, Digit, Isomorph, bits};

/// The label of a digit not yet met. It sorts last, as its real label will, and since a row has no digit twice, rows
/// compare as they would with real labels.
const UNMET: u8 = 15;

#[derive(Clone, Copy)]
struct Arrangement {
    /// The source of each column.
    columns: [u8; 9],
    /// By cell value.
    labels: [u8; 16],
    /// 1 for the transpose.
    side: u8,
    used_rows: u16,
    last_row: u8,
}

/// What is still blank, and so unordered. It is the same in all arrangements, and always comes first.
#[derive(Clone, Copy)]
struct Blanks {
    stacks: usize,
    columns: [usize; 3],
}

pub(super) fn minimise(sides: &[Matrix<u8>; 2]) -> Matrix<u8> {
    let mut labels = [UNMET; 16];
    labels[0] = 0;
    let mut ties = Vec::with_capacity(32);
    ties.extend([0, 1].map(|side| Arrangement {
        columns: [0, 1, 2, 3, 4, 5, 6, 7, 8],
        labels,
        side,
        used_rows: 0,
        last_row: 0,
    }));
    let mut form = [[0; 9]; 9];
    extend(sides, ties, Blanks { stacks: 3, columns: [3; 3] }, &mut form);
    form
}

/// The form of a full grid, given the first rows and column orders that can lead to it, and every symmetry that does.
pub(super) fn minimise_full(
    sides: &[Matrix<u8>; 2],
    starts: &[FirstRow],
) -> (Matrix<u8>, impl Iterator<Item = Isomorph>) {
    let arrange = |&FirstRow { side, row, columns }| {
        let mut labels = [0; 16];
        for (label, column) in (1..).zip(columns) {
            labels[usize::from(sides[usize::from(side)][usize::from(row)][usize::from(column)])] = label;
        }
        Arrangement { columns, labels, side, used_rows: 1 << row, last_row: row }
    };
    let mut form = [[1, 2, 3, 4, 5, 6, 7, 8, 9]; 9];
    let ties =
        extend(sides, starts.iter().map(arrange).collect(), Blanks { stacks: 0, columns: [0; 3] }, &mut form[1..]);
    (form, ties.into_iter().map(move |tie| tie.symmetry(sides, &form)))
}

/// Fills the remaining rows of the form, and returns the arrangements that give it.
fn extend(
    sides: &[Matrix<u8>; 2],
    mut ties: Vec<Arrangement>,
    mut blanks: Blanks,
    form: &mut [[u8; 9]],
) -> Vec<Arrangement> {
    let mut winners = Vec::with_capacity(32);
    let mut labelled = 0;
    for out in form {
        let best = choose_rows(sides, &ties, blanks, &mut winners);
        for (column, label) in out.iter_mut().enumerate() {
            *label = (best >> (32 - 4 * column)) as u8 & 15;
        }
        if blanks.columns.iter().any(|&count| count > 1) {
            winners.iter_mut().for_each(|winner| winner.order_blanks(sides, blanks));
            blanks = blanks.branch_on_ties(out, &mut winners);
        }
        for (column, label) in out.iter_mut().enumerate().filter(|(_, label)| **label == UNMET) {
            labelled += 1;
            *label = labelled;
            for winner in &mut winners {
                let value = winner.row(sides, winner.last_row.into())[usize::from(winner.columns[column])];
                winner.labels[usize::from(value & 15)] = labelled;
            }
        }
        std::mem::swap(&mut ties, &mut winners);
    }
    ties
}

/// Finds the smallest next row, four bits to a cell, and every arrangement that goes on with it.
#[inline(always)]
fn choose_rows(sides: &[Matrix<u8>; 2], ties: &[Arrangement], blanks: Blanks, winners: &mut Vec<Arrangement>) -> u64 {
    let mut best = u64::MAX;
    for tie in ties {
        let mut bands_with_empty_row = 0;
        for row in bits(next_rows(tie.used_rows)) {
            let key = tie.key(tie.row(sides, row), blanks);
            if key > best {
                continue;
            }
            // One empty row of a band is as good as another.
            if key == 0 {
                if bands_with_empty_row & 1 << (row / 3) != 0 {
                    continue;
                }
                bands_with_empty_row |= 1 << (row / 3);
            }
            if key < best {
                best = key;
                winners.clear();
            }
            winners.push(Arrangement { used_rows: tie.used_rows | 1 << row, last_row: row as u8, ..*tie });
        }
    }
    best
}

impl Arrangement {
    /// For a full grid that it turns into `form`. Each row's place shows in its first cell.
    fn symmetry(&self, sides: &[Matrix<u8>; 2], form: &Matrix<u8>) -> Isomorph {
        let mut cells = [Cell::default(); 81];
        for row in 0..9 {
            let first = self.labels[usize::from(self.row(sides, row)[usize::from(self.columns[0])])];
            let new_row = form.iter().take_while(|row| row[0] != first).count();
            for (new_column, column) in self.columns.map(usize::from).into_iter().enumerate() {
                let cell = if self.side == 0 { Cell::at(row, column) } else { Cell::at(column, row) };
                cells[cell] = Cell::at(new_row, new_column);
            }
        }
        Isomorph {
            cells,
            digits: std::array::from_fn(|digit| Digit::from_index(usize::from(self.labels[digit + 1]) - 1)),
        }
    }

    #[inline(always)]
    fn row<'a>(&self, sides: &'a [Matrix<u8>; 2], row: usize) -> &'a [u8; 9] {
        &sides[usize::from(self.side & 1)][row]
    }

    #[inline(always)]
    fn label(&self, row: &[u8; 9], column: usize) -> u64 {
        self.labels[usize::from(row[usize::from(self.columns[column])] & 15)].into()
    }

    /// A row at its smallest.
    #[inline(always)]
    fn key(&self, row: &[u8; 9], blanks: Blanks) -> u64 {
        let mut stacks = [0; 3];
        for (stack, key) in stacks.iter_mut().enumerate() {
            let labels = thrice!(column => self.label(row, 3 * stack + column));
            let [first, second, third] = sort_first(blanks.columns[stack], labels);
            *key = first << 8 | second << 4 | third;
        }
        let [first, second, third] = sort_first(blanks.stacks, stacks);
        first << 24 | second << 12 | third
    }

    /// Orders the columns as [`Self::key`] did for the last row: the same sort, with each column under its label.
    fn order_blanks(&mut self, sides: &[Matrix<u8>; 2], blanks: Blanks) {
        let row = self.row(sides, self.last_row.into());
        let mut stacks = [0; 3];
        for (stack, key) in stacks.iter_mut().enumerate() {
            let cells = thrice!(at => self.label(row, 3 * stack + at) << 12 | u64::from(self.columns[3 * stack + at]));
            let [first, second, third] = sort_first(blanks.columns[stack], cells);
            *key = first << 8 | second << 4 | third;
        }
        for (columns, key) in self.columns.as_chunks_mut().0.iter_mut().zip(sort_first(blanks.stacks, stacks)) {
            *columns = thrice!(at => (key >> (8 - 4 * at)) as u8 & 15);
        }
    }
}

impl Blanks {
    /// Adds every other order of the formerly blank columns and stacks in which `row` ties without being empty: they
    /// hold digits not met before, so each order labels them differently. Returns what is still blank.
    fn branch_on_ties(self, row: &[u8; 9], winners: &mut Vec<Arrangement>) -> Self {
        let stacks: &[[u8; 3]] = row.as_chunks().0;
        let mut after = Self { stacks: 0, columns: [0; 3] };
        for (stack, labels) in stacks.iter().enumerate() {
            let blank = self.columns[stack];
            after.columns[stack] = labels[..blank].iter().filter(|&&label| label == 0).count();
            after.stacks += usize::from(after.columns[stack] == 3);
            let unmet = labels[..blank].iter().filter(|&&label| label == UNMET).count();
            permute::<1>(winners, 3 * stack + blank - unmet, unmet);
        }
        let mut first = after.stacks;
        for alike in stacks[after.stacks..self.stacks].chunk_by(|one, other| one == other) {
            permute::<3>(winners, 3 * first, alike.len());
            first += alike.len();
        }
        after
    }
}

/// Adds the other orders of `count` neighbouring runs of `WIDTH` columns.
#[inline(always)]
fn permute<const WIDTH: usize>(arrangements: &mut Vec<Arrangement>, first: usize, count: usize) {
    if count < 2 {
        return;
    }
    for index in 0..arrangements.len() {
        let old = arrangements[index];
        for order in &ORDERS[1..if count == 2 { 2 } else { 6 }] {
            let mut new = old;
            for (to, from) in order[..count].iter().enumerate() {
                new.columns[first + WIDTH * to..][..WIDTH]
                    .copy_from_slice(&old.columns[first + WIDTH * from..][..WIDTH]);
            }
            arrangements.push(new);
        }
    }
}

#[inline(always)]
fn sort_first(count: usize, [first, second, third]: [u64; 3]) -> [u64; 3] {
    let (low, high) = (first.min(second), first.max(second));
    match count {
        3 => [low.min(third), high.min(low.max(third)), high.max(third)],
        2 => [low, high, third],
        _ => [first, second, third],
    }
}

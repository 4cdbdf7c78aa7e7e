//! How cells and conclusions are written.

use std::fmt::{self, Display};

use crate::board::{CandidateSet, CellSet, bits};

/// Items with a separator between them.
pub(crate) fn joined<I>(items: I, separator: &'static str) -> impl Display
where
    I: IntoIterator<Item: Display> + Clone,
{
    fmt::from_fn(move |f| {
        let mut items = items.clone().into_iter().enumerate();
        items.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { separator }))
    })
}

/// Cells in short form: `r1c23`, `r45c6`, or `r12c3,r3c1`. Rows with the same columns are merged.
pub(crate) fn cells(cells: CellSet) -> impl Display {
    fmt::from_fn(move |f| {
        let columns_of = |row: usize| (cells.bits() >> (9 * row)) as u16 & 0x1ff;
        let leading = (0..9).filter(|&row| columns_of(row) != 0 && (0..row).all(|r| columns_of(r) != columns_of(row)));
        for (index, row) in leading.enumerate() {
            let rows = (row..9).filter(|&other| columns_of(other) == columns_of(row)).map(|other| other + 1);
            let columns = bits(columns_of(row)).map(|column| column + 1);
            write!(f, "{}r{}c{}", if index == 0 { "" } else { "," }, joined(rows, ""), joined(columns, ""))?;
        }
        Ok(())
    })
}

/// `r1c2=3 r4c5=6`
pub(crate) fn placements(candidates: &CandidateSet) -> impl Display {
    conclusions(candidates, "=")
}

/// `r1c2<>3 r4c5<>6`
pub(crate) fn removals(candidates: &CandidateSet) -> impl Display {
    conclusions(candidates, "<>")
}

fn conclusions(candidates: &CandidateSet, sign: &'static str) -> impl Display {
    fmt::from_fn(move |f| {
        candidates.iter().enumerate().try_for_each(|(index, candidate)| {
            write!(f, "{}{}{sign}{}", if index == 0 { "" } else { " " }, candidate.cell, candidate.digit)
        })
    })
}

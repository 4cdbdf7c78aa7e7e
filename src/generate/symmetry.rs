use std::fmt;
use std::str::FromStr;

use crate::board::{Cell, CellSet};

/// A symmetry of the pattern of givens.
///
/// ```
/// assert_eq!("rotate-180".parse(), Ok(sudorate::Symmetry::Rotate180));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry is asked for: `none`.
    #[default]
    None,
    /// A half turn, as in most printed puzzles: `rotate-180`.
    Rotate180,
    /// A quarter turn: `rotate-90`.
    Rotate90,
    /// Left mirrors right: `mirror`.
    Mirror,
    /// Top mirrors bottom: `flip`.
    Flip,
    /// Both of those: `both-axes`.
    BothAxes,
    /// A mirror from r1c1 to r9c9: `diagonal`.
    Diagonal,
    /// A mirror from r1c9 to r9c1: `anti-diagonal`.
    AntiDiagonal,
    /// Both of those: `both-diagonals`.
    BothDiagonals,
    /// Every turn and mirror of the square: `full`.
    Full,
}

impl Symmetry {
    pub(crate) const ALL: [Self; 10] = [
        Self::None,
        Self::Rotate180,
        Self::Rotate90,
        Self::Mirror,
        Self::Flip,
        Self::BothAxes,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::BothDiagonals,
        Self::Full,
    ];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate-180",
            Self::Rotate90 => "rotate-90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::BothAxes => "both-axes",
            Self::Diagonal => "diagonal",
            Self::AntiDiagonal => "anti-diagonal",
            Self::BothDiagonals => "both-diagonals",
            Self::Full => "full",
        }
    }

    /// The cells that are givens exactly when `cell` is, itself included.
    pub(crate) fn orbit(self, cell: Cell) -> CellSet {
        let (row, column) = (cell.row(), cell.column());
        let at = |row, column| CellSet::of(Cell::at(row, column));
        let half_turn = at(8 - row, 8 - column);
        let quarter_turns = at(column, 8 - row) | at(8 - column, row);
        let (mirror, flip) = (at(row, 8 - column), at(8 - row, column));
        let (diagonal, anti_diagonal) = (at(column, row), at(8 - column, 8 - row));
        let images = match self {
            Self::None => CellSet::EMPTY,
            Self::Rotate180 => half_turn,
            Self::Rotate90 => half_turn | quarter_turns,
            Self::Mirror => mirror,
            Self::Flip => flip,
            Self::BothAxes => mirror | flip | half_turn,
            Self::Diagonal => diagonal,
            Self::AntiDiagonal => anti_diagonal,
            Self::BothDiagonals => diagonal | anti_diagonal | half_turn,
            Self::Full => half_turn | quarter_turns | mirror | flip | diagonal | anti_diagonal,
        };
        images.with(cell)
    }

    /// Each orbit once, in the order of their first cells.
    pub(crate) fn orbits(self) -> impl Iterator<Item = CellSet> {
        Cell::all().filter_map(move |cell| Some(self.orbit(cell)).filter(|orbit| orbit.first() == Some(cell)))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Some text is not the name of a [`Symmetry`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no symmetry is called {0:?}; choose from {names}", names = Symmetry::ALL.map(Symmetry::name).join(", "))]
pub struct ParseSymmetryError(String);

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|symmetry| symmetry.name() == text).ok_or_else(|| ParseSymmetryError(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orbits_partition_the_board() {
        assert_eq!(Symmetry::ALL.map(|symmetry| symmetry.orbits().count()), [81, 41, 21, 45, 45, 25, 45, 45, 25, 15]);
        for symmetry in Symmetry::ALL {
            for orbit in symmetry.orbits() {
                assert!(orbit.iter().all(|cell| symmetry.orbit(cell) == orbit), "{symmetry}");
            }
        }
    }

    #[test]
    fn names_parse_back() {
        for symmetry in Symmetry::ALL {
            assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
        }
        assert!("spiral".parse::<Symmetry>().unwrap_err().to_string().contains("rotate-180"));
    }
}

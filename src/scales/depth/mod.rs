//! Trial-and-error depth over singles.
//!
//! Depth 0 is naked and hidden singles. Depth n adds the removal of any candidate whose assumption depth n − 1 refutes.

mod all_trials;
pub(crate) mod backdoor;
mod candidates;
mod closure;
mod constraints;
mod hands;
mod resistance;
pub(crate) mod scale;
mod singles;
#[cfg(test)]
mod tests;
mod trials;

use std::fmt;

pub(crate) use backdoor::filled_by_singles;
pub(crate) use resistance::Resistance;

use crate::base::meter::{Meter, Stop};
use crate::base::simd::{Isa, dispatch_wide};
use crate::board::lanes::Packed;
use crate::board::{Puzzle, Solution};

/// How deeply assumptions must nest before singles solve a puzzle: 0 to 3. Isomorphic puzzles have the same depth.
///
/// ```
/// use sudorate::{Rater, Scale};
///
/// let puzzle = ".7.....698.....3....93...4..6.4...7......81..5.........9.6....31...2.........52..".parse()?;
/// let rating = Rater::builder().scale(Scale::Depth).build().rate(&puzzle);
/// assert_eq!(rating.depth().map(|depth| depth.value()), Some(2));
/// # Ok::<(), sudorate::ParsePuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Depth(u8);

impl Depth {
    /// The deepest that is tried.
    pub(crate) const MAX: Self = Self(3);

    /// The depth as a number.
    pub const fn value(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, Default)]
pub(crate) struct DepthEngine {
    isa: Isa,
}

impl DepthEngine {
    /// The depth of a puzzle whose only solution is `solution`, or `None` when it is beyond [`Depth::MAX`].
    pub(crate) fn rate(
        &mut self,
        puzzle: &Puzzle,
        solution: &Solution,
        meter: &mut Meter,
    ) -> Result<Option<Depth>, Stop> {
        Ok(last_stall(self.isa, puzzle, solution, Depth::MAX.0, meter)?.0)
    }
}

/// The depth, unless it is beyond `deepest`, and the position in which the last depth to fail stalled. For
/// depth 1, that position may have lost more candidates.
pub(crate) fn last_stall(
    isa: Isa,
    puzzle: &Puzzle,
    solution: &Solution,
    deepest: u8,
    meter: &mut Meter,
) -> Result<(Option<Depth>, Packed), Stop> {
    let (mut depth, mut position, solution) = dispatch_wide!(isa, simd => {
        let (mut position, solution) = (Packed::new(puzzle), Packed::from_solution(solution));
        hands::depth(simd, &mut position, &solution, deepest, meter).map(|depth| (depth, position, solution))
    })?;
    if depth.is_none() && deepest > 0 {
        depth = closure::depth(isa, &mut position, &solution, deepest, meter)?;
    }
    Ok((depth, position))
}

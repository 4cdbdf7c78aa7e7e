//! Multi-fish: three to five digits in three to five parallel lines.
//!
//! Each cross-line covers its share of them in the cheaper of two ways, with a link for each digit or for each cell.
//! The nine are counted at once, in a word with a field of seven bits for each.

use super::report;
use crate::board::{CellSet, Digit, DigitSet, Grid, HouseSet, bits};
use crate::step::patterns::rank0::{RankZero, Truths};
use crate::step::{Scan, Sink, Technique};
use crate::techniques::Context;
use crate::techniques::index::Orientation;
use crate::techniques::index::masks_of_size;

const FIELD_BITS: usize = 7;
/// The lowest bit of each cross-line's field.
const ONES: u64 = ((1 << (9 * FIELD_BITS)) - 1) / ((1 << FIELD_BITS) - 1);

/// The sum of the lesser of each two fields.
fn sum_of_least(one: u64, other: u64) -> u64 {
    let top_bits = ONES << (FIELD_BITS - 1);
    let is_no_less = ((one | top_bits) - other) & top_bits;
    let takes_other = is_no_less - (is_no_less >> (FIELD_BITS - 1));
    let least = other & takes_other | one & !takes_other;
    least.wrapping_mul(ONES) >> (8 * FIELD_BITS) & ((1 << FIELD_BITS) - 1)
}

pub(crate) fn find(technique: Technique, cx: &mut Context<'_>, sink: &mut Sink) -> Scan {
    let grid = cx.grid;
    let choices: Vec<usize> = masks_of_size(1..=5).map(usize::from).collect();
    let is_large: [bool; 512] = std::array::from_fn(|choice| choice.count_ones() >= 3);
    // By a choice of digits, in the chosen lines: how many of them each cross-line has, and the number of truths.
    let mut sums = [(0u64, 0u64); 512];
    for orientation in Orientation::BOTH {
        // By a choice of digits and a line: a one for each cell that has any of them.
        let mut meeting = vec![[0u64; 9]; 512];
        for (line, cross_line) in (0..81).map(|at| (at / 9, at % 9)) {
            for digit in grid.candidates(orientation.cell(line, cross_line)) {
                meeting[1 << digit.index()][line] |= 1 << (FIELD_BITS * cross_line);
            }
        }
        for &digits in &choices {
            let rest = digits & (digits - 1);
            meeting[digits] = std::array::from_fn(|line| meeting[rest][line] | meeting[digits - rest][line]);
        }
        for lines in masks_of_size(3..=5) {
            cx.meter.tick(2)?;
            let houses: HouseSet = bits(lines).map(|line| orientation.line(line)).collect();
            for digit in Digit::all() {
                let crossed = bits(lines).fold(0, |crossed, line| crossed | meeting[1 << digit.index()][line]);
                let truths = houses.len() - (grid.placed(digit) & houses.cells()).len();
                sums[1 << digit.index()] = (crossed, truths as u64);
            }
            for &digits in &choices {
                let rest = digits & (digits - 1);
                let (by_digits, truths) = (sums[rest].0 + sums[digits - rest].0, sums[rest].1 + sums[digits - rest].1);
                sums[digits] = (by_digits, truths);
                let by_cells = bits(lines).map(|line| meeting[digits][line]).sum();
                if is_large[digits] && sum_of_least(by_digits, by_cells) == truths {
                    cx.meter.tick(1)?;
                    for ties_to_digits in [true, false] {
                        let fish = cover(grid, orientation, houses, DigitSet::from_bits(digits as u16), ties_to_digits);
                        report(technique, grid, fish, sink)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Covers each cross-line in the cheaper way. On a tie, both ways hold.
fn cover(grid: &Grid, orientation: Orientation, lines: HouseSet, digits: DigitSet, ties_to_digits: bool) -> RankZero {
    let mut fish = RankZero {
        truths: Truths::Lines(lines, digits),
        house_links: [HouseSet::EMPTY; 9],
        cell_links: CellSet::EMPTY,
    };
    let body = digits.iter().fold(CellSet::EMPTY, |body, digit| body | grid.positions(digit)) & lines.cells();
    for cross_line in (0..9).map(|number| orientation.cross_line(number)) {
        let cells = body & cross_line.cells();
        let present: DigitSet = digits.iter().filter(|&digit| grid.positions(digit).intersects(cells)).collect();
        if present.len() < cells.len() + usize::from(ties_to_digits) {
            present.iter().for_each(|digit| fish.house_links[digit].insert(cross_line));
        } else {
            fish.cell_links |= cells;
        }
    }
    fish
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::Goal;
    use crate::techniques::Limits;
    use crate::techniques::tests::{conclusions, positions_with};

    #[test]
    fn counting_all_cross_lines_at_once_finds_what_covering_each_does() {
        for position in positions_with(Technique::MultiFish).take(2) {
            let (grid, mut sink) = (&position.grid, Sink::new(Goal::All, false));
            for (orientation, lines) in masks_of_size(3..=5).flat_map(|lines| Orientation::BOTH.map(|one| (one, lines)))
            {
                let lines: HouseSet = bits(lines).map(|line| orientation.line(line)).collect();
                for digits in masks_of_size(3..=5).map(DigitSet::from_bits) {
                    let truths: usize =
                        digits.iter().map(|digit| lines.len() - (grid.placed(digit) & lines.cells()).len()).sum();
                    let fish = cover(grid, orientation, lines, digits, true);
                    if fish.cell_links.len() + fish.house_links.iter().map(|links| links.len()).sum::<usize>() == truths
                    {
                        for fish in [fish, cover(grid, orientation, lines, digits, false)] {
                            report(Technique::MultiFish, grid, fish, &mut sink).unwrap();
                        }
                    }
                }
            }
            assert_eq!(conclusions(Technique::MultiFish, position, &Limits::FULL)[1], *sink.removals(), "{position:?}");
        }
    }
}

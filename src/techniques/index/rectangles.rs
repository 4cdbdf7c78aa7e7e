//! Unique rectangles with extras in any corners, as a source of strong links and of cases.

use super::NumberedGrid;
use super::marks::MarkSet;
use crate::board::{Cell, CellSet, DigitSet, House, bits};
use crate::step::Uniqueness;

impl<const W: usize> NumberedGrid<'_, W> {
    /// Calls `found(corners, digits, extras)`. One of the extras is true, if the solution is unique.
    pub(crate) fn for_each_rectangle(&self, mut found: impl FnMut(CellSet, DigitSet, MarkSet<W>)) {
        let may_lack = self.uniqueness == Uniqueness::OfGivens && self.limits.missing_candidates;
        let open_in = |row| ((self.grid.open() & House::row(row).cells()).bits() >> (9 * row)) as u16;
        for (top, bottom) in (0..9).flat_map(|top| (top + 1..9).map(move |bottom| (top, bottom))) {
            let columns = open_in(top) & open_in(bottom);
            for left in bits(columns) {
                let stack = 0b111 << (left / 3 * 3);
                let in_two_boxes = if top / 3 == bottom / 3 { !stack } else { stack };
                for right in bits(columns & in_two_boxes & !((2 << left) - 1)) {
                    let corners = [(top, left), (bottom, right), (top, right), (bottom, left)];
                    self.with_corners(corners.map(|(row, column)| Cell::at(row, column)), may_lack, &mut found);
                }
            }
        }
    }

    /// The corners come as two diagonals.
    fn with_corners(&self, corners: [Cell; 4], may_lack: bool, found: &mut impl FnMut(CellSet, DigitSet, MarkSet<W>)) {
        let digits = corners.map(|corner| self.grid.candidates(corner));
        let (falling, rising) = (digits[0] & digits[1], digits[2] & digits[3]);
        let both = falling & rising;
        let (falling, rising) = if may_lack { (falling, rising) } else { (both, both) };
        for one in falling {
            for other in rising.without(one) {
                let pair = DigitSet::of(one).with(other);
                if one < other || !pair.is_subset_of(both) {
                    let (corners, of_digit) = (corners.into_iter().collect(), &self.numbering.of_digit);
                    found(corners, pair, self.numbering.in_cells(corners) - of_digit[one] - of_digit[other]);
                }
            }
        }
    }
}

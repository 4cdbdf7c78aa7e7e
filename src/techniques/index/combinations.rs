//! The search that subsets and basic fish share: some masks whose union is small.

use std::ops::RangeInclusive;

use crate::board::bits;
use crate::step::Scan;

/// Visits each choice of `size` masks from those in `pool` whose union has at most `width` bits, as the choice and the
/// union. Choices come in lexical order.
#[inline(always)]
pub(crate) fn narrow_unions(
    masks: &[u16; 9],
    pool: u16,
    size: usize,
    width: usize,
    mut visit: impl FnMut(u16, u16) -> Scan,
) -> Scan {
    let fits = |union: u16| union.count_ones() as usize <= width;
    let pool = bits(pool).fold(0, |narrow, index| narrow | u16::from(fits(masks[index])) << index);
    // Each level holds the masks chosen above it, their union, and the masks that it has yet to try.
    let mut above = [(0, 0, 0); 9];
    let (mut depth, mut chosen, mut union, mut untried) = (0, 0u16, 0, pool);
    loop {
        if (untried.count_ones() as usize) < size - depth {
            let Some(parent) = depth.checked_sub(1) else { return Ok(()) };
            depth = parent;
            (chosen, union, untried) = above[depth];
            continue;
        }
        let index = untried.trailing_zeros() as usize;
        untried &= untried - 1;
        let wider = union | masks[index];
        if !fits(wider) {
            continue;
        }
        if depth + 1 == size {
            visit(chosen | 1 << index, wider)?;
        } else {
            above[depth] = (chosen, union, untried);
            (depth, chosen, union) = (depth + 1, chosen | 1 << index, wider);
        }
    }
}

/// Which masks are not empty.
#[inline(always)]
pub(crate) fn occupied(masks: &[u16; 9]) -> u16 {
    (0..9).fold(0, |occupied, index| occupied | u16::from(masks[index] != 0) << index)
}

/// The masks of nine bits that have a number of them set, ascending.
pub(crate) fn masks_of_size(sizes: RangeInclusive<u32>) -> impl Iterator<Item = u16> {
    (0..512u16).filter(move |mask| sizes.contains(&mask.count_ones()))
}

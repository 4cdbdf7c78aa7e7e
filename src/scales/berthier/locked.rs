//! Braids of length 1, which are pointing and claiming. Masks show them for far less than a round of trials costs.

use super::variables::{Standing, Variables, members};

/// A line and a box that cross, each as its variable for the first digit and its bits outside the crossing.
static CROSSINGS: [[(usize, u16); 2]; 54] = {
    let mut crossings = [[(0, 0); 2]; 54];
    let mut index = 0;
    while index < 54 {
        let (line, third) = (index / 3, index % 3);
        let (block, inside) = match line {
            0..9 => (line / 3 * 3 + third, 0o007 << (line % 3 * 3)),
            _ => (third * 3 + (line - 9) / 3, 0o111 << (line % 3)),
        };
        crossings[index] = [(81 + 9 * line, !(0o007 << (3 * third))), (81 + 9 * (18 + block), !inside)];
        index += 1;
    }
    crossings
};

/// Removes targets of length 1 until none is left.
pub(super) fn apply_locked_candidates(position: &mut Variables) {
    let mut idle = 0;
    for &[line, block] in CROSSINGS.iter().cycle() {
        if idle == CROSSINGS.len() {
            return;
        }
        idle += 1;
        let outside = |(first, bits): (usize, u16), digit: usize| position.masks[first..][..9][digit] & bits;
        let is_locked = |digit| (outside(line, digit) == 0) != (outside(block, digit) == 0);
        if !(0..9).fold(false, |any, digit| any | is_locked(digit)) {
            continue;
        }
        if let Some(digit) = (0..9).find(|&digit| is_locked(digit)) {
            let house = if outside(line, digit) == 0 { block } else { line };
            members((house.0 + digit) as u16, outside(house, digit)).for_each(|target| position.remove(target));
        }
        if position.standing() != Standing::Open {
            return;
        }
        idle = 0;
    }
}

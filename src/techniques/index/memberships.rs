//! Lists the members of many small sets at once.

use super::marks::MarkSet;

/// Written without asking how many a word has. Few have more.
const AT_A_TIME: usize = 4;

/// A loop over each set's members would end where no processor can predict. One loop over this list does not.
#[derive(Debug, Default)]
pub(crate) struct Memberships {
    /// The words that are not zero, each with the index of its set and the mark of its lowest bit.
    words: Vec<(u64, [u32; 2])>,
    pairs: Vec<[u32; 2]>,
}

impl Memberships {
    /// The index of each set with each of its members, ascending.
    #[inline(always)]
    pub(crate) fn list<const W: usize>(&mut self, sets: usize, set_at: impl Fn(usize) -> MarkSet<W>) -> &[[u32; 2]] {
        let (words, mut count, mut total) = (room(&mut self.words, 4 * W * sets), 0, 0);
        for index in 0..sets {
            let set = set_at(index);
            for at in 0..4 * W {
                let word = set.words()[at];
                words[count] = (word, [index as u32, 64 * at as u32]);
                (count, total) = (count + usize::from(word != 0), total + word.count_ones() as usize);
            }
        }
        let (pairs, mut end) = (room(&mut self.pairs, total + AT_A_TIME), 0);
        for &(mut word, [index, first]) in &words[..count] {
            let mut next = end;
            end += word.count_ones() as usize;
            loop {
                for pair in &mut pairs[next..next + AT_A_TIME] {
                    *pair = [index, first + word.trailing_zeros()];
                    word &= word.wrapping_sub(1);
                }
                next += AT_A_TIME;
                if word == 0 {
                    break;
                }
            }
        }
        &pairs[..total]
    }
}

/// The start of a buffer, with whatever it held.
#[inline(always)]
pub(crate) fn room<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn the_list_is_that_of_two_plain_loops() {
        let (mut random, mut memberships) = (Random::new(2, 0), Memberships::default());
        for count in [40, 0, 1, 90] {
            let mut set = |size| (0..size).fold(MarkSet::<3>::EMPTY, |set, _| set | MarkSet::of(random.below(768)));
            let sets: Vec<_> = (0..count).map(|index| set(index * index % 211)).collect();
            let plain =
                sets.iter().zip(0..).flat_map(|(set, index)| set.into_iter().map(move |mark| [index, mark as u32]));
            assert_eq!(memberships.list(count, |index| sets[index]), plain.collect::<Vec<_>>());
        }
    }
}

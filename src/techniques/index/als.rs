//! Every almost locked set of a position, smallest first.

use super::choices::Masks;
use super::marks::{Mark, MarkSet, NARROW};
use super::numbering::Numbering;
use crate::base::simd::Simd;
use crate::board::{CellSet, Digit, DigitSet, Grid, House, HouseKind};

/// The statement that one of some candidates is true.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Statement<const W: usize> {
    pub(crate) members: MarkSet<W>,
    /// The candidates that are weakly linked to it.
    pub(crate) targets: MarkSet<W>,
}

/// A bit for each of [`CHUNK`] consecutive sets. Most positions need only one chunk.
pub(crate) type AlsMask = MarkSet<NARROW>;
pub(crate) const CHUNK: usize = AlsMask::CAPACITY;

/// No set has more cells.
pub(crate) const ANY_SIZE: u32 = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Als<const W: usize> {
    /// All its candidates.
    pub(crate) members: MarkSet<W>,
    /// The candidates that see every occurrence of their digit in the set.
    pub(crate) targets: MarkSet<W>,
    pub(crate) digits: DigitSet,
    /// The digits that have a target.
    pub(crate) exposed: DigitSet,
    pub(crate) house: House,
    /// For each digit, its entry in [`AlsIndex::occurrences`], counted from the first of the house.
    occurrences: [u16; 9],
    first_occurrence: u32,
}

impl<const W: usize> Als<W> {
    #[inline(always)]
    pub(crate) fn occurrence(&self, digit: Digit) -> usize {
        self.first_occurrence as usize + usize::from(self.occurrences[digit])
    }

    pub(crate) fn described(&self, numbering: &Numbering<W>) -> (CellSet, DigitSet) {
        (numbering.node(self.members).cells, self.digits)
    }
}

#[derive(Debug, Default)]
pub(crate) struct AlsIndex<const W: usize> {
    pub(crate) sets: Vec<Als<W>>,
    /// "This digit is in one of these cells", shared by the sets of a house. Its targets have the same digit.
    pub(crate) occurrences: Vec<Statement<W>>,
    /// The digit of each.
    pub(crate) digits: Vec<Digit>,
    /// By chunk and then candidate: the sets that it is a target of.
    targeted: Vec<AlsMask>,
    candidates: usize,
    /// The sets as choices among the open cells of each house in turn, with their digits.
    choices: Vec<(u16, u16)>,
    /// By choice in one house: the candidates that see all its cells.
    seeing: Vec<MarkSet<W>>,
    /// By choice in one house and digit: the number of that occurrence plus one, or 0.
    numbers: Vec<[u16; 9]>,
    /// The choice and digit of each occurrence of one house.
    keys: Vec<(u16, Digit)>,
}

impl<const W: usize> AlsIndex<W> {
    /// Leaves out the sets of more than `largest` cells.
    #[inline(always)]
    pub(crate) fn rebuild<S: Simd>(&mut self, simd: S, grid: &Grid, numbering: &Numbering<W>, largest: u32) {
        self.choices.clear();
        self.occurrences.clear();
        self.digits.clear();
        self.targeted.clear();
        self.candidates = numbering.len();
        let mut ends = [0; 27];
        for house in House::all() {
            self.list_choices(simd, grid, house, largest);
            ends[house] = self.choices.len();
        }
        let mut next_of_size = [0; 11];
        self.choices.iter().for_each(|(choice, _)| next_of_size[choice.count_ones() as usize + 1] += 1);
        (1..11).for_each(|size| next_of_size[size] += next_of_size[size - 1]);
        self.sets.resize(self.choices.len(), Als::default());
        self.seeing.resize(512, MarkSet::EMPTY);
        self.numbers.resize(512, [0; 9]);
        self.keys.resize(9 * 512, (0, Digit::default()));
        let mut start = 0;
        for house in House::all() {
            let choices = std::mem::replace(&mut start, ends[house])..ends[house];
            if !choices.is_empty() {
                self.add_house(grid, numbering, house, choices, &mut next_of_size);
            }
        }
    }

    #[inline(always)]
    fn list_choices<S: Simd>(&mut self, simd: S, grid: &Grid, house: House, largest: u32) {
        let mut masks = Masks::default();
        // Choices within one row or column of a box belong to that line, and single cells to their row.
        let mut lines = [0u16; 6];
        for (at, &cell) in house.members().iter().enumerate() {
            let place = u16::from(!grid.candidates(cell).is_empty()) << masks.len();
            lines[at / 3] |= place;
            lines[3 + at % 3] |= place;
            masks.push_nonzero(grid.candidates(cell).bits());
        }
        let lines = if house.kind() == HouseKind::Block { lines } else { [0; 6] };
        let sizes = if house.kind() == HouseKind::Row { 1 } else { 2 }..=largest;
        let mut count = self.choices.len();
        self.choices.resize(count + (1 << masks.len()), (0, 0));
        masks.choose_almost_locked(
            simd,
            #[inline(always)]
            |choice, digits| {
                let mut is_wanted = sizes.contains(&choice.count_ones());
                for line in lines {
                    is_wanted &= choice & !line != 0;
                }
                self.choices[count] = (choice, digits);
                count += usize::from(is_wanted);
            },
        );
        self.choices.truncate(count);
    }

    /// Tables over the choices of the house make the work for each set free of inner loops.
    #[inline(always)]
    fn add_house(
        &mut self,
        grid: &Grid,
        numbering: &Numbering<W>,
        house: House,
        choices: std::ops::Range<usize>,
        next_of_size: &mut [usize; 11],
    ) {
        let seeing = &mut self.seeing[..512];
        let (mut places, mut filled) = ([0u16; 9], 1);
        seeing[0] = numbering.all();
        for &cell in house.members().iter().filter(|&&cell| !grid.candidates(cell).is_empty()) {
            let (mask, peers) = (grid.candidates(cell).bits(), numbering.in_peers[cell]);
            for (digit, places) in places.iter_mut().enumerate() {
                *places |= (mask >> digit & 1) * filled as u16;
            }
            for choice in 0..filled {
                seeing[(filled + choice) % 512] = seeing[choice % 512] & peers;
            }
            filled *= 2;
        }
        let (first_occurrence, in_house) = (self.occurrences.len() as u32, numbering.in_house[house]);
        let (numbers, mut count) = (&mut self.numbers[..512], 0);
        numbers[..filled].fill([0; 9]);
        for &(choice, digits) in &self.choices[choices] {
            let next = &mut next_of_size[choice.count_ones() as usize];
            let set = &mut self.sets[std::mem::replace(next, *next + 1)];
            let (digits, mut targets, mut exposed) = (DigitSet::from_bits(digits), MarkSet::EMPTY, 0);
            for digit in digits {
                let holding = places[digit] & choice;
                let seeing_digit = seeing[usize::from(holding) % 512] & numbering.of_digit[digit];
                targets |= seeing_digit;
                exposed |= u16::from(!seeing_digit.is_empty()) << digit.index();
                let number = &mut numbers[usize::from(holding) % 512][digit];
                self.keys[usize::from(count)] = (holding, digit);
                count += u16::from(*number == 0);
                *number = if *number == 0 { count } else { *number };
                set.occurrences[digit] = *number - 1;
            }
            // In the house, the candidates that see every chosen cell are those of the other cells.
            (set.members, set.targets) = (in_house - seeing[usize::from(choice) % 512], targets);
            (set.digits, set.exposed) = (digits, DigitSet::from_bits(exposed));
            (set.house, set.first_occurrence) = (house, first_occurrence);
        }
        for &(holding, digit) in &self.keys[..count.into()] {
            let (seeing, of_digit) = (seeing[usize::from(holding) % 512], numbering.of_digit[digit]);
            self.occurrences.push(Statement { members: (in_house & of_digit) - seeing, targets: seeing & of_digit });
            self.digits.push(digit);
        }
    }

    #[inline(always)]
    pub(crate) fn chunks(&self) -> std::ops::Range<usize> {
        0..self.sets.len().div_ceil(CHUNK)
    }

    /// Prepares [`Self::targeted_by`].
    #[inline(always)]
    pub(crate) fn index_targets(&mut self) {
        if !self.targeted.is_empty() {
            return;
        }
        self.targeted.resize(self.chunks().len() * self.candidates, AlsMask::EMPTY);
        for (sets, targeted) in self.sets.chunks(CHUNK).zip(self.targeted.chunks_mut(self.candidates.max(1))) {
            MarkSet::transpose_into(sets, |set| set.targets, targeted);
        }
    }

    /// The sets that lose a digit if this candidate is true.
    #[inline(always)]
    pub(crate) fn targeted_by(&self, mark: Mark, chunk: usize) -> AlsMask {
        self.targeted[chunk * self.candidates + mark]
    }

    /// The sets that `members` picks in each chunk.
    #[inline(always)]
    pub(crate) fn select(&self, members: impl Fn(usize) -> AlsMask) -> impl Iterator<Item = &Als<W>> {
        self.chunks().flat_map(move |chunk| members(chunk).into_iter().map(move |at| &self.sets[CHUNK * chunk + at]))
    }
}

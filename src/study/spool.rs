//! Puzzles set aside on disk for another pass, since an input may be a pipe and memory must not grow with it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};

use crate::base::error::Error;
use crate::base::random::Random;
use crate::batch::Chunk;
use crate::board::{CandidateSet, CellSet, Digit, Puzzle, Solution};

const CHUNK: usize = 256;

/// A puzzle with its one solution and its place in the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Specimen {
    pub(crate) input: usize,
    pub(crate) line: u64,
    /// The number of records before it.
    pub(crate) ordinal: u64,
    pub(crate) puzzle: Puzzle,
    pub(crate) solution: Solution,
}

impl Specimen {
    /// Not as text, which cannot tell a given from a digit placed later.
    pub(crate) fn encode(&self, out: &mut Vec<u8>) {
        out.extend([self.input as u64, self.line, self.ordinal].into_iter().flat_map(u64::to_le_bytes));
        out.extend(self.puzzle.values());
        out.extend(self.solution.0.iter().map(|digit| digit.index() as u8));
        let is_position = self.puzzle.removed().is_some() || !self.puzzle.derived().is_empty();
        out.push(is_position.into());
        if is_position {
            let sets = self.puzzle.removed().copied().unwrap_or_default().0.into_iter().chain([self.puzzle.derived()]);
            out.extend(sets.flat_map(|cells| cells.bits().to_le_bytes()));
        }
    }

    fn decode(source: &mut impl BufRead) -> io::Result<Option<Self>> {
        fn take<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
            let mut bytes = [0; N];
            source.read_exact(&mut bytes).map(|()| bytes)
        }
        if source.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let [input, line, ordinal] = [take(source)?, take(source)?, take(source)?].map(u64::from_le_bytes);
        let mut puzzle = Puzzle::from_values(take(source)?);
        let solution = Solution(take(source)?.map(|index| Digit::from_index(index.into())));
        if take(source)? != [0] {
            let mut cells = || take(source).map(|bytes| CellSet::from_bits(u128::from_le_bytes(bytes)));
            let mut removed = CandidateSet::EMPTY;
            for digit in Digit::all() {
                removed[digit] = cells()?;
            }
            puzzle = puzzle.in_position(cells()?, &removed);
        }
        Ok(Some(Self { input: input as usize, line, ordinal, puzzle, solution }))
    }
}

impl Chunk for Vec<Specimen> {
    fn items(&self) -> usize {
        self.len()
    }
}

/// Encoded specimens in a temporary file, which vanishes with the process.
pub(crate) struct Spool(BufWriter<File>);

pub(crate) fn temporary_failure(cause: io::Error) -> Error {
    Error::io("use a temporary file in", std::env::temp_dir().display(), &cause)
}

impl Spool {
    pub(crate) fn new() -> Result<Self, Error> {
        tempfile::tempfile().map(|file| Self(BufWriter::new(file))).map_err(temporary_failure)
    }

    pub(crate) fn append(&mut self, encoded: &[u8]) -> Result<(), Error> {
        self.0.write_all(encoded).map_err(temporary_failure)
    }

    /// Reads it from the start. Nothing may be appended afterwards.
    pub(crate) fn chunks(&mut self) -> Result<impl Iterator<Item = Result<Vec<Specimen>, Error>> + use<>, Error> {
        let file = self.0.rewind().and_then(|()| self.0.get_ref().try_clone()).map_err(temporary_failure)?;
        let mut source = BufReader::new(file);
        Ok(std::iter::from_fn(move || {
            let specimens = std::iter::from_fn(|| Specimen::decode(&mut source).transpose()).take(CHUNK);
            let chunk = specimens.collect::<io::Result<Vec<_>>>().map_err(temporary_failure);
            chunk.map(|chunk| (!chunk.is_empty()).then_some(chunk)).transpose()
        }))
    }
}

/// A uniform sample of a stream of unknown length: the specimens that drew the lowest seeded lots.
pub(crate) struct Sampler {
    /// `None` keeps all.
    size: Option<usize>,
    seed: u64,
    lowest: BTreeMap<(u64, u64), Specimen>,
    spool: Spool,
}

impl Sampler {
    pub(crate) fn new(size: Option<usize>, seed: u64) -> Result<Self, Error> {
        Ok(Self { size, seed, lowest: BTreeMap::new(), spool: Spool::new()? })
    }

    pub(crate) fn offer(&mut self, mut encoded: &[u8]) -> Result<(), Error> {
        let Some(size) = self.size else { return self.spool.append(encoded) };
        while let Some(specimen) = Specimen::decode(&mut encoded).map_err(temporary_failure)? {
            self.lowest.insert((Random::new(self.seed, specimen.ordinal).word(), specimen.ordinal), specimen);
            if self.lowest.len() > size {
                self.lowest.pop_last();
            }
        }
        Ok(())
    }

    /// The sample, in input order.
    pub(crate) fn finish(mut self) -> Result<Spool, Error> {
        let mut drawn: Vec<_> = self.lowest.into_values().collect();
        drawn.sort_unstable_by_key(|specimen| specimen.ordinal);
        let mut encoded = Vec::new();
        for specimen in drawn {
            encoded.clear();
            specimen.encode(&mut encoded);
            self.spool.append(&encoded)?;
        }
        Ok(self.spool)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;
    use crate::board::Grid;

    fn sample(specimens: &[Specimen], size: Option<usize>, seed: u64) -> Vec<Specimen> {
        let (mut sampler, mut encoded) = (Sampler::new(size, seed).unwrap(), Vec::new());
        specimens.iter().for_each(|specimen| specimen.encode(&mut encoded));
        sampler.offer(&encoded).unwrap();
        sampler.finish().unwrap().chunks().unwrap().flat_map(Result::unwrap).collect()
    }

    fn specimens(count: u64) -> Vec<Specimen> {
        let (puzzle, solution) = Generator::new(1).puzzle_and_solution(0);
        (0..count)
            .map(|ordinal| Specimen { input: 2, line: ordinal + 9, ordinal, puzzle: puzzle.clone(), solution })
            .collect()
    }

    #[test]
    fn a_spool_gives_back_puzzles_and_positions() {
        let mut all = specimens(600);
        let Specimen { puzzle, solution, .. } = all[1].clone();
        let removed = (*Grid::new(&puzzle).all_candidates() - solution.candidates()).iter().take(3).collect();
        let derived = puzzle.givens().iter().take(2).collect();
        all[1].puzzle = puzzle.in_position(derived, &removed);
        assert_eq!(sample(&all, None, 0), all);
        assert_eq!(sample(&all, Some(600), 0), all);
    }

    #[test]
    fn samples_are_pinned_and_uniform() {
        let all = specimens(20);
        let ordinals = |seed| sample(&all, Some(5), seed).into_iter().map(|specimen| specimen.ordinal);
        assert_eq!(ordinals(0).collect::<Vec<_>>(), [2, 6, 11, 14, 19]);
        let mut draws = [0; 20];
        (0..400).flat_map(ordinals).for_each(|ordinal| draws[ordinal as usize] += 1);
        assert!(draws.iter().all(|count| (65..135).contains(count)), "{draws:?}");
    }
}

//! Turns the inputs into one numbered sequence of records, and picks those that this run must do.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::Inputs;
use super::inputs::Input;
use crate::base::error::Error;
use crate::batch::Chunk;
use crate::input::{Block, ReadOptions, Reader, Record};
use crate::output::{Hash, Shard, Stretch};

/// A place between two records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bookmark {
    /// The number of records and remarks before it, in all inputs and all shards.
    pub(crate) records: u64,
    /// A hash of their text and line numbers, if the feed was asked for one.
    pub(crate) digest: u64,
}

impl Bookmark {
    #[inline]
    fn pass(&mut self, record: &Record<'_>) {
        self.records += 1;
        self.digest = xxh3_64_with_seed(record.raw(), self.digest ^ record.line());
    }
}

/// How the input compares with what an earlier run read.
pub(super) enum Reread {
    Same,
    /// The same, but for that run's last record, of which it saw only the start. The feed stands before it.
    Cut(CutRecord),
    Different,
}

/// A record in the middle of which a producer died.
pub(super) struct CutRecord {
    pub(super) before: Bookmark,
    pub(super) input: usize,
    pub(super) line: u64,
    /// Whether it falls to this run's shard.
    pub(super) is_ours: bool,
    pub(super) was_malformed: bool,
}

/// A block, and the records of it that are to be done.
pub(crate) struct Portion {
    pub(super) input: usize,
    pub(super) block: Block,
    /// The ordinal of the block's first record.
    pub(super) first: u64,
    /// Indexes into the block, or `None` for all of them.
    picks: Option<Vec<u32>>,
    /// The digest after each record of the block, or nothing.
    digests: Vec<u64>,
    /// Where the block lies in all the inputs' bytes.
    bytes: Range<u64>,
}

impl Chunk for Portion {
    fn items(&self) -> usize {
        self.picks.as_ref().map_or(self.block.len(), Vec::len)
    }
}

impl Portion {
    #[inline]
    pub(super) fn index_in_block(&self, item: usize) -> usize {
        self.picks.as_ref().map_or(item, |picks| picks[item] as usize)
    }

    pub(super) fn position_after(&self, item: usize) -> Bookmark {
        let index = self.index_in_block(item);
        Bookmark { records: self.first + index as u64 + 1, digest: self.digests.get(index).copied().unwrap_or(0) }
    }

    /// An estimate, for progress.
    pub(super) fn bytes_after(&self, item: usize) -> u64 {
        self.bytes.start + (self.bytes.end - self.bytes.start) * (item as u64 + 1) / self.items() as u64
    }
}

pub(crate) struct Feed {
    inputs: std::iter::Enumerate<std::vec::IntoIter<Input>>,
    options: ReadOptions,
    /// The input being read: its index, its reader, and the offset of its first byte among all the inputs' bytes.
    current: Option<(usize, Reader, u64)>,
    /// What is left of a block after a skip.
    rest: Option<(usize, Block, Range<u64>)>,
    bytes: u64,
    position: Bookmark,
    shard: Option<Shard>,
    digests: bool,
    /// Stretches whose rows are there already.
    omitted: VecDeque<Stretch>,
    end: Arc<OnceLock<Bookmark>>,
}

impl Feed {
    pub(crate) fn new(inputs: Inputs) -> Self {
        Self {
            inputs: inputs.list.into_iter().enumerate(),
            options: inputs.options,
            current: None,
            rest: None,
            bytes: 0,
            position: Bookmark::default(),
            shard: None,
            digests: false,
            omitted: VecDeque::new(),
            end: Arc::default(),
        }
    }

    pub(super) fn with_shard(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    pub(super) fn with_digests(self, digests: bool) -> Self {
        Self { digests, ..self }
    }

    /// Holds the final position once the input has ended.
    pub(super) fn end(&self) -> Arc<OnceLock<Bookmark>> {
        Arc::clone(&self.end)
    }

    /// Leaves out some later stretches, in order. It is an error if their records are not what they were.
    pub(super) fn omit(&mut self, stretches: impl Iterator<Item = Stretch>) {
        self.omitted.extend(stretches);
    }

    /// Passes over records until `records` lie behind, the input ends, or `give_up` says so.
    /// Tells whether it got there, by the records that the hash stands for.
    fn skip_to(&mut self, records: u64, hash: Hash, give_up: impl Fn() -> bool) -> Result<bool, Error> {
        while self.position.records < records
            && !give_up()
            && let Some((_, block, _)) = self.next_block_before(records)?
        {
            (0..block.len()).for_each(|index| self.position.pass(&block.record(index)));
        }
        Ok(self.position == Bookmark { records, digest: hash.0 })
    }

    /// Passes over the records that an earlier run read, unless `give_up` says so.
    pub(super) fn replay(&mut self, records: u64, hash: Hash, give_up: impl Fn() -> bool) -> Result<Reread, Error> {
        self.skip_to(records.saturating_sub(1), hash, &give_up)?;
        if self.position.records + 1 == records && !give_up() {
            self.rest = self.next_block()?;
            if let Some(cut) = self.cut_record(hash) {
                return Ok(Reread::Cut(cut));
            }
        }
        Ok(if self.skip_to(records, hash, give_up)? { Reread::Same } else { Reread::Different })
    }

    /// The next record, if some start of it, short of the whole, leads to the hash.
    fn cut_record(&self, hash: Hash) -> Option<CutRecord> {
        let (input, block, _) = self.rest.as_ref()?;
        let (before, record) = (self.position, block.record(0));
        let mut hasher = Xxh3::with_seed(before.digest ^ record.line());
        let seen = record.raw().iter().position(|&byte| {
            let is_end = hasher.digest() == hash.0;
            hasher.update(&[byte]);
            is_end
        })?;
        let is_ours = self.shard.is_none_or(|shard| shard.records_from(before.records).next() == Some(before.records));
        let was_malformed = record.cut_to(seen).puzzle().is_err();
        Some(CutRecord { before, input: *input, line: record.line(), is_ours, was_malformed })
    }

    /// A block that stops short of a later record.
    fn next_block_before(&mut self, record: u64) -> Result<Option<(usize, Block, Range<u64>)>, Error> {
        let Some((input, mut block, mut bytes)) = self.next_block()? else { return Ok(None) };
        let wanted = record - self.position.records;
        if wanted < block.len() as u64 {
            let middle = bytes.start + (bytes.end - bytes.start) * wanted / block.len() as u64;
            self.rest = Some((input, block.split_off(wanted as usize), middle..bytes.end));
            bytes.end = middle;
        }
        Ok(Some((input, block, bytes)))
    }

    fn next_portion(&mut self) -> Result<Option<Portion>, Error> {
        let changed = || Error::input("cannot resume: the input differs from that of the run before");
        while let Some(stretch) = self.omitted.pop_front_if(|stretch| stretch.first == self.position.records) {
            if !self.skip_to(stretch.input_records, stretch.input_hash, || false)? {
                return Err(changed());
            }
        }
        match self.next_block_before(self.omitted.front().map_or(u64::MAX, |stretch| stretch.first))? {
            Some((input, block, bytes)) => Ok(Some(self.portion(input, block, bytes))),
            None if !self.omitted.is_empty() => Err(changed()),
            None => {
                self.end.set(self.position).ok();
                Ok(None)
            }
        }
    }

    fn next_block(&mut self) -> Result<Option<(usize, Block, Range<u64>)>, Error> {
        if let Some(rest) = self.rest.take() {
            return Ok(Some(rest));
        }
        loop {
            if let Some((input, reader, offset)) = &mut self.current
                && let Some(block) = reader.next_block()?
            {
                let bytes = self.bytes..self.bytes.max(*offset + block.source_offset());
                self.bytes = bytes.end;
                return Ok(Some((*input, block, bytes)));
            }
            self.current = None;
            let Some((index, input)) = self.inputs.next() else { return Ok(None) };
            self.current = Some((index, input.into_reader(&self.options)?, self.bytes));
        }
    }

    fn portion(&mut self, input: usize, block: Block, bytes: Range<u64>) -> Portion {
        let (first, end) = (self.position.records, self.position.records + block.len() as u64);
        let mut digests = Vec::new();
        if self.digests {
            digests.extend((0..block.len()).map(|index| {
                self.position.pass(&block.record(index));
                self.position.digest
            }));
        }
        self.position.records = end;
        let mut picks: Option<Vec<u32>> = self.shard.map(|shard| {
            let ordinals = shard.records_from(first).take_while(|&ordinal| ordinal < end);
            ordinals.map(|ordinal| (ordinal - first) as u32).collect()
        });
        if block.has_remarks() {
            let picks = picks.get_or_insert_with(|| (0..block.len() as u32).collect());
            picks.retain(|&index| !block.record(index as usize).is_remark());
        }
        Portion { input, block, first, picks, digests, bytes }
    }
}

impl Iterator for Feed {
    type Item = Result<Portion, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_portion().transpose()
    }
}

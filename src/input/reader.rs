//! Joins the stages: opens a source and gives its blocks.

use super::block::{Answers, Block, Blocks, Outline};
use super::container::{self, Odometer, Source, Unpacked};
use super::error::{InputError, Refusal};
use super::options::{Notices, ReadOptions};
use super::{grid, structure};

const PASSED_OVER: &str = "passed over";

pub(crate) struct Reader {
    pub(super) source: Source,
    outline: Outline,
    blocks: Box<dyn Blocks>,
    pub(super) options: ReadOptions,
    odometer: Odometer,
    /// The source's stored bytes for each byte that the odometer counts.
    scale: f64,
    source_offset: u64,
    /// The files of an archive that are to be read after this one.
    later: std::vec::IntoIter<Source>,
}

impl Reader {
    /// Reads until the layout is known, which on a pipe usually takes the first puzzle and no more.
    pub(crate) fn open(source: &Source, options: &ReadOptions) -> Result<Self, InputError> {
        let (odometer, refuse) = (Odometer::default(), |refusal| InputError::new(source.name(), refusal));
        let (outline, blocks) = match container::open(source, options.map, &odometer).map_err(refuse)? {
            Unpacked::Text(stream) => structure::open(stream, options).map_err(refuse)?,
            #[cfg(feature = "arrow")]
            Unpacked::Table(batches) => structure::typed::open(batches, options).map_err(refuse)?,
            Unpacked::Archive(members) => return Self::open_archive(source, members, options),
        };
        Ok(Self::new(source, options, outline, blocks, odometer))
    }

    pub(super) fn new(
        source: &Source,
        options: &ReadOptions,
        outline: Outline,
        blocks: Box<dyn Blocks>,
        odometer: Odometer,
    ) -> Self {
        outline.warning.iter().for_each(|warning| options.notices.warn(format!("{}: {warning}", source.name())));
        let (source, options, later) = (source.clone(), options.clone(), Vec::new().into_iter());
        Self { source, outline, blocks, options, odometer, scale: 1.0, source_offset: 0, later }
    }

    /// Reads every file that holds puzzles, whatever its name, and warns of the others unless they are packaging.
    fn open_archive(archive: &Source, members: Vec<Source>, options: &ReadOptions) -> Result<Self, InputError> {
        let (mut kept, mut solved, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for member in members {
            let trial = ReadOptions { notices: Notices::default(), ..options.clone() };
            match Self::open(&member, &trial).and_then(|mut reader| Ok((reader.first_grids()?, reader))) {
                Err(error) if member.is_packaging() && matches!(error.refusal, Refusal::Ambiguous(_)) => {
                    passed.push(error)
                }
                Ok(([0, 0], _)) | Err(_) if member.is_packaging() => {}
                Ok(([open, full], reader)) => {
                    let is_nested = |warning: &String| warning.starts_with(PASSED_OVER);
                    trial.notices.warnings().into_iter().filter(is_nested).for_each(|text| options.notices.warn(text));
                    let list = if open == 0 && full > 0 { &mut solved } else { &mut kept };
                    list.extend(reader.members().unwrap_or_else(|| vec![member]));
                }
                Err(error) if error.refusal.is_foreign() => passed.push(error),
                Err(error) => return Err(error),
            }
        }
        match kept.is_empty() {
            true => kept = solved,
            false => passed.extend(solved.iter().map(|member| InputError::new(member.name(), Refusal::OnlyFullGrids))),
        }
        let (mut later, mut passed) = (kept.into_iter(), passed.into_iter());
        let Some(first) = later.next() else {
            return Err(passed.next().unwrap_or_else(|| InputError::new(archive.name(), Refusal::Empty)));
        };
        passed.for_each(|error| options.notices.warn(format!("{PASSED_OVER} {error}")));
        if later.len() > 0 {
            return Ok(Self { later, ..Self::open(&first, options)? });
        }
        let scale = archive.size().zip(first.size()).map_or(1.0, |(whole, part)| whole as f64 / part.max(1) as f64);
        Ok(Self { scale, ..Self::open(&first.named(archive.name()), options)? })
    }

    /// The numbers of puzzles and of full grids among the first records, or up to the first puzzle.
    fn first_grids(&mut self) -> Result<[usize; 2], InputError> {
        let (mut counts, mut left) = ([0, 0], 1024);
        while let Some(block) = self.next_of_source()? {
            for record in block.records() {
                record.puzzle().iter().for_each(|puzzle| counts[usize::from(grid::is_full(puzzle))] += 1);
                left -= 1;
                if left == 0 || counts[0] > 0 {
                    return Ok(counts);
                }
            }
        }
        Ok(counts)
    }

    /// The files of an archive that has several with puzzles. Each can be opened as often as is needed.
    pub(crate) fn members(&self) -> Option<Vec<Source>> {
        (self.later.len() > 0).then(|| [&self.source].into_iter().chain(self.later.as_slice()).cloned().collect())
    }

    /// The names of the input's own columns. Free text has one, `remark`.
    pub(crate) fn header(&self) -> &[Vec<u8>] {
        &self.outline.header
    }

    /// The types of those columns, if the input is a typed table.
    #[cfg(feature = "arrow")]
    pub(crate) fn schema(&self) -> Option<&arrow_schema::SchemaRef> {
        self.outline.schema.as_ref()
    }

    pub(crate) fn answers(&self) -> Option<&Answers> {
        self.outline.answers.as_ref()
    }

    /// The whole records and remarks that have arrived: at least one. Goes through all the files of an archive.
    pub(crate) fn next_block(&mut self) -> Result<Option<Block>, InputError> {
        loop {
            if let Some(block) = self.next_of_source()? {
                return Ok(Some(block));
            }
            let Some(source) = self.later.next() else { return Ok(None) };
            *self = Self { later: std::mem::take(&mut self.later), ..Self::open(&source, &self.options)? };
        }
    }

    fn next_of_source(&mut self) -> Result<Option<Block>, InputError> {
        while let Some(mut block) = self.blocks.next_block().map_err(|why| InputError::new(self.source.name(), why))? {
            self.options.notices.count_remarks(block.storage.remarks + block.storage.titles);
            if let Some(warning) = self.outline.lookout.watch(&block) {
                self.options.notices.warn(format!("{}: {warning}", self.source.name()));
            }
            if block.len() > 0 {
                block.source_bytes = self.source_offset..(self.odometer.get() as f64 * self.scale) as u64;
                self.source_offset = block.source_bytes.end;
                return Ok(Some(block));
            }
        }
        Ok(None)
    }
}

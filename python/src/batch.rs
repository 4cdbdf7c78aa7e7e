//! The calls that read puzzles. Each gives its rows as the bytes of an Arrow file.

use std::num::NonZeroU64;

use pyo3::prelude::*;
use sudorate::internal::{
    CanonQuery, CanonRows, CanonScope, Coverage, CoverageOptions, CoveragePlan, Destination, Grading, JobOptions,
    KnownPuzzles, Output, RateQuery, RateRows, SolveRows, Split, StudyRunner,
};
use sudorate::{Error, Format, Ladder};

use crate::call::{Call, Puzzles, exception, parsed, wrong};
use crate::rater::Rater;

/// What `write` sends to its output.
pub fn collected<T>(write: impl FnOnce(Output<'_>) -> Result<T, Error>) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    write(Output::new("the table", &mut bytes))?;
    Ok(bytes)
}

/// With `moves`, it also grades: lists of moves if that is true, and otherwise grids.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub fn rate(
    py: Python<'_>,
    mut call: &Call,
    puzzles: &Puzzles,
    rater: &Rater,
    condition: Option<String>,
    bands: Vec<String>,
    count: Option<NonZeroU64>,
    limit: Option<NonZeroU64>,
    moves: Option<bool>,
) -> PyResult<Vec<u8>> {
    let grading = moves.map(|moves| if moves { Grading::Moves } else { Grading::Answer });
    let query = RateQuery { extras: rater.options.extras.clone(), condition, bands, count, grading };
    let plan = JobOptions { limit, batch: call.options.clone(), ..JobOptions::default() };
    call.run(py, move || {
        call.reading(puzzles, |inputs| {
            let mut rows = RateRows::new(&rater.options.rater()?, &query, &inputs, Format::Arrow.into())?;
            collected(|output| {
                rows.run(inputs, Destination::Stream(output), &plan, &mut call).map(|end| call.reached(end.fresh))
            })
        })
    })
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    mut call: &Call,
    puzzles: &Puzzles,
    check: bool,
    count: Option<NonZeroU64>,
) -> PyResult<Vec<u8>> {
    let plan = JobOptions { batch: call.options.clone(), ..JobOptions::default() };
    call.run(py, move || {
        call.reading(puzzles, |inputs| {
            let rows = SolveRows::new(&inputs, Format::Arrow.into(), check, count)?;
            collected(|output| {
                rows.run(inputs, Destination::Stream(output), &plan, &mut call).map(|end| call.reached(end.fresh))
            })
        })
    })
}

/// With `other`, it keeps the puzzles that are among those if `overlap` is true, and otherwise the rest.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub fn canon(
    py: Python<'_>,
    mut call: &Call,
    puzzles: &Puzzles,
    other: Option<&Puzzles>,
    overlap: bool,
    unique: bool,
    form: &str,
    by: &str,
    split: Option<&str>,
    seed: u64,
) -> PyResult<Vec<u8>> {
    let split = split.map(|shares| Split::new(shares, seed)).transpose().map_err(exception)?;
    let query = CanonQuery { unique, form: parsed(form)?, by: parsed(by)?, split };
    call.run(py, move || {
        let read = |other| call.reading(other, |inputs| KnownPuzzles::read(inputs, query.by, &call.options, &mut ()));
        let other = other.map(read).transpose()?.flatten();
        let scope = match &other {
            None => CanonScope::All,
            Some(other) if overlap => CanonScope::Within(other),
            Some(other) => CanonScope::Outside(other),
        };
        call.reading(puzzles, |inputs| {
            let rows = CanonRows::new(&inputs, Format::Arrow.into(), scope, query);
            collected(|output| {
                rows.run(inputs, output, &call.options, &mut call).map(|(all, _)| call.reached(all.records))
            })
        })
    })
}

/// The table of that name.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub fn coverage(
    py: Python<'_>,
    call: &Call,
    puzzles: &Puzzles,
    rater: &Rater,
    sets: Vec<String>,
    limits: Vec<String>,
    compare: Option<String>,
    sample: Option<usize>,
    table: &str,
) -> PyResult<Vec<u8>> {
    let tabulate = Coverage::TABLES.into_iter().find_map(|(name, tabulate)| (name == table).then_some(tabulate));
    if tabulate.is_none() && table != Coverage::BY_PUZZLE {
        let names = Coverage::TABLES.map(|(name, _)| name).join(", ");
        return Err(wrong(format_args!("there is no table {table:?}: choose from {}, {names}", Coverage::BY_PUZZLE)));
    }
    let by_er = table == "by-er";
    let (format, rating) = (Format::Arrow, &rater.options);
    let (ladder, no_uniqueness, seed) =
        (rating.ladder.clone().unwrap_or_else(Ladder::classic), rating.no_uniqueness, rating.seed);
    let options = CoverageOptions {
        sets,
        ladder,
        limits,
        compare,
        no_uniqueness,
        sample,
        seed,
        by_er,
        format,
        ..Default::default()
    };
    call.run(py, || {
        let plan = CoveragePlan::new(options)?;
        let runner = StudyRunner {
            threads: call.options.threads,
            budget: rating.budget,
            interrupt: call.options.interrupt.clone(),
            progress: Box::new(|stage| call.reached(stage.puzzles)),
        };
        let measure = |rows| call.reading(puzzles, |inputs| Coverage::measure(plan, inputs, runner, None, rows));
        match tabulate {
            Some(tabulate) => Ok(tabulate(&measure(None)?).to_file(format)),
            None => {
                let mut bytes = Vec::new();
                let mut output = Output::new("the table", &mut bytes);
                measure(Some(&mut output))?;
                output.finish().map(|()| bytes)
            }
        }
    })
}

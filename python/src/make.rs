//! The calls that make puzzles. Each gives its rows as the bytes of an Arrow file.

use std::num::NonZeroU64;

use pyo3::prelude::*;
use sudorate::internal::{
    self, Book, CanonBasis, Climb, ClimbOptions, Derivation, Destination, Ending, KnownPuzzles, MakeJob, Move,
    OrderProgress, Quotas, Series,
};
use sudorate::{Error, Extra, Format};

use crate::batch::collected;
use crate::call::{Call, Puzzles, exception, parsed, wrong};
use crate::rater::Rater;

/// What is asked for.
#[pyclass(frozen)]
pub struct Order {
    order: internal::Order,
    extras: Vec<Extra>,
}

#[pymethods]
impl Order {
    #[new]
    fn new(
        rater: &Rater,
        count: Option<NonZeroU64>,
        condition: Option<String>,
        patience: Option<NonZeroU64>,
    ) -> PyResult<Self> {
        let (options, count, patience) = (&rater.options, count.map_or(u64::MAX, u64::from), patience.map(u64::from));
        let rater = options.rater_for_orders().map_err(exception)?;
        let order = internal::Order { count, seed: options.seed, condition, patience, rater };
        Ok(Self { order, extras: options.extras.clone() })
    }
}

impl Order {
    fn fill(
        &self,
        py: Python<'_>,
        mut call: &Call,
        search: impl FnOnce(MakeJob<'_>) -> Result<(Ending, OrderProgress), Error> + Send,
    ) -> PyResult<Vec<u8>> {
        call.run(py, move || {
            collected(|output| {
                let (destination, book, batch) = (Destination::Stream(output), Book::default(), call.options.clone());
                let (format, extras, observer) = (Format::Arrow, &self.extras[..], &mut call);
                let (ending, progress) = search(MakeJob { destination, format, extras, book, batch, observer })?;
                call.reached(progress.found());
                if ending != Ending::Filled {
                    let (found, wanted, tried) = (progress.found(), progress.wanted(), progress.tried);
                    call.warn(format_args!("the search gave up with {found} of {wanted} puzzles, among {tried} tried"));
                }
                Ok(())
            })
        })
    }
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    call: &Call,
    order: &Order,
    bands: Vec<String>,
    symmetry: &str,
    clues: Option<&str>,
    pattern: Option<&str>,
) -> PyResult<Vec<u8>> {
    let series = match (pattern, clues) {
        (Some(pattern), None) if symmetry == "none" => Series::Pattern(parsed(pattern)?),
        (Some(_), _) => return Err(wrong("a pattern fixes the clues and their symmetry")),
        (None, Some(clues)) => Series::Clues(parsed(clues)?, parsed(symmetry)?),
        (None, None) => Series::Minimal(parsed(symmetry)?),
    };
    order.fill(py, call, |job| job.generate(&Quotas::new(&order.order, series, &bands)?))
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub fn climb(
    py: Python<'_>,
    call: &Call,
    order: &Order,
    starts: &Puzzles,
    known: Option<&Puzzles>,
    by: &str,
    width: u16,
    keep_pattern: bool,
) -> PyResult<Vec<u8>> {
    let options = ClimbOptions { by: parsed(by)?, width: width.into(), keep_pattern, ..ClimbOptions::default() };
    order.fill(py, call, |job| {
        let climb = Climb::new(&order.order, options)?;
        let read = |inputs| KnownPuzzles::read(inputs, CanonBasis::Puzzle, &call.options, &mut ());
        let known = known.map(|known| call.reading(known, read)).transpose()?.flatten();
        call.reading(starts, |inputs| job.climb(&climb, inputs, known.as_ref(), false))
    })
}

#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
pub fn derive(
    py: Python<'_>,
    call: &Call,
    order: &Order,
    puzzles: &Puzzles,
    isomorphs: Option<NonZeroU64>,
    expand: bool,
    minimise: bool,
    minimals: bool,
    neighbours: Option<(u8, u8)>,
) -> PyResult<Vec<u8>> {
    let chosen = [
        isomorphs.map(|count| Move::Isomorphs(count.get())),
        expand.then_some(Move::Expand),
        minimise.then_some(Move::Minimise),
        minimals.then_some(Move::Minimals),
        neighbours.map(|(removed, added)| Move::neighbours(removed, added)).transpose().map_err(wrong)?,
    ];
    let [movement] = chosen.into_iter().flatten().collect::<Vec<_>>()[..] else {
        return Err(wrong("choose one of isomorphs, expand, minimise, minimals and neighbours"));
    };
    let internal::Order { count, seed, condition, rater, .. } = order.order.clone();
    let derivation = Derivation { movement, seed, condition, limit: NonZeroU64::new(count), rater };
    order.fill(py, call, |job| call.reading(puzzles, |inputs| job.derive(&derivation, inputs)))
}

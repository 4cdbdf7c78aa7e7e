//! A rater's settings, and its work on one puzzle at a time.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sudorate::internal::{Grading, GridsShown, RatingOptions, RowRater, Value};
use sudorate::{Ladder, Scale};

use crate::call::{SIGNAL_INTERVAL, exception, interruptibly, parsed, wrong};

/// What one thread needs to rate.
struct Worker {
    /// Runs on the caller's thread, and gives up when Python must look for signals.
    quick: RowRater,
    /// Takes over on a thread of its own, which would cost an ordinary puzzle more than its rating does.
    patient: RowRater,
    interrupt: Arc<AtomicBool>,
}

#[pyclass(frozen)]
pub struct Rater {
    pub options: RatingOptions,
    /// Python threads that share the rater each take one.
    idle: Mutex<Vec<Worker>>,
}

#[pymethods]
impl Rater {
    #[new]
    #[pyo3(signature = (
        *, scales = Vec::new(), extras = Vec::new(), ladder = None, options = Vec::new(), human_model = None,
        uniqueness = true, verify = false, morphs = None, seed = 0, max_er = None, budget = None, timeout = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "each is a keyword in Python")]
    fn new(
        scales: Vec<String>,
        extras: Vec<String>,
        ladder: Option<PathBuf>,
        options: Vec<String>,
        human_model: Option<PathBuf>,
        uniqueness: bool,
        verify: bool,
        morphs: Option<u32>,
        seed: u64,
        max_er: Option<f64>,
        budget: Option<u64>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let options = RatingOptions {
            scales: scales.iter().map(|name| parsed(name)).collect::<PyResult<_>>()?,
            extras: extras.iter().map(|name| parsed(name)).collect::<PyResult<_>>()?,
            ladder: Ladder::chosen(ladder.as_deref(), &options).map_err(exception)?,
            human_model: human_model.as_deref().map(sudorate::HumanModel::load).transpose().map_err(exception)?,
            no_uniqueness: !uniqueness,
            verify,
            morphs,
            seed,
            max_er: max_er.map(|er| parsed(&format!("{er:.1}"))).transpose()?,
            budget,
            timeout: timeout.map(Duration::try_from_secs_f64).transpose().map_err(wrong)?,
        };
        options.rater().map_err(exception)?;
        Ok(Self { options, idle: Mutex::default() })
    }

    /// The puzzle's row. With `moves`, the answer is a list of them.
    fn row<'py>(
        &self,
        py: Python<'py>,
        puzzle: &[u8],
        answer: Option<&[u8]>,
        moves: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let answer = answer.map(|answer| (if moves { Grading::Moves } else { Grading::Answer }, answer));
        let mut worker = self.worker()?;
        let (began, mut row) = (Instant::now(), py.detach(|| worker.quick.rate(puzzle, answer)));
        if row.is_limited() && began.elapsed() >= SIGNAL_INTERVAL {
            row = interruptibly(py, &worker.interrupt, |_| Ok(()), || worker.patient.rate(puzzle, answer))?;
        }
        let fields = PyDict::new(py);
        worker
            .patient
            .each_field(row, |name, value| fields.set_item(PyString::intern(py, name), object(py, value)?))?;
        self.idle().push(worker);
        Ok(fields)
    }

    /// The path as JSON, as text and as a page.
    fn explain(&self, py: Python<'_>, puzzle: &[u8], scale: &str) -> PyResult<(String, String, String)> {
        let (scale, mut worker): (Scale, _) = (parsed(scale)?, self.worker()?);
        let path = interruptibly(py, &worker.interrupt, |_| Ok(()), || worker.patient.explain(scale, puzzle))?;
        let path = path.ok_or_else(|| wrong(format_args!("the scale {} has no path", scale.name())))?;
        Ok((path.to_json(), path.to_text(GridsShown::Hard), path.to_html()))
    }
}

impl Rater {
    /// Only held with the GIL, so never at a fork.
    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().expect("no thread panics with the lock")
    }

    fn worker(&self) -> PyResult<Worker> {
        if let Some(worker) = self.idle().pop() {
            return Ok(worker);
        }
        let (options, interrupt) = (&self.options, Arc::default());
        let timeout = Some(options.timeout.map_or(SIGNAL_INTERVAL, |timeout| timeout.min(SIGNAL_INTERVAL)));
        let quick = RowRater::new(&RatingOptions { timeout, ..options.clone() }, None).map_err(exception)?;
        let patient = RowRater::new(options, Some(Arc::clone(&interrupt))).map_err(exception)?;
        Ok(Worker { quick, patient, interrupt })
    }
}

fn object<'py>(py: Python<'py>, value: Value<'_>) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Empty => Ok(py.None().into_bound(py)),
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Tenths(_) | Value::Decimal(..) => value.number().into_bound_py_any(py),
        Value::Word(text) | Value::Text(text) => text.into_bound_py_any(py),
        Value::Trace(trace) => {
            let mut json = Vec::new();
            trace.write_json(&mut json);
            py.import("json")?.call_method1("loads", (json,))
        }
        _ => value.to_string().into_bound_py_any(py),
    }
}

//! What every call shares: its input, its errors, and a way to run that leaves Python free.

use std::ffi::CString;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{panic, thread};

use arrow_array::RecordBatchIterator;
use arrow_pyarrow::{PyArrowType, Table};
use pyo3::exceptions::{PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use sudorate::internal::{Inputs, JobObserver, MakeObserver, Options, OrderProgress, RunProgress};
use sudorate::{Corpus, Error, ErrorKind};

/// How long a call may keep Python from seeing a signal.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a main thread has, since nested searches recurse.
const STACK_BYTES: usize = 8 << 20;
/// The most unfit records that are named one by one.
const MAX_WARNINGS: usize = 10;

pub fn wrong(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(wrong)
}

pub fn exception(error: Error) -> PyErr {
    if error.kind() == ErrorKind::Io { PyOSError::new_err(error.to_string()) } else { wrong(error) }
}

/// Does `work` on a thread of its own. Meanwhile this one has released the GIL, and wakes to call `tick` and to let
/// Python handle signals. An exception from either sets `interrupt`.
///
/// No thread outlives the call, so a process may fork between calls.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    interrupt: &AtomicBool,
    tick: impl Fn(Python<'_>) -> PyResult<()> + Send,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(move || {
        thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                let _alive = alive;
                work()
            })?;
            let mut attended = Ok(());
            while attended.is_ok() && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                attended = Python::attach(|py| py.check_signals().and_then(|()| tick(py)));
            }
            interrupt.store(attended.is_err(), Ordering::Relaxed);
            let result = worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault));
            interrupt.store(false, Ordering::Relaxed);
            attended.map(|()| result)
        })
    })
}

/// How one batch call runs.
#[pyclass(frozen)]
pub struct Call {
    pub options: Options,
    interrupt: Arc<AtomicBool>,
    /// Takes the number of puzzles done.
    progress: Option<Py<PyAny>>,
    done: AtomicU64,
    warnings: Mutex<Vec<String>>,
}

#[pymethods]
impl Call {
    #[new]
    fn new(threads: Option<usize>, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let is_allowed = |count: &NonZeroUsize| count.get() <= Options::MAX_THREADS;
        let refusal = || wrong(format_args!("threads is from 1 to {}, or None for all cores", Options::MAX_THREADS));
        let threads =
            threads.map(|count| NonZeroUsize::new(count).filter(is_allowed).ok_or_else(refusal)).transpose()?;
        let interrupt = Arc::default();
        let options = Options { threads, interrupt: Some(Arc::clone(&interrupt)), ..Options::default() };
        Ok(Self { options, interrupt, progress, done: AtomicU64::new(0), warnings: Mutex::default() })
    }
}

impl Call {
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
        let report = |py: Python<'_>| match &self.progress {
            Some(progress) => progress.call1(py, (self.done.load(Ordering::Relaxed),)).map(drop),
            None => Ok(()),
        };
        let result = interruptibly(py, &self.interrupt, report, work)?.map_err(exception)?;
        report(py)?;
        let warnings = std::mem::take(&mut *self.warnings.lock().expect("no thread panics with the lock"));
        for warning in warnings {
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(warning.replace('\0', " "))?, 2)?;
        }
        Ok(result)
    }

    pub fn reached(&self, puzzles: u64) {
        self.done.fetch_max(puzzles, Ordering::Relaxed);
    }

    pub fn warn(&self, warning: impl Display) {
        self.warnings.lock().expect("no thread panics with the lock").push(warning.to_string());
    }

    /// Gives `read` the inputs, and passes on what the reader found doubtful.
    pub fn reading<T>(&self, puzzles: &Puzzles, read: impl FnOnce(Inputs) -> Result<T, Error>) -> Result<T, Error> {
        let inputs = Inputs::of(puzzles.corpus.clone(), puzzles.keep, puzzles.answer.clone())?;
        let notices = inputs.notices();
        read(inputs).inspect(|_| notices.warnings().iter().for_each(|warning| self.warn(warning)))
    }
}

impl JobObserver for &Call {
    fn warn(&mut self, warning: &str) {
        Call::warn(self, warning);
    }

    fn tick(&mut self, done: &RunProgress, _rows: u64) {
        self.reached(done.records);
    }
}

impl MakeObserver for &Call {
    fn tick(&mut self, progress: &OrderProgress) {
        self.reached(progress.found());
    }

    fn passed_over(&mut self, record: &str) {
        if self.warnings.lock().is_ok_and(|warnings| warnings.len() < MAX_WARNINGS) {
            Call::warn(self, format_args!("passing over {record}"));
        }
    }
}

#[derive(FromPyObject)]
enum FileOrTable {
    File(PathBuf),
    Table(PyArrowType<Table>),
}

/// An input, which can be read once.
#[pyclass(frozen)]
pub struct Puzzles {
    corpus: Corpus,
    keep: bool,
    answer: Option<String>,
}

#[pymethods]
impl Puzzles {
    #[new]
    fn new(source: FileOrTable, column: Option<String>, keep: bool, answer: Option<String>) -> Self {
        let corpus = match source {
            FileOrTable::File(path) => Corpus::from_path(path),
            FileOrTable::Table(PyArrowType(table)) => {
                let (batches, schema) = table.into_inner();
                Corpus::from_batches(RecordBatchIterator::new(batches.into_iter().map(Ok), schema))
            }
        };
        Self { corpus: column.into_iter().fold(corpus, Corpus::column), keep, answer }
    }
}

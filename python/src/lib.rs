//! The native part of the Python package. It converts arguments and results, and the library does the work.

mod batch;
mod call;
mod make;
mod rater;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status. `own_command` starts it again.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>, own_command: Vec<OsString>) -> u8 {
    py.detach(|| sudorate::cli::run_embedded(arguments, own_command))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        batch::{canon, coverage, rate, solve},
        call::{Call, Puzzles},
        main,
        make::{Order, climb, derive, generate},
        rater::Rater,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

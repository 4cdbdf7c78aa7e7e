//! The jobs that the command line and the Python package call. Unlike the rest of the API, they may change in any
//! release.

// Columns, paths and filters
pub use crate::rater::{GridsShown, InstanceFinder, InstanceQuery};
pub use crate::run::{FindRows, RateRows};

// Data sets: `RateRows` with a `RateQuery` also samples and grades, and `CanonRows` with a `CanonQuery` splits
pub use crate::rater::{Assessment, Verdict};
pub use crate::run::{CanonBasis, CanonQuery, Grading, RateQuery, Split, grade};
pub use crate::study::Breakdown;

// Puzzles made to order
pub use crate::generate::{
    BandCount, Climb, ClimbOptions, CluePattern, ClueRange, Ending, Measure, Move, Order, OrderProgress, Quotas, Series,
};
pub use crate::run::{Book, Derivation, MakeJob, MakeObserver};

// Input

// Output and whole runs
pub use crate::batch::{End, Options};
pub use crate::output::{Output, Recovery, RowStyle, Shard, check_ending};
pub use crate::run::{
    CanonCounts, CanonRows, CanonScope, CheckedColumn, Destination, Inputs, JobObserver, JobOptions, JobOutcome,
    KnownPuzzles, Merged, RunProgress, SolveRows, merge,
};
pub use crate::value::{Kind, Trace, TraceDetail, Value};

// Studies
pub use crate::study::coverage::{Coverage, CoverageOptions, CoveragePlan};
pub use crate::study::profile::{Baseline, Profile, Stopwatch, Subject};
pub use crate::study::{Census, Datum, Sheet, SheetColumn, StageProgress, StudyRunner};

//! The jobs that the command line and the Python package call. Unlike the rest of the API, they may change in any
//! release.

pub use crate::batch::{End, Options};
pub use crate::generate::{
    BandCount, Climb, ClimbOptions, CluePattern, ClueRange, Ending, Measure, Move, Order, OrderProgress, Quotas, Series,
};
pub use crate::output::{Output, Recovery, RowStyle, Shard, check_ending};
pub use crate::rater::{Assessment, GridsShown, InstanceFinder, InstanceQuery, RatingOptions, Verdict};
pub use crate::run::{
    Book, CanonBasis, CanonCounts, CanonQuery, CanonRows, CanonScope, CheckedColumn, Derivation, Destination, FindRows,
    Grading, Inputs, JobObserver, JobOptions, JobOutcome, KnownPuzzles, MakeJob, MakeObserver, Merged, RateQuery,
    RateRows, RowRater, RunProgress, SingleRow, SolveRows, Split, merge,
};
pub use crate::study::coverage::{Coverage, CoverageOptions, CoveragePlan};
pub use crate::study::profile::{Baseline, Profile, Stopwatch, Subject};
pub use crate::study::{Breakdown, Census, Datum, Sheet, SheetColumn, StageProgress, StudyRunner};
pub use crate::value::{Kind, Trace, TraceDetail, Value};

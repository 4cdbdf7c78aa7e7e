//! Columns of times, for sudorate and for other programs alike.

use crate::study::profile::{Latencies, TimeChange};
use crate::study::{Datum, Estimate, SheetBuilder};

/// The quantiles of each row that has any times.
pub(super) fn latency_columns<'a, T: Copy>(
    mut rows: SheetBuilder<T>,
    times: impl Fn(T) -> &'a Latencies,
) -> SheetBuilder<T> {
    for (index, title) in ["Median", "p90", "p99", "Max"].into_iter().enumerate() {
        let quantile = |row| (times(row).puzzles() > 0).then(|| times(row).quantiles()[index] as f64);
        rows = rows
            .column(&format!("{}_nanos", title.to_lowercase()), title, |row| Datum::maybe(Datum::Nanos, quantile(row)));
    }
    rows.column("mean_nanos", "Mean", |row| {
        Datum::per(Datum::Nanos, times(row).total as f64, times(row).puzzles() as f64)
    })
}

pub(super) fn change_columns<'a, T: Copy>(
    rows: SheetBuilder<T>,
    change: impl Fn(T) -> Option<&'a TimeChange>,
) -> SheetBuilder<T> {
    rows.column("baseline_nanos", "Baseline", |row| Datum::maybe(Datum::Nanos, change(row).map(|change| change.before)))
        .column("nanos", "Now", |row| Datum::maybe(Datum::Nanos, change(row).map(|change| change.now)))
        .estimates("ratio", "Ratio", Datum::Ratio, |row| change(row)?.ratio)
}

/// What a ratio of times comes to.
pub(super) fn verdict(ratio: Option<Estimate>) -> &'static str {
    match ratio.and_then(|ratio| ratio.bounds) {
        Some((low, _)) if low > 1.0 => "slower",
        Some((_, high)) if high < 1.0 => "faster",
        _ => "unclear",
    }
}

//! The progress bar.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use super::{tell, warn};
use crate::output::Recovery;
use crate::run::{JobObserver, RunProgress};

/// A run that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(200);
const REDRAW: Duration = Duration::from_millis(100);

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub(super) struct Progress {
    quiet: bool,
    enabled: bool,
    total: Option<u64>,
    began: Instant,
    next_draw: Instant,
    /// The first position seen and its time. A resumed run starts part-way.
    origin: Option<(u64, Instant)>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// `total` is in the same units as the positions that will be reported.
    pub(super) fn new(quiet: bool, total: Option<u64>) -> Self {
        let began = Instant::now();
        let enabled = !quiet && std::io::stderr().is_terminal();
        Self { quiet, enabled, total, began, next_draw: began + DELAY, origin: None, bar: None }
    }

    /// Shows the puzzles done, their rate and the time left, and then a remark.
    pub(super) fn update_with(&mut self, position: u64, puzzles: u64, remark: impl FnOnce() -> String) {
        if !self.enabled {
            return;
        }
        let now = Instant::now();
        if position > 0 {
            self.origin.get_or_insert((position, now));
        }
        if now < self.next_draw {
            return;
        }
        self.next_draw = now + REDRAW;
        let rate = per_second(puzzles, now - self.began);
        let left = self.time_left(position, now).map(|left| format!(", {} left", HumanDuration(left)));
        let message = format!("{} puzzles, {rate}/s{} {}", HumanCount(puzzles), left.unwrap_or_default(), remark());
        let bar = self.bar.get_or_insert_with(|| new_bar(self.total));
        bar.set_position(position);
        bar.set_message(message);
    }

    fn time_left(&self, position: u64, now: Instant) -> Option<Duration> {
        let (origin, since) = self.origin?;
        let ratio = self.total?.saturating_sub(position) as f64 / position.saturating_sub(origin) as f64;
        Duration::try_from_secs_f64((now - since).as_secs_f64() * ratio).ok()
    }

    /// Takes the bar away while `print` writes, if standard output shares the terminal.
    pub(super) fn around_output<T>(&self, print: impl FnOnce() -> T) -> T {
        if self.bar.is_some() && std::io::stdout().is_terminal() { self.around_message(print) } else { print() }
    }

    /// Takes the bar away while `print` writes to standard error.
    pub(super) fn around_message<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl JobObserver for Progress {
    fn recovered(&mut self, recovery: &Recovery) {
        match recovery {
            Recovery::From(checkpoint) if !self.quiet => {
                tell(format_args!("resuming after {} rows", HumanCount(checkpoint.rows)))
            }
            Recovery::Unusable => warn("no checkpoint fits the result file, so the run starts afresh"),
            _ => {}
        }
    }

    fn warn(&mut self, warning: &str) {
        self.around_message(|| warn(warning));
    }

    fn tick(&mut self, done: &RunProgress, rows: u64) {
        let matches = || if rows < done.records { format!("({} matched)", HumanCount(rows)) } else { String::new() };
        self.update_with(done.bytes, done.records, matches);
    }

    fn around_output<T>(&self, write: impl FnOnce() -> T) -> T {
        Progress::around_output(self, write)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Colours follow `NO_COLOR`, which indicatif's console honours.
fn new_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:24.cyan/blue} {percent:>3}%  {wide_msg}"),
        None => (ProgressBar::no_length(), "{spinner:.cyan} {wide_msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

pub(super) fn per_second(count: u64, elapsed: Duration) -> String {
    let rate = count as f64 / elapsed.as_secs_f64().max(1e-9);
    if rate < 10.0 { format!("{rate:.2}") } else { HumanCount(rate.round() as u64).to_string() }
}

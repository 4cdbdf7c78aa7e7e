//! What a reader is told, and what it says back.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The puzzles' column, by name or by number from 1.
    pub(crate) column: Option<String>,
    /// Likewise the column of solutions or answers.
    pub(crate) answer: Option<String>,
    /// Maps a regular file. If another process cuts the file short at the wrong moment, this one is killed.
    pub(crate) map: bool,
    /// The fields will be kept, so where no header names the columns it is worth waiting for more rows to learn them.
    pub(crate) keep: bool,
    /// Detects no layout: the records are the lines of 81 characters or more, and there may be none.
    pub(crate) verbatim: bool,
    pub(crate) notices: Notices,
}

/// What reading has passed over or found doubtful so far.
///
/// ```
/// let text = format!("Monday\n{}\nTuesday\n{0}\n", sudorate::Generator::new(1).puzzle(0));
/// let mut entries = sudorate::Corpus::from_text(text).entries()?;
/// assert_eq!(entries.by_ref().count(), 2);
/// assert_eq!(entries.notices().remarks(), 2);
/// assert!(entries.notices().warnings().is_empty());
/// # Ok::<(), sudorate::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notices {
    warnings: Arc<Mutex<Vec<String>>>,
    remarks: Arc<AtomicU64>,
    /// Is told each warning at once.
    listener: Option<fn(&str)>,
}

impl Notices {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) fn heard_by(listener: fn(&str)) -> Self {
        Self { listener: Some(listener), ..Self::default() }
    }

    /// Each names an input and a doubt, such as a column of full grids that was taken for the puzzles.
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The number of titles, remarks and comments, which are not records.
    pub fn remarks(&self) -> u64 {
        self.remarks.load(Ordering::Relaxed)
    }

    /// An input may be opened twice, and is warned of once.
    pub(super) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            self.listener.inspect(|listener| listener(&warning));
            warnings.push(warning);
        }
    }

    pub(super) fn count_remarks(&self, count: u64) {
        self.remarks.fetch_add(count, Ordering::Relaxed);
    }
}

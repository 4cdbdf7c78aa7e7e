//! The table of the columns that `--with` adds.

use std::str::FromStr;

use super::column::Column;
use crate::base::error::{Error, ParseNameError, parse_name};
use crate::scales::{Scale, Settings, Stage};
use crate::value::TraceDetail;

/// A row has an extra's help, its name, the stage that it adds, and its columns.
macro_rules! extras {
    ($(#[doc = $help:literal] $extra:ident => ($name:literal, $stage:expr, $columns:expr),)*) => {
        /// Columns that a [`Run`](crate::Run), which has an example, writes only on request.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Extra {
            $(#[doc = $help] $extra,)*
        }

        impl Extra {
            pub(crate) const ALL: &[Self] = &[$(Self::$extra),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            #[doc(hidden)]
            pub fn help(self) -> &'static str {
                [$($help),*][self as usize].trim().trim_end_matches('.')
            }

            pub(crate) fn stage(self) -> Option<Stage> {
                [$($stage),*][self as usize]
            }

            fn columns(self, settings: &Settings) -> Vec<Column> {
                let columns: &[fn(&Settings) -> Vec<Column>] = &[$($columns),*];
                columns[self as usize](settings)
            }
        }
    };
}

extras! {
    /// The solution.
    Solution => ("solution", None, |_| vec![Column::SOLUTION]),
    /// The least of the puzzle's isomorphs.
    Canonical => ("canonical", None, |_| vec![Column::CANONICAL]),
    /// The time that rating took, which differs from run to run.
    Micros => ("micros", None, |_| vec![Column::MICROS]),
    /// A column of steps for each technique of the ladder. It adds that scale.
    Counts => ("counts", Some(Stage::Ladder), |settings| settings.ladder.techniques().map(Column::Count).collect()),
    /// The steps of the ladder. It adds that scale.
    Trace => ("trace", Some(Stage::Trace), |_| Column::of(Stage::Trace).collect()),
    /// The steps of Sudoku Explainer. It adds that scale.
    SeTrace => ("se_trace", Some(Stage::SeTrace), |_| Column::of(Stage::SeTrace).collect()),
    /// In a trace, the proof of each step.
    Proofs => ("proofs", None, |_| Vec::new()),
    /// In a trace, the digits and candidates before each step.
    Candidates => ("candidates", None, |_| Vec::new()),
    /// `has_tridagon`: whether a non-degenerate tridagon is left when singles, intersections and subsets stall.
    Tridagon => ("tridagon", Some(Stage::Tridagon), |_| Column::of(Stage::Tridagon).collect()),
    /// Whether no clue can be spared.
    Minimal => ("minimal", Some(Stage::Minimal), |_| Column::of(Stage::Minimal).collect()),
    /// The fewest right guesses after which singles solve the puzzle.
    Backdoor => ("backdoor", Some(Stage::Backdoor), |_| Column::of(Stage::Backdoor).collect()),
}

/// ```
/// assert_eq!("counts".parse(), Ok(sudorate::Extra::Counts));
/// ```
impl FromStr for Extra {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        parse_name("extra", name, Self::ALL, Self::name)
    }
}

impl Extra {
    /// The scale that it belongs to.
    #[doc(hidden)]
    pub fn scale(self) -> Option<Scale> {
        let stage = self.stage()?;
        Scale::ALL.iter().copied().find(|scale| scale.stage() == stage.definition().needs.unwrap_or(stage))
    }
}

impl Settings {
    /// Adds the work that some extras need.
    pub(crate) fn add_extras(&mut self, extras: &[Extra]) -> Result<(), Error> {
        extras.iter().filter_map(|extra| extra.stage()).for_each(|stage| self.add(stage));
        self.trace =
            TraceDetail { proofs: extras.contains(&Extra::Proofs), candidates: extras.contains(&Extra::Candidates) };
        if self.trace != TraceDetail::default() && !self.has(Stage::Trace) && !self.has(Stage::SeTrace) {
            return Err(Error::usage("proofs and candidates are parts of a trace: add trace or se_trace to --with"));
        }
        Ok(())
    }
}

impl Column {
    /// Those of a run that follow `line`, in order.
    pub(crate) fn list(settings: &Settings, extras: &[Extra]) -> Vec<Self> {
        let is_limited = settings.max_er.is_some() || settings.budget.is_some() || settings.timeout.is_some();
        let mut columns = vec![Self::PUZZLE, Self::STATUS, Self::CLUES];
        columns.extend(settings.scales().flat_map(|scale| Self::of(scale.stage())));
        columns.extend(is_limited.then_some(Self::ER_MIN));
        columns.extend(Self::of(Stage::Morphs).filter(|_| settings.has(Stage::Morphs)));
        let extras = Extra::ALL.iter().filter(|extra| extras.contains(extra));
        columns.extend(extras.flat_map(|extra| extra.columns(settings)));
        columns.push(Self::NOTE);
        columns
    }
}

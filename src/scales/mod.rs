//! The table of scales.
//!
//! A rating is made in stages: one for each scale, and one for any other dear work that a column needs. A row of the
//! table names a stage's [`Definition`], the figures that it gives and the engine that it keeps between puzzles. The
//! header, `--where`, help, statistics and manifests all follow from the definition.

pub(crate) mod berthier;
pub(crate) mod depth;
mod heading;
pub(crate) mod human;
pub(crate) mod ladder;
mod minimal;
mod path;
pub(crate) mod se;
mod status;
mod trace;

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use heading::{Declared, Domain, Heading, Statistic};
pub use path::PathStep;
pub use status::Status;
pub(crate) use status::{Failure, Unrated};

use self::human::HumanModel;
use self::ladder::Ladder;
use self::se::SeRating;
use crate::base::error::{ParseNameError, parse_name};
use crate::base::meter::Meter;
use crate::board::{Puzzle, Solution};
use crate::solver::Solver;
use crate::step::TechniqueSet;
use crate::value::{Trace, TraceDetail, Value};

macro_rules! table {
    (
        scales { $($(#[$doc:meta])* $scale:ident => $row:tt,)* }
        other_stages { $($other:ident => $other_row:tt,)* }
    ) => {
        /// A way to measure difficulty. See [`RaterBuilder`](crate::RaterBuilder) for an example.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Scale {
            $($(#[$doc])* $scale,)*
        }

        impl Scale {
            pub(crate) const ALL: &[Self] = &[$(Self::$scale),*];

            pub(crate) const fn stage(self) -> Stage {
                match self {
                    $(Self::$scale => Stage::$scale,)*
                }
            }
        }

        table!($($scale $row)* $($other $other_row)*);
    };
    ($($stage:ident ($definition:expr, $field:ident: $figures:ty $(, $engine:ty)?))*) => {
        /// A part of a rating.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Stage {
            $($stage,)*
        }

        impl Stage {
            pub(crate) const ALL: &[Self] = &[$(Self::$stage),*];

            #[inline]
            pub(crate) const fn definition(self) -> &'static Definition {
                match self {
                    $(Self::$stage => &$definition,)*
                }
            }
        }

        /// What the stages have found out about a puzzle.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub(crate) struct Figures {
            $(pub(crate) $field: $figures,)*
        }

        /// The stages' working memory. Each engine is made when it is first needed.
        #[derive(Default)]
        pub(crate) struct Engines {
            $($($field: Option<Box<$engine>>,)?)*
        }
    };
}

// Columns are written in the order of these rows.
table! {
    scales {
        /// Sudoku Explainer 1.2.1's ER, EP and ED.
        Se => (se::scale::SCALE, se: se::scale::SeFigures, se::SeEngine),
        /// A level and a score from a [`Ladder`] of techniques.
        Ladder => (ladder::scale::SCALE, ladder: Option<ladder::scale::LadderFigures>, ladder::LadderEngine),
        /// Trial-and-error [`Depth`](crate::Depth).
        Depth => (depth::scale::SCALE, depth: Option<depth::Depth>, depth::DepthEngine),
        /// Denis Berthier's B: the length of braids that the puzzle needs.
        B => (berthier::scale::B, b: Option<u8>, berthier::BerthierEngine),
        /// Berthier's W: the same for whips.
        W => (berthier::scale::W, w: Option<u8>),
        /// Berthier's BxB: the length of braids needed within a trial.
        Bxb => (berthier::scale::BXB, bxb: Option<u8>),
        /// Berthier's BxBB: the length of braids needed within two nested trials.
        Bxbb => (berthier::scale::BXBB, bxbb: Option<u8>),
        /// The time that a typical player takes, by a [`HumanModel`]. It adds [`Self::Se`].
        Human => (human::scale::SCALE, human: Option<human::scale::HumanFigures>),
    }
    other_stages {
        Trace => (trace::LADDER, trace: Option<Box<Trace>>),
        SeTrace => (trace::SE, se_trace: Option<Box<Trace>>),
        Morphs => (se::morphs::STAGE, er_range: Option<(SeRating, SeRating)>),
        Tridagon => (ladder::tridagon::STAGE, has_tridagon: Option<bool>),
        Sets => (ladder::sets::STAGE, sets: Vec<(TechniqueSet, bool)>),
        Minimal => (minimal::STAGE, minimal: Option<bool>, Solver),
        Backdoor => (depth::backdoor::STAGE, backdoor: Option<u64>),
    }
}

/// A column that is read from the figures.
pub(crate) type FigureColumn = Declared<fn(&Figures) -> Value<'_>>;

type Rate = fn(&mut Engines, &Request<'_>, &mut Figures, &mut Meter) -> Result<(), Unrated>;
type Explain = fn(&mut Engines, &Request<'_>, &mut Figures, &mut Meter, &mut Vec<PathStep>) -> Result<(), Unrated>;

/// All that the rest of the crate knows of a stage.
pub(crate) struct Definition {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// Roughly the microseconds that an ordinary puzzle takes. A filter tries the cheapest stage first.
    pub(crate) cost: u32,
    /// A cheaper stage whose figures it reads.
    pub(crate) needs: Option<Stage>,
    /// The first is the headline, which a closing summary draws.
    pub(crate) columns: &'static [FigureColumn],
    /// Fills in its figures. One that it leaves out is an empty field in a row that is still `ok`.
    pub(crate) rate: Rate,
    /// As `rate`, and lists the steps.
    pub(crate) explain: Option<Explain>,
    /// Its own settings, by flag, for a manifest. Those at their defaults are left out.
    pub(crate) options: fn(&Settings) -> Vec<(&'static str, String)>,
    /// What a profile times, each with its slot in a meter.
    pub(crate) slots: fn(&Settings) -> Vec<(&'static str, usize)>,
}

impl Scale {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.stage().definition().name
    }

    #[doc(hidden)]
    pub fn help(self) -> &'static str {
        self.stage().definition().help
    }
}

/// ```
/// assert_eq!("depth".parse(), Ok(sudorate::Scale::Depth));
/// ```
impl FromStr for Scale {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        parse_name("scale", name, Self::ALL, Self::name)
    }
}

impl From<Scale> for Stage {
    fn from(scale: Scale) -> Self {
        scale.stage()
    }
}

/// What to rate, and within which limits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    /// Cheapest first, as [`Self::add`] keeps them.
    pub(crate) stages: Vec<Stage>,
    pub(crate) ladder: Ladder,
    /// The sets of techniques that an expression asks about, each with its ladder.
    pub(crate) sets: Vec<(TechniqueSet, Ladder)>,
    /// `None` for the built-in one.
    pub(crate) human_model: Option<HumanModel>,
    pub(crate) no_uniqueness: bool,
    pub(crate) verify: bool,
    pub(crate) trace: TraceDetail,
    pub(crate) max_er: Option<SeRating>,
    pub(crate) budget: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) cancel: Option<Arc<AtomicBool>>,
    pub(crate) morphs: u32,
    pub(crate) seed: u64,
}

impl Settings {
    pub(crate) fn has(&self, stage: impl Into<Stage>) -> bool {
        self.stages.contains(&stage.into())
    }

    /// Adds a stage, and those that it needs.
    pub(crate) fn add(&mut self, stage: impl Into<Stage>) {
        self.stages.extend(std::iter::successors(Some(stage.into()), |stage| stage.definition().needs));
        self.stages.sort_by_key(|&stage| (stage.definition().cost, stage));
        self.stages.dedup();
    }

    /// The chosen ones, in the order of their columns.
    pub(crate) fn scales(&self) -> impl Iterator<Item = Scale> {
        Scale::ALL.iter().copied().filter(|&scale| self.has(scale))
    }

    /// Every setting that can change a row, by flag.
    pub(crate) fn options(&self) -> impl Iterator<Item = (&'static str, String)> {
        let shared = [
            ("no-uniqueness", self.no_uniqueness.then(|| "on".into())),
            ("verify", self.verify.then(|| "on".into())),
            ("budget", self.budget.map(|budget| budget.to_string())),
            ("timeout", self.timeout.map(|timeout| timeout.as_secs_f64().to_string())),
        ];
        let own = self.stages.iter().flat_map(|stage| (stage.definition().options)(self));
        shared.into_iter().filter_map(|(flag, value)| Some((flag, value?))).chain(own)
    }
}

/// Bounds beyond which a caller has no use for a rating.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ceiling<'a> {
    pub(crate) er: Option<SeRating>,
    /// For the first column of the stage that is asked.
    pub(crate) headline: Option<f64>,
    /// The first rungs of the settings' ladder.
    pub(crate) ladder: Option<&'a Ladder>,
}

/// A puzzle to rate, with its only solution.
pub(crate) struct Request<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) solution: &'a Solution,
    pub(crate) settings: &'a Settings,
    pub(crate) ceiling: Ceiling<'a>,
}

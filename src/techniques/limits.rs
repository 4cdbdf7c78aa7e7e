//! The search limits and variants that `--option` and ladder files set.

use std::fmt;

use crate::base::error::Error;
use crate::step::nearest;

/// A bound that never binds. It is written `none`.
pub(crate) const UNLIMITED: usize = usize::MAX;

/// Why an option cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("unknown option {name:?}; the nearest is {nearest:?}")]
    Name { name: String, nearest: &'static str },
    #[error("{name} takes {expected}, not {value:?}")]
    Value { name: &'static str, expected: &'static str, value: String },
}

/// The value of an option.
trait Setting: Sized {
    const EXPECTED: &str;
    fn parse(text: &str) -> Option<Self>;
    fn text(&self) -> String;
}

impl Setting for bool {
    const EXPECTED: &str = "true or false";

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Setting for usize {
    const EXPECTED: &str = "a whole number up to 65535, or none";

    fn parse(text: &str) -> Option<Self> {
        if text == "none" { Some(UNLIMITED) } else { text.parse::<u16>().ok().map(usize::from) }
    }

    fn text(&self) -> String {
        if *self == UNLIMITED { "none".to_owned() } else { self.to_string() }
    }
}

/// An option as the user sees it.
pub(crate) struct Described {
    pub(crate) name: &'static str,
    pub(crate) value: String,
    pub(crate) help: &'static str,
}

macro_rules! limits {
    ($($name:literal $field:ident: $type:ty = $full:expr, $classic:expr, $help:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) struct Limits {
            $(#[doc = $help] pub(crate) $field: $type,)*
        }

        impl Limits {
            /// Those of the `full` ladder and of `find`.
            pub(crate) const FULL: Self = Self { $($field: $full,)* };
            /// HoDoKu's defaults.
            pub(crate) const CLASSIC: Self = Self { $($field: $classic,)* };

            pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
                match name {
                    $($name => self.$field = parse($name, value)?,)*
                    _ => return Err(OptionError::Name { name: name.to_owned(), nearest: nearest(name, [$($name),*]) }),
                }
                Ok(())
            }

            pub(crate) fn describe(&self) -> Vec<Described> {
                vec![$(Described { name: $name, value: self.$field.text(), help: $help },)*]
            }
        }
    };
}

fn parse<T: Setting>(name: &'static str, value: &str) -> Result<T, OptionError> {
    T::parse(value).ok_or_else(|| OptionError::Value { name, expected: T::EXPECTED, value: value.to_owned() })
}

// name, field: type = value in `full`, value in `classic`, help
limits! {
    "fish.fins" fish_fins: usize = 5, 5, "Most fins of a fish.";
    "fish.endo-fins" fish_endo_fins: usize = 2, 2, "Most fins that lie in two base houses.";
    "empty-rectangle.two-candidates" two_candidate_rectangles: bool = true, false, "The box may have only two candidates.";
    "uniqueness.missing-candidates" missing_candidates: bool = true, true, "A corner may have lost a digit of the rectangle.";
    "uniqueness.wide-avoidable" wide_avoidable: bool = true, false, "Avoidable rectangles in every form, not only HoDoKu's.";
    "templates.refine" templates_refine: bool = true, true, "Drop templates that use a cell another digit must have.";
    "templates.gate" templates_gate: bool = true, true, "Let templates skip single-digit searches. Changes only the speed.";

    "chains.rectangles" chain_rectangles: bool = false, false, "Chains may use the strong link of a unique rectangle.";
    "als.overlap" als_overlap: bool = true, false, "Linked almost locked sets may share cells.";
    "chains.links" chain_links: usize = UNLIMITED, 10, "Most strong links of an x-chain, xy-chain or remote pair.";
    "chains.most-eliminations" chain_most_eliminations: bool = false, true, "A ladder takes the chain that removes most, not the shortest.";
    "forcing.set-nodes" forcing_set_nodes: bool = true, false, "Forcing chains and kraken fish may use almost locked and hidden sets.";
    "kraken.size" kraken_size: usize = 4, 4, "Largest fish of a kraken, up to 7.";
    "kraken.fins" kraken_fins: usize = 4, 2, "Most fins of a kraken's fish.";
    "kraken.endo-fins" kraken_endo_fins: usize = 4, 0, "Most of those that lie in two base houses.";
    "kraken.wide" kraken_wide: bool = true, false, "Krakens may place digits and use any fish, not only HoDoKu's.";

    "chains.revisits" chain_revisits: bool = true, true, "A chain may pass a node twice, or remove one of its own.";
}

impl Limits {
    /// Each option is `NAME=VALUE`.
    pub(crate) fn apply(&mut self, options: &[String]) -> Result<(), Error> {
        options.iter().try_for_each(|option| {
            let misspelt = || Error::usage(format!("--option takes NAME=VALUE, not {option:?}"));
            let (name, value) = option.split_once('=').ok_or_else(misspelt)?;
            self.set(name.trim(), value.trim()).map_err(Error::usage)
        })
    }
}

/// The options up to `kraken.wide`, which the hash of every stored ladder covers.
const ALWAYS_WRITTEN: usize = 16;

/// `name=value` with spaces between. A later option is left out at its default, so that stored hashes still match.
impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = self.describe().into_iter().zip(Self::FULL.describe()).enumerate();
        let written = options.filter(|(at, (option, default))| *at < ALWAYS_WRITTEN || option.value != default.value);
        let pairs: Vec<_> = written.map(|(_, (option, _))| format!("{}={}", option.name, option.value)).collect();
        f.write_str(&pairs.join(" "))
    }
}

use std::num::NonZeroU64;

use super::order::condition;
use crate::base::error::Error;
use crate::filter::Filter;
use crate::scales::se::SeRating;

/// A kind of puzzle, and how many of it are wanted.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    pub(crate) name: String,
    pub(crate) quota: u64,
    pub(crate) filter: Filter,
}

impl Band {
    /// The one band of a run that names none.
    pub(super) fn whole(quota: u64, shared: Option<&Filter>) -> Self {
        Self { name: String::new(), quota, filter: Filter::all(shared.cloned()) }
    }

    /// From `[NAME:][COUNT:]CONDITION`, where the condition is an expression or a range of ER such as `2.6-4.4`.
    /// Its puzzles must match `shared` too.
    pub(super) fn parse(text: &str, default_quota: u64, shared: Option<&Filter>) -> Result<Self, Error> {
        Self::parse_with(text, default_quota, shared, &condition)
    }

    /// As [`Self::parse`], with another reader of conditions.
    pub(crate) fn parse_with(
        text: &str,
        default_quota: u64,
        shared: Option<&Filter>,
        condition: &dyn Fn(&str) -> Result<Filter, Error>,
    ) -> Result<Self, Error> {
        let wrong = |cause: &str| Error::usage(format_args!("--band {text:?}: {cause}"));
        let (mut name, mut quota, mut rest) = (None, None, text.trim());
        while let Some((label, tail)) = rest.split_once(':').filter(|(label, _)| is_label(label.trim())) {
            let label = label.trim();
            let is_repeated = if label.bytes().all(|byte| byte.is_ascii_digit()) {
                let count: NonZeroU64 = label.parse().map_err(|_| wrong("a count is from 1 to 2^64 - 1"))?;
                quota.replace(count.get()).is_some()
            } else {
                name.replace(label).is_some()
            };
            if is_repeated {
                return Err(wrong("write [NAME:][COUNT:]CONDITION"));
            }
            rest = tail.trim();
        }
        let own = match er_range(rest) {
            Some((low, high)) => condition(&format!("{low} <= er <= {high}")),
            None => condition(rest),
        };
        let filter = Filter::all(shared.cloned().into_iter().chain([own.map_err(|error| wrong(&error.to_string()))?]));
        if filter.is_impossible() {
            return Err(wrong("no puzzle can match both this and --where"));
        }
        let name = name.unwrap_or(rest).split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { name, quota: quota.unwrap_or(default_quota), filter })
    }
}

/// An expression has a colon only in quotes, after an operator or in backquotes.
fn is_label(text: &str) -> bool {
    !text.is_empty() && !text.contains(['<', '>', '=', '(', '`']) && !text.starts_with(['"', '\''])
}

/// Both ends are included, and a single rating is a range too.
fn er_range(text: &str) -> Option<(SeRating, SeRating)> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    low.trim().parse().ok().zip(high.trim().parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filter::Known;

    #[test]
    fn a_band_has_a_name_a_quota_and_a_condition() {
        for (text, name, quota, max_er) in [
            ("2.6-4.4", "2.6-4.4", 7, Some(44)),
            ("4.2", "4.2", 7, Some(42)),
            ("very hard: 50: 7 - 8", "very hard", 50, Some(80)),
            ("50:wing:needs(xy-wing)", "wing", 50, None),
            ("Kids' corner, & more!:1.2", "Kids' corner, & more!", 7, Some(12)),
            ("3:er  <\n2", "er < 2", 3, Some(19)),
            ("note != 'a:b'", "note != 'a:b'", 7, None),
        ] {
            let band = Band::parse(text, 7, None).unwrap();
            let max = band.filter.max_er(&|_| Known::UNKNOWN).map(SeRating::tenths);
            assert_eq!((band.name.as_str(), band.quota, max), (name, quota, max_er), "{text}");
        }
    }

    #[test]
    fn a_wrong_or_impossible_band_is_refused() {
        let shared = condition("clues <= 24").unwrap();
        for (text, cause) in [
            ("0:er > 1", "a count is from 1"),
            ("a:b:er > 1", "write [NAME:]"),
            ("5-4", "no puzzle can match"),
            ("clues < 17", "no puzzle can match"),
            ("depth > 3 or er < 1", "no puzzle can match"),
            ("clues > 24", "both this and --where"),
            ("micros < 50", "cannot be chosen by"),
            ("easy:eer < 2", "the nearest is 'er'"),
        ] {
            let error = Band::parse(text, 1, Some(&shared)).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}

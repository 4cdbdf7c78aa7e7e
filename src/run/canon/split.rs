//! Deals canonical forms to the parts of a data set.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::base::error::Error;
use crate::board::Puzzle;

/// Named parts, such as `train` and `test`. A form's part depends on the form, the shares and the seed alone.
#[derive(Clone, Debug)]
pub struct Split {
    /// Each name, and where its part of the numbers from 0 to 1 ends.
    parts: Vec<(String, f64)>,
    seed: u64,
}

impl Split {
    /// From `NAME=SHARE,...`. The shares are fractions, percentages, or whole numbers in any proportion.
    pub fn new(text: &str, seed: u64) -> Result<Self, Error> {
        let wrong = |cause: &str| Error::usage(format_args!("--split {text:?}: {cause}"));
        let (mut parts, mut total, mut are_weights) = (Vec::<(String, f64)>::new(), 0.0, true);
        for part in text.split(',') {
            let part = part.split_once('=').map(|(name, share)| (name.trim(), share.trim()));
            let part = part.filter(|(name, _)| !name.is_empty());
            let (name, share) = part.ok_or_else(|| wrong("write NAME=SHARE,..., as in train=0.9,test=0.1"))?;
            let (number, whole) = share.strip_suffix('%').map_or((share, 1.0), |percent| (percent, 100.0));
            let number = number.parse::<f64>().ok().filter(|number| *number > 0.0 && *number < 1e18);
            total += number.ok_or_else(|| wrong("a share is a number above 0"))? / whole;
            are_weights &= share.bytes().all(|byte| byte.is_ascii_digit());
            if parts.iter().any(|(known, _)| known == name) {
                return Err(wrong(&format!("two parts are named {name}")));
            }
            parts.push((name.into(), total));
        }
        // Three thirds may be written as 0.33 each.
        if !are_weights && (total - 1.0).abs() > 0.011 {
            return Err(wrong("the shares do not add up to 1, or to 100%"));
        }
        parts.iter_mut().for_each(|(_, end)| *end /= total);
        Ok(Self { parts, seed })
    }

    /// In the order in which they were given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|(name, _)| name.as_str())
    }

    pub(super) fn name(&self, part: usize) -> &str {
        &self.parts[part].0
    }

    /// Data sets depend on this, so it is the same in every release.
    pub(super) fn part_of(&self, form: &Puzzle) -> usize {
        let mut text = Vec::with_capacity(81);
        form.write_to(&mut text);
        let place = (xxh3_64_with_seed(&text, self.seed) >> 11) as f64 / (1_u64 << 53) as f64;
        self.parts.partition_point(|&(_, end)| end <= place)
    }
}

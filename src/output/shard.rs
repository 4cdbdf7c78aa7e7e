use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of several disjoint parts of a corpus, written `K/N` with K from 1.
///
/// Each group of N consecutive records gives one record to each shard, so hard puzzles that sit together are spread
/// evenly. The deal starts at a different shard in each group, so that a pattern with period N is spread too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(crate) fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    pub(crate) fn number(self) -> u32 {
        self.number
    }

    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// The ordinal of this shard's record in a group. Stored shards depend on it, so it must never change.
    #[inline]
    pub(crate) fn record_in_group(self, group: u64) -> u64 {
        let count = u64::from(self.count);
        let turn = ((group.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * count) >> 32;
        group * count + (turn + u64::from(self.number) - 1) % count
    }

    /// This shard's ordinals from `first` on, without end.
    pub(crate) fn records_from(self, first: u64) -> impl Iterator<Item = u64> {
        let groups = first / u64::from(self.count)..;
        groups.map(move |group| self.record_in_group(group)).skip_while(move |&ordinal| ordinal < first)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| Self::new(number.parse().ok()?, count.parse().ok()?);
        text.split_once('/').and_then(parse).ok_or("a shard is written K/N with K from 1 to N, such as 3/8")
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(number: u32, count: u32, first: u64, end: u64) -> Vec<u64> {
        Shard::new(number, count).unwrap().records_from(first).take_while(|&ordinal| ordinal < end).collect()
    }

    #[test]
    fn shards_partition_any_range() {
        for count in [1, 2, 7, 64] {
            let mut all: Vec<u64> = (1..=count).flat_map(|number| records(number, count, 13, 1000)).collect();
            all.sort_unstable();
            assert!(all.into_iter().eq(13..1000));
        }
    }

    #[test]
    fn a_periodic_pattern_is_spread_evenly() {
        for number in 1..=8 {
            let hard = records(number, 8, 0, 8000).iter().filter(|&ordinal| ordinal % 8 == 0).count();
            assert!((120..=130).contains(&hard), "{hard}");
        }
    }

    #[test]
    fn the_deal_is_pinned() {
        assert_eq!(records(1, 4, 0, 24), [0, 6, 8, 15, 17, 20]);
    }
}

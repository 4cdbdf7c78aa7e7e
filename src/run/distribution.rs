//! How often each value of a column occurred.

use std::cmp::Reverse;

use crate::scales::{Domain, Heading, Statistic};
use crate::value::{Kind, Value};

/// The bin that takes all greater numbers.
const LAST_BIN: u64 = 1000;
/// Far more than there are techniques. A foreign file's further names are counted together.
const MOST_NAMES: usize = 500;

#[derive(Clone, Debug)]
pub struct Distribution {
    pub heading: Heading,
    pub statistic: Statistic,
    /// By bin. Ratings with a decimal are counted in tenths.
    numbers: Vec<u64>,
    /// There are few, so a list beats a map.
    names: Vec<(String, u64)>,
}

impl Distribution {
    /// An empty one, if the column is counted.
    pub(super) fn new(heading: Heading) -> Option<Self> {
        Some(Self { heading, statistic: heading.statistic?, numbers: Vec::new(), names: Vec::new() })
    }

    /// Counts a value, and gives it back if it is a number.
    #[inline]
    pub(super) fn add(&mut self, value: Value<'_>) -> Option<u64> {
        let number = match value {
            Value::Integer(number) => number,
            Value::Tenths(tenths) => tenths.into(),
            _ => {
                if let Value::Word(name) | Value::Text(name) = value {
                    self.add_name(name, 1);
                }
                return None;
            }
        };
        let bin = if self.statistic.bin == 1 { number } else { number / self.statistic.bin };
        self.add_bin(bin.min(LAST_BIN) as usize, 1);
        Some(number)
    }

    #[inline]
    fn add_bin(&mut self, bin: usize, count: u64) {
        if bin >= self.numbers.len() {
            self.numbers.resize(bin + 1, 0);
        }
        self.numbers[bin] += count;
    }

    fn add_name(&mut self, name: &str, count: u64) {
        let full = self.names.len() >= MOST_NAMES;
        match self.names.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total += count,
            None if full && name != "other" => self.add_name("other", count),
            None => self.names.push((name.into(), count)),
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.numbers.iter().enumerate().for_each(|(bin, &count)| self.add_bin(bin, count));
        other.names.iter().for_each(|(name, count)| self.add_name(name, *count));
    }

    /// The value that a counted number stands for.
    pub fn value(&self, number: u64) -> Value<'static> {
        if self.heading.kind == Kind::Tenths { Value::Tenths(number as u8) } else { Value::Integer(number) }
    }

    /// The least number of each bin that occurred, ascending, with its count.
    pub fn numbers(&self) -> impl Iterator<Item = (u64, u64)> {
        let bins = (0..).zip(&self.numbers).filter(|&(_, &count)| count > 0);
        bins.map(|(bin, &count)| (bin * self.statistic.bin, count))
    }

    /// The values that occurred, with their counts: numbers ascending, names the commonest first.
    pub(super) fn counts(&self) -> Vec<(String, u64)> {
        let mut counts = self.names.clone();
        counts.sort_by_key(|(name, count)| (Reverse(*count), name.clone()));
        counts.extend(self.numbers().map(|(number, count)| (self.value(number).to_string(), count)));
        counts
    }

    /// As [`Self::counts`], with grades in their own order.
    pub fn bars(&self) -> Vec<(String, u64)> {
        let mut counts = self.counts();
        if let Domain::Grades(grades) = self.heading.domain {
            counts.sort_by_key(|(name, _)| grades.iter().position(|grade| grade == name));
        }
        counts
    }

    /// As [`Self::bars`], but ratings with a decimal come in whole numbers, from the lowest that occurs to the highest.
    pub fn bands(&self) -> Vec<(String, u64)> {
        if self.heading.kind != Kind::Tenths {
            return self.bars();
        }
        let bands = || self.numbers().map(|(tenths, count)| (tenths / 10, count));
        let (Some((lowest, _)), Some((highest, _))) = (bands().next(), bands().last()) else { return Vec::new() };
        let count = |band| bands().filter(|&(other, _)| other == band).map(|(_, count)| count).sum();
        (lowest..=highest).map(|band| (format!("{band}.0-{band}.9"), count(band))).collect()
    }

    /// Of numbers that are counted one by one, not in bins.
    pub fn mean(&self) -> Option<f64> {
        let total = self.numbers.iter().sum::<u64>();
        let sum: f64 = self.numbers().map(|(number, count)| number as f64 * count as f64).sum();
        let unit = if self.heading.kind == Kind::Tenths { 10.0 } else { 1.0 };
        (total > 0 && self.statistic.bin == 1).then(|| sum / total as f64 / unit)
    }

    /// The mean and the median in words, for a rating with a decimal.
    pub fn centre(&self) -> Option<String> {
        let (total, mut seen) = (self.numbers.iter().sum::<u64>(), 0);
        let (median, _) = self.numbers().filter(|_| self.heading.kind == Kind::Tenths).find(|(_, count)| {
            seen += count;
            2 * seen >= total
        })?;
        Some(format!("mean {:.2}, median {}", self.mean()?, self.value(median)))
    }
}

//! Figures with their 95% confidence intervals.

const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// `None` when the data cannot tell. An exact figure has bounds equal to it.
    pub bounds: Option<(f64, f64)>,
}

impl Estimate {
    /// The low end. A figure without an interval is taken as it is.
    pub fn least(&self) -> f64 {
        self.bounds.map_or(self.value, |(low, _)| low)
    }

    /// The geometric means of two series of times, and the second over the first. The interval is Student's on the
    /// logarithms, whose scatter is taken to be the same in both.
    pub(crate) fn of_unpaired_times(before: &[u64], now: &[u64]) -> Option<(f64, f64, Self)> {
        let summed = |times: &[u64]| {
            let (logs, count) = (times.iter().map(|&time| (time.max(1) as f64).ln()), times.len() as f64);
            let mean = logs.clone().sum::<f64>() / count;
            (count > 0.0).then(|| (count, mean, logs.map(|log| (log - mean).powi(2)).sum::<f64>()))
        };
        let ((m, before, squares), (n, now, more_squares)) = (summed(before)?, summed(now)?);
        let (value, freedom) = ((now - before).exp(), m + n - 2.0);
        let error = ((squares + more_squares) / freedom * (1.0 / m + 1.0 / n)).sqrt();
        let factor = (freedom > 0.0).then(|| (student(freedom) * error).exp());
        Some((before.exp(), now.exp(), Self { value, bounds: factor.map(|factor| (value / factor, value * factor)) }))
    }
}

/// How many puzzles were drawn, and from how many.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub(crate) size: u64,
    pub(crate) population: u64,
}

impl Sample {
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_whole(self) -> bool {
        self.size >= self.population
    }

    /// The share of the population that is like `count` of the sample.
    pub(crate) fn share(self, count: u64) -> Option<Estimate> {
        (self.size > 0).then(|| self.wilson(count as f64 / self.size as f64, self.size as f64))
    }

    /// A share of things that come in clusters, a cluster for each puzzle. Things of one cluster are much alike, so
    /// they are worth fewer independent observations than they number.
    pub(crate) fn clustered_share(self, sums: &PairSums) -> Option<Estimate> {
        let share = sums.ratio()?;
        let observations = match sums.variance() {
            Some(variance) if variance > 0.0 => (share * (1.0 - share) / variance).min(sums.bottom),
            _ => sums.pairs,
        };
        Some(self.wilson(share, observations))
    }

    /// Wilson's score interval, narrowed for sampling without replacement.
    fn wilson(self, share: f64, observations: f64) -> Estimate {
        let unseen = self.population.saturating_sub(self.size) as f64 / (self.population.max(2) - 1) as f64;
        let slack = Z * Z * unseen / observations;
        let reach = (slack * share * (1.0 - share) + slack * slack / 4.0).sqrt();
        let bound = |sign: f64| ((share + slack / 2.0 + sign * reach) / (1.0 + slack)).clamp(0.0, 1.0);
        Estimate { value: share, bounds: Some((bound(-1.0).min(share), bound(1.0).max(share))) }
    }
}

/// Sums over pairs (top, bottom), enough to estimate the ratio of their totals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PairSums {
    pub(crate) pairs: f64,
    pub(crate) top: f64,
    pub(crate) bottom: f64,
    pub(crate) top_squares: f64,
    pub(crate) bottom_squares: f64,
    pub(crate) products: f64,
}

impl FromIterator<(f64, f64)> for PairSums {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(pairs: I) -> Self {
        pairs.into_iter().fold(Self::default(), |sums, (top, bottom)| Self {
            pairs: sums.pairs + 1.0,
            top: sums.top + top,
            bottom: sums.bottom + bottom,
            top_squares: sums.top_squares + top * top,
            bottom_squares: sums.bottom_squares + bottom * bottom,
            products: sums.products + top * bottom,
        })
    }
}

impl PairSums {
    fn ratio(&self) -> Option<f64> {
        (self.bottom > 0.0).then(|| self.top / self.bottom)
    }

    /// Of the ratio.
    fn variance(&self) -> Option<f64> {
        let ratio = self.ratio().filter(|_| self.pairs > 1.0)?;
        let residuals = self.top_squares - 2.0 * ratio * self.products + ratio * ratio * self.bottom_squares;
        Some(residuals.max(0.0) * self.pairs / (self.pairs - 1.0) / (self.bottom * self.bottom))
    }

    /// The ratio of two times that were measured in pairs. The interval is even on a logarithmic scale.
    pub(crate) fn time_ratio(&self) -> Option<Estimate> {
        let value = self.ratio().filter(|&ratio| ratio > 0.0)?;
        let factor = self.variance().map(|variance| (student(self.pairs - 1.0) * variance.sqrt() / value).exp());
        Some(Estimate { value, bounds: factor.map(|factor| (value / factor, value * factor)) })
    }
}

/// The two-sided 95% point of Student's t, within 1%.
fn student(freedom: f64) -> f64 {
    const FIRST: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    FIRST.get(freedom as usize - 1).copied().unwrap_or(Z + 2.372 / freedom + 3.4 / (freedom * freedom))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    fn rounded(estimate: Option<Estimate>) -> String {
        let Estimate { value, bounds } = estimate.unwrap();
        format!("{value:.3} {bounds:.3?}")
    }

    #[test]
    fn shares_have_wilson_intervals() {
        let sample = Sample { size: 100, population: u64::MAX };
        assert_eq!(rounded(sample.share(50)), "0.500 Some((0.404, 0.596))");
        assert_eq!(rounded(sample.share(0)), "0.000 Some((0.000, 0.037))");
        assert_eq!(rounded(Sample { size: 100, population: 100 }.share(7)), "0.070 Some((0.070, 0.070))");
        assert_eq!(Sample { size: 0, population: 9 }.share(0), None);
    }

    #[test]
    fn a_cluster_of_copies_counts_once() {
        let sample = Sample { size: 100, population: u64::MAX };
        let sums = (0..100).map(|puzzle| (f64::from(puzzle % 2) * 30.0, 30.0)).collect();
        assert_eq!(rounded(sample.clustered_share(&sums)), "0.500 Some((0.403, 0.597))");
        let sums = (0..100).map(|_| (30.0, 30.0)).collect();
        assert_eq!(rounded(sample.clustered_share(&sums)), "1.000 Some((0.963, 1.000))");
    }

    #[test]
    fn intervals_of_time_ratios_mostly_hold_the_truth() {
        let mut random = Random::new(5, 0);
        let mut noisy = |time: f64| time * (0.8 + random.below(1000) as f64 / 2500.0);
        for pairs in [3, 8, 30] {
            let holds = |_: &u32| {
                let sums: PairSums = (0..pairs).map(|_| (noisy(20.0), noisy(10.0))).collect();
                sums.time_ratio().unwrap().bounds.is_some_and(|(low, high)| (low..high).contains(&2.0))
            };
            assert!((920..980).contains(&(0..1000).filter(holds).count()), "{pairs} pairs");
        }
        let mut times = |time: f64, count| (0..count).map(|_| noisy(time) as u64).collect::<Vec<_>>();
        let holds = |_: &u32| {
            let (_, _, ratio) = Estimate::of_unpaired_times(&times(1e6, 3), &times(2e6, 5)).unwrap();
            ratio.bounds.is_some_and(|(low, high)| (low..high).contains(&2.0))
        };
        assert!((920..980).contains(&(0..1000).filter(holds).count()));
        assert_eq!(rounded(PairSums::from_iter([(3.0, 2.0)]).time_ratio()), "1.500 None");
    }
}

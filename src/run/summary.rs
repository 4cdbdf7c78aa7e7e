//! Statistics of the rows of a run or of a result file.

use std::time::Duration;

use crate::base::error::Error;
use crate::output::{Figure, Format, ResultReader, statistics};
use crate::rater::Status;
use crate::scales::se::SeRating;

/// Scores are counted in bins of this width, up to a bin that takes all the rest.
const SCORE_BIN: usize = 100;
const LAST_SCORE_BIN: usize = 1000;

/// How often each small number occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    fn add(&mut self, value: usize, count: u64) {
        if value >= self.0.len() {
            self.0.resize(value + 1, 0);
        }
        self.0[value] += count;
    }

    fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(value, count)| self.add(value, count));
    }

    /// The values that occurred, ascending, with their counts.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, u64)> + Clone {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        let sum: f64 = self.iter().map(|(value, count)| value as f64 * count as f64).sum();
        (self.total() > 0).then(|| sum / self.total() as f64)
    }

    /// The least value with at least this share of the counts at or below it.
    pub(crate) fn quantile(&self, share: f64) -> Option<usize> {
        let (wanted, mut seen) = (share * self.total() as f64, 0);
        self.iter().find_map(|(value, count)| {
            seen += count;
            (seen as f64 >= wanted).then_some(value)
        })
    }
}

/// How often each name occurred. There are few, so a list beats a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(Vec<(String, u64)>);

impl Names {
    /// Far more than there are techniques. A foreign file's further names are counted together.
    const MOST: usize = 500;

    #[inline]
    fn add(&mut self, name: &str, count: u64) {
        let full = self.0.len() >= Self::MOST;
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, total)) => *total += count,
            None if full && name != "other" => self.add("other", count),
            None => self.0.push((name.into(), count)),
        }
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, count)| self.add(name, *count));
    }

    /// The commonest first.
    pub(crate) fn ranked(&self) -> Vec<(&str, u64)> {
        let mut ranked: Vec<_> = self.0.iter().map(|(name, count)| (name.as_str(), *count)).collect();
        ranked.sort_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
        ranked
    }
}

/// What a summary takes from one row, besides its status.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts<'a> {
    pub(crate) clues: Option<usize>,
    pub(crate) er: Option<SeRating>,
    pub(crate) ep: Option<SeRating>,
    pub(crate) ed: Option<SeRating>,
    pub(crate) se_rule: Option<&'a str>,
    pub(crate) level: Option<&'a str>,
    pub(crate) score: Option<u64>,
    pub(crate) technique: Option<&'a str>,
    pub(crate) depth: Option<u8>,
}

/// The first row with the highest ER, EP and ED; failing those, score; failing that, depth.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hardest {
    pub(crate) file: Option<String>,
    pub(crate) line: String,
    pub(crate) puzzle: String,
    pub(crate) rank: Rank,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub(crate) se: [Option<SeRating>; 3],
    pub(crate) score: Option<u64>,
    pub(crate) depth: Option<u8>,
}

/// Statistics of a run's rows. See [`Run`](crate::Run) for an example.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    statuses: [u64; Status::ALL.len()],
    pub(crate) clues: Counts,
    /// In tenths, as are `ep` and `ed`.
    pub(crate) er: Counts,
    pub(crate) ep: Counts,
    pub(crate) ed: Counts,
    pub(crate) se_rules: Names,
    pub(crate) levels: Names,
    /// By `score / SCORE_BIN`.
    scores: Counts,
    /// The hardest technique of each path.
    pub(crate) techniques: Names,
    pub(crate) depths: Counts,
    pub(crate) hardest: Option<Hardest>,
}

impl Summary {
    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.statuses.iter().sum()
    }

    /// The number of rows with a status.
    pub fn count(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    /// Each ER that occurred, ascending, with its number of rows.
    pub fn er_counts(&self) -> impl Iterator<Item = (SeRating, u64)> {
        ratings(&self.er)
    }

    /// The statuses that occurred.
    pub(crate) fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.into_iter().map(|status| (status, self.count(status))).filter(|&(_, count)| count > 0)
    }

    /// The lowest score of each bin that occurred.
    pub(crate) fn scores(&self) -> impl Iterator<Item = (usize, u64)> {
        self.scores.iter().map(|(bin, count)| (bin * SCORE_BIN, count))
    }

    #[inline]
    pub(crate) fn add_status(&mut self, status: Status) {
        self.statuses[status as usize] += 1;
    }

    /// `locate` says where the row is. It is asked only for the hardest so far.
    pub(crate) fn add_facts(&mut self, facts: &Facts<'_>, locate: impl FnOnce() -> Hardest) {
        let tenths = |rating: Option<SeRating>| rating.map(|rating| usize::from(rating.tenths()));
        let bin = facts.score.map(|score| (score / SCORE_BIN as u64).min(LAST_SCORE_BIN as u64) as usize);
        for (counts, value) in [
            (&mut self.clues, facts.clues),
            (&mut self.er, tenths(facts.er)),
            (&mut self.ep, tenths(facts.ep)),
            (&mut self.ed, tenths(facts.ed)),
            (&mut self.scores, bin),
            (&mut self.depths, facts.depth.map(usize::from)),
        ] {
            value.inspect(|&value| counts.add(value, 1));
        }
        for (names, name) in [
            (&mut self.se_rules, facts.se_rule),
            (&mut self.levels, facts.level),
            (&mut self.techniques, facts.technique),
        ] {
            name.inspect(|name| names.add(name, 1));
        }
        let rank = Rank { se: [facts.er, facts.ep, facts.ed], score: facts.score, depth: facts.depth };
        if rank > self.top_rank() {
            self.hardest = Some(Hardest { rank, ..locate() });
        }
    }

    fn top_rank(&self) -> Rank {
        self.hardest.as_ref().map(|hardest| hardest.rank).unwrap_or_default()
    }

    /// Adds the rows that come after this summary's.
    pub(crate) fn merge(&mut self, later: Self) {
        self.statuses.iter_mut().zip(later.statuses).for_each(|(count, more)| *count += more);
        self.clues.merge(&later.clues);
        self.er.merge(&later.er);
        self.ep.merge(&later.ep);
        self.ed.merge(&later.ed);
        self.se_rules.merge(&later.se_rules);
        self.levels.merge(&later.levels);
        self.scores.merge(&later.scores);
        self.techniques.merge(&later.techniques);
        self.depths.merge(&later.depths);
        if later.top_rank() > self.top_rank() {
            self.hardest = later.hardest;
        }
    }

    /// Of a result file in any format.
    pub(crate) fn read(results: ResultReader) -> Result<Self, Error> {
        const COLUMNS: [&str; 13] = [
            "status", "file", "line", "puzzle", "clues", "er", "ep", "ed", "se_rule", "level", "score", "hardest",
            "depth",
        ];
        let mut summary = Self::default();
        results.for_each(&COLUMNS, |row| {
            let [status, file, line, puzzle, clues, er, ep, ed, se_rule, level, score, technique, depth] = row else {
                unreachable!("a field for each column")
            };
            let status = status.text().ok_or("it has no status, so this is not a result file of sudorate")?;
            summary.add_status(Status::named(status).ok_or_else(|| format!("{status:?} is not a status"))?);
            let facts = Facts {
                clues: clues.parse::<u8>()?.map(usize::from),
                er: er.parse()?,
                ep: ep.parse()?,
                ed: ed.parse()?,
                se_rule: se_rule.text(),
                level: level.text(),
                score: score.parse()?,
                technique: technique.text(),
                depth: depth.parse()?,
            };
            summary.add_facts(&facts, || Hardest {
                file: file.text().map(String::from),
                line: line.text().unwrap_or_default().into(),
                puzzle: puzzle.text().unwrap_or_default().into(),
                ..Hardest::default()
            });
            Ok(())
        })?;
        Ok(summary)
    }

    /// Rows of `measure`, `key` and `value`. `pace` is the records that a run did and the time that it took.
    pub(crate) fn to_table(&self, format: Format, pace: Option<(u64, Duration)>) -> Vec<u8> {
        let mut table = vec![[Figure::text("rows"), Figure::Empty, Figure::count(self.rows())]];
        let mut count = |measure: &str, key: &dyn ToString, count: u64| {
            table.push([Figure::text(measure), Figure::Text(key.to_string()), Figure::count(count)]);
        };
        self.statuses().for_each(|(status, rows)| count("status", &status, rows));
        self.clues.iter().for_each(|(clues, rows)| count("clues", &clues, rows));
        for (measure, counts) in [("er", &self.er), ("ep", &self.ep), ("ed", &self.ed)] {
            ratings(counts).for_each(|(rating, rows)| count(measure, &rating, rows));
        }
        for (measure, names) in [("se_rule", &self.se_rules), ("level", &self.levels), ("hardest", &self.techniques)] {
            names.ranked().into_iter().for_each(|(name, rows)| count(measure, &name, rows));
        }
        self.scores().for_each(|(score, rows)| count("score", &score, rows));
        self.depths.iter().for_each(|(depth, rows)| count("depth", &depth, rows));
        for (key, value) in self.hardest.iter().flat_map(Hardest::fields) {
            table.push(["hardest_puzzle", key, &value].map(Figure::text));
        }
        if let Some((records, elapsed)) = pace {
            let seconds = elapsed.as_secs_f64();
            let figures = [("seconds", seconds, 3), ("puzzles_per_second", records as f64 / seconds, 2)];
            for (key, value, decimals) in figures {
                table.push([Figure::text("run"), Figure::text(key), Figure::decimal(value, decimals)]);
            }
        }
        statistics(format, &["measure", "key", "value"], table)
    }
}

impl Hardest {
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        let Rank { se, score, depth } = self.rank;
        let [er, ep, ed] = se.map(|rating| rating.map(|rating| rating.to_string()));
        let fields = [
            ("file", self.file.clone()),
            ("line", Some(self.line.clone())),
            ("puzzle", Some(self.puzzle.clone())),
            ("er", er),
            ("ep", ep),
            ("ed", ed),
            ("score", score.map(|score| score.to_string())),
            ("depth", depth.map(|depth| depth.to_string())),
        ];
        fields.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

fn ratings(tenths: &Counts) -> impl Iterator<Item = (SeRating, u64)> {
    tenths.iter().map(|(tenths, count)| (SeRating::from_tenths(tenths as u8), count))
}

//! The page of `stats`.

use indicatif::HumanCount;

use super::{Document, Section, chart, some_of};
use crate::run::{Counts, Summary};
use crate::scales::ladder::Level;
use crate::scales::se::SeRating;
use crate::study::{Datum, Sheet, SheetBuilder};

pub(crate) fn stats(summary: &Summary, files: &[String]) -> Document {
    let statuses: Vec<_> =
        summary.statuses().map(|(status, count)| format!("{} {status}", HumanCount(count))).collect();
    let mut headlines = vec![("Results", some_of(files)), ("SheetBuilder", HumanCount(summary.rows()).to_string())];
    headlines.extend((!statuses.is_empty()).then(|| ("Status", statuses.join(", "))));
    if let (Some(mean), Some(median)) = (summary.er.mean(), summary.er.quantile(0.5)) {
        headlines.push(("ER", format!("mean {:.2}, median {}", mean / 10.0, SeRating::from_tenths(median as u8))));
    }
    if let Some(hardest) = &summary.hardest {
        let fields = hardest.fields().filter(|(name, _)| *name != "puzzle");
        let fields: Vec<_> = fields.map(|(name, value)| format!("{name} {value}")).collect();
        headlines.push(("Hardest", format!("{} ({})", hardest.puzzle, fields.join(", "))));
    }
    let mut levels = summary.levels.ranked();
    levels.sort_by_key(|(name, _)| Level::named(name));
    let depths: Vec<_> = summary.depths.iter().map(|(depth, count)| (depth.to_string(), count)).collect();
    let scores: Vec<_> = summary.scores().map(|(score, count)| (score as f64 + 50.0, count)).collect();
    let sections = vec![
        histogram("ER, the hardest step", "ER", &summary.er, 1),
        ranking("The rule that set ER", "Rule", &summary.se_rules.ranked()),
        histogram("EP, the hardest step up to the first placement", "EP", &summary.ep, 1),
        histogram("ED, the first step", "ED", &summary.ed, 1),
        ranking("Ladder level", "Level", &levels),
        Section::new("Ladder score", "In bins of 100.", Sheet::default())
            .chart(chart::histogram("score", &scores, 100.0, 0)),
        ranking("The hardest technique", "Technique", &summary.techniques.ranked()),
        ranking("Trial-and-error depth", "Depth", &depths),
        histogram("Clues", "clues", &summary.clues, 0),
    ];
    Document { title: "Statistics of ratings".to_owned(), headlines, sections }
}

/// The counts are by values in units of the last decimal.
fn histogram(heading: &str, axis: &str, counts: &Counts, decimals: usize) -> Section {
    let unit = 0.1_f64.powi(decimals as i32);
    let bins: Vec<_> = counts.iter().map(|(value, count)| (value as f64 * unit, count)).collect();
    let named: Vec<_> = bins.iter().map(|&(value, count)| (format!("{value:.decimals$}"), count)).collect();
    ranking(heading, axis, &named).chart(chart::histogram(axis, &bins, unit, decimals)).folded()
}

fn ranking(heading: &str, title: &str, counts: &[(impl AsRef<str>, u64)]) -> Section {
    let total = counts.iter().map(|(_, count)| count).sum();
    let rows = SheetBuilder::of(counts)
        .column("", title, |(name, _)| Datum::text(name.as_ref()))
        .column("", "Share", |&(_, count)| Datum::share(count, total))
        .column("", "Puzzles", |&(_, count)| Datum::Count(count))
        .bars();
    Section::new(heading, "", rows)
}

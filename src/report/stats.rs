//! The page of `stats`.

use indicatif::HumanCount;

use super::{Document, Section, chart, some_of};
use crate::run::{Distribution, Summary};
use crate::scales::Domain;
use crate::study::{Datum, SheetBuilder};
use crate::value::Kind;

pub(crate) fn stats(summary: &Summary, files: &[String]) -> Document {
    let statuses: Vec<_> =
        summary.statuses().map(|(status, count)| format!("{} {status}", HumanCount(count))).collect();
    let mut headlines = vec![("Results", some_of(files)), ("Rows", HumanCount(summary.rows()).to_string())];
    headlines.extend((!statuses.is_empty()).then(|| ("Status", statuses.join(", "))));
    headlines.extend(summary.headlines().filter_map(|headline| Some((headline.statistic.label, headline.centre()?))));
    if let Some(hardest) = &summary.hardest {
        let fields = summary.hardest_fields().into_iter().filter(|(name, _)| *name != "puzzle");
        let fields: Vec<_> = fields.map(|(name, value)| format!("{name} {value}")).collect();
        headlines.push(("Hardest", format!("{} ({})", hardest.puzzle, fields.join(", "))));
    }
    let mut sections: Vec<_> = summary.distributions.iter().map(section).collect();
    // The clues go last, since they are no rating.
    sections.rotate_left(summary.distributions.len().min(1));
    Document { title: "Statistics of ratings".to_owned(), headlines, sections }
}

/// Names and a handful of numbers get a table with bars, and other numbers a histogram.
fn section(distribution: &Distribution) -> Section {
    let &Distribution { heading, statistic, .. } = distribution;
    let bars = distribution.bars();
    let total = bars.iter().map(|(_, count)| count).sum();
    let rows = SheetBuilder::of(&bars)
        .column("", &(statistic.label[..1].to_uppercase() + &statistic.label[1..]), |(name, _)| Datum::text(name))
        .column("", "Share", |&(_, count)| Datum::share(count, total))
        .column("", "Puzzles", |&(_, count)| Datum::Count(count))
        .bars();
    let note = if statistic.bin > 1 { format!("In bins of {}.", statistic.bin) } else { String::new() };
    let section = Section::new(heading.help, note, rows);
    if heading.kind == Kind::Word || matches!(heading.domain, Domain::Numbers(low, high) if high - low < 10.0) {
        return section;
    }
    let (unit, decimals) = if heading.kind == Kind::Tenths { (0.1, 1) } else { (1.0, 0) };
    let middle = |least: u64| (least + statistic.bin / 2) as f64 * unit;
    let bins: Vec<_> = distribution.numbers().map(|(least, count)| (middle(least), count)).collect();
    section.chart(chart::histogram(statistic.label, &bins, statistic.bin as f64 * unit, decimals)).folded()
}

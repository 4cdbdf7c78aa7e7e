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
    let mut lead = vec![format!(
        "{} rows: {}.",
        HumanCount(summary.rows()),
        if statuses.is_empty() { "none".to_owned() } else { statuses.join(", ") }
    )];
    lead.extend(
        summary
            .headlines()
            .filter_map(|headline| Some(format!("{}: {}.", capital(headline.statistic.label), gist(headline)?))),
    );
    let mut headlines = vec![("Results", some_of(files))];
    if let Some(hardest) = &summary.hardest {
        let fields = summary.hardest_fields().into_iter().filter(|(name, _)| *name != "puzzle");
        let fields: Vec<_> = fields.map(|(name, value)| format!("{name} {value}")).collect();
        lead.push(format!("The hardest puzzle: {}.", fields.join(", ")));
        headlines.push(("Hardest", hardest.puzzle.to_string()));
    }
    // Each scale's main column comes first and is open, as are the clues if there is no scale.
    let is_main = |distribution: &&Distribution| summary.headlines().any(|main| std::ptr::eq(main, *distribution));
    let (main, others): (Vec<_>, Vec<_>) = summary.distributions.iter().partition(is_main);
    let mut sections: Vec<_> = main.iter().copied().map(section).collect();
    sections.extend(others.into_iter().map(|other| Section { is_closed: !main.is_empty(), ..section(other) }));
    Document { title: "Statistics of ratings".to_owned(), lead, headlines, sections, ..Document::default() }
}

fn capital(label: &str) -> String {
    label[..1].to_uppercase() + &label[1..]
}

/// Its centre, or for names the commonest.
fn gist(distribution: &Distribution) -> Option<String> {
    let bars = distribution.bars();
    let (name, most) = bars.iter().max_by_key(|(_, count)| count)?;
    let share = Datum::share(*most, bars.iter().map(|(_, count)| count).sum());
    Some(distribution.centre().unwrap_or_else(|| format!("most often {name} ({share})")))
}

/// Names and a handful of numbers get a table with bars, and other numbers a histogram.
fn section(distribution: &Distribution) -> Section {
    let &Distribution { heading, statistic, .. } = distribution;
    let bars = distribution.bars();
    let total = bars.iter().map(|(_, count)| count).sum();
    let rows = SheetBuilder::of(&bars)
        .column("", &capital(statistic.label), |(name, _)| Datum::text(name))
        .column("", "Share", |&(_, count)| Datum::share(count, total))
        .column("", "Puzzles", |&(_, count)| Datum::Count(count))
        .bars();
    let note = if statistic.bin > 1 { format!("In bins of {}.", statistic.bin) } else { String::new() };
    let section = Section::new(heading.help, note, rows);
    // A histogram would be one column, with specks beside it.
    let is_lopsided = bars.iter().any(|&(_, count)| count > total / 10 * 8);
    if is_lopsided
        || heading.kind == Kind::Word
        || matches!(heading.domain, Domain::Numbers(low, high) if high - low < 10.0)
    {
        return section;
    }
    let (unit, decimals) = if heading.kind == Kind::Tenths { (0.1, 1) } else { (1.0, 0) };
    let middle = |least: u64| (least + statistic.bin / 2) as f64 * unit;
    let bins: Vec<_> = distribution.numbers().map(|(least, count)| (middle(least), count)).collect();
    section.chart(chart::histogram(statistic.label, &bins, statistic.bin as f64 * unit, decimals)).folded()
}

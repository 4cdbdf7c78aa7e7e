//! The report of `stats --by`.

use indicatif::HumanCount;

use super::heat::{Heat, HeatMap};
use super::{Document, Section, chart, printable, some_of};
use crate::run::Distribution;
use crate::study::{Breakdown, Cohort, Datum, Estimate, SheetBuilder};

/// The length of a full bar in a terminal.
const BAR_WIDTH: f64 = 40.0;

pub(crate) fn breakdown(breakdown: &Breakdown, files: &[String]) -> Document {
    let (total, column) = (breakdown.total(), &breakdown.column);
    let named =
        breakdown.groups().into_iter().map(|(name, group)| (if name.is_empty() { "(empty)" } else { name }, group));
    let groups: Vec<_> = named.collect();
    let by = breakdown.bin.map_or_else(|| column.clone(), |width| format!("{column}, in bins of {width}"));
    let headlines = vec![("Results", some_of(files)), ("Rows", HumanCount(total.rows()).to_string()), ("By", by)];

    let note = "Solved is the share of the graded answers, with its 95% confidence interval. Cells are those that the \
                puzzles left open.";
    let is_graded = groups.iter().any(|(_, group)| group.accuracy().is_some());
    let mut sections = vec![Section::new("Overview", if is_graded { note } else { "" }, breakdown.overview())];
    let mut lead = Vec::new();
    if is_graded {
        lead.extend(extremes("The share solved", &groups, Datum::Share, Cohort::accuracy));
        sections.push(bars("Solved", column, &groups, Datum::Share, Cohort::accuracy));
    } else if let Some(first) = total.headlines().find(|headline| headline.mean().is_some()) {
        let mean = |group: &Cohort| Some(Estimate { value: group.headline(first.heading.name)?.mean()?, bounds: None });
        let title = format!("Mean {}", first.statistic.label);
        lead.extend(extremes(&title, &groups, Datum::Decimal, mean));
        sections.push(bars(&title, column, &groups, Datum::Decimal, mean));
    }
    let others = total.headlines().filter(|headline| headline.heading.name != column);
    sections.extend(others.map(|headline| cross_table(column, &groups, headline)));
    Document { title: format!("Statistics by {column}"), lead, headlines, sections, ..Document::default() }
}

/// Which groups have the least and the most of a figure, if they differ.
fn extremes(
    subject: &str,
    groups: &[(&str, &Cohort)],
    kind: fn(f64) -> Datum,
    figure: impl Fn(&Cohort) -> Option<Estimate>,
) -> Option<String> {
    let figures = || groups.iter().filter_map(|&(name, group)| Some((figure(group)?.value, name)));
    let (low, lowest) = figures().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (high, highest) = figures().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (low < high).then(|| format!("{subject} ranges from {} ({lowest}) to {} ({highest}).", kind(low), kind(high)))
}

/// One figure for each group: a chart on the page, and bars of `#` in a terminal.
fn bars(
    title: &str,
    column: &str,
    groups: &[(&str, &Cohort)],
    kind: fn(f64) -> Datum,
    figure: impl Fn(&Cohort) -> Option<Estimate>,
) -> Section {
    let bars: Vec<_> = groups.iter().filter_map(|&(name, group)| Some((printable(name), figure(group)?))).collect();
    let top = bars.iter().map(|(_, figure)| figure.value).fold(1.0, f64::max);
    let rows = SheetBuilder::of(&bars)
        .column("", column, |(name, _)| Datum::text(name))
        .column("", title, |(_, figure)| kind(figure.value))
        .column("", " ", |(_, figure)| Datum::code("#".repeat((BAR_WIDTH * figure.value / top).ceil() as usize)));
    Section::new(format!("{title} by {column}"), "", rows).chart(chart::bars(title, top, kind, &bars)).folded()
}

/// How many rows of each group have each value of a headline.
fn cross_table(column: &str, groups: &[(&str, &Cohort)], headline: &Distribution) -> Section {
    let (name, label) = (headline.heading.name, headline.statistic.label);
    let bands: Vec<_> = headline.bands().into_iter().map(|(band, _)| band).collect();
    let counts = |group: &Cohort| {
        let own = group.headline(name).map(Distribution::bands).unwrap_or_default();
        bands.iter().map(|band| own.iter().find(|(it, _)| it == band).map_or(0, |&(_, rows)| rows)).collect()
    };
    let rows: Vec<(&str, Vec<u64>)> = groups.iter().map(|&(name, group)| (name, counts(group))).collect();
    let mut sheet =
        SheetBuilder::of(rows.iter().filter(|_| !bands.is_empty())).column("", column, |(name, _)| Datum::text(name));
    for (index, band) in bands.iter().enumerate() {
        sheet = sheet.column("", band, |(_, counts)| Datum::Count(counts[index]));
    }
    let heats = |counts: &[u64]| {
        let all: u64 = counts.iter().sum();
        let heat = |&count: &u64| Heat {
            label: HumanCount(count).to_string(),
            detail: Datum::share(count, all).to_string(),
            strength: Some(count as f64 / all.max(1) as f64),
        };
        counts.iter().map(heat).collect()
    };
    let rows = rows.iter().filter(|_| !bands.is_empty()).map(|(name, counts)| (name.to_string(), heats(counts)));
    let map = HeatMap { row_title: "Group", column_title: label, rows: rows.collect(), columns: bands.clone() };
    let note = "The number of rows. The colour is their share of the group.";
    Section::new(format!("Rows by {column} and {label}"), note, sheet).heat_map(map).folded()
}

//! Tables, charts and pages. Nothing here computes a finding, and nothing prints.

mod board;
mod breakdown;
mod chart;
mod coverage;
mod folder;
mod heat;
mod path;
mod profile;
mod programs;
mod sheet;
mod stats;
mod times;

pub(crate) use breakdown::breakdown;
pub(crate) use folder::{FileList, ReportFolder};
pub(crate) use stats::stats;

use std::fmt::Write;

use askama::Template;
use indicatif::HumanCount;

use self::chart::Chart;
use self::heat::HeatMap;
use crate::output::Format;
use crate::rater::Status;
use crate::study::{Census, Sheet};

const MARKDOWN: &str = "external.md";

/// Labels and their values.
pub(crate) type Headlines = Vec<(&'static str, String)>;

/// A report, which can be laid out for a terminal, as data files, or as one page.
#[derive(Default, Template)]
#[template(path = "report.html", config = "src/report/askama.toml")]
pub(crate) struct Document {
    title: String,
    /// The answer to the question that was asked, a sentence or two each.
    lead: Vec<String>,
    /// What the run was. A page has them at its foot.
    headlines: Headlines,
    sections: Vec<Section>,
    /// Its main tables, if they are of a kind that people publish.
    pub(crate) markdown: String,
}

#[derive(Default)]
struct Section {
    heading: String,
    /// How to read it.
    note: String,
    chart: Option<Chart>,
    heat_map: Option<HeatMap>,
    sheet: Sheet,
    /// The name of the sheet's data file, without its ending.
    file: Option<&'static str>,
    is_in_terminal: bool,
    /// Whether the page hides the sheet until it is asked for.
    is_folded: bool,
    /// Whether the page shows only its heading until it is asked for.
    is_closed: bool,
}

impl Section {
    fn new(heading: impl Into<String>, note: impl Into<String>, sheet: impl Into<Sheet>) -> Self {
        Self {
            heading: heading.into(),
            note: note.into(),
            sheet: sheet.into(),
            is_in_terminal: true,
            ..Self::default()
        }
    }

    fn file(self, name: &'static str) -> Self {
        Self { file: Some(name), ..self }
    }

    fn chart(self, chart: Option<Chart>) -> Self {
        Self { chart, ..self }
    }

    fn heat_map(self, heat_map: HeatMap) -> Self {
        Self { heat_map: Some(heat_map), ..self }
    }

    fn in_terminal(self, is_in_terminal: bool) -> Self {
        Self { is_in_terminal, ..self }
    }

    fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }

    fn is_on_page(&self) -> bool {
        self.chart.is_some()
            || self.heat_map.as_ref().is_some_and(|map| !map.rows.is_empty())
            || self.sheet.is_visible()
    }
}

impl Document {
    pub(crate) fn to_text(&self) -> String {
        let width = self.headlines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let mut text = String::new();
        for (label, value) in &self.headlines {
            writeln!(text, "{label:width$}  {}", printable(value)).ok();
        }
        for (index, finding) in self.lead.iter().enumerate() {
            writeln!(text, "{}{}", if index == 0 { "\n" } else { "" }, printable(finding)).ok();
        }
        for section in self.sections.iter().filter(|section| section.is_in_terminal && section.sheet.is_visible()) {
            writeln!(text, "\n{}\n{}", printable(&section.heading), section.sheet.to_text()).ok();
        }
        text
    }

    /// Each data file's name, as in a [`FileList`], and content.
    pub(crate) fn to_files(&self, format: Format) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        let tables =
            self.sections.iter().filter_map(move |section| Some((section.file?, section.sheet.to_file(format))));
        tables.chain((!self.markdown.is_empty()).then(|| (MARKDOWN, self.markdown.clone().into_bytes())))
    }

    fn on_page(&self) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(|section| section.is_on_page())
    }

    /// The headlines that a reader of the lead must know.
    fn cautions(&self) -> impl Iterator<Item = &(&'static str, String)> {
        self.headlines.iter().filter(|(label, _)| ["Left out", "Warning"].contains(label))
    }

    pub(crate) fn to_html(&self) -> String {
        self.to_string()
    }
}

/// Text from a file must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// The first few of many names.
fn some_of(names: &[String]) -> String {
    const MOST: usize = 5;
    match names.len().saturating_sub(MOST) {
        0 | 1 => names.join(", "),
        more => format!("{} and {more} more", names[..MOST].join(", ")),
    }
}

/// Which records a pass left out, if any.
fn left_out(census: &Census, inputs: &[String]) -> Option<String> {
    let (input, line, cause) = census.first_left_out.as_ref()?;
    let statuses = census.statuses.statuses().filter(|&(status, _)| status != Status::Ok);
    let counts: Vec<_> = statuses.map(|(status, count)| format!("{} {status}", HumanCount(count))).collect();
    Some(format!("{}; first at line {line} of {}: {cause}", counts.join(", "), inputs[*input]))
}

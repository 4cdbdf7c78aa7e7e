//! A summary as text for a terminal.

use std::fmt::Write;

use indicatif::HumanCount;

use crate::report::printable;
use crate::run::{Hardest, Summary};

const BAR_WIDTH: u64 = 40;

/// Whole lines, each with its line end.
pub(super) fn render(summary: &Summary) -> String {
    let statuses: Vec<_> =
        summary.statuses().map(|(status, count)| format!("{} {status}", HumanCount(count))).collect();
    let mut text = match summary.rows() {
        0 => "0 rows\n".into(),
        1 => format!("1 row: {}\n", statuses.join(", ")),
        rows => format!("{} rows: {}\n", HumanCount(rows), statuses.join(", ")),
    };
    // A single row speaks for itself.
    if summary.rows() < 2 {
        return text;
    }
    summary.headlines().for_each(|headline| histogram(&mut text, headline.statistic.label, headline.bands()));
    if let Some(hardest) = &summary.hardest {
        text.push('\n');
        for headline in summary.headlines() {
            text.extend(headline.centre().map(|centre| format!("{}: {centre}\n", headline.statistic.label)));
        }
        describe(&mut text, hardest, summary);
    }
    text
}

fn histogram(text: &mut String, title: &str, bins: Vec<(String, u64)>) {
    let Some(most) = bins.iter().map(|&(_, count)| count).max() else { return };
    let total: u64 = bins.iter().map(|&(_, count)| count).sum();
    let width = HumanCount(most).to_string().len().max("rows".len());
    let margin = bins.iter().map(|(label, _)| label.len()).fold(9, usize::max).min(20);
    writeln!(text, "\n{title:>margin$}  {:>width$}", "rows").ok();
    for (label, count) in bins {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        let (share, count) = (100.0 * count as f64 / total as f64, HumanCount(count).to_string());
        writeln!(
            text,
            "{}",
            format!("{:>margin$}  {count:>width$}  {share:>5.1}%  {bar}", printable(&label)).trim_end()
        )
        .ok();
    }
}

fn describe(text: &mut String, Hardest { file, line, puzzle }: &Hardest, summary: &Summary) {
    let ratings: Vec<_> =
        summary.hardness().map(|(column, value)| format!("{} {value}", column.statistic.label)).collect();
    let file = file.as_ref().map(|file| format!(" of {}", printable(file))).unwrap_or_default();
    let place = if line.is_empty() { String::new() } else { format!("line {}{file}, ", printable(line)) };
    writeln!(text, "hardest: {place}{}\n{}", ratings.join(", "), printable(puzzle)).ok();
}

//! A summary as text for a terminal.

use std::fmt::Write;

use indicatif::HumanCount;

use crate::report::printable;
use crate::run::{Counts, Hardest, Summary};
use crate::scales::se::SeRating;

const BAR_WIDTH: u64 = 40;
const LEVELS: [&str; 5] = ["easy", "medium", "hard", "unfair", "extreme"];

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
    let mut levels = summary.levels.ranked();
    levels.sort_by_key(|(name, _)| LEVELS.iter().position(|level| level == name));
    histogram(&mut text, "ER", er_bands(&summary.er));
    histogram(&mut text, "level", levels.into_iter().map(|(name, count)| (printable(name), count)).collect());
    histogram(&mut text, "depth", summary.depths.iter().map(|(depth, count)| (depth.to_string(), count)).collect());
    if let Some(hardest) = &summary.hardest {
        text.push('\n');
        if let (Some(mean), Some(median)) = (summary.er.mean(), summary.er.quantile(0.5)) {
            writeln!(text, "ER: mean {:.2}, median {}", mean / 10.0, SeRating::from_tenths(median as u8)).ok();
        }
        describe(&mut text, hardest);
    }
    text
}

/// Whole numbers of ER, from the lowest that occurs to the highest.
fn er_bands(tenths: &Counts) -> Vec<(String, u64)> {
    let bands = || tenths.iter().map(|(tenths, count)| (tenths / 10, count));
    let (Some((lowest, _)), Some((highest, _))) = (bands().next(), bands().next_back()) else { return Vec::new() };
    let count = |band| bands().filter(|&(other, _)| other == band).map(|(_, count)| count).sum();
    (lowest..=highest).map(|band| (format!("{band}.0-{band}.9"), count(band))).collect()
}

fn histogram(text: &mut String, title: &str, bins: Vec<(String, u64)>) {
    let Some(most) = bins.iter().map(|&(_, count)| count).max() else { return };
    let total: u64 = bins.iter().map(|&(_, count)| count).sum();
    let width = HumanCount(most).to_string().len().max("rows".len());
    writeln!(text, "\n{title:>9}  {:>width$}", "rows").ok();
    for (label, count) in bins {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        let (share, count) = (100.0 * count as f64 / total as f64, HumanCount(count).to_string());
        writeln!(text, "{}", format!("{label:>9}  {count:>width$}  {share:>5.1}%  {bar}").trim_end()).ok();
    }
}

fn describe(text: &mut String, Hardest { file, line, puzzle, rank }: &Hardest) {
    let se = ["ER", "EP", "ED"].into_iter().zip(rank.se).map(|(name, rating)| Some(format!("{name} {}", rating?)));
    let others = [rank.score.map(|score| format!("score {score}")), rank.depth.map(|depth| format!("depth {depth}"))];
    let ratings: Vec<_> = se.chain(others).flatten().collect();
    let file = file.as_ref().map(|file| format!(" of {}", printable(file))).unwrap_or_default();
    let place = if line.is_empty() { String::new() } else { format!("line {}{file}, ", printable(line)) };
    writeln!(text, "hardest: {place}{}\n{}", ratings.join(", "), printable(puzzle)).ok();
}

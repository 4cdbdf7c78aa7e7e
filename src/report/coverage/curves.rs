//! The share solved as techniques are added.

use super::CoverageReport;
use crate::report::Section;
use crate::report::chart::{self, Series};
use crate::report::sheet::{Rows, Value};
use crate::step::Technique;
use crate::study::Draw;
use crate::study::coverage::Fact;

/// A rung that adds a smaller share of the puzzles has no label on the curve.
const LABELLED_GAIN: f64 = 0.04;

/// A rung on a cumulative curve.
#[derive(Clone, Copy)]
struct Point {
    order: &'static str,
    place: usize,
    name: &'static str,
    gained: u64,
    solved: u64,
    draw: Draw,
}

impl CoverageReport<'_> {
    pub(super) fn curves(&self) -> [Section; 2] {
        let (whole, mut solved) = (Draw { size: self.puzzles(), ..self.draw() }, self.ledger.get(Fact::NothingNeeded));
        let mut ladder = Vec::new();
        for (index, rung) in self.plan.rungs().enumerate() {
            let gained = self.ledger.get(Fact::Needed(rung));
            solved += gained;
            ladder.push(Point { order: "ladder", place: index + 1, name: rung.id(), gained, solved, draw: whole });
        }
        let singles = self.plan.rungs().filter(|rung| rung.family() == "singles").count();
        let mut greedy: Vec<Point> = Vec::new();
        for (index, &(rung, solved)) in self.greedy.iter().enumerate().filter(|_| self.draw().size > 0) {
            let (name, gained) =
                (rung.map_or("singles", Technique::id), solved - greedy.last().map_or(0, |last| last.solved));
            greedy.push(Point { order: "greedy", place: singles + index, name, gained, solved, draw: self.draw() });
        }
        let greedy_name = format!("greedy order, on {}", self.basis());
        let mut series = vec![series("ladder order", &ladder)];
        series.extend((!greedy.is_empty()).then(|| self::series(&greedy_name, &greedy)));
        // Both curves pass through the singles, and one label is enough.
        series.iter_mut().skip(1).for_each(|series| series.points[0].2 = "");
        let chart = chart::lines(
            ("techniques on the ladder", "puzzles solved"),
            100.0,
            |share| format!("{share:.0}%"),
            &series,
        );
        let both =
            curve_sheet(ladder.iter().chain(&greedy)).showing(|point| point.order == "ladder" && point.gained > 0);
        let note = "The share of the puzzles solved as techniques are added.";
        let greedy_note = "Each technique is the one that solves the most further puzzles. Forcing chains, nets and brute \
                           force are left out.";
        [
            Section::new("Cumulative coverage", note, both).file("curves").chart(chart).folded().not_in_terminal(),
            Section::new(format!("Greedy order, on {}", self.basis()), greedy_note, curve_sheet(&greedy)),
        ]
    }
}

fn series<'a>(name: &'a str, points: &[Point]) -> Series<'a> {
    let point = |point: &Point| {
        let share = |count| count as f64 / point.draw.size.max(1) as f64;
        let label = if share(point.gained) >= LABELLED_GAIN { point.name } else { "" };
        (point.place as u32, 100.0 * share(point.solved), label)
    };
    Series { name, points: points.iter().map(point).collect() }
}

fn curve_sheet<'a>(points: impl IntoIterator<Item = &'a Point>) -> Rows<&'a Point> {
    Rows::of(points)
        .column("order", "", |point| Value::code(point.order))
        .column("rungs", "", |point| Value::Count(point.place as u64))
        .column("technique", "Technique", |point| Value::code(point.name))
        .column("puzzles", "", |point| Value::Count(point.draw.size))
        .column("gained", "Adds", |point| Value::Count(point.gained))
        .column("solved", "Solved", |point| Value::Count(point.solved))
        .estimates("share", "Share", Value::Share, |point| point.draw.share(point.solved))
        .bars()
}

//! A position as SVG, with a step drawn on it. The colours are in the page's style sheet.

use std::fmt::{self, Formatter};

use crate::board::{Candidate, CandidateSet, Cell, Grid};
use crate::step::{Drawing, Link, Role};

const CELL: f64 = 54.0;
/// From one candidate to the next within a cell.
const PITCH: f64 = 16.5;
const RADIUS: f64 = 7.8;
/// The number of colours for sets.
const SET_COLOURS: usize = 5;

type Pixel = (f64, f64);

pub(super) struct Board<'a> {
    pub(super) grid: &'a Grid,
    pub(super) drawing: &'a Drawing,
    pub(super) placements: CandidateSet,
    pub(super) removals: CandidateSet,
}

fn corner(cell: Cell) -> Pixel {
    (cell.column() as f64 * CELL, cell.row() as f64 * CELL)
}

fn centre(candidate: Candidate) -> Pixel {
    let ((x, y), digit) = (corner(candidate.cell), candidate.digit.index());
    let offset = |place: usize| CELL / 2.0 + (place as f64 - 1.0) * PITCH;
    (x + offset(digit % 3), y + offset(digit / 3))
}

fn class(role: Role) -> impl fmt::Display {
    fmt::from_fn(move |f| match role {
        Role::Pattern => f.write_str("pattern"),
        Role::Support => f.write_str("support"),
        Role::Extra => f.write_str("extra"),
        Role::On => f.write_str("on"),
        Role::Off => f.write_str("off"),
        Role::Set(index) => write!(f, "set{}", index % SET_COLOURS),
    })
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<svg class="board" viewBox="-20 -20 510 510" role="img" aria-label="board">"#)?;
        for &(cells, role) in &self.drawing.areas {
            for (x, y) in cells.iter().map(corner) {
                write!(f, r#"<rect class="{}" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>"#, class(role))?;
            }
        }
        rules(f)?;
        self.drawing.links.iter().try_for_each(|link| arc(f, link))?;
        for &(candidates, role) in &self.drawing.marks {
            discs(f, candidates & *self.grid.all_candidates(), class(role))?;
        }
        discs(f, self.placements, "placed")?;
        discs(f, self.removals, "removed")?;
        self.digits(f)?;
        f.write_str("</svg>")
    }
}

impl Board<'_> {
    fn digits(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (cell, digit) in Cell::all().filter_map(|cell| Some((cell, self.grid.value(cell)?))) {
            let ((x, y), class) = (corner(cell), if self.grid.givens().contains(cell) { "given" } else { "filled" });
            write!(f, r#"<text class="{class}" x="{}" y="{}">{digit}</text>"#, x + CELL / 2.0, y + CELL / 2.0)?;
        }
        self.grid.all_candidates().iter().try_for_each(|candidate| {
            let class = if self.placements.contains(candidate) { r#" class="reversed""# } else { "" };
            let (x, y) = centre(candidate);
            write!(f, r#"<text{class} x="{x}" y="{y}">{}</text>"#, candidate.digit)
        })
    }
}

fn rules(f: &mut Formatter<'_>) -> fmt::Result {
    for (class, step) in [("thin", 1), ("thick", 3)] {
        write!(f, r#"<path class="{class}" d=""#)?;
        for at in (0..=9).step_by(step).map(|line| f64::from(line) * CELL) {
            write!(f, "M{at} 0v{0}M0 {at}h{0}", 9.0 * CELL)?;
        }
        f.write_str(r#""/>"#)?;
    }
    (1..=9).try_for_each(|number| {
        let at = (f64::from(number) - 0.5) * CELL;
        write!(f, r#"<text class="axis" x="{at}" y="-11">c{number}</text><text class="axis" x="-11" y="{at}">r{number}</text>"#)
    })
}

fn discs(f: &mut Formatter<'_>, candidates: CandidateSet, class: impl fmt::Display) -> fmt::Result {
    candidates
        .iter()
        .map(centre)
        .try_for_each(|(x, y)| write!(f, r#"<circle class="{class}" cx="{x}" cy="{y}" r="{RADIUS}"/>"#))
}

/// Joins the nearest candidates of two nodes. It bends inwards, so that it clears the candidates in line with them.
fn arc(f: &mut Formatter<'_>, link: &Link) -> fmt::Result {
    let length = |&((x, y), (u, v)): &(Pixel, Pixel)| (u - x).hypot(v - y);
    let pairs = link.from.iter().flat_map(|from| link.to.iter().map(move |to| (centre(from), centre(to))));
    let Some(ends) = pairs.filter(|ends| length(ends) > 0.0).min_by(|a, b| length(a).total_cmp(&length(b))) else {
        return Ok(());
    };
    // The same link is drawn the same way from either end.
    let ((x, y), (u, v)) = if ends.0 < ends.1 { ends } else { (ends.1, ends.0) };
    let outwards = (v - y) * (x - 4.5 * CELL) - (u - x) * (y - 4.5 * CELL);
    let bend = -outwards.signum() * (16.0 + length(&ends) / 14.0) / length(&ends);
    let (p, q) = ((x + u) / 2.0 + (v - y) * bend, (y + v) / 2.0 - (u - x) * bend);
    let class = if link.strong { "strong" } else { "weak" };
    write!(f, r#"<path class="{class}" d="M{x} {y}Q{p:.0} {q:.0} {u} {v}"/>"#)?;
    if link.is_directed { arrowhead(f, class, (p, q), ends.1) } else { Ok(()) }
}

/// Points from an arc's control point to the rim of the disc at its end.
fn arrowhead(f: &mut Formatter<'_>, class: &str, (p, q): Pixel, (x, y): Pixel) -> fmt::Result {
    let distance = (x - p).hypot(y - q);
    let (along, across) = ((x - p) / distance, (y - q) / distance);
    let corner = |back: f64, aside: f64| {
        format!("{:.1} {:.1}", x - back * along - aside * across, y - back * across + aside * along)
    };
    let [tip, left, right] = [corner(RADIUS, 0.0), corner(RADIUS + 7.5, 3.6), corner(RADIUS + 7.5, -3.6)];
    write!(f, r#"<path class="head {class}" d="M{tip}L{left}L{right}z"/>"#)
}

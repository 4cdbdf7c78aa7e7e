//! Sheets to print: numbered puzzles by chapter, and their solutions at the back.

use std::fmt::{self, Write};
use std::io;

use serde_json::{Map, Value as Json};

use crate::base::error::Error;
use crate::board::{Cell, CellSet, Grid, Puzzle};
use crate::output::Output;
use crate::rater::{Column, Scale};
use crate::solver::Solver;

/// The most rows in a book, which is put together in memory.
const MAX_ROWS: u64 = 100_000;
const SOLUTIONS_ON_A_PAGE: usize = 12;

/// How rows become a book.
#[derive(Clone, Debug, Default)]
pub struct Book {
    /// With one, the book has a title page that lists the chapters.
    pub title: Option<String>,
    /// Six puzzles to a page instead of four.
    pub is_dense: bool,
    /// The values of the column `band` that come first, in order. Any others follow as they appear.
    pub chapters: Vec<String>,
}

/// Collects rows of JSON Lines, and writes their book at the end.
pub(super) struct BookRows<'a> {
    book: Book,
    rows: Vec<u8>,
    count: u64,
    pub(super) output: Output<'a>,
}

impl<'a> BookRows<'a> {
    pub(super) fn new(book: Book, output: Output<'a>) -> Self {
        Self { book, rows: Vec::new(), count: 0, output }
    }

    pub(super) fn append(&mut self, rows: &[u8]) -> Result<(), Error> {
        self.count += memchr::memchr_iter(b'\n', rows).count() as u64;
        Book::refuse_beyond_limit(self.count).map(|()| self.rows.extend_from_slice(rows))
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.output.write(self.book.bind(&self.rows).as_bytes())
    }
}

impl io::Write for BookRows<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        self.append(rows).map(|()| rows.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct BookEntry {
    chapter: usize,
    puzzle: Puzzle,
    solution: Puzzle,
    rating: String,
}

impl Book {
    pub(crate) fn refuse_beyond_limit(rows: u64) -> Result<(), Error> {
        let message = format!("a book holds at most {MAX_ROWS} puzzles; choose fewer, or write a table");
        if rows > MAX_ROWS { Err(Error::usage(message)) } else { Ok(()) }
    }

    /// From rows of JSON Lines. A record without exactly one solution is listed on a last page.
    fn bind(&self, rows: &[u8]) -> String {
        let (mut chapters, mut entries, mut left_out) = (self.chapters.clone(), Vec::new(), Vec::new());
        let mut solver = Solver::default();
        for row in serde_json::Deserializer::from_slice(rows).into_iter::<Map<_, _>>().map_while(Result::ok) {
            let puzzle = field(&row, "puzzle").parse::<Puzzle>().ok();
            let Some((solution, puzzle)) = puzzle.and_then(|it| Some((solver.solve(&it).unique()?, it))) else {
                left_out.push(format!("{} line {}: {}", field(&row, "file"), field(&row, "line"), field(&row, "note")));
                continue;
            };
            let band = field(&row, "band");
            let chapter = chapters.iter().position(|name| *name == band).unwrap_or_else(|| {
                chapters.push(band);
                chapters.len() - 1
            });
            entries.push(BookEntry { chapter, puzzle, solution: solution.puzzle(CellSet::ALL), rating: rating(&row) });
        }
        entries.sort_by_key(|entry| entry.chapter);
        let mut html = String::new();
        self.write(&mut html, &chapters, &entries, &left_out).expect("a string takes any text");
        html
    }

    fn write(&self, html: &mut String, chapters: &[String], entries: &[BookEntry], left_out: &[String]) -> fmt::Result {
        let title = escaped(self.title.as_deref().unwrap_or("Sudoku"));
        write!(html, include_str!("head.html"), title = title, style = include_str!("book.css"))?;
        let numbered: Vec<_> = (1..).zip(entries).collect();
        let by_chapter = || numbered.chunk_by(|one, other| one.1.chapter == other.1.chapter);
        if self.title.is_some() {
            writeln!(html, "<section class=cover><h1>{title}</h1><table>")?;
            for chapter in by_chapter() {
                let ((first, entry), last) = (chapter[0], chapter[chapter.len() - 1].0);
                writeln!(html, "<tr><td>{}<td>Puzzles {first}–{last}", escaped(&chapters[entry.chapter]))?;
            }
            writeln!(html, "</table></section>")?;
        }
        let (class, on_a_page) = if self.is_dense { ("six", 6) } else { ("four", 4) };
        let puzzles = by_chapter().flat_map(|chapter| chapter.chunks(on_a_page)).map(|page| (page, false));
        let solutions = numbered.chunks(SOLUTIONS_ON_A_PAGE).map(|page| (page, true));
        for (folio, (page, is_solved)) in (1..).zip(puzzles.chain(solutions)) {
            let (class, heading) =
                if is_solved { ("solutions", "Solutions") } else { (class, &*chapters[page[0].1.chapter]) };
            writeln!(html, "<section class={class}><h2>{}</h2><div>", escaped(heading))?;
            for (number, entry) in page {
                let rating = if is_solved { "" } else { &entry.rating };
                write!(html, "<figure><figcaption><b>{number}</b> <span>{}</span></figcaption>", escaped(rating))?;
                draw(html, &entry.puzzle, is_solved.then_some(&entry.solution))?;
                writeln!(html, "</figure>")?;
            }
            writeln!(html, "</div><footer>{folio}</footer></section>")?;
        }
        if !left_out.is_empty() {
            writeln!(html, "<aside><h2>Records left out</h2><ul>")?;
            left_out.iter().try_for_each(|record| writeln!(html, "<li>{}", escaped(record.trim())))?;
            writeln!(html, "</ul></aside>")?;
        }
        writeln!(html, "</body>\n</html>")
    }
}

fn field(row: &Map<String, Json>, name: &str) -> String {
    match row.get(name) {
        None | Some(Json::Null) => String::new(),
        Some(Json::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

/// The headline of each scale that the row has, as "ER 4.2 · level medium".
fn rating(row: &Map<String, Json>) -> String {
    let headlines = Scale::ALL.iter().filter_map(|scale| Column::of(scale.stage()).next()).filter_map(|column| {
        let label = column.heading().statistic.map_or(column.name(), |statistic| statistic.label);
        Some(field(row, column.name())).filter(|value| !value.is_empty()).map(|value| format!("{label} {value}"))
    });
    headlines.collect::<Vec<_>>().join(" · ")
}

/// A cell is 12 units wide. Pencil marks are drawn only for a puzzle that depends on them.
fn draw(html: &mut String, puzzle: &Puzzle, solution: Option<&Puzzle>) -> fmt::Result {
    write!(html, r##"<svg viewBox="-1 -1 110 110"><use href="#grid"/>"##)?;
    let marks = puzzle.removed().filter(|_| solution.is_none()).map(|_| Grid::new(puzzle));
    for cell in Cell::all() {
        let (x, y) = (12 * cell.column(), 12 * cell.row());
        if let Some(digit) = solution.unwrap_or(puzzle).get(cell) {
            let class = if puzzle.get(cell).is_some() { "" } else { " class=found" };
            write!(html, "<text x={} y={}{class}>{digit}</text>", x + 6, y + 9)?;
        }
        for digit in marks.iter().flat_map(|grid| grid.candidates(cell)) {
            let (x, y) = (x + 3 + 3 * (digit.index() % 3), y + 4 + 3 * (digit.index() / 3));
            write!(html, "<text x={x} y={y} class=mark>{digit}</text>")?;
        }
    }
    write!(html, "</svg>")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

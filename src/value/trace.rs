//! A whole solving path as one value.

use std::ops::Range;

use crate::board::{Candidate, Cell, Grid};

/// What a trace tells of each step beyond its technique and conclusions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TraceDetail {
    /// The text `proof`.
    pub proofs: bool,
    /// The position before the step: the text `grid`, and `candidates`, a list of 81 texts.
    pub candidates: bool,
}

/// The steps that solve a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    detail: TraceDetail,
    /// Each step's technique, and where its placements and its eliminations are among the conclusions.
    steps: Vec<(&'static str, Range<u16>, Range<u16>)>,
    /// Each settles one of the 729 candidates.
    conclusions: Vec<Candidate>,
    /// Like `positions`, one for each step or none.
    proofs: Vec<String>,
    positions: Vec<Grid>,
}

/// A step of a [`Trace`].
#[derive(Clone, Copy)]
pub(crate) struct TraceStep<'a> {
    /// It needs no quoting in any format.
    pub(crate) technique: &'static str,
    placements: &'a [Candidate],
    eliminations: &'a [Candidate],
    pub(crate) proof: Option<&'a str>,
    position: Option<&'a Grid>,
}

impl TraceStep<'_> {
    /// In ASCII, as `r1c2=3`.
    pub(crate) fn placements(&self) -> impl Iterator<Item = [u8; 6]> {
        self.placements.iter().map(numerals).map(|[row, column, digit]| [b'r', row, b'c', column, b'=', digit])
    }

    /// In ASCII, as `r4c5<>6`.
    pub(crate) fn eliminations(&self) -> impl Iterator<Item = [u8; 7]> {
        self.eliminations.iter().map(numerals).map(|[row, column, digit]| [b'r', row, b'c', column, b'<', b'>', digit])
    }

    /// The digits placed before it, as 81 characters.
    pub(crate) fn grid(&self) -> Option<String> {
        let placed = |grid: &Grid, cell| grid.value(cell).map_or('.', |digit| char::from(digit.ascii()));
        self.position.map(|grid| Cell::all().map(|cell| placed(grid, cell)).collect())
    }

    /// Each cell's candidates before it, as `259`. A filled cell has none.
    pub(crate) fn candidates(&self) -> Option<impl Iterator<Item = String>> {
        self.position.map(|grid| Cell::all().map(|cell| grid.candidates(cell).to_string()))
    }
}

fn numerals(&Candidate { cell, digit }: &Candidate) -> [u8; 3] {
    [b'1' + cell.row() as u8, b'1' + cell.column() as u8, digit.ascii()]
}

impl Trace {
    pub(crate) fn new(detail: TraceDetail) -> Self {
        Self { detail, steps: Vec::with_capacity(81), conclusions: Vec::with_capacity(128), ..Self::default() }
    }

    #[inline]
    pub(crate) fn push(
        &mut self,
        technique: &'static str,
        placements: impl IntoIterator<Item = Candidate>,
        eliminations: impl IntoIterator<Item = Candidate>,
    ) {
        let start = self.conclusions.len() as u16;
        self.conclusions.extend(placements);
        let middle = self.conclusions.len() as u16;
        self.conclusions.extend(eliminations);
        self.steps.push((technique, start..middle, middle..self.conclusions.len() as u16));
    }

    /// Adds to the last step what the trace's detail asks for.
    pub(crate) fn annotate(&mut self, before: &Grid, proof: impl FnOnce() -> String) {
        self.proofs.extend(self.detail.proofs.then(proof));
        self.positions.extend(self.detail.candidates.then(|| before.clone()));
    }

    pub(crate) fn detail(&self) -> TraceDetail {
        self.detail
    }

    /// Whether it has techniques and conclusions only. Its text then needs no quoting.
    pub(crate) fn is_compact(&self) -> bool {
        self.detail == TraceDetail::default()
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = TraceStep<'_>> {
        let part = |range: &Range<u16>| &self.conclusions[range.start.into()..range.end.into()];
        self.steps.iter().enumerate().map(move |(index, (technique, placements, eliminations))| TraceStep {
            technique,
            placements: part(placements),
            eliminations: part(eliminations),
            proof: self.proofs.get(index).map(String::as_str),
            position: self.positions.get(index),
        })
    }

    /// As `naked-single:r1c2=3|x-wing:r4c5<>6 r4c7<>6`, or as JSON if it has more to tell.
    pub(super) fn write_text(&self, out: &mut Vec<u8>) {
        if !self.is_compact() {
            return self.write_json(out);
        }
        for (index, step) in self.steps().enumerate() {
            out.extend((index > 0).then_some(b'|'));
            out.extend_from_slice(step.technique.as_bytes());
            let mut gap = b':';
            let mut write = |conclusion: &[u8]| {
                out.push(std::mem::replace(&mut gap, b' '));
                out.extend_from_slice(conclusion);
            };
            step.placements().for_each(|placement| write(&placement));
            step.eliminations().for_each(|elimination| write(&elimination));
        }
    }

    /// As a list of objects.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        out.push(b'[');
        for (index, step) in self.steps().enumerate() {
            out.extend((index > 0).then_some(b','));
            out.extend_from_slice(b"{\"technique\":\"");
            out.extend_from_slice(step.technique.as_bytes());
            out.extend_from_slice(b"\",\"placements\":");
            write_list(step.placements(), out);
            out.extend_from_slice(b",\"eliminations\":");
            write_list(step.eliminations(), out);
            if let Some(proof) = step.proof {
                out.extend_from_slice(b",\"proof\":");
                serde_json::to_writer(&mut *out, proof).expect("a Vec takes every write");
            }
            if let Some((grid, candidates)) = step.grid().zip(step.candidates()) {
                out.extend_from_slice(format!(",\"grid\":\"{grid}\",\"candidates\":").as_bytes());
                write_list(candidates, out);
            }
            out.push(b'}');
        }
        out.push(b']');
    }
}

/// Of texts that need no escaping.
fn write_list(texts: impl Iterator<Item = impl AsRef<[u8]>>, out: &mut Vec<u8>) {
    out.push(b'[');
    for (index, text) in texts.enumerate() {
        out.extend((index > 0).then_some(b','));
        out.push(b'"');
        out.extend_from_slice(text.as_ref());
        out.push(b'"');
    }
    out.push(b']');
}

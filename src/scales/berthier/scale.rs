//! The four scales' rows in the table.

use super::braids::LONGEST;
use super::path::walk;
use crate::base::meter::{Meter, Stop};
use crate::scales::{Declared, Definition, Domain, Engines, Failure, Heading, Request, Unrated};
use crate::step::BraidKind::{self, Braid, Whip};
use crate::value::{Kind, Value};

pub(crate) const B: Definition = Definition {
    name: "b",
    help: "Berthier's B: the length of braids needed",
    cost: 25,
    needs: None,
    columns: &[Declared(heading("b", "B", "B, the length of braids needed"), |figures| length(figures.b))],
    rate: |engines, request, figures, meter| rate(Braid, engines, request, meter).map(|b| figures.b = Some(b)),
    explain: Some(|engines, request, figures, meter, path| {
        walk(engines.b.get_or_insert_default(), Braid, request, meter, path).map(|b| figures.b = Some(b))
    }),
    options: |_| Vec::new(),
    slots: |_| vec![("braids", 0)],
};

pub(crate) const W: Definition = Definition {
    name: "w",
    help: "Berthier's W: the length of whips needed",
    cost: 35,
    columns: &[Declared(heading("w", "W", "W, the length of whips needed"), |figures| length(figures.w))],
    rate: |engines, request, figures, meter| rate(Whip, engines, request, meter).map(|w| figures.w = Some(w)),
    explain: Some(|engines, request, figures, meter, path| {
        walk(engines.b.get_or_insert_default(), Whip, request, meter, path).map(|w| figures.w = Some(w))
    }),
    slots: |_| vec![("whips", 0)],
    ..B
};

// On an ordinary puzzle these two only find the depth. On a hard one they still cost less than ER.
pub(crate) const BXB: Definition = Definition {
    name: "bxb",
    help: "Berthier's BxB: the length of braids needed within a trial",
    cost: 10,
    columns: &[Declared(heading("bxb", "BxB", "BxB, the length of braids needed within a trial"), |figures| {
        length(figures.bxb)
    })],
    rate: |engines, request, figures, meter| rate_nested(2, engines, request, meter).map(|x| figures.bxb = Some(x)),
    explain: None,
    ..B
};

pub(crate) const BXBB: Definition = Definition {
    name: "bxbb",
    help: "Berthier's BxBB: the length of braids needed within two nested trials",
    cost: 9,
    columns: &[Declared(heading("bxbb", "BxBB", "BxBB, the length of braids needed within two trials"), |figures| {
        length(figures.bxbb)
    })],
    rate: |engines, request, figures, meter| rate_nested(3, engines, request, meter).map(|x| figures.bxbb = Some(x)),
    ..BXB
};

const fn heading(name: &'static str, label: &'static str, help: &'static str) -> Heading {
    Heading::new(name, Kind::Integer, help).within(Domain::Numbers(0.0, LONGEST as f64)).ranked(label, 1)
}

fn length(length: Option<u8>) -> Value<'static> {
    length.map(u64::from).into()
}

/// Runs the engine, up to the greatest length that the caller has a use for.
fn measure(
    request: &Request<'_>,
    meter: &mut Meter,
    run: impl FnOnce(usize, &mut Meter) -> Result<Option<u8>, Stop>,
) -> Result<u8, Unrated> {
    let (began, ceiling) = (meter.begin(), request.ceiling.headline);
    let rating = run(ceiling.map_or(LONGEST, |ceiling| LONGEST.min(ceiling as usize)), meter)?;
    meter.end(began, 0, || rating.map_or(0, |_| 81 - request.puzzle.filled().len()));
    rating.ok_or(if ceiling.is_some() { Unrated::AboveCeiling } else { Unrated::TooDeep })
}

fn rate(kind: BraidKind, engines: &mut Engines, request: &Request<'_>, meter: &mut Meter) -> Result<u8, Unrated> {
    let engine = engines.b.get_or_insert_default();
    let rating =
        measure(request, meter, |limit, meter| engine.rate(kind, request.puzzle, request.solution, limit, meter))?;
    if request.settings.verify {
        meter.refill();
        let proved = walk(engine, kind, request, meter, &mut Vec::new())?;
        if proved != rating {
            return Err(Failure::fault(&format!("the checked path gives {proved} and the fast one {rating}")).into());
        }
    }
    Ok(rating)
}

fn rate_nested(depth: u8, engines: &mut Engines, request: &Request<'_>, meter: &mut Meter) -> Result<u8, Unrated> {
    let engine = engines.b.get_or_insert_default();
    measure(request, meter, |limit, meter| engine.rate_nested(depth, request.puzzle, request.solution, limit, meter))
}

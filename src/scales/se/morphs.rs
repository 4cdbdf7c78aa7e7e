//! The range of ER over a puzzle and some of its isomorphs.

use super::scale::{finished, options, tenths};
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::board::Isomorph;
use crate::scales::{Declared, Definition, Engines, Figures, Heading, Request, Stage, Unrated};
use crate::value::Kind;

pub(crate) const STAGE: Definition = Definition {
    name: "morphs",
    help: "The range of ER over isomorphs",
    cost: 1_000,
    needs: Some(Stage::Se),
    columns: &[
        Declared(Heading::new("er_low", Kind::Tenths, "The lowest ER under --morphs"), |figures| {
            tenths(figures.er_range.map(|(low, _)| low))
        }),
        Declared(Heading::new("er_high", Kind::Tenths, "The highest ER under --morphs"), |figures| {
            tenths(figures.er_range.map(|(_, high)| high))
        }),
    ],
    rate,
    explain: None,
    options: |settings| vec![("morphs", settings.morphs.to_string()), ("seed", settings.seed.to_string())],
    slots: |_| Vec::new(),
};

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, meter: &mut Meter) -> Result<(), Unrated> {
    let &Request { puzzle, solution, settings, .. } = request;
    let Some(own) = figures.se.outcome else { return Ok(()) };
    let (mut lowest, mut highest) = (own.er, own.er);
    for index in 0..settings.morphs {
        let isomorph = Isomorph::random(&mut Random::new(settings.seed, index.into()));
        let image = isomorph.solution(solution);
        // An easy puzzle never polls by itself, and there may be very many isomorphs.
        meter.refill();
        meter.poll()?;
        let outcome =
            engines.se.get_or_insert_default().rate(&isomorph.puzzle(puzzle), &image, options(settings), meter);
        finished(outcome.end, settings, "an isomorph")?;
        (lowest, highest) = (lowest.min(outcome.er), highest.max(outcome.er));
    }
    figures.er_range = Some((lowest, highest));
    Ok(())
}

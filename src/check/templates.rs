//! Checks template steps by listing the templates one by one.

use super::{Inference, Licence, Ruling, ensure};
use crate::board::{CellSet, Digit, House};
use crate::step::Technique;
use crate::step::patterns::templates::Templates;

/// Every way to pick one of the allowed cells in each house.
pub(crate) fn templates_within(allowed: CellSet) -> Vec<CellSet> {
    let mut templates = vec![CellSet::EMPTY];
    for row in (0..9).map(House::row) {
        let extend = |partial: CellSet| {
            let free = (allowed & row.cells()).iter().filter(move |cell| !cell.peers().intersects(partial));
            free.map(move |cell| partial.with(cell))
        };
        templates = templates.into_iter().flat_map(extend).collect();
    }
    templates
}

fn common(templates: &[CellSet]) -> CellSet {
    templates.iter().copied().reduce(|common, template| common & template).unwrap_or_default()
}

pub(super) fn templates(Inference { grid, technique, .. }: Inference<'_>, &proof: &Templates) -> Ruling<Licence> {
    let Templates { digit, survivors, refined } = proof;
    let mut lists: Vec<_> =
        Digit::all().map(|digit| templates_within(grid.positions(digit) | grid.placed(digit))).collect();
    let total = |lists: &[Vec<CellSet>]| lists.iter().map(Vec::len).sum::<usize>();
    let mut before = usize::MAX;
    while refined && total(&lists) < before {
        before = total(&lists);
        for owner in 0..9 {
            let owned = common(&lists[owner]);
            for other in (0..9).filter(|&other| other != owner) {
                lists[other].retain(|template| !template.intersects(owned));
            }
        }
    }
    let list = &lists[digit.index()];
    ensure!(list.len() == survivors, "{digit} has {} templates, not {survivors}", list.len());
    if technique == Technique::TemplateSet {
        return Ok(Licence::place(digit, common(list)));
    }
    ensure!(technique == Technique::TemplateDelete, "templates do not prove a {technique}");
    Ok(Licence::remove([digit], list.iter().fold(CellSet::ALL, |unused, &template| unused - template)))
}

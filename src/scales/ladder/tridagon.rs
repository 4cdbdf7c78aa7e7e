//! Whether a puzzle has a tridagon, as hunters of hard puzzles count them.

use std::sync::LazyLock;

use super::{Ladder, StepObserver};
use crate::base::meter::Meter;
use crate::board::Grid;
use crate::scales::{Declared, Definition, Engines, Figures, Heading, Request, Unrated};
use crate::step::{TechniqueSet, Uniqueness};
use crate::techniques::{Facts, has_whole_tridagon};
use crate::value::{Kind, Value};

pub(crate) const STAGE: Definition = Definition {
    name: "tridagon",
    help: "Whether a non-degenerate tridagon is left when singles, intersections and subsets stall",
    cost: 3,
    needs: None,
    columns: &[Declared(Heading::new("has_tridagon", Kind::Flag, "Whether the basics leave a tridagon"), |figures| {
        figures.has_tridagon.map(Value::Flag).into()
    })],
    rate,
    explain: None,
    options: |_| Vec::new(),
    slots: |_| Vec::new(),
};

fn rate(engines: &mut Engines, request: &Request<'_>, figures: &mut Figures, _: &mut Meter) -> Result<(), Unrated> {
    static BASICS: LazyLock<Ladder> = LazyLock::new(|| Ladder::from_set("basics", TechniqueSet::basics()));
    let start = Grid::new(request.puzzle);
    // Eliminations only spoil the shape, so most puzzles need no walk. It is too short to need a budget.
    let has_one = has_whole_tridagon(&start) && {
        let engine = engines.ladder.get_or_insert_default();
        let facts = Facts { uniqueness: Uniqueness::Unknown, solution: None };
        engine.walk_from(&BASICS, start, facts, false, &mut Meter::default(), StepObserver::None);
        engine.position().is_some_and(has_whole_tridagon)
    };
    figures.has_tridagon = Some(has_one);
    Ok(())
}

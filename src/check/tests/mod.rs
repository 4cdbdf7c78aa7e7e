mod completeness;
mod corruption;
mod damage;
mod exotic;

use crate::step::{Family, Technique};

/// The techniques whose proofs are fixed patterns.
fn pattern_techniques() -> impl Iterator<Item = Technique> {
    use Family::*;
    Technique::all().filter(|technique| {
        matches!(technique.kind(), Singles | Intersections | Subsets | Fish | SingleDigit | Uniqueness | Templates)
            || matches!(technique, Technique::XyWing | Technique::XyzWing | Technique::WWing)
    })
}

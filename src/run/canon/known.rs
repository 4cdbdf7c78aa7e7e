//! The file that `--overlap` and `--without` compare with.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::basis::CanonBasis;
use super::forms::{FormKey, FormSet, LineNumber};
use crate::base::error::Error;
use crate::base::meter::Meter;
use crate::batch::{self, End, Flow};
use crate::board::Puzzle;
use crate::rater::Failure;
use crate::run::{InputRecord, Inputs, Intake, JobObserver, Task, each_piece};

/// The puzzles of a file, up to isomorphism.
#[derive(Default)]
pub struct KnownPuzzles {
    forms: FormSet<LineNumber>,
    /// The file's.
    pub name: String,
    /// All that it has.
    pub records: u64,
    /// Its different canonical forms.
    pub distinct: u64,
    /// Records that are not puzzles.
    pub formless: u64,
}

impl KnownPuzzles {
    /// Of their puzzles or of their solutions. `None` after an interrupt.
    pub fn read(
        inputs: Inputs,
        by: CanonBasis,
        options: &batch::Options,
        observer: &mut impl JobObserver,
    ) -> Result<Option<Self>, Error> {
        let mut known = Self { name: inputs.names().concat(), ..Self::default() };
        let mut first_failure = None;
        let end = each_piece(&FormKeys(by), inputs, options, observer, |_, keys| {
            for (line, key) in keys {
                known.records += 1;
                match key {
                    Ok(key) => known.distinct += u64::from(known.forms.insert(&key, LineNumber::new(line))),
                    Err(failure) => {
                        known.formless += 1;
                        first_failure.get_or_insert((line, failure.note));
                    }
                }
            }
            Ok::<_, Error>(())
        })?;
        if let Some((line, note)) = first_failure {
            let Self { name, formless, .. } = &known;
            let records = if *formless == 1 { "record" } else { "records" };
            observer.warn(&format!(
                "{name}: {formless} unreadable {records} left out of the comparison; line {line}: {note}"
            ));
        }
        Ok((end != End::Interrupted).then_some(known))
    }

    /// The first line that has this canonical form.
    pub fn line_of(&self, form: &Puzzle) -> Option<u64> {
        self.forms.get(&FormKey::new(form)).map(LineNumber::number)
    }
}

/// Gives each record's line, and its form or why it has none.
struct FormKeys(CanonBasis);

impl Task for FormKeys {
    type Worker = (Intake, Meter);
    type Tally = Vec<(u64, Result<FormKey, Failure>)>;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        (Intake::default(), Meter::cancelled_by(cancel))
    }

    fn foresee<'a>(&self, (intake, meter): &mut Self::Worker, entries: impl Iterator<Item = InputRecord<'a>>) {
        if self.0 == CanonBasis::Solution {
            intake.foresee(entries, meter);
        }
    }

    fn record(
        &self,
        (intake, meter): &mut Self::Worker,
        entry: &InputRecord<'_>,
        _: &mut Vec<u8>,
        keys: &mut Self::Tally,
    ) -> Flow {
        let form = match self.0 {
            CanonBasis::Puzzle => entry.record.puzzle().map(|puzzle| puzzle.canonical()).map_err(Failure::malformed),
            by => {
                let Ok(taken) = intake.take(entry, meter) else { return Flow::Cancelled };
                taken.map(|(puzzle, solutions)| by.identity(puzzle, solutions))
            }
        };
        keys.push((entry.record.line(), form.map(|form| FormKey::new(&form))));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, keys: &mut Self::Tally) {
        keys.push((entry.record.line(), Err(Failure::fault(message))));
    }
}

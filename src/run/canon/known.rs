//! The file that `--overlap` and `--without` compare with.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::forms::{FormKey, FormSet, LineNumber};
use crate::base::error::Error;
use crate::batch::{self, End, Flow};
use crate::board::Puzzle;
use crate::rater::Failure;
use crate::run::{InputRecord, Inputs, JobObserver, Task, each_piece};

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
    /// `None` after an interrupt.
    pub fn read(
        inputs: Inputs,
        options: &batch::Options,
        observer: &mut impl JobObserver,
    ) -> Result<Option<Self>, Error> {
        let mut known = Self { name: inputs.names().concat(), ..Self::default() };
        let mut first_failure = None;
        let end = each_piece(&FormKeys, inputs, options, observer, |_, keys| {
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
struct FormKeys;

impl Task for FormKeys {
    type Worker = ();
    type Tally = Vec<(u64, Result<FormKey, Failure>)>;

    fn worker(&self, _: &Arc<AtomicBool>) {}

    fn record(&self, (): &mut (), entry: &InputRecord<'_>, _: &mut Vec<u8>, keys: &mut Self::Tally) -> Flow {
        let key = entry.record.puzzle().map(|puzzle| FormKey::new(&puzzle.canonical()));
        keys.push((entry.record.line(), key.map_err(Failure::malformed)));
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, _: &mut Vec<u8>, keys: &mut Self::Tally) {
        keys.push((entry.record.line(), Err(Failure::fault(message))));
    }
}

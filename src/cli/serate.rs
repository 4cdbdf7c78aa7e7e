//! The flags and output of Sudoku Explainer's batch front end.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use clap::ArgAction;

use super::options::{RunArgs, named_file, plain_file};
use super::stream::stream;
use super::tell;
use crate::base::meter::{Meter, Stop};
use crate::batch::Flow;
use crate::board::{Digit, Puzzle};
use crate::input::{ReadOptions, Record, Source};
use crate::output::Output;
use crate::rater::{Failure, validate};
use crate::run::{InputRecord, Inputs, Task};
use crate::scales::se::{self, Mode, SeEnd, SeRating};
use crate::solver::{Solutions, Solver};

/// What the original prints for `--version`.
const SE_VERSION: &str = "1.2.1.3";

/// The original's ER for a puzzle that it gives up on.
const UNRATED: SeRating = SeRating::from_tenths(200);

/// Rate with the flags and the output of Sudoku Explainer's serate
///
/// The first 81 characters of a line are the grid, in which anything but 1 to 9 is an empty cell. Shorter lines give no
/// output. A puzzle without exactly one solution is rated 20.0, with a warning on standard error.
#[derive(clap::Args)]
#[command(
    args_override_self = true,
    after_help = "Format codes:
  %r  ER, the hardest step          %g  the whole input line
  %p  EP, up to the first digit     %n  the ordinal among rated lines, from 1
  %d  ED, the first step            %e  the time taken, as in 0.24s
  %%  a percent sign

Examples:
  sudorate serate --format='%g ED=%r/%p/%d' --input=puzzles.txt --output=rated.txt
  sudorate serate --pearl < puzzles.txt"
)]
pub(super) struct SerateArgs {
    /// Puzzles to rate, unless --input is given [default: standard input]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<OsString>,

    /// What to print for each puzzle
    #[arg(short, long, default_value = "%r/%p/%d", allow_hyphen_values = true)]
    format: OsString,

    /// Read this file, or standard input for `-`
    #[arg(short, long, visible_alias = "in", value_name = "FILE")]
    input: Option<PathBuf>,

    /// Write to this file [default: standard output]
    #[arg(short, long, visible_alias = "out", value_name = "FILE", value_parser = plain_file())]
    output: Option<PathBuf>,

    /// Stop with ER 20.0 unless the puzzle is a pearl, whose ER equals its EP
    #[arg(short, long, overrides_with = "diamond")]
    pearl: bool,

    /// Stop with ER 20.0 unless the puzzle is a diamond, whose ER, EP and ED are equal
    #[arg(short, long)]
    diamond: bool,

    /// The number of worker threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = super::options::thread_count())]
    threads: Option<u64>,

    /// Print this manual
    #[arg(short, long, action = ArgAction::HelpLong)]
    man: Option<bool>,

    /// Print the version of Sudoku Explainer that is matched
    #[arg(short = 'V', long)]
    version: bool,
}

/// ER, EP and ED.
type Ratings = [SeRating; 3];

const IMPROPER: Ratings = [UNRATED, SeRating::from_tenths(0), SeRating::from_tenths(0)];

struct Serate {
    format: Vec<u8>,
    mode: Mode,
}

struct Worker {
    solver: Solver,
    engine: se::SeEngine,
    meter: Meter,
}

/// The original counts UTF-16 units as characters.
fn grid(record: &Record<'_>) -> Result<Puzzle, Failure> {
    if record.is_overlong() {
        return record.puzzle().map_err(Failure::malformed);
    }
    let mut values = [0; 81];
    for (value, unit) in values.iter_mut().zip(String::from_utf8_lossy(record.raw()).encode_utf16()) {
        *value = u8::try_from(unit).ok().and_then(Digit::from_ascii).map_or(0, Digit::value);
    }
    Ok(Puzzle::from_values(values))
}

/// In its two largest units.
fn elapsed(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds}.{:02}s", time.subsec_millis() / 10),
        seconds @ ..3_600 => format!("{}m{:02}s", seconds / 60, seconds % 60),
        seconds @ ..86_400 => format!("{}h{:02}m", seconds / 3_600, seconds / 60 % 60),
        seconds => format!("{}d{:02}h", seconds / 86_400, seconds / 3_600 % 24),
    }
}

impl Serate {
    fn write(&self, entry: &InputRecord<'_>, [er, ep, ed]: Ratings, began: Instant, out: &mut Vec<u8>) {
        let mut format = self.format.iter();
        while let Some(&byte) = format.next() {
            let code = if byte == b'%' { format.next() } else { None };
            let written = match code {
                Some(b'r') => write!(out, "{er}"),
                Some(b'p') => write!(out, "{ep}"),
                Some(b'd') => write!(out, "{ed}"),
                Some(b'n') => write!(out, "{}", entry.ordinal + 1),
                Some(b'e') => out.write_all(elapsed(began.elapsed()).as_bytes()),
                Some(b'g') => out.write_all(entry.record.raw()),
                // As in the original, an unknown code prints as `%%` does.
                _ => out.write_all(&[byte]),
            };
            written.expect("a vector takes every write");
        }
        out.push(b'\n');
    }

    fn give_up(&self, entry: &InputRecord<'_>, failure: &Failure, out: &mut Vec<u8>, warnings: &mut Vec<String>) {
        warnings.push(format!("sudorate: line {} is rated 20.0: {}", entry.record.line(), failure.note));
        self.write(entry, IMPROPER, Instant::now(), out);
    }
}

impl Task for Serate {
    type Worker = Worker;
    /// Warnings.
    type Tally = Vec<String>;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Worker {
        Worker { solver: Solver::default(), engine: se::SeEngine::default(), meter: Meter::cancelled_by(cancel) }
    }

    fn record(
        &self,
        worker: &mut Worker,
        entry: &InputRecord<'_>,
        out: &mut Vec<u8>,
        warnings: &mut Vec<String>,
    ) -> Flow {
        let began = Instant::now();
        let solved = grid(&entry.record).map(|puzzle| (worker.solver.solve_within(&puzzle, &mut worker.meter), puzzle));
        if matches!(solved, Ok((Solutions::Unknown(Stop::Cancelled), _))) {
            return Flow::Cancelled;
        }
        let proper = solved.and_then(|(solutions, puzzle)| Ok((*validate(&puzzle, &solutions)?, puzzle)));
        match proper {
            Ok((solution, puzzle)) => {
                worker.meter.restart();
                let options = se::SeOptions { uniqueness: true, max_er: None, mode: self.mode };
                let outcome = worker.engine.rate(&puzzle, &solution, options, &mut worker.meter);
                let er = match outcome.end {
                    SeEnd::Solved => outcome.er,
                    SeEnd::Stopped(_) => return Flow::Cancelled,
                    SeEnd::Stuck | SeEnd::Rejected | SeEnd::AboveMax => UNRATED,
                };
                self.write(entry, [er, outcome.ep, outcome.ed], began, out);
            }
            Err(failure) => self.give_up(entry, &failure, out, warnings),
        }
        Flow::Done
    }

    fn fault(&self, entry: &InputRecord<'_>, message: &str, out: &mut Vec<u8>, warnings: &mut Vec<String>) {
        self.give_up(entry, &Failure::fault(message), out, warnings);
    }
}

impl SerateArgs {
    fn source(&self) -> Source {
        let lines: Vec<_> = self.puzzles.iter().map(|puzzle| puzzle.as_encoded_bytes()).collect();
        if self.input.is_some() && !lines.is_empty() {
            tell("sudorate: with --input, the puzzles on the command line are not rated");
        }
        for short in self.puzzles.iter().filter(|puzzle| self.input.is_none() && puzzle.len() < 81) {
            tell(format_args!("sudorate: {short:?} is too short for a puzzle; to read a file, use --input"));
        }
        match &self.input {
            Some(path) => named_file(path).map_or_else(Source::stdin, Source::file),
            None if !lines.is_empty() => Source::bytes("command line", lines.join(&b'\n')),
            None => Source::stdin(),
        }
    }

    fn mode(&self) -> Mode {
        match (self.pearl, self.diamond) {
            (_, true) => Mode::Diamond,
            (true, _) => Mode::Pearl,
            _ => Mode::Full,
        }
    }
}

pub(super) fn run(args: SerateArgs) -> anyhow::Result<()> {
    if args.version {
        return Ok(Output::stdout().write(format!("{SE_VERSION}\n").as_bytes())?);
    }
    let inputs = Inputs::open(vec![args.source()], ReadOptions { verbatim: true, ..ReadOptions::default() })?;
    let path = args.output.as_deref().and_then(named_file);
    inputs.protect_from(path)?;
    let mut output = Output::file_or_stdout(path)?;
    let task = Serate { mode: args.mode(), format: args.format.into_encoded_bytes() };
    stream(&task, inputs, &RunArgs { threads: args.threads, quiet: true }, |lines, warnings| {
        warnings.iter().for_each(tell);
        Ok(output.append(lines)?)
    })?;
    Ok(output.finish()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_print_in_their_two_largest_units() {
        let times = [249, 59_999, 65_000, 3_720_000, 90_000_000].map(|millis| elapsed(Duration::from_millis(millis)));
        assert_eq!(times, ["0.24s", "59.99s", "1m05s", "1h02m", "1d01h"]);
    }
}

//! Options that several commands share. Add them with `#[command(flatten)]`.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};

use super::{signals, usage};
use crate::batch;
use crate::input::{Notices, ReadOptions, Source};
use crate::output::{Format, Output, check_ending};
use crate::rater::{Column, Extra, Scale};
use crate::run::Inputs;
use crate::scales::Definition;

const DEMO: &[u8] = include_bytes!("../../datasets/sample.txt");

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputArgs {
    /// Files, `-` for standard input, or puzzles typed in place [default: a piped standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub(super) inputs: Vec<OsString>,

    /// Read the sample that is built into the program
    #[arg(long)]
    pub(super) demo: bool,

    /// The column of a table that holds the puzzle, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub(super) column: Option<String>,

    /// Read files instead of mapping them into memory
    #[arg(long)]
    pub(super) no_mmap: bool,

    #[arg(skip = Notices::heard_by(|warning| super::warn(warning)))]
    notices: Notices,
}

impl InputArgs {
    pub(super) fn sources(&self) -> anyhow::Result<Vec<Source>> {
        let demo = self.demo.then(|| Source::bytes("demo", DEMO));
        let mut sources: Vec<_> =
            demo.into_iter().chain(self.inputs.iter().map(|text| Source::from_argument(text))).collect();
        if sources.iter().filter(|source| source.is_stdin()).count() > 1 {
            return Err(usage("standard input can be read only once"));
        }
        if sources.is_empty() {
            if std::io::stdin().is_terminal() {
                return Err(usage("no input: name a file, type a puzzle, pipe some in, or try --demo"));
            }
            sources.push(Source::stdin());
        }
        Ok(sources)
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        let notices = self.notices.clone();
        ReadOptions { column: self.column.clone(), map: !self.no_mmap, notices, ..ReadOptions::default() }
    }

    /// Part of the closing summary.
    pub(super) fn tell_remarks(&self, run: &RunArgs) {
        match self.notices.remarks() {
            _ if run.quiet => {}
            0 => {}
            1 => super::tell("1 title or remark got no row"),
            count => super::tell(format_args!("{} titles or remarks got no row", indicatif::HumanCount(count))),
        }
    }

    pub(super) fn open(&self) -> anyhow::Result<Inputs> {
        Ok(Inputs::open(self.sources()?, self.read_options())?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = plain_file())]
    output: Option<PathBuf>,

    /// The format of the rows [default: as the file's ending says, else csv]
    #[arg(long, value_parser = format(Format::is_tabular))]
    format: Option<Format>,
}

/// Parses the name of one of some values, and lists the names in the help.
pub(super) fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |text: String| values.iter().copied().find(|&value| name(value) == text).ok_or("unknown name");
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(named)
}

/// Parses the name of a scale that is `offered`, and describes each in the help.
pub(super) fn scale(offered: fn(&Definition) -> bool) -> impl TypedValueParser<Value = Scale> {
    let described = Scale::ALL.iter().filter(|scale| offered(scale.stage().definition())).map(|scale| {
        let columns: Vec<_> = Column::of(scale.stage()).map(Column::name).collect();
        PossibleValue::new(scale.name()).help(format!("{}: {}", scale.help(), columns.join(", ")))
    });
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Scale>())
}

/// Parses the name of an extra that is `offered`, and describes each in the help.
pub(super) fn extra(offered: fn(Extra) -> bool) -> impl TypedValueParser<Value = Extra> {
    let extras = Extra::ALL.iter().filter(|&&extra| offered(extra));
    let described = extras.map(|extra| PossibleValue::new(extra.name()).help(extra.help()));
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Extra>())
}

/// Parses the name of one of some formats.
pub(super) fn format(offered: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.into_iter().filter(|&format| offered(format)).map(Format::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// Parses the name of a file to write, and refuses one that promises some other kind of file.
pub(super) fn plain_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| check_ending(&path, false).map(|()| path))
}

/// The same, for a command that can write HTML.
pub(super) fn plain_file_or_page() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| check_ending(&path, true).map(|()| path))
}

pub(super) fn thread_count() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=batch::Options::MAX_THREADS as u64)
}

pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)];
    let seconds = units.iter().find_map(|(suffix, unit)| Some(text.strip_suffix(suffix)?.parse::<f64>().ok()? * unit));
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("a time is above zero, and written as 2.5, 200ms, 10m or 1h")
}

/// `None` for `-`, which stands for standard input or output.
pub(super) fn named_file(path: &Path) -> Option<&Path> {
    (path.as_os_str() != "-").then_some(path)
}

impl OutputArgs {
    /// `None` for standard output.
    pub(super) fn path(&self) -> Option<&Path> {
        self.output.as_deref().and_then(named_file)
    }

    /// The format that was named, or implied by the file's ending.
    pub(super) fn chosen_format(&self) -> Option<Format> {
        self.format.or_else(|| Format::of_path(self.path()?))
    }

    pub(super) fn format(&self) -> Format {
        self.format.or_else(|| Format::of_path_or_book(self.path()?)).unwrap_or_default()
    }

    /// Opens the output, unless it is one of the inputs.
    pub(super) fn create(&self, inputs: Option<&Inputs>) -> anyhow::Result<Output<'static>> {
        if let Some(inputs) = inputs {
            inputs.protect_from(self.path())?;
        }
        Ok(Output::file_or_stdout(self.path())?)
    }
}

#[derive(clap::Args)]
pub(super) struct UniquenessArgs {
    /// Leave out whatever assumes that there is one solution
    #[arg(long)]
    no_uniqueness: bool,
}

impl UniquenessArgs {
    pub(super) fn allowed(&self) -> bool {
        !self.no_uniqueness
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Running")]
pub(super) struct RunArgs {
    /// The number of worker threads [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_count())]
    pub(super) threads: Option<u64>,

    /// Show no progress and no closing summary
    #[arg(short, long)]
    pub(super) quiet: bool,
}

impl RunArgs {
    /// From this call on, Ctrl-C and SIGTERM end the batch in good order rather than the process.
    pub(super) fn batch_options(&self) -> batch::Options {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        batch::Options { threads, interrupt: Some(signals::interrupt_flag()), ..batch::Options::default() }
    }
}

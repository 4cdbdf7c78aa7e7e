//! The command line: the only place that prints, exits or handles signals.

mod book;
mod canon;
mod climb;
mod completions;
mod coverage;
mod derive;
mod explain;
mod find;
mod generate;
mod grade;
mod human;
mod job;
mod ladder;
mod merge;
mod options;
mod order;
mod profile;
mod progress;
mod rate;
mod serate;
mod signals;
mod solve;
mod stats;
mod stream;
mod study;
mod summary;
mod techniques;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::base::error::{Error, ErrorKind};

/// Rates Sudoku in bulk.
#[derive(Parser)]
#[command(name = "sudorate", version, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = "Examples:
  sudorate rate --demo
  sudorate rate puzzles.txt -o ratings.csv

Exit status: 0 when every record got its row; 1 for a file that cannot be read or written; 2 for a wrong call; \
3 with --strict when some record is not ok, and when generate or climb gives up; 4 when profile finds a regression; \
130 after an interrupt.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

/// Each command's help is the doc comment of its `Args`.
#[derive(Subcommand)]
enum Command {
    Rate(rate::RateArgs),
    Solve(solve::SolveArgs),
    Grade(grade::GradeArgs),
    Explain(explain::ExplainArgs),
    Find(find::FindArgs),
    Techniques(techniques::TechniquesArgs),
    Coverage(coverage::CoverageArgs),
    Profile(profile::ProfileArgs),
    Stats(stats::StatsArgs),
    Generate(generate::GenerateArgs),
    Climb(climb::ClimbArgs),
    Derive(derive::DeriveArgs),
    Canon(canon::CanonArgs),
    Merge(merge::MergeArgs),
    Serate(serate::SerateArgs),
    Completions(completions::CompletionsArgs),
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Rate(args) => rate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Find(args) => find::run(args),
        Command::Techniques(args) => techniques::run(args),
        Command::Coverage(args) => coverage::run(args),
        Command::Profile(args) => profile::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Climb(args) => climb::run(args),
        Command::Derive(args) => derive::run(args),
        Command::Canon(args) => canon::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Serate(args) => serate::run(args),
        Command::Completions(args) => completions::run(args),
    }
}

/// Under `--strict`, some records were not `ok`.
#[derive(Debug, thiserror::Error)]
#[error("{bad} of {records} records {} not ok", if *bad == 1 { "is" } else { "are" })]
struct NotAllOk {
    bad: u64,
    records: u64,
}

const EXIT_FILE: u8 = 1;
const EXIT_USAGE: u8 = 2;
const EXIT_STRICT: u8 = 3;
const EXIT_REGRESSION: u8 = 4;
const EXIT_INTERRUPTED: u8 = 130;

/// An error for a wrong call. Any other error counts as a file that cannot be read or written.
fn usage(message: impl Display) -> anyhow::Error {
    Error::usage(message).into()
}

/// Prints a line on standard error. Unlike `eprintln!` it does not panic when nobody listens.
fn tell(message: impl Display) {
    std::io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

fn warn(message: impl Display) {
    tell(format_args!("sudorate: warning: {message}"));
}

fn exit_status(error: &anyhow::Error) -> u8 {
    let closed_pipe = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
    match error.downcast_ref::<Error>().map(Error::kind) {
        Some(ErrorKind::ClosedPipe) => 0,
        Some(ErrorKind::Usage) => EXIT_USAGE,
        _ if error.is::<NotAllOk>() || error.is::<order::Unfilled>() => EXIT_STRICT,
        _ if error.is::<crate::study::profile::Regression>() => EXIT_REGRESSION,
        _ if error.downcast_ref().is_some_and(closed_pipe) => 0,
        _ => EXIT_FILE,
    }
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    run_embedded(std::env::args_os().collect(), Vec::new()).into()
}

/// Runs a command within another program, such as Python, and gives its exit status. `own_command` starts that program
/// with the same arguments to follow, and is empty if the executable alone does.
pub fn run_embedded(arguments: Vec<OsString>, own_command: Vec<OsString>) -> u8 {
    signals::survive_size_limit();
    let mut cli = Cli::parse_from(arguments);
    if let Command::Profile(args) = &mut cli.command {
        args.own_command = own_command;
    }
    let status = run(cli.command).err().map_or(0, |error| {
        let status = exit_status(&error);
        if status != 0 {
            tell(format_args!("sudorate: {error:#}"));
        }
        status
    });
    // Only Rust's own `main` does this by itself.
    std::io::stdout().flush().ok();
    if signals::end_if_interrupted() { EXIT_INTERRUPTED } else { status }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_described_and_has_an_example() {
        let cli = super::Cli::command();
        cli.clone().debug_assert();
        for command in cli.get_subcommands() {
            let help = command.clone().render_long_help().to_string();
            assert!(command.get_about().is_some() && help.contains("Example"), "{command}");
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
            }
        }
    }
}

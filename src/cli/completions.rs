use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::output::Output;
use crate::step::Technique;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(sudorate completions bash)
  sudorate completions fish > ~/.config/fish/completions/sudorate.fish")]
pub(super) struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: CompletionsArgs) -> anyhow::Result<()> {
    let mut script = Vec::new();
    // As a parser's list, the ids would flood the help.
    let ids = PossibleValuesParser::new(Technique::entries().map(Technique::id));
    let mut command =
        super::Cli::command().mut_subcommand("find", |find| find.mut_arg("technique", |arg| arg.value_parser(ids)));
    clap_complete::generate(args.shell, &mut command, "sudorate", &mut script);
    Ok(Output::stdout().write(&script)?)
}

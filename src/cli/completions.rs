use clap::CommandFactory;
use clap_complete::Shell;

use crate::results::Output;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(sudorate completions bash)
  sudorate completions fish > ~/.config/fish/completions/sudorate.fish")]
pub(super) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "sudorate", &mut script);
    Ok(Output::stdout().write(&script)?)
}

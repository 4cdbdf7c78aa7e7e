//! The options that choose a ladder and change its limits.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::usage;
use crate::Ladder;
use crate::run::refuse_to_overwrite;
use crate::techniques::Limits;

#[derive(clap::Args)]
pub(super) struct OptionArgs {
    /// Change a search limit or variant, such as templates.refine=false. `sudorate techniques` lists them
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub(super) options: Vec<String>,
}

impl OptionArgs {
    pub(super) fn apply(&self, limits: &mut Limits) -> anyhow::Result<()> {
        Ok(limits.apply(&self.options)?)
    }
}

#[derive(clap::Args)]
pub(super) struct LadderArgs {
    /// The ladder: classic, full, exotic, or a ladder file [default: classic]
    #[arg(long, value_name = "NAME|FILE")]
    ladder: Option<PathBuf>,

    #[command(flatten)]
    pub(super) options: OptionArgs,
}

impl LadderArgs {
    /// Whether the user gave any of these options.
    pub(super) fn is_given(&self) -> bool {
        self.ladder.is_some() || !self.options.options.is_empty()
    }

    /// Refuses to write over the ladder file. `None` stands for standard output.
    pub(super) fn protect_from(&self, output: Option<&Path>) -> anyhow::Result<()> {
        let file = self.ladder.as_deref().filter(|path| !Ladder::BUILT_IN.map(Path::new).contains(path));
        Ok(refuse_to_overwrite(output, file.map(Some))?)
    }

    pub(super) fn load(&self) -> anyhow::Result<Ladder> {
        let mut ladder = self.ladder.as_deref().map_or_else(|| Ok(Ladder::classic()), load)?;
        self.options.apply(ladder.limits_mut())?;
        Ok(ladder)
    }
}

/// A mistake in the file is a wrong call.
pub(super) fn load(source: &Path) -> anyhow::Result<Ladder> {
    Ladder::load(source)
        .map_err(|error| if error.kind() == ErrorKind::InvalidData { usage(error) } else { error.into() })
}

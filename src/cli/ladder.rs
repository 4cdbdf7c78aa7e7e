//! The options that choose a ladder and change its limits.

use std::path::{Path, PathBuf};

use crate::run::refuse_to_overwrite;
use crate::scales::ladder::Ladder;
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

    /// `None` unless the user gave one of these options.
    pub(super) fn chosen(&self) -> anyhow::Result<Option<Ladder>> {
        Ok(Ladder::chosen(self.ladder.as_deref(), &self.options.options)?)
    }

    pub(super) fn load(&self) -> anyhow::Result<Ladder> {
        Ok(self.chosen()?.unwrap_or_default())
    }
}

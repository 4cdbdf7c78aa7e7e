//! The option that passes in a fitted model for the human scale.

use std::path::{Path, PathBuf};

use crate::run::refuse_to_overwrite;
use crate::scales::human::HumanModel;

#[derive(clap::Args)]
pub(super) struct HumanArgs {
    /// Predict human_seconds by this model, which scripts/fit-human.py fits to your own players
    #[arg(long, value_name = "FILE")]
    human_model: Option<PathBuf>,
}

impl HumanArgs {
    /// Refuses to write over the model. `None` stands for standard output.
    pub(super) fn protect_from(&self, output: Option<&Path>) -> anyhow::Result<()> {
        Ok(refuse_to_overwrite(output, self.human_model.as_deref().map(Some))?)
    }

    pub(super) fn load(&self) -> anyhow::Result<Option<HumanModel>> {
        Ok(self.human_model.as_deref().map(HumanModel::load).transpose()?)
    }
}

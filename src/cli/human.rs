//! The option that passes in a fitted model for the human scale.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::usage;
use crate::HumanModel;
use crate::run::refuse_to_overwrite;

/// A model has a few lines. Any other file fails to parse long before this.
const MOST_BYTES: u64 = 1 << 20;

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
        let Some(path) = &self.human_model else { return Ok(None) };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        read.with_context(|| format!("cannot read {}", path.display()))?;
        let model = HumanModel::from_toml(&String::from_utf8_lossy(&bytes));
        model.map(Some).map_err(|error| usage(format!("{}: {error}", path.display())))
    }
}

//! The coefficients, and the file that holds them.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;

use super::player::Effort;
use crate::base::error::Error;
use crate::scales::se::SeRating;

const FORMAT: u32 = 1;
/// A model has a few lines. Any other file fails to parse long before this.
const MOST_BYTES: u64 = 1 << 20;
/// Keeps every prediction well within 64 bits.
const MOST_SECONDS: f64 = 1e6;

/// The seconds that each feature of a puzzle costs a player. The default was fitted to the players of one app, and
/// `scripts/fit-human.py` writes the file for others.
///
/// ```
/// use sudorate::{HumanModel, Rater};
///
/// let model = HumanModel::from_toml("format = 1\n[seconds]\ncells = 2\nsearch = 0\nstalled = 0\ntechnique = 0")?;
/// let puzzle = ".....12..3.6....1..795.6....6...5...5.72.........39...4.......6..1.........782..5".parse()?;
/// let rating = Rater::builder().human_model(model).build().rate(&puzzle);
/// assert_eq!(rating.human_seconds(), Some(2 * (81 - puzzle.clues() as u64)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HumanModel(Coefficients);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Coefficients {
    cells: f64,
    search: f64,
    stalled: f64,
    technique: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModelFile {
    format: u32,
    seconds: Coefficients,
}

impl Default for HumanModel {
    fn default() -> Self {
        static FITTED: LazyLock<HumanModel> =
            LazyLock::new(|| HumanModel::from_toml(include_str!("model.toml")).expect("the built-in model is valid"));
        *FITTED
    }
}

impl HumanModel {
    /// Reads the text of a model file.
    ///
    /// # Errors
    ///
    /// If a coefficient is missing, unknown or not from 0 to a million, or the format is not 1.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let ModelFile { format, seconds } = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            Error::usage(format_args!("line {line}: {}", error.message()))
        })?;
        if format != FORMAT {
            return Err(Error::usage(format_args!("the model has format {format}, and this release reads {FORMAT}")));
        }
        match Self(seconds).named().into_iter().find(|(_, seconds)| !(0.0..=MOST_SECONDS).contains(seconds)) {
            Some((name, seconds)) => {
                Err(Error::usage(format_args!("{name} must be from 0 to {MOST_SECONDS} seconds, not {seconds}")))
            }
            None => Ok(Self(seconds)),
        }
    }

    /// Reads a model file.
    #[doc(hidden)]
    pub fn load(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
        read.map_err(|cause| Error::io("read", path.display(), &cause))?;
        let model = Self::from_toml(&String::from_utf8_lossy(&bytes));
        model.map_err(|error| Error::usage(format_args!("{}: {error}", path.display())))
    }

    fn named(self) -> [(&'static str, f64); 4] {
        let Coefficients { cells, search, stalled, technique } = self.0;
        [("cells", cells), ("search", search), ("stalled", stalled), ("technique", technique)]
    }

    pub(super) fn seconds(self, open_cells: usize, effort: Effort, er: SeRating) -> u64 {
        let Coefficients { cells, search, stalled, technique } = self.0;
        let singles = cells * open_cells as f64 + search * f64::from(effort.search);
        (singles + stalled * f64::from(effort.stalled) + technique * technique_load(er)).round() as u64
    }
}

/// As `cells=3 search=0.5 stalled=7 technique=1`.
impl fmt::Display for HumanModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.named().map(|(name, seconds)| format!("{name}={seconds}")).join(" "))
    }
}

/// 2^ER − 1, with ER rounded down to half points, since the tenths of a hard puzzle can change with the isomorph.
/// `powf` might round differently on another platform.
fn technique_load(er: SeRating) -> f64 {
    let halves = u32::from(er.tenths()) / 5;
    f64::from(1_u32 << (halves / 2)) * (if halves % 2 == 1 { SQRT_2 } else { 1.0 }) - 1.0
}

use comfy_table::presets;

use super::ladder::LadderArgs;
use super::options::OutputArgs;
use crate::output::{Figure, Format, statistics};
use crate::scales::ladder::Ladder;
use crate::scales::ladder::Rung;
use crate::step::Technique;

/// List the techniques and their options, or print a ladder file to start from
///
/// Techniques come in the ladder's order, with its levels and scores. `rung` is a technique's place on the ladder, and
/// is empty for one that the ladder lacks. Techniques that share a rung compete as one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sudorate techniques
  sudorate techniques --ladder full --format csv
  sudorate techniques --toml -o mine.toml")]
#[command(mut_arg("format", |format| format.help("Write rows in this format [default: a table for reading, or as the file's ending says]")))]
pub(super) struct TechniquesArgs {
    #[command(flatten)]
    ladder: LadderArgs,

    /// Print the ladder as a ladder file. An output that ends in .toml implies it
    #[arg(long, conflicts_with_all = ["options_only", "format"])]
    toml: bool,

    /// List only the options, with their values on the ladder
    #[arg(long = "options")]
    options_only: bool,

    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: TechniquesArgs) -> anyhow::Result<()> {
    let ladder = args.ladder.load()?;
    let format = args.output.chosen_format();
    let named_toml = args.output.path().and_then(|path| path.extension()).is_some_and(|ending| ending == "toml");
    let text = match format {
        _ if args.toml || (named_toml && format.is_none()) => ladder.to_toml().into_bytes(),
        _ if args.options_only => options(&ladder).render(format),
        Some(_) => catalogue(&ladder).render(format),
        None => [catalogue(&ladder), options(&ladder)].map(|listing| listing.render(None)).join(&b'\n'),
    };
    Ok(args.output.create(None)?.write(&text)?)
}

struct CatalogueTable {
    columns: &'static [&'static str],
    rows: Vec<Vec<String>>,
}

fn catalogue(ladder: &Ladder) -> CatalogueTable {
    let (mut rows, mut place) = (Vec::new(), 0);
    for (Rung { technique, level, score }, enabled) in ladder.with_absent_rungs() {
        place += usize::from(enabled);
        let row = |member: &Technique| {
            let rung = if enabled { place.to_string() } else { String::new() };
            let summary = member.summary().to_owned();
            vec![member.to_string(), member.family().to_owned(), rung, level.to_string(), score.to_string(), summary]
        };
        rows.extend(technique.members().iter().map(row));
    }
    CatalogueTable { columns: &["id", "family", "rung", "level", "score", "summary"], rows }
}

fn options(ladder: &Ladder) -> CatalogueTable {
    let rows =
        ladder.limits().describe().into_iter().map(|option| vec![option.name.into(), option.value, option.help.into()]);
    CatalogueTable { columns: &["option", "value", "summary"], rows: rows.collect() }
}

impl CatalogueTable {
    /// In a format for programs, or else aligned for a reader.
    fn render(&self, format: Option<Format>) -> Vec<u8> {
        let Some(format) = format else {
            let mut table = comfy_table::Table::new();
            table.load_style(presets::NOTHING).set_header(self.columns).add_rows(&self.rows);
            table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
            return format!("{}\n", table.trim_fmt()).into_bytes();
        };
        let figure = |field: &String| match field.parse() {
            Ok(number) => Figure::count(number),
            Err(_) if field.is_empty() => Figure::Empty,
            Err(_) => Figure::text(field),
        };
        statistics(format, self.columns, self.rows.iter().map(|fields| fields.iter().map(figure)))
    }
}

//! Ladder files.

use std::fmt::{self, Write};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::table::{self, Tier};
use super::{Ladder, Level, Rung};
use crate::base::error::{Error, ErrorKind};
use crate::step::{Technique, TechniqueSet, nearest};

/// The newest format. Every older one must stay readable.
const FORMAT: u32 = 1;
/// Keeps the score of any path, which has at most 729 steps, within 32 bits.
const MOST_SCORE: u32 = 1_000_000;
/// No ladder file comes near this size.
const MOST_BYTES: u64 = 1 << 20;

/// A mistake in a ladder file. The message gives the line and, for a misspelt name, the nearest valid one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct LadderError {
    line: usize,
    message: String,
}

impl LadderError {
    /// The line of the mistake, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// A mistake, and the offset at which it starts.
struct FileFault(usize, String);

type Parsed<T> = Result<T, FileFault>;
type TomlValue<'a> = Spanned<DeValue<'a>>;

fn mistake<T>(span: Range<usize>, message: impl fmt::Display) -> Parsed<T> {
    Err(FileFault(span.start, message.to_string()))
}

impl Ladder {
    /// Reads the text of a ladder file.
    pub fn from_toml(text: &str) -> Result<Self, LadderError> {
        let text = text.trim_start_matches('\u{feff}');
        parse(text).map_err(|FileFault(offset, message)| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            LadderError { line, message }
        })
    }

    /// The built-in ladder of this name, or else the ladder in this file. A mistake in the file is a wrong call.
    pub(crate) fn load(source: &Path) -> Result<Self, Error> {
        if let Some(ladder) = source.to_str().and_then(Self::built_in) {
            return Ok(ladder);
        }
        let name = source.display();
        let mut bytes = Vec::new();
        File::open(source).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| {
            let cause = format!("{name} is not `classic`, `full`, `exotic` or a readable ladder file: {error}");
            Error::new(ErrorKind::Io, cause)
        })?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Error::usage(format_args!("{name}: a ladder file has at most 1 MiB")));
        }
        Self::from_toml(&String::from_utf8_lossy(&bytes)).map_err(|error| Error::usage(format_args!("{name}: {error}")))
    }

    /// What `--ladder` and `--option` choose, if either is given.
    #[doc(hidden)]
    pub fn chosen(source: Option<&Path>, options: &[String]) -> Result<Option<Self>, Error> {
        let mut ladder = source.map_or_else(|| Ok(Self::classic()), Self::load)?;
        ladder.limits_mut().apply(options)?;
        Ok((source.is_some() || !options.is_empty()).then_some(ladder))
    }

    /// The text of a ladder file that gives this ladder. The techniques that it lacks are listed too, switched off.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        self.write_toml(&mut text).expect("a string takes any text");
        text
    }

    fn write_toml(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "format = {FORMAT}\nname = {}\n", toml::Value::from(self.name.as_str()))?;
        writeln!(out, "# Each step is taken from the first technique that has one.\ntechniques = [")?;
        for (Rung { technique, level, score }, enabled) in self.with_absent_rungs() {
            let switch = if enabled { "" } else { ", enabled = false" };
            writeln!(out, "    {{ id = \"{technique}\", level = \"{level}\", score = {score}{switch} }},")?;
        }
        writeln!(out, "]\n\n# The highest total score of each level. A puzzle above it moves up a level.\n[levels]")?;
        for (level, ceiling) in Level::ALL.into_iter().zip(self.ceilings) {
            writeln!(out, "{level} = {ceiling}")?;
        }
        writeln!(out, "\n[options]")?;
        for option in self.limits.describe() {
            let is_bare = option.value.parse::<bool>().is_ok() || option.value.parse::<u32>().is_ok();
            let quote = if is_bare { "" } else { "\"" };
            writeln!(out, "# {}\n{} = {quote}{}{quote}", option.help, option.name, option.value)?;
        }
        Ok(())
    }

    /// Its rungs, marked true, with each missing one after the rung that usually comes before it.
    pub(crate) fn with_absent_rungs(&self) -> Vec<(Rung, bool)> {
        let mut rungs: Vec<_> = self.rungs.iter().map(|&rung| (rung, true)).collect();
        let absent = Technique::all().collect::<TechniqueSet>() - self.set();
        let mut next = 0;
        for usual in table::rungs(Tier::Spare) {
            let is_part = |(rung, _): &(Rung, bool)| TechniqueSet::of(usual.technique).contains(rung.technique);
            next = rungs.iter().rposition(is_part).map_or(next, |place| place + 1);
            for rung in usual.within(absent) {
                rungs.insert(next, (rung, false));
                next += 1;
            }
        }
        rungs
    }
}

fn parse(text: &str) -> Parsed<Ladder> {
    let root = DeTable::parse(text).or_else(|error| mistake(error.span().unwrap_or_default(), error.message()))?;
    let root = root.get_ref();
    let format = root.get("format");
    if let Some(format) = format
        && number(format, "format", u32::MAX)? != FORMAT
    {
        return mistake(format.span(), format_args!("this release of sudorate reads ladder files of format {FORMAT}"));
    }
    only_keys(root, &["format", "name", "base", "techniques", "levels", "options"])?;
    let mut ladder = match root.get("base") {
        Some(base) => named(base, "ladder", &Ladder::BUILT_IN, Ladder::built_in)?,
        None => Ladder::classic(),
    };
    root.get("name").map_or(Ok("custom"), |name| string(name, "name"))?.clone_into(&mut ladder.name);
    if let Some(techniques) = root.get("techniques") {
        ladder.rungs = rungs(techniques)?;
    }
    if let Some(levels) = root.get("levels") {
        set_ceilings(&mut ladder.ceilings, levels)?;
    }
    if let Some(options) = root.get("options") {
        set_options(&mut ladder, "", table(options, "options")?)?;
    }
    if format.is_none() {
        return mistake(0..0, format_args!("a ladder file starts with `format = {FORMAT}`"));
    }
    Ok(ladder)
}

fn rungs(list: &TomlValue<'_>) -> Parsed<Vec<Rung>> {
    let DeValue::Array(entries) = list.get_ref() else { return mistake(list.span(), "techniques must be a list") };
    let (mut rungs, mut listed) = (Vec::new(), TechniqueSet::EMPTY);
    for entry in entries.iter() {
        let fields = entry.get_ref().as_table();
        fields.map_or(Ok(()), |fields| only_keys(fields, &["id", "level", "score", "enabled"]))?;
        let field = |key: &str| fields.and_then(|fields| fields.get(key));
        let Some(id) = field("id").or(fields.is_none().then_some(entry)) else {
            return mistake(entry.span(), "this technique has no id");
        };
        let techniques = TechniqueSet::named(string(id, "id")?).or_else(|error| mistake(id.span(), error))?;
        let level = field("level").map(|level| named(level, "level", &Level::ALL.map(Level::name), Level::named));
        let level = level.transpose()?;
        let score = field("score").map(|score| number(score, "score", MOST_SCORE)).transpose()?;
        match field("enabled").map(|enabled| (enabled.get_ref().as_bool(), enabled.span())) {
            Some((Some(false), _)) => continue,
            Some((None, span)) => return mistake(span, "enabled must be true or false"),
            _ => {}
        }
        if let Some(repeated) = techniques.iter().find(|&technique| listed.contains(technique)) {
            return mistake(id.span(), format_args!("{repeated} is already on the ladder"));
        }
        listed = listed | techniques;
        for rung in table::rungs(Tier::Spare).flat_map(|rung| rung.within(techniques)) {
            rungs.push(Rung { level: level.unwrap_or(rung.level), score: score.unwrap_or(rung.score), ..rung });
        }
    }
    if rungs.is_empty() {
        return mistake(list.span(), "the ladder has no technique");
    }
    Ok(rungs)
}

fn set_ceilings(ceilings: &mut [u32; 4], levels: &TomlValue<'_>) -> Parsed<()> {
    let names = &Level::ALL.map(Level::name)[..ceilings.len()];
    let fields = table(levels, "levels")?;
    if let Some(last) = fields.get(Level::Extreme.name()) {
        return mistake(last.span(), "the last level has no highest score");
    }
    only_keys(fields, names)?;
    for (ceiling, &name) in ceilings.iter_mut().zip(names) {
        *ceiling = fields.get(name).map_or(Ok(*ceiling), |value| number(value, name, u32::MAX))?;
    }
    let Some(low) = ceilings.windows(2).position(|pair| pair[0] > pair[1]) else { return Ok(()) };
    let span = fields.get(names[low + 1]).or(fields.get(names[low])).map_or(levels.span(), Spanned::span);
    mistake(
        span,
        format_args!("{} ({}) is above {} ({})", names[low], ceilings[low], names[low + 1], ceilings[low + 1]),
    )
}

/// A dotted name may be one quoted key or nested tables.
fn set_options(ladder: &mut Ladder, prefix: &str, options: &DeTable<'_>) -> Parsed<()> {
    for (key, value) in options.iter() {
        let name = format!("{prefix}{}", key.get_ref());
        let text = match value.get_ref() {
            DeValue::Table(inner) => {
                set_options(ladder, &format!("{name}."), inner)?;
                continue;
            }
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(switch) => switch.to_string(),
            DeValue::Integer(_) => number(value, &name, u32::MAX)?.to_string(),
            other => format!("a {}", other.type_str()),
        };
        ladder.limits.set(&name, &text).or_else(|error| mistake(value.span(), error))?;
    }
    Ok(())
}

fn only_keys(table: &DeTable<'_>, known: &[&str]) -> Parsed<()> {
    let Some(key) = table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) else { return Ok(()) };
    let name = key.get_ref();
    mistake(key.span(), format_args!("unknown key {name:?}; the nearest is {:?}", nearest(name, known.iter().copied())))
}

fn named<T>(value: &TomlValue<'_>, what: &str, known: &[&str], lookup: fn(&str) -> Option<T>) -> Parsed<T> {
    let name = string(value, what)?;
    let unknown = || format!("unknown {what} {name:?}; the nearest is {:?}", nearest(name, known.iter().copied()));
    lookup(name).map_or_else(|| mistake(value.span(), unknown()), Ok)
}

fn string<'a>(value: &'a TomlValue<'_>, what: &str) -> Parsed<&'a str> {
    value.get_ref().as_str().map_or_else(|| mistake(value.span(), format_args!("{what} must be text in quotes")), Ok)
}

fn table<'a, 'i>(value: &'a TomlValue<'i>, what: &str) -> Parsed<&'a DeTable<'i>> {
    value.get_ref().as_table().map_or_else(|| mistake(value.span(), format_args!("{what} must be a table")), Ok)
}

fn number(value: &TomlValue<'_>, what: &str, most: u32) -> Parsed<u32> {
    let number = value.get_ref().as_integer().and_then(|text| u32::from_str_radix(text.as_str(), text.radix()).ok());
    let wrong = || mistake(value.span(), format_args!("{what} must be a whole number from 0 to {most}"));
    number.filter(|&number| number <= most).map_or_else(wrong, Ok)
}

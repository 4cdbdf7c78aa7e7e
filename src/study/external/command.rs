//! A command line with places for file names. No shell ever sees it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const INPUT: &str = "{input}";
/// The input's name without `.txt`.
const STEM: &str = "{stem}";
const OUTPUT: &str = "{output}";

pub(super) const STANDARD_ERROR: &str = "stderr";

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    program: OsString,
    arguments: Vec<String>,
    /// Where the program leaves its answers, if it chooses the name itself.
    answers: Option<String>,
}

impl CommandLine {
    pub(crate) fn new(program: OsString, arguments: Vec<String>) -> Self {
        Self { program, arguments, answers: None }
    }

    /// Splits words as a shell would, and expands nothing.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut words = shlex::split(text).ok_or("a quote is not closed")?.into_iter();
        let call = Self::new(words.next().ok_or("the command is empty")?.into(), words.collect());
        if let Some(word) = call.arguments.iter().find(|word| matches!(word.as_str(), "|" | "<" | ">" | ";" | "&&")) {
            return Err(format!("no shell runs the command, so {word} means nothing: use {INPUT} and {OUTPUT}"));
        }
        let is_script =
            |word: &&String| word.contains(|letter: char| letter.is_whitespace() || "<>|;&`".contains(letter));
        if call
            .arguments
            .iter()
            .filter(is_script)
            .any(|word| [INPUT, STEM, OUTPUT].iter().any(|place| word.contains(place)))
        {
            return Err(format!(
                "a file name must not become shell text: pass it as in sh -c 'solve \"$1\"' sh {INPUT}"
            ));
        }
        Ok(call)
    }

    pub(crate) fn read_answers_from(&mut self, path: &str) -> Result<(), String> {
        if ![INPUT, STEM, OUTPUT].iter().any(|place| path.starts_with(place)) {
            return Err(format!("the name must start with {INPUT}, {STEM} or {OUTPUT}"));
        }
        self.answers = Some(path.to_owned());
        Ok(())
    }

    fn mentions(&self, place: &str) -> bool {
        self.arguments.iter().any(|word| word.contains(place))
    }

    /// The command for a run on a copy of `puzzles` in `folder`, and the file that will hold its answers.
    pub(super) fn prepare(&self, puzzles: &Path, folder: &Path) -> io::Result<(Command, PathBuf)> {
        let [input, stem, output, printed] =
            ["puzzles.txt", "puzzles", "answers.txt", "stdout"].map(|name| folder.join(name));
        fs::copy(puzzles, &input)?;
        let places = [(INPUT, input.as_path()), (STEM, &stem), (OUTPUT, &output)];
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|word| filled(word, &places)));
        command.stdin(if self.mentions(INPUT) || self.mentions(STEM) {
            Stdio::null()
        } else {
            File::open(&input)?.into()
        });
        command.stdout(File::create(&printed)?).stderr(File::create(folder.join(STANDARD_ERROR))?);
        let usual = if self.mentions(OUTPUT) { output.clone() } else { printed };
        Ok((command, self.answers.as_ref().map_or(usual, |answers| filled(answers, &places).into())))
    }
}

fn filled(word: &str, places: &[(&str, &Path)]) -> OsString {
    let first = places.iter().filter_map(|&(place, path)| Some((word.find(place)?, place, path))).min();
    let Some((start, place, path)) = first else { return word.into() };
    OsString::from_iter([OsString::from(&word[..start]), path.into(), filled(&word[start + place.len()..], places)])
}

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
        let mut words = split(text, cfg!(windows)).ok_or("a quote is not closed")?.into_iter();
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

    pub(super) fn uses_standard_streams(&self) -> bool {
        self.answers.is_none() && ![INPUT, STEM, OUTPUT].iter().any(|place| self.mentions(place))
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

/// A backslash is part of a path on Windows. Elsewhere it escapes anything but a letter or digit, which needs no escape.
fn split(text: &str, is_windows: bool) -> Option<Vec<String>> {
    // No argument can hold a NUL, so one stands in for each backslash that stays.
    let (mut hidden, mut letters) = (String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if is_windows || letters.peek().is_some_and(|next| next.is_alphanumeric()) => hidden.push('\0'),
            '\\' => hidden.extend([letter].into_iter().chain(letters.next())),
            _ => hidden.push(letter),
        }
    }
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn filled(word: &str, places: &[(&str, &Path)]) -> OsString {
    let first = places.iter().filter_map(|&(place, path)| Some((word.find(place)?, place, path))).min();
    let Some((start, place, path)) = first else { return word.into() };
    OsString::from_iter([OsString::from(&word[..start]), path.into(), filled(&word[start + place.len()..], places)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backslashes_of_paths_stay() {
        let command = r#"C:\tools\solver.exe "C:\My Files\" \\host\share\_x 'a\b'"#;
        assert_eq!(
            split(command, true).unwrap(),
            [r"C:\tools\solver.exe", r"C:\My Files\", r"\\host\share\_x", r"a\b"]
        );
        let command = r#"C:\tools\solver.exe my\ file "a\"b" \\t '\\n'"#;
        assert_eq!(split(command, false).unwrap(), [r"C:\tools\solver.exe", "my file", "a\"b", r"\t", r"\\n"]);
    }
}

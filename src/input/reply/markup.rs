//! Takes the Markdown, LaTeX and HTML off a reply.

use crate::input::grid;

/// The text without tags, commands and fences.
pub(super) fn plain(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(at) = text.find(['\\', '<', '`', '$', '\r']) {
        plain.push_str(&text[..at]);
        let rest = &text[at + 1..];
        let (stand_in, rest) = match text.as_bytes()[at] {
            b'\\' => command(rest),
            b'<' => tag(rest).unwrap_or(("<", rest)),
            b'\r' => ("\n", rest.strip_prefix('\n').unwrap_or(rest)),
            _ => (" ", rest),
        };
        plain.push_str(stand_in);
        text = rest;
    }
    plain + text
}

/// What stands for the command after a backslash, and the text after it.
fn command(text: &str) -> (&'static str, &str) {
    let mut rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    match &text.as_bytes()[..text.len() - rest.len()] {
        b"" => text.strip_prefix('\\').map_or(("", text), |rest| ("\n", rest.trim_start())),
        // A line end that was escaped once too often.
        [b'n'] | [b'n', b'A'..=b'Z', ..] => ("\n", &text[1..]),
        b"hline" => ("", rest.trim_start()),
        b"ne" | b"neq" => ("<>", rest),
        b"to" | b"rightarrow" => ("->", rest),
        b"cdot" | b"square" => (".", rest),
        b"begin" | b"end" => {
            while let Some(inner) = rest.strip_prefix('{') {
                rest = inner.split_once(['}', '\n']).map_or("", |(_, after)| after);
            }
            ("\n", rest)
        }
        _ => ("", rest),
    }
}

/// As [`command`], for what follows a `<` if that opens a tag.
fn tag(text: &str) -> Option<(&'static str, &str)> {
    let end = text.find(['>', '<', '\n']).filter(|&end| text.as_bytes()[end] == b'>')?;
    let is_tag = text.trim_start_matches('/').starts_with(|c: char| c.is_ascii_alphabetic());
    is_tag.then(|| (if matches!(&text[..end], "br" | "br/" | "br /" | "/tr") { "\n" } else { " " }, &text[end + 1..]))
}

/// A line as the reader of grids likes it. `None` for a table's empty header or spacer.
pub(super) fn grid_line(line: &str) -> Option<String> {
    // Three stars are empty cells, and two are bold type.
    let line = without_row_labels(&if line.contains("***") { line.into() } else { line.replace("**", "") });
    let line = without_bullet(&line).split(' ').map(without_full_stop).collect::<Vec<_>>().join(" ");
    let fields: Vec<_> = match line.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|')) {
        Some(inner) => inner.split('|').collect(),
        None => line.split('&').collect(),
    };
    let cells = fields.iter().map(|field| field.trim_matches([' ', '\t', '{', '}']));
    if !(9..=10).contains(&fields.len()) || cells.clone().any(|cell| cell.len() > 1) {
        return Some(line);
    }
    let row = cells.clone().map(|cell| if cell.is_empty() { "." } else { cell }).collect::<Vec<_>>().join(" ");
    cells.clone().any(|cell| !cell.is_empty()).then_some(row)
}

/// As in `Row 1:`, `R1 =` and `"row_1":`, whose number would pass for a cell.
fn without_row_labels(line: &str) -> String {
    let after_label = |at: usize| {
        let rest = &line[at + 1..];
        let rest = if rest.get(..2).is_some_and(|ow| ow.eq_ignore_ascii_case("ow")) { &rest[2..] } else { rest };
        let rest = rest.trim_start_matches([' ', '_']).strip_prefix(|c: char| c.is_ascii_digit())?;
        let rest = rest.trim_start_matches([' ', '"', '\'']).strip_prefix([':', '=', '|'])?;
        (!line[..at].ends_with(char::is_alphanumeric)).then_some(line.len() - rest.len())
    };
    let (mut kept, mut from) = (String::new(), 0);
    for (at, end) in line.match_indices(['r', 'R']).filter_map(|(at, _)| Some((at, after_label(at)?))) {
        kept.push_str(&line[from..at]);
        from = end;
    }
    kept + &line[from..]
}

/// A dash is an empty cell unless a whole row follows it.
fn without_bullet(line: &str) -> &str {
    let rest = line.trim_start().strip_prefix(['-', '*', '•', '>']).and_then(|rest| rest.strip_prefix(' '));
    rest.filter(|rest| grid::count(rest.as_bytes()) >= 9).unwrap_or(line)
}

/// The sentence's, after a whole row or grid.
fn without_full_stop(word: &str) -> &str {
    let is_whole = |cells: &&str| matches!(cells.len(), 9 | 81) && grid::count(cells.as_bytes()) == cells.len();
    word.strip_suffix('.').filter(is_whole).unwrap_or(word)
}

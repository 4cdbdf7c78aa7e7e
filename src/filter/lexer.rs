//! Splits an expression into tokens.

use super::FilterError;
use super::comparison::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a number or an unquoted value. There is no arithmetic, so `xy-wing` is one word.
    Word(&'a str),
    /// In single or double quotes.
    Text(&'a str),
    /// A column's name in backquotes.
    Name(&'a str),
    Relation(Relation),
    And,
    Or,
    Not,
    In,
    Open,
    Close,
    Comma,
    End,
}

/// Each token with its byte offset. The last is `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<(usize, Token<'_>)>, FilterError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let at = text.len() - rest.len();
        let (token, length) = first_token(rest).map_err(|cause| FilterError::new(text, at, cause))?;
        tokens.push((at, token));
        rest = rest[length..].trim_start();
    }
    tokens.push((text.len(), Token::End));
    Ok(tokens)
}

fn first_token(text: &str) -> Result<(Token<'_>, usize), String> {
    let relation = |less, equal, greater| Token::Relation(Relation { less, equal, greater });
    let symbols = [
        ("<=", relation(true, true, false)),
        (">=", relation(false, true, true)),
        ("==", relation(false, true, false)),
        ("!=", relation(true, false, true)),
        ("<>", relation(true, false, true)),
        ("≤", relation(true, true, false)),
        ("≥", relation(false, true, true)),
        ("<", relation(true, false, false)),
        (">", relation(false, false, true)),
        ("=", relation(false, true, false)),
        ("&&", Token::And),
        ("||", Token::Or),
        ("!", Token::Not),
        ("(", Token::Open),
        (")", Token::Close),
        (",", Token::Comma),
    ];
    if let Some(&(symbol, token)) = symbols.iter().find(|(symbol, _)| text.starts_with(symbol)) {
        return Ok((token, symbol.len()));
    }
    let is_word = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    match text.chars().next().unwrap_or_default() {
        quote @ ('"' | '\'' | '`') => {
            let (inner, _) = text[1..].split_once(quote).ok_or("this quote is never closed")?;
            Ok((if quote == '`' { Token::Name(inner) } else { Token::Text(inner) }, inner.len() + 2))
        }
        first if is_word(first) => {
            let word = &text[..text.find(|c| !is_word(c)).unwrap_or(text.len())];
            let keywords = [("and", Token::And), ("or", Token::Or), ("not", Token::Not), ("in", Token::In)];
            let keyword = keywords.into_iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
            Ok((keyword.map_or(Token::Word(word), |(_, token)| token), word.len()))
        }
        '&' => Err("unexpected '&'; write 'and'".to_owned()),
        '|' => Err("unexpected '|'; write 'or'".to_owned()),
        other => Err(format!("unexpected {other:?}")),
    }
}

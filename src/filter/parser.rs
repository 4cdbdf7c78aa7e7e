//! ```text
//! any        = all { "or" all }
//! all        = term { "and" term }
//! term       = "not" term | "(" any ")" | function "(" word { "," word } ")" | flag | comparison
//! comparison = operand relation operand { relation operand } | operand [ "not" ] "in" "(" operand { "," operand } ")"
//! ```

use super::column::{Comparable, is_text_beside, place_among, vocabulary};
use super::comparison::{Operand, Predicate, Relation, number};
use super::lexer::{Token, tokens};
use super::{Column, Expression, FilterError};
use crate::scales::ladder::Ladder;
use crate::step::{Technique, TechniqueSet, nearest};
use crate::value::Kind;

/// The deepest nesting of parentheses and `not`. It bounds every recursion over an expression.
const MAX_NESTING: usize = 64;
/// The longest expression, in bytes.
const MAX_LENGTH: usize = 1 << 16;

const FUNCTIONS: [&str; 4] = ["needs", "uses", "solves", "empty"];

/// A token and its byte offset.
type Placed<'a> = (usize, Token<'a>);

struct Parser<'a> {
    text: &'a str,
    scope: &'a [(&'a str, Column)],
    /// The columns that the run was asked to write.
    asked: &'a [Column],
    tokens: Vec<Placed<'a>>,
    next: usize,
}

pub(super) fn parse(text: &str, scope: &[(&str, Column)], asked: &[Column]) -> Result<Expression, FilterError> {
    if text.len() > MAX_LENGTH {
        let cause = format!("the expression is longer than {MAX_LENGTH} bytes");
        return Err(FilterError::new(text, text.floor_char_boundary(MAX_LENGTH), cause));
    }
    let mut parser = Parser { text, scope, asked, tokens: tokens(text)?, next: 0 };
    let node = parser.any(0)?;
    match parser.peek() {
        (_, Token::End) => Ok(node),
        (at, Token::Close) => Err(parser.error(at, "this ')' closes nothing")),
        (at, Token::Comma) => {
            Err(parser.error(at, "unexpected ','; join conditions with 'and', and write 7.5 for 7,5"))
        }
        (at, _) => Err(parser.error(at, "expected 'and', 'or' or the end")),
    }
}

impl<'a> Parser<'a> {
    fn error(&self, at: usize, cause: impl Into<String>) -> FilterError {
        FilterError::new(self.text, at, cause)
    }

    fn ahead(&self, distance: usize) -> Placed<'a> {
        self.tokens[(self.next + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Placed<'a> {
        self.ahead(0)
    }

    fn accept(&mut self, token: Token<'_>) -> bool {
        let is_next = self.peek().1 == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: Token<'_>, wanted: &str) -> Result<(), FilterError> {
        if self.accept(token) { Ok(()) } else { Err(self.error(self.peek().0, format!("expected {wanted}"))) }
    }

    fn operand(&mut self, wanted: &str) -> Result<Placed<'a>, FilterError> {
        let placed @ (at, token) = self.peek();
        if !matches!(token, Token::Word(_) | Token::Text(_) | Token::Name(_)) {
            return Err(self.error(at, format!("expected {wanted}")));
        }
        self.next += 1;
        Ok(placed)
    }

    fn any(&mut self, depth: usize) -> Result<Expression, FilterError> {
        let mut parts = vec![self.all(depth)?];
        while self.accept(Token::Or) {
            parts.push(self.all(depth)?);
        }
        Ok(joined(parts, Expression::Any))
    }

    fn all(&mut self, depth: usize) -> Result<Expression, FilterError> {
        let mut parts = vec![self.term(depth)?];
        while self.accept(Token::And) {
            parts.push(self.term(depth)?);
        }
        Ok(joined(parts, Expression::All))
    }

    fn term(&mut self, depth: usize) -> Result<Expression, FilterError> {
        let (at, token) = self.peek();
        if depth == MAX_NESTING && matches!(token, Token::Not | Token::Open) {
            return Err(self.error(at, format!("nested more than {MAX_NESTING} levels deep")));
        }
        if self.accept(Token::Not) {
            return Ok(self.term(depth + 1)?.negated());
        }
        if self.accept(Token::Open) {
            let node = self.any(depth + 1)?;
            return self.expect(Token::Close, "'and', 'or' or ')'").map(|()| node);
        }
        match (token, self.ahead(1).1) {
            (Token::Word(name), Token::Open) => self.function(at, name).map(Expression::Predicate),
            _ => self.comparison(),
        }
    }

    fn function(&mut self, at: usize, name: &str) -> Result<Predicate, FilterError> {
        self.next += 2;
        let question = match name.to_ascii_lowercase().as_str() {
            "needs" => Some(Column::Needs as fn(_) -> _),
            "uses" => Some(Column::Uses as fn(_) -> _),
            "solves" => return self.solves(),
            "empty" => None,
            _ => return Err(self.error(at, unknown("function", name, FUNCTIONS))),
        };
        let argument @ (at, token) = self.operand(question.map_or("a column", |_| "a technique, such as xy-wing"))?;
        let test = match question {
            Some(question) => {
                let techniques = TechniqueSet::named(&spelling(token).to_ascii_lowercase());
                let column = question(techniques.map_err(|error| self.error(at, error.to_string().replace('"', "'")))?);
                Predicate::Compare { column, relation: Relation::GREATER, other: Operand::Number(0.0), as_text: false }
            }
            None => Predicate::IsEmpty(self.column(token).ok_or_else(|| self.unknown_column(argument))?, true),
        };
        self.expect(Token::Close, "')'").map(|()| test)
    }

    /// Its arguments are techniques, families and built-in ladders.
    fn solves(&mut self) -> Result<Predicate, FilterError> {
        let mut techniques = TechniqueSet::EMPTY;
        while techniques.is_empty() || self.accept(Token::Comma) {
            let (at, token) = self.operand("a technique or a family, such as basics")?;
            let named = Ladder::set_named(&spelling(token).to_ascii_lowercase());
            techniques = techniques | named.map_err(|error| self.error(at, error.to_string().replace('"', "'")))?;
        }
        self.expect(Token::Close, "',' or ')'")?;
        let column = Column::Solves(techniques);
        Ok(Predicate::Compare { column, relation: Relation::GREATER, other: Operand::Number(0.0), as_text: false })
    }

    fn comparison(&mut self) -> Result<Expression, FilterError> {
        let mut left = self.operand("a condition, such as er >= 7.5")?;
        if self.accept(Token::In) {
            return self.membership(left);
        }
        if (self.peek().1, self.ahead(1).1) == (Token::Not, Token::In) {
            self.next += 2;
            return Ok(self.membership(left)?.negated());
        }
        let mut tests = Vec::new();
        while let (at, Token::Relation(relation)) = self.peek() {
            self.next += 1;
            let right = self.operand("a value or a column")?;
            tests.push(Expression::Predicate(self.test(left, (at, relation), right)?));
            left = right;
        }
        match (tests.is_empty(), self.column(left.1)) {
            (false, _) => Ok(joined(tests, Expression::All)),
            (true, None) if number(spelling(left.1)).is_none() => Err(self.unknown_column(left)),
            (true, Some(Column::Count(id))) => {
                Err(self.error(left.0, format!("write uses({id}), needs({id}) or {id} > 0")))
            }
            (true, Some(column)) if column.kind() == Kind::Flag => {
                self.test(left, (left.0, Relation::EQUAL), (left.0, Token::Text("true"))).map(Expression::Predicate)
            }
            (true, _) => Err(self.error(self.peek().0, "expected one of < <= == != >= > in")),
        }
    }

    fn membership(&mut self, left: Placed<'a>) -> Result<Expression, FilterError> {
        self.expect(Token::Open, "a list in parentheses")?;
        let mut tests = Vec::new();
        while tests.is_empty() || self.accept(Token::Comma) {
            let right = self.operand("a value")?;
            tests.push(Expression::Predicate(self.test(left, (right.0, Relation::EQUAL), right)?));
        }
        self.expect(Token::Close, "',' or ')'").map(|()| Expression::Any(tests))
    }

    fn column(&self, token: Token<'_>) -> Option<Column> {
        let name = match token {
            Token::Word(word) if number(word).is_none() => word,
            Token::Name(name) => name,
            _ => return None,
        };
        let find = |is_same: fn(&str, &str) -> bool| self.scope.iter().copied().find(|(known, _)| is_same(known, name));
        find(str::eq).or_else(|| find(str::eq_ignore_ascii_case)).map(|(_, column)| column)
    }

    fn unknown_column(&self, (at, token): Placed<'_>) -> FilterError {
        self.error(at, unknown("column", spelling(token), self.scope.iter().copied().map(|(name, _)| name)))
    }

    fn test(
        &self,
        left: Placed<'_>,
        (at, relation): (usize, Relation),
        right: Placed<'_>,
    ) -> Result<Predicate, FilterError> {
        let (column, name, relation, value) = match (self.column(left.1), self.column(right.1)) {
            // In `xy-wing == hardest` the technique is a value.
            (own, Some(column))
                if own.is_none_or(|own| matches!(own, Column::Count(_)) && column.name() == "hardest") =>
            {
                (column, right, relation.mirrored(), left)
            }
            (Some(column), _) => (column, left, relation, right),
            (None, _) => {
                let is_name =
                    |(_, token): &Placed<'_>| !matches!(token, Token::Text(_)) && number(spelling(*token)).is_none();
                let constants = || self.error(left.0, "one side of a comparison must be a column");
                return Err([left, right]
                    .into_iter()
                    .find(is_name)
                    .map_or_else(constants, |name| self.unknown_column(name)));
            }
        };
        let name = spelling(name.1);
        let (other, kind) = self.other_side(column, name, relation, value)?;
        let as_text = kind == Comparable::Text;
        if as_text && relation.is_ordering() {
            return Err(self.error(at, format!("{name} is compared as text, which has no order; use == or !=")));
        }
        Ok(match other {
            Operand::Text(text) if text.is_empty() => Predicate::IsEmpty(column, relation.equal),
            other => Predicate::Compare { column, relation, other, as_text },
        })
    }

    /// What a column is compared with, and as which kind.
    fn other_side(
        &self,
        column: Column,
        name: &str,
        relation: Relation,
        value: Placed<'_>,
    ) -> Result<(Operand, Comparable), FilterError> {
        let (at, token) = value;
        let text = spelling(token);
        let is_text = |other| matches!(token, Token::Word(_)) && is_text_beside(column, other, self.asked);
        let other = self.column(token).filter(|&other| !is_text(other));
        if let Some(other) = other {
            let kind = match (Comparable::of(column), Comparable::of(other)) {
                (Comparable::Either, Comparable::Either) => {
                    if relation.is_ordering() {
                        Comparable::Number
                    } else {
                        Comparable::Text
                    }
                }
                (Comparable::Either, kind) | (kind, Comparable::Either) if !matches!(kind, Comparable::Grade(_)) => {
                    kind
                }
                (left, right) if left == right => left,
                _ => return Err(self.error(at, format!("{name} and {text} hold different kinds of value"))),
            };
            return Ok((Operand::Column(other), kind));
        }
        if matches!(token, Token::Name(_)) {
            return Err(self.unknown_column(value));
        }
        if text.is_empty() {
            return Ok((Operand::Text(String::new()), Comparable::Text));
        }
        if column.name() == "hardest"
            && let Ok(members @ [_, _, ..]) = text.parse().map(Technique::members)
        {
            let ids: Vec<_> = members.iter().map(|member| member.id()).collect();
            return Err(self.error(at, format!("{text} stands for several; write {name} in ({})", ids.join(", "))));
        }
        if let Some((what, words)) = vocabulary(column)
            && !words.iter().any(|word| word.eq_ignore_ascii_case(text))
        {
            return Err(self.error(at, unknown(what, text, words)));
        }
        match (Comparable::of(column), number(text), token) {
            (kind @ Comparable::Grade(grades), ..) => Ok((Operand::Number(place_among(grades, text)), kind)),
            (Comparable::Number, Some(number), _) => Ok((Operand::Number(number), Comparable::Number)),
            // A long row of digits is an id or a puzzle, which a float would round.
            (Comparable::Either, Some(number), Token::Word(_)) if text.len() < 16 => {
                Ok((Operand::Number(number), Comparable::Number))
            }
            (Comparable::Number, None, Token::Word(word)) if word.starts_with(char::is_alphabetic) => {
                Err(self.unknown_column(value))
            }
            (Comparable::Number, None, _) => {
                Err(self.error(at, format!("{name} is a number, and '{}' is not", shortened(text))))
            }
            _ if [Column::PUZZLE, Column::CANONICAL].contains(&column) => {
                Ok((Operand::Text(text.replace('0', ".")), Comparable::Text))
            }
            _ => Ok((Operand::Text(text.to_owned()), Comparable::Text)),
        }
    }
}

fn joined(mut parts: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn spelling(token: Token<'_>) -> &str {
    match token {
        Token::Word(text) | Token::Text(text) | Token::Name(text) => text,
        _ => "",
    }
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("unknown {what} '{}'; the nearest is '{}'", shortened(name), nearest(name, known))
}

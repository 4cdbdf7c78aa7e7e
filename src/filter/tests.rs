use super::*;
use crate::base::random::Random;
use crate::step::{Technique, TechniqueSet};

struct Row<'a>(Vec<(Column, Known<'a>)>);

impl PartialRow for Row<'_> {
    fn value(&self, column: Column) -> Known<'_> {
        self.0.iter().find(|(known, _)| *known == column).map_or(Known::UNKNOWN, |&(_, value)| value)
    }
}

pub(super) fn named(name: &str) -> Column {
    Column::all().find(|column| column.name() == name).unwrap()
}

fn filter(text: &str) -> Filter {
    let kept = ["difficulty", "Source Name"].map(String::from);
    Filter::parse(text, &kept).unwrap_or_else(|error| panic!("{error}"))
}

fn error(text: &str) -> String {
    Filter::parse(text, &[]).expect_err(text).to_string()
}

#[test]
fn expressions_mean_what_they_say() {
    let wing = TechniqueSet::of(Technique::XyWing);
    let row = Row(vec![
        (named("er"), Known::Number(SeRating::from_tenths(72).into())),
        (named("ep"), Known::Number(1.2)),
        (named("clues"), Known::Number(24.0)),
        (named("depth"), Known::Empty),
        (named("level"), Known::Number(2.0)),
        (named("status"), Known::Text(b"ok")),
        (named("note"), Known::Text(b"")),
        (named("puzzle"), Known::Text(b"..3")),
        (named("hardest"), Known::Text(b"xy-wing")),
        (Column::Count(Technique::XyWing), Known::Number(2.0)),
        (Column::Uses(wing), Known::Number(2.0)),
        (Column::Needs(wing), Known::Number(0.0)),
        (Column::Kept(0), Known::Text(b"3.50")),
        (Column::Kept(1), Known::Text(b"Daily Post")),
    ]);
    let accepted = "er == 7.2; er>=7.2&&clues<=24; 7 <= er < 7.3; er > ep; ER = 7.20; clues > 30 and er < 1 or ep < 2; \
        not er < 5 and not clues > 24; not (er < 5 and clues == 24); level == hard; level >= medium; unfair > level; \
        status == ok; status != 'limit'; hardest == xy-wing; xy-wing == hardest; xy-wing >= 2; uses(xy-wing); \
        not needs('xy-wing'); clues in (23, 24); level not in (easy, extreme); empty(depth); depth == ''; \
        not empty(er); empty(note); difficulty == 3.5; difficulty < er; `source name` == \"daily post\"; puzzle == 003";
    let rejected = "er > 7.2; er != 7.2; er <> 7.2; 7 <= er < 7.2; er == ep; clues > 30 and (er < 1 or ep < 2); \
        level > hard; depth == 1; depth != 1; not depth == 1; depth not in (1, 2); needs(xy-wing); !uses(xy-wing); \
        `Source Name` > 3; not `Source Name` > 3; difficulty == '3.5'; note != ''; hardest != xy-wing";
    for (cases, decision) in [(accepted, Decision::Accept), (rejected, Decision::Reject)] {
        for case in cases.split(';') {
            assert_eq!(filter(case).decide(&row), decision, "{case}");
        }
    }
}

#[test]
fn a_wrong_expression_is_refused_with_its_position_and_the_nearest_name() {
    let message =
        "at position 13: unknown column 'cleus'; the nearest is 'clues'\n  er >= 7 and cleus < 24\n              ^";
    assert_eq!(error("er >= 7 and cleus < 24"), message);
    for (text, start) in [
        ("", "at position 1: expected a condition"),
        ("er >=", "at position 6: expected a value"),
        ("er 7", "at position 4: expected one of"),
        ("er > 7 clues < 3", "at position 8: expected 'and', 'or'"),
        ("(er > 7", "at position 8: expected 'and', 'or' or ')'"),
        ("er > 7)", "at position 7: this ')' closes nothing"),
        ("er > 7,5", "at position 7: unexpected ','"),
        ("er > 7.5.1", "at position 6: er is a number"),
        ("er > nan", "at position 6: unknown column"),
        ("er > status", "at position 6: er and status hold different kinds"),
        ("3 < dept", "at position 5: unknown column 'dept'; the nearest is 'depth'"),
        ("1 < 2", "at position 1: one side"),
        ("status > ok", "at position 8: status is compared as text"),
        ("status == okay", "at position 11: unknown status 'okay'; the nearest is 'ok'"),
        ("level == hrad", "at position 10: unknown level 'hrad'; the nearest is 'hard'"),
        ("needs(als-zx)", "at position 7: unknown technique 'als-zx'; the nearest is 'als-xz'"),
        ("need(als-xz)", "at position 1: unknown function 'need'; the nearest is 'needs'"),
        ("xy-wing", "at position 1: write uses(xy-wing)"),
        ("note == 'é' & 1", "at position 13: unexpected '&'"),
        ("note == 'open", "at position 9: this quote is never closed"),
    ] {
        assert!(error(text).starts_with(start), "{text}: {}", error(text));
    }
}

#[test]
fn nesting_and_length_are_limited() {
    let nested = |depth| format!("{}er > 1{}", "(".repeat(depth), ")".repeat(depth));
    filter(&nested(64));
    filter(&vec!["er > 1"; 5_000].join(" or "));
    assert!(error(&nested(65)).starts_with("at position 65: nested more than 64"));
    assert!(error(&"not ".repeat(10_000)).contains("nested more than 64"));
    assert!(error(&"(".repeat(1 << 20)).contains("longer than 65536 bytes"));
}

#[test]
fn the_cheapest_column_that_matters_is_asked_for() {
    let filter = filter("level == hard and (er > 7 and clues < 24 or depth == 1)");
    assert_eq!(filter.columns(), [named("clues"), named("depth"), named("er"), named("level")]);
    let mut row = Row(Vec::new());
    for (column, value) in [(named("clues"), 30.0), (named("depth"), 1.0), (named("level"), 2.0)] {
        assert_eq!(filter.decide(&row), Decision::Compute(column));
        row.0.push((column, Known::Number(value)));
    }
    assert_eq!(filter.decide(&row), Decision::Accept);
}

#[test]
fn bounds_on_er_follow_from_the_expression_and_what_is_known() {
    let max = |text, row: &Row<'_>| filter(text).max_er(row).map(SeRating::tenths);
    let (nothing, many_clues) = (Row(Vec::new()), Row(vec![(named("clues"), Known::Number(30.0))]));
    assert_eq!(max("er <= 3", &nothing), Some(30));
    assert_eq!(max("er < 3.05", &nothing), Some(30));
    assert_eq!(max("not er >= 7.2 and clues > 1", &nothing), Some(71));
    assert_eq!(max("er in (2.3, 4.2) or 1 < er < 3", &nothing), Some(42));
    assert_eq!(max("er <= 3 or clues < 24", &nothing), None);
    assert_eq!(max("er <= 3 or clues < 24", &many_clues), Some(30));
    assert_eq!(max("er <= 3 or empty(er)", &nothing), None);
    assert!(filter("er > 5 and er <= 5").range(named("er"), &|_| Known::UNKNOWN).is_empty());
    for tenths in 1..200 {
        let text = format!("er < {}", SeRating::from_tenths(tenths));
        assert_eq!(filter(&text).max_er(&nothing), Some(SeRating::from_tenths(tenths - 1)));
    }
}

static COLUMNS: std::sync::LazyLock<[(&str, Column); 3]> =
    std::sync::LazyLock::new(|| ["er", "clues", "depth"].map(|name| (name, named(name))));

/// A random expression, and its value for `row` in the three-valued logic of SQL.
fn expression(random: &mut Random, row: &[Option<usize>; 3], depth: u32) -> (String, Option<bool>) {
    let column = random.below(3);
    let (name, value) = (COLUMNS[column].0, row[column]);
    match random.below(if depth == 0 { 5 } else { 10 }) {
        0 => (format!("empty({name})"), Some(value.is_none())),
        1..5 => {
            let other = random.below(8);
            let (text, other) = if other < 5 {
                (other.to_string(), Some(other))
            } else {
                (COLUMNS[other - 5].0.into(), row[other - 5])
            };
            let tests = [usize::lt, usize::le, usize::eq, usize::ne, usize::ge, usize::gt];
            let relation = random.below(6);
            let holds = value.zip(other).map(|(left, right)| tests[relation](&left, &right));
            (format!("{name} {} {text}", ["<", "<=", "==", "!=", ">=", ">"][relation]), holds)
        }
        5 => {
            let (text, holds) = expression(random, row, depth - 1);
            (format!("not {text}"), holds.map(|holds| !holds))
        }
        kind => {
            let [(left, first), (right, second)] = [(); 2].map(|()| expression(random, row, depth - 1));
            let decisive = kind % 2 == 0;
            let holds = if [first, second].contains(&Some(decisive)) { Some(decisive) } else { first.and(second) };
            (format!("({left} {} {right})", if decisive { "or" } else { "and" }), holds)
        }
    }
}

#[test]
fn a_partly_known_row_is_judged_as_the_whole_row_would_be() {
    let (mut matches, mut early) = (0, 0);
    for case in 0..20_000 {
        let random = &mut Random::new(5, case);
        let values = [(); 3].map(|()| Some(random.below(6)).filter(|&value| value < 5));
        let (text, holds) = expression(random, &values, 4);
        let (filter, is_match) = (filter(&text), holds == Some(true));
        let bounded = |(&(_, column), value): (_, Option<usize>)| {
            let centre = value.unwrap_or(2) as f64;
            (column, Known::Within(centre - random.below(4) as f64, centre + random.below(4) as f64))
        };
        let mut row = Row(COLUMNS.iter().zip(values).map(bounded).collect());
        loop {
            for (&(_, column), value) in COLUMNS.iter().zip(values).filter(|_| is_match) {
                let range = filter.range(column, &row);
                assert!(
                    value.map_or(range == (EVERYTHING.0..=EVERYTHING.1), |value| range.contains(&(value as f64))),
                    "{text}"
                );
            }
            let Decision::Compute(column) = filter.decide(&row) else { break };
            let index = COLUMNS.iter().position(|&(_, known)| known == column).unwrap();
            assert!(matches!(row.0[index].1, Known::Within(..)), "{text}");
            row.0[index].1 = values[index].map_or(Known::Empty, |value| Known::Number(value as f64));
        }
        assert_eq!(filter.decide(&row) == Decision::Accept, is_match, "{text} on {values:?}");
        matches += usize::from(is_match);
        early += usize::from(filter.columns().iter().any(|&column| matches!(row.value(column), Known::Within(..))));
    }
    assert!(matches > 5_000 && early > 5_000, "{matches} matches, {early} decided early");
}

#[test]
fn no_text_makes_the_parser_panic() {
    let pieces: Vec<_> =
        "er level hardest note difficulty xy-wing needs uses empty hard 7.5 - . 1e999 ( ( ) ) , < == != \
        ≥ and or not in ' '' \" ` é \0 & !"
            .split(' ')
            .collect();
    let mut parsed = 0;
    for case in 0..30_000 {
        let random = &mut Random::new(6, case);
        let mut words: Vec<_> = expression(random, &[None; 3], 2).0.split(' ').map(String::from).collect();
        for _ in 0..=random.below(3) {
            let (at, piece) = (random.below(words.len()), pieces[random.below(pieces.len())]);
            words[at] = if random.below(3) == 0 { format!("{}{piece}", words[at]) } else { piece.to_owned() };
        }
        let text = words.join(" ");
        match Filter::parse(&text, &["difficulty".to_owned()]) {
            Ok(filter) => parsed += usize::from(matches!(filter.decide(&|_| Known::UNKNOWN), Decision::Compute(_))),
            Err(error) => assert_eq!(error.to_string().lines().count(), 3, "{text}"),
        }
    }
    assert!(parsed > 500, "{parsed}");
}

use super::*;

#[test]
fn every_puzzle_of_a_json_document_is_a_record() {
    let (a, b) = (nested(A, "0", ","), nested(B, "null", ","));
    check(&[
        ("[\n {\"p\": \"$A\"},\n {\"p\": null},\n\n {\"p\":\n\"$B\"}\n]\n".into(), "2:A; 3:!*empty; 5:B"),
        (r#"["$A", null, "$B"]"#.into(), "1:A; 2:!*; 3:B"),
        (r#"[["$A","$S"],["$B","$T"]]"#.into(), "1:A; 2:B"),
        (r#"[{"p":"$A"}]"#.into(), "1:A"),
        (format!("[{a},{b}]"), "1:A; 2:B"),
        (format!("{{\"name\":\"x\",\"grids\":[{a},{b}],\"solutions\":[\"$S\",\"$T\"]}}"), "1:A; 2:B"),
        (r#"{"easy":"$A","medium":"$B","hard":"$C"}"#.into(), "1:A; 2:B; 3:C"),
        (r#"{"easy":"$A","hard":["$B","$C"]}"#.into(), "1:A; 2:B; 3:C"),
        (r#"{"mon":{"puzzle":"$A","solution":"$S"},"tue":{"puzzle":"$B","solution":"$T"}}"#.into(), "1:A; 2:B"),
        (r#"{"puzzle":{"0":"$A","1":"$B"},"solution":{"0":"$S","1":"$T"}}"#.into(), "1:A; 2:B"),
        (r#"{"columns":["id","puzzle"],"data":[[1,"$A"],[2,"$B"]]}"#.into(), "1:A; 2:B"),
        (r#"[{"level":1,"list":[{"p":"$A"},{"p":"$B"}]},{"level":2,"list":[{"p":"$C"}]}]"#.into(), "1:A; 2:B; 3:C"),
        ("{\"list\":[\"$A\",\"$B\"]}\n{\"list\":[\"$C\"]}\n".into(), "1:A; 2:B; 3:C"),
        ("{\n\"p\": \"$A\"\n}\n{\n\"p\": \"$B\"\n}\n".into(), "1:A; 4:B"),
        (format!("{{\n\"rows\": [\"{}\"]\n}}", in_groups(A, 9, "\",\n\"")), "1:A"),
        (r#"{"grids":["$S","$T"]}"#.into(), "1:S; 2:T"),
        (r#"[{"a":"$A","b":"$B"},{"a":"$B","b":"$C"}]"#.into(), "input: more than one column*"),
        ("[\n{\"p\": \"$A\"},\n{\"p\": \"$B".into(), "input: the JSON is damaged or cut short*line 3*"),
        ("{\"p\": \"$A\n{\"p\": \"$B\"}\n".into(), "1:!not a JSON object*; 2:B"),
        ("{\n\"id\": 1\n}".into(), "input: no column holds puzzles; the columns are 'id'"),
    ]);
}

#[test]
fn a_document_may_be_one_line_of_any_length() {
    let text = format!("[{}]", vec![format!("{{\"p\":\"{A}\"}}"); 15_000].join(","));
    let records = open(text, &ReadOptions::default()).and_then(drain).unwrap();
    assert!(records.into_iter().eq((1..=15_000).map(|line| (line, A.to_owned()))));
}

#[test]
fn xml_has_puzzles_in_attributes_or_elements() {
    let rows = |puzzle| format!("<grid><row>{}</row></grid>", in_groups(puzzle, 9, "</row><row>"));
    check(&[
        ("<?xml version=\"1.0\"?>\n<o>\n<name>A &amp; B</name>\n<game data=\"$a\"/>\n<game data=\"\"/>\n<game data='$b'/></o>".into(), "4:A; 5:!*empty; 6:B"),
        ("<o><game data=\"$a\"/></o>".into(), "1:A"),
        ("<all>\n<p>$A</p>\n<p><![CDATA[$B]]></p>\n</all>".into(), "2:A; 3:B"),
        ("<all><g id=\"1\"><solution>$S</solution><start>$A</start></g><g><start>$B</start></g></all>".into(), "1:A; 2:B"),
        (format!("<all>\n{}\n{}\n</all>", rows(A), rows(B)), "2:A; 3:B"),
        ("<o><f n=\"1\"><g d=\"$A\"/><g d=\"$B\"/></f><f n=\"2\"><g d=\"$C\"/></f></o>".into(), "1:A; 2:B; 3:C"),
        ("<?xml version=\"1.0\"?>\n<o>\n<game data=\"$a\"/>\n".into(), "input: the XML is damaged or cut short*line 4"),
        ("<alice> $A\n<bob> $B\n".into(), "1:A; 2:B"),
    ]);
}

#[test]
fn json_may_have_comment_lines_and_spare_commas() {
    check(&[
        ("// it's 5\" wide\n[\n{\"p\": \"$A\",},\n# hard\n{\"p\": \"$B\"},\n]\n", "3:A; 5:B"),
        ("```json\n[{\"p\": \"$A\"}]\n```\n", "2:A"),
        ("{\"p\": \"$A\"},\n{\"p\": \"$B\"}\n", "1:A; 2:B"),
        ("{\"p\":\"$A\"}{\"p\":\"$B\"} {\"p\":\"$C\"}\n", "1:A; 2:B; 3:C"),
        ("{\"p\":\"$A\"}{\"p\":\"$B\"}\n{\"p\":\"$C\"}\n", "1:!not a JSON object*; 2:C"),
    ]);
}

#[test]
fn the_text_of_an_element_may_have_a_puzzle_on_each_line() {
    check(&[("<all>\n$A\n$B\n</all>", "1:A; 2:B"), ("<p>$A<br/>$B</p>", "1:A; 2:B")]);
}

//! `find`, `explain`, `techniques`, and ladder files in `rate`.

use serde_json::Value;

use crate::support::{Folder, column, fixture, piped, rows};

/// A puzzle that needs chains.
fn hard_puzzle() -> &'static str {
    fixture().find(|[_, er, ..]| *er == "7.2").unwrap()[0]
}

/// Only the candidates 1 and 2 are left in r1c1 and r1c2 of an empty grid.
const PAIR: &str = ":0000:x:.................................................................................:\
                    311 411 511 611 711 811 911 312 412 512 612 712 812 912:::\n";

#[test]
fn find_searches_a_library_position_as_given() {
    let found = rows(&piped(&["find", "--verify", "--technique", "basics,uniqueness"], PAIR));
    assert_eq!(found.iter().map(|row| row["technique"].as_str()).collect::<Vec<_>>(), ["locked-pair", "naked-pair"]);
    assert_eq!(found[0]["proof"], "in box 1, r1c12 hold only the digits 12");
    assert_eq!((found[0]["line"].as_str(), found[0]["placements"].as_str()), ("1", ""));
    assert!(found[0]["eliminations"].starts_with("r1c3<>1 r1c3<>2 r1c4<>1"));
    assert_eq!(found[0]["eliminations"].split(' ').count(), 26);
}

#[test]
fn find_names_the_records_that_it_cannot_search() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{0}\n{1}\n11{2}\n{0}\n", hard_puzzle(), &hard_puzzle()[1..], ".".repeat(79)));
    let complaints = folder.stderr(3, &["find", "-t", "brute-force", "--strict", "in.txt", "-o", "out.csv"]);
    assert!(complaints.contains("line 2: malformed") && complaints.contains("line 3: invalid"), "{complaints}");
    assert_eq!(column(&folder.read("out.csv"), "line"), ["1", "4"]);
}

#[test]
fn options_change_what_find_finds() {
    let puzzles: String = fixture().take(40).map(|[puzzle, ..]| format!("{puzzle}\n")).collect();
    let proofs = |option| column(&piped(&["find", "-t", "templates", "--option", option], puzzles.clone()), "proof");
    let is_refined = |proof: &String| proof.contains("refinement");
    assert!(proofs("templates.refine=true").iter().any(is_refined));
    assert!(!proofs("templates.refine=false").iter().any(is_refined));
}

#[test]
fn wrong_names_are_answered_with_the_nearest() {
    let folder = Folder::new();
    folder.write("mine.toml", "format = 1\ntechniques = [\n  \"singles\",\n  \"skyscaper\",\n]\n");
    for (args, advice) in [
        (&["find", "--demo", "-t", "xwing"][..], r#"the nearest is "x-wing""#),
        (&["find", "--demo", "-t", "fish", "--option", "fish.fin=2"], r#"the nearest is "fish.fins""#),
        (
            &["rate", "--demo", "--ladder", "mine.toml"],
            r#"mine.toml: line 4: unknown technique "skyscaper"; the nearest is "skyscraper""#,
        ),
    ] {
        let message = folder.stderr(2, args);
        assert!(message.contains(advice), "{message}");
    }
    assert!(folder.stderr(1, &["rate", "--demo", "--ladder", "ful"]).contains("`full`"));
}

#[test]
fn a_printed_ladder_file_rates_as_its_ladder_and_a_short_one_gets_stuck() {
    let folder = Folder::new();
    folder.ok(&["techniques", "--ladder", "full", "-o", "copy.toml"]);
    folder.write("short.toml", "format = 1\ntechniques = [\"basics\"]");
    let rate = |ladder| folder.ok(&["rate", "--scale", "ladder", "--ladder", ladder, hard_puzzle()]);
    assert_eq!(rate("copy.toml"), rate("full"));
    assert_eq!([column(&rate("short.toml"), "status"), column(&rate("short.toml"), "level")], [["stuck"], [""]]);
}

/// Ids, their order and their weights are all promises.
#[test]
fn the_built_in_ladders_stay_as_released() {
    let listed = |ladder| {
        let listing = rows(&Folder::new().ok(&["techniques", "--ladder", ladder, "--format", "csv"]));
        let line = |row: &crate::support::Row| {
            ["id", "family", "rung", "level", "score"].map(|name| &*row[name]).join(",") + "\n"
        };
        let is_new_spare = |row: &&crate::support::Row| {
            row["rung"].is_empty() && !include_str!("../data/ladder-full.csv").contains(&format!("\n{},", row["id"]))
        };
        listing.iter().filter(|row| !is_new_spare(row)).map(line).collect::<String>()
    };
    assert_eq!(listed("classic"), include_str!("../data/ladder-classic.csv"));
    assert_eq!(listed("full"), include_str!("../data/ladder-full.csv"));
}

#[test]
fn explain_gives_the_path_that_rate_scores() {
    let folder = Folder::new();
    let rated = &rows(&folder.ok(&["rate", "--scale", "se,ladder", hard_puzzle()]))[0];
    let explain = |scale| {
        serde_json::from_str::<Value>(&folder.ok(&["explain", "--json", "--scale", scale, hard_puzzle()])).unwrap()
    };
    let (ladder, se) = (explain("ladder"), explain("se"));
    let steps = ladder["steps"].as_array().unwrap();
    assert_eq!(steps.iter().map(|step| step["score"].as_u64().unwrap()).sum::<u64>().to_string(), rated["score"]);
    assert_eq!(
        (steps.len().to_string(), &ladder["hardest"]),
        (rated["steps"].clone(), &Value::from(&*rated["hardest"]))
    );
    assert_eq!(
        (&steps[0]["grid"], steps[0]["candidates"].as_array().unwrap().len()),
        (&Value::from(hard_puzzle()), 81)
    );
    assert_eq!((se["er"].to_string(), &se["grid"]), (rated["er"].clone(), &ladder["grid"]));
}

#[test]
fn the_grid_that_explain_prints_can_be_searched() {
    let text = Folder::new().ok(&["explain", hard_puzzle()]);
    let mut parts = text.split("\n\n").skip(3);
    let (grid, step) = (parts.next().unwrap(), parts.next().unwrap());
    let technique = step.split_whitespace().nth(1).unwrap();
    let conclusion = step.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert!(piped(&["find", "-t", technique], grid).contains(conclusion), "{grid}\n{step}");
}

#[test]
fn explain_picks_a_line_and_says_why_there_is_no_path() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{}\n{}\n", hard_puzzle(), ".".repeat(81)));
    assert!(folder.ok(&["explain", "in.txt", "--line", "2"]).contains("multiple: more than one solution"));
    folder.stderr(3, &["explain", "in.txt", "--line", "2", "--strict"]);
    assert!(folder.stderr(2, &["explain", "in.txt", "--line", "3"]).contains("no record"));
    assert!(folder.stderr(1, &["explain", "in.txt", "-o", "in.txt"]).contains("also the input"));
}

/// By Philip Newman.
const LOKI: &str = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

#[test]
fn tridagons_can_be_listed_sifted_for_and_counted_on_the_exotic_ladder() {
    let puzzles = format!("{}\n{LOKI}\n", hard_puzzle());
    let rate = |args: &[&str]| piped(&[&["rate", "--scale", "ladder"], args].concat(), puzzles.clone());
    assert_eq!(column(&rate(&["--with", "tridagon"]), "has_tridagon"), ["false", "true"]);
    assert_eq!(column(&rate(&["--where", "has_tridagon == true"]), "puzzle"), [LOKI]);
    let exotic = rate(&["--ladder", "exotic", "--verify", "--with", "counts", "--where", "tridagon > 0"]);
    assert_eq!([column(&exotic, "puzzle"), column(&exotic, "brute-force")], [[LOKI], ["0"]]);
}

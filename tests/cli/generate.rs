use std::collections::HashSet;
use std::io::{BufRead, BufReader};

use sudorate::{Generator, Puzzle, Rater, Symmetry};
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{Folder, column, piped, rows};

/// Standard output for some arguments, which are separated by `;`.
fn output(arguments: &str) -> String {
    Folder::new().ok(&arguments.split(';').collect::<Vec<_>>())
}

fn tenths(puzzle: &Puzzle) -> u8 {
    Rater::default().rate(puzzle).er().unwrap().tenths()
}

#[test]
fn plain_output_is_the_series_of_the_library() {
    let generator = Generator::new(9).with_symmetry(Symmetry::Mirror);
    let expected: String = (0..300).map(|index| format!("{}\n", generator.puzzle(index))).collect();
    assert_eq!(output("generate;-n;300;--seed;9;--symmetry;mirror;-j;3"), expected);
}

#[test]
fn each_puzzle_goes_to_the_first_band_that_it_matches_and_that_has_room() {
    let mut bands = [("a", 5, 12..=20), ("b", 30, 15..=26), ("4.2-6.6", 8, 42..=66)];
    let (mut expected, mut series) = (String::new(), (0..).map(|index| Generator::new(1).puzzle(index)));
    while bands.iter().any(|band| band.1 > 0) {
        let puzzle = series.find(|puzzle| puzzle.clues() <= 24).unwrap();
        let er = tenths(&puzzle);
        if let Some((name, room, _)) = bands.iter_mut().find(|(_, room, range)| *room > 0 && range.contains(&er)) {
            *room -= 1;
            expected += &format!("{puzzle} {name}\n");
        }
    }
    let order = "generate;--seed;1;-n;8;--where;clues <= 24;--band;a:5:er <= 2;--band;30:b:1.5-2.6;--band;4.2-6.6";
    for threads in [1, 7] {
        assert_eq!(output(&format!("{order};-j;{threads}")), expected);
    }
}

#[test]
fn every_format_can_be_rated_and_shows_what_rate_shows() {
    let order = "generate;-n;4;--band;wing:needs(xy-wing);--band;er < 2";
    let table = rows(&output(&format!("{order};--format;csv")));
    for format in ["text", "csv", "tsv", "jsonl"] {
        let rated = rows(&piped(&["rate", "--scale", "se,ladder"], output(&format!("{order};--format;{format}"))));
        assert_eq!(rated.len(), 8);
        for (rated, made) in rated.iter().zip(&table) {
            assert!(rated.iter().all(|(name, value)| name == "line" || made[name] == *value), "{rated:?} {made:?}");
        }
    }
    let place = table[7]["index"].parse().unwrap();
    assert_eq!(Generator::new(0).puzzle(place).to_string(), table[7]["puzzle"]);
}

#[test]
fn the_format_follows_the_ending_and_the_columns_asked_for() {
    let folder = Folder::new();
    folder.ok(&["generate", "-o", "a.tsv"]);
    assert!(folder.read("a.tsv").starts_with("index\tpuzzle\tstatus\tclues\ter\t"));
    assert!(output("generate;--scale;depth;--with;solution").starts_with("index,puzzle,status,clues,depth,solution,"));
    assert!(folder.stderr(2, &["generate", "--with", "solution", "--format", "text"]).contains("need a table"));
}

#[test]
fn an_impossible_request_is_refused_and_an_unlikely_one_given_up() {
    let folder = Folder::new();
    assert!(folder.stderr(2, &["generate", "--where", "clues < 17"]).contains("no puzzle can match"));
    let order =
        ["generate", "--band", "some:3:1.2-2.0", "--band", "rare:clues == 17", "--patience", "500", "-o", "a.csv"];
    let message = folder.stderr(3, &order);
    assert!(message.contains("looks unreachable") && message.contains("Still short: rare: 0 of 10"), "{message}");
    let indexes = column(&folder.read("a.csv"), "index");
    let tried = indexes[2].parse::<u64>().unwrap() + 501;
    assert!(indexes.len() == 3 && message.contains(&format!("3 found among {tried} tried")), "{message}");
}

fn starts() -> String {
    output("generate;-n;3;--where;er < 2")
}

#[test]
fn a_climb_finds_new_harder_puzzles_at_any_thread_count() {
    let starts = starts();
    let climb =
        |threads| piped(&["climb", "-n", "20", "--where", "7.2 <= er <= 8.5", "--width", "2", "-j", threads], &*starts);
    let found = climb("1");
    assert_eq!(climb("6"), found);
    let puzzles: Vec<Puzzle> = found.lines().map(|line| line.parse().unwrap()).collect();
    assert!(puzzles.iter().all(|puzzle| (72..=85).contains(&tenths(puzzle))));
    assert_eq!(puzzles.iter().map(Puzzle::canonical).collect::<HashSet<_>>().len(), 20);
}

#[test]
fn without_a_condition_a_climb_gives_what_is_harder_than_every_start() {
    let starts = starts();
    let highest = starts.lines().map(|line| tenths(&line.parse().unwrap())).max().unwrap();
    let text = piped(&["climb", "--format", "csv", "--with", "solution,canonical"], &*starts);
    assert_eq!(column(&piped(&["rate"], &*text), "er"), column(&text, "er"));
    let table = rows(&text);
    assert_eq!(table.len(), 10);
    for row in table {
        assert!(tenths(&row["puzzle"].parse().unwrap()) > highest && ["1", "2", "3"].contains(&&*row["start"]));
    }
}

#[test]
fn a_climb_passes_over_bad_records_and_says_why_it_gives_up() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{}{:.<81}\n", starts(), "12"));
    let message = folder.stderr(3, &["climb", "in.txt", "--where", "clues == 17 and er < 3", "--patience", "50"]);
    assert!(message.contains("line 4 of in.txt: more than one") && message.contains("0 of 10 puzzles"), "{message}");
    assert!(folder.stderr(1, &["climb", &".".repeat(81)]).contains("no puzzle to start from"));
    assert!(folder.stderr(1, &["climb", "in.txt", "-o", "in.txt"]).contains("also the input"));
}

#[test]
fn seeded_output_is_pinned() {
    let texts = [
        output("generate;--seed;5;-n;50"),
        output("generate;--seed;5;-n;9;--symmetry;rotate-180;--band;2.6-4.4;--band;7.0-7.5;--band;needs(xy-wing)"),
        piped(&["climb", "--seed", "5", "-n", "20", "--where", "er >= 8.4", "--width", "2"], starts()),
    ];
    assert_eq!(
        texts.map(|text| format!("{:016x}", xxh3_64(text.as_bytes()))),
        ["0b97509912ee30ea", "36ec65198c17a350", "eace000360fbdefe"]
    );
}

#[test]
fn what_no_puzzle_can_match_is_refused_at_once() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("--where;er == 1.3", "\"er == 1.3\""),
        ("--where;ep > er", "\"ep > er\""),
        ("--where;status == multiple", "multiple\""),
        ("--where;uses(uniqueness);--no-uniqueness", "with --no-uniqueness"),
        ("--band;easy:1-2;--band;gap:6.3-6.4", "the band \"gap\""),
        ("--where;clues == 26;--symmetry;rotate-90", "numbers of clues"),
        ("--where;clues < 30;--clues;36-40", "numbers of clues"),
    ] {
        let call = format!("generate;--patience;1;{arguments}");
        let message = folder.stderr(2, &call.split(';').collect::<Vec<_>>());
        assert!(message.contains("no puzzle can match") && message.contains(cause), "{message}");
    }
    folder.stderr(2, &["climb", &Generator::new(0).puzzle(0).to_string(), "--patience", "1", "--where", "ed > ep"]);
    folder.stderr(2, &["generate", "--clues", "38-39", "--symmetry", "rotate-90"]);
}

#[test]
fn a_search_without_a_hit_speaks_up_off_a_terminal() {
    let folder = Folder::new();
    let mut child = folder.process(&["generate", "-j", "1", "--where", "clues == 17"]).spawn().unwrap();
    let lines: Vec<_> = BufReader::new(child.stderr.take().unwrap()).lines().take(2).map(Result::unwrap).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(lines[0].contains("still searching") && lines[1].contains("climb --by clues"), "{lines:?}");
}

#[test]
fn a_hopeless_number_of_clues_is_given_up_early_and_points_to_the_flag() {
    let message = Folder::new().stderr(3, &["generate", "--where", "clues >= 36"]);
    assert!(message.contains("last 10,000 puzzles") && message.contains("--clues 36-80"), "{message}");
}

#[test]
fn clues_keep_the_symmetry_and_combine_with_bands() {
    let order = "generate;--clues;30-36;--symmetry;rotate-180;--band;easy:level == easy;--band;3:er > 2.5;--format;csv";
    let table = output(&format!("{order};-j;1"));
    assert_eq!(output(&format!("{order};-j;4")), table);
    assert_eq!(rows(&table).len(), 13);
    for puzzle in column(&table, "puzzle") {
        let pattern = puzzle.chars().map(char::is_numeric);
        assert!(pattern.clone().eq(pattern.clone().rev()) && (30..=36).contains(&pattern.filter(|&it| it).count()));
    }
}

#[test]
fn a_pattern_is_typed_or_read_from_a_file() {
    let folder = Folder::new();
    let heart = "......... .xx...xx. x..x.x..x x...x...x x.x...x.x xx..x..xx ..x...x.. ...x.x... ....x....";
    folder.write("heart.txt", heart.replace(' ', "\r\n"));
    let found = folder.ok(&["generate", "-n", "4", "--pattern", "heart.txt", "-j", "1"]);
    assert_eq!(folder.ok(&["generate", "-n", "4", "--pattern", heart, "-j", "3"]), found);
    assert!(found.lines().all(|puzzle| puzzle.replace(char::is_numeric, "x") == heart.replace(' ', "")));
    assert_eq!(column(&piped(&["canon", "--unique"], found), "status"), ["ok"; 4]);
    assert!(folder.stderr(2, &["generate", "--pattern", "hart.txt"]).contains("neither a file"));
    assert!(folder.stderr(1, &["generate", "--pattern", "heart.txt", "-o", "heart.txt"]).contains("also the input"));
}

#[test]
fn solves_agrees_with_a_ladder_of_those_techniques() {
    let folder = Folder::new();
    folder.ok(&["generate", "-n", "300", "-o", "in.txt"]);
    let finished = |techniques: &str| {
        folder.write("set.toml", format!("format = 1\ntechniques = [{techniques}]\n"));
        column(&folder.ok(&["rate", "in.txt", "--ladder", "set.toml", "--where", "status == ok"]), "puzzle")
    };
    let (basics, mut wing) = (finished("'basics'"), finished("'basics', 'xy-wing'"));
    wing.retain(|puzzle| !basics.contains(puzzle));
    let condition = "solves(basics, xy-wing) and not solves(basics)";
    assert_eq!(column(&folder.ok(&["rate", "in.txt", "--where", condition]), "puzzle"), wing);
    assert!(folder.ok(&["generate", "-n", "3", "--where", condition]).lines().eq(&wing[..3]));
    assert!(folder.stderr(2, &["generate", "--where", "solves(basics, xy-wng)"]).contains("xy-wing"));
}

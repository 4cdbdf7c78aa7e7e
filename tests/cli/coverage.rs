use crate::support::{Folder, Row, column, fixture, rows};

/// A ladder short enough to get stuck, and to rate again for each of its rungs.
const RUNGS: [&str; 12] = [
    "full-house",
    "naked-single",
    "hidden-single",
    "pointing",
    "claiming",
    "naked-pair",
    "hidden-pair",
    "x-wing",
    "xy-wing",
    "unique-rectangle-1",
    "nice-loop",
    "forcing-chain",
];

fn ladder(rungs: &[&str]) -> String {
    format!("format = 1\ntechniques = {rungs:?}\n")
}

/// Every `step`th puzzle below ER 8.4 in `p.txt`, and [`RUNGS`] in `ladder.toml`.
fn folder(step: usize) -> Folder {
    let puzzles = fixture().filter(|[_, er, ..]| er.parse::<f64>().unwrap() < 8.4).step_by(step);
    let folder = Folder::new();
    folder.write("p.txt", puzzles.map(|[puzzle, ..]| format!("{puzzle}\n")).collect::<String>());
    folder.write("ladder.toml", ladder(&RUNGS));
    folder
}

fn cover(folder: &Folder, more: &[&str]) -> String {
    folder.ok(&[&["coverage", "p.txt", "--ladder", "ladder.toml"], more].concat())
}

/// For each puzzle, whether `rate` solves it with these rungs.
fn solved_by(folder: &Folder, rungs: &[&str]) -> Vec<bool> {
    folder.write("changed.toml", ladder(rungs));
    let rated = folder.ok(&["rate", "p.txt", "--scale", "ladder", "--ladder", "changed.toml"]);
    column(&rated, "status").iter().map(|status| status == "ok").collect()
}

/// The lines of the puzzles that the first solves and the second does not.
fn only(first: &[bool], second: &[bool]) -> Vec<String> {
    (0..first.len()).filter(|&index| first[index] && !second[index]).map(|index| (index + 1).to_string()).collect()
}

fn number(row: &Row, name: &str) -> usize {
    row[name].parse().unwrap()
}

#[test]
fn needed_and_necessary_are_what_rating_again_gives() {
    let folder = folder(3);
    cover(&folder, &["--sample", "all", "--set", "singles", "--compare", "pointing", "-o", "out"]);
    let table = rows(&folder.read("out/techniques.csv"));
    let core = &RUNGS[..RUNGS.len() - 1];
    let by_core = solved_by(&folder, core);
    let mut below = vec![false; by_core.len()];
    for (place, row) in table.iter().enumerate() {
        assert_eq!(row["technique"], RUNGS[place]);
        let up_to = solved_by(&folder, &RUNGS[..=place]);
        assert_eq!(number(row, "needed"), only(&up_to, &below).len(), "{row:?}");
        below = up_to;
        let others: Vec<_> = core.iter().copied().filter(|&rung| rung != RUNGS[place]).collect();
        assert_eq!(number(row, "necessary"), only(&by_core, &solved_by(&folder, &others)).len(), "{row:?}");
        let available = number(row, "available");
        assert!(available <= number(row, "applicable") && (place < 3 || available >= number(row, "used")));
        assert!(number(row, "applicable") >= number(row, "used") && number(row, "used") >= number(row, "needed"));
    }
    let above_zero = |name| table.iter().filter(|row| number(row, name) > 0).count();
    assert!(above_zero("needed") >= 7 && above_zero("necessary") >= 2, "{table:?}");
    assert!(table.iter().any(|row| number(row, "applicable") > number(row, "used")));

    let counts =
        rows(&folder.ok(&["rate", "p.txt", "--scale", "ladder", "--ladder", "ladder.toml", "--with", "counts"]));
    let steps: Vec<_> = counts.iter().map(|row| row["pointing"].parse().unwrap_or(0)).collect();
    assert!(below.iter().all(|&solved| solved), "the counts of a stuck puzzle are not in its row");
    assert_eq!(number(&table[3], "steps"), steps.iter().sum::<usize>());
    assert_eq!(number(&table[3], "used"), steps.iter().filter(|&&steps| steps > 0).count());

    let greedy: Vec<_> =
        rows(&folder.read("out/curves.csv")).into_iter().filter(|row| row["order"] == "greedy").collect();
    let mut rungs = RUNGS[..3].to_vec();
    for row in &greedy[1..] {
        rungs.push(&row["technique"]);
        assert_eq!(number(row, "solved"), solved_by(&folder, &rungs).iter().filter(|&&solved| solved).count());
    }
    assert_eq!(greedy[1]["technique"], "nice-loop");
}

#[test]
fn sets_pairs_and_lists_agree_with_rate() {
    let folder = folder(2);
    folder.write("wing.toml", ladder(&["singles", "xy-wing"]));
    let sets = ["--set", "locked=pointing,claiming", "--set", "wing=wing.toml", "--sample", "0"];
    cover(&folder, &[&sets[..], &["-o", "out"]].concat());
    let locked = solved_by(&folder, &["singles", "intersections"]);
    let wing = solved_by(&folder, &["singles", "xy-wing"]);
    let count = |solved: &[bool]| solved.iter().filter(|&&solved| solved).count();
    let table = rows(&folder.read("out/sets.csv"));
    assert_eq!([number(&table[0], "solved"), number(&table[1], "solved")], [count(&locked), count(&wing)]);
    let pair = &rows(&folder.read("out/pairs.csv"))[0];
    assert_eq!(
        [number(pair, "only_set"), number(pair, "only_other")],
        [only(&locked, &wing).len(), only(&wing, &locked).len()]
    );
    assert!(number(pair, "only_set") > 0 && number(pair, "only_other") > 0);
    let stuck = rows(&folder.read("out/stuck.csv"));
    assert_eq!(
        stuck.iter().map(|row| number(row, "puzzles")).sum::<usize>(),
        2 * wing.len() - count(&locked) - count(&wing)
    );

    let listed = cover(&folder, &[&sets[..], &["--list", "only:wing:locked"]].concat());
    assert_eq!(column(&listed, "line"), only(&wing, &locked));
    folder.write("listed.csv", &listed);
    assert_eq!(column(&folder.ok(&["solve", "listed.csv"]), "puzzle"), column(&listed, "puzzle"));
}

#[test]
fn the_rows_for_each_puzzle_join_to_ratings() {
    let folder = folder(5);
    folder.write("p.txt", format!("{}\n{}", ".".repeat(81), folder.read("p.txt")));
    cover(&folder, &["--set", "wing=xy-wing", "--set", "basics", "--sample", "0", "--by-er", "-o", "out"]);
    let joined = rows(&folder.ok(&["rate", "out/by-puzzle.csv", "--keep"]));
    let own = rows(&folder.read("out/by-puzzle.csv"));
    assert_eq!(column(&folder.read("out/by-puzzle.csv"), "line"), column(&folder.ok(&["rate", "p.txt"]), "line"));
    assert_eq!([&own[0]["status"], &own[0]["wing_solved"], &own[0]["basics_left"]], ["multiple", "", ""]);
    let solved: Vec<_> = own.iter().map(|row| row["wing_solved"] == "true").collect();
    assert_eq!(solved, solved_by(&folder, &["singles", "xy-wing"]));
    for row in rows(&folder.read("out/stuck.csv")) {
        let left = own.iter().filter(|own| own[&format!("{}_left", row["set"])] == row["open_cells"]);
        assert_eq!(left.count(), number(&row, "puzzles"));
    }
    let bands = rows(&folder.read("out/by-er.csv"));
    assert_eq!(bands.len(), 16);
    for band in bands {
        let members: Vec<_> = joined.iter().filter(|row| row["er"].starts_with(&band["er_band"][..2])).collect();
        let solved = members.iter().filter(|row| row[&format!("{}_solved", band["set"])] == "true");
        assert_eq!([members.len(), solved.count()], [number(&band, "puzzles"), number(&band, "solved")]);
    }
}

#[test]
fn a_sample_depends_on_the_seed_and_not_on_the_threads() {
    let folder = folder(12);
    let run = |more: &[&str]| {
        let text = cover(
            &folder,
            &[&["--sample", "12", "--compare", "wings", "--list", "sample", "-o", "out"], more].concat(),
        );
        let files = ["sets", "pairs", "techniques", "curves", "subsumption", "listed"];
        (text, files.map(|name| folder.read(&format!("out/{name}.csv"))), folder.read("out/report.html"))
    };
    let first = run(&["-j", "1"]);
    assert!(first.0.contains("a sample of 12") && first.0.contains("–100%)"), "{}", first.0);
    assert_eq!(rows(&first.1[0]).len(), 10);
    assert_eq!(first, run(&["-j", "5"]));
    assert_ne!(
        first.1[5],
        cover(
            &folder,
            &["--sample", "12", "--set", "singles", "--compare", "pointing", "--list", "sample", "--seed", "1"]
        )
    );
}

#[test]
fn subsumption_tells_a_special_case_from_the_general_one() {
    let folder = folder(8);
    let compare = "pointing,x-wing,skyscraper,xy-wing,als-xz,template-delete,forbidding-chain";
    let text =
        cover(&folder, &["--set", "singles", "--compare", compare, "--list", "missed:als-xz:xy-wing", "-o", "out"]);
    let table = rows(&folder.read("out/subsumption.csv"));
    let pair = |a: &str, b: &str| table.iter().find(|row| row["technique"] == a && row["by"] == b).unwrap();
    for (a, b) in [("xy-wing", "als-xz"), ("skyscraper", "template-delete"), ("als-xz", "forbidding-chain")] {
        assert!(number(pair(a, b), "shared") > 0 && pair(a, b)["shared"] == pair(a, b)["eliminations"], "{a} by {b}");
        assert!(number(pair(b, a), "shared") < number(pair(b, a), "eliminations"), "{b} by {a}");
    }
    assert_eq!(rows(&folder.read("out/listed.csv")).len(), number(pair("als-xz", "xy-wing"), "puzzles_missed"));
    assert_eq!(text.matches("holds for all").count(), 2, "{text}");
}

#[test]
fn bad_records_are_counted_and_wrong_calls_refused() {
    let folder = folder(100);
    folder.write("p.txt", format!("{}{}\n", folder.read("p.txt"), ".".repeat(81)));
    let text = cover(&folder, &["--sample", "0"]);
    assert!(text.contains("1 multiple; first at line"), "{text}");
    assert!(cover(&folder, &["--budget", "1"]).contains(" limit"));
    folder.stderr(3, &["coverage", "p.txt", "--sample", "0", "--strict"]);
    for (arguments, complaint) in [
        (&["--set", "a=xwing"][..], "\"x-wing\""),
        (&["--set", "a=fish", "--set", "a=als"], "two sets"),
        (&["--list", "solved:basic"], "\"solved:basics\""),
        (&["--list", "necessary:pointing", "--sample", "0"], "needs a sample"),
    ] {
        assert!(folder.stderr(2, &[&["coverage", "p.txt"], arguments].concat()).contains(complaint), "{arguments:?}");
    }
    folder.write("sets.csv", folder.read("p.txt"));
    assert!(folder.stderr(1, &["coverage", "sets.csv", "-o", "."]).contains("also the input"));
}

#[test]
fn whips_and_braids_solve_what_their_ratings_say() {
    let folder = folder(9);
    let sets = ["--set", "w=whips:3", "--set", "b=braids:2", "--set", "both=basics,whips:3", "--set", "basics"];
    cover(&folder, &[&sets[..], &["--sample", "0", "-o", "out"]].concat());
    let (rated, covered) = (folder.ok(&["rate", "p.txt", "--scale", "w,b"]), folder.read("out/by-puzzle.csv"));
    let solved = |set: &str| Vec::from_iter(column(&covered, &format!("{set}_solved")).iter().map(|it| it == "true"));
    for (scale, longest) in [("w", 3), ("b", 2)] {
        let expected = Vec::from_iter(column(&rated, scale).iter().map(|it| it.parse::<u8>().unwrap() <= longest));
        assert!(solved(scale) == expected && expected.contains(&true) && expected.contains(&false));
    }
    assert!(
        only(&solved("basics"), &solved("both")).is_empty() && !only(&solved("both"), &solved("basics")).is_empty()
    );
    assert!(folder.stderr(2, &["coverage", "p.txt", "--set", "whips"]).contains("whips:4"));
}

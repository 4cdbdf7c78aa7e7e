use crate::support::{Folder, column, piped, rows};

const FIXTURE: &str = include_str!("../data/berthier.tsv");

/// The first puzzle with these values of B, BxB and BxBB.
fn puzzle(ratings: &str) -> &'static str {
    FIXTURE.lines().find_map(|line| line.strip_suffix(ratings)?.strip_suffix('\t')).unwrap()
}

#[test]
fn a_puzzle_too_deep_for_a_scale_has_nothing_there_and_stays_ok() {
    let input = ["0\t0\t0", "4\t0\t0", "\t2\t0", "\t\t2"].map(puzzle).join("\n");
    let out = piped(&["rate", "--scale", "bxbb,b,w,bxb", "--verify", "--strict"], input);
    assert!(out.starts_with("line,puzzle,status,clues,b,w,bxb,bxbb,note\n"), "{out}");
    let ratings = ["b", "w", "bxb", "bxbb"].map(|name| column(&out, name).join(","));
    assert_eq!(ratings, ["0,4,,", "0,4,,", "0,0,2,", "0,0,0,2"]);
}

#[test]
fn a_filter_keeps_what_the_full_ratings_would() {
    let input: String = FIXTURE.lines().skip(1).step_by(2).map(|line| format!("{}\n", &line[..81])).collect();
    let all = rows(&piped(&["rate", "--scale", "b,bxb"], input.clone()));
    type Plain = fn(Option<u8>, Option<u8>) -> bool;
    let filters: [(_, Plain); 4] = [
        ("b < 3", |b, _| b.is_some_and(|b| b < 3)),
        ("b == 4 or empty(b)", |b, _| b.is_none_or(|b| b == 4)),
        ("b <= 1 or bxb == 1", |b, bxb| b.is_some_and(|b| b <= 1) || bxb == Some(1)),
        ("not bxb <= 1", |_, bxb| bxb.is_some_and(|bxb| bxb > 1)),
    ];
    for (filter, matches) in filters {
        let expected = all.iter().filter(|row| matches(row["b"].parse().ok(), row["bxb"].parse().ok()));
        let expected: Vec<_> = expected.map(|row| row["line"].clone()).collect();
        assert!(!expected.is_empty(), "{filter}");
        assert_eq!(column(&piped(&["rate", "--where", filter], input.clone()), "line"), expected, "{filter}");
    }
}

#[test]
fn limits_end_the_work() {
    for (scale, ratings) in [("b", "20\t0\t0"), ("w", "20\t0\t0"), ("bxb", "\t2\t0"), ("bxbb", "\t\t2")] {
        for limit in ["--budget=100", "--timeout=0.000001"] {
            let out = piped(&["rate", "--scale", scale, limit], puzzle(ratings));
            assert_eq!([column(&out, "status").concat(), column(&out, scale).concat()], ["limit", ""], "{out}");
        }
    }
}

#[test]
fn a_path_goes_from_position_to_position_and_its_longest_proof_is_the_rating() {
    for (scale, technique) in [("b", "braid"), ("w", "whip")] {
        let out = Folder::new().ok(&["explain", "--scale", scale, "--verify", "--json", puzzle("5\t0\t0")]);
        let path: serde_json::Value = serde_json::from_str(&out).unwrap();
        let steps = path["steps"].as_array().unwrap();
        let mut longest = 0;
        for (step, next) in steps.iter().zip(&steps[1..]).filter(|(step, _)| step["technique"] == technique) {
            let (proof, removed) = (step["proof"].as_str().unwrap(), step["eliminations"].as_array().unwrap().len());
            assert_eq!(proof.lines().count(), removed, "{proof}");
            assert!(proof.lines().all(|line| step["length"] == line.split(" - ").count() && line.ends_with(" .}")));
            let digits = |step: &serde_json::Value| step["candidates"].to_string().matches(char::is_numeric).count();
            assert_eq!(digits(step) - digits(next), removed);
            longest = longest.max(step["length"].as_u64().unwrap());
        }
        assert_eq!(path[scale], longest);
        assert!(longest >= 5 && !path["grid"].as_str().unwrap().contains('.'));
    }
}

#[test]
fn a_puzzle_too_deep_has_no_path() {
    let out = Folder::new().ok(&["explain", "--scale", "b", "--grids", "none", puzzle("\t2\t0")]);
    assert!(out.ends_with("stuck: the puzzle is too deep to have a rating on this scale\n"), "{out}");
}

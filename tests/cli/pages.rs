//! What can be told of the pages without a browser. `scripts/check-pages` opens them in one.

use crate::support::{Folder, easy_puzzles, fixture};

const MARKUP: &str = "<script>alert('&')";

fn assert_sound(page: &str) {
    assert!(page.starts_with("<!doctype html>"));
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href=\"http"));
    assert!(!page.contains("NaN"));
}

#[test]
fn names_from_users_stay_text() {
    let folder = Folder::new();
    folder.write("p.txt", easy_puzzles(8));
    folder.write("l.toml", format!("format = 1\nname = \"{MARKUP}\"\ntechniques = [\"basics\"]\n"));
    let set = format!("+{MARKUP}=wings");
    folder.ok(&[
        "coverage",
        "p.txt",
        "--ladder",
        "l.toml",
        "--set",
        &set,
        "--set",
        "als",
        "--compare",
        "wings",
        "-o",
        "c",
    ]);
    folder.ok(&["profile", "p.txt", "--scale", "ladder", "--ladder", "l.toml", "-o", "p"]);
    folder.ok(&["explain", "p.txt", "--ladder", "l.toml", "-o", "path.html"]);
    folder.write("r.csv", format!("line,status,er,se_rule,level\n1,ok,1.2,{MARKUP},{MARKUP}\n"));
    folder.ok(&["stats", "r.csv", "-o", "stats.html"]);
    for name in ["c/report.html", "p/report.html", "path.html", "stats.html"] {
        let page = folder.read(name);
        assert_sound(&page);
        assert!(page.contains("&#60;script&#62;alert"), "{name}");
    }
    assert!(folder.read("c/sets.csv").contains("\n'+<script>"));
}

#[test]
fn a_breakdown_leads_with_its_extremes() {
    let folder = Folder::new();
    folder.write("r.csv", "line,status,er,source\n1,ok,7.0,mine\n2,ok,1.5,yours\n3,ok,8.0,mine\n");
    let page = folder.ok(&["stats", "r.csv", "--by", "source", "--html"]);
    assert!(page.contains("<p class=\"lead\">Mean ER ranges from 1.50 (yours) to 7.50 (mine).</p>"), "{page}");
}

#[test]
fn only_forcing_steps_have_arrowheads() {
    let folder = Folder::new();
    let [puzzle, ..] = fixture().find(|[_, er, ..]| *er == "7.2").unwrap();
    for (technique, has_arrows) in [("forcing-net", true), ("forbidding-chain", false)] {
        folder.write("l.toml", format!("format = 1\ntechniques = [\"singles\", \"{technique}\"]\n"));
        let page = folder.ok(&["explain", puzzle, "--ladder", "l.toml", "--html"]);
        for class in ["strong", "weak"] {
            let [links, heads] =
                ["", "head "].map(|head| page.matches(&format!("<path class=\"{head}{class}\"")).count());
            assert!(links > 0 && heads == if has_arrows { links } else { 0 }, "{technique}: {links} {heads}");
        }
    }
}

#[test]
fn a_path_has_a_board_for_each_step_with_its_links() {
    let [puzzle, ..] = fixture().find(|[_, er, ..]| *er == "7.2").unwrap();
    for scale in ["ladder", "se"] {
        let explain = |format| Folder::new().ok(&["explain", puzzle, "--scale", scale, format]);
        let (page, json) = (explain("--html"), explain("--json"));
        assert_sound(&page);
        assert_eq!(page.matches("<svg").count(), json.matches("\"technique\"").count() + 1);
        for part in
            ["<path class=\"strong\"", "<path class=\"weak\"", "<circle class=\"removed\"", "<circle class=\"placed\""]
        {
            assert!(page.contains(part), "{scale}: {part}");
        }
    }
}

use crate::support::{Folder, column, easy_puzzles, fixture, piped, rows};

const MODEL: &str = "format = 1\n[seconds]\ncells = 1\nsearch = 10\nstalled = 100000\ntechnique = 0\n";

#[test]
fn the_typical_time_rises_from_band_to_band_of_er() {
    let medians = [(1.0, 1.5), (1.7, 2.3), (2.5, 6.9), (7.0, 7.9), (8.0, 8.9), (9.0, 9.1)].map(|(low, high)| {
        let band: Vec<_> = fixture().filter(|[_, er, ..]| (low..=high).contains(&er.parse::<f64>().unwrap())).collect();
        let input: String = band.iter().step_by(band.len().div_ceil(15)).map(|row| format!("{}\n", row[0])).collect();
        let out = piped(&["rate", "--scale", "human"], input);
        let mut seconds: Vec<u64> = column(&out, "human_seconds").iter().map(|it| it.parse().unwrap()).collect();
        seconds.sort_unstable();
        seconds[seconds.len() / 2]
    });
    assert!(medians.is_sorted_by(|easier, harder| easier < harder), "{medians:?}");
}

#[test]
fn a_model_sets_the_times_and_belongs_to_the_run() {
    let folder = Folder::new();
    folder.write("model.toml", MODEL);
    folder.write("puzzles.txt", easy_puzzles(20));
    folder.ok(&["rate", "puzzles.txt", "--human-model", "model.toml", "-o", "out.csv", "--resume"]);
    let rated = rows(&folder.read("out.csv"));
    assert_eq!(rated.len(), 20);
    for row in rated {
        let [seconds, clues, search, stalled] =
            ["human_seconds", "clues", "human_search", "human_stalled"].map(|name| row[name].parse::<u64>().unwrap());
        assert_eq!(seconds, 81 - clues + 10 * search + 100_000 * stalled);
    }
    let refusal = folder.stderr(1, &["rate", "puzzles.txt", "--scale", "human", "-o", "out.csv", "--resume"]);
    assert!(refusal.contains("human-model"), "{refusal}");

    let made = folder.ok(&["generate", "--count=2", "--human-model=model.toml", "--where", "human_seconds > 100000"]);
    assert!(!column(&piped(&["rate", "--scale", "depth"], made), "depth").contains(&"0".into()));
}

#[test]
fn a_bad_model_is_refused_and_a_good_one_is_not_overwritten() {
    let folder = Folder::new();
    folder.write("model.toml", MODEL);
    folder.write("bad.toml", MODEL.replace("search", "serach"));
    assert!(folder.stderr(2, &["rate", "--demo", "--human-model", "bad.toml"]).contains("bad.toml: line 4"));
    assert!(folder.stderr(1, &["rate", "--demo", "--human-model", "absent.toml"]).contains("absent.toml"));
    folder.stderr(1, &["rate", "--demo", "--human-model", "model.toml", "--format", "csv", "-o", "model.toml"]);
    assert_eq!(folder.read("model.toml"), MODEL);
}

#[test]
fn without_er_there_is_no_time() {
    let hard = fixture().find(|[_, er, ..]| *er == "7.2").unwrap()[0];
    let out = piped(&["rate", "--scale", "human", "--max-er", "3"], hard);
    assert_eq!([column(&out, "status").concat(), column(&out, "human_seconds").concat()], ["limit", ""]);
}

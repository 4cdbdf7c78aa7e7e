use crate::support::{Folder, column};

/// The text between each `open` and the next `<`.
fn texts<'a>(html: &'a str, open: &str) -> Vec<&'a str> {
    html.split(open).skip(1).map(|rest| rest.split('<').next().unwrap()).collect()
}

/// Each picture as 81 cells.
fn grids(html: &str) -> Vec<String> {
    let grid = |figure: &str| {
        let mut cells = ['.'; 81];
        for text in texts(figure, "<text x=") {
            let numbers: Vec<usize> = text.split(|c: char| !c.is_numeric()).filter_map(|it| it.parse().ok()).collect();
            cells[numbers[1] / 12 * 9 + numbers[0] / 12] = text.chars().last().unwrap();
        }
        String::from_iter(cells)
    };
    html.split("<figure>").skip(1).map(grid).collect()
}

#[test]
fn a_book_has_chapters_in_the_order_of_the_bands_and_solutions_at_the_back() {
    let folder = Folder::new();
    let order = ["generate", "--band", "rare:5:4.2", "--band", "common:8:er < 2", "--with", "solution"];
    let table = crate::support::rows(&folder.ok(&order));
    let rows: Vec<_> =
        ["rare", "common"].iter().flat_map(|band| table.iter().filter(|row| row["band"] == *band)).collect();
    assert_eq!(table[0]["band"], "common");
    folder.ok(&[&order[..], &["-o", "book.html"]].concat());
    let book = folder.read("book.html");
    assert_eq!(texts(&book, "<h2>"), ["rare", "rare", "common", "common", "Solutions", "Solutions"]);
    let expected = ["puzzle", "solution"].iter().flat_map(|&name| rows.iter().map(move |row| row[name].clone()));
    assert_eq!(grids(&book), expected.collect::<Vec<_>>());
    assert!(texts(&book, "<b>").into_iter().eq((1..=13).chain(1..=13).map(|number| number.to_string())));
    assert_eq!(texts(&book, "<span>")[0], "ER 4.2");

    let dense = folder.ok(&[&order[..], &["--format", "html", "--per-page", "6"]].concat());
    assert_eq!(texts(&dense, "<h2>"), ["rare", "common", "common", "Solutions", "Solutions"]);
    assert!(folder.stderr(2, &["generate", "-n", "100001", "-o", "book.html"]).contains("at most"));
    assert_eq!(folder.read("book.html"), book);
}

#[test]
fn a_list_of_ones_own_becomes_a_book_in_which_names_stay_text() {
    let folder = Folder::new();
    let puzzles: Vec<_> = column(&folder.ok(&["generate", "-n", "2", "--format", "csv"]), "puzzle");
    folder.write("in.csv", format!("band,puzzle\n<i>&,{}\nb,{:.<81}\nb,{}\n", puzzles[0], "1", puzzles[1]));
    folder.ok(&["rate", "in.csv", "--keep", "--scale", "ladder", "--title", "</title>", "-o", "book.html"]);
    let book = folder.read("book.html");
    assert_eq!(texts(&book, "<h2>"), ["&lt;i>&amp;", "b", "Solutions", "Records left out"]);
    assert_eq!((texts(&book, "<h1>"), &grids(&book)[..2]), (vec!["&lt;/title>"], &puzzles[..]));
    assert!(
        texts(&book, "<li>")[0].starts_with("line 3: more than one") && texts(&book, "<span>")[0].starts_with("level ")
    );
    folder.stderr(2, &["rate", "in.csv", "--resume", "-o", "book.html"]);
}

#[test]
fn text_is_chosen_only_by_the_flag() {
    let folder = Folder::new();
    let puzzles = folder.ok(&["generate", "-n", "3"]);
    folder.write("in.txt", puzzles.replace('.', "0").repeat(2));
    assert_eq!(folder.ok(&["rate", "in.txt", "--format", "text"]), puzzles.repeat(2));
    assert_eq!(folder.ok(&["canon", "in.txt", "--unique", "--format", "text"]), puzzles);
    let forms = column(&folder.ok(&["canon", "in.txt"]), "canonical");
    assert!(folder.ok(&["canon", "in.txt", "--format", "text"]).lines().eq(forms));
    folder.ok(&["rate", "in.txt", "-o", "out.txt"]);
    assert!(folder.read("out.txt").starts_with("line,puzzle,"));
}

//! The Sudoku Explainer scale by band of ER, solver included: `cargo bench --bench se`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use sudorate::{Puzzle, Rater, SeRating};

fn main() {
    divan::main();
}

fn puzzles_in(band: &str) -> Vec<Puzzle> {
    let rating = |text: &str| text.parse::<SeRating>().unwrap();
    let (low, high) = band.split_once('-').unwrap();
    let rows =
        include_str!("../tests/data/se-ratings.tsv").lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.filter(|row| (rating(low)..=rating(high)).contains(&rating(row[1])))
        .map(|row| row[0].parse().unwrap())
        .collect()
}

fn rate_all(bencher: Bencher, band: &str, mut rater: Rater) {
    let puzzles = puzzles_in(band);
    bencher.counter(ItemsCount::new(puzzles.len())).bench_local(|| {
        for puzzle in &puzzles {
            black_box(rater.rate(puzzle));
        }
    });
}

#[divan::bench(max_time = 1, args = ["1.0-2.3", "2.5-4.4", "4.5-6.2", "6.5-7.5", "7.6-8.4", "8.5-9.2", "9.3-10.6"])]
fn fast(bencher: Bencher, band: &str) {
    rate_all(bencher, band, Rater::builder().build());
}

/// Verification walks the plain path as well, so the difference is what the shortcuts save.
#[divan::bench(max_time = 1, args = ["1.0-2.3", "2.5-4.4", "4.5-6.2", "6.5-7.5", "7.6-8.4"])]
fn fast_and_plain(bencher: Bencher, band: &str) {
    rate_all(bencher, band, Rater::builder().verify(true).build());
}

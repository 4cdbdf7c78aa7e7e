//! The ladder scale, and what the template gate saves: `cargo bench --bench ladder`.

use std::sync::LazyLock;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use sudorate::{Generator, Ladder, Puzzle, Rater};

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Generator::new(1).puzzles(0..1000).collect());

fn main() {
    divan::main();
}

/// Rates on the ladder that `keys` describe, with the gate on or off. The steps are the same either way.
fn rate(bencher: Bencher, keys: &str, puzzles: &[Puzzle], gate: bool) {
    let ladder = Ladder::from_toml(&format!("format = 1\n{keys}\noptions.templates.gate = {gate}")).unwrap();
    let mut rater = Rater::builder().ladder(ladder).build();
    bencher.counter(ItemsCount::new(puzzles.len())).bench_local(|| {
        for puzzle in puzzles {
            black_box(rater.rate(puzzle));
        }
    });
}

#[divan::bench(args = [true, false], max_time = 2)]
fn classic_with_gate(bencher: Bencher, gate: bool) {
    rate(bencher, "base = 'classic'", &PUZZLES, gate);
}

#[divan::bench(args = [true, false], max_time = 2)]
fn full_with_gate(bencher: Bencher, gate: bool) {
    rate(bencher, "base = 'full'", &PUZZLES, gate);
}

/// Every gated pattern, up to the finned mutant leviathan.
#[divan::bench(args = [true, false], max_time = 2)]
fn all_fish_with_gate(bencher: Bencher, gate: bool) {
    rate(bencher, "techniques = ['basics', 'single-digit', 'fish']", &PUZZLES[..100], gate);
}

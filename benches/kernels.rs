//! The solver, the generator, the depth scale and the canonical form: `cargo bench --bench kernels`.

use std::sync::LazyLock;

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use sudorate::{Generator, Puzzle, Rater, Scale, Symmetry};

static ORDINARY: LazyLock<Vec<Puzzle>> = LazyLock::new(|| Generator::new(1).puzzles(0..2000).collect());

fn main() {
    divan::main();
}

/// Enough different puzzles that the processor cannot learn their branches.
fn each<T>(bencher: Bencher, puzzles: &[Puzzle], mut work: impl FnMut(&Puzzle) -> T) {
    bencher.counter(ItemsCount::new(puzzles.len())).bench_local(|| {
        for puzzle in puzzles {
            black_box(work(puzzle));
        }
    });
}

fn depth_rater() -> Rater {
    Rater::builder().scale(Scale::Depth).build()
}

/// A rater stops after the solver on a grid without exactly one solution, so these time the solver alone.
#[divan::bench_group(max_time = 1)]
mod solver {
    use super::*;

    #[divan::bench]
    fn a_given_short(bencher: Bencher) {
        let blank_first = |puzzle: &Puzzle| puzzle.to_string().replacen(char::is_numeric, ".", 1).parse().unwrap();
        let mut rater = depth_rater();
        each(bencher, &ORDINARY.iter().map(blank_first).collect::<Vec<_>>(), |puzzle| rater.rate(puzzle));
    }

    #[divan::bench]
    fn empty_grid(bencher: Bencher) {
        let mut rater = depth_rater();
        each(bencher, &[".".repeat(81).parse().unwrap()], |puzzle| rater.rate(puzzle));
    }

    /// Three digits need the same two cells.
    #[divan::bench]
    fn hidden_contradiction(bencher: Bencher) {
        let grid = "...123......................1........2........3.........1........2........3......";
        let mut rater = depth_rater();
        each(bencher, &[grid.parse().unwrap()], |puzzle| rater.rate(puzzle));
    }
}

#[divan::bench_group(max_time = 1)]
mod generator {
    use super::*;

    #[divan::bench(args = [Symmetry::None, Symmetry::Rotate180], counters = [ItemsCount::new(512_u32)])]
    fn in_bulk(symmetry: Symmetry) {
        Generator::new(2).with_symmetry(symmetry).puzzles(0..512).for_each(divan::black_box_drop);
    }

    #[divan::bench(counters = [ItemsCount::new(128_u32)])]
    fn one_by_one() {
        (0..128).map(|index| Generator::new(2).puzzle(index)).for_each(divan::black_box_drop);
    }
}

/// These include the solver.
#[divan::bench_group(max_time = 1)]
mod depth {
    use super::*;

    #[divan::bench]
    fn ordinary(bencher: Bencher) {
        let mut rater = depth_rater();
        each(bencher, &ORDINARY, |puzzle| rater.rate(puzzle));
    }

    #[divan::bench]
    fn depth_two(bencher: Bencher) {
        let puzzles = [
            ".......698.....3...793......964...7.....1.8..5.........4.7...3.1...25.........2..",
            "..7.....98...1.7...3.9...6..9.4..3..5.....8....6..2.....47....3.6..2....1....5...",
            ".7.....698.....3....93...4..6.4...7......81..5.........9.6....31...2.........52..",
        ];
        let mut rater = depth_rater();
        each(bencher, &puzzles.map(|text| text.parse().unwrap()), |puzzle| rater.rate(puzzle));
    }
}

#[divan::bench_group(max_time = 1)]
mod canonical {
    use super::*;

    #[divan::bench]
    fn ordinary(bencher: Bencher) {
        each(bencher, &ORDINARY, Puzzle::canonical);
    }

    #[divan::bench]
    fn completed(bencher: Bencher) {
        let mut rater = depth_rater();
        let solve = |puzzle| rater.rate(puzzle).solution().unwrap().to_string().parse().unwrap();
        each(bencher, &ORDINARY[..200].iter().map(solve).collect::<Vec<_>>(), Puzzle::canonical);
    }

    #[divan::bench]
    fn with_a_clash(bencher: Bencher) {
        let spoil = |puzzle: &Puzzle| format!("11{}", &puzzle.to_string()[2..]).parse().unwrap();
        each(bencher, &ORDINARY[..20].iter().map(spoil).collect::<Vec<_>>(), Puzzle::canonical);
    }
}

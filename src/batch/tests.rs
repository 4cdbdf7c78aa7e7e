use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::*;

/// Writes each item's number, after `before` has had its say.
struct Numbers<F> {
    before: F,
    done: AtomicU64,
}

fn numbers<F: Fn(u64, u64, &AtomicBool) -> Option<Flow> + Sync>(before: F) -> Numbers<F> {
    Numbers { before, done: AtomicU64::new(0) }
}

/// `before` is given the item, the number of items done and the cancel flag, and is asked until it answers.
impl<F: Fn(u64, u64, &AtomicBool) -> Option<Flow> + Sync> Work for Numbers<F> {
    type Chunk = Range<u64>;
    type Worker = Arc<AtomicBool>;
    type Tally = ();

    fn worker(&self, cancel: &Arc<AtomicBool>) -> Self::Worker {
        Arc::clone(cancel)
    }

    fn item(&self, cancel: &mut Self::Worker, chunk: &Range<u64>, index: usize, out: &mut Piece<()>) -> Flow {
        let number = chunk.start + index as u64;
        out.bytes.extend(number.to_le_bytes());
        let began = Instant::now();
        loop {
            if let Some(flow) = (self.before)(number, self.done.load(Ordering::Relaxed), cancel) {
                self.done.fetch_add(1, Ordering::Relaxed);
                return flow;
            }
            assert!(began.elapsed() < Duration::from_secs(60), "item {number} waited in vain");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn fault(&self, _: &Range<u64>, _: usize, message: &str, out: &mut Piece<()>) {
        assert_eq!(message, "unlucky");
        out.bytes.extend(u64::MAX.to_le_bytes());
    }
}

fn chunks(count: u64, size: u64) -> impl Iterator<Item = Result<Range<u64>, Error>> {
    (0..count).map(move |chunk| Ok(chunk * size..(chunk + 1) * size))
}

fn threads(count: usize) -> Options {
    Options { threads: NonZeroUsize::new(count), ..Options::default() }
}

fn collect(
    work: &impl Work<Chunk = Range<u64>, Tally = ()>,
    chunks: impl Iterator<Item = Result<Range<u64>, Error>> + Send + 'static,
    options: &Options,
) -> (Vec<u64>, Result<End, Error>) {
    let mut seen = Vec::new();
    let end = run(work, chunks, options, |event| {
        if let Event::Piece(bytes, ()) = event {
            seen.extend(bytes.as_chunks().0.iter().map(|&number| u64::from_le_bytes(number)));
        }
        Ok(ControlFlow::Continue(()))
    });
    (seen, end)
}

#[test]
fn keeps_order_at_any_thread_count_and_window() {
    for (count, window) in [(1, DEFAULT_WINDOW), (2, 0), (7, 4096), (7, DEFAULT_WINDOW)] {
        let work = numbers(|number, _, _| Some(if number % 97 == 0 { Flow::Cut } else { Flow::Done }));
        let (seen, end) = collect(&work, chunks(40, 333), &Options { window, ..threads(count) });
        assert!(seen.into_iter().eq(0..40 * 333));
        assert_eq!(end.unwrap(), End::Finished);
    }
}

#[test]
fn a_slow_item_holds_up_none_of_its_neighbours() {
    let work = numbers(|number, done, _| (number != 3 || done == 999).then_some(Flow::Done));
    assert!(collect(&work, chunks(1, 1000), &threads(2)).0.into_iter().eq(0..1000));
}

#[test]
fn the_window_bounds_the_work_done_behind_a_slow_item() {
    let (began, most_ahead) = (Instant::now(), AtomicU64::new(0));
    let work = numbers(|number, done, _| {
        if number == 0 {
            most_ahead.store(done, Ordering::Relaxed);
        }
        (number != 0 || began.elapsed() > Duration::from_millis(200)).then_some(Flow::Done)
    });
    let (seen, _) = collect(&work, chunks(1000, 100), &Options { window: 8000, ..threads(2) });
    assert_eq!(seen.len(), 100_000);
    assert!(most_ahead.load(Ordering::Relaxed) <= 1100);
}

#[test]
fn a_panic_costs_one_item() {
    let work = numbers(|number, _, _| if number == 5 { panic!("unlucky") } else { Some(Flow::Done) });
    assert_eq!(collect(&work, chunks(2, 4), &threads(2)).0, [0, 1, 2, 3, 4, u64::MAX, 6, 7]);
}

#[test]
fn a_read_error_comes_after_everything_before_it() {
    let input = chunks(3, 50).chain([Err(Error::new(ErrorKind::Io, "gone"))]);
    let (seen, end) = collect(&numbers(|_, _, _| Some(Flow::Done)), input, &threads(3));
    assert_eq!((seen.len(), end.unwrap_err().to_string().as_str()), (150, "gone"));
}

#[test]
fn an_interrupt_hands_over_the_finished_prefix() {
    let interrupt = Arc::new(AtomicBool::new(false));
    let work = numbers(|number, done, cancel| {
        if number != 60 {
            return Some(Flow::Done);
        }
        interrupt.store(done == 99, Ordering::Relaxed);
        cancel.load(Ordering::Relaxed).then_some(Flow::Cancelled)
    });
    let (seen, end) =
        collect(&work, chunks(1, 100), &Options { interrupt: Some(Arc::clone(&interrupt)), ..threads(2) });
    assert!(seen.into_iter().eq(0..60));
    assert_eq!(end.unwrap(), End::Interrupted);
}

#[test]
fn unordered_output_holds_every_item_once() {
    let work = numbers(|number, done, _| (number != 0 || done == 199).then_some(Flow::Done));
    let (mut seen, _) = collect(&work, chunks(2, 100), &Options { ordered: false, ..threads(2) });
    assert_ne!(seen[0], 0);
    seen.sort_unstable();
    assert!(seen.into_iter().eq(0..200));
}

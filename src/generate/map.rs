//! An ordered parallel map over a list, for work that comes in rounds.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::order::fault;
use crate::base::error::Error;
use crate::batch::{self, End, Event, Flow, Piece, Work};
use crate::rater::Cancelled;

struct ListWork<'a, T, M, F> {
    items: &'a [T],
    make_worker: M,
    work: F,
}

impl<T, W, R, M, F> Work for ListWork<'_, T, M, F>
where
    T: Sync,
    W: Send,
    R: Send,
    M: Fn(&Arc<AtomicBool>) -> W + Sync,
    F: Fn(&mut W, &T) -> Result<R, Cancelled> + Sync,
{
    /// The whole list.
    type Chunk = std::ops::Range<u64>;
    type Worker = W;
    type Tally = Vec<(usize, Result<R, Error>)>;

    fn worker(&self, cancel: &Arc<AtomicBool>) -> W {
        (self.make_worker)(cancel)
    }

    fn item(&self, worker: &mut W, _: &Self::Chunk, index: usize, out: &mut Piece<Self::Tally>) -> Flow {
        let Ok(result) = (self.work)(worker, &self.items[index]) else { return Flow::Cancelled };
        out.tally.push((index, Ok(result)));
        Flow::Done
    }

    fn fault(&self, _: &Self::Chunk, index: usize, message: &str, out: &mut Piece<Self::Tally>) {
        out.tally.push((index, Err(fault(message))));
    }
}

/// Hands `consume` each item with its result, in order, and `None` from time to time.
pub(super) fn map<T: Sync, W: Send, R: Send>(
    items: &[T],
    options: &batch::Options,
    make_worker: impl Fn(&Arc<AtomicBool>) -> W + Sync,
    work: impl Fn(&mut W, &T) -> Result<R, Cancelled> + Sync,
    mut consume: impl FnMut(Option<(&T, R)>) -> Result<ControlFlow<()>, Error>,
) -> Result<End, Error> {
    let whole = std::iter::once(Ok(0..items.len() as u64));
    batch::run(&ListWork { items, make_worker, work }, whole, options, |event| {
        let Event::Piece(_, results) = event else { return consume(None) };
        for (index, result) in results {
            if consume(Some((&items[index], result?)))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

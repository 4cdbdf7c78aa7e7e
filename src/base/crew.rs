//! Spreads the searches of one step over idle workers. Each result has its own place, so the order of work is free.

use std::sync::{Mutex, PoisonError};

use crate::base::meter::{Meter, Stop};

/// The buffers of each thread that takes part.
#[derive(Default)]
pub(crate) struct Crew<T> {
    members: Vec<T>,
}

impl<T: Default + Send> Crew<T> {
    /// Does every job. Other threads join in only if this one belongs to a rayon pool and the meter can be forked.
    pub(crate) fn run<J: Send>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        meter: &mut Meter,
        work: impl Fn(&mut T, J, &mut Meter) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let shared = rayon::current_thread_index().is_some() && meter.fork().is_some();
        let helpers = if shared { rayon::current_num_threads().min(MOST_THREADS) - 1 } else { 0 };
        if self.members.len() <= helpers {
            self.members.resize_with(helpers + 1, T::default);
        }
        let (jobs, outcome) = (Mutex::new(jobs), Mutex::new(Ok(())));
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let toil = |member: &mut T, meter: &mut Meter| {
            if let Err(stop) = std::iter::from_fn(next).try_for_each(|job| work(member, job, meter)) {
                *outcome.lock().unwrap_or_else(PoisonError::into_inner) = Err(stop);
            }
        };
        let (own, others) = self.members.split_at_mut(1);
        if helpers == 0 {
            toil(&mut own[0], meter);
        } else {
            rayon::in_place_scope(|scope| {
                for (member, mut meter) in others.iter_mut().zip(std::iter::from_fn(|| meter.fork())).take(helpers) {
                    scope.spawn(move |_| toil(member, &mut meter));
                }
                toil(&mut own[0], meter);
            });
        }
        outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A step has a few hundred searches, and every member costs memory for each puzzle under way.
const MOST_THREADS: usize = 16;

//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// The flag that a signal sets. Until the first call, a signal ends the process at once.
///
/// A second signal does no more than the first, because `timeout` and job schedulers send theirs twice.
pub(super) fn interrupt_flag() -> Arc<AtomicBool> {
    Arc::clone(INTERRUPT.get_or_init(|| {
        let flag = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            // If this fails the signal keeps its default action, which a run survives as it does `kill -9`.
            signal_hook::flag::register(signal, Arc::clone(&flag)).ok();
        }
        #[cfg(unix)]
        unix::register(&flag);
        flag
    }))
}

pub(super) fn interrupted() -> bool {
    INTERRUPT.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

#[cfg(unix)]
mod unix {
    use signal_hook::consts::{SIGALRM, SIGXFSZ};

    use super::*;

    pub(super) fn register(interrupt: &Arc<AtomicBool>) {
        // Past a file size limit, let the write fail and be reported, as on a full disk.
        signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();

        // A run that is blocked, as on a pipe that nobody drains, never sees the flag. An alarm ends it a second later.
        let status = super::super::EXIT_INTERRUPTED.into();
        signal_hook::flag::register_conditional_shutdown(SIGALRM, status, Arc::clone(interrupt)).ok();
        for signal in [SIGINT, SIGTERM] {
            let armed = AtomicBool::new(false);
            let arm = move || {
                if !armed.swap(true, Ordering::Relaxed) {
                    // SAFETY: `alarm` has no preconditions.
                    unsafe { libc::alarm(1) };
                }
            };
            // SAFETY: the handler uses an atomic and `alarm`, which are both async-signal-safe.
            unsafe { signal_hook::low_level::register(signal, arm) }.ok();
        }
    }
}

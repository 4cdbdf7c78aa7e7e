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
        {
            // Past a file size limit, let the write fail and be reported, as on a full disk.
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
            start_watchdog().ok();
        }
        flag
    }))
}

pub(super) fn interrupted() -> bool {
    INTERRUPT.get().is_some_and(|flag| flag.load(Ordering::Relaxed))
}

/// A run that is blocked, as on a pipe that nobody drains, never sees the flag. This ends it a second after the signal.
#[cfg(unix)]
fn start_watchdog() -> std::io::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        signals.forever().next();
        std::thread::sleep(std::time::Duration::from_secs(1));
        signal_hook::low_level::exit(super::EXIT_INTERRUPTED.into())
    };
    std::thread::Builder::new().name("watchdog".into()).spawn(watch).map(drop)
}

//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static INTERRUPT: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// Past a file size limit, lets the write fail and be reported, as on a full disk.
pub(super) fn survive_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).ok();
}

/// The flag that a signal sets. Until the first call, a signal ends the process at once.
///
/// A second signal does no more than the first, because `timeout` and job schedulers send theirs twice.
pub(super) fn interrupt_flag() -> Arc<AtomicBool> {
    Arc::clone(INTERRUPT.get_or_init(|| {
        let (flag, signals) = (Arc::default(), vec![SIGINT, SIGTERM]);
        #[cfg(unix)]
        let signals = unix::watch(signals);
        for signal in signals {
            // If this fails the signal keeps its default action, which a run survives as it does `kill -9`.
            signal_hook::flag::register(signal, Arc::clone(&flag)).ok();
        }
        flag
    }))
}

/// Call it last: where the signal must be seen to have killed the process, it does not return.
pub(super) fn end_if_interrupted() -> bool {
    let interrupted = INTERRUPT.get().is_some_and(|flag| flag.load(Ordering::Relaxed));
    #[cfg(unix)]
    if interrupted {
        unix::die_if_due();
    }
    interrupted
}

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::io::IsTerminal;
    use std::time::Duration;

    use nix::libc;
    use signal_hook::consts::SIGHUP;
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;
    use signal_hook::low_level;

    use super::*;

    /// The signal to die by after cleaning up, if any. It is set when the first one comes.
    static FATAL: OnceLock<Option<c_int>> = OnceLock::new();

    /// Returns the signals, with SIGHUP unless `nohup` has turned it off.
    ///
    /// A run that is blocked, as on a pipe that nobody drains, never sees the flag. A thread ends it a second later.
    pub(super) fn watch(mut signals: Vec<c_int>) -> Vec<c_int> {
        signals.extend((!is_ignored(SIGHUP)).then_some(SIGHUP));
        let watchdog = SignalsInfo::<WithRawSiginfo>::new(&signals).and_then(|mut arrivals| {
            std::thread::Builder::new().name("watchdog".into()).spawn(move || {
                FATAL.get_or_init(|| arrivals.forever().next().filter(is_fatal).map(|arrival| arrival.si_signo));
                std::thread::sleep(Duration::from_secs(1));
                die_if_due();
                low_level::exit(crate::cli::EXIT_INTERRUPTED.into())
            })
        });
        if watchdog.is_err() {
            FATAL.set(None).ok();
        }
        signals
    }

    pub(super) fn die_if_due() {
        if let Some(signal) = *FATAL.wait() {
            low_level::emulate_default_handler(signal).ok();
        }
    }

    /// A shell stops its loop at Ctrl-C only if the child died by that signal.
    fn is_fatal(arrival: &libc::siginfo_t) -> bool {
        // Linux tells a key from `kill`, wherever the streams lead.
        #[cfg(target_os = "linux")]
        let is_typed = arrival.si_code == libc::SI_KERNEL;
        #[cfg(not(target_os = "linux"))]
        let is_typed = std::io::stdin().is_terminal();
        arrival.si_signo == SIGHUP || (arrival.si_signo == SIGINT && (is_typed || std::io::stderr().is_terminal()))
    }

    fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the present one.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

//! Turns a library's panic at a damaged file into an error.

use std::cell::Cell;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// The process's panic hook is wrapped once, so that it keeps quiet about these panics and no others.
/// After an error, what the work used must be dropped.
pub(super) fn guarded<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    static WRAP: Once = Once::new();
    WRAP.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| _ = (!IS_GUARDED.get()).then(|| hook(info))));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    outcome.unwrap_or_else(|_| Err(io::Error::other("its parts do not fit together")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error() {
        assert!(super::guarded::<()>(|| panic!("index out of range")).is_err());
        assert_eq!(super::guarded(|| Ok(7)).unwrap(), 7);
    }
}

//! Keeps the panic of a library that meets a damaged file from ending the program.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::{ErrorKind, Format};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read`, and turns its panic into an error, after which nothing that it used is used again.
///
/// A panic is printed before it can be caught, so the first call wraps the process's panic hook.
/// The wrapper passes on every panic but those that are raised inside this function.
pub(crate) fn contain<T>(
    format: Format,
    read: impl FnOnce() -> Result<T, ErrorKind>,
) -> Result<T, ErrorKind> {
    static HOOK: Once = Once::new();
    // The hook cannot be changed while a thread unwinds.
    if !thread::panicking() {
        HOOK.call_once(|| {
            let outer = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_CONTAINED.get() {
                    outer(panic);
                }
            }));
        });
    }
    let was_contained = IS_CONTAINED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_CONTAINED.set(was_contained);
    outcome.unwrap_or_else(|_| Err(ErrorKind::damaged(format, "its parts do not fit together")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_later_ones_are_heard_again() {
        let outcome = contain::<()>(Format::Parquet, || panic!("index out of bounds"));
        assert!(matches!(outcome, Err(ErrorKind::Damaged { format: Format::Parquet, .. })));
        assert!(!IS_CONTAINED.get());
    }
}

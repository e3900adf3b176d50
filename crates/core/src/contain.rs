//! Keeps the panic of a library that meets a damaged file from ending the program.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs a call into another project's parser, and gives `None` if it panics. The caller must not
/// go on using what the call may have left half changed.
///
/// A panic is printed before it can be caught, so the first call wraps the process's panic hook.
/// The wrapper passes on every panic but those that are raised inside this function.
pub fn contain_panic<T>(call: impl FnOnce() -> T) -> Option<T> {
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
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    IS_CONTAINED.set(was_contained);
    outcome.ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_contained_and_later_ones_are_heard_again() {
        assert_eq!(contain_panic::<u8>(|| panic!("index out of bounds")), None);
        assert_eq!(contain_panic(|| 7), Some(7));
        assert!(!IS_CONTAINED.get());
    }
}

//! Ctrl-C, and a request to terminate.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::console::say;

/// What a shell reports for a program that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;

pub(crate) const MESSAGE: &str = "interrupted";

/// How long a job has to notice, and to remove its half-written files. One that waits for input never does.
const GRACE: Duration = Duration::from_secs(2);

static IS_ASKED: AtomicBool = AtomicBool::new(false);

pub(crate) fn listen() {
    // This fails where a signal is ignored, as under `nohup`. Files are whole without a handler too.
    let _ = ctrlc::try_set_handler(|| {
        IS_ASKED.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        say("error", MESSAGE);
        std::process::exit(EXIT_CODE.into());
    });
}

pub(crate) fn is_asked() -> bool {
    IS_ASKED.load(Ordering::Relaxed)
}

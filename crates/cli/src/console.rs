//! Standard error: progress and messages.

use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressStyle};
use topicmood::{Monitor, Progress};

/// Prints a message. Control characters from a user's file never reach the terminal.
pub(crate) fn say(kind: &str, message: impl Display) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(&message.to_string()));
}

pub(crate) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

/// One bar for all stages, shown only on a terminal and cleared when dropped.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new(hidden: bool) -> Self {
        Self(if hidden { ProgressBar::hidden() } else { ProgressBar::no_length() })
    }

    /// Takes the bar off the screen while something else is printed.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    pub(crate) fn monitor(&self) -> Monitor {
        let bar = self.0.clone();
        Monitor::new(move |Progress { stage, done, total }| {
            if bar.message() != stage {
                let template = match total {
                    Some(_) => "{msg:30} {bar:30} {percent:>3}%",
                    None if done > 0 => "{msg:30} {human_pos}",
                    None => "{msg}",
                };
                bar.set_style(
                    ProgressStyle::with_template(template)
                        .unwrap_or_else(|_| ProgressStyle::default_bar()),
                );
                bar.update(|state| {
                    state.set_pos(done);
                    state.set_len(total.unwrap_or(0));
                });
                bar.set_message(stage);
            }
            bar.set_position(done);
            if crate::interrupt::is_asked() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

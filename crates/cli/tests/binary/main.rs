//! The binary, as a user runs it.
#![cfg(test)]

mod analyze;
mod classic;
mod commands;
mod completions;
mod docs;
mod faults;
mod files;
#[cfg(feature = "nn")]
mod networks;
mod saved_topics;
mod support;
mod word_lists;

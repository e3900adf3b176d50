//! The binary, as a user runs it.
#![cfg(test)]

mod commands;
#[cfg(feature = "nn")]
mod networks;
mod support;
mod word_lists;

//! The binary, as a user runs it.
#![cfg(test)]

mod classic;
mod commands;
mod faults;
#[cfg(feature = "nn")]
mod networks;
mod support;
mod word_lists;

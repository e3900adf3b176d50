#![doc = include_str!("../README.md")]

mod beetle;
mod brain_storm;
mod clusters;
mod error;
mod search;
mod space;
mod trials;

pub use beetle::Beetle;
pub use brain_storm::BrainStorm;
pub use error::SearchError;
pub use search::{Method, Search};
pub use topicmood_core::{Cancelled, Monitor, Progress, ThreadsError};
pub use trials::Outcome;

#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! - [`SkipGram`] and [`Glove`] learn vectors from a corpus.
//! - [`WordVectors`] holds them, and finds similar words.
//! - [`WordVectors::read`] and [`WordVectors::write`] handle each [`Format`], and a [`Reader`] has
//!   the settings for reading.

mod formats;
mod train;
mod vectors;

pub use formats::{Fault, Format, Place, ReadError, Reader, WriteError};
pub use topicmood_core::{Cancelled, Corpus, Monitor, Progress, ThreadsError};
pub use train::{Glove, SkipGram, TrainError};
pub use vectors::{InsertError, Neighbour, WordVectors, cosine};

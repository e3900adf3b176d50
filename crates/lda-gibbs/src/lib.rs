#![doc = include_str!("../README.md")]
//!
//! # Method
//!
//! The sampler is that of Griffiths and Steyvers (2004), *Finding scientific topics*. Priors are
//! learned as MALLET learns them, by Minka's fixed-point steps: one alpha for each topic and one
//! beta for all words.
//!
//! To use threads, documents and words are each cut into blocks, which makes a square grid. Cells
//! on one diagonal share no document and no word, so they are sampled side by side. The grid is
//! sized from the corpus, never from the machine.
//!
//! On a grid we depart from the exact sampler in two ways, both in counts so large that one token
//! hardly moves them. Topic totals are refreshed after each diagonal, not after each token. And
//! tokens are redrawn 32 at a time, which share no document and no word, unless the word has
//! 256 tokens or more. A corpus of under 16,384 tokens, or under 200 a topic, gets no grid, and
//! its sampler is exact.

mod chain;
mod counts;
mod draw;
mod error;
mod fit;
mod grid;
mod inference;
mod kernel;
mod model;
mod params;
mod priors;
mod storage;
mod uniforms;

pub use error::LdaError;
pub use inference::MainTopic;
pub use model::{Lda, TopWord, TracePoint};
pub use params::{LdaParams, MAX_TOPICS};
pub use topicmood_core::{
    Cancelled, Corpus, ModelFile, ModelFileError, Monitor, Progress, ThreadsError,
};

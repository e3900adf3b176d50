//! The two trainers, and what they share.

mod cooccurrence;
mod glove;
mod grid;
mod kernels;
mod noise;
mod pairs;
mod settings;
mod skip_gram;
mod vocabulary;

use topicmood_core::{Cancelled, ThreadsError};

pub use glove::Glove;
pub use skip_gram::SkipGram;

/// Vectors could not be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// A setting is outside its range.
    #[error("`{name}` must be from {least} to {most}, not {value}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The smallest value allowed.
        least: f64,
        /// The largest value allowed.
        most: f64,
    },
    /// The list of words is shorter than the corpus's vocabulary.
    #[error("the corpus has {ids} word ids, but only {words} words were given to spell them")]
    MissingWords {
        /// The number of ids.
        ids: usize,
        /// The number of words.
        words: usize,
    },
    /// Two ids have this spelling.
    #[error("two word ids are both spelled {0:?}")]
    RepeatedWord(String),
    /// There is nothing to learn from.
    #[error(
        "no document has two words that occur at least {min_count} times in the corpus: \
         give more text, or lower `min_count`"
    )]
    TooLittleText {
        /// The count that a word needed.
        min_count: u64,
    },
    /// The vectors grew without bound.
    #[error("the vectors grew without bound: lower `learning_rate`")]
    Diverged,
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

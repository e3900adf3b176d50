use topicmood_core::{Cancelled, ThreadsError};

use crate::MAX_TOPICS;

/// A model could not be fitted or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LdaError {
    /// The topic count is out of range.
    #[error("the number of topics must be from 1 to {MAX_TOPICS}, not {0}")]
    TopicCount(usize),
    /// A prior is out of range, or not a number.
    #[error("{name} must be from 0.000001 to 1000000, not {value}")]
    Prior {
        /// `alpha` or `beta`.
        name: &'static str,
        /// The value given.
        value: f64,
    },
    /// The burn-in leaves no sweep to take the model from.
    #[error("the {sweeps} sweeps must outnumber the {burn_in} of the burn-in")]
    TooFewSweeps {
        /// The number of sweeps.
        sweeps: usize,
        /// The length of the burn-in.
        burn_in: usize,
    },
    /// No states were to be averaged.
    #[error("the number of samples to average must be at least 1")]
    NoSamples,
    /// The corpus has no tokens.
    #[error("the corpus has no words to find topics in")]
    NoWords,
    /// The count tables cannot be held.
    #[error("counts for {topics} topics in {rows} documents or words do not fit in memory")]
    TooLarge {
        /// The number of topics.
        topics: usize,
        /// The number of rows in the table.
        rows: usize,
    },
    /// A table of counts is ragged, empty, negative or not finite.
    #[error("word counts must be finite and not negative, in whole rows of {topics} topics")]
    Counts {
        /// The number of topics.
        topics: usize,
    },
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

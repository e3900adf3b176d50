use topicmood_core::ThreadsError;

use crate::Coherence;

/// A measure could not be taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MetricsError {
    /// No topic has a word.
    #[error("there is nothing to measure: no topic has a word")]
    NoWords,
    /// The corpus has no documents.
    #[error("coherence needs a corpus of at least one document")]
    NoDocuments,
    /// The window cannot hold a pair of words.
    #[error("the window must hold at least 2 words, not {0}")]
    WindowTooSmall(usize),
    /// A topic lists a word twice.
    #[error("the topic at index {topic} lists word {word} twice")]
    RepeatedWord {
        /// The topic's index.
        topic: usize,
        /// The word's id.
        word: u32,
    },
    /// The topics hold more than [`Coherence::MAX_PAIRS`] pairs of words.
    #[error(
        "the topics hold {0} pairs of words and the limit is {max}: pass only each topic's top words",
        max = Coherence::MAX_PAIRS
    )]
    TooManyPairs(usize),
    /// A class index is beyond the number of classes.
    #[error("there is no class {class}: there are {classes}, numbered from 0")]
    NoSuchClass {
        /// The index found.
        class: usize,
        /// The number of classes.
        classes: usize,
    },
    /// The share to set aside is not from 0 to 1.
    #[error("the share to set aside must be at least 0 and below 1, not {0}")]
    Share(f64),
    /// The number of folds does not suit the examples.
    #[error("the number of folds must be from 2 to the {examples} examples, not {folds}")]
    Folds {
        /// The number asked for.
        folds: usize,
        /// The number of examples.
        examples: usize,
    },
    /// A search has no candidate, or no split.
    #[error("a search needs at least one candidate and one split")]
    NothingToSearch,
    /// No metric has this name.
    #[error("`{0}` is not a metric: use one of {names}", names = crate::Metric::spellings())]
    UnknownMetric(String),
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
}

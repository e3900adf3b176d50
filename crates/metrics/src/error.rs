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
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
}

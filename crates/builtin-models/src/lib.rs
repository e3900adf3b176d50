#![doc = include_str!("../README.md")]
//!
#![doc = include_str!("../NOTICE.md")]

mod weights;

pub use topicmood_core::ModelFileError;
pub use weights::Weights;

/// The labels of [`sentiment`], in the order of its weights.
pub const SENTIMENT_LABELS: [&str; 3] = ["negative", "neutral", "positive"];

/// The labels of [`emotion`], in the order of its weights.
pub const EMOTION_LABELS: [&str; 7] =
    ["anger", "disgust", "fear", "joy", "sadness", "surprise", "neutral"];

/// The weights of the model `sentiment`.
pub fn sentiment() -> Result<Weights<3>, ModelFileError> {
    Weights::load(&include_bytes!("../data/sentiment.tmood")[..])
}

/// The weights of the model `emotion`.
pub fn emotion() -> Result<Weights<7>, ModelFileError> {
    Weights::load(&include_bytes!("../data/emotion.tmood")[..])
}

/// The words that mark a post as being about health, for which both models have further weights.
pub fn health_words() -> impl Iterator<Item = &'static str> {
    include_str!("../data/health-words.txt").split_whitespace()
}

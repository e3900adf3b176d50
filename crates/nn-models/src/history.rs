use serde::{Deserialize, Serialize};

/// How training went.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct History {
    /// Each epoch that was run.
    pub epochs: Vec<Epoch>,
    /// The epoch whose weights the network has, counted from 1.
    pub best_epoch: usize,
    /// The examples trained on.
    pub training_posts: usize,
    /// The examples held out.
    pub validation_posts: usize,
    /// The examples, of both kinds, that were longer than the maximum length.
    pub cut_posts: usize,
}

/// One pass over the training examples.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Epoch {
    /// Over its batches as they were trained on, so with dropout.
    pub training: Performance,
    /// At its end, if there are validation examples.
    pub validation: Option<Performance>,
}

/// Means over examples, weighted by the class weights.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Performance {
    /// The cross-entropy, in nats.
    pub loss: f64,
    /// The share whose likeliest class is right. With balanced weights this is about the macro recall.
    pub accuracy: f64,
}

/// What makes one epoch better than another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Criterion {
    /// A lower validation loss.
    #[default]
    Loss,
    /// A higher validation accuracy.
    Accuracy,
}

impl Criterion {
    pub(crate) fn prefers(self, new: Performance, old: Performance) -> bool {
        match self {
            Self::Loss => new.loss < old.loss,
            Self::Accuracy => new.accuracy > old.accuracy,
        }
    }
}

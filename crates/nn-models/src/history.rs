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

impl History {
    /// Adds an epoch, and says whether it is the best so far. Without validation the last one is.
    pub(crate) fn record(&mut self, epoch: Epoch, criterion: Criterion) -> bool {
        let is_best = match (epoch.validation, self.best().and_then(|best| best.validation)) {
            (Some(new), Some(old)) => criterion.prefers(new, old),
            _ => true,
        };
        self.epochs.push(epoch);
        if is_best {
            self.best_epoch = self.epochs.len();
        }
        is_best
    }

    /// Whether this many epochs have gone by since the best.
    pub(crate) fn has_stalled(&self, patience: usize) -> bool {
        self.epochs.len() - self.best_epoch >= patience
    }

    /// The epoch whose weights the network has.
    pub fn best(&self) -> Option<&Epoch> {
        self.epochs.get(self.best_epoch.checked_sub(1)?)
    }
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
    fn prefers(self, new: Performance, old: Performance) -> bool {
        match self {
            Self::Loss => new.loss < old.loss,
            Self::Accuracy => new.accuracy > old.accuracy,
        }
    }
}

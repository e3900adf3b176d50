use rand::RngExt;
use sprs::CsMat;
use topicmood_core::{ClassWeights, Monitor, Seed, Threads};

use super::BeliefNetwork;
use super::layer::check_sizes;
use super::rows::Rows;
use super::tuning::Training;
use crate::error::{
    require, require_class_weights, require_positive, require_schedule, require_share,
};
use crate::train::Stream;
use crate::{Criterion, Device, NetworkError};

/// Settings for training a [`BeliefNetwork`]. Start from [`BeliefNetwork::params`].
#[derive(Debug, Clone)]
#[must_use]
pub struct BeliefNetworkParams {
    pub(super) layers: Vec<usize>,
    pub(super) pretraining_epochs: usize,
    pub(super) pretraining_rate: f32,
    pub(super) learning_rate: f32,
    pub(super) batch_size: usize,
    pub(super) epochs: usize,
    pub(super) patience: usize,
    pub(super) criterion: Criterion,
    validation_share: f64,
    pub(super) input_dropout: f32,
    pub(super) dropout: f32,
    pub(super) class_weights: ClassWeights,
    pub(super) seed: Seed,
    pub(super) device: Device,
    threads: Threads,
    pub(super) monitor: Monitor,
}

impl BeliefNetwork {
    /// The default settings, which suit TF-IDF rows of a few thousand posts.
    pub fn params() -> BeliefNetworkParams {
        BeliefNetworkParams {
            layers: vec![64, 64],
            pretraining_epochs: 2,
            pretraining_rate: 0.001,
            learning_rate: 0.004,
            batch_size: 64,
            epochs: 60,
            patience: 4,
            criterion: Criterion::default(),
            validation_share: 0.1,
            input_dropout: 0.3,
            dropout: 0.3,
            class_weights: ClassWeights::default(),
            seed: Seed::default(),
            device: Device::default(),
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }
}

impl BeliefNetworkParams {
    /// The units of each hidden layer, from the bottom up. Default: two of 64.
    pub fn layers(self, layers: impl Into<Vec<usize>>) -> Self {
        Self { layers: layers.into(), ..self }
    }

    /// The seed of the starting weights, the split, the batches, sampling and dropout.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Seed::new(seed), ..self }
    }

    /// The passes of contrastive divergence for each layer, which may be none. Default 2.
    pub fn pretraining_epochs(self, pretraining_epochs: usize) -> Self {
        Self { pretraining_epochs, ..self }
    }

    /// The size of a step of contrastive divergence. Default 0.001.
    pub fn pretraining_rate(self, pretraining_rate: f32) -> Self {
        Self { pretraining_rate, ..self }
    }

    /// The size of a step of fine-tuning. Default 0.004.
    pub fn learning_rate(self, learning_rate: f32) -> Self {
        Self { learning_rate, ..self }
    }

    /// The rows in one step of either stage, up to 4,096. Default 64.
    pub fn batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// The most passes of fine-tuning. Default 60.
    pub fn epochs(self, epochs: usize) -> Self {
        Self { epochs, ..self }
    }

    /// Fine-tuning stops after this many epochs in a row that do not beat the best. Default 4.
    pub fn patience(self, patience: usize) -> Self {
        Self { patience, ..self }
    }

    /// What makes an epoch of fine-tuning the best. Default: its validation loss.
    pub fn criterion(self, criterion: Criterion) -> Self {
        Self { criterion, ..self }
    }

    /// The share of each class that neither stage trains on. Default 0.1. Equal rows stay on one
    /// side. With none held out, every epoch is run and the last is kept.
    pub fn validation_share(self, validation_share: f64) -> Self {
        Self { validation_share, ..self }
    }

    /// The share of a row's features that a step of fine-tuning drops. Default 0.3.
    pub fn input_dropout(self, input_dropout: f32) -> Self {
        Self { input_dropout, ..self }
    }

    /// The same for the hidden units. Default 0.3.
    pub fn dropout(self, dropout: f32) -> Self {
        Self { dropout, ..self }
    }

    /// How much each class counts, in fine-tuning and in validation. Default: equal examples.
    pub fn class_weights(self, class_weights: ClassWeights) -> Self {
        Self { class_weights, ..self }
    }

    /// Where the belief network is trained, and then runs. Default: the CPU.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The threads that share an update. They do not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of each stage's epochs before every batch, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Trains on rows of features from 0 to 1 and the class of each, numbered from 0.
    pub fn fit(
        &self,
        features: &CsMat<f32>,
        classes: &[usize],
    ) -> Result<BeliefNetwork, NetworkError> {
        let posts = features.rows();
        require(classes.len() == posts, "the number of labels", posts, classes.len())?;
        let rows = Rows::new(features)?;
        if features.data().iter().all(|&value| value == 0.0) {
            return Err(NetworkError::NoWords);
        }
        let highest = classes.iter().copied().max().unwrap_or(0);
        if classes.iter().all(|&class| class == highest) {
            return Err(NetworkError::OneClass);
        }
        let class_count = highest.saturating_add(1);
        let sizes = [&[features.cols()], &self.layers[..], &[class_count]].concat();
        check_sizes(&sizes)?;
        self.check(class_count)?;
        let seed = Stream::Split.of(self.seed).rng().random();
        let split = rows.groups(classes).stratified(self.validation_share, seed)?;
        self.threads.run(|| Training { params: self, rows, classes, split }.run(&sizes))?
    }

    fn check(&self, classes: usize) -> Result<(), NetworkError> {
        let epochs = self.pretraining_epochs;
        require(epochs <= 1_000_000, "the epochs of pretraining", "at most 1000000", epochs)?;
        require_positive("the pretraining rate", self.pretraining_rate)?;
        require_positive("the learning rate", self.learning_rate)?;
        require_share("the input dropout", self.input_dropout.into())?;
        require_share("the dropout", self.dropout.into())?;
        require_class_weights(&self.class_weights, classes)?;
        require_share("the validation share", self.validation_share)?;
        require_schedule(self.batch_size, self.epochs, self.patience)
    }
}

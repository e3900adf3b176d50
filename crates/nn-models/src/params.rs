use topicmood_core::{ClassWeights, Monitor, Seed, Threads};

use crate::batches::hold_out;
use crate::error::{
    require, require_class_weights, require_positive, require_schedule, require_share,
};
use crate::train::train;
use crate::{Architecture, Batching, Criterion, Device, Example, Network, NetworkError, Optimiser};

/// Settings for training a [`Network`]. Start from [`Network::params`].
#[derive(Debug, Clone)]
#[must_use]
pub struct NetworkParams {
    pub(crate) architecture: Architecture,
    pub(crate) embeddings: Option<Vec<f32>>,
    pub(crate) freeze_embeddings: bool,
    pub(crate) optimiser: Optimiser,
    pub(crate) learning_rate: f32,
    pub(crate) batch_size: usize,
    pub(crate) batching: Batching,
    pub(crate) epochs: usize,
    pub(crate) averaging: bool,
    pub(crate) patience: usize,
    pub(crate) criterion: Criterion,
    pub(crate) dropout: f32,
    pub(crate) embedding_dropout: f32,
    pub(crate) clip_norm: Option<f32>,
    pub(crate) class_weights: ClassWeights,
    pub(crate) seed: Seed,
    pub(crate) device: Device,
    pub(crate) monitor: Monitor,
    validation_share: f64,
    threads: Threads,
}

impl Network {
    /// Default settings for a network of this shape.
    pub fn params(architecture: Architecture) -> NetworkParams {
        NetworkParams {
            architecture,
            embeddings: None,
            freeze_embeddings: false,
            optimiser: Optimiser::default(),
            learning_rate: 0.001,
            batch_size: 32,
            batching: Batching::default(),
            epochs: 20,
            averaging: true,
            patience: 2,
            criterion: Criterion::default(),
            dropout: 0.2,
            embedding_dropout: 0.2,
            clip_norm: Some(5.0),
            class_weights: ClassWeights::default(),
            seed: Seed::default(),
            device: Device::default(),
            monitor: Monitor::default(),
            validation_share: 0.1,
            threads: Threads::default(),
        }
    }
}

impl NetworkParams {
    /// Pretrained vectors: a row of `size` values for each word id, laid end to end. `size` replaces
    /// the architecture's embedding size. By default the vectors start at random, within ±0.05.
    pub fn embeddings(mut self, rows: Vec<f32>, size: usize) -> Self {
        self.architecture.embedding_size = size;
        Self { embeddings: Some(rows), ..self }
    }

    /// Whether training leaves the word vectors as they are. Default off.
    pub fn freeze_embeddings(self, freeze_embeddings: bool) -> Self {
        Self { freeze_embeddings, ..self }
    }

    /// The update rule. Default RMSProp.
    pub fn optimiser(self, optimiser: Optimiser) -> Self {
        Self { optimiser, ..self }
    }

    /// The size of a step. Default 0.001.
    pub fn learning_rate(self, learning_rate: f32) -> Self {
        Self { learning_rate, ..self }
    }

    /// The examples in one step, up to 4,096. Default 32.
    pub fn batch_size(self, batch_size: usize) -> Self {
        Self { batch_size, ..self }
    }

    /// Which examples share a batch. Default: any.
    pub fn batching(self, batching: Batching) -> Self {
        Self { batching, ..self }
    }

    /// The most passes over the examples. Default 20.
    pub fn epochs(self, epochs: usize) -> Self {
        Self { epochs, ..self }
    }

    /// Whether an epoch's network is the mean of the weights over its second half, and not the
    /// last ones. Training itself goes on from the last. Default on.
    pub fn averaging(self, averaging: bool) -> Self {
        Self { averaging, ..self }
    }

    /// Training stops after this many epochs in a row that do not beat the best. Default 2.
    pub fn patience(self, patience: usize) -> Self {
        Self { patience, ..self }
    }

    /// What makes an epoch the best. Default: its validation loss.
    pub fn criterion(self, criterion: Criterion) -> Self {
        Self { criterion, ..self }
    }

    /// The share of each class that [`fit`](Self::fit) holds out. Default 0.1. With none held out,
    /// every epoch is run and the last is kept.
    pub fn validation_share(self, validation_share: f64) -> Self {
        Self { validation_share, ..self }
    }

    /// The share of values dropped before the output layer and between stacked layers. Default 0.2.
    pub fn dropout(self, dropout: f32) -> Self {
        Self { dropout, ..self }
    }

    /// The share of a word vector's values that is dropped, the same ones wherever the word occurs
    /// in a batch. Default 0.2.
    pub fn embedding_dropout(self, embedding_dropout: f32) -> Self {
        Self { embedding_dropout, ..self }
    }

    /// The length to which a longer gradient, over all weights together, is shrunk. Default 5.
    pub fn clip_norm(self, clip_norm: Option<f32>) -> Self {
        Self { clip_norm, ..self }
    }

    /// How much each class counts, in the training loss and in validation. Default: equal examples.
    pub fn class_weights(self, class_weights: ClassWeights) -> Self {
        Self { class_weights, ..self }
    }

    /// The seed of the starting weights, the split, the batches and dropout.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Seed::new(seed), ..self }
    }

    /// Where the network is trained, and then runs. Default: the CPU.
    pub fn device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The threads to train on. They do not change the result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of the batches done, before the first and after each, and may cancel. The total is that
    /// of all epochs, which early stopping may not reach.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Trains on some of `examples`, and picks the best epoch on the rest.
    pub fn fit(
        &self,
        examples: &[Example<'_>],
        vocabulary_size: usize,
        classes: usize,
    ) -> Result<Network, NetworkError> {
        self.check([examples, &[]], vocabulary_size, classes)?;
        let [training, validation] = hold_out(examples, self.validation_share, self.seed)?;
        self.threads.run(|| train(self, &training, &validation, vocabulary_size, classes))?
    }

    /// The same with the caller's split, which can keep copies of a post on one side.
    pub fn fit_with_validation(
        &self,
        training: &[Example<'_>],
        validation: &[Example<'_>],
        vocabulary_size: usize,
        classes: usize,
    ) -> Result<Network, NetworkError> {
        self.check([training, validation], vocabulary_size, classes)?;
        self.threads.run(|| train(self, training, validation, vocabulary_size, classes))?
    }

    fn check(
        &self,
        [training, validation]: [&[Example<'_>]; 2],
        vocabulary_size: usize,
        classes: usize,
    ) -> Result<(), NetworkError> {
        if training.iter().all(|example| example.input.words.is_empty()) {
            return Err(NetworkError::NoWords);
        }
        if training.iter().all(|example| example.class == training[0].class) {
            return Err(NetworkError::OneClass);
        }
        self.architecture.check(vocabulary_size, classes)?;
        self.check_settings(vocabulary_size, classes)?;
        for (post, &Example { input, class }) in training.iter().chain(validation).enumerate() {
            input.check(post, vocabulary_size)?;
            if class >= classes {
                return Err(NetworkError::Class { post, class, classes });
            }
        }
        Ok(())
    }

    fn check_settings(&self, vocabulary_size: usize, classes: usize) -> Result<(), NetworkError> {
        require_schedule(self.batch_size, self.epochs, self.patience)?;
        require_positive("the learning rate", self.learning_rate)?;
        self.clip_norm.map_or(Ok(()), |norm| require_positive("the clipping norm", norm))?;
        require_share("the dropout", self.dropout.into())?;
        require_share("the embedding dropout", self.embedding_dropout.into())?;
        require_share("the validation share", self.validation_share)?;
        require_class_weights(&self.class_weights, classes)?;
        if let Some(rows) = &self.embeddings {
            let expected = vocabulary_size * self.architecture.embedding_size;
            require(
                rows.len() == expected,
                "the number of pretrained values",
                expected,
                rows.len(),
            )?;
            rows.iter().try_for_each(|value| {
                require(value.is_finite(), "a pretrained value", "finite", value)
            })?;
        }
        Ok(())
    }
}

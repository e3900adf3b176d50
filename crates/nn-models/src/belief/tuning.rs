//! Pretraining and then fine-tuning, with the other networks' optimiser, loss and early stopping.

use burn::tensor::activation::sigmoid;
use burn::tensor::{Device, Tensor};
use rand::RngExt;
use topicmood_metrics::Split;

use super::layer::{self, Layer, matrix};
use super::rbm::Rbm;
use super::rows::{Rows, shuffled};
use super::{BATCH, BeliefNetwork, BeliefNetworkParams};
use crate::classifier::drop_out;
use crate::device::read;
use crate::loss::Tally;
use crate::optimiser::{Moments, Update};
use crate::train::{Stream, keep_freed_memory};
use crate::{Epoch, History, NetworkError, Optimiser};

/// Examples and settings that have been checked.
pub(super) struct Training<'a> {
    pub(super) params: &'a BeliefNetworkParams,
    pub(super) rows: Rows<'a>,
    pub(super) classes: &'a [usize],
    pub(super) split: Split,
}

impl Training<'_> {
    pub(super) fn run(&self, sizes: &[usize]) -> Result<BeliefNetwork, NetworkError> {
        let (device, opened) = self.params.device.open()?;
        let seed = Stream::Weights.of(self.params.seed);
        let layer =
            |(depth, pair): (u64, &[usize])| Layer::new(pair[0], pair[1], seed.stream(depth));
        let layers = (0..).zip(sizes.windows(2)).map(layer).collect();
        let history = History {
            training_posts: self.split.train.len(),
            validation_posts: self.split.test.len(),
            ..History::default()
        };
        let mut network =
            BeliefNetwork { layers, history, reconstruction_errors: Vec::new(), device, opened };
        keep_freed_memory();
        for depth in 0..self.params.layers.len() {
            let (layer, errors) = self.pretrain(&network, depth)?;
            network.layers[depth] = layer;
            network.reconstruction_errors.push(errors);
        }
        self.fine_tune(network)
    }

    /// The layer at this depth as a Boltzmann machine learns it, and each epoch's error.
    fn pretrain(
        &self,
        network: &BeliefNetwork,
        depth: usize,
    ) -> Result<(Layer, Vec<f64>), NetworkError> {
        let BeliefNetworkParams { pretraining_epochs: epochs, batch_size, .. } = *self.params;
        let (training, layer) = (&self.split.train, network.layers[depth].clone());
        let visible = |batch: &[usize]| match depth {
            0 => self.rows.wide(batch, &network.opened),
            _ => sigmoid(network.forward(depth, &self.rows, batch)),
        };
        let zeros = Tensor::zeros([1, layer.inputs()], &network.opened);
        let sums =
            training.chunks(BATCH).fold(zeros, |sums, batch| sums + visible(batch).sum_dim(0));
        let seed = Stream::Pretraining.of(self.params.seed).stream(depth as u64);
        let mut rbm = Rbm::new(layer, &read(sums / training.len() as f32)?, seed.stream(0));
        let mut errors = Vec::new();
        for epoch in 1..=epochs {
            let mut squares = 0.0;
            for batch in shuffled(training, seed.stream(epoch as u64)).chunks(batch_size) {
                let (done, total) = (depth * epochs + epoch - 1, self.params.layers.len() * epochs);
                self.report("Pretraining the belief network", done, total)?;
                squares += rbm.step(visible(batch), self.params.pretraining_rate)?;
            }
            if !squares.is_finite() {
                return Err(NetworkError::Diverged { epoch });
            }
            errors.push(squares / training.len() as f64);
        }
        Ok((rbm.layer, errors))
    }

    fn fine_tune(&self, mut network: BeliefNetwork) -> Result<BeliefNetwork, NetworkError> {
        let BeliefNetworkParams { epochs, batch_size, criterion, seed, .. } = *self.params;
        let Split { train: training, test: validation } = &self.split;
        let class_weights =
            self.params.class_weights.resolve(self.classes_of(training), network.classes());
        let (mut tuner, mut best) = (Tuner::new(&network), Vec::new());
        for epoch in 1..=epochs {
            let diverged = || NetworkError::Diverged { epoch };
            let mut tally = Tally::new(&class_weights);
            let order = shuffled(training, Stream::Batches.of(seed).stream(epoch as u64));
            for batch in order.chunks(batch_size) {
                self.report("Fine-tuning the belief network", epoch - 1, epochs)?;
                tuner.step(self, &mut network.layers, batch, &mut tally)?;
            }
            let mut values =
                network.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
            let is_finite = values.all(|value| value.is_finite());
            let training = tally.performance().filter(|_| is_finite).ok_or_else(diverged)?;

            let mut tally = Tally::new(&class_weights);
            for batch in validation.chunks(BATCH) {
                tally
                    .add_classes(self.classes_of(batch), &read(network.scores(&self.rows, batch))?);
            }
            let held = (!validation.is_empty()).then(|| tally.performance().ok_or_else(diverged));
            if network.history.record(Epoch { training, validation: held.transpose()? }, criterion)
            {
                best.clone_from(&network.layers);
            } else if network.history.has_stalled(self.params.patience) {
                break;
            }
        }
        Ok(BeliefNetwork { layers: best, ..network })
    }

    fn classes_of(&self, rows: &[usize]) -> impl ExactSizeIterator<Item = usize> {
        rows.iter().map(|&row| self.classes[row])
    }

    fn report(&self, stage: &'static str, done: usize, total: usize) -> Result<(), NetworkError> {
        Ok(self.params.monitor.report(stage, done as u64, Some(total as u64))?)
    }
}

/// What fine-tuning keeps from step to step.
struct Tuner {
    recording: Device,
    /// Of each layer's weights and biases.
    moments: Vec<[Moments; 2]>,
    steps: u64,
}

impl Tuner {
    fn new(network: &BeliefNetwork) -> Self {
        let moments = |(depth, layer): (usize, &Layer)| {
            let weights = match depth {
                0 => Moments::by_row(Optimiser::Adam, layer.weights.len(), layer.units()),
                _ => Moments::dense(Optimiser::Adam, layer.weights.len()),
            };
            [weights, Moments::dense(Optimiser::Adam, layer.units())]
        };
        let moments = network.layers.iter().enumerate().map(moments).collect();
        Self { recording: network.opened.clone().autodiff(), moments, steps: 0 }
    }

    fn step(
        &mut self,
        training: &Training<'_>,
        layers: &mut [Layer],
        batch: &[usize],
        tally: &mut Tally<'_>,
    ) -> Result<(), NetworkError> {
        let BeliefNetworkParams { dropout, input_dropout, learning_rate, seed, .. } =
            *training.params;
        self.steps += 1;
        let mut rng = Stream::Dropout.of(seed).stream(self.steps).rng();
        let thin =
            |value| value * f32::from(rng.random::<f32>() >= input_dropout) / (1.0 - input_dropout);
        let (columns, inputs) = training.rows.narrow(batch, thin, &self.recording);
        let loaded = layer::load(layers, &columns, &self.recording).into_iter();
        let loaded: Vec<_> = loaded.map(|layer| layer.map(Tensor::require_grad)).collect();
        let scores = layer::forward(&loaded, inputs, |values| drop_out(values, dropout, &mut rng));
        let of_scores = tally.add_classes(training.classes_of(batch), &read(scores.clone())?);
        let of_scores = matrix(of_scores, scores.dims()[1], &self.recording);
        let mut gradients = (scores * of_scores).sum().backward();

        let update = Update::new(Optimiser::Adam, self.steps, learning_rate, 1.0);
        let mut gradient = |tensor: &Tensor<2>| {
            read(tensor.grad_remove(&mut gradients).unwrap_or_else(|| tensor.zeros_like()))
        };
        for (depth, (layer, [weights, biases])) in layers.iter_mut().zip(&loaded).enumerate() {
            let [of_weights, of_biases] = &mut self.moments[depth];
            match depth {
                0 => of_weights.update_rows(
                    update,
                    &mut layer.weights,
                    &columns,
                    &gradient(weights)?,
                ),
                _ => of_weights.update_all(update, &mut layer.weights, &mut gradient(weights)?),
            }
            of_biases.update_all(update, &mut layer.biases, &mut gradient(biases)?);
        }
        Ok(())
    }
}

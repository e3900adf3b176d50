//! The trainer of every network that reads word ids.

use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;
use topicmood_core::Seed;

use crate::average::Average;
use crate::classifier::{Classifier, Pass};
use crate::device::read;
use crate::embedding::embed;
use crate::layers::initial::uniform;
use crate::loss::Tally;
use crate::optimiser::{Moments, Update, clipping_scale};
use crate::{Epoch, Example, History, Network, NetworkError, NetworkParams};

/// The uses of the caller's seed.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Split,
    Embeddings,
    Weights,
    Batches,
    Dropout,
    Pretraining,
}

impl Stream {
    pub(crate) fn of(self, seed: Seed) -> Seed {
        seed.stream(self as u64)
    }
}

/// Trains on examples and settings that have been checked.
pub(crate) fn train(
    params: &NetworkParams,
    training: &[Example<'_>],
    validation: &[Example<'_>],
    vocabulary_size: usize,
    classes: usize,
) -> Result<Network, NetworkError> {
    let mut trainer = Trainer::new(params, vocabulary_size, classes)?;
    let class_weights =
        params.class_weights.resolve(training.iter().map(|example| example.class), classes);
    let examples = training.iter().chain(validation);
    let mut history = History {
        training_posts: training.len(),
        validation_posts: validation.len(),
        cut_posts: examples.filter(|example| params.architecture.cuts(example.input)).count(),
        ..History::default()
    };
    let total = training.len().div_ceil(params.batch_size) as u64 * params.epochs as u64;
    let report = |done| params.monitor.report("Training the network", done, Some(total));
    keep_freed_memory();
    report(0)?;

    let mut best = None;
    for epoch in 1..=params.epochs {
        let diverged = || NetworkError::Diverged { epoch };
        let mut tally = Tally::new(&class_weights);
        let seed = Stream::Batches.of(params.seed).stream(epoch as u64);
        let batches = params.batching.draw(training, params.batch_size, seed);
        let mut average = Average::default();
        for (index, batch) in batches.iter().enumerate() {
            trainer.step(batch, &mut tally)?;
            if Average::takes(index, batches.len(), params.averaging) {
                average.add(&trainer.weights, &trainer.network.tables);
            }
            tally.performance().ok_or_else(diverged)?;
            report(trainer.steps)?;
        }
        let training = tally.performance().filter(|_| trainer.is_finite()).ok_or_else(diverged)?;
        let network = trainer.snapshot(average);
        let mut tally = Tally::new(&class_weights);
        let inputs: Vec<_> = validation.iter().map(|example| example.input).collect();
        tally.add(validation, &network.scores(&inputs)?);
        let validation = (!inputs.is_empty()).then(|| tally.performance().ok_or_else(diverged));
        if history.record(Epoch { training, validation: validation.transpose()? }, params.criterion)
        {
            best = Some(network);
        } else if history.has_stalled(params.patience) {
            break;
        }
    }
    Ok(Network { history, ..best.unwrap_or(trainer.network) })
}

/// Each step frees and then allocates megabytes of tensors, which can double its time if their pages
/// go back to the system in between. glibc keeps twice the largest block, up to 32 MiB, that it has
/// seen freed (`mallopt(3)`). This one is never touched, so it costs other allocators nothing.
pub(crate) fn keep_freed_memory() {
    std::hint::black_box(Vec::<u8>::with_capacity(31 << 20));
}

struct Trainer<'a> {
    params: &'a NetworkParams,
    /// The network as it stands, but with its classifier on the device that records gradients.
    network: Network,
    recording: Device,
    /// The classifier's weights in main memory.
    weights: Vec<Vec<f32>>,
    weight_moments: Vec<Moments>,
    /// Empty if the embeddings are frozen.
    table_moments: Vec<Moments>,
    steps: u64,
}

impl<'a> Trainer<'a> {
    fn new(
        params: &'a NetworkParams,
        vocabulary_size: usize,
        classes: usize,
    ) -> Result<Self, NetworkError> {
        let NetworkParams { ref architecture, optimiser, seed, .. } = *params;
        let (device, opened) = params.device.open()?;
        let recording = opened.clone().autodiff();
        let size = architecture.embedding_size;
        let table = |stream| {
            let random = || {
                uniform(vocabulary_size * size, 0.05, Stream::Embeddings.of(seed).stream(stream))
            };
            params.embeddings.clone().unwrap_or_else(random)
        };
        let tables: Vec<_> = (0..architecture.branches().count() as u64).map(table).collect();
        let tuned = tables.iter().filter(|_| !params.freeze_embeddings);
        let table_moments =
            tuned.map(|table| Moments::by_row(optimiser, table.len(), size)).collect();
        let classifier =
            Classifier::new(architecture, classes, Stream::Weights.of(seed), &recording);
        let weights = classifier.weights()?;
        let weight_moments =
            weights.iter().map(|weights| Moments::dense(optimiser, weights.len())).collect();
        let (architecture, history) = (architecture.clone(), History::default());
        let network =
            Network { architecture, classes, tables, classifier, history, device, opened };
        Ok(Self { params, network, recording, weights, weight_moments, table_moments, steps: 0 })
    }

    fn step(&mut self, batch: &[Example<'_>], tally: &mut Tally<'_>) -> Result<(), NetworkError> {
        self.steps += 1;
        let Gradient { mut of_weights, words, of_rows } = self.gradient(batch, tally)?;
        let scale = self.params.clip_norm.map_or(1.0, |longest| {
            let all: Vec<_> = of_weights.iter().chain(&of_rows).map(Vec::as_slice).collect();
            clipping_scale(&all, longest)
        });
        let update =
            Update::new(self.params.optimiser, self.steps, self.params.learning_rate, scale);
        let dense = (&mut self.weight_moments, &mut self.weights, &mut of_weights).into_par_iter();
        let sparse =
            (&mut self.table_moments, &mut self.network.tables, &words, &of_rows).into_par_iter();
        rayon::join(
            || {
                dense.for_each(|(moments, weights, gradient)| {
                    moments.update_all(update, weights, gradient)
                })
            },
            || {
                sparse.for_each(|(moments, table, words, gradient)| {
                    moments.update_rows(update, table, words, gradient)
                })
            },
        );
        // The gradients' buffers now hold the new weights.
        let mut updated = of_weights.into_iter();
        let next = |_| updated.next().unwrap_or_default();
        self.network.classifier =
            self.network.classifier.clone().with_weights(&self.recording, next);
        Ok(())
    }

    fn gradient(
        &self,
        batch: &[Example<'_>],
        tally: &mut Tally<'_>,
    ) -> Result<Gradient, NetworkError> {
        let NetworkParams { dropout, embedding_dropout, freeze_embeddings, seed, .. } =
            *self.params;
        let Network { architecture, tables, classifier, .. } = &self.network;
        let inputs: Vec<_> = batch.iter().map(|example| example.input).collect();
        let (words, mut embedded) = embed(architecture, tables, &inputs, &self.recording);
        for tokens in embedded.iter_mut().flatten() {
            tokens.rows = tokens.rows.clone().set_require_grad(!freeze_embeddings);
        }
        let rng = Stream::Dropout.of(seed).stream(self.steps).rng();
        let scores = classifier.forward(
            batch.len(),
            &embedded,
            Pass::Train { dropout, embedding_dropout, rng },
        );

        let of_scores = TensorData::new(tally.add(batch, &read(scores.clone())?), scores.shape());
        let mut gradients =
            (scores * Tensor::from_data(of_scores, &self.recording)).sum().backward();
        let of_rows = embedded.iter().map(|tokens| {
            let gradient =
                tokens.as_ref().and_then(|tokens| tokens.rows.grad_remove(&mut gradients));
            gradient.map_or(Ok(Vec::new()), read)
        });
        let of_rows = of_rows.collect::<Result<_, _>>()?;
        Ok(Gradient { of_weights: classifier.gradients(&mut gradients)?, words, of_rows })
    }

    fn is_finite(&self) -> bool {
        self.weights.iter().chain(&self.network.tables).flatten().all(|weight| weight.is_finite())
    }

    /// A network with these weights, that predicts without recording a graph.
    fn snapshot(&self, Average { weights, tables, .. }: Average) -> Network {
        let Network { ref architecture, classes, device, ref opened, .. } = self.network;
        // A new classifier, so that the network does not hold on to the buffers for training.
        let mut weights = weights.into_iter();
        let classifier = Classifier::new(architecture, classes, Seed::default(), opened)
            .with_weights(opened, |_| weights.next().unwrap_or_default());
        let (architecture, opened, history) =
            (architecture.clone(), opened.clone(), History::default());
        Network { architecture, classes, tables, classifier, history, device, opened }
    }
}

/// The gradient of one batch's loss.
struct Gradient {
    of_weights: Vec<Vec<f32>>,
    /// Each branch's distinct words.
    words: Vec<Vec<u32>>,
    /// For each branch, a row for each of those words, or nothing if the embeddings are frozen.
    of_rows: Vec<Vec<f32>>,
}

#[cfg(test)]
mod tests;

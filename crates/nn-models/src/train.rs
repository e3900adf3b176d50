//! The trainer of every network that reads word ids.

#[cfg(feature = "wgpu")]
mod gpu;
mod host;
#[cfg(test)]
mod tests;

use burn::tensor::{Device, Tensor};
use topicmood_core::Seed;

use crate::average::Average;
use crate::classifier::{Classifier, Pass};
use crate::layers::Sequences;
use crate::layers::initial::uniform;
use crate::loss::Tally;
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

/// Holds the weights while they are trained.
trait Trainer {
    /// Learns from a batch, in the update of this number. Its loss may reach the tally later.
    fn step(
        &mut self,
        batch: &[Example<'_>],
        number: u64,
        tally: &mut Tally<'_>,
    ) -> Result<(), NetworkError>;

    /// Brings the tally up to date.
    fn settle(&mut self, _: &mut Tally<'_>) -> Result<(), NetworkError> {
        Ok(())
    }

    /// Counts the weights, as they stand, in their mean.
    fn add_to_mean(&mut self);

    /// The mean of the weights, which then starts afresh.
    fn take_mean(&mut self) -> Result<Average, NetworkError>;
}

/// Trains on examples and settings that have been checked.
pub(crate) fn train(
    params: &NetworkParams,
    training: &[Example<'_>],
    validation: &[Example<'_>],
    vocabulary_size: usize,
    classes: usize,
) -> Result<Network, NetworkError> {
    let (device, opened) = params.device.open()?;
    let start = Start::new(params, vocabulary_size, classes, opened.autodiff());
    let mut trainer: Box<dyn Trainer> = match device {
        #[cfg(feature = "wgpu")]
        crate::Device::Gpu | crate::Device::SoftwareGpu => {
            Box::new(gpu::OnGpu::new(params, start, classes)?)
        }
        _ => Box::new(host::OnHost::new(params, start)?),
    };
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

    let (mut steps, mut epoch) = (0, 0);
    let mut run_epoch = |history: &mut History| {
        epoch += 1;
        let diverged = || NetworkError::Diverged { epoch };
        let mut tally = Tally::new(&class_weights);
        let seed = Stream::Batches.of(params.seed).stream(epoch as u64);
        let batches = params.batching.draw(training, params.batch_size, seed);
        for (index, batch) in batches.iter().enumerate() {
            steps += 1;
            trainer.step(batch, steps, &mut tally)?;
            if Average::takes(index, batches.len(), params.averaging) {
                trainer.add_to_mean();
            }
            if index + 1 == batches.len() {
                trainer.settle(&mut tally)?;
            }
            if tally.has_diverged() {
                return Err(diverged());
            }
            report(steps)?;
        }
        let mean = trainer.take_mean()?;
        let training = tally.performance().filter(|_| mean.is_finite()).ok_or_else(diverged)?;
        let (architecture, weights) =
            (params.architecture.clone(), mean.weights.into_iter().flatten());
        let network = Network::new(architecture, classes, mean.tables, weights, device)?;
        let mut tally = Tally::new(&class_weights);
        let inputs: Vec<_> = validation.iter().map(|example| example.input).collect();
        tally.add(validation, &network.scores(&inputs)?);
        let validation = (!inputs.is_empty()).then(|| tally.performance().ok_or_else(diverged));
        let epoch = Epoch { training, validation: validation.transpose()? };
        Ok((history.record(epoch, params.criterion), network))
    };
    let (_, mut best) = run_epoch(&mut history)?;
    while history.epochs.len() < params.epochs {
        match run_epoch(&mut history)? {
            (true, network) => best = network,
            (false, _) if history.has_stalled(params.patience) => break,
            (false, _) => {}
        }
    }
    best.history = history;
    Ok(best)
}

/// Each step frees and then allocates megabytes of tensors, which can double its time if their pages
/// go back to the system in between. glibc keeps twice the largest block, up to 32 MiB, that it has
/// seen freed (`mallopt(3)`). This one is never touched, so it costs other allocators nothing.
pub(crate) fn keep_freed_memory() {
    std::hint::black_box(Vec::<u8>::with_capacity(31 << 20));
}

/// The weights that training starts from.
struct Start {
    /// On `recording`, a device that records gradients.
    classifier: Classifier,
    recording: Device,
    tables: Vec<Vec<f32>>,
}

impl Start {
    fn new(
        params: &NetworkParams,
        vocabulary_size: usize,
        classes: usize,
        recording: Device,
    ) -> Self {
        let NetworkParams { ref architecture, seed, .. } = *params;
        let table = |stream| {
            let values = vocabulary_size * architecture.embedding_size;
            let random = || uniform(values, 0.05, Stream::Embeddings.of(seed).stream(stream));
            params.embeddings.clone().unwrap_or_else(random)
        };
        let tables = (0..architecture.branches().count() as u64).map(table).collect();
        let classifier =
            Classifier::new(architecture, classes, Stream::Weights.of(seed), &recording);
        Self { classifier, recording, tables }
    }
}

/// A batch's scores in the update of this number, with its word vectors made leaves of the graph.
fn forward(
    params: &NetworkParams,
    classifier: &Classifier,
    (posts, embedded): (usize, &mut [Option<Sequences>]),
    number: u64,
) -> Tensor<2> {
    let NetworkParams { dropout, embedding_dropout, freeze_embeddings, seed, .. } = *params;
    for tokens in embedded.iter_mut().flatten() {
        tokens.rows = tokens.rows.clone().autodiff().set_require_grad(!freeze_embeddings);
    }
    let rng = Stream::Dropout.of(seed).stream(number).rng();
    classifier.forward(posts, embedded, Pass::Train { dropout, embedding_dropout, rng })
}

//! Training with the weights on a GPU, which the host runs ahead of.

use burn::tensor::{Device, Tensor, TensorData};
use burn_cubecl::CubeBackend;
use burn_cubecl::kernel::into_contiguous;

use super::{Start, Trainer, forward};
use crate::average::Average;
use crate::classifier::Classifier;
use crate::device::read_all;
use crate::gpu::{Learnt, Tables, most_tokens, raw, squared_length, with_loss};
use crate::loss::Tally;
use crate::optimiser::Update;
use crate::{Example, NetworkError, NetworkParams};

/// How many steps' scores are read back together.
const UNSETTLED_STEPS: usize = 64;

pub(super) struct OnGpu<'a> {
    params: &'a NetworkParams,
    /// The updates write to the memory behind its parameters.
    classifier: Classifier,
    device: Device,
    most_tokens: usize,
    tables: Tables,
    weights: Vec<Learnt>,
    /// Empty if the embeddings are frozen.
    tuned_tables: Vec<Learnt>,
    /// The classes and scores of the batches that the tally has not seen.
    unsettled: (Vec<Vec<usize>>, Vec<Tensor<2>>),
    /// Of each table and then each parameter.
    means: Vec<Tensor<1>>,
    states: u16,
}

impl<'a> OnGpu<'a> {
    pub(super) fn new(
        params: &'a NetworkParams,
        start: Start,
        classes: usize,
    ) -> Result<Self, NetworkError> {
        let Start { classifier, recording, tables } = start;
        let device = recording.without_autodiff();
        let tables = Tables::new(&tables, params.architecture.embedding_size, &device)?;
        let weights =
            classifier.parameters().into_iter().map(|weights| raw(weights).map(Learnt::new));
        let weights = weights.collect::<Result<_, _>>()?;
        let tuned = tables.0.iter().filter(|_| !params.freeze_embeddings);
        let tuned_tables = tuned.cloned().map(Learnt::new).collect();
        let (unsettled, means) = Default::default();
        Ok(Self {
            params,
            classifier,
            most_tokens: most_tokens(&device, &params.architecture, classes),
            device,
            tables,
            weights,
            tuned_tables,
            unsettled,
            means,
            states: 0,
        })
    }
}

impl Trainer for OnGpu<'_> {
    fn step(
        &mut self,
        batch: &[Example<'_>],
        number: u64,
        tally: &mut Tally<'_>,
    ) -> Result<(), NetworkError> {
        let NetworkParams { ref architecture, optimiser, learning_rate, clip_norm, .. } =
            *self.params;
        let (inputs, classes): (Vec<_>, Vec<_>) =
            batch.iter().map(|example| (example.input, example.class)).unzip();
        let target =
            |&class: &usize| [class as f32, (tally.weight_of(class) / batch.len() as f64) as f32];
        let targets = TensorData::new(classes.iter().flat_map(target).collect(), [batch.len(), 2]);
        let targets = raw(Tensor::<2>::from_data(targets, &self.device))?;
        let (words, mut embedded) = self.tables.embed(architecture, &inputs, true);
        let tokens = embedded.iter().flatten().map(|tokens| tokens.packing().tokens()).max();
        if let Some(tokens) = tokens.filter(|&tokens| tokens > self.most_tokens) {
            return Err(NetworkError::Device(format!(
                "a batch has {tokens} words, and this GPU takes {}: lower the batch size",
                self.most_tokens
            )));
        }
        let scores = forward(self.params, &self.classifier, (batch.len(), &mut embedded), number);
        let mut gradients = with_loss(scores.clone(), targets.clone()).backward();

        let mut updates = Vec::new();
        for (weights, gradient) in
            self.weights.iter().zip(self.classifier.gradients(&mut gradients))
        {
            updates.push((weights, into_contiguous(raw(gradient)?), None));
        }
        for ((table, tokens), words) in self.tuned_tables.iter().zip(&embedded).zip(&words) {
            if let Some(gradient) =
                tokens.as_ref().and_then(|tokens| tokens.rows.grad_remove(&mut gradients))
            {
                updates.push((table, into_contiguous(raw(gradient)?), words.as_ref()));
            }
        }
        let clipping = clip_norm.map(|longest| {
            let all: Vec<_> = updates.iter().map(|(_, gradient, _)| gradient).collect();
            (squared_length(&targets, &all), longest)
        });
        let update = Update::new(optimiser, number, learning_rate, 1.0);
        for (weights, gradient, rows) in updates {
            weights.update(update, gradient, rows, clipping.as_ref());
        }

        self.unsettled.0.push(classes);
        self.unsettled.1.push(scores.without_autodiff());
        if self.unsettled.0.len() == UNSETTLED_STEPS { self.settle(tally) } else { Ok(()) }
    }

    fn settle(&mut self, tally: &mut Tally<'_>) -> Result<(), NetworkError> {
        let (classes, scores) = std::mem::take(&mut self.unsettled);
        for (classes, scores) in classes.into_iter().zip(read_all(scores)?) {
            tally.add_classes(classes.into_iter(), &scores);
        }
        Ok(())
    }

    fn add_to_mean(&mut self) {
        let flat = |table| Tensor::<2>::from_primitive::<CubeBackend>(table).flatten(0, 1);
        let values = self.tables.0.iter().cloned().map(flat).chain(self.classifier.parameters());
        let mut means = std::mem::take(&mut self.means).into_iter();
        self.states += 1;
        let mean = |values: Tensor<1>| match means.next() {
            Some(mean) => (values - mean.clone()) * f32::from(self.states).recip() + mean,
            // A copy, since the next update writes over these.
            None => values * 1.0,
        };
        self.means = values.map(mean).collect();
    }

    fn take_mean(&mut self) -> Result<Average, NetworkError> {
        self.states = 0;
        let mut tables = read_all(std::mem::take(&mut self.means))?;
        let weights = tables.split_off(self.tables.0.len());
        Ok(Average::of(weights, tables))
    }
}

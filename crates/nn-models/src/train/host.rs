//! Training with the weights in main memory.

use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;

use super::{Start, Trainer, forward};
use crate::average::Average;
use crate::classifier::Classifier;
use crate::device::read;
use crate::embedding::embed;
use crate::loss::Tally;
use crate::optimiser::{Moments, Update, clipping_scale};
use crate::{Example, NetworkError, NetworkParams};

pub(super) struct OnHost<'a> {
    pub(super) params: &'a NetworkParams,
    pub(super) classifier: Classifier,
    pub(super) recording: Device,
    /// The classifier's weights.
    pub(super) weights: Vec<Vec<f32>>,
    pub(super) tables: Vec<Vec<f32>>,
    weight_moments: Vec<Moments>,
    /// Empty if the embeddings are frozen.
    table_moments: Vec<Moments>,
    mean: Average,
}

/// The gradient of one batch's loss.
pub(super) struct Gradient {
    pub of_weights: Vec<Vec<f32>>,
    /// Each branch's distinct words.
    pub words: Vec<Vec<u32>>,
    /// For each branch, a row for each of those words, or nothing if the embeddings are frozen.
    pub of_rows: Vec<Vec<f32>>,
}

impl<'a> OnHost<'a> {
    pub(super) fn new(params: &'a NetworkParams, start: Start) -> Result<Self, NetworkError> {
        let Start { classifier, recording, tables } = start;
        let (optimiser, size) = (params.optimiser, params.architecture.embedding_size);
        let tuned = tables.iter().filter(|_| !params.freeze_embeddings);
        let table_moments =
            tuned.map(|table| Moments::by_row(optimiser, table.len(), size)).collect();
        let weights = classifier.weights()?;
        let weight_moments =
            weights.iter().map(|weights| Moments::dense(optimiser, weights.len())).collect();
        let mean = Average::default();
        Ok(Self {
            params,
            classifier,
            recording,
            weights,
            tables,
            weight_moments,
            table_moments,
            mean,
        })
    }

    pub(super) fn gradient(
        &self,
        batch: &[Example<'_>],
        number: u64,
        tally: &mut Tally<'_>,
    ) -> Result<Gradient, NetworkError> {
        let inputs: Vec<_> = batch.iter().map(|example| example.input).collect();
        let (words, mut embedded) =
            embed(&self.params.architecture, &self.tables, &inputs, &self.recording);
        let scores = forward(self.params, &self.classifier, (batch.len(), &mut embedded), number);

        let of_scores = TensorData::new(tally.add(batch, &read(scores.clone())?), scores.shape());
        let mut gradients =
            (scores * Tensor::from_data(of_scores, &self.recording)).sum().backward();
        let of_rows = embedded.iter().map(|tokens| {
            let gradient =
                tokens.as_ref().and_then(|tokens| tokens.rows.grad_remove(&mut gradients));
            gradient.map_or(Ok(Vec::new()), read)
        });
        let of_rows = of_rows.collect::<Result<_, _>>()?;
        let of_weights = self.classifier.gradients(&mut gradients).into_iter().map(read);
        Ok(Gradient { of_weights: of_weights.collect::<Result<_, _>>()?, words, of_rows })
    }
}

impl Trainer for OnHost<'_> {
    fn step(
        &mut self,
        batch: &[Example<'_>],
        number: u64,
        tally: &mut Tally<'_>,
    ) -> Result<(), NetworkError> {
        let Gradient { mut of_weights, words, of_rows } = self.gradient(batch, number, tally)?;
        let scale = self.params.clip_norm.map_or(1.0, |longest| {
            let all: Vec<_> = of_weights.iter().chain(&of_rows).map(Vec::as_slice).collect();
            clipping_scale(&all, longest)
        });
        let update = Update::new(self.params.optimiser, number, self.params.learning_rate, scale);
        let dense = (&mut self.weight_moments, &mut self.weights, &mut of_weights).into_par_iter();
        let sparse = (&mut self.table_moments, &mut self.tables, &words, &of_rows).into_par_iter();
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
        self.classifier = self.classifier.clone().with_weights(&self.recording, next);
        Ok(())
    }

    fn add_to_mean(&mut self) {
        self.mean.add(&self.weights, &self.tables);
    }

    fn take_mean(&mut self) -> Result<Average, NetworkError> {
        Ok(std::mem::take(&mut self.mean))
    }
}

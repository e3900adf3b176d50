use std::fmt;

use burn::tensor::{Device as BurnDevice, Tensor, TensorData};
use rayon::prelude::*;
use topicmood_core::{ClassifierError, likeliest};

use crate::classifier::{Classifier, Pass};
use crate::device::read;
use crate::embedding::embed;
use crate::error::require;
use crate::loss::{finite, probabilities};
use crate::{Architecture, Device, Encoder, History, Input, NetworkError};

/// A prediction batch ends at whichever of these it reaches first.
const BATCH_POSTS: usize = 256;
const BATCH_TOKENS: usize = 8192;
/// A convolution gains nothing from words that repeat, so on a CPU its batches fit the cache.
const CONVOLUTION_BATCH_TOKENS: usize = 512;

/// A trained classifier of posts.
///
/// Prediction runs on the rayon pool that the caller is in: see
/// [`Threads::run`](topicmood_core::Threads::run).
#[derive(Clone)]
pub struct Network {
    pub(crate) architecture: Architecture,
    pub(crate) classes: usize,
    /// Each branch's word vectors.
    pub(crate) tables: Vec<Vec<f32>>,
    pub(crate) classifier: Classifier,
    pub(crate) history: History,
    pub(crate) device: Device,
    pub(crate) opened: BurnDevice,
}

/// How much each position of a post added to a weighted sum of the classes' scores.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Contributions {
    /// One value for each of [`Input::words`], and zero for any that was not read.
    pub words: Vec<f32>,
    /// The same for [`Input::terms`].
    pub terms: Vec<f32>,
}

impl Network {
    /// Its shape.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// The number of word ids.
    pub fn vocabulary_size(&self) -> usize {
        self.tables[0].len() / self.architecture.embedding_size
    }

    /// The word vectors of the branch that reads the words, a row for each id.
    pub fn embeddings(&self) -> &[f32] {
        &self.tables[0]
    }

    /// How its training went.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Where it runs, which is never [`Device::Auto`].
    pub fn device(&self) -> Device {
        self.device
    }

    /// How many of these posts are longer than the network reads.
    pub fn cut_posts(&self, inputs: &[Input<'_>]) -> usize {
        inputs.iter().filter(|&&input| self.architecture.cuts(input)).count()
    }

    /// Each post's probability of each class. An empty post gets those of the biases alone.
    pub fn predict_proba(&self, inputs: &[Input<'_>]) -> Result<Vec<Vec<f64>>, NetworkError> {
        Ok(probabilities(&finite(self.scores(inputs)?)?, self.classes))
    }

    /// Each post's likeliest class.
    pub fn predict(&self, inputs: &[Input<'_>]) -> Result<Vec<usize>, NetworkError> {
        Ok(finite(self.scores(inputs)?)?.chunks(self.classes).map(likeliest).collect())
    }

    /// Each post's probabilities, weighted by class and summed. With -1 for the negative class, 1
    /// for the positive and 0 for the rest, this is P(positive) - P(negative).
    pub fn intensity(
        &self,
        inputs: &[Input<'_>],
        class_weights: &[f32],
    ) -> Result<Vec<f64>, NetworkError> {
        self.check_weighting(class_weights)?;
        let weighted = |probabilities: Vec<f64>| {
            probabilities
                .iter()
                .zip(class_weights)
                .map(|(share, &weight)| share * f64::from(weight))
                .sum()
        };
        Ok(self.predict_proba(inputs)?.into_iter().map(weighted).collect())
    }

    /// What each position adds to the classes' scores before the softmax, weighted by class and
    /// summed. With the weights of [`intensity`](Self::intensity), that sum is the log-odds of
    /// positive against negative.
    ///
    /// In a recurrent branch a position is credited with what its state brings through the pooling
    /// or attention, and a state also remembers the words before it. Without a dense layer, the
    /// credits add up to the post's sum less that of an empty post. In a convolutional branch each
    /// filter's winning window is followed back to its words, whose credits leave out the biases.
    pub fn contributions(
        &self,
        inputs: &[Input<'_>],
        class_weights: &[f32],
    ) -> Result<Vec<Contributions>, NetworkError> {
        self.check_weighting(class_weights)?;
        self.in_batches(inputs, &|batch| self.explain(batch, class_weights))
    }

    /// The scores before the softmax, post after post.
    pub(crate) fn scores(&self, inputs: &[Input<'_>]) -> Result<Vec<f32>, NetworkError> {
        let by_post = self.in_batches(inputs, &|batch| {
            let (_, embedded) = embed(&self.architecture, &self.tables, batch, &self.opened);
            let scores = read(self.classifier.forward(batch.len(), &embedded, Pass::Predict))?;
            Ok(scores.chunks(self.classes).map(<[f32]>::to_vec).collect())
        })?;
        Ok(by_post.concat())
    }

    fn explain(
        &self,
        batch: &[Input<'_>],
        class_weights: &[f32],
    ) -> Result<Vec<Contributions>, NetworkError> {
        let mut credits: Vec<_> =
            batch.iter().map(|input| input.by_branch().map(|ids| vec![0.0; ids.len()])).collect();
        let (_, embedded) = embed(&self.architecture, &self.tables, batch, &self.opened);
        if embedded.iter().any(Option::is_some) {
            let recording = self.opened.clone().autodiff();
            let ones = |tokens| Tensor::<2>::ones([tokens, 1], &recording).require_grad();
            let probes: Vec<_> = embedded
                .iter()
                .map(|tokens| Some(ones(tokens.as_ref()?.packing().tokens())))
                .collect();
            let scores = self.classifier.forward(batch.len(), &embedded, Pass::Explain(&probes));
            finite(read(scores.clone())?)?;
            let weights = TensorData::new(class_weights.to_vec(), [1, self.classes]);
            let gradients = (scores * Tensor::from_data(weights, &recording)).sum().backward();
            for (branch, (tokens, probe)) in embedded.iter().zip(&probes).enumerate() {
                let gradient = probe.as_ref().and_then(|probe| probe.grad(&gradients));
                let (Some(tokens), Some(gradient)) = (tokens, gradient) else { continue };
                let gradient = finite(read(gradient)?)?;
                for ((post, position), credit) in tokens.packing().places().zip(gradient) {
                    credits[post][branch][position] = credit;
                }
            }
        }
        Ok(credits.into_iter().map(|[words, terms]| Contributions { words, terms }).collect())
    }

    /// Runs `job` on batches of posts of about one length, and returns its results in the posts' order.
    fn in_batches<T: Send>(
        &self,
        inputs: &[Input<'_>],
        job: &BatchJob<'_, T>,
    ) -> Result<Vec<T>, NetworkError> {
        for (post, input) in inputs.iter().enumerate() {
            input.check(post, self.vocabulary_size())?;
        }
        let length = |post: &usize| {
            let Input { words, terms } = inputs[*post];
            words.len().max(terms.len()).clamp(1, self.architecture.max_length)
        };
        let mut order: Vec<_> = (0..inputs.len()).collect();
        order.sort_by_key(|post| std::cmp::Reverse(length(post)));
        let on_cpu = matches!(self.device, Device::Cpu | Device::NdArray);
        let tokens = match self.architecture.words.encoder {
            Encoder::Convolution { .. } if on_cpu => CONVOLUTION_BATCH_TOKENS,
            _ => BATCH_TOKENS,
        };
        let (mut batches, mut rest) = (Vec::new(), &order[..]);
        while let Some(longest) = rest.first() {
            let size = (tokens / length(longest)).clamp(1, BATCH_POSTS).min(rest.len());
            batches.extend(rest.split_off(..size));
        }

        let run =
            |batch: &&[usize]| job(&batch.iter().map(|&post| inputs[post]).collect::<Vec<_>>());
        let results: Result<Vec<_>, _> = if on_cpu {
            batches.par_iter().with_max_len(1).map(run).collect()
        } else {
            batches.iter().map(run).collect()
        };
        let mut results: Vec<_> = order.iter().zip(results?.into_iter().flatten()).collect();
        results.sort_unstable_by_key(|&(&post, _)| post);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn check_weighting(&self, weights: &[f32]) -> Result<(), NetworkError> {
        require(
            weights.len() == self.classes,
            "the number of class weights",
            self.classes,
            weights.len(),
        )?;
        weights
            .iter()
            .try_for_each(|weight| require(weight.is_finite(), "a class weight", "finite", weight))
    }
}

impl topicmood_core::Classifier<[Input<'_>]> for Network {
    fn classes(&self) -> usize {
        self.classes
    }

    fn predict_proba(&self, inputs: &[Input<'_>]) -> Result<Vec<Vec<f64>>, ClassifierError> {
        Ok(Self::predict_proba(self, inputs)?)
    }
}

/// Gives one result for each post of a batch.
type BatchJob<'a, T> = dyn Fn(&[Input<'_>]) -> Result<Vec<T>, NetworkError> + Sync + 'a;

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Network")
            .field("architecture", &self.architecture)
            .field("vocabulary_size", &self.vocabulary_size())
            .field("classes", &self.classes)
            .field("device", &self.device)
            .finish_non_exhaustive()
    }
}

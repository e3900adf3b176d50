use std::fmt;

#[cfg(feature = "wgpu")]
use burn::module::Module;
use burn::tensor::{Device as BurnDevice, Tensor, TensorData};
use rayon::prelude::*;
use topicmood_core::{ClassifierError, Seed, likeliest};

use crate::classifier::{Classifier, Pass};
use crate::device::{read, read_all};
use crate::embedding::embed;
use crate::error::require;
#[cfg(feature = "wgpu")]
use crate::gpu;
use crate::layers::Sequences;
use crate::loss::{finite, probabilities};
use crate::{Architecture, Device, History, Input, NetworkError};

/// A prediction batch ends at whichever of these it reaches first.
const BATCH_POSTS: usize = 256;
const BATCH_TOKENS: usize = 8192;
#[cfg(feature = "wgpu")]
const GPU_BATCH_POSTS: usize = 8192;
#[cfg(feature = "wgpu")]
const GPU_BATCH_TOKENS: usize = 1 << 16;
/// Multiplications. A desktop resets a GPU that spends about two seconds on one launch.
#[cfg(feature = "wgpu")]
const GPU_BATCH_WORK: u64 = 1 << 36;

/// A trained classifier of posts.
///
/// Prediction runs on the rayon pool that the caller is in: see
/// [`Threads::run`](crate::Threads::run).
#[derive(Clone)]
pub struct Network {
    pub(crate) architecture: Architecture,
    pub(crate) classes: usize,
    /// Each branch's word vectors.
    pub(crate) tables: Vec<Vec<f32>>,
    pub(crate) classifier: Classifier,
    pub(crate) history: History,
    pub(crate) device: Device,
    opened: BurnDevice,
    #[cfg(feature = "wgpu")]
    tables_on_gpu: Option<gpu::Tables>,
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
    /// A network with no history, whose classifier takes its `weights` end to end. It records no
    /// graph, and holds none of training's buffers.
    pub(crate) fn new(
        architecture: Architecture,
        classes: usize,
        tables: Vec<Vec<f32>>,
        mut weights: impl Iterator<Item = f32>,
        device: Device,
    ) -> Result<Self, NetworkError> {
        let (device, opened) = device.open()?;
        let classifier = Classifier::new(&architecture, classes, Seed::default(), &opened)
            .with_weights(&opened, |count| weights.by_ref().take(count).collect());
        Ok(Self {
            #[cfg(feature = "wgpu")]
            tables_on_gpu: gpu::is_gpu(&opened)
                .then(|| gpu::Tables::new(&tables, architecture.embedding_size, &opened))
                .transpose()?,
            architecture,
            classes,
            tables,
            classifier,
            history: History::default(),
            device,
            opened,
        })
    }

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

    /// Each post's probability of each class. An empty post gets those of the biases alone.
    pub fn predict_proba(&self, inputs: &[Input<'_>]) -> Result<Vec<Vec<f64>>, NetworkError> {
        Ok(probabilities(&finite(self.scores(inputs)?)?, self.classes))
    }

    /// Each post's likeliest class.
    pub fn predict(&self, inputs: &[Input<'_>]) -> Result<Vec<usize>, NetworkError> {
        Ok(finite(self.scores(inputs)?)?.chunks(self.classes).map(likeliest).collect())
    }

    /// What each position adds to the classes' scores before the softmax, weighted by class and
    /// summed. With -1 for the negative class, 1 for the positive and 0 for the rest, that sum is the
    /// log-odds of positive against negative.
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
        let (order, batches) =
            self.in_batches(inputs, &|batch| self.explain(batch, class_weights))?;
        let mut credits: Vec<_> = order.into_iter().zip(batches.into_iter().flatten()).collect();
        credits.sort_unstable_by_key(|&(post, _)| post);
        Ok(credits.into_iter().map(|(_, credits)| credits).collect())
    }

    /// The scores before the softmax, post after post.
    pub(crate) fn scores(&self, inputs: &[Input<'_>]) -> Result<Vec<f32>, NetworkError> {
        let forward = |batch: &[Input<'_>]| {
            Ok(self.classifier.forward(batch.len(), &self.embed(batch), Pass::Predict))
        };
        // Read only now, so that a GPU works on one batch while the next is laid out.
        let (order, batches) = self.in_batches(inputs, &forward)?;
        let batches = read_all(batches)?;
        let mut scores = vec![0.0; inputs.len() * self.classes];
        for (post, own) in
            order.into_iter().zip(batches.iter().flat_map(|batch| batch.chunks(self.classes)))
        {
            scores[post * self.classes..][..self.classes].copy_from_slice(own);
        }
        Ok(scores)
    }

    fn embed(&self, batch: &[Input<'_>]) -> Vec<Option<Sequences>> {
        #[cfg(feature = "wgpu")]
        if let Some(tables) = &self.tables_on_gpu {
            return tables.embed(&self.architecture, batch, false).1;
        }
        embed(&self.architecture, &self.tables, batch, &self.opened).1
    }

    /// The most posts and tokens in a batch.
    fn batch_limits(&self) -> [usize; 2] {
        #[cfg(feature = "wgpu")]
        if self.tables_on_gpu.is_some() {
            let fitting = gpu::most_tokens(&self.opened, &self.architecture, self.classes);
            let brief = GPU_BATCH_WORK / self.classifier.num_params() as u64;
            return [GPU_BATCH_POSTS, GPU_BATCH_TOKENS.min(fitting).min(brief as usize)];
        }
        [BATCH_POSTS, BATCH_TOKENS]
    }

    fn explain(
        &self,
        batch: &[Input<'_>],
        class_weights: &[f32],
    ) -> Result<Vec<Contributions>, NetworkError> {
        let mut credits: Vec<_> =
            batch.iter().map(|input| input.by_branch().map(|ids| vec![0.0; ids.len()])).collect();
        let embedded = self.embed(batch);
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

    /// Runs `job` on batches of posts of about one length, and returns the posts' order and each
    /// batch's result.
    fn in_batches<T: Send>(
        &self,
        inputs: &[Input<'_>],
        job: &BatchJob<'_, T>,
    ) -> Result<(Vec<usize>, Vec<T>), NetworkError> {
        for (post, input) in inputs.iter().enumerate() {
            input.check(post, self.vocabulary_size())?;
        }
        let length = |post: &usize| {
            let Input { words, terms } = inputs[*post];
            words.len().max(terms.len()).clamp(1, self.architecture.max_length)
        };
        let mut order: Vec<_> = (0..inputs.len()).collect();
        order.sort_by_key(|post| std::cmp::Reverse(length(post)));
        let [posts, tokens] = self.batch_limits();
        let (mut batches, mut rest) = (Vec::new(), &order[..]);
        while let Some(longest) = rest.first() {
            let size = (tokens / length(longest)).clamp(1, posts).min(rest.len());
            batches.extend(rest.split_off(..size));
        }

        let run =
            |batch: &&[usize]| job(&batch.iter().map(|&post| inputs[post]).collect::<Vec<_>>());
        let results: Result<Vec<_>, _> = if matches!(self.device, Device::Cpu | Device::NdArray) {
            batches.par_iter().with_max_len(1).map(run).collect()
        } else {
            batches.iter().map(run).collect()
        };
        Ok((order, results?))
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

type BatchJob<'a, T> = dyn Fn(&[Input<'_>]) -> Result<T, NetworkError> + Sync + 'a;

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

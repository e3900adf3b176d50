//! The deep belief network.

mod layer;
mod params;
mod rbm;
mod rows;
mod storage;
mod tuning;

use std::fmt;

use burn::tensor::activation::sigmoid;
use burn::tensor::{Device as BurnDevice, Tensor};
use rayon::prelude::*;
use sprs::CsMat;
use topicmood_core::{Classifier, ClassifierError};

use self::layer::Layer;
pub use self::params::BeliefNetworkParams;
use self::rows::Rows;
use crate::device::read;
use crate::error::require;
use crate::loss::{finite, probabilities};
use crate::{Device, History, NetworkError};

/// The rows in one batch of prediction.
const BATCH: usize = 64;

/// A deep belief network (Hinton, Osindero and Teh 2006, *A Fast Learning Algorithm for Deep Belief
/// Nets*) over features from 0 to 1, such as TF-IDF.
///
/// Each layer is first trained without labels, as a restricted Boltzmann machine on the layer
/// below, by one step of contrastive divergence. A softmax layer is then put on top, and all are
/// fine-tuned by back-propagation until the validation loss stops falling.
///
/// ```
/// use sprs::CsMat;
/// use topicmood_nn_models::BeliefNetwork;
///
/// // Four posts, each with one of four words.
/// let posts = CsMat::eye(4);
/// let params = BeliefNetwork::params().layers([8]).validation_share(0.0).epochs(200);
/// let network = params.learning_rate(0.02).fit(&posts, &[0, 0, 1, 1])?;
/// assert!(network.predict_proba(&posts)?[3][1] > 0.5);
/// assert_eq!(network.transform(&posts)?.len(), 4 * 8);
/// # Ok::<(), topicmood_nn_models::NetworkError>(())
/// ```
///
/// Hilal et al. (2022), whose AISA-HCM takes its features from such a network, give no sizes, rates
/// or epochs. They name the up-down algorithm and a sigmoid top layer, where we use
/// back-propagation and a softmax. Dropout, and Adam in both stages, are our additions.
///
/// Pretraining takes time in proportion to rows × columns × first-layer units, because a
/// reconstruction is dense: keep to a few thousand columns. Fine-tuning and prediction read only
/// the columns that a batch uses.
#[derive(Clone)]
pub struct BeliefNetwork {
    /// The hidden layers from the bottom up, and then the output layer.
    layers: Vec<Layer>,
    history: History,
    reconstruction_errors: Vec<Vec<f64>>,
    device: Device,
    opened: BurnDevice,
}

impl BeliefNetwork {
    /// The number of features that it reads.
    pub fn columns(&self) -> usize {
        self.layers[0].inputs()
    }

    /// The units of its top hidden layer: the length of a row of [`transform`](Self::transform).
    pub fn units(&self) -> usize {
        self.output().inputs()
    }

    /// The number of classes.
    pub fn classes(&self) -> usize {
        self.output().units()
    }

    /// How fine-tuning went.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// How pretraining went: for each layer and epoch, a row's mean squared distance from its
    /// reconstruction.
    pub fn reconstruction_errors(&self) -> &[Vec<f64>] {
        &self.reconstruction_errors
    }

    /// Where it runs, which is never [`Device::Auto`].
    pub fn device(&self) -> Device {
        self.device
    }

    /// The top hidden layer's activations, from 0 to 1, one row after another.
    pub fn transform(&self, features: &CsMat<f32>) -> Result<Vec<f32>, NetworkError> {
        self.apply(features, |rows, batch| {
            sigmoid(self.forward(self.layers.len() - 1, rows, batch))
        })
    }

    /// Each row's probability of each class.
    pub fn predict_proba(&self, features: &CsMat<f32>) -> Result<Vec<Vec<f64>>, NetworkError> {
        let scores = self.apply(features, |rows, batch| self.scores(rows, batch))?;
        Ok(probabilities(&scores, self.classes()))
    }

    fn output(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    fn scores(&self, rows: &Rows<'_>, batch: &[usize]) -> Tensor<2> {
        self.forward(self.layers.len(), rows, batch)
    }

    /// What the lowest `depth` layers make of some rows, before the last one's activation.
    fn forward(&self, depth: usize, rows: &Rows<'_>, batch: &[usize]) -> Tensor<2> {
        let (columns, values) = rows.narrow(batch, |value| value, &self.opened);
        let layers = layer::load(&self.layers[..depth], &columns, &self.opened);
        layer::forward(&layers, values, |activations| activations)
    }

    /// Checks the features, and joins what `job` makes of each batch of them.
    fn apply(
        &self,
        features: &CsMat<f32>,
        job: impl Fn(&Rows<'_>, &[usize]) -> Tensor<2> + Sync,
    ) -> Result<Vec<f32>, NetworkError> {
        let (expected, found) = (self.columns(), features.cols());
        require(found == expected, "the number of columns", expected, found)?;
        let (rows, all): (_, Vec<_>) = (Rows::new(features)?, (0..features.rows()).collect());
        let batches = all.par_chunks(BATCH).map(|batch| read(job(&rows, batch)));
        finite(batches.collect::<Result<Vec<_>, _>>()?.concat())
    }
}

impl Classifier<CsMat<f32>> for BeliefNetwork {
    fn classes(&self) -> usize {
        Self::classes(self)
    }

    fn predict_proba(&self, features: &CsMat<f32>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        Ok(Self::predict_proba(self, features)?)
    }
}

impl fmt::Debug for BeliefNetwork {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sizes = layer::sizes(&self.layers);
        formatter.debug_struct("BeliefNetwork").field("sizes", &sizes).finish_non_exhaustive()
    }
}

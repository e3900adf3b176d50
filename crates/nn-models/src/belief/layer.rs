//! Fully connected layers. Their weights stay in main memory, and go to the device for each batch.

use burn::tensor::activation::sigmoid;
use burn::tensor::{Device, Tensor, TensorData};
use topicmood_core::Seed;

use crate::NetworkError;
use crate::error::{require, require_count};
use crate::layers::initial::{glorot_limit, uniform};

const MAX_WEIGHTS: usize = 1 << 27;

#[derive(Clone)]
pub(super) struct Layer {
    /// A row for each input.
    pub(super) weights: Vec<f32>,
    pub(super) biases: Vec<f32>,
}

/// A layer's weights and biases on a device.
pub(super) type Loaded = [Tensor<2>; 2];

impl Layer {
    pub(super) fn new(inputs: usize, units: usize, seed: Seed) -> Self {
        let weights = uniform(inputs * units, glorot_limit(inputs, units), seed);
        Self { weights, biases: vec![0.0; units] }
    }

    pub(super) fn inputs(&self) -> usize {
        self.weights.len() / self.units()
    }

    pub(super) fn units(&self) -> usize {
        self.biases.len()
    }

    pub(super) fn load(&self, device: &Device) -> Loaded {
        [&self.weights, &self.biases].map(|values| matrix(values.clone(), self.units(), device))
    }

    fn load_rows(&self, inputs: &[u32], device: &Device) -> Loaded {
        let units = self.units();
        let row = |&input: &u32| &self.weights[input as usize * units..][..units];
        let rows = inputs.iter().map(row).collect::<Vec<_>>().concat();
        [rows, self.biases.clone()].map(|values| matrix(values, units, device))
    }
}

/// Rows of `width` values.
pub(super) fn matrix(values: Vec<f32>, width: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / width, width];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Loads a stack of layers, and of the lowest only the weights of these columns.
pub(super) fn load(layers: &[Layer], columns: &[u32], device: &Device) -> Vec<Loaded> {
    let upper = layers[1..].iter().map(|layer| layer.load(device));
    [layers[0].load_rows(columns, device)].into_iter().chain(upper).collect()
}

pub(super) fn affine([weights, biases]: &Loaded, inputs: Tensor<2>) -> Tensor<2> {
    inputs.matmul(weights.clone()) + biases.clone()
}

/// Runs a stack, with a sigmoid and then `between` after every layer but the last.
pub(super) fn forward(
    layers: &[Loaded],
    inputs: Tensor<2>,
    mut between: impl FnMut(Tensor<2>) -> Tensor<2>,
) -> Tensor<2> {
    let first = affine(&layers[0], inputs);
    layers[1..].iter().fold(first, |sums, layer| affine(layer, between(sigmoid(sums))))
}

/// The columns, and then each layer's units.
pub(super) fn sizes(layers: &[Layer]) -> Vec<usize> {
    [layers[0].inputs()].into_iter().chain(layers.iter().map(Layer::units)).collect()
}

/// Checks the columns, each hidden layer's units, and the classes.
pub(super) fn check_sizes(sizes: &[usize]) -> Result<(), NetworkError> {
    require_count("the number of hidden layers", sizes.len().saturating_sub(2), 16)?;
    require_count("the number of columns", sizes[0], 1 << 20)?;
    let (hidden, classes) = (&sizes[1..sizes.len() - 1], sizes[sizes.len() - 1]);
    hidden.iter().try_for_each(|&units| require_count("a layer's units", units, 4096))?;
    require((2..=4096).contains(&classes), "the number of classes", "from 2 to 4096", classes)?;
    let weights = sizes.windows(2).map(|pair| pair[0].saturating_mul(pair[1]));
    require_count("the number of weights", weights.fold(0, usize::saturating_add), MAX_WEIGHTS)
}

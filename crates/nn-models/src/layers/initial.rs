//! Starting weights, drawn from a seed and not from Burn's global generator.

use burn::module::Param;
use burn::nn::Linear;
use burn::tensor::{Device, Tensor, TensorData};
use rand::RngExt;
use topicmood_core::Seed;

/// Values spread evenly from `-limit` to `limit`.
pub(crate) fn uniform(count: usize, limit: f32, seed: Seed) -> Vec<f32> {
    let mut rng = seed.rng();
    (0..count).map(|_| (2.0 * rng.random::<f32>() - 1.0) * limit).collect()
}

/// The bound of Glorot and Bengio (2010) on weights between layers of these sizes.
pub(crate) fn glorot_limit(inputs: usize, outputs: usize) -> f32 {
    (6.0 / (inputs + outputs) as f32).sqrt()
}

/// Weights between layers of these sizes, within that bound.
pub(crate) fn glorot<const D: usize>(
    shape: [usize; D],
    [inputs, outputs]: [usize; 2],
    seed: Seed,
    device: &Device,
) -> Param<Tensor<D>> {
    let limit = glorot_limit(inputs, outputs);
    Param::from_data(TensorData::new(uniform(shape.iter().product(), limit, seed), shape), device)
}

/// A fully connected layer with a zero bias.
pub(crate) fn dense(inputs: usize, outputs: usize, seed: Seed, device: &Device) -> Linear {
    Linear {
        weight: glorot([inputs, outputs], [inputs, outputs], seed, device),
        bias: Some(Param::from_tensor(Tensor::zeros([outputs], device))),
    }
}

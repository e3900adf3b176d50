use burn::module::{Module, Param};
use burn::nn::Linear;
use burn::tensor::{Device, Tensor};
use topicmood_core::Seed;

use super::Sequences;
use super::initial::{dense, glorot};
use super::ops::{linear, matmul, tanh};

/// Additive attention with one learned query (Yang et al. 2016).
#[derive(Module, Debug)]
pub struct Attention {
    /// Makes a key of each token's vector.
    pub keys: Linear,
    /// `[key size, 1]`.
    pub query: Param<Tensor<2>>,
}

impl Attention {
    /// A layer over vectors of `input_size`.
    pub fn new(input_size: usize, key_size: usize, seed: Seed, device: &Device) -> Self {
        Self {
            keys: dense(input_size, key_size, seed.stream(0), device),
            query: glorot([key_size, 1], [key_size, 1], seed.stream(1), device),
        }
    }

    /// Each token's share of its post's attention, `[tokens, 1]`.
    pub fn weights(&self, inputs: &Sequences) -> Tensor<2> {
        let scores = matmul(tanh(linear(&self.keys, inputs.vectors())), self.query.val());
        let highest = inputs.with_vectors(scores.clone().detach()).max();
        let odds = (scores - inputs.spread(highest)).exp();
        odds.clone() / inputs.spread(inputs.with_vectors(odds).sum())
    }

    /// The weighted mean of each post's vectors, `[posts, input size]`. An empty post gives zeros.
    pub fn forward(&self, inputs: &Sequences) -> Tensor<2> {
        inputs.weighted(self.weights(inputs)).sum()
    }
}

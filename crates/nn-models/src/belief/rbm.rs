//! A restricted Boltzmann machine, trained by one step of contrastive divergence as in Hinton
//! (2010), *A Practical Guide to Training Restricted Boltzmann Machines*.

use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;
use rand::RngExt;
use topicmood_core::{Seed, SeededRng};

use super::layer::{Layer, affine, matrix};
use crate::device::read;
use crate::optimiser::{Moments, Update};
use crate::{NetworkError, Optimiser};

/// How near to 0 or 1 a visible unit's starting probability may be.
const MARGIN: f32 = 1e-4;

pub(super) struct Rbm {
    pub(super) layer: Layer,
    visible_biases: Vec<f32>,
    /// Of the weights, the hidden biases and the visible biases.
    moments: [Moments; 3],
    rng: SeededRng,
    steps: u64,
}

impl Rbm {
    /// Each visible unit starts at its mean, so that no hidden unit is spent on learning the means.
    pub(super) fn new(layer: Layer, means: &[f32], seed: Seed) -> Self {
        let shares = means.iter().map(|mean| mean.clamp(MARGIN, 1.0 - MARGIN));
        let visible_biases = shares.map(|share| (share / (1.0 - share)).ln()).collect();
        let moments = [layer.weights.len(), layer.units(), means.len()]
            .map(|count| Moments::dense(Optimiser::Adam, count));
        Self { layer, visible_biases, moments, rng: seed.rng(), steps: 0 }
    }

    /// Learns from a batch, and returns the sum of the squared errors of its reconstruction.
    pub(super) fn step(&mut self, data: Tensor<2>, rate: f32) -> Result<f64, NetworkError> {
        let (device, [posts, inputs]) = (data.device(), data.dims());
        let up = self.layer.load(&device);
        let down =
            [up[0].clone().transpose(), matrix(self.visible_biases.clone(), inputs, &device)];
        let hidden = sigmoid(affine(&up, data.clone()));
        let mut states = read(hidden.clone())?;
        states.iter_mut().for_each(|state| *state = f32::from(self.rng.random::<f32>() < *state));
        // Only the first hidden states are sampled. Probabilities do for the rest, with less noise.
        let image = sigmoid(affine(&down, matrix(states, self.layer.units(), &device)));
        let echo = sigmoid(affine(&up, image.clone()));

        let error = image.clone() - data.clone();
        let of_hidden = (echo.clone() - hidden.clone()).sum_dim(0);
        let visible = Tensor::cat(vec![image, data], 0).transpose();
        let of_weights = visible.matmul(Tensor::cat(vec![echo, -hidden], 0));
        let gradients = [of_weights, of_hidden, error.clone().sum_dim(0)];
        self.steps += 1;
        let update = Update::new(Optimiser::Adam, self.steps, rate, 1.0 / posts as f32);
        let values = [&mut self.layer.weights, &mut self.layer.biases, &mut self.visible_biases];
        for ((moments, values), gradient) in self.moments.iter_mut().zip(values).zip(gradients) {
            moments.update_all(update, values, &mut read(gradient)?);
        }
        Ok(read((error.clone() * error).sum())?.into_iter().map(f64::from).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact probability of each state of the visible units, whose bits are its index.
    fn distribution(rbm: &Rbm) -> Vec<f64> {
        let (inputs, units) = (rbm.layer.inputs(), rbm.layer.units());
        let weight = |state: usize| {
            let on = || (0..inputs).filter(move |input| state >> input & 1 == 1);
            let field = |unit: usize| {
                let sum: f32 = on().map(|input| rbm.layer.weights[input * units + unit]).sum();
                1.0 + f64::from(sum + rbm.layer.biases[unit]).exp()
            };
            let own: f32 = on().map(|input| rbm.visible_biases[input]).sum();
            f64::from(own).exp() * (0..units).map(field).product::<f64>()
        };
        let total: f64 = (0..1 << inputs).map(weight).sum();
        (0..1 << inputs).map(|state| weight(state) / total).collect()
    }

    #[test]
    fn contrastive_divergence_learns_a_distribution_of_two_patterns() {
        // Every unit is on half the time, so the biases alone can learn nothing.
        let patterns = [0b000_111, 0b111_000];
        let bits = |state: usize| (0..6).map(move |input| f32::from(state >> input & 1 == 1));
        let batch: Vec<_> = patterns.repeat(8).into_iter().flat_map(bits).collect();
        let data = matrix(batch, 6, &burn::tensor::Device::flex());
        let mut rbm = Rbm::new(Layer::new(6, 3, Seed::new(1)), &[0.5; 6], Seed::new(2));
        assert!(patterns.iter().all(|&state| distribution(&rbm)[state] < 0.1));

        let errors: Vec<_> = (0..400).map(|_| rbm.step(data.clone(), 0.02).unwrap()).collect();
        assert!(errors[399] < errors[0] / 10.0, "{} and then {}", errors[0], errors[399]);
        let learnt = patterns.map(|state| distribution(&rbm)[state]);
        assert!(learnt[0] + learnt[1] > 0.8 && learnt[0].min(learnt[1]) > 0.2, "{learnt:?}");
    }
}

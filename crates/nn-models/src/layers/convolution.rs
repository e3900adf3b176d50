use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};
use topicmood_core::Seed;

use super::initial::dense;
use super::{Sequences, linear, select};
use crate::convolved::highest_responses;
use crate::device::is_flex;
use crate::simd::workspace::Workspace;

/// One-dimensional convolutions of several widths side by side, with ReLU (Kim 2014).
///
/// A window starts at each token and reads zeros beyond the end of its post, so a post that is
/// shorter than a filter still has windows.
#[derive(Module, Debug)]
pub struct Convolution {
    /// For each width, the filters over a window's vectors laid end to end.
    pub filters: Vec<Linear>,
    #[module(skip)]
    workspace: Workspace,
}

impl Convolution {
    /// A layer with this many filters of each width.
    pub fn new(
        input_size: usize,
        widths: &[usize],
        filters: usize,
        seed: Seed,
        device: &Device,
    ) -> Self {
        let bank =
            |(stream, width)| dense(width * input_size, filters, seed.stream(stream), device);
        Self {
            filters: (0..).zip(widths.iter().copied()).map(bank).collect(),
            workspace: Workspace::default(),
        }
    }

    /// Every filter's response to the window that starts at each token.
    pub fn forward(&self, inputs: &Sequences) -> Sequences {
        let (device, [blank, size]) = (inputs.rows.device(), inputs.rows.dims());
        let rows = Tensor::cat(vec![inputs.rows.clone(), Tensor::zeros([1, size], &device)], 0);
        let tokens = inputs.packing().tokens();
        let responses = self.filters.iter().map(|filters| {
            let width = filters.weight.dims()[0] / size;
            let mut sources = vec![blank; tokens * width];
            for offset in 0..width {
                for (token, later) in inputs.packing().later(offset).enumerate() {
                    sources[token * width + offset] =
                        later.map_or(blank, |later| inputs.layout.row(later));
                }
            }
            let windows = select(rows.clone(), sources);
            relu(linear(filters, windows.reshape([tokens, width * size])))
        });
        inputs.with_vectors(Tensor::cat(responses.collect(), 1))
    }

    /// Each filter's highest response in each post. This is [`forward`](Self::forward) and then
    /// [`Sequences::max`], but several times as fast.
    pub fn highest(&self, inputs: &Sequences) -> Tensor<2> {
        let weights: Vec<_> = self.filters.iter().map(|filters| filters.weight.val()).collect();
        let biases: Option<Vec<_>> =
            self.filters.iter().map(|filters| Some(filters.bias.as_ref()?.val())).collect();
        let is_even = weights.windows(2).all(|pair| pair[0].dims()[1] == pair[1].dims()[1]);
        let Some(biases) = biases.filter(|_| is_even) else { return self.forward(inputs).max() };
        let Sequences { rows, layout } = inputs.clone();
        let widths: Vec<_> =
            weights.iter().map(|weights| weights.dims()[0] / rows.dims()[1]).collect();
        let (weights, bias) = (Tensor::cat(weights, 0), Tensor::cat(biases, 0));
        #[cfg(feature = "wgpu")]
        if crate::gpu::holds(&rows) {
            return crate::gpu::highest_responses((rows, layout), weights, bias, &widths);
        }
        if is_flex(&rows) {
            return highest_responses(
                (rows, &layout),
                weights,
                bias,
                widths,
                self.workspace.clone(),
            );
        }
        self.forward(inputs).max()
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::TensorData;

    use super::*;
    use crate::device::read;
    use crate::layers::initial::uniform;

    #[test]
    fn the_fused_maximum_agrees_with_the_plain_one_in_values_and_gradients() {
        let device = Device::flex().autodiff();
        let random = |shape @ [rows, columns]: [usize; 2], seed| {
            let values = uniform(rows * columns, 1.0, Seed::new(seed));
            Tensor::<2>::from_data(TensorData::new(values, shape), &device)
        };
        let posts: [&[u32]; 4] = [&[3, 1, 4, 1, 5, 9, 2, 6], &[], &[5], &[8, 9]];
        for (size, widths, filters) in [(37, &[1, 2, 4][..], 70), (2, &[3], 1)] {
            let layer = Convolution::new(size, widths, filters, Seed::new(1), &device);
            let results = |pool: fn(&Convolution, &Sequences) -> Tensor<2>| {
                let look_up = |words: &[u32]| random([words.len(), size], 2).require_grad();
                let words = Sequences::embed(&posts, look_up).unwrap();
                let highest = pool(&layer, &words);
                let gradients = (highest.clone() * random(highest.dims(), 3)).sum().backward();
                let mut results = vec![read(highest), read(words.rows.grad(&gradients).unwrap())];
                for Linear { weight, bias } in &layer.filters {
                    results.push(read(weight.grad(&gradients).unwrap()));
                    results.push(read(bias.as_ref().unwrap().grad(&gradients).unwrap()));
                }
                results.into_iter().flat_map(Result::unwrap).collect::<Vec<_>>()
            };
            let found = results(Convolution::highest);
            let expected = results(|layer, words| layer.forward(words).max());
            assert_eq!(found.len(), expected.len());
            assert!(
                found
                    .iter()
                    .zip(&expected)
                    .all(|(found, expected)| (found - expected).abs() < 1e-5)
            );
        }
    }
}

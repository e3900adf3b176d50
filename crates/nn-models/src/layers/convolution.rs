use burn::module::Module;
use burn::nn::Linear;
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor};
use topicmood_core::Seed;

use super::initial::dense;
use super::{Sequences, indices};

/// One-dimensional convolutions of several widths side by side, with ReLU (Kim 2014).
///
/// A window starts at each token and reads zeros beyond the end of its post, so a post that is
/// shorter than a filter still has windows.
#[derive(Module, Debug)]
pub struct Convolution {
    /// For each width, the filters over a window's vectors laid end to end.
    pub filters: Vec<Linear>,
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
        Self { filters: (0..).zip(widths.iter().copied()).map(bank).collect() }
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
            let windows = rows.clone().select(0, indices(sources, &device));
            relu(filters.forward(windows.reshape([tokens, width * size])))
        });
        inputs.with_vectors(Tensor::cat(responses.collect(), 1))
    }
}

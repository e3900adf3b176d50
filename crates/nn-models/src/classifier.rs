//! Everything between word vectors and class scores, as one Burn module.

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::nn::Linear;
use burn::tensor::activation::relu;
use burn::tensor::{Device, Gradients, Tensor, TensorData};
use rand::RngExt;
use topicmood_core::{Seed, SeededRng};

use crate::device::read;
use crate::layers::initial::dense;
use crate::layers::{Attention, Convolution, Recurrent, Sequences, linear};
use crate::{Architecture, Branch, Encoder, NetworkError, Pooling};

/// What a forward pass is for.
pub(crate) enum Pass<'a> {
    Predict,
    Train {
        dropout: f32,
        embedding_dropout: f32,
        rng: SeededRng,
    },
    /// Each token is multiplied by its entry in its branch's column of ones. The gradient of that
    /// entry is the token's contribution.
    Explain(&'a [Option<Tensor<2>>]),
}

#[derive(Module, Debug)]
pub(crate) struct Classifier {
    branches: Vec<Reader>,
    dense: Option<Linear>,
    output: Linear,
}

#[derive(Module, Debug)]
struct Reader {
    convolution: Option<Convolution>,
    recurrent: Vec<Recurrent>,
    attention: Option<Attention>,
    #[module(skip)]
    pooling: Pooling,
    features: usize,
}

impl Classifier {
    pub(crate) fn new(
        architecture: &Architecture,
        classes: usize,
        seed: Seed,
        device: &Device,
    ) -> Self {
        let reader = |(stream, branch)| {
            Reader::new(branch, architecture.embedding_size, seed.stream(stream), device)
        };
        let features = architecture.features();
        Self {
            branches: (2..).zip(architecture.branches()).map(reader).collect(),
            dense: architecture.dense.map(|units| dense(features, units, seed.stream(0), device)),
            output: dense(architecture.dense.unwrap_or(features), classes, seed.stream(1), device),
        }
    }

    /// The scores `[posts, classes]` before the softmax. A branch that has no token gets `None`.
    pub(crate) fn forward(
        &self,
        posts: usize,
        inputs: &[Option<Sequences>],
        mut pass: Pass<'_>,
    ) -> Tensor<2> {
        let branches = self.branches.iter().zip(inputs).enumerate();
        let pooled = branches.map(|(index, (branch, input))| match input {
            Some(input) => branch.forward(input.clone(), index, &mut pass),
            None => Tensor::zeros([posts, branch.features], &self.output.weight.device()),
        });
        let mut features = Tensor::cat(pooled.collect(), 1);
        if let Some(dense) = &self.dense {
            features = relu(linear(dense, features));
        }
        linear(&self.output, pass.dropped(features))
    }

    /// Each parameter's values.
    pub(crate) fn weights(&self) -> Result<Vec<Vec<f32>>, NetworkError> {
        self.parameters().into_iter().map(read).collect()
    }

    /// Each parameter, flattened and outside the autodiff graph.
    pub(crate) fn parameters(&self) -> Vec<Tensor<1>> {
        self.collect(None)
    }

    /// Each parameter's gradient, flattened.
    pub(crate) fn gradients(&self, gradients: &mut Gradients) -> Vec<Tensor<1>> {
        self.collect(Some(gradients))
    }

    /// Replaces each parameter with what `next` gives for its size, on `device`.
    pub(crate) fn with_weights(
        self,
        device: &Device,
        mut next: impl FnMut(usize) -> Vec<f32>,
    ) -> Self {
        self.map(&mut Replace { next: &mut next, device })
    }

    fn collect(&self, gradients: Option<&mut Gradients>) -> Vec<Tensor<1>> {
        let mut visitor = Collect { gradients, found: Vec::new() };
        self.visit(&mut visitor);
        visitor.found
    }
}

impl Reader {
    fn new(branch: &Branch, embedding_size: usize, seed: Seed, device: &Device) -> Self {
        let (features, pooling) = (branch.encoder.output_size(), branch.pooling);
        let (mut convolution, mut recurrent) = (None, Vec::new());
        match branch.encoder {
            Encoder::Convolution { ref widths, filters } => {
                convolution =
                    Some(Convolution::new(embedding_size, widths, filters, seed.stream(1), device));
            }
            Encoder::Recurrent { cell, units, layers, .. } => {
                for layer in 1..=layers as u64 {
                    let sizes = [if layer == 1 { embedding_size } else { features }, units];
                    let seed = seed.stream(layer);
                    recurrent.push(Recurrent::with_directions(
                        features / units,
                        cell,
                        sizes,
                        seed,
                        device,
                    ));
                }
            }
        }
        let attention = match pooling {
            Pooling::Attention(key_size) => {
                Some(Attention::new(features, key_size, seed.stream(0), device))
            }
            Pooling::Mean | Pooling::Max => None,
        };
        Self { convolution, recurrent, attention, pooling, features }
    }

    fn forward(&self, mut tokens: Sequences, index: usize, pass: &mut Pass<'_>) -> Tensor<2> {
        let mut probe = match pass {
            Pass::Explain(probes) => probes[index].clone(),
            Pass::Predict | Pass::Train { .. } => None,
        };
        let mut probed = |tokens: Sequences| match probe.take() {
            Some(ones) => tokens.weighted(ones),
            None => tokens,
        };
        if let Pass::Train { embedding_dropout, rng, .. } = pass {
            tokens.rows = drop_out(tokens.rows, *embedding_dropout, rng);
        }
        // A convolution is linear up to its ReLU, so credit can pass through it to the words. For
        // a recurrent layer it stops at the states.
        if let Some(convolution) = &self.convolution {
            tokens = probed(tokens);
            if self.pooling == Pooling::Max {
                return convolution.highest(&tokens);
            }
            tokens = convolution.forward(&tokens);
        }
        for (depth, layer) in self.recurrent.iter().enumerate() {
            if depth > 0 {
                tokens.rows = pass.dropped(tokens.rows);
            }
            tokens = layer.forward(&tokens);
        }
        let shares = self.attention.as_ref().map(|attention| attention.weights(&tokens));
        match (probed(tokens), shares) {
            (tokens, Some(shares)) => tokens.weighted(shares).sum(),
            (tokens, None) if self.pooling == Pooling::Max => tokens.max(),
            (tokens, None) => tokens.mean(),
        }
    }
}

impl Pass<'_> {
    fn dropped(&mut self, values: Tensor<2>) -> Tensor<2> {
        match self {
            Self::Train { dropout, rng, .. } => drop_out(values, *dropout, rng),
            Self::Predict | Self::Explain(_) => values,
        }
    }
}

pub(crate) fn drop_out(values: Tensor<2>, rate: f32, rng: &mut SeededRng) -> Tensor<2> {
    if rate == 0.0 {
        return values;
    }
    let (shape, scale) = (values.shape(), 1.0 / (1.0 - rate));
    let mask = (0..shape.num_elements()).map(|_| scale * f32::from(rng.random::<f32>() >= rate));
    let mask = Tensor::from_data(TensorData::new(mask.collect(), shape), &values.device());
    values * mask
}

struct Collect<'a> {
    gradients: Option<&'a mut Gradients>,
    found: Vec<Tensor<1>>,
}

impl ModuleVisitor for Collect<'_> {
    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
        let values = || parameter.val().without_autodiff();
        let tensor = match &mut self.gradients {
            // A branch that had no token in the batch has no gradient.
            Some(gradients) => {
                parameter.grad_remove(gradients).unwrap_or_else(|| values().zeros_like())
            }
            None => values(),
        };
        self.found.push(tensor.flatten(0, D - 1));
    }
}

struct Replace<'a> {
    next: &'a mut dyn FnMut(usize) -> Vec<f32>,
    device: &'a Device,
}

impl ModuleMapper for Replace<'_> {
    fn map_float<const D: usize>(&mut self, parameter: Param<Tensor<D>>) -> Param<Tensor<D>> {
        parameter.map(|old| {
            let shape = old.shape();
            drop(old);
            let values = TensorData::new((self.next)(shape.num_elements()), shape);
            let new = Tensor::from_data(values, self.device);
            if self.device.is_autodiff() { new.require_grad() } else { new }
        })
    }
}

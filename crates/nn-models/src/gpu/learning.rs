//! The twins of the [loss](crate::loss)'s gradient and the [optimiser](crate::optimiser), so that a
//! step of training need not wait for the device.

use burn::backend::ops::FloatTensorOps;
use burn::tensor::{DType, Shape, Tensor as BurnTensor};
use burn_cubecl::CubeBackend;
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::ops::numeric::zeros_client;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use super::operation::{Backward, unary};
use super::{empty, grid};
use crate::Optimiser;
use crate::optimiser::{ADAM_SQUARES_DECAY, DECAY, EPSILON, Update};

const THREADS: usize = 256;
/// The workgroups that share the squares of one gradient.
const SHARES: usize = 64;

/// The scores again, as a tensor whose backward pass is that of the loss. `targets` has each post's
/// class and its weight in the loss.
pub(crate) fn with_loss(scores: BurnTensor<2>, targets: CubeTensor) -> BurnTensor<2> {
    unary(scores, move |[scores], _| {
        let kept = into_contiguous(scores.clone());
        let backward = move |_| {
            let shape @ [posts, _] = kept.meta.shape().dims();
            let of_scores = empty(&kept, shape);
            let (cubes, size) = grid(&kept, posts);
            let (scores, targets) =
                (kept.clone().into_tensor_arg(), targets.clone().into_buffer_arg());
            let output = of_scores.clone().into_buffer_arg();
            cross_entropy::launch(&kept.client, cubes, size, scores, targets, output);
            [of_scores]
        };
        (scores, Backward::new(backward))
    })
}

#[cube(launch)]
fn cross_entropy(scores: &Tensor<f32>, targets: &[f32], of_scores: &mut [f32]) {
    let post = ABSOLUTE_POS;
    if post >= scores.shape(0) {
        terminate!();
    }
    let classes = scores.shape(1);
    let start = post * classes;
    let mut highest = scores[start];
    for class in 1..classes {
        highest = highest.max(scores[start + class]);
    }
    let mut total = 0.0f32;
    for class in 0..classes {
        total += (scores[start + class] - highest).exp();
    }
    for class in 0..classes {
        let target = f32::cast_from(f32::cast_from(class) == targets[2 * post]);
        let probability = (scores[start + class] - highest).exp() / total;
        of_scores[start + class] = targets[2 * post + 1] * (probability - target);
    }
}

/// The sum of the squares of all these values, in the same order on every run.
pub(crate) fn squared_length(like: &CubeTensor, gradients: &[&CubeTensor]) -> CubeTensor {
    let shares = empty(like, [gradients.len() * SHARES]);
    for (index, &gradient) in gradients.iter().enumerate() {
        add_squares::launch(
            &like.client,
            CubeCount::Static(SHARES as u32, 1, 1),
            CubeDim::new_1d(THREADS as u32),
            gradient.clone().into_buffer_arg(),
            shares.clone().into_buffer_arg(),
            index * SHARES,
        );
    }
    CubeBackend::float_sum_dim(shares, 0)
}

#[cube(launch)]
fn add_squares(values: &[f32], shares: &mut [f32], first_share: usize) {
    let mut sum = 0.0f32;
    for index in range_stepped(ABSOLUTE_POS, values.len(), SHARES * THREADS) {
        sum += values[index] * values[index];
    }
    let mut sums = Shared::<[f32]>::new_slice(THREADS);
    let thread = UNIT_POS as usize;
    sums[thread] = sum;
    #[unroll]
    for halving in 1..=comptime!(THREADS.ilog2() as usize) {
        sync_cube();
        let half = comptime!(THREADS >> halving);
        if thread < half {
            let other = sums[thread + half];
            sums[thread] += other;
        }
    }
    if thread == 0 {
        shares[first_share + CUBE_POS_X as usize] = sums[0];
    }
}

/// Weights that are updated where they lie, with the optimiser's record of them.
pub(crate) struct Learnt {
    weights: CubeTensor,
    squares: CubeTensor,
    /// Adam's means, or for RMSProp the number of each weight's last update.
    others: CubeTensor,
}

impl Learnt {
    /// `weights` must be contiguous.
    pub(crate) fn new(weights: CubeTensor) -> Self {
        let [squares, others] = [(); 2].map(|()| {
            let shape = Shape::new([weights.meta.num_elements()]);
            zeros_client(weights.client.clone(), weights.device.clone(), shape, DType::F32)
        });
        Self { weights, squares, others }
    }

    /// Updates all the weights, or only `rows`. `clipping` has the [`squared_length`] of all the
    /// step's gradients, and the greatest length allowed. `gradient` must be contiguous.
    pub(crate) fn update(
        &self,
        update: Update,
        gradient: CubeTensor,
        rows: Option<&CubeTensor>,
        clipping: Option<&(CubeTensor, f32)>,
    ) {
        let (cubes, size) = grid(&gradient, gradient.meta.num_elements());
        let (squared, longest) =
            clipping.map_or((&gradient, 0.0), |(squared, most)| (squared, *most));
        step::launch(
            &gradient.client,
            cubes,
            size,
            self.weights.clone().into_buffer_arg(),
            self.squares.clone().into_buffer_arg(),
            self.others.clone().into_buffer_arg(),
            gradient.clone().into_buffer_arg(),
            rows.unwrap_or(&gradient).clone().into_buffer_arg(),
            squared.clone().into_buffer_arg(),
            update.rate,
            longest,
            // Weights with no rows are never idle. Launches with equal settings cost less.
            if rows.is_some() { update.number as u32 } else { 0 },
            update.optimiser == Optimiser::Adam,
            rows.is_some(),
            clipping.is_some(),
        );
    }
}

#[cube(launch)]
fn step(
    weights: &mut [f32],
    squares: &mut [f32],
    others: &mut [f32],
    gradients: &[f32],
    rows: &[u32],
    squared_length: &[f32],
    rate: f32,
    longest: f32,
    number: u32,
    #[comptime] adam: bool,
    #[comptime] by_row: bool,
    #[comptime] clipped: bool,
) {
    if ABSOLUTE_POS >= gradients.len() {
        terminate!();
    }
    let mut index = ABSOLUTE_POS;
    if comptime!(by_row) {
        let width = gradients.len() / rows.len();
        index = rows[ABSOLUTE_POS / width] as usize * width + ABSOLUTE_POS % width;
    }
    let mut gradient = gradients[ABSOLUTE_POS];
    if comptime!(clipped) {
        gradient *= longest / squared_length[0].sqrt().max(longest);
    }
    let mut square = squares[index];
    let mut direction = gradient;
    if comptime!(adam) {
        direction = others[index] + comptime!(1.0 - DECAY) * (gradient - others[index]);
        others[index] = direction;
        square += comptime!(1.0 - ADAM_SQUARES_DECAY) * (gradient * gradient - square);
    } else {
        let mut kept = f32::new(DECAY);
        if comptime!(by_row) {
            // Exact for any 16 million updates in a row, after which nothing is kept anyway.
            let now = number & 0x00ff_ffff;
            let since = (now - u32::cast_from(others[index])) & 0x00ff_ffff;
            kept = (f32::cast_from(since.min(800)) * comptime!(DECAY.ln())).exp();
            others[index] = f32::cast_from(now);
        }
        square = kept * square + comptime!(1.0 - DECAY) * gradient * gradient;
    }
    squares[index] = square;
    weights[index] -= rate * direction / (square.sqrt() + EPSILON);
}

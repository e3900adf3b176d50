//! Convolution, ReLU and max pooling as one operation on Burn's flex backend.
//!
//! A window's response is a sum of parts, one for each of its words, so each distinct word is
//! multiplied once. Only the winning windows have a gradient, so the backward pass needs no product.

use std::sync::Arc;

use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::flex::FlexTensor;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, Flex, backend_extension};
use burn::tensor::{Tensor, TensorData};
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::layers::Layout;
use crate::node::{Tape, record};
use crate::simd::lanes::add_multiple;
use crate::simd::matmul::{Panels, Strided, transposed};
use crate::simd::workspace::Workspace;

/// Stands for the winner of a filter that no window excites.
const NONE: u32 = u32::MAX;

/// Each post's highest response to each filter, or zero. `weights` is `[blocks * size, filters]`,
/// with a block for each word of each width in turn, and `bias` has `filters` values for each width.
pub(crate) fn highest_responses(
    (rows, layout): (Tensor<2>, &Layout),
    weights: Tensor<2>,
    bias: Tensor<1>,
    widths: Vec<usize>,
    workspace: Workspace,
) -> Tensor<2> {
    let mut posts = vec![Vec::new(); layout.packing.posts()];
    for (post, tokens) in layout.packing.tokens_by_post() {
        posts[post] = tokens.map(|token| layout.row(token)).collect();
    }
    let plan = Arc::new(Plan {
        posts,
        widths,
        size: rows.dims()[1],
        filters: weights.dims()[1],
        workspace,
    });
    let (rows, weights, bias) =
        (rows.into_dispatch(), weights.into_dispatch(), bias.into_dispatch());
    Tensor::from_dispatch(Dispatch::convolve(rows, weights, bias, plan))
}

#[derive(Debug)]
struct Plan {
    /// The row of each word of each post.
    posts: Vec<Vec<usize>>,
    widths: Vec<usize>,
    size: usize,
    filters: usize,
    workspace: Workspace,
}

#[backend_extension(Flex, Autodiff)]
trait Convolve: Backend {
    fn convolve(
        rows: FloatTensor<Self>,
        weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        plan: Arc<Plan>,
    ) -> FloatTensor<Self>;
}

impl Convolve for Flex {
    fn convolve(
        rows: FlexTensor,
        weights: FlexTensor,
        bias: FlexTensor,
        plan: Arc<Plan>,
    ) -> FlexTensor {
        forward([rows, weights, bias], plan).0
    }
}

impl<C: CheckpointStrategy> Convolve for Autodiff<Flex, C> {
    fn convolve(
        rows: FloatTensor<Self>,
        weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        plan: Arc<Plan>,
    ) -> FloatTensor<Self> {
        record::<Flex, C, _, 3>([rows, weights, bias], |operands, _| forward(operands, plan))
    }
}

#[derive(Debug, Clone)]
struct Winners {
    rows: FlexTensor,
    weights: FlexTensor,
    plan: Arc<Plan>,
    /// For each post and filter, where its winning window starts.
    starts: Vec<u32>,
}

fn forward(operands: [FlexTensor; 3], plan: Arc<Plan>) -> (FlexTensor, Winners) {
    let [rows, weights, bias] = operands.map(|tensor| tensor.to_contiguous());
    let Plan { ref posts, ref widths, size, filters, ref workspace } = *plan;
    let (vectors, bias): (&[f32], &[f32]) = (rows.storage(), bias.storage());
    let part = |block: &[f32]| {
        let mut part = workspace.reserve(vectors.len() / size * filters);
        part.values.resize(vectors.len() / size * filters, 0.0);
        Panels::from_rows(workspace, &block.chunks(filters).collect::<Vec<_>>()).par_multiply_add(
            Strided { values: vectors, stride: size },
            Strided { values: &mut part.values, stride: filters },
        );
        part
    };
    let parts: Vec<_> = weights.storage::<f32>().par_chunks(size * filters).map(part).collect();
    let parts: Vec<&[f32]> = parts.iter().map(|part| &part.values[..]).collect();

    let mut highest = vec![0.0; posts.len() * bias.len()];
    let mut starts = vec![NONE; highest.len()];
    let by_post = (posts, highest.par_chunks_mut(bias.len()), starts.par_chunks_mut(bias.len()));
    by_post.into_par_iter().with_min_len(8).for_each(|(words, highest, starts)| {
        let (mut parts, mut sums) = (&parts[..], vec![0.0; filters]);
        let banks = highest.chunks_mut(filters).zip(starts.chunks_mut(filters));
        dispatch!(workspace.level, _simd => {
            for ((highest, starts), (&width, bias)) in banks.zip(widths.iter().zip(bias.chunks(filters))) {
                for start in 0..words.len() {
                    sums.copy_from_slice(bias);
                    for (part, row) in parts[..width].iter().zip(&words[start..]) {
                        for (sum, value) in sums.iter_mut().zip(&part[row * filters..][..filters]) {
                            *sum += value;
                        }
                    }
                    for ((highest, winner), &sum) in highest.iter_mut().zip(&mut *starts).zip(&sums) {
                        let wins = (sum > *highest) | sum.is_nan();
                        (*highest, *winner) = if wins { (sum, start as u32) } else { (*highest, *winner) };
                    }
                }
                parts = &parts[width..];
            }
        });
    });
    let highest = FlexTensor::from_data(TensorData::new(highest, [posts.len(), bias.len()]));
    (highest, Winners { rows, weights, plan, starts })
}

impl Tape<Flex, 3> for Winners {
    fn gradients(self, of_highest: FlexTensor) -> [FlexTensor; 3] {
        let Plan { ref widths, size, filters, .. } = *self.plan;
        let of_highest = of_highest.to_contiguous();
        let of_highest: &[f32] = of_highest.storage();
        let (vectors, weights): (&[f32], &[f32]) = (self.rows.storage(), self.weights.storage());
        let blocks: Vec<_> = (0..widths.len())
            .flat_map(|bank| (0..widths[bank]).map(move |offset| (bank, offset)))
            .collect();
        // Each block is turned, so that a filter's weights lie together.
        let of_rows = || {
            let mut of_rows = vec![0.0; vectors.len()];
            for (&block, weights) in blocks.iter().zip(weights.chunks(size * filters)) {
                let turned = transposed(weights, filters);
                self.add_scaled(block, of_highest, &turned, &mut of_rows, |filter, row| {
                    [filter, row]
                });
            }
            of_rows
        };
        let of_block = |&block: &(usize, usize)| {
            let mut turned = vec![0.0; filters * size];
            self.add_scaled(block, of_highest, vectors, &mut turned, |filter, row| [row, filter]);
            transposed(&turned, size)
        };
        let (of_rows, of_blocks) =
            rayon::join(of_rows, || blocks.par_iter().map(of_block).collect::<Vec<_>>());

        let mut of_bias = vec![0.0; widths.len() * filters];
        for (gradients, starts) in
            of_highest.chunks(of_bias.len()).zip(self.starts.chunks(of_bias.len()))
        {
            for ((sum, &gradient), &start) in of_bias.iter_mut().zip(gradients).zip(starts) {
                *sum += if start == NONE { 0.0 } else { gradient };
            }
        }
        [
            TensorData::new(of_rows, [vectors.len() / size, size]),
            TensorData::new(of_blocks.concat(), [blocks.len() * size, filters]),
            TensorData::new(of_bias, [widths.len() * filters]),
        ]
        .map(FlexTensor::from_data)
    }
}

impl Winners {
    /// For the word at this offset in each winning window of a bank, adds a row of `source`, times
    /// the window's gradient, to a row of `target`. `pick` names both, given the filter and the word's row.
    fn add_scaled(
        &self,
        (bank, offset): (usize, usize),
        of_highest: &[f32],
        source: &[f32],
        target: &mut [f32],
        pick: impl Fn(usize, usize) -> [usize; 2],
    ) {
        let Plan { ref posts, ref widths, size, filters, .. } = *self.plan;
        dispatch!(Level::new(), simd => {
            for (post, words) in posts.iter().enumerate() {
                let first = (post * widths.len() + bank) * filters;
                let winners = self.starts[first..][..filters].iter().zip(&of_highest[first..]);
                for (filter, (&start, &gradient)) in winners.enumerate() {
                    let Some(&row) = words.get((start as usize).saturating_add(offset)) else { continue };
                    let [from, to] = pick(filter, row);
                    add_multiple(simd, &mut target[to * size..][..size], &source[from * size..][..size], gradient);
                }
            }
        });
    }
}

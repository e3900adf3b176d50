//! From a vector for each token to one for each post, with a thread for each column of each post.

use burn::tensor::Tensor as BurnTensor;
use burn_cubecl::kernel::into_contiguous;
use cubecl::prelude::*;

use super::operation::{Backward, unary};
use super::{empty, grid, length, post_of, posts, token_at};
use crate::layers::Layout;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Reduction {
    Sum,
    Mean,
    Max,
}

/// `vectors` has a row for each token.
pub(crate) fn pool(vectors: BurnTensor<2>, layout: Layout, reduction: Reduction) -> BurnTensor<2> {
    unary(vectors, move |[vectors], _| {
        let (table, vectors) = (layout.table(&vectors), into_contiguous(vectors));
        let (posts, [tokens, width]) = (layout.packing.posts(), vectors.meta.shape().dims());
        let pooled = empty(&vectors, [posts, width]);
        let (cubes, size) = grid(&pooled, posts * width);
        forward::launch(
            &pooled.client,
            cubes.clone(),
            size,
            table.clone().into_buffer_arg(),
            vectors.clone().into_buffer_arg(),
            pooled.clone().into_tensor_arg(),
            reduction,
        );
        let gradients = Backward::new(move |of_pooled| {
            let of_vectors = empty(&vectors, [tokens, width]);
            backward::launch(
                &vectors.client,
                cubes.clone(),
                size,
                table.clone().into_buffer_arg(),
                vectors.clone().into_buffer_arg(),
                of_pooled.into_tensor_arg(),
                of_vectors.clone().into_buffer_arg(),
                reduction,
            );
            [of_vectors]
        });
        (pooled, gradients)
    })
}

/// A value that is not a number wins, so that an overflow is noticed.
#[cube]
pub(super) fn beats(value: f32, highest: f32) -> bool {
    value > highest || (u32::reinterpret(value) & 0x7fff_ffff) > 0x7f80_0000
}

/// The first position of a post's highest value in a column.
#[cube]
fn winner(table: &[u32], vectors: &[f32], rank: usize, column: usize, width: usize) -> usize {
    let mut winner = 0usize;
    let mut highest = vectors[token_at(table, rank, 0) * width + column];
    for position in 1..length(table, rank) {
        let value = vectors[token_at(table, rank, position) * width + column];
        if beats(value, highest) {
            winner = position;
            highest = value;
        }
    }
    winner
}

#[cube(launch)]
fn forward(table: &[u32], vectors: &[f32], pooled: &mut Tensor<f32>, #[comptime] how: Reduction) {
    let width = pooled.shape(1);
    let rank = ABSOLUTE_POS / width;
    let column = ABSOLUTE_POS % width;
    if rank >= posts(table) {
        terminate!();
    }
    let length = length(table, rank);
    let mut value = 0.0f32;
    if comptime!(how == Reduction::Max) {
        if length > 0 {
            let position = winner(table, vectors, rank, column, width);
            value = vectors[token_at(table, rank, position) * width + column];
        }
    } else {
        for position in 0..length {
            value += vectors[token_at(table, rank, position) * width + column];
        }
    }
    if comptime!(how == Reduction::Mean) {
        value /= f32::cast_from(length.max(1));
    }
    pooled[post_of(table, rank) * width + column] = value;
}

#[cube(launch)]
fn backward(
    table: &[u32],
    vectors: &[f32],
    of_pooled: &Tensor<f32>,
    of_vectors: &mut [f32],
    #[comptime] how: Reduction,
) {
    let width = of_pooled.shape(1);
    let rank = ABSOLUTE_POS / width;
    let column = ABSOLUTE_POS % width;
    let length = length(table, rank);
    if length == 0 {
        terminate!();
    }
    let mut gradient =
        of_pooled[post_of(table, rank) * of_pooled.stride(0) + column * of_pooled.stride(1)];
    let mut only = 0usize;
    if comptime!(how == Reduction::Max) {
        only = winner(table, vectors, rank, column, width);
    } else if comptime!(how == Reduction::Mean) {
        gradient /= f32::cast_from(length);
    }
    for position in 0..length {
        let mut share = gradient;
        if comptime!(how == Reduction::Max) {
            share = select(position == only, gradient, 0.0f32);
        }
        of_vectors[token_at(table, rank, position) * width + column] = share;
    }
}

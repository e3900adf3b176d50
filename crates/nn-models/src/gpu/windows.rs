//! The twin of [`convolved`](crate::convolved): convolution, ReLU and max pooling.

use burn::tensor::{DType, Shape, Tensor as BurnTensor};
use burn_cubecl::ops::numeric::zeros_client;
use cubecl::prelude::*;

use super::operation::{Backward, binary};
use super::pooling::beats;
use super::{empty, grid, length, matmul_by_rows, post_of, posts, row_of, token_at};
use crate::layers::Layout;

/// Stands for the winner of a filter that no window excites.
const NONE: u32 = u32::MAX;

/// The filters of one width.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Bank {
    index: usize,
    width: usize,
    /// The widths before this one, added up, and then all of them.
    first_block: usize,
    blocks: usize,
    banks: usize,
    filters: usize,
    shares_rows: bool,
}

/// See [`convolved::highest_responses`](crate::convolved::highest_responses).
pub(crate) fn highest_responses(
    (rows, layout): (BurnTensor<2>, Layout),
    weights: BurnTensor<2>,
    bias: BurnTensor<1>,
    widths: &[usize],
) -> BurnTensor<2> {
    let ([count, size], filters) = (rows.dims(), weights.dims()[1]);
    let (blocks, shares_rows) = (widths.iter().sum(), layout.shared_rows().is_some());
    let bank = |(index, &width): (usize, &usize)| {
        let first_block = widths[..index].iter().sum();
        Bank { index, width, first_block, blocks, banks: widths.len(), filters, shares_rows }
    };
    let banks: Vec<_> = widths.iter().enumerate().map(bank).collect();
    let parts = matmul_by_rows(rows, weights.reshape([blocks, size, filters]).swap_dims(1, 2));
    binary((parts, bias), move |[parts, bias], _| {
        let (table, posts) = (layout.table(&parts), layout.packing.posts());
        let [highest, starts] = [(); 2].map(|()| empty(&parts, [posts, banks.len() * filters]));
        for &bank in &banks {
            let (cubes, size) = grid(&parts, posts * filters);
            forward::launch(
                &parts.client,
                cubes,
                size,
                table.clone().into_buffer_arg(),
                parts.clone().into_buffer_arg(),
                bias.clone().into_buffer_arg(),
                highest.clone().into_buffer_arg(),
                starts.clone().into_buffer_arg(),
                bank,
            );
        }
        let gradients = Backward::new(move |of_highest| {
            let (client, shape) = (&starts.client, Shape::new([count, blocks * filters]));
            let of_parts = zeros_client(client.clone(), starts.device.clone(), shape, DType::F32);
            let of_bias = empty(&starts, [banks.len() * filters]);
            for &bank in &banks {
                let (cubes, size) = grid(&starts, bank.width * filters);
                backward::launch(
                    client,
                    cubes,
                    size,
                    table.clone().into_buffer_arg(),
                    starts.clone().into_buffer_arg(),
                    of_highest.clone().into_tensor_arg(),
                    of_parts.clone().into_buffer_arg(),
                    of_bias.clone().into_buffer_arg(),
                    bank,
                );
            }
            [of_parts, of_bias]
        });
        (highest, gradients)
    })
}

/// Where a filter's part is, for the word at this offset in the window that starts here.
#[cube]
fn part(
    table: &[u32],
    rank: usize,
    start: usize,
    offset: usize,
    filter: usize,
    #[comptime] bank: Bank,
) -> usize {
    let mut row = token_at(table, rank, start + offset);
    if comptime!(bank.shares_rows) {
        row = row_of(table, row);
    }
    (row * bank.blocks + bank.first_block + offset) * bank.filters + filter
}

/// A thread for each filter of each post.
#[cube(launch)]
fn forward(
    table: &[u32],
    parts: &[f32],
    bias: &[f32],
    highest: &mut [f32],
    starts: &mut [u32],
    #[comptime] bank: Bank,
) {
    let (rank, filter) = (ABSOLUTE_POS / bank.filters, ABSOLUTE_POS % bank.filters);
    if rank >= posts(table) {
        terminate!();
    }
    let (length, column) = (length(table, rank), bank.index * bank.filters + filter);
    let mut best = 0.0f32;
    let mut winner = NONE.runtime();
    for start in 0..length {
        let mut sum = bias[column];
        for offset in 0..(length - start).min(bank.width) {
            sum += parts[part(table, rank, start, offset, filter, bank)];
        }
        if beats(sum, best) {
            best = sum;
            winner = start as u32;
        }
    }
    let place = post_of(table, rank) * bank.banks * bank.filters + column;
    highest[place] = best;
    starts[place] = winner;
}

/// A thread for each filter at each offset, which owns that column of `of_parts`.
#[cube(launch)]
fn backward(
    table: &[u32],
    starts: &[u32],
    of_highest: &Tensor<f32>,
    of_parts: &mut [f32],
    of_bias: &mut [f32],
    #[comptime] bank: Bank,
) {
    let (offset, filter) = (ABSOLUTE_POS / bank.filters, ABSOLUTE_POS % bank.filters);
    if offset >= bank.width {
        terminate!();
    }
    let column = bank.index * bank.filters + filter;
    let mut total = 0.0f32;
    for rank in 0..posts(table) {
        let post = post_of(table, rank);
        let start = starts[post * bank.banks * bank.filters + column];
        if start != NONE && start as usize + offset < length(table, rank) {
            let gradient = of_highest[post * of_highest.stride(0) + column * of_highest.stride(1)];
            of_parts[part(table, rank, start as usize, offset, filter, bank)] += gradient;
            total += gradient;
        }
    }
    if offset == 0 {
        of_bias[column] = total;
    }
}

//! Picking rows. Burn's own gradient of that takes the picks one after another.

use burn::backend::ops::FloatTensorOps;
use burn::tensor::Tensor as BurnTensor;
use burn_cubecl::CubeBackend;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use super::operation::{Backward, unary};
use super::{empty, grid, send};

/// These rows of a matrix.
pub(crate) fn select(matrix: BurnTensor<2>, picks: Vec<u32>) -> BurnTensor<2> {
    unary(matrix, move |[matrix], tracked| {
        let rows = matrix.meta.shape()[0];
        let sent = send(&matrix, picks.clone());
        let groups = if tracked { send(&matrix, groups(&picks, rows)) } else { sent.clone() };
        let backward = move |of_picks| [sum_groups(of_picks, groups.clone(), rows)];
        (CubeBackend::float_select(matrix, 0, sent), Backward::new(backward))
    })
}

/// For each of so many rows, the picks that took it: where each row's list starts, where the last
/// one ends, and then the lists.
pub(super) fn groups(picks: &[u32], rows: usize) -> Vec<u32> {
    let mut table = vec![0; rows + 1 + picks.len()];
    picks.iter().for_each(|&row| table[row as usize] += 1);
    let mut end = rows as u32 + 1;
    for bound in &mut table[..=rows] {
        end += *bound;
        *bound = end;
    }
    for (pick, &row) in picks.iter().enumerate().rev() {
        table[row as usize] -= 1;
        let place = table[row as usize] as usize;
        table[place] = pick as u32;
    }
    table
}

/// The sum of each of so many [`groups`] of a matrix's rows.
pub(crate) fn sum_groups(matrix: CubeTensor, groups: CubeTensor, count: usize) -> CubeTensor {
    let width = matrix.meta.shape()[1];
    let sums = empty(&matrix, [count, width]);
    let (cubes, size) = grid(&sums, count * width);
    let (matrix, groups) = (matrix.into_tensor_arg(), groups.into_buffer_arg());
    add_up::launch(&sums.client, cubes, size, matrix, groups, sums.clone().into_buffer_arg());
    sums
}

#[cube(launch)]
fn add_up(matrix: &Tensor<f32>, groups: &[u32], sums: &mut [f32]) {
    if ABSOLUTE_POS < sums.len() {
        let group = ABSOLUTE_POS / matrix.shape(1);
        let column = ABSOLUTE_POS % matrix.shape(1) * matrix.stride(1);
        let mut sum = 0.0f32;
        for place in groups[group]..groups[group + 1] {
            sum += matrix[groups[place as usize] as usize * matrix.stride(0) + column];
        }
        sums[ABSOLUTE_POS] = sum;
    }
}

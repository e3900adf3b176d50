//! A batch's [`Layout`] as the kernels read it.
//!
//! One table holds the number of posts and where the rows start; by rank, longest first, each post's
//! length and then its place in the batch; each step's first token; and each token's word's row.
//! Later layers' layouts share it. Kernels read beyond it for posts that are not there, and discard
//! what they get, so their launches must stay checked.

use std::sync::OnceLock;

use burn::backend::ops::IntTensorOps;
use burn::tensor::TensorData;
use burn_cubecl::CubeBackend;
use burn_cubecl::tensor::CubeTensor;
use cubecl::prelude::*;

use super::selection::groups;
use crate::layers::Layout;

const HEADER: usize = 2;

/// What has been sent of a layout. Sending makes the device start a new list of commands, so it is
/// done once, and best before a batch's first kernel.
#[derive(Debug, Default)]
pub(crate) struct Sent {
    table: OnceLock<CubeTensor>,
    tokens_by_row: OnceLock<CubeTensor>,
}

impl Layout {
    pub(crate) fn table(&self, like: &CubeTensor) -> CubeTensor {
        let table = || {
            let (packing, lengths) = (&self.packing, self.packing.lengths());
            let rows_start = HEADER + 2 * lengths.len() + packing.steps().len();
            let empty = || (0..lengths.len()).filter(|&post| lengths[post] == 0);
            let by_rank = || packing.sorted().iter().copied().chain(empty());
            let table = [lengths.len(), rows_start]
                .into_iter()
                .chain(by_rank().map(|post| lengths[post]))
                .chain(by_rank())
                .chain(packing.steps().map(|step| step.start));
            let table: Vec<_> = table.map(|value| value as u32).collect();
            send(like, [&table[..], &self.word_rows].concat())
        };
        self.sent.table.get_or_init(table).clone()
    }

    /// The tokens that share each of so many rows, for [`sum_groups`](super::sum_groups).
    pub(crate) fn tokens_by_row(&self, like: &CubeTensor, rows: usize) -> Option<CubeTensor> {
        let shared = self.shared_rows()?;
        Some(self.sent.tokens_by_row.get_or_init(|| send(like, groups(shared, rows))).clone())
    }
}

/// Sends whole numbers to the device of `like`.
pub(crate) fn send(like: &CubeTensor, values: Vec<u32>) -> CubeTensor {
    let shape = [values.len()];
    CubeBackend::int_from_data(TensorData::new(values, shape), &like.device)
}

#[cube]
pub(crate) fn posts(table: &[u32]) -> usize {
    table[0] as usize
}

/// Zero beyond the last post.
#[cube]
pub(crate) fn length(table: &[u32], rank: usize) -> usize {
    select(rank < posts(table), table[HEADER + rank], 0u32) as usize
}

#[cube]
pub(crate) fn post_of(table: &[u32], rank: usize) -> usize {
    table[HEADER + posts(table) + rank] as usize
}

#[cube]
pub(crate) fn token_at(table: &[u32], rank: usize, position: usize) -> usize {
    table[HEADER + 2 * posts(table) + position] as usize + rank
}

#[cube]
pub(crate) fn row_of(table: &[u32], token: usize) -> usize {
    table[table[1] as usize + token] as usize
}

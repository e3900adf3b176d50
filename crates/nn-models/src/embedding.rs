//! Word vectors.

use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;

use crate::layers::{Layout, Sequences};
use crate::{Architecture, Input};

const POSTS_WORTH_A_THREAD: usize = 1024;

/// For each branch, its distinct ids and where its tokens are among them, if it has any tokens.
pub(crate) fn lay_out(
    architecture: &Architecture,
    inputs: &[Input<'_>],
) -> Vec<Option<(Vec<u32>, Layout)>> {
    let of_branch = |branch: usize| {
        let posts = inputs.iter().map(|input| input.by_branch()[branch]);
        let posts: Vec<_> =
            posts.map(|ids| &ids[..ids.len().min(architecture.max_length)]).collect();
        Layout::of_words(&posts)
    };
    let branches = 0..architecture.branches().count();
    if inputs.len() < POSTS_WORTH_A_THREAD {
        branches.map(of_branch).collect()
    } else {
        branches.into_par_iter().map(of_branch).collect()
    }
}

/// Looks up what each branch reads of a batch, in tables in main memory that have every id.
///
/// Returns each branch's distinct ids, in the order of its rows, and its tokens if it has any.
pub(crate) fn embed(
    architecture: &Architecture,
    tables: &[Vec<f32>],
    inputs: &[Input<'_>],
    device: &Device,
) -> (Vec<Vec<u32>>, Vec<Option<Sequences>>) {
    let size = architecture.embedding_size;
    let embed_branch = |(laid_out, table): (Option<(Vec<u32>, _)>, &Vec<f32>)| {
        let Some((words, layout)) = laid_out else { return (Vec::new(), None) };
        let mut rows = Vec::with_capacity(words.len() * size);
        for &word in &words {
            rows.extend_from_slice(&table[word as usize * size..][..size]);
        }
        let rows = Tensor::from_data(TensorData::new(rows, [words.len(), size]), device);
        (words, Some(Sequences { rows, layout }))
    };
    lay_out(architecture, inputs).into_iter().zip(tables).map(embed_branch).unzip()
}

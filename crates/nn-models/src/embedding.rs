//! Word vectors.

use burn::tensor::{Device, Tensor, TensorData};

use crate::layers::{Layout, Sequences};
use crate::{Architecture, Input};

/// For each branch, its distinct ids and where its tokens are among them, if it has any tokens.
pub(crate) fn lay_out(
    architecture: &Architecture,
    inputs: &[Input<'_>],
) -> impl Iterator<Item = Option<(Vec<u32>, Layout)>> {
    architecture.branches().enumerate().map(|(branch, _)| {
        let posts = inputs.iter().map(|input| input.by_branch()[branch]);
        let posts: Vec<_> =
            posts.map(|ids| &ids[..ids.len().min(architecture.max_length)]).collect();
        Layout::of_words(&posts)
    })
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
    lay_out(architecture, inputs).zip(tables).map(embed_branch).unzip()
}

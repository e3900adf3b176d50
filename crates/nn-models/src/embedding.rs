//! Word vectors. They stay in main memory, and only a batch's rows go to the device.

use burn::tensor::{Device, Tensor, TensorData};

use crate::layers::Sequences;
use crate::{Architecture, Input};

/// Looks up what each branch reads of a batch. Every id must be in the tables.
///
/// Returns each branch's distinct ids, in the order of its rows, and its tokens if it has any.
pub(crate) fn embed(
    architecture: &Architecture,
    tables: &[Vec<f32>],
    inputs: &[Input<'_>],
    device: &Device,
) -> (Vec<Vec<u32>>, Vec<Option<Sequences>>) {
    let Architecture { embedding_size, max_length, .. } = *architecture;
    let embed_branch = |(branch, table): (usize, &Vec<f32>)| {
        let posts = inputs.iter().map(|input| input.by_branch()[branch]);
        let posts: Vec<_> = posts.map(|ids| &ids[..ids.len().min(max_length)]).collect();
        let mut words = Vec::new();
        let sequences = Sequences::embed(&posts, |distinct| {
            words = distinct.to_vec();
            let mut rows = Vec::with_capacity(words.len() * embedding_size);
            for &word in distinct {
                rows.extend_from_slice(&table[word as usize * embedding_size..][..embedding_size]);
            }
            Tensor::from_data(TensorData::new(rows, [words.len(), embedding_size]), device)
        });
        (words, sequences)
    };
    tables.iter().enumerate().map(embed_branch).unzip()
}

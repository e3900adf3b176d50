//! Sparse features, as dense batches.

use std::borrow::Cow;

use burn::tensor::{Device, Tensor};
use rand::seq::SliceRandom;
use sprs::CsMat;
use topicmood_core::Seed;
use topicmood_metrics::Groups;

use super::layer::matrix;
use crate::NetworkError;

/// Features that are stored by row and are all from 0 to 1.
pub(super) struct Rows<'a>(Cow<'a, CsMat<f32>>);

impl<'a> Rows<'a> {
    pub(super) fn new(features: &'a CsMat<f32>) -> Result<Self, NetworkError> {
        match features.iter().find(|(value, _)| !(0.0..=1.0).contains(*value)) {
            Some((&value, (post, column))) => Err(NetworkError::Feature { post, column, value }),
            None if features.is_csr() => Ok(Self(Cow::Borrowed(features))),
            None => Ok(Self(Cow::Owned(features.to_csr()))),
        }
    }

    /// The rows and their classes, with equal rows in one group.
    pub(super) fn groups(&self, classes: &[usize]) -> Groups {
        let key = |row| -> Vec<_> {
            self.entries(&[row]).map(|(_, column, value)| (column, value.to_bits())).collect()
        };
        Groups::new((0..classes.len()).map(key).zip(classes.iter().copied()))
    }

    /// The rows of a batch, with every column.
    pub(super) fn wide(&self, batch: &[usize], device: &Device) -> Tensor<2> {
        let width = self.0.cols();
        let mut values = vec![0.0; batch.len() * width];
        for (place, column, value) in self.entries(batch) {
            values[place * width + column] = value;
        }
        matrix(values, width, device)
    }

    /// The columns that a batch uses, and its rows with only those. Each value goes through `map`.
    pub(super) fn narrow(
        &self,
        batch: &[usize],
        mut map: impl FnMut(f32) -> f32,
        device: &Device,
    ) -> (Vec<u32>, Tensor<2>) {
        let mapped =
            self.entries(batch).map(|(place, column, value)| (column as u32, place, map(value)));
        let mut entries: Vec<_> = mapped.filter(|&(.., value)| value != 0.0).collect();
        if entries.is_empty() {
            // A tensor cannot be empty.
            entries.push((0, 0, 0.0));
        }
        entries.sort_unstable_by_key(|&(column, ..)| column);
        let by_column: Vec<_> = entries.chunk_by(|one, other| one.0 == other.0).collect();
        let width = by_column.len();
        let mut values = vec![0.0; batch.len() * width];
        for (index, entries) in by_column.iter().enumerate() {
            entries.iter().for_each(|&(_, place, value)| values[place * width + index] = value);
        }
        (by_column.iter().map(|entries| entries[0].0).collect(), matrix(values, width, device))
    }

    /// Each stored value, with its row's place in the batch and its column.
    fn entries(&self, batch: &[usize]) -> impl Iterator<Item = (usize, usize, f32)> {
        batch.iter().enumerate().flat_map(move |(place, &row)| {
            let entry = move |at: usize| (place, self.0.indices()[at], self.0.data()[at]);
            self.0.indptr().outer_inds_sz(row).map(entry)
        })
    }
}

/// The order in which one epoch takes these rows.
pub(super) fn shuffled(rows: &[usize], seed: Seed) -> Vec<usize> {
    let mut order = rows.to_vec();
    order.shuffle(&mut seed.rng());
    order
}

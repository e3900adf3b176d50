//! Seeded tables for the tests.

use rand::RngExt;
use topicmood_classic_models::sprs::{CsMat, CsVec};
use topicmood_classic_models::{Features, Model};
use topicmood_core::Seed;

pub(crate) struct Table {
    pub(crate) values: Vec<f32>,
    pub(crate) columns: usize,
    pub(crate) classes: Vec<usize>,
}

impl Table {
    /// Like weighted words: three columns speak for each class, and the rest are noise that grows
    /// rarer to the right. The last column is never used.
    pub(crate) fn posts(rows: usize, classes: usize, seed: u64) -> Self {
        let (mut rng, columns) = (Seed::new(seed).rng(), 80);
        let mut values = Vec::new();
        for row in 0..rows {
            values.extend((0..columns).map(|column| {
                let chance = match column {
                    79 => 0.0,
                    _ if column / 3 == row % classes => 0.7,
                    _ if column / 3 < classes => 0.03,
                    _ => 1.5 / column as f64,
                };
                if rng.random_bool(chance) { rng.random_range(0.5..1.5) } else { 0.0 }
            }));
        }
        Self { values, columns, classes: (0..rows).map(|row| row % classes).collect() }
    }

    pub(crate) fn dense(&self) -> Features<'_> {
        Features::dense(&self.values, self.columns).unwrap()
    }

    /// Some of its zeros are stored.
    pub(crate) fn sparse(&self) -> CsMat<f32> {
        let empty = CsMat::empty(topicmood_classic_models::sprs::CSR, self.columns);
        self.values.chunks(self.columns).fold(empty, |matrix, row| {
            let stored = row.iter().copied().enumerate();
            let (columns, values) =
                stored.filter(|&(column, value)| value != 0.0 || column % 7 == 0).unzip();
            matrix.append_outer_csvec(CsVec::new(self.columns, columns, values).view())
        })
    }
}

pub(crate) fn accuracy(model: &dyn Model, features: Features<'_>, classes: &[usize]) -> f64 {
    let predicted = model.predict(&features).unwrap();
    predicted.iter().zip(classes).filter(|(one, other)| one == other).count() as f64
        / classes.len() as f64
}

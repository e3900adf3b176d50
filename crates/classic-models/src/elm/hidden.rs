//! The random layer.

use rand::RngExt;
use topicmood_core::{ModelFile, ModelFileError, SeededRng};

use super::relevance::Column;
use crate::Features;
use crate::model::{finite_floats, require};

/// The most input weights, unless that leaves a column fewer than [`FEWEST_LINKS`].
const WEIGHTS: usize = 1_000_000;
const FEWEST_LINKS: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Hidden {
    /// The first unit that each column feeds. Its run wraps round after the last unit.
    starts: Vec<u32>,
    /// A run of equal length for each column.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

/// Where the weights go, and their values before scaling: from -1 to 1, the biases last.
pub(super) struct Draw {
    starts: Vec<u32>,
    links: usize,
    pub(super) values: Vec<f64>,
}

impl Draw {
    pub(super) fn new(columns: usize, units: usize, rng: &mut SeededRng) -> Self {
        let links = (WEIGHTS / columns).max(FEWEST_LINKS).min(units);
        let starts = (0..columns).map(|_| rng.random_range(0..units as u32)).collect();
        let values = (0..columns * links + units).map(|_| rng.random_range(-1.0..1.0)).collect();
        Self { starts, links, values }
    }

    /// The layer with these values, scaled so that a typical unit's sum has the standard deviation
    /// `gain` around its bias.
    pub(super) fn layer(&self, values: &[f64], columns: &[Column], gain: f64) -> Hidden {
        let (drawn, biases) = values.split_at(columns.len() * self.links);
        let (mut biases, units) = (biases.to_vec(), biases.len());
        let spread: f64 = columns.iter().map(|column| column.variance * column.scale.powi(2)).sum();
        // A value that is uniform from -1 to 1 has a variance of a third.
        let deviation = (spread * self.links as f64 / units as f64 / 3.0).sqrt();
        let factor = if deviation > 0.0 { gain / deviation } else { 0.0 };
        let mut weights = Vec::with_capacity(drawn.len());
        for ((run, column), &start) in drawn.chunks(self.links).zip(columns).zip(&self.starts) {
            for (link, value) in run.iter().enumerate() {
                let weight = (value * column.scale * factor) as f32;
                biases[(start as usize + link) % units] -= f64::from(weight) * column.mean;
                weights.push(weight);
            }
        }
        let biases = biases.into_iter().map(|bias| bias as f32).collect();
        Hidden { starts: self.starts.clone(), weights, biases }
    }
}

impl Hidden {
    pub(super) fn columns(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn units(&self) -> usize {
        self.biases.len()
    }

    pub(super) fn is_finite(&self) -> bool {
        self.weights.iter().chain(&self.biases).all(|weight| weight.is_finite())
    }

    /// Replaces `sums` with the units' activations for a row.
    pub(super) fn activate(&self, features: &Features<'_>, row: usize, sums: &mut Vec<f64>) {
        sums.clear();
        sums.extend(self.biases.iter().copied().map(f64::from));
        let links = self.weights.len() / self.columns();
        for (column, value) in features.row(row) {
            let add = |sums: &mut [f64], weights: &[f32]| {
                for (sum, &weight) in sums.iter_mut().zip(weights) {
                    *sum += f64::from(value) * f64::from(weight);
                }
            };
            let (run, start) =
                (&self.weights[column * links..][..links], self.starts[column] as usize);
            let (before, wrapped) = run.split_at(links.min(self.units() - start));
            add(&mut sums[start..], before);
            add(sums, wrapped);
        }
        sums.iter_mut().for_each(|sum| *sum = 1.0 / (1.0 + (-*sum).exp()));
    }

    pub(super) fn store(&self, file: &mut ModelFile) {
        file.put_integers("starts", &self.starts);
        file.put_floats("weights", &self.weights);
        file.put_floats("biases", &self.biases);
    }

    pub(super) fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let (weights, biases) = (finite_floats(file, "weights")?, finite_floats(file, "biases")?);
        let (starts, units) = (file.integers("starts")?, biases.len());
        let are_units = !starts.is_empty() && starts.iter().all(|&start| (start as usize) < units);
        require(are_units, "starts", "it must name a unit for each column")?;
        let links = weights.len() / starts.len();
        let is_whole = (1..=units).contains(&links) && links * starts.len() == weights.len();
        require(is_whole, "weights", "it must hold an equal run of units for each column")?;
        Ok(Self { starts, weights, biases })
    }
}

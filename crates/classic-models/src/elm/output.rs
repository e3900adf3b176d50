//! The output weights, by weighted least squares against one-hot classes.

use faer::linalg::matmul::triangular::{BlockStructure, matmul};
use faer::linalg::solvers::Solve;
use faer::{Accum, Mat, Par, Side};
use rayon::prelude::*;
use topicmood_core::Monitor;

use super::hidden::Hidden;
use crate::ClassicError;
use crate::examples::Examples;

/// The rows whose activations are held at once.
const BLOCK: usize = 256;
/// The rows are summed in this many parts, whatever the thread count.
const SHARDS: usize = 4;

/// The normal equations, with the activations H and the classes Y less their means.
pub(super) struct Equations {
    /// The lower triangle of HᵀH.
    gram: Mat<f64>,
    /// HᵀY.
    cross: Mat<f64>,
    means: Vec<f64>,
    priors: Vec<f64>,
    total: f64,
}

impl Equations {
    pub(super) fn new(
        hidden: &Hidden,
        examples: &Examples<'_>,
        rows: &[usize],
        monitor: &Monitor,
    ) -> Result<Self, ClassicError> {
        let (units, classes) = (hidden.units(), examples.class_count());
        let shards = rows.par_chunks(rows.len().div_ceil(SHARDS).max(BLOCK));
        let shards = shards.map(|rows| products(hidden, examples, rows, monitor));
        let shards = shards.collect::<Result<Vec<_>, _>>()?.into_iter();
        let sum = shards.reduce(|sum, shard| (sum.0 + shard.0, sum.1 + shard.1));
        let (gram, cross) = sum.ok_or(ClassicError::NoExamples)?;

        let mut priors = vec![0.0; classes];
        rows.iter()
            .for_each(|&row| priors[examples.classes[row]] += f64::from(examples.weights[row]));
        let total: f64 = priors.iter().sum();
        priors.iter_mut().for_each(|prior| *prior /= total);
        let means: Vec<_> = (0..units).map(|unit| cross.row(unit).sum() / total).collect();
        let gram = Mat::from_fn(units, units, |i, j| gram[(i, j)] - total * means[i] * means[j]);
        let cross =
            Mat::from_fn(units, classes, |i, j| cross[(i, j)] - total * means[i] * priors[j]);
        Ok(Self { gram, cross, means, priors, total })
    }

    /// The output weights β, a column for each class.
    pub(super) fn solve(&self, ridge: f64) -> Result<Mat<f64>, ClassicError> {
        let factors = self.penalised(ridge).llt(Side::Lower).map_err(|_| ClassicError::Overflow)?;
        Ok(factors.solve(&self.cross))
    }

    /// β times `factor`, as [`Elm`](super::Elm) holds it.
    pub(super) fn output(&self, beta: &Mat<f64>, factor: f64) -> Vec<f32> {
        let class = |(weights, &prior): (faer::ColRef<'_, f64>, &f64)| {
            let offset: f64 =
                weights.iter().zip(&self.means).map(|(weight, mean)| weight * mean).sum();
            // No row can be given a class that had no examples.
            let intercept = if prior > 0.0 { prior - offset } else { -1e20 };
            weights
                .iter()
                .copied()
                .chain([intercept])
                .map(|weight| (weight * factor) as f32)
                .collect::<Vec<_>>()
        };
        beta.col_iter().zip(&self.priors).flat_map(class).collect()
    }

    /// The two terms of the fitness: ‖β‖₂ K₂(H), and 1 - R².
    pub(super) fn fitness_terms(&self, ridge: f64) -> Option<[f64; 2]> {
        let rising = self.penalised(ridge).self_adjoint_eigenvalues(Side::Lower).ok()?;
        let beta = self.solve(ridge).ok()?;
        // Since (HᵀH + λI) β = HᵀY, the squares that β explains are βᵀHᵀY + λ‖β‖².
        let explained = (beta.transpose() * &self.cross).diagonal().column_vector().sum()
            + self.penalty(ridge) * beta.squared_norm_l2();
        let squares =
            self.total * (1.0 - self.priors.iter().map(|prior| prior * prior).sum::<f64>());
        Some([beta.norm_l2() * rising.last()? / rising.first()?, 1.0 - explained / squares])
    }

    fn penalty(&self, ridge: f64) -> f64 {
        let mean = self.gram.diagonal().column_vector().sum() / self.means.len() as f64;
        // The floor outweighs rounding errors where the activations hardly vary.
        (ridge * mean).max(1e-10 * self.total)
    }

    fn penalised(&self, ridge: f64) -> Mat<f64> {
        let (mut gram, penalty) = (self.gram.clone(), self.penalty(ridge));
        (0..gram.nrows()).for_each(|unit| gram[(unit, unit)] += penalty);
        gram
    }
}

/// HᵀH and HᵀY over some rows, with no mean taken off.
fn products(
    hidden: &Hidden,
    examples: &Examples<'_>,
    rows: &[usize],
    monitor: &Monitor,
) -> Result<(Mat<f64>, Mat<f64>), ClassicError> {
    let (units, mut activations) = (hidden.units(), Vec::new());
    let (mut gram, mut cross) =
        (Mat::zeros(units, units), Mat::zeros(units, examples.class_count()));
    let mut block = Mat::<f64>::zeros(units, BLOCK);
    for rows in rows.chunks(BLOCK) {
        monitor.report("Solving the extreme learning machine", 0, None)?;
        for (place, &row) in rows.iter().enumerate() {
            hidden.activate(&examples.features, row, &mut activations);
            let weight = f64::from(examples.weights[row]);
            let (root, sums) = (weight.sqrt(), cross.col_as_slice_mut(examples.classes[row]));
            let cells = block.col_as_slice_mut(place).iter_mut().zip(sums);
            for ((cell, sum), activation) in cells.zip(&activations) {
                *cell = root * activation;
                *sum += weight * activation;
            }
        }
        let (filled, whole) = (block.subcols(0, rows.len()), BlockStructure::Rectangular);
        let lower = BlockStructure::TriangularLower;
        matmul(
            &mut gram,
            lower,
            Accum::Add,
            filled,
            whole,
            filled.transpose(),
            whole,
            1.0,
            Par::Seq,
        );
    }
    Ok((gram, cross))
}

//! Minimises a smooth loss of the class scores plus an L2 penalty on the weights.

use rayon::prelude::*;
use topicmood_core::{Cancelled, Monitor};

use super::dense::{Dense, is_mostly_filled};
use super::lanes::{LANES, Lanes, weighted_sum};
use super::lbfgs::minimise;
use crate::Features;
use crate::sparse::Sparse;

/// Rows or columns in a parallel task. It is fixed, so that no sum depends on the thread count.
const TASK: usize = 1024;

/// The features, and the scale on which each weight is searched.
pub(super) struct Primal<'a> {
    matrix: Matrix<'a>,
    classes: usize,
    /// The penalty on the weights, and that on the intercepts.
    penalties: [f32; 2],
    /// One over the root of the Hessian's diagonal. It puts rare and common words, or features in
    /// different units, on one footing, which saves most of the steps.
    scales: Vec<f32>,
}

enum Matrix<'a> {
    Sparse { rows: Sparse, columns: Sparse },
    Dense(Dense<'a>),
}

impl<'a> Primal<'a> {
    /// `curvature` is a typical second derivative of a row's loss in one of its scores.
    pub(super) fn new(
        features: Features<'a>,
        classes: usize,
        penalties: [f32; 2],
        curvature: impl Fn(usize) -> f64,
    ) -> Self {
        let curvatures: Vec<f64> = (0..features.rows()).map(curvature).collect();
        let mut diagonal = vec![f64::from(penalties[0]); features.columns()];
        let matrix = if is_mostly_filled(features) {
            let dense = Dense::new(features);
            dense.add_squares(&curvatures, &mut diagonal);
            Matrix::Dense(dense)
        } else {
            let rows = Sparse::rows_of(features);
            for (row, curvature) in curvatures.iter().enumerate() {
                for &(column, value) in rows.line(row) {
                    diagonal[column as usize] += curvature * f64::from(value).powi(2);
                }
            }
            Matrix::Sparse { columns: rows.transposed(), rows }
        };
        diagonal.push(f64::from(penalties[1]) + curvatures.iter().sum::<f64>());
        let scales = diagonal.iter().map(|sum| sum.sqrt().recip() as f32).collect();
        Self { matrix, classes, penalties, scales }
    }

    /// Improves `weights`, whose last column holds the intercepts. `loss` takes a row and its
    /// scores, replaces them with the loss's derivatives, and returns the loss.
    pub(super) fn solve(
        &self,
        weights: &mut [Lanes],
        tolerance: f64,
        monitor: &Monitor,
        loss: impl Fn(usize, &mut [f32]) -> f32 + Sync,
    ) -> Result<(), Cancelled> {
        let mut point = vec![0.0; weights.len() * LANES];
        self.rescale(weights, point.as_chunks_mut().0, f32::recip);
        let mut slopes = Vec::new();
        minimise(&mut point, tolerance, monitor, |point, gradient| {
            self.rescale(point.as_chunks().0, weights, |scale| scale);
            let gradient = gradient.as_chunks_mut().0;
            let total = match &self.matrix {
                Matrix::Dense(dense) => dense.loss(weights, self.classes, &loss, gradient),
                Matrix::Sparse { rows, columns } => {
                    let total = self.sparse_loss(rows, weights, &loss, &mut slopes);
                    self.sparse_gradient(columns, &slopes, gradient);
                    total
                }
            };
            total + self.penalise(weights, gradient)
        })?;
        self.rescale(point.as_chunks().0, weights, |scale| scale);
        Ok(())
    }

    fn rescale(&self, from: &[Lanes], to: &mut [Lanes], factor: impl Fn(f32) -> f32) {
        let groups = self.classes.div_ceil(LANES);
        for ((from, to), &scale) in from.chunks(groups).zip(to.chunks_mut(groups)).zip(&self.scales)
        {
            for (from, to) in from.iter().zip(to) {
                *to = from.map(|value| value * factor(scale));
            }
        }
    }

    /// Also writes the derivative of each row's loss in each of its scores.
    fn sparse_loss(
        &self,
        rows: &Sparse,
        weights: &[Lanes],
        loss: &(impl Fn(usize, &mut [f32]) -> f32 + Sync),
        slopes: &mut Vec<Lanes>,
    ) -> f64 {
        let groups = self.classes.div_ceil(LANES);
        slopes.resize(rows.len() * groups, [0.0; LANES]);
        let intercepts = &weights[rows.width() * groups..];
        sum_over_lines(slopes, groups, |row, scores| {
            for (group, scores) in scores.iter_mut().enumerate() {
                let sum = weighted_sum(rows.line(row), &weights[group..], groups);
                *scores = std::array::from_fn(|lane| sum[lane] + intercepts[group][lane]);
            }
            loss(row, &mut scores.as_flattened_mut()[..self.classes])
        })
    }

    fn sparse_gradient(&self, columns: &Sparse, slopes: &[Lanes], gradient: &mut [Lanes]) {
        let groups = self.classes.div_ceil(LANES);
        gradient.par_iter_mut().enumerate().with_max_len(TASK).for_each(|(place, sum)| {
            let (column, slopes) = (place / groups, &slopes[place % groups..]);
            *sum = match column == columns.len() {
                true => total(slopes.iter().step_by(groups)),
                false => weighted_sum(columns.line(column), slopes, groups),
            };
        });
    }

    /// Gives the penalty, adds its gradient to that of the loss, and puts both on the search's scale.
    fn penalise(&self, weights: &[Lanes], gradient: &mut [Lanes]) -> f64 {
        let groups = self.classes.div_ceil(LANES);
        sum_over_lines(gradient, groups, |column, gradient| {
            let is_intercept = column + 1 == self.scales.len();
            let (penalty, scale) = (self.penalties[usize::from(is_intercept)], self.scales[column]);
            let mut squares = 0.0;
            for (sum, own) in gradient.iter_mut().zip(&weights[column * groups..]) {
                *sum = std::array::from_fn(|lane| scale * (sum[lane] + penalty * own[lane]));
                squares += own.iter().map(|weight| weight * weight).sum::<f32>();
            }
            0.5 * penalty * squares
        })
    }
}

fn total<'a>(lanes: impl Iterator<Item = &'a Lanes>) -> Lanes {
    let add = |sum: [f64; LANES], lanes: &Lanes| {
        std::array::from_fn(|lane| sum[lane] + f64::from(lanes[lane]))
    };
    lanes.fold([0.0; LANES], add).map(|sum| sum as f32)
}

/// Lets `fill` write each line of a table in parallel, and adds up what it returns in a fixed order.
fn sum_over_lines(
    table: &mut [Lanes],
    groups: usize,
    fill: impl Fn(usize, &mut [Lanes]) -> f32 + Sync,
) -> f64 {
    let sums = table.par_chunks_mut(TASK * groups).enumerate().map(|(task, lines)| {
        let lines = lines.chunks_mut(groups).zip(task * TASK..);
        lines.map(|(lanes, line)| f64::from(fill(line, lanes))).sum()
    });
    sums.collect::<Vec<f64>>().iter().sum()
}

//! Minimises a smooth loss of the class scores plus an L2 penalty on the weights.

use rayon::prelude::*;
use topicmood_core::{Cancelled, Monitor};

use super::lanes::{LANES, Lanes, weighted_sum};
use super::lbfgs::minimise;
use crate::sparse::Sparse;

/// Rows or columns in a parallel task. It is fixed, so that no sum depends on the thread count.
const TASK: usize = 1024;

/// The features, and the scale on which each weight is searched.
pub(super) struct Primal<'a> {
    rows: &'a Sparse,
    columns: Sparse,
    classes: usize,
    /// The penalty on the weights, and that on the intercepts.
    penalties: [f32; 2],
    /// One over the root of the Hessian's diagonal. It puts rare and common words, or features in
    /// different units, on one footing, which saves most of the steps.
    scales: Vec<f32>,
}

impl<'a> Primal<'a> {
    /// `curvature` is a typical second derivative of a row's loss in one of its scores.
    pub(super) fn new(
        rows: &'a Sparse,
        classes: usize,
        penalties: [f32; 2],
        curvature: impl Fn(usize) -> f64,
    ) -> Self {
        let columns = rows.transposed();
        let curvatures: Vec<f64> = (0..rows.len()).map(curvature).collect();
        let diagonal = (0..columns.len()).map(|column| {
            columns.line(column).iter().fold(f64::from(penalties[0]), |sum, &(row, value)| {
                sum + curvatures[row as usize] * f64::from(value).powi(2)
            })
        });
        let intercept = f64::from(penalties[1]) + curvatures.iter().sum::<f64>();
        let scales = diagonal.chain([intercept]).map(|sum| sum.sqrt().recip() as f32).collect();
        Self { rows, columns, classes, penalties, scales }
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
        let groups = self.classes.div_ceil(LANES);
        let mut point = vec![0.0; weights.len() * LANES];
        self.rescale(weights, point.as_chunks_mut().0, f32::recip);
        let mut slopes = vec![[0.0; LANES]; self.rows.len() * groups];
        minimise(&mut point, tolerance, monitor, |point, gradient| {
            self.rescale(point.as_chunks().0, weights, |scale| scale);
            self.total_loss(weights, &loss, &mut slopes)
                + self.penalty_and_gradient(weights, &slopes, gradient.as_chunks_mut().0)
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
    fn total_loss(
        &self,
        weights: &[Lanes],
        loss: &(impl Fn(usize, &mut [f32]) -> f32 + Sync),
        slopes: &mut [Lanes],
    ) -> f64 {
        let groups = self.classes.div_ceil(LANES);
        let intercepts = &weights[self.rows.width() * groups..];
        sum_over_lines(slopes, groups, |row, scores| {
            for (group, scores) in scores.iter_mut().enumerate() {
                let sum = weighted_sum(self.rows.line(row), &weights[group..], groups);
                *scores = std::array::from_fn(|lane| sum[lane] + intercepts[group][lane]);
            }
            loss(row, &mut scores.as_flattened_mut()[..self.classes])
        })
    }

    fn penalty_and_gradient(&self, weights: &[Lanes], slopes: &[Lanes], out: &mut [Lanes]) -> f64 {
        let groups = self.classes.div_ceil(LANES);
        sum_over_lines(out, groups, |column, gradient| {
            let is_intercept = column == self.columns.len();
            let (penalty, scale) = (self.penalties[usize::from(is_intercept)], self.scales[column]);
            let mut squares = 0.0;
            for (group, gradient) in gradient.iter_mut().enumerate() {
                let sum = if is_intercept {
                    total(slopes[group..].iter().step_by(groups))
                } else {
                    weighted_sum(self.columns.line(column), &slopes[group..], groups)
                };
                let own = weights[column * groups + group];
                *gradient = std::array::from_fn(|lane| scale * (sum[lane] + penalty * own[lane]));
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

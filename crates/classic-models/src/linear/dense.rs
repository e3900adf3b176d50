//! Passes over features that are mostly not zero, where no column number need be read.
//!
//! Sums are split into a fixed number of parts, so every vector width gives the same result.

use std::array::from_fn;
use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::lanes::{LANES, Lanes};
use crate::Features;

const PARTS: usize = 16;

/// Rows in a parallel task. It is fixed, so that no sum depends on the thread count.
const TASK: usize = 1024;

/// The rows that stay in the cache from their scores to their gradient.
const BLOCK: usize = 64;

/// The rows whose scores are summed side by side.
pub(super) const STRIDE: usize = 8;

pub(super) struct Dense<'a> {
    values: Cow<'a, [f32]>,
    width: usize,
}

/// It goes by the values and not by their storage, which must not change a result.
pub(super) fn is_mostly_filled(features: Features<'_>) -> bool {
    let filled = features.stored().iter().fold(0_u32, |sum, &value| sum + u32::from(value != 0.0));
    features.rows().saturating_mul(features.columns()) / 2 < filled as usize
}

impl<'a> Dense<'a> {
    pub(super) fn new(features: Features<'a>) -> Self {
        let width = features.columns();
        let values = features.as_dense().map(Cow::Borrowed).unwrap_or_else(|| {
            let mut values = vec![0.0; features.rows() * width];
            for (row, line) in values.chunks_mut(width).enumerate() {
                features.row(row).for_each(|(column, value)| line[column] = value);
            }
            values.into()
        });
        Self { values, width }
    }

    /// Adds to each column's sum its squares, each times its row's factor.
    pub(super) fn add_squares(&self, factors: &[f64], sums: &mut [f64]) {
        for (row, factor) in self.values.chunks(self.width).zip(factors) {
            sums.iter_mut()
                .zip(row)
                .for_each(|(sum, &value)| *sum += factor * f64::from(value).powi(2));
        }
    }

    /// The total loss. Its gradient goes into `gradient`, which is laid out as `weights` are.
    pub(super) fn loss(
        &self,
        weights: &[Lanes],
        classes: usize,
        loss: &(impl Fn(usize, &mut [f32]) -> f32 + Sync),
        gradient: &mut [Lanes],
    ) -> f64 {
        let (stride, length) = (classes.next_multiple_of(LANES), self.width + 1);
        let of_class = |class| weights.as_flattened().iter().skip(class).step_by(stride).copied();
        let (by_class, level) = (Vec::from_iter((0..classes).flat_map(of_class)), Level::new());
        let tasks = self.values.par_chunks(TASK * self.width).enumerate().map(
            |(task, rows)| dispatch!(level, _simd => self.task(rows, task * TASK, &by_class, loss)),
        );
        let (mut total, mut sums) = (0.0, vec![0.0; by_class.len()]);
        for (loss, part) in tasks.collect::<Vec<_>>() {
            total += loss;
            sums.iter_mut().zip(part).for_each(|(sum, part)| *sum += f64::from(part));
        }
        for (column, slopes) in gradient.as_flattened_mut().chunks_mut(stride).enumerate() {
            let own = sums[column..].iter().step_by(length);
            slopes.fill(0.0);
            slopes.iter_mut().zip(own).for_each(|(slope, &sum)| *slope = sum as f32);
        }
        total
    }

    /// The loss of some rows, and its gradient by class and then column.
    #[inline(always)]
    fn task(
        &self,
        rows: &[f32],
        first: usize,
        by_class: &[f32],
        loss: &impl Fn(usize, &mut [f32]) -> f32,
    ) -> (f64, Vec<f32>) {
        let (width, classes) = (self.width, by_class.len() / (self.width + 1));
        let (mut total, mut gradient) = (0.0, vec![0.0; by_class.len()]);
        let mut scores = vec![0.0; BLOCK * classes];
        // Each phase takes many rows in turn, so that no row waits for the one before.
        for (first, block) in (first..).step_by(BLOCK).zip(rows.chunks(BLOCK * width)) {
            let scores = &mut scores[..block.len() / width * classes];
            for (scores, row) in scores.chunks_exact_mut(classes).zip(block.chunks_exact(width)) {
                for (score, weights) in scores.iter_mut().zip(by_class.chunks_exact(width + 1)) {
                    *score = dot(row, &weights[..width]) + weights[width];
                }
            }
            for (row, scores) in (first..).zip(scores.chunks_exact_mut(classes)) {
                total += f64::from(loss(row, scores));
            }
            for (class, sums) in gradient.chunks_exact_mut(width + 1).enumerate() {
                let slopes = scores.chunks_exact(classes).map(|slopes| slopes[class]);
                add_rows(sums, block.chunks_exact(width).zip(slopes));
            }
        }
        (total, gradient)
    }
}

#[inline(always)]
fn dot(left: &[f32], right: &[f32]) -> f32 {
    let ((left, left_rest), (right, right_rest)) =
        (left.as_chunks::<PARTS>(), right.as_chunks::<PARTS>());
    let mut parts = [0.0; PARTS];
    for (left, right) in left.iter().zip(right) {
        for part in 0..PARTS {
            parts[part] += left[part] * right[part];
        }
    }
    let four: Lanes = from_fn(|at| (parts[at] + parts[at + 8]) + (parts[at + 4] + parts[at + 12]));
    let sum = (four[0] + four[2]) + (four[1] + four[3]);
    left_rest.iter().zip(right_rest).fold(sum, |sum, (left, right)| sum + left * right)
}

/// Adds up rows, each times its slope. The last of `sums` is that of the slopes alone.
#[inline(always)]
fn add_rows<'a>(sums: &mut [f32], rows: impl Iterator<Item = (&'a [f32], f32)> + Clone) {
    let width = sums.len() - 1;
    let mut done = add_columns::<{ 4 * PARTS }>(&mut sums[..width], 0, &rows);
    done = add_columns::<PARTS>(&mut sums[..width], done, &rows);
    done = add_columns::<LANES>(&mut sums[..width], done, &rows);
    add_columns::<1>(&mut sums[..width], done, &rows);
    sums[width] += rows.map(|(_, slope)| slope).sum::<f32>();
}

/// Takes `N` columns at a time, whose sums stay in registers. Gives the first column that is left.
#[inline(always)]
fn add_columns<'a, const N: usize>(
    sums: &mut [f32],
    mut first: usize,
    rows: &(impl Iterator<Item = (&'a [f32], f32)> + Clone),
) -> usize {
    for stored in sums[first..].as_chunks_mut::<N>().0 {
        let mut sums = *stored;
        for (row, slope) in rows.clone() {
            let values = &row[first..][..N];
            for column in 0..N {
                sums[column] += slope * values[column];
            }
        }
        (*stored, first) = (sums, first + N);
    }
    first
}

/// The scores of [`STRIDE`] rows for a group of classes, whose intercepts are the last of `weights`.
/// Each sum takes its columns in order, as that of a sparse row does.
#[inline(always)]
pub(super) fn scores(rows: &[f32], weights: &[[f64; LANES]]) -> [[f64; LANES]; STRIDE] {
    let width = weights.len() - 1;
    let rows: [&[f32]; STRIDE] = from_fn(|row| &rows[row * width..][..width]);
    let mut sums = [weights[width]; STRIDE];
    for (column, weights) in weights[..width].iter().enumerate() {
        for row in 0..STRIDE {
            let value = f64::from(rows[row][column]);
            sums[row] = from_fn(|lane| sums[row][lane] + value * weights[lane]);
        }
    }
    sums
}

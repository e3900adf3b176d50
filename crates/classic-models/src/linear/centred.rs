//! A column that lies far from zero, such as a year, looks to a solver like a second intercept, and
//! it stops as if nothing were left to gain. Where intercepts are free, moving the origin changes no
//! probability.

use super::dense::is_mostly_filled;
use crate::{ClassicError, Features};

/// About how many rows tell where the columns lie. Any point near the middle will do.
const SAMPLED: usize = 256;

/// Features, each less a typical value of its column.
pub(super) struct Centred {
    values: Vec<f32>,
    centres: Vec<f32>,
}

impl Centred {
    /// There is none if the features are sparse, or if no column's mean exceeds its deviation.
    pub(super) fn new(features: Features<'_>) -> Option<Self> {
        let (rows, columns) = (features.rows(), features.columns());
        let sample = (0..rows).step_by(rows.div_ceil(SAMPLED));
        let count = sample.len() as f64;
        let mut sums = vec![[0.0; 2]; columns];
        for (column, value) in sample.flat_map(|row| features.row(row)) {
            let ([sum, squares], value) = (sums[column], f64::from(value));
            sums[column] = [sum + value, squares + value * value];
        }
        let is_off_centre = |&[sum, squares]: &[f64; 2]| 2.0 * sum * sum > count * squares;
        if !sums.iter().any(is_off_centre) || !is_mostly_filled(features) {
            return None;
        }
        let centres = Vec::from_iter(sums.iter().map(|[sum, _]| (sum / count) as f32));
        let mut values = Vec::from_iter(centres.iter().map(|centre| -centre)).repeat(rows);
        for (row, line) in values.chunks_mut(columns).enumerate() {
            features.row(row).for_each(|(column, value)| line[column] += value);
        }
        Some(Self { values, centres })
    }

    pub(super) fn features(&self) -> Result<Features<'_>, ClassicError> {
        Features::dense(&self.values, self.centres.len())
    }

    /// Makes weights that were fitted to these serve the original features. They are by column and
    /// then class, and the last column holds the intercepts.
    pub(super) fn move_intercepts(&self, weights: &mut [f32], classes: usize) {
        let (weights, intercepts) = weights.split_at_mut(self.centres.len() * classes);
        for (class, intercept) in intercepts.iter_mut().enumerate() {
            let own = weights[class..].iter().step_by(classes).zip(&self.centres);
            let shift: f64 = own.map(|(&weight, &at)| f64::from(weight) * f64::from(at)).sum();
            *intercept = (f64::from(*intercept) - shift) as f32;
        }
    }
}

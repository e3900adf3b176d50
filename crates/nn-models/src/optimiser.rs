//! Weight updates, in main memory.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

pub(crate) const DECAY: f32 = 0.9;
pub(crate) const ADAM_SQUARES_DECAY: f32 = 0.999;
pub(crate) const EPSILON: f32 = 1e-7;
/// The weights of one parallel task.
const BLOCK: usize = 1 << 15;

/// The rule that turns gradients into steps. Both use an epsilon of 1e-7, outside the square root.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimiser {
    /// RMSProp with a decay of 0.9 and no momentum.
    #[default]
    RmsProp,
    /// Adam (Kingma and Ba 2015) with decays of 0.9 and 0.999. A word's vector and moments move only
    /// in batches that have the word, as in PyTorch's `SparseAdam`.
    Adam,
}

/// What all weights share in one update.
#[derive(Clone, Copy)]
pub(crate) struct Update {
    pub optimiser: Optimiser,
    level: Level,
    pub number: u64,
    pub rate: f32,
    /// Shrinks a gradient that is too long.
    scale: f32,
}

impl Update {
    /// The update of this number, from 1.
    pub(crate) fn new(optimiser: Optimiser, number: u64, learning_rate: f32, scale: f32) -> Self {
        let warmed = |decay: f32| 1.0 - decay.powf(number as f32);
        let rate = match optimiser {
            Optimiser::RmsProp => learning_rate,
            Optimiser::Adam => learning_rate * warmed(ADAM_SQUARES_DECAY).sqrt() / warmed(DECAY),
        };
        Self { optimiser, level: Level::new(), number, rate, scale }
    }

    /// `moments` has the mean square of each weight's gradient, and then Adam's means. `idle` counts
    /// the updates since these weights last had a gradient.
    fn apply(self, weights: &mut [f32], gradient: &[f32], moments: &mut [f32], idle: u64) {
        let (squares, means) = moments.split_at_mut(weights.len());
        let entries = weights.iter_mut().zip(gradient).zip(squares);
        // Catching up on the decay makes a row-sparse RMSProp the same as a dense one.
        let kept = DECAY.powi((idle + 1).min(1000) as i32);
        dispatch!(self.level, _simd => match self.optimiser {
            Optimiser::RmsProp => {
                for ((weight, gradient), square) in entries {
                    let gradient = gradient * self.scale;
                    *square = kept * *square + (1.0 - DECAY) * gradient * gradient;
                    *weight -= self.rate * gradient / (square.sqrt() + EPSILON);
                }
            }
            Optimiser::Adam => {
                for (((weight, gradient), square), mean) in entries.zip(means) {
                    let gradient = gradient * self.scale;
                    *mean += (1.0 - DECAY) * (gradient - *mean);
                    *square += (1.0 - ADAM_SQUARES_DECAY) * (gradient * gradient - *square);
                    *weight -= self.rate * *mean / (square.sqrt() + EPSILON);
                }
            }
        });
    }
}

/// The running moments of one parameter, in blocks that are updated as a whole.
pub(crate) struct Moments {
    values: Vec<f32>,
    per_weight: usize,
    block: usize,
    last_updates: Vec<u64>,
}

impl Moments {
    /// For a parameter that has a gradient in every update.
    pub(crate) fn dense(optimiser: Optimiser, weights: usize) -> Self {
        Self::by_row(optimiser, weights, BLOCK)
    }

    /// For a table whose rows have this width.
    pub(crate) fn by_row(optimiser: Optimiser, weights: usize, block: usize) -> Self {
        let per_weight = if optimiser == Optimiser::Adam { 2 } else { 1 };
        let last_updates = vec![0; weights / block];
        Self { values: vec![0.0; per_weight * weights], per_weight, block, last_updates }
    }

    /// Updates every weight, and overwrites `gradient` with a copy of the new weights.
    pub(crate) fn update_all(&mut self, update: Update, weights: &mut [f32], gradient: &mut [f32]) {
        let moments = self.values.par_chunks_mut(self.per_weight * self.block);
        let blocks =
            (weights.par_chunks_mut(self.block), gradient.par_chunks_mut(self.block), moments);
        blocks.into_par_iter().for_each(|(weights, gradient, moments)| {
            update.apply(weights, gradient, moments, 0);
            gradient.copy_from_slice(weights);
        });
    }

    /// Updates the listed rows, whose gradients are laid end to end.
    pub(crate) fn update_rows(
        &mut self,
        update: Update,
        table: &mut [f32],
        rows: &[u32],
        gradient: &[f32],
    ) {
        let (width, stride) = (self.block, self.per_weight * self.block);
        for (&row, gradient) in rows.iter().zip(gradient.chunks_exact(width)) {
            let row = row as usize;
            let idle =
                update.number - 1 - std::mem::replace(&mut self.last_updates[row], update.number);
            let moments = &mut self.values[row * stride..][..stride];
            update.apply(&mut table[row * width..][..width], gradient, moments, idle);
        }
    }
}

/// The factor that shrinks gradients, taken as one vector, to at most this length.
pub(crate) fn clipping_scale(gradients: &[&[f32]], longest: f32) -> f32 {
    let blocks: Vec<_> = gradients.iter().flat_map(|gradient| gradient.chunks(BLOCK)).collect();
    let squares: Vec<_> = blocks.into_par_iter().map(sum_of_squares).collect();
    (f64::from(longest) / squares.iter().sum::<f64>().sqrt()).min(1.0) as f32
}

fn sum_of_squares(values: &[f32]) -> f64 {
    let (chunks, rest) = values.as_chunks::<64>();
    let mut sums = [0.0_f32; 64];
    dispatch!(Level::new(), _simd => {
        for chunk in chunks {
            for (sum, value) in sums.iter_mut().zip(chunk) {
                *sum += value * value;
            }
        }
    });
    sums.into_iter().chain(rest.iter().map(|value| value * value)).map(f64::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(optimiser: Optimiser, gradients: [f32; 3]) -> f32 {
        let (mut moments, mut weights) = (Moments::dense(optimiser, 1), [1.0]);
        for (number, gradient) in (1..).zip(gradients) {
            let mut gradient = [gradient];
            moments.update_all(
                Update::new(optimiser, number, 0.1, 1.0),
                &mut weights,
                &mut gradient,
            );
            assert_eq!(gradient, weights);
        }
        weights[0]
    }

    /// The expected values are printed by `tests/pytorch/reference.py`.
    #[test]
    fn both_rules_match_pytorch() {
        let reference: serde_json::Value =
            serde_json::from_str(include_str!("../tests/pytorch/reference.json")).unwrap();
        for (optimiser, name) in [(Optimiser::RmsProp, "rmsprop"), (Optimiser::Adam, "adam")] {
            let found = f64::from(after(optimiser, [0.5, -2.0, 0.25]));
            assert!((found - reference[name].as_f64().unwrap()).abs() < 1e-5, "{name}: {found}");
        }
    }

    #[test]
    fn row_sparse_rmsprop_equals_the_dense_one() {
        let (mut moments, mut table) = (Moments::by_row(Optimiser::RmsProp, 2, 1), [1.0, 1.0]);
        for (number, gradient) in [(1, 0.5), (3, 0.25)] {
            let update = Update::new(Optimiser::RmsProp, number, 0.1, 1.0);
            moments.update_rows(update, &mut table, &[1], &[gradient]);
        }
        assert_eq!(table[0], 1.0);
        assert!((table[1] - after(Optimiser::RmsProp, [0.5, 0.0, 0.25])).abs() < 1e-6);
    }

    #[test]
    fn clipping_shrinks_only_a_gradient_that_is_too_long() {
        let gradients: [&[f32]; 2] = [&[3.0], &[0.4; 100]];
        assert!((clipping_scale(&gradients, 1.0) - 0.2).abs() < 1e-6);
        assert_eq!(clipping_scale(&gradients, 6.0), 1.0);
        assert_eq!(clipping_scale(&[&[0.0]], 1.0), 1.0);
    }
}

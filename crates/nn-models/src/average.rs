//! The mean of the weights over the end of an epoch (Izmailov et al. 2018, *Averaging weights leads
//! to wider optima and better generalization*). With small batches the weights circle a better
//! point than any that they stop at.

/// The most states in one mean.
const STATES: usize = 16;

#[derive(Default)]
pub(crate) struct Average {
    pub(crate) weights: Vec<Vec<f32>>,
    pub(crate) tables: Vec<Vec<f32>>,
    states: u16,
}

impl Average {
    /// Whether the state after this batch is in the mean. The last one always is.
    pub(crate) fn takes(batch: usize, batches: usize, averaging: bool) -> bool {
        let (remaining, half) = (batches - 1 - batch, batches.div_ceil(2));
        remaining == 0
            || averaging && remaining < half && remaining.is_multiple_of(half.div_ceil(STATES))
    }

    /// A mean that was taken elsewhere.
    #[cfg(feature = "wgpu")]
    pub(crate) fn of(weights: Vec<Vec<f32>>, tables: Vec<Vec<f32>>) -> Self {
        Self { weights, tables, states: 1 }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.weights.iter().chain(&self.tables).flatten().all(|weight| weight.is_finite())
    }

    pub(crate) fn add(&mut self, weights: &[Vec<f32>], tables: &[Vec<f32>]) {
        self.states += 1;
        if self.states == 1 {
            (self.weights, self.tables) = (weights.to_vec(), tables.to_vec());
            return;
        }
        // As a running mean, so that a weight that never moves comes out exactly as it is.
        let share = f32::from(self.states).recip();
        for (means, values) in
            self.weights.iter_mut().chain(&mut self.tables).zip(weights.iter().chain(tables))
        {
            means.iter_mut().zip(values).for_each(|(mean, value)| *mean += (value - *mean) * share);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_is_of_states_spread_over_the_second_half() {
        let taken = |batches, averaging| {
            (0..batches)
                .filter(|&batch| Average::takes(batch, batches, averaging))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            (taken(1, true), taken(5, true), taken(5, false)),
            (vec![0], vec![2, 3, 4], vec![4])
        );
        assert_eq!(taken(320, true), (169..320).step_by(10).collect::<Vec<_>>());

        let mut average = Average::default();
        [1.0, 2.0, 6.0].into_iter().for_each(|value| average.add(&[vec![value]], &[vec![0.1]]));
        assert_eq!((average.weights, average.tables), (vec![vec![3.0]], vec![vec![0.1]]));
    }
}

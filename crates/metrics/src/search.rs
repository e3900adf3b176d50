//! Choosing among settings by their scores on examples that were set aside.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use topicmood_core::likeliest;

use crate::{MetricsError, Split};

/// The mean of repeated measurements, and how they scatter.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// Their mean.
    pub mean: f64,
    /// Their sample standard deviation, if there are at least two.
    pub deviation: Option<f64>,
}

impl Spread {
    /// Of these values. No values have a mean of 0.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (values.len() > 1).then(|| (squares / (values.len() - 1) as f64).sqrt());
        Self { mean, deviation }
    }
}

/// Three decimals, as in `0.812 ± 0.004`.
impl std::fmt::Display for Spread {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{:.3}", self.mean)?;
        self.deviation.map_or(Ok(()), |deviation| write!(formatter, " ± {deviation:.3}"))
    }
}

/// Every candidate's score over the same splits.
///
/// ```
/// use topicmood_metrics::{GridSearch, MetricsError, Split};
///
/// let splits = Split::stratified_folds(&[0, 0, 1, 1], 2, None)?;
/// let score = |&c: &f64, _: &Split| Ok::<_, MetricsError>(-(c - 1.0).abs());
/// assert_eq!(GridSearch::run(&[0.1, 1.0, 10.0], &splits, score)?.best, 1);
/// # Ok::<(), MetricsError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct GridSearch {
    /// The candidate with the highest mean, and of equal ones the first.
    pub best: usize,
    /// Each candidate's scores.
    pub scores: Vec<Spread>,
}

impl GridSearch {
    /// Calls `score` for each candidate on each split, on the caller's rayon pool. It should fit on
    /// the split's one side and score the other, higher being better. A NaN never wins.
    pub fn run<Candidate: Sync, E: From<MetricsError> + Send>(
        candidates: &[Candidate],
        splits: &[Split],
        score: impl Fn(&Candidate, &Split) -> Result<f64, E> + Sync,
    ) -> Result<Self, E> {
        if candidates.is_empty() || splits.is_empty() {
            return Err(MetricsError::NothingToSearch.into());
        }
        let over_splits =
            |candidate| splits.par_iter().map(|split| score(candidate, split)).collect();
        // Errors are picked afterwards, so that the one reported does not depend on the threads.
        let results: Vec<Vec<Result<f64, E>>> = candidates.par_iter().map(over_splits).collect();
        let mut scores = Vec::new();
        for results in results {
            scores.push(Spread::of(results.into_iter().collect::<Result<Vec<_>, _>>()?));
        }
        let means: Vec<f64> = scores.iter().map(|score| score.mean.max(f64::MIN)).collect();
        Ok(Self { best: likeliest(&means), scores })
    }
}

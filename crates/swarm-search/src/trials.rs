//! Calls the objective within the budget, and remembers the best point.

use rayon::prelude::*;
use topicmood_core::Monitor;

use crate::SearchError;

/// What a search found.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The point with the lowest value, and of equal ones the first that was tried.
    pub point: Vec<f64>,
    /// The objective there.
    pub value: f64,
    /// The lowest value so far, after each evaluation. It is infinite until a point has a value.
    pub history: Vec<f64>,
}

pub(crate) type Objective<'a, E> = dyn Fn(&[f64]) -> Result<f64, E> + Sync + 'a;

pub(crate) struct Trials<'a, E> {
    objective: &'a Objective<'a, E>,
    budget: usize,
    stage: &'static str,
    monitor: &'a Monitor,
    best: Outcome,
}

impl<'a, E: From<SearchError> + Send> Trials<'a, E> {
    pub(crate) fn new(
        objective: &'a Objective<'a, E>,
        budget: usize,
        stage: &'static str,
        monitor: &'a Monitor,
    ) -> Result<Self, SearchError> {
        let best = Outcome { point: Vec::new(), value: f64::INFINITY, history: Vec::new() };
        let trials = Self { objective, budget, stage, monitor, best };
        trials.report()?;
        Ok(trials)
    }

    /// The share of the budget that is spent, or `None` once all of it is.
    pub(crate) fn progress(&self) -> Option<f64> {
        let spent = self.best.history.len();
        (spent < self.budget).then(|| spent as f64 / self.budget as f64)
    }

    /// Each point's value, with infinity for NaN and for the points beyond the budget.
    pub(crate) fn evaluate(&mut self, points: &[Vec<f64>]) -> Result<Vec<f64>, E> {
        let affordable = &points[..points.len().min(self.budget - self.best.history.len())];
        // All are collected first, so that the error returned does not depend on the threads.
        let results: Vec<_> =
            affordable.par_iter().with_max_len(1).map(|point| (self.objective)(point)).collect();
        let mut values = vec![f64::INFINITY; points.len()];
        for ((point, result), value) in points.iter().zip(results).zip(&mut values) {
            *value = result?.min(f64::INFINITY);
            if *value < self.best.value {
                self.best.value = *value;
                self.best.point.clone_from(point);
            }
            self.best.history.push(self.best.value);
            self.report()?;
        }
        Ok(values)
    }

    pub(crate) fn finish(self) -> Result<Outcome, SearchError> {
        if self.best.point.is_empty() {
            return Err(SearchError::NoValue(self.budget));
        }
        Ok(self.best)
    }

    fn report(&self) -> Result<(), SearchError> {
        let done = self.best.history.len() as u64;
        Ok(self.monitor.report(self.stage, done, Some(self.budget as u64))?)
    }
}

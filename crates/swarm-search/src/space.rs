//! The box that is searched. Steps and distances are shares of each variable's range, so that no
//! result depends on a variable's unit.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand_distr::StandardNormal;
use topicmood_core::SeededRng;

use crate::SearchError;
use crate::error::require_within;

#[derive(Clone, Copy)]
pub(crate) struct Space<'a>(&'a [RangeInclusive<f64>]);

impl<'a> Space<'a> {
    pub(crate) fn new(bounds: &'a [RangeInclusive<f64>]) -> Result<Self, SearchError> {
        require_within("the number of variables", bounds.len(), [1, u32::MAX as usize])?;
        for (variable, range) in bounds.iter().enumerate() {
            if !(0.0..f64::INFINITY).contains(&width(range)) {
                return Err(SearchError::Bounds {
                    variable,
                    low: *range.start(),
                    high: *range.end(),
                });
            }
        }
        Ok(Self(bounds))
    }

    pub(crate) fn check_start(self, start: &[f64]) -> Result<(), SearchError> {
        require_within("the number of starting values", start.len(), [self.0.len(); 2])?;
        match self.0.iter().zip(start).position(|(range, value)| !range.contains(value)) {
            Some(variable) => Err(SearchError::Start { variable, value: start[variable] }),
            None => Ok(()),
        }
    }

    pub(crate) fn random_point(self, rng: &mut SeededRng) -> Vec<f64> {
        let draw = |range| within(range, range.start() + rng.random::<f64>() * width(range));
        self.0.iter().map(draw).collect()
    }

    /// A standard normal value for each variable.
    pub(crate) fn noise(self, rng: &mut SeededRng) -> Vec<f64> {
        self.0.iter().map(|_| rng.sample(StandardNormal)).collect()
    }

    /// `point` plus `step` times `direction`, stopped at the walls.
    pub(crate) fn moved(self, point: &[f64], direction: &[f64], step: f64) -> Vec<f64> {
        let variables = self.0.iter().zip(point).zip(direction);
        variables
            .map(|((range, value), share)| within(range, value + step * share * width(range)))
            .collect()
    }

    /// Where the point lies in each range, from 0 to 1.
    pub(crate) fn shares(self, point: &[f64]) -> Vec<f64> {
        let share = |(range, value): (&RangeInclusive<f64>, &f64)| {
            (value - range.start()) / width(range).max(f64::MIN_POSITIVE)
        };
        self.0.iter().zip(point).map(share).collect()
    }
}

fn width(range: &RangeInclusive<f64>) -> f64 {
    range.end() - range.start()
}

fn within(range: &RangeInclusive<f64>, value: f64) -> f64 {
    value.max(*range.start()).min(*range.end())
}

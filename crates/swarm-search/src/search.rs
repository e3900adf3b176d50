use std::ops::RangeInclusive;

use topicmood_core::{Monitor, Seed, Threads};

use crate::error::require_within;
use crate::space::Space;
use crate::trials::Trials;
use crate::{Beetle, BrainStorm, Outcome, SearchError};

/// How a [`Search`] chooses the points to try.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Brain storm optimisation.
    BrainStorm(BrainStorm),
    /// Beetle antennae search.
    Beetle(Beetle),
}

impl From<BrainStorm> for Method {
    fn from(settings: BrainStorm) -> Self {
        Self::BrainStorm(settings)
    }
}

impl From<Beetle> for Method {
    fn from(settings: Beetle) -> Self {
        Self::Beetle(settings)
    }
}

/// A method, and the settings that all methods share.
#[derive(Debug, Clone)]
#[must_use]
pub struct Search {
    method: Method,
    evaluations: usize,
    start: Option<Vec<f64>>,
    seed: Seed,
    threads: Threads,
    monitor: Monitor,
}

impl Search {
    /// A search by [`BrainStorm`] or [`Beetle`].
    pub fn new(method: impl Into<Method>) -> Self {
        Self {
            method: method.into(),
            evaluations: 1000,
            start: None,
            seed: Seed::default(),
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }

    /// Exactly how often the objective is called. Steps shrink to fit this budget. Default 1,000.
    pub fn evaluations(self, evaluations: usize) -> Self {
        Self { evaluations, ..self }
    }

    /// The first point to try, so that the outcome is no worse than it. Default: a random one.
    pub fn start(self, point: Vec<f64>) -> Self {
        Self { start: Some(point), ..self }
    }

    /// The seed of the random points and steps.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Seed::new(seed), ..self }
    }

    /// The threads that call the objective. They do not change the outcome.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of the evaluations done, and may cancel between two rounds of them.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Seeks the point at which `objective` is lowest, with each variable in its range. NaN counts
    /// as worse than any number, so it can mark a point that is not allowed.
    pub fn minimise(
        &self,
        bounds: &[RangeInclusive<f64>],
        objective: impl Fn(&[f64]) -> f64 + Sync,
    ) -> Result<Outcome, SearchError> {
        self.try_minimise(bounds, |point| Ok(objective(point)))
    }

    /// The same for an objective that can fail. Its first error ends the search.
    pub fn try_minimise<E: From<SearchError> + Send>(
        &self,
        bounds: &[RangeInclusive<f64>],
        objective: impl Fn(&[f64]) -> Result<f64, E> + Sync,
    ) -> Result<Outcome, E> {
        let space = Space::new(bounds)?;
        require_within("the number of evaluations", self.evaluations, [1, 100_000_000])?;
        let mut rng = self.seed.rng();
        let start = self.start.clone().unwrap_or_else(|| space.random_point(&mut rng));
        space.check_start(&start)?;
        let stage = match self.method {
            Method::BrainStorm(settings) => settings.check().map(|()| "Brain storm optimisation"),
            Method::Beetle(settings) => settings.check().map(|()| "Beetle antennae search"),
        }?;
        let mut trials = Trials::new(&objective, self.evaluations, stage, &self.monitor)?;
        let run = || match self.method {
            Method::BrainStorm(settings) => settings.run(space, start, &mut trials, &mut rng),
            Method::Beetle(settings) => settings.run(space, start, &mut trials, &mut rng),
        };
        self.threads.run(run).map_err(SearchError::from)??;
        Ok(trials.finish()?)
    }
}

//! The settings that both trainers have.

use std::ops::RangeInclusive;

use topicmood_core::{Monitor, Seed, Threads};

use super::TrainError;

pub(super) const STAGE: &str = "Training word vectors";

#[derive(Debug, Clone)]
pub(super) struct Settings {
    pub(super) dimension: usize,
    pub(super) window: usize,
    pub(super) epochs: usize,
    pub(super) learning_rate: f32,
    pub(super) min_count: u64,
    pub(super) seed: Seed,
    pub(super) threads: Threads,
    pub(super) monitor: Monitor,
}

impl Settings {
    pub(super) fn new(window: usize, epochs: usize, learning_rate: f32) -> Self {
        Self {
            dimension: 100,
            window,
            epochs,
            learning_rate,
            min_count: 5,
            seed: Seed::default(),
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }

    pub(super) fn check(&self) -> Result<(), TrainError> {
        check("dimension", self.dimension as f64, 1.0..=4096.0)?;
        check("window", self.window as f64, 1.0..=100.0)?;
        check("epochs", self.epochs as f64, 1.0..=1e6)?;
        check("learning_rate", self.learning_rate.into(), 0.0..=1.0)
    }
}

pub(super) fn check(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<(), TrainError> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(TrainError::Setting { name, value, least: *range.start(), most: *range.end() })
    }
}

/// Gives a trainer the setters of its `settings` field, and a `fit` that calls its
/// `check_own_settings` and `train`.
macro_rules! shared_methods {
    () => {
        /// The length of each vector, from 1 to 4,096.
        pub fn dimension(mut self, dimension: usize) -> Self {
            self.settings.dimension = dimension;
            self
        }

        /// How many words on each side count as context, from 1 to 100. A window never leaves its
        /// document.
        pub fn window(mut self, window: usize) -> Self {
            self.settings.window = window;
            self
        }

        /// The number of passes over the data, from 1 to a million.
        pub fn epochs(mut self, epochs: usize) -> Self {
            self.settings.epochs = epochs;
            self
        }

        /// The size of the first steps, from 0 to 1.
        pub fn learning_rate(mut self, learning_rate: f32) -> Self {
            self.settings.learning_rate = learning_rate;
            self
        }

        /// Words that occur less often get no vector, and leave no gap in their documents.
        pub fn min_count(mut self, min_count: u64) -> Self {
            self.settings.min_count = min_count;
            self
        }

        /// The source of all randomness. The default is fixed.
        pub fn seed(mut self, seed: u64) -> Self {
            self.settings.seed = topicmood_core::Seed::new(seed);
            self
        }

        /// How many threads to train on. The count never changes the vectors.
        pub fn threads(mut self, threads: usize) -> Self {
            self.settings.threads = topicmood_core::Threads::Exactly(threads);
            self
        }

        /// Hears of progress, and may cancel.
        pub fn monitor(mut self, monitor: topicmood_core::Monitor) -> Self {
            self.settings.monitor = monitor;
            self
        }

        /// Trains on `corpus`, whose id `i` is spelled `words[i]`.
        pub fn fit(
            &self,
            corpus: &Corpus,
            words: &[impl AsRef<str>],
        ) -> Result<WordVectors, TrainError> {
            self.settings.check()?;
            self.check_own_settings()?;
            let vocabulary = Vocabulary::new(corpus, words, self.settings.min_count)?;
            self.settings.threads.run(|| self.train(corpus, &vocabulary))?
        }
    };
}
pub(super) use shared_methods;

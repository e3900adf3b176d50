use topicmood_core::{Corpus, Monitor, Seed, Threads};

use crate::fit::{Schedule, fit};
use crate::priors::Priors;
use crate::{Lda, LdaError};

/// The most topics that a model may have.
pub const MAX_TOPICS: usize = 10_000;

/// Settings for fitting an [`Lda`]. Start from [`Lda::params`].
#[derive(Debug, Clone)]
#[must_use]
pub struct LdaParams {
    topics: usize,
    alpha: f64,
    beta: f64,
    learn_priors: bool,
    sweeps: usize,
    burn_in: Option<usize>,
    samples: Option<usize>,
    seed: Seed,
    threads: Threads,
    monitor: Monitor,
}

impl Lda {
    /// Default settings for a model of this many topics.
    pub fn params(topics: usize) -> LdaParams {
        LdaParams {
            topics,
            alpha: 0.1,
            beta: 0.01,
            learn_priors: true,
            sweeps: 1000,
            burn_in: None,
            samples: None,
            seed: Seed::default(),
            threads: Threads::default(),
            monitor: Monitor::default(),
        }
    }
}

impl LdaParams {
    /// The prior weight of each topic in a document, or its start when priors are learned. Default 0.1.
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// The prior weight of each word in a topic, or its start when priors are learned. Default 0.01.
    pub fn beta(self, beta: f64) -> Self {
        Self { beta, ..self }
    }

    /// Whether alpha and beta are re-estimated every ten sweeps after the burn-in. Default on.
    pub fn learn_priors(self, learn_priors: bool) -> Self {
        Self { learn_priors, ..self }
    }

    /// How often every token's topic is redrawn. Default 1,000.
    pub fn sweeps(self, sweeps: usize) -> Self {
        Self { sweeps, ..self }
    }

    /// The first sweeps, from which nothing is learned or averaged. Default: a fifth of them.
    pub fn burn_in(self, sweeps: usize) -> Self {
        Self { burn_in: Some(sweeps), ..self }
    }

    /// How many of the last states, ten sweeps apart, are averaged into the model. Default 10,
    /// or 1 with under 100 tokens a topic: such small topics swap places, and would blur together.
    pub fn samples(self, samples: usize) -> Self {
        Self { samples: Some(samples), ..self }
    }

    /// The seed of every random draw. Default 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Seed::new(seed), ..self }
    }

    /// The number of threads. Default: those of the caller's rayon pool.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }

    /// Hears of each sweep, and may cancel.
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Fits a model.
    pub fn fit(&self, corpus: &Corpus) -> Result<Lda, LdaError> {
        self.run(corpus, false).map(|(lda, _)| lda)
    }

    /// Fits a model, and also gives the topic of every token after the last sweep, document by document.
    pub fn fit_with_assignments(&self, corpus: &Corpus) -> Result<(Lda, Vec<Vec<u16>>), LdaError> {
        self.run(corpus, true)
    }

    fn run(
        &self,
        corpus: &Corpus,
        keep_assignments: bool,
    ) -> Result<(Lda, Vec<Vec<u16>>), LdaError> {
        let priors = Priors::symmetric(self.topics, self.alpha, self.beta)?;
        let burn_in = self.burn_in.unwrap_or(self.sweeps / 5);
        if self.sweeps <= burn_in {
            return Err(LdaError::TooFewSweeps { sweeps: self.sweeps, burn_in });
        }
        let is_tiny = corpus.token_count() < 100 * self.topics;
        let samples = self.samples.unwrap_or(if is_tiny { 1 } else { 10 });
        if samples == 0 {
            return Err(LdaError::NoSamples);
        }
        if corpus.token_count() == 0 {
            return Err(LdaError::NoWords);
        }
        let schedule = Schedule {
            sweeps: self.sweeps,
            burn_in,
            samples,
            learn_priors: self.learn_priors,
            keep_assignments,
            seed: self.seed,
            monitor: &self.monitor,
        };
        self.threads.run(|| fit(corpus, priors, &schedule))?
    }
}

//! The Dirichlet priors: how likely they make a state, and how they are learned from one.

use std::ops::RangeInclusive;

use libm::lgamma;

use crate::{LdaError, MAX_TOPICS};

/// Inside this range a topic's weight neither underflows nor overflows an `f32`.
const RANGE: RangeInclusive<f64> = 1e-6..=1e6;

/// Fixed-point steps on each look at the state. They cost little beside the tallies.
const STEPS: usize = 5;

/// A weak gamma prior on each prior, which keeps an unused topic's alpha above zero and the priors
/// of a tiny corpus finite. Its shape is one plus this, and its rate is one.
const EXTRA_SHAPE: f64 = 0.001;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Priors {
    alpha: Vec<f64>,
    beta: f64,
}

/// How often each count above zero occurs.
#[derive(Debug, Clone, Default)]
pub(crate) struct Histogram(Vec<u32>);

/// All that the priors need to know of a state.
pub(crate) struct Tallies<'a> {
    pub(crate) lengths: &'a Histogram,
    /// For each topic, its counts in documents.
    pub(crate) in_documents: Vec<Histogram>,
    /// The counts of all words in all topics.
    pub(crate) in_words: Histogram,
    pub(crate) totals: Vec<u64>,
    pub(crate) vocabulary_size: usize,
}

impl Priors {
    pub(crate) fn new(alpha: Vec<f64>, beta: f64) -> Result<Self, LdaError> {
        check_topic_count(alpha.len())?;
        let mut named = alpha.iter().map(|&value| ("alpha", value)).chain([("beta", beta)]);
        match named.find(|(_, value)| !RANGE.contains(value)) {
            Some((name, value)) => Err(LdaError::Prior { name, value }),
            None => Ok(Self { alpha, beta }),
        }
    }

    pub(crate) fn symmetric(topics: usize, alpha: f64, beta: f64) -> Result<Self, LdaError> {
        check_topic_count(topics)?;
        Self::new(vec![alpha; topics], beta)
    }

    pub(crate) fn alpha(&self) -> &[f64] {
        &self.alpha
    }

    pub(crate) fn beta(&self) -> f64 {
        self.beta
    }

    /// log p(words, topics | priors).
    pub(crate) fn log_likelihood(&self, tallies: &Tallies<'_>) -> f64 {
        let by_topic = self.alpha.iter().zip(&tallies.in_documents);
        by_topic.map(|(&alpha, counts)| growth(lgamma, alpha, counts.entries())).sum::<f64>()
            - growth(lgamma, self.alpha.iter().sum(), tallies.lengths.entries())
            + growth(lgamma, self.beta, tallies.in_words.entries())
            - growth(lgamma, self.beta * tallies.vocabulary_size as f64, tallies.each_total())
    }

    /// Moves the priors towards those that make the state most likely (Minka 2000, *Estimating a
    /// Dirichlet distribution*).
    pub(crate) fn learn(&mut self, tallies: &Tallies<'_>) {
        let step = |prior: f64, gain: f64, cost: f64| {
            ((prior * gain + EXTRA_SHAPE) / (cost + 1.0)).clamp(*RANGE.start(), *RANGE.end())
        };
        let words = tallies.vocabulary_size as f64;
        for _ in 0..STEPS {
            let cost = growth(digamma, self.alpha.iter().sum(), tallies.lengths.entries());
            for (alpha, counts) in self.alpha.iter_mut().zip(&tallies.in_documents) {
                *alpha = step(*alpha, growth(digamma, *alpha, counts.entries()), cost);
            }
            let cost = words * growth(digamma, self.beta * words, tallies.each_total());
            self.beta =
                step(self.beta, growth(digamma, self.beta, tallies.in_words.entries()), cost);
        }
    }
}

fn check_topic_count(topics: usize) -> Result<(), LdaError> {
    match topics {
        1..=MAX_TOPICS => Ok(()),
        _ => Err(LdaError::TopicCount(topics)),
    }
}

/// The sum of `function(prior + count) - function(prior)` over pairs of a count and its frequency.
fn growth(function: fn(f64) -> f64, prior: f64, counts: impl Iterator<Item = (f64, f64)>) -> f64 {
    let base = function(prior);
    counts.map(|(count, frequency)| frequency * (function(prior + count) - base)).sum()
}

/// The derivative of `lgamma`, by its recurrence up to 10 and its asymptotic series from there.
fn digamma(mut x: f64) -> f64 {
    let mut shift = 0.0;
    while x < 10.0 {
        shift += x.recip();
        x += 1.0;
    }
    let square = (x * x).recip();
    x.ln() - 0.5 / x - square * (1.0 / 12.0 - square * (1.0 / 120.0 - square / 252.0)) - shift
}

impl Tallies<'_> {
    fn each_total(&self) -> impl Iterator<Item = (f64, f64)> {
        self.totals.iter().map(|&total| (total as f64, 1.0))
    }
}

impl Histogram {
    #[inline]
    pub(crate) fn record(&mut self, count: usize) {
        if count >= self.0.len() {
            self.0.resize(count + 1, 0);
        }
        self.0[count] += 1;
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        for (frequency, more) in self.0.iter_mut().zip(other.0) {
            *frequency += more;
        }
        self
    }

    fn entries(&self) -> impl Iterator<Item = (f64, f64)> {
        let seen = self.0.iter().enumerate().filter(|&(_, &frequency)| frequency > 0);
        seen.map(|(count, &frequency)| (count as f64, f64::from(frequency)))
    }
}

impl FromIterator<usize> for Histogram {
    fn from_iter<I: IntoIterator<Item = usize>>(counts: I) -> Self {
        let mut histogram = Self::default();
        counts.into_iter().for_each(|count| histogram.record(count));
        histogram
    }
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn digamma_is_the_slope_of_lgamma() {
        for x in [0.001, 0.3, 1.0, 9.99, 10.0, 1234.5] {
            let step = x * 1e-5;
            assert_relative_eq!(
                digamma(x),
                (lgamma(x + step) - lgamma(x - step)) / (2.0 * step),
                max_relative = 1e-7
            );
        }
    }
}

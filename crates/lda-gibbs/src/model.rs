//! A fitted model, and what it says about its topics.

use serde::{Deserialize, Serialize};

use crate::LdaError;
use crate::priors::Priors;

/// A fitted topic model. Topics are numbered from 0, in no particular order.
///
/// Methods that take a topic panic if it is not below [`topic_count`](Self::topic_count).
#[derive(Debug, Clone, PartialEq)]
pub struct Lda {
    pub(crate) priors: Priors,
    /// Mean tokens of each word in each topic: a row for each word.
    pub(crate) counts: Vec<f32>,
    totals: Vec<f64>,
    trace: Vec<TracePoint>,
}

/// How well the state explained the corpus after one sweep.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TracePoint {
    /// The sweep, from 1.
    pub sweep: usize,
    /// log p(words, topics) for each token, under the priors of that moment.
    pub log_likelihood: f64,
}

/// One of a topic's leading words.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TopWord {
    /// Its id.
    pub word: u32,
    /// Its probability in the topic.
    pub probability: f64,
}

impl Lda {
    /// A model from known counts, such as another sampler's: one `alpha` for each topic, and for
    /// each word a row of its counts in the topics.
    pub fn from_counts(alpha: Vec<f64>, beta: f64, counts: Vec<f32>) -> Result<Self, LdaError> {
        Self::assemble(Priors::new(alpha, beta)?, counts, Vec::new())
    }

    pub(crate) fn assemble(
        priors: Priors,
        counts: Vec<f32>,
        trace: Vec<TracePoint>,
    ) -> Result<Self, LdaError> {
        let topics = priors.alpha().len();
        let whole_rows = !counts.is_empty() && counts.len().is_multiple_of(topics);
        if !whole_rows || !counts.iter().all(|count| (0.0..=1e12).contains(count)) {
            return Err(LdaError::Counts { topics });
        }
        let mut totals = vec![0.0; topics];
        for row in counts.chunks_exact(topics) {
            for (total, &count) in totals.iter_mut().zip(row) {
                *total += f64::from(count);
            }
        }
        Ok(Self { priors, counts, totals, trace })
    }

    /// The number of topics.
    pub fn topic_count(&self) -> usize {
        self.totals.len()
    }

    /// The number of word ids.
    pub fn vocabulary_size(&self) -> usize {
        self.counts.len() / self.topic_count()
    }

    /// The prior weight of each topic in a document.
    pub fn alpha(&self) -> &[f64] {
        self.priors.alpha()
    }

    /// The prior weight of a word in a topic.
    pub fn beta(&self) -> f64 {
        self.priors.beta()
    }

    /// The log-likelihood every ten sweeps. A chain that has settled shows a level line.
    pub fn trace(&self) -> &[TracePoint] {
        &self.trace
    }

    /// The probability of every word in a topic.
    pub fn word_probabilities(&self, topic: usize) -> Vec<f64> {
        let scale = self.scale(topic);
        self.rows().map(|row| (f64::from(row[topic]) + self.beta()) * scale).collect()
    }

    /// How often each word occurred in the training corpus.
    pub fn word_counts(&self) -> Vec<f64> {
        self.rows().map(|row| row.iter().copied().map(f64::from).sum()).collect()
    }

    /// Each topic with its share of the training tokens, largest first.
    pub fn topics_by_share(&self) -> Vec<(usize, f64)> {
        let tokens = self.tokens();
        let mut shares: Vec<_> =
            self.totals.iter().map(|total| total / tokens).enumerate().collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    /// A topic's most probable words, at most `count` of them. Words that it never held are left out.
    pub fn top_words(&self, topic: usize, count: usize) -> Vec<TopWord> {
        self.relevant_words(topic, count, 1.0)
    }

    /// A topic's most relevant words (Sievert and Shirley 2014, *LDAvis*). A `lambda` of 1 ranks by
    /// probability, and 0 by how much likelier the word is here than in the corpus; they suggest 0.6.
    pub fn relevant_words(&self, topic: usize, count: usize, lambda: f64) -> Vec<TopWord> {
        let (scale, tokens) = (self.scale(topic), self.tokens());
        let held = (0..).zip(self.rows()).filter(|(_, row)| row[topic] > 0.0);
        let mut ranked: Vec<(f64, TopWord)> = held
            .map(|(word, row)| {
                let probability = (f64::from(row[topic]) + self.beta()) * scale;
                let overall = f64::from(row.iter().sum::<f32>()) / tokens;
                (probability.ln() - (1.0 - lambda) * overall.ln(), TopWord { word, probability })
            })
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().take(count).map(|(_, word)| word).collect()
    }

    /// What turns a word's smoothed count in a topic into its probability.
    pub(crate) fn scale(&self, topic: usize) -> f64 {
        (self.totals[topic] + self.beta() * self.vocabulary_size() as f64).recip()
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.counts.chunks_exact(self.topic_count())
    }

    fn tokens(&self) -> f64 {
        self.totals.iter().sum::<f64>().max(f64::MIN_POSITIVE)
    }
}

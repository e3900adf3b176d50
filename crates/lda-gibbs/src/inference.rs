//! The topics of documents under a fitted model.
//!
//! Shares come from the zero-order collapsed variational updates of Asuncion et al. (2009), *On
//! smoothing and inference for topic models*, with the topics held fixed. Nothing is drawn at
//! random, so a document's result depends on its words alone, not on their order or its batch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rayon::prelude::*;
use topicmood_core::Corpus;

use crate::Lda;
use crate::counts::LANES;

const MAX_ROUNDS: usize = 50;

/// The updates stop when no word's share in any topic moves by more than this.
const TOLERANCE: f32 = 0.002;

/// The topic with the largest share of a document.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MainTopic {
    /// Its number. A tie goes to the lowest.
    pub topic: usize,
    /// Its share of the document.
    pub share: f32,
}

impl Lda {
    /// Each topic's share of a document; they sum to 1. Ids beyond the vocabulary are passed over,
    /// and a document without a known word gets the shares of the prior.
    pub fn topic_shares(&self, words: &[u32]) -> Vec<f32> {
        Inference::new(self).shares(words).to_vec()
    }

    /// [`topic_shares`](Self::topic_shares) for every document, on the caller's rayon pool.
    pub fn transform(&self, corpus: &Corpus) -> Vec<Vec<f32>> {
        self.map_documents(corpus, |inference, words| inference.shares(words).to_vec())
    }

    /// The main topic of a document, or `None` if it has no known word.
    pub fn main_topic(&self, words: &[u32]) -> Option<MainTopic> {
        Inference::new(self).main_topic(words)
    }

    /// [`main_topic`](Self::main_topic) for every document, on the caller's rayon pool.
    pub fn predict(&self, corpus: &Corpus) -> Vec<Option<MainTopic>> {
        self.map_documents(corpus, |inference, words| inference.main_topic(words))
    }

    /// Held-out perplexity by document completion: every second word gives the document's shares,
    /// and the others are predicted. Lower is better. `None` if there is no known word to predict.
    pub fn perplexity(&self, held_out: &Corpus) -> Option<f64> {
        let scored = self.map_documents(held_out, |inference, words| inference.completion(words));
        let (log_probability, predicted) =
            scored.iter().fold((0.0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        (predicted > 0).then(|| (-log_probability / predicted as f64).exp())
    }

    fn map_documents<T: Send>(
        &self,
        corpus: &Corpus,
        job: impl Fn(&mut Inference<'_>, &[u32]) -> T + Sync,
    ) -> Vec<T> {
        let documents = (0..corpus.len()).into_par_iter().with_min_len(64);
        documents
            .map_init(
                || Inference::new(self),
                |inference, index| job(inference, corpus.document(index)),
            )
            .collect()
    }
}

type Lanes = [f32; LANES];

/// Buffers for one document at a time. Rows are padded to whole chunks with zeros.
struct Inference<'a> {
    lda: &'a Lda,
    level: Level,
    scales: Vec<f32>,
    alpha: Vec<Lanes>,
    known: Vec<u32>,
    /// How often each distinct word occurs.
    copies: Vec<f32>,
    /// For each distinct word, its probability in each topic.
    probabilities: Vec<Lanes>,
    /// For each distinct word, how one copy of it is shared among the topics.
    beliefs: Vec<Lanes>,
    /// Alpha plus the tokens believed to be in each topic.
    weights: Vec<Lanes>,
    proposal: Vec<Lanes>,
}

impl<'a> Inference<'a> {
    fn new(lda: &'a Lda) -> Self {
        let mut alpha = vec![[0.0; LANES]; lda.topic_count().div_ceil(LANES)];
        for (lane, &value) in alpha.as_flattened_mut().iter_mut().zip(lda.alpha()) {
            *lane = value as f32;
        }
        Self {
            lda,
            level: Level::new(),
            scales: (0..lda.topic_count()).map(|topic| lda.scale(topic) as f32).collect(),
            known: Vec::new(),
            copies: Vec::new(),
            probabilities: Vec::new(),
            beliefs: Vec::new(),
            weights: alpha.clone(),
            proposal: alpha.clone(),
            alpha,
        }
    }

    fn main_topic(&mut self, words: &[u32]) -> Option<MainTopic> {
        let shares =
            self.shares(words).iter().enumerate().map(|(topic, &share)| MainTopic { topic, share });
        let best = shares.reduce(|best, next| if next.share > best.share { next } else { best });
        best.filter(|_| !self.known.is_empty())
    }

    /// The log probability of the first, third, fifth... known word given the others, and their number.
    fn completion(&mut self, words: &[u32]) -> (f64, usize) {
        let lda = self.lda;
        let known = words.iter().copied().filter(|&word| (word as usize) < lda.vocabulary_size());
        let seen: Vec<u32> = known.clone().skip(1).step_by(2).collect();
        let shares = self.shares(&seen).to_vec();
        known.step_by(2).fold((0.0, 0), |(sum, count), word| {
            let by_topic = word_probabilities(lda, &self.scales, word).zip(&shares);
            (
                sum + by_topic
                    .map(|(probability, share)| f64::from(probability * share))
                    .sum::<f64>()
                    .ln(),
                count + 1,
            )
        })
    }

    fn shares(&mut self, words: &[u32]) -> &[f32] {
        let (row_length, vocabulary_size) = (self.alpha.len(), self.lda.vocabulary_size());
        self.known.clear();
        self.known.extend(words.iter().filter(|&&word| (word as usize) < vocabulary_size));
        self.known.sort_unstable();
        self.copies.clear();
        self.probabilities.clear();
        for copies in self.known.chunk_by(u32::eq) {
            self.copies.push(copies.len() as f32);
            let start = self.probabilities.len();
            self.probabilities.resize(start + row_length, [0.0; LANES]);
            let row = self.probabilities[start..].as_flattened_mut();
            for (lane, probability) in
                row.iter_mut().zip(word_probabilities(self.lda, &self.scales, copies[0]))
            {
                *lane = probability;
            }
        }
        self.beliefs.clear();
        self.beliefs.resize(self.probabilities.len(), [0.0; LANES]);
        self.weights.copy_from_slice(&self.alpha);
        dispatch!(self.level, simd => self.settle(simd));

        let shares = &mut self.weights.as_flattened_mut()[..self.lda.topic_count()];
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }

    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S) {
        let row_length = self.alpha.len();
        let load = |lanes: &Lanes| f32x16::load_array_ref(simd, lanes);
        for round in 0..MAX_ROUNDS {
            let mut moved = f32x16::splat(simd, 0.0);
            let rows = self
                .probabilities
                .chunks_exact(row_length)
                .zip(self.beliefs.chunks_exact_mut(row_length));
            for ((probabilities, beliefs), &copies) in rows.zip(&self.copies) {
                let mut total = f32x16::splat(simd, 0.0);
                for chunk in 0..row_length {
                    let alpha = load(&self.alpha[chunk]);
                    // In the first round each word speaks alone, so that none leads the others.
                    let others = if round == 0 {
                        alpha
                    } else {
                        (load(&self.weights[chunk]) - load(&beliefs[chunk])).max(alpha)
                    };
                    let proposal = others * load(&probabilities[chunk]);
                    self.proposal[chunk] = proposal.to_array();
                    total += proposal;
                }
                let scale = total.reduce_sum().recip();
                for (chunk, belief) in beliefs.iter_mut().enumerate() {
                    let next = load(&self.proposal[chunk]) * scale;
                    let step = next - load(belief);
                    let weight = step.mul_add(copies, load(&self.weights[chunk]));
                    self.weights[chunk] = weight.max(load(&self.alpha[chunk])).to_array();
                    *belief = next.to_array();
                    moved = moved.max(step.abs());
                }
            }
            if round > 0 && moved.reduce_max() < TOLERANCE {
                break;
            }
        }
    }
}

/// A word's probability in each topic.
fn word_probabilities<'a>(
    lda: &'a Lda,
    scales: &'a [f32],
    word: u32,
) -> impl Iterator<Item = f32> + 'a {
    let (counts, beta) = (&lda.counts[word as usize * scales.len()..], lda.beta() as f32);
    counts.iter().zip(scales).map(move |(count, scale)| (count + beta) * scale)
}

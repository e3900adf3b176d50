use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use topicmood_core::Corpus;

use super::TrainError;
use super::grid::{Grid, LANES, Matrices};
use super::kernels::skip_gram_steps;
use super::pairs::{Batch, PairSampler};
use super::settings::{STAGE, Settings, check, shared_methods};
use super::vocabulary::Vocabulary;
use crate::WordVectors;

/// Longer documents are cut into passages, as word2vec cuts them.
const LONGEST_PASSAGE: usize = 1000;
/// Enough for a block to reuse its rows while they are in cache.
const PAIRS_IN_A_BLOCK: usize = 16_384;
/// So that the learning rate falls smoothly on a small corpus too.
const FEWEST_PIECES: usize = 64;
const LAST_RATE_SHARE: f32 = 0.004;

/// Trains skip-gram vectors with negative sampling.
///
/// The method is that of Mikolov et al. 2013, "Distributed representations of words and phrases and
/// their compositionality", with the details of the word2vec program and of gensim: a window of
/// random reach, their formula for subsampling, and a learning rate that falls in a straight line.
/// Every real pair gets its own negative samples. Only the order of the steps differs:
///
/// - Documents are shuffled for each epoch.
/// - Those programs let threads race for the same rows. Here the pairs of some thousands of words
///   are sorted into a grid of blocks, and threads work on blocks that share no rows. The grid's
///   size follows the corpus, and caps the threads that help: 4 below 200,000 tokens, 8 below
///   5 million, and 16 from there.
/// - Sixteen pairs are scored before they are applied.
///
/// The defaults are gensim's: 100 dimensions, a window of 5, 5 negatives, 5 epochs, a learning rate
/// of 0.025, a minimum count of 5 and subsampling at 0.001. A corpus of a few thousand posts needs
/// about 50 epochs, or all its words come out alike. One of a few hundred cannot give good vectors.
///
/// The [crate's example](crate) trains one.
#[derive(Debug, Clone)]
#[must_use]
pub struct SkipGram {
    settings: Settings,
    negatives: usize,
    subsample: f64,
}

impl SkipGram {
    /// The default settings.
    pub fn params() -> Self {
        Self { settings: Settings::new(5, 5, 0.025), negatives: 5, subsample: 1e-3 }
    }

    shared_methods!();

    /// How many noise words are drawn for each real pair, from 1 to 100.
    pub fn negatives(mut self, negatives: usize) -> Self {
        self.negatives = negatives;
        self
    }

    /// Words whose share of the corpus is well above this are skipped at random. From 0, which
    /// keeps all, to 1.
    pub fn subsample(mut self, subsample: f64) -> Self {
        self.subsample = subsample;
        self
    }

    fn check_own_settings(&self) -> Result<(), TrainError> {
        check("negatives", self.negatives as f64, 1.0..=100.0)?;
        check("subsample", self.subsample, 0.0..=1.0)
    }

    fn train(&self, corpus: &Corpus, vocabulary: &Vocabulary) -> Result<WordVectors, TrainError> {
        let Settings { dimension, window, epochs, learning_rate, seed, .. } = self.settings;
        let tokens = corpus.token_count();
        let grid = Grid::for_tokens(tokens);
        let matrix = |scale| {
            let (rows, width) = (vocabulary.counts.len(), dimension.div_ceil(LANES));
            grid.random_matrix(rows, width, dimension, scale, seed.stream(0))
        };
        let mut matrices = Matrices { words: matrix(1.0), contexts: matrix(0.0) };
        let sampler = PairSampler::new(vocabulary, grid, window, self.negatives, self.subsample);
        let pairs_per_token = (window + 1) * (self.negatives + 1);
        let piece_tokens =
            (PAIRS_IN_A_BLOCK * grid.groups() / pairs_per_token).min(tokens / FEWEST_PIECES);

        let mut passages: Vec<_> =
            corpus.documents().flat_map(|document| document.chunks(LONGEST_PASSAGE)).collect();
        let mut batches = vec![Batch::default(); grid.groups()];
        let (level, mut order_rng) = (Level::new(), seed.stream(1).rng());
        let (mut done, total) = (0, tokens as u64 * epochs as u64);
        for _ in 0..epochs {
            passages.shuffle(&mut order_rng);
            for round in pieces(&passages, piece_tokens).chunks(batches.len()) {
                let round_seed = seed.stream(2).stream(done);
                let batches = &mut batches[..round.len()];
                batches.par_iter_mut().zip(round).enumerate().for_each(|(at, (batch, piece))| {
                    sampler.sample(piece, round_seed.stream(at as u64), batch);
                });
                let progress = (done as f64 / total as f64) as f32;
                let rate = learning_rate * (1.0 - (1.0 - LAST_RATE_SHARE) * progress);
                matrices.sweep(|(row, column), words, contexts| {
                    for pairs in batches.iter().map(|batch| &batch.blocks[row][column]) {
                        dispatch!(level, simd => {
                            skip_gram_steps(simd, pairs, rate, words, contexts)
                        });
                    }
                });
                done += round.iter().copied().flatten().map(|ids| ids.len() as u64).sum::<u64>();
                self.settings.monitor.report(STAGE, done, Some(total))?;
            }
        }
        vocabulary.spell(dimension, |rank| grid.values(&matrices.words, rank))
    }
}

/// Groups passages into pieces that each end once they have `tokens` words.
fn pieces<'a>(passages: &'a [&'a [u32]], tokens: usize) -> Vec<&'a [&'a [u32]]> {
    let mut filled = 0;
    let is_last = |passage: &&[u32]| {
        filled += passage.len();
        let is_full = filled >= tokens;
        if is_full {
            filled = 0;
        }
        is_full
    };
    passages.split_inclusive(is_last).collect()
}

use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Level, dispatch};
use rand::seq::SliceRandom;
use rayon::prelude::*;
use topicmood_core::{Cancelled, Corpus};

use super::TrainError;
use super::cooccurrence::{Cell, Counts, count_group};
use super::grid::{Grid, Matrices};
use super::kernels::{glove_steps, glove_width};
use super::settings::{STAGE, Settings, check, shared_methods};
use super::vocabulary::Vocabulary;
use crate::WordVectors;

/// How long a sweep stays in one block.
const CELLS_IN_A_VISIT: usize = 16_384;

/// Trains GloVe vectors.
///
/// The method is that of Pennington, Socher and Manning 2014, "GloVe: global vectors for word
/// representation": a weighted fit of log co-occurrence counts by AdaGrad, in the form that the
/// authors' program uses. Each vector is the sum of its word and context vectors. We depart from
/// that program in three ways:
///
/// - Threads work on blocks that share no rows, as in [`SkipGram`](crate::SkipGram).
/// - Values are 32-bit, and gradients are not clipped.
/// - Counts are held in memory, at 16 bytes for each pair of words that occur together.
///
/// The defaults are 100 dimensions, a window of 10, 25 epochs, a learning rate of 0.05, a minimum
/// count of 5 and a saturation of 10.
///
/// ```
/// use topicmood_word_vectors::{Corpus, Glove};
///
/// let corpus: Corpus = [[0, 1, 2], [2, 1, 0]].into_iter().collect();
/// let vectors = Glove::params().dimension(8).min_count(1).fit(&corpus, &["no", "beds", "left"])?;
/// assert_eq!((vectors.len(), vectors.dimension()), (3, 8));
/// # Ok::<(), topicmood_word_vectors::TrainError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Glove {
    settings: Settings,
    saturation: f64,
}

impl Glove {
    /// The default settings.
    pub fn params() -> Self {
        Self { settings: Settings::new(10, 25, 0.05), saturation: 10.0 }
    }

    shared_methods!();

    /// The count from which a pair has full weight, from 1 to a million. This is the paper's
    /// `x_max`, which it sets to 100 for billions of tokens.
    pub fn saturation(mut self, saturation: f64) -> Self {
        self.saturation = saturation;
        self
    }

    fn check_own_settings(&self) -> Result<(), TrainError> {
        check("saturation", self.saturation, 1.0..=1e6)
    }

    fn train(&self, corpus: &Corpus, vocabulary: &Vocabulary) -> Result<WordVectors, TrainError> {
        let Settings { dimension, epochs, learning_rate, seed, .. } = self.settings;
        let grid = Grid::for_tokens(corpus.token_count());
        let blocks = self.shuffled_cells(corpus, vocabulary, grid)?;
        let matrix = |stream| {
            let (rows, width) = (vocabulary.counts.len(), glove_width(dimension));
            grid.random_matrix(rows, width, dimension, 0.5, seed.stream(stream))
        };
        let mut matrices = Matrices { words: matrix(0), contexts: matrix(1) };
        let largest = blocks.iter().flatten().map(Vec::len).max().unwrap_or_default();
        let (level, rounds) = (Level::new(), largest.div_ceil(CELLS_IN_A_VISIT));
        let total = epochs as u64 * rounds as u64;
        for (done, round) in (1..=total).zip((0..rounds).cycle()) {
            matrices.sweep(|(row, column), words, contexts| {
                let cells = &blocks[row][column];
                let part = cells.chunks(cells.len().div_ceil(rounds).max(1)).nth(round);
                let part = part.unwrap_or_default();
                dispatch!(level, simd => glove_steps(simd, part, learning_rate, words, contexts));
            });
            self.settings.monitor.report(STAGE, done, Some(total))?;
        }
        vocabulary.spell(dimension, |rank| {
            let contexts = grid.values(&matrices.contexts, rank);
            grid.values(&matrices.words, rank).zip(contexts).map(|(word, context)| word + context)
        })
    }

    /// The cells of each block, by word group and context group.
    fn shuffled_cells(
        &self,
        corpus: &Corpus,
        vocabulary: &Vocabulary,
        grid: Grid,
    ) -> Result<Vec<Vec<Vec<Cell>>>, Cancelled> {
        let Settings { window, seed, ref monitor, .. } = self.settings;
        let done = AtomicU64::new(0);
        let heartbeat = || {
            let total = Some(grid.groups() as u64);
            monitor.report("counting word pairs", done.load(Ordering::Relaxed), total)
        };
        let cells_of_group = |group: usize| {
            let mut rng = seed.stream(2).stream(group as u64).rng();
            let shuffled = |counts: Counts| {
                let cell = |(rows, count)| Cell::new(rows, count, self.saturation);
                let mut cells: Vec<_> = counts.into_iter().map(cell).collect();
                // Sorting first takes the hash order out of the result.
                cells.sort_unstable_by_key(|cell| (cell.word, cell.context));
                cells.shuffle(&mut rng);
                cells
            };
            let blocks = count_group(corpus, vocabulary, (grid, group), window, heartbeat)?;
            done.fetch_add(1, Ordering::Relaxed);
            Ok(blocks.into_iter().map(shuffled).collect())
        };
        (0..grid.groups()).into_par_iter().map(cells_of_group).collect()
    }
}

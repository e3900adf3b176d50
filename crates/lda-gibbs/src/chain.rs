//! The state of the Markov chain, and one sweep over it.

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rayon::prelude::*;
use topicmood_core::Seed;

use crate::LdaError;
use crate::counts::{Chunk, LANES, Table};
use crate::grid::{Cell, Grid};
use crate::kernel::{Factors, Kernel};
use crate::priors::{Histogram, Priors, Tallies};

/// A diagonal with less work than this (tokens times chunks) is over before a thread could help.
const PARALLEL_WORK: usize = 16_384;

pub(crate) struct Chain<D, W> {
    pub(crate) grid: Grid,
    documents: Vec<Table<D>>,
    words: Vec<WordBlock<W>>,
    topics: usize,
    vocabulary_size: usize,
    lengths: Histogram,
    level: Level,
}

struct WordBlock<W> {
    table: Table<W>,
    totals: Vec<[u32; LANES]>,
}

impl<D: Chunk, W: Chunk> Chain<D, W> {
    /// Gives every token a topic at random.
    pub(crate) fn start(
        mut grid: Grid,
        topics: usize,
        vocabulary_size: usize,
        lengths: Histogram,
        seed: Seed,
    ) -> Result<Self, LdaError> {
        let documents = grid.documents.iter().map(|block| Table::zeros(block.len(), topics));
        let mut documents = documents.collect::<Result<Vec<_>, _>>()?;
        let mut words = Vec::new();
        for (block, ids) in grid.words.iter().enumerate() {
            let mut table = Table::zeros(ids.len(), topics)?;
            let mut rng = seed.stream(block as u64).rng();
            for (cells, documents) in grid.cells.iter_mut().zip(&mut documents) {
                let cell = &mut cells[block];
                for (token, topic) in cell.tokens.iter().zip(&mut cell.topics) {
                    *topic = rng.random_range(0..topics as u16);
                    documents.increment(token.document, *topic);
                    table.increment(token.word, *topic);
                }
            }
            let mut totals = vec![[0; LANES]; topics.div_ceil(LANES)];
            table.column_sums(&mut totals);
            words.push(WordBlock { table, totals });
        }
        Ok(Self { grid, documents, words, topics, vocabulary_size, lengths, level: Level::new() })
    }

    /// Redraws the topic of every token once.
    pub(crate) fn sweep(&mut self, priors: &Priors, seed: Seed) {
        let (side, level) = (self.words.len(), self.level);
        for diagonal in 0..side {
            let factors = Factors::new(priors, self.vocabulary_size, self.totals());
            let mut rows: Vec<_> = self.grid.cells.iter_mut().zip(&mut self.documents).collect();
            // Word blocks keep their order, and so mostly their thread and its cache.
            rows.rotate_left(diagonal);
            let jobs = rows.into_iter().zip(&mut self.words).enumerate();
            let jobs: Vec<_> = jobs
                .map(|(block, ((cells, documents), words))| {
                    (block, &mut cells[block], documents, words)
                })
                .collect();
            let tokens: usize = jobs.iter().map(|(_, cell, ..)| cell.tokens.len()).sum();
            let run = |(block, cell, documents, words): (
                usize,
                &mut Cell,
                &mut Table<D>,
                &mut WordBlock<W>,
            )| {
                let seed = seed.stream((diagonal * side + block) as u64);
                dispatch!(level, simd => {
                    let kernel = Kernel::new(simd, &mut documents.chunks, &mut words.table.chunks, &factors);
                    if side == 1 {
                        kernel.sweep_exactly(cell, factors.clone(), seed);
                    } else {
                        kernel.sweep(cell, &factors, seed);
                    }
                    words.table.column_sums(&mut words.totals);
                });
            };
            if tokens * self.topics.div_ceil(LANES) < PARALLEL_WORK {
                jobs.into_iter().for_each(run);
            } else {
                jobs.into_par_iter().for_each(run);
            }
        }
    }

    /// What the likelihood and the priors need to know of the state.
    pub(crate) fn tallies(&self) -> Tallies<'_> {
        let in_documents = |table: &Table<D>| {
            let mut by_topic = vec![Histogram::default(); self.topics];
            table.for_each_count(self.level, |_, topic, count| {
                by_topic[topic].record(count as usize)
            });
            by_topic
        };
        let in_words = |block: &WordBlock<W>| {
            let mut histogram = Histogram::default();
            block.table.for_each_count(self.level, |_, _, count| histogram.record(count as usize));
            histogram
        };
        Tallies {
            lengths: &self.lengths,
            in_documents: self
                .documents
                .par_iter()
                .map(in_documents)
                .reduce_with(|left, right| {
                    left.into_iter().zip(right).map(|(a, b)| a.merged(b)).collect()
                })
                .unwrap_or_default(),
            in_words: self
                .words
                .par_iter()
                .map(in_words)
                .reduce(Histogram::default, Histogram::merged),
            totals: self.totals(),
            vocabulary_size: self.vocabulary_size,
        }
    }

    /// Adds each word's topic counts to its row of `sums`.
    pub(crate) fn add_word_counts(&self, sums: &mut [f32]) {
        for (ids, block) in self.grid.words.iter().zip(&self.words) {
            block.table.for_each_count(self.level, |row, topic, count| {
                sums[ids[row] as usize * self.topics + topic] += count as f32
            });
        }
    }

    fn totals(&self) -> Vec<u64> {
        let mut totals = vec![0; self.topics];
        for block in &self.words {
            for (total, &part) in totals.iter_mut().zip(block.totals.as_flattened()) {
                *total += u64::from(part);
            }
        }
        totals
    }
}

#[cfg(test)]
mod tests;

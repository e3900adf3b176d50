//! Parallel gradient descent whose result does not depend on the thread count.
//!
//! Each step changes one row of a word matrix and one row of a context matrix. Words are dealt into
//! groups, so a step belongs to one block of a square grid. The blocks of a diagonal share no rows
//! and can run in any order (Gemulla et al. 2011, "Large-scale matrix factorization with
//! distributed stochastic gradient descent").

use std::ops::Range;

use rand::RngExt;
use rayon::prelude::*;
use topicmood_core::Seed;

pub(super) const LANES: usize = 16;

/// One cache line of a row. Rows are padded to whole lines with zeros, which steps leave at zero.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub(super) [f32; LANES]);

#[derive(Debug, Clone, Copy)]
pub(super) struct Grid {
    /// The number of groups is two to this power.
    bits: u32,
}

/// The rows of one group.
#[derive(Debug, Clone)]
pub(super) struct Shard {
    pub(super) lines: Vec<Line>,
    /// Lines in a row.
    pub(super) width: usize,
}

/// The word matrix and the context matrix, each as one shard for each group.
pub(super) struct Matrices {
    pub(super) words: Vec<Shard>,
    pub(super) contexts: Vec<Shard>,
}

impl Grid {
    /// A finer grid can use more threads, but needs more work to fill its blocks.
    pub(super) fn for_tokens(tokens: usize) -> Self {
        let bits = match tokens {
            ..200_000 => 2,
            200_000..5_000_000 => 3,
            _ => 4,
        };
        Self { bits }
    }

    pub(super) fn groups(self) -> usize {
        1 << self.bits
    }

    /// The group and row of a rank. Dealing in turn gives the groups nearly equal work.
    #[inline]
    pub(super) fn place(self, rank: u32) -> (usize, u32) {
        (rank as usize & (self.groups() - 1), rank >> self.bits)
    }

    /// A matrix of rows of `width` lines, whose first `dimension` values are uniform within
    /// `±scale / dimension`.
    pub(super) fn random_matrix(
        self,
        rows: usize,
        width: usize,
        dimension: usize,
        scale: f32,
        seed: Seed,
    ) -> Vec<Shard> {
        let shard = |group| {
            let mut rng = seed.stream(group as u64).rng();
            let mut lines = vec![Line::default(); rows.div_ceil(self.groups()) * width];
            for row in lines.chunks_exact_mut(width) {
                for value in row.iter_mut().flat_map(|line| &mut line.0).take(dimension) {
                    *value = (2.0 * rng.random::<f32>() - 1.0) * scale / dimension as f32;
                }
            }
            Shard { lines, width }
        };
        (0..self.groups()).into_par_iter().map(shard).collect()
    }

    /// Every value in the row of a rank.
    pub(super) fn values(self, matrix: &[Shard], rank: u32) -> impl Iterator<Item = f32> {
        let (group, row) = self.place(rank);
        let Shard { lines, width } = &matrix[group];
        lines[span(row, *width)].iter().flat_map(|line| line.0)
    }
}

/// The lines of one row of a shard.
#[inline(always)]
pub(super) fn span(row: u32, width: usize) -> Range<usize> {
    row as usize * width..(row as usize + 1) * width
}

impl Matrices {
    /// Visits each block once, with its word group and context group, and their shards.
    pub(super) fn sweep(&mut self, visit: impl Fn((usize, usize), &mut Shard, &mut Shard) + Sync) {
        let groups = self.words.len();
        for diagonal in 0..groups {
            self.words.par_iter_mut().zip(&mut self.contexts).enumerate().for_each(
                |(group, (words, contexts))| {
                    visit((group, (group + diagonal) % groups), words, contexts);
                },
            );
            self.contexts.rotate_left(1);
        }
    }
}

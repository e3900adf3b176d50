//! The inner loop: redraws the topics of one cell's tokens.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use topicmood_core::Seed;

use crate::counts::{Chunk, LANES};
use crate::draw;
use crate::grid::{Cell, GROUP, Token};
use crate::priors::Priors;
use crate::uniforms::Uniforms;

/// The factors of a topic's weight that do not depend on the token. The weight is
/// `(in_document + alpha) * (in_word + beta) / (total + words * beta)`.
#[derive(Clone)]
pub(crate) struct Factors {
    /// One over the denominator, and alpha times that. Both are zero for padding.
    chunks: Vec<FactorChunk>,
    alpha: Vec<f32>,
    beta: f32,
    beta_sum: f32,
    totals: Vec<u64>,
    /// See [`draw::lane`].
    zero: f32,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct FactorChunk {
    scale: [f32; LANES],
    scaled_alpha: [f32; LANES],
}

impl Factors {
    pub(crate) fn new(priors: &Priors, words: usize, totals: Vec<u64>) -> Self {
        let mut factors = Self {
            chunks: vec![FactorChunk::default(); totals.len().div_ceil(LANES)],
            alpha: priors.alpha().iter().map(|&alpha| alpha as f32).collect(),
            beta: priors.beta() as f32,
            beta_sum: (priors.beta() * words as f64) as f32,
            totals,
            zero: std::hint::black_box(0.0),
        };
        for topic in 0..factors.totals.len() {
            factors.shift_total(topic, 0);
        }
        factors
    }

    #[inline(always)]
    fn shift_total(&mut self, topic: usize, step: i64) {
        self.totals[topic] = self.totals[topic].wrapping_add_signed(step);
        let scale = 1.0 / (self.totals[topic] as i64 as f32 + self.beta_sum);
        let chunk = &mut self.chunks[topic / LANES];
        chunk.scale[topic % LANES] = scale;
        chunk.scaled_alpha[topic % LANES] = scale * self.alpha[topic];
    }
}

/// Tokens that share one pass over the factors.
const RUN: usize = 4;

/// Redraws tokens, and keeps the two tables that they are counted in up to date.
pub(crate) struct Kernel<'a, S: Simd, D, W> {
    simd: S,
    documents: &'a mut [D],
    words: &'a mut [W],
    /// For each token of a group, a row of its weights, summed down each lane. That sum comes free
    /// with the multiply-add that makes a weight, and leaves only one sum across lanes to take.
    sums: Vec<f32x16<S>>,
}

impl<'a, S: Simd, D: Chunk, W: Chunk> Kernel<'a, S, D, W> {
    const IS_WIDE: bool = S::f32s::LEN >= 8;

    #[inline(always)]
    pub(crate) fn new(
        simd: S,
        documents: &'a mut [D],
        words: &'a mut [W],
        factors: &Factors,
    ) -> Self {
        Self {
            simd,
            documents,
            words,
            sums: vec![f32x16::splat(simd, 0.0); GROUP * factors.chunks.len()],
        }
    }

    /// Redraws every token of a cell, with the topic totals held as they are.
    #[inline(always)]
    pub(crate) fn sweep(self, cell: &mut Cell, factors: &Factors, seed: Seed) {
        // Unoptimised, the copies below share no stack, and together overflow a worker's 2 MiB.
        if cfg!(debug_assertions) {
            return self.sweep_rows(cell, factors, seed, factors.chunks.len());
        }
        // A row length that the compiler can see unrolls the loops for the usual topic counts. The
        // longer ones are built only for wide vectors, which halves the time to compile.
        match factors.chunks.len() {
            1 => self.sweep_rows(cell, factors, seed, 1),
            2 => self.sweep_rows(cell, factors, seed, 2),
            3 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 3),
            4 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 4),
            5 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 5),
            6 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 6),
            7 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 7),
            8 if Self::IS_WIDE => self.sweep_rows(cell, factors, seed, 8),
            row_length => self.sweep_rows(cell, factors, seed, row_length),
        }
    }

    #[inline(always)]
    fn sweep_rows(mut self, cell: &mut Cell, factors: &Factors, seed: Seed, row_length: usize) {
        let mut uniforms = Uniforms::new(self.simd, seed);
        let mut start = 0;
        for &length in &cell.groups {
            let group = start..start + usize::from(length);
            start = group.end;
            let (tokens, topics) = (&cell.tokens[group.clone()], &mut cell.topics[group]);
            let mut draws = [[0.0; LANES]; GROUP / LANES];
            for draws in &mut draws {
                *draws = uniforms.next();
            }
            self.redraw(tokens, topics, &draws, factors, row_length);
        }
    }

    /// Redraws the tokens of a cell one by one, with the topic totals following each move.
    #[inline(always)]
    pub(crate) fn sweep_exactly(mut self, cell: &mut Cell, mut factors: Factors, seed: Seed) {
        let mut uniforms = Uniforms::new(self.simd, seed);
        for (tokens, topics) in cell.tokens.chunks(LANES).zip(cell.topics.chunks_mut(LANES)) {
            for ((&token, topic), uniform) in tokens.iter().zip(topics).zip(uniforms.next()) {
                factors.shift_total(usize::from(*topic), -1);
                self.redraw(
                    &[token],
                    std::slice::from_mut(topic),
                    &[[uniform; LANES]],
                    &factors,
                    factors.chunks.len(),
                );
                factors.shift_total(usize::from(*topic), 1);
            }
        }
    }

    /// Redraws one group. A token's steps form a long chain, so each step is a short loop over the
    /// group, in which the CPU overlaps many tokens.
    #[inline(always)]
    fn redraw(
        &mut self,
        tokens: &[Token],
        topics: &mut [u16],
        uniforms: &[[f32; LANES]],
        factors: &Factors,
        row_length: usize,
    ) {
        let (runs, singles) = tokens.as_chunks::<RUN>();
        let (old_runs, old_singles) = topics.as_chunks::<RUN>();
        for (index, (&run, &old)) in runs.iter().zip(old_runs).enumerate() {
            self.weigh(run, old, index * RUN, factors, row_length);
        }
        for (index, (&token, &old)) in singles.iter().zip(old_singles).enumerate() {
            self.weigh([token], [old], runs.len() * RUN + index, factors, row_length);
        }

        let (simd, sums) = (self.simd, &self.sums[..GROUP * row_length]);
        let (mut lanes, mut rests) = ([[0; LANES]; GROUP / LANES], [[0.0; LANES]; GROUP / LANES]);
        if tokens.len() == 1 {
            (lanes[0][0], rests[0][0]) =
                draw::lane(simd, sums[row_length - 1], uniforms[0][0], factors.zero);
        } else {
            let sixteens = sums.chunks_exact(LANES * row_length).zip(uniforms).enumerate();
            for (index, (rows, &uniforms)) in sixteens {
                (lanes[index], rests[index]) = draw::lanes(simd, rows, row_length, uniforms);
            }
        }
        let places = lanes.as_flattened().iter().zip(rests.as_flattened());
        let rows = sums.chunks_exact(row_length).zip(places);
        for (topic, (row, (&lane, &rest))) in topics.iter_mut().zip(rows) {
            // Rounding can land on padding, about once in ten million draws.
            *topic = draw::topic(row, lane, rest).min(factors.totals.len() - 1) as u16;
        }

        for (&token, &topic) in tokens.iter().zip(&*topics) {
            let (document, word, lane) = self.counts(token, topic, row_length);
            document.increment(lane);
            word.increment(lane);
        }
    }

    /// The two chunks that count a token in a topic, and the topic's lane.
    #[inline(always)]
    fn counts(&mut self, token: Token, topic: u16, row_length: usize) -> (&mut D, &mut W, usize) {
        // The topic is in the row, which this tells the compiler.
        let chunk = (usize::from(topic) / LANES).min(row_length - 1);
        (
            &mut self.documents[row(token.document, row_length)][chunk],
            &mut self.words[row(token.word, row_length)][chunk],
            usize::from(topic) % LANES,
        )
    }

    /// Takes the tokens out of their `old` topics, and fills their rows of `sums`, from row `first` on.
    #[inline(always)]
    fn weigh<const N: usize>(
        &mut self,
        tokens: [Token; N],
        old: [u16; N],
        first: usize,
        factors: &Factors,
        row_length: usize,
    ) {
        for index in 0..N {
            let (document, word, lane) = self.counts(tokens[index], old[index], row_length);
            document.decrement(lane);
            word.decrement(lane);
        }
        let simd = self.simd;
        let mut rows = [(); N].map(|()| <(&[D], &[W], &mut [f32x16<S>])>::default());
        let mut sums = &mut self.sums[first * row_length..][..N * row_length];
        for (own, token) in rows.iter_mut().zip(tokens) {
            (own.2, sums) = sums.split_at_mut(row_length);
            own.0 = &self.documents[row(token.document, row_length)];
            own.1 = &self.words[row(token.word, row_length)];
        }
        let mut running = [f32x16::splat(simd, 0.0); N];
        let (beta, factors) = (f32x16::splat(simd, factors.beta), &factors.chunks[..row_length]);
        for chunk in 0..row_length {
            let FactorChunk { scale, scaled_alpha } = factors[chunk];
            for (running, (document, word, sums)) in running.iter_mut().zip(&mut rows) {
                let (document, word) = (&document[chunk], &word[chunk]);
                let in_document = f32x16::from_fn(simd, |lane| document.float(lane));
                let in_word = f32x16::from_fn(simd, |lane| word.float(lane));
                *running =
                    in_document.mul_add(scale, scaled_alpha).mul_add(in_word + beta, *running);
                sums[chunk] = *running;
            }
        }
    }
}

/// The chunks of a table's row.
#[inline(always)]
fn row(index: u32, length: usize) -> Range<usize> {
    index as usize * length..index as usize * length + length
}

#[cfg(test)]
mod tests;

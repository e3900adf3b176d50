//! The inner loop: redraws the topics of one cell's tokens.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use topicmood_core::Seed;

use crate::counts::{Chunk, LANES};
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
    /// A zero that the compiler cannot see. Shifting in a known zero compiles to `vexpandps`, which
    /// on AMD cores waits for its destination register and so runs the tokens one after another.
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
    pub(crate) fn sweep(mut self, cell: &mut Cell, factors: &Factors, seed: Seed) {
        let mut uniforms = Uniforms::new(self.simd, seed);
        let mut start = 0;
        for &length in &cell.groups {
            let group = start..start + usize::from(length);
            start = group.end;
            let (tokens, topics) = (&cell.tokens[group.clone()], &mut cell.topics[group]);
            // A row length that the compiler can see unrolls the loops for the usual topic counts.
            match factors.chunks.len() {
                1 => self.redraw(tokens, topics, &uniforms.next(), factors, 1),
                2 => self.redraw(tokens, topics, &uniforms.next(), factors, 2),
                row_length => self.redraw(tokens, topics, &uniforms.next(), factors, row_length),
            }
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
                    &[uniform],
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
        uniforms: &[f32],
        factors: &Factors,
        row_length: usize,
    ) {
        for (&token, &topic) in tokens.iter().zip(&*topics) {
            let (document, word, lane) = self.counts(token, topic, row_length);
            document.decrement(lane);
            word.decrement(lane);
        }

        let (runs, singles) = tokens.as_chunks::<RUN>();
        for (index, run) in runs.iter().enumerate() {
            self.weigh(run, index * RUN, factors, row_length);
        }
        for (index, &token) in singles.iter().enumerate() {
            self.weigh(&[token], runs.len() * RUN + index, factors, row_length);
        }

        // The topic at `uniform` of the way through the weights: first its lane, then its chunk.
        let mut rests = [0.0; GROUP];
        let rows = self.sums.chunks_exact(row_length);
        for (((topic, sums), &uniform), rest) in
            topics.iter_mut().zip(rows.clone()).zip(uniforms).zip(&mut rests)
        {
            let lane_sums = sums[row_length - 1];
            let through = running_total(lane_sums, factors.zero);
            let target = f32x16::splat(self.simd, through[LANES - 1]) * uniform;
            let lane = through.simd_le(target).to_bitmask().count_ones() as usize % LANES;
            (*topic, *rest) = (lane as u16, (target - (through - lane_sums))[lane]);
        }
        for ((topic, sums), rest) in topics.iter_mut().zip(rows).zip(rests) {
            let lane = usize::from(*topic) % LANES;
            // Floats that are not negative sort as their bits do, and the integer units are idle.
            let chunk = sums[..row_length - 1]
                .partition_point(|sum| sum[lane].to_bits() as i32 <= rest.to_bits() as i32);
            // Rounding can land on padding, about once in ten million draws.
            *topic = (chunk * LANES + lane).min(factors.totals.len() - 1) as u16;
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
        let chunk = if row_length == 1 { 0 } else { usize::from(topic) / LANES };
        (
            &mut self.documents[token.document as usize * row_length + chunk],
            &mut self.words[token.word as usize * row_length + chunk],
            usize::from(topic) % LANES,
        )
    }

    /// Fills the tokens' rows of `sums`, from row `first` on.
    #[inline(always)]
    fn weigh<const N: usize>(
        &mut self,
        tokens: &[Token; N],
        first: usize,
        factors: &Factors,
        row_length: usize,
    ) {
        let simd = self.simd;
        let mut rows = [(); N].map(|()| <(&[D], &[W], &mut [f32x16<S>])>::default());
        let mut sums = &mut self.sums[first * row_length..];
        for (row, token) in rows.iter_mut().zip(tokens) {
            let own;
            (own, sums) = sums.split_at_mut(row_length);
            let document = &self.documents[token.document as usize * row_length..][..row_length];
            *row = (document, &self.words[token.word as usize * row_length..][..row_length], own);
        }
        let mut running = [f32x16::splat(simd, 0.0); N];
        let beta = f32x16::splat(simd, factors.beta);
        for (chunk, &FactorChunk { scale, scaled_alpha }) in
            factors.chunks[..row_length].iter().enumerate()
        {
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

#[inline(always)]
fn running_total<S: Simd>(mut values: f32x16<S>, zero: f32) -> f32x16<S> {
    values += values.shift_elements_right::<1>(zero);
    values += values.shift_elements_right::<2>(zero);
    values += values.shift_elements_right::<4>(zero);
    values + values.shift_elements_right::<8>(zero)
}

#[cfg(test)]
mod tests;

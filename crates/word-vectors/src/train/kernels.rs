//! The gradient steps, in SIMD. Everything is inlined so that it takes its caller's CPU features.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::cooccurrence::Cell;
use super::grid::{LANES, Line, Shard};
use super::pairs::Pair;

/// Takes one skip-gram step for each pair.
///
/// Sixteen pairs are scored before any of them is applied. Their cache misses then overlap, and one
/// vector holds all their sigmoids.
#[inline(always)]
pub(super) fn skip_gram_steps<S: Simd>(
    simd: S,
    pairs: &[Pair],
    rate: f32,
    words: &mut Shard,
    contexts: &mut Shard,
) {
    for pairs in pairs.chunks(LANES) {
        let mut scores = [0.0; LANES];
        for (score, pair) in scores.iter_mut().zip(pairs) {
            *score = dot(simd, words.row(pair.word), contexts.row(pair.context()));
        }
        let chances = sigmoid(f32x16::load_array(simd, scores)).to_array();
        for (chance, pair) in chances.iter().zip(pairs) {
            let step = f32x16::splat(simd, rate * (pair.label() - chance));
            let lines = words.row_mut(pair.word).iter_mut().zip(contexts.row_mut(pair.context()));
            for (word, context) in lines {
                let (old_word, old_context) = (load(simd, word), load(simd, context));
                step.mul_add(old_context, old_word).store_array(&mut word.0);
                step.mul_add(old_word, old_context).store_array(&mut context.0);
            }
        }
    }
}

/// The lines in a row of GloVe: the vector, the sums of its squared steps, and a line that opens
/// with the bias and the sum of its squared gradients.
pub(super) fn glove_width(dimension: usize) -> usize {
    2 * dimension.div_ceil(LANES) + 1
}

/// Takes one AdaGrad step of GloVe for each cell.
#[inline(always)]
pub(super) fn glove_steps<S: Simd>(
    simd: S,
    cells: &[Cell],
    rate: f32,
    words: &mut Shard,
    contexts: &mut Shard,
) {
    let length = words.width / 2;
    for cell in cells {
        let (word, word_rest) = words.row_mut(cell.word).split_at_mut(length);
        let (context, context_rest) = contexts.row_mut(cell.context).split_at_mut(length);
        let biases = word_rest[length].0[0] + context_rest[length].0[0];
        let error = cell.weight * (dot(simd, word, context) + biases - cell.log_count);
        for line in 0..length {
            let (old_word, old_context) = (load(simd, &word[line]), load(simd, &context[line]));
            adagrad(old_context * (error * rate), &mut word[line], &mut word_rest[line]);
            adagrad(old_word * (error * rate), &mut context[line], &mut context_rest[line]);
        }
        for rest in [word_rest, context_rest] {
            let [bias, squares, ..] = &mut rest[length].0;
            *bias -= error / (1.0 + *squares).sqrt();
            *squares += error * error;
        }
    }
}

#[inline(always)]
fn adagrad<S: Simd>(step: f32x16<S>, values: &mut Line, squares: &mut Line) {
    let old_squares = load(step.simd, squares);
    (load(step.simd, values) - step / (old_squares + 1.0).sqrt()).store_array(&mut values.0);
    step.mul_add(step, old_squares).store_array(&mut squares.0);
}

#[inline(always)]
fn load<S: Simd>(simd: S, line: &Line) -> f32x16<S> {
    f32x16::load_array_ref(simd, &line.0)
}

#[inline(always)]
fn dot<S: Simd>(simd: S, first: &[Line], second: &[Line]) -> f32 {
    let mut sums = f32x16::splat(simd, 0.0);
    for (first, second) in first.iter().zip(second) {
        sums = load(simd, first).mul_add(load(simd, second), sums);
    }
    sums.reduce_sum()
}

/// Within 0.0002 of the logistic function: `exp(-x)` is the 16th power of a short Taylor series.
#[inline(always)]
fn sigmoid<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let y = x.max(-12.0).min(12.0) * (-1.0 / 16.0);
    let mut power =
        y.mul_add(1.0 / 24.0, 1.0 / 6.0).mul_add(y, 0.5).mul_add(y, 1.0).mul_add(y, 1.0);
    for _ in 0..4 {
        power *= power;
    }
    f32x16::splat(x.simd, 1.0) / (power + 1.0)
}

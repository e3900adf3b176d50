//! The gradient steps, in SIMD. Everything is inlined so that it takes its caller's CPU features.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::cooccurrence::Cell;
use super::grid::{LANES, Line, Shard, span};
use super::pairs::Pair;

/// Takes one skip-gram step for each pair.
#[inline(always)]
pub(super) fn skip_gram_steps<S: Simd>(
    simd: S,
    pairs: &[Pair],
    rate: f32,
    words: &mut Shard,
    contexts: &mut Shard,
) {
    let shards = (&mut words.lines[..], &mut contexts.lines[..]);
    // A constant width unrolls the loops, which is worth a copy for 50, 100 and 128 dimensions.
    match words.width {
        4 => steps_at_width(simd, pairs, rate, shards, 4),
        7 => steps_at_width(simd, pairs, rate, shards, 7),
        8 => steps_at_width(simd, pairs, rate, shards, 8),
        width => steps_at_width(simd, pairs, rate, shards, width),
    }
}

/// Sixteen pairs are scored before any of them is applied. Their cache misses then overlap, and one
/// vector holds all their sigmoids.
#[inline(always)]
fn steps_at_width<S: Simd>(
    simd: S,
    pairs: &[Pair],
    rate: f32,
    (words, contexts): (&mut [Line], &mut [Line]),
    width: usize,
) {
    for pairs in pairs.chunks(LANES) {
        let (mut scores, mut labels) = ([0.0; LANES], [0.0; LANES]);
        for ((score, label), pair) in scores.iter_mut().zip(&mut labels).zip(pairs) {
            *score =
                dot(simd, &words[span(pair.word, width)], &contexts[span(pair.context(), width)]);
            *label = pair.label();
        }
        let errors = f32x16::load_array(simd, labels) - sigmoid(f32x16::load_array(simd, scores));
        for (&step, pair) in (errors * rate).as_array().iter().zip(pairs) {
            let step = f32x16::splat(simd, step);
            let word = &mut words[span(pair.word, width)];
            for (word, context) in word.iter_mut().zip(&mut contexts[span(pair.context(), width)]) {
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
    let (width, length) = (words.width, words.width / 2);
    for cell in cells {
        let (word, word_rest) = words.lines[span(cell.word, width)].split_at_mut(length);
        let (context, context_rest) =
            contexts.lines[span(cell.context, width)].split_at_mut(length);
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

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use fearless_simd::{Level, dispatch};
    use topicmood_core::Seed;

    use super::super::grid::Grid;
    use super::*;

    const ROWS: usize = 3;

    /// The best level of this CPU, AVX2 where it has more, and the least.
    fn levels() -> impl Iterator<Item = Level> {
        #[cfg(target_arch = "x86_64")]
        let middle = Level::new().as_avx2().map(Level::Avx2);
        #[cfg(not(target_arch = "x86_64"))]
        let middle = None;
        [Level::new(), Level::baseline()].into_iter().chain(middle)
    }

    /// Two shards of values within ±0.5, and their rows as plain vectors.
    fn shards(width: usize, dimension: usize) -> ([Shard; 2], [Vec<Vec<f32>>; 2]) {
        let (grid, scale) = (Grid::for_tokens(0), dimension as f32 / 2.0);
        let matrix =
            grid.random_matrix(ROWS * grid.groups(), width, dimension, scale, Seed::default());
        let shards = [matrix[0].clone(), matrix[1].clone()];
        let rows = shards.each_ref().map(plain_rows);
        (shards, rows)
    }

    fn plain_rows(shard: &Shard) -> Vec<Vec<f32>> {
        shard
            .lines
            .chunks(shard.width)
            .map(|row| row.iter().flat_map(|line| line.0).collect())
            .collect()
    }

    fn plain_dot(first: &[f32], second: &[f32]) -> f32 {
        first.iter().zip(second).map(|(a, b)| a * b).sum()
    }

    fn logistic(x: f32) -> f32 {
        1.0 / (1.0 + (-x).exp())
    }

    fn assert_close(shards: &[Shard; 2], rows: &[Vec<Vec<f32>>; 2]) {
        for (shard, rows) in shards.iter().zip(rows) {
            assert_abs_diff_eq!(plain_rows(shard).concat()[..], rows.concat()[..], epsilon = 1e-4);
        }
    }

    #[test]
    fn the_sigmoid_is_within_its_stated_error() {
        for x in (-400..400).map(|step| step as f32 / 20.0).chain([f32::MIN, f32::MAX]) {
            let found = dispatch!(Level::new(), simd => sigmoid(f32x16::splat(simd, x))[0]);
            assert_abs_diff_eq!(found, logistic(x), epsilon = 2e-4);
        }
    }

    #[test]
    fn skip_gram_steps_equal_plain_ones() {
        let pairs: Vec<_> = (0..37).map(|n| Pair::new(n / 2 % 3, n % 3, n % 4 == 0)).collect();
        for dimension in [1, 50, 100, 128, 300_usize] {
            let (start, mut rows) = shards(dimension.div_ceil(LANES), dimension);
            let [words, contexts] = &mut rows;
            for pairs in pairs.chunks(LANES) {
                let step = |pair: &Pair| {
                    let (word, context) = (pair.word as usize, pair.context() as usize);
                    let error =
                        pair.label() - logistic(plain_dot(&words[word], &contexts[context]));
                    (word, context, 0.05 * error)
                };
                for (word, context, step) in pairs.iter().map(step).collect::<Vec<_>>() {
                    for (a, b) in words[word].iter_mut().zip(&mut contexts[context]) {
                        (*a, *b) = (*a + step * *b, *b + step * *a);
                    }
                }
            }
            for level in levels() {
                let [mut words, mut contexts] = start.clone();
                dispatch!(level, simd => {
                    skip_gram_steps(simd, &pairs, 0.05, &mut words, &mut contexts)
                });
                assert_close(&[words, contexts], &rows);
            }
        }
    }

    #[test]
    fn glove_steps_equal_plain_ones() {
        let cells: Vec<_> =
            (1..20).map(|n| Cell::new((n / 2 % 3, n % 3), n.into(), 10.0)).collect();
        let (dimension, squares, bias) = (20, 32, 64);
        let (start, mut rows) = shards(glove_width(dimension), dimension);
        let [words, contexts] = &mut rows;
        for cell in &cells {
            let (word, context) =
                (&mut words[cell.word as usize], &mut contexts[cell.context as usize]);
            let fitted = plain_dot(&word[..dimension], context) + word[bias] + context[bias];
            let error = cell.weight * (fitted - cell.log_count);
            let others = [context.clone(), word.clone()];
            for (row, other) in [word, context].into_iter().zip(others) {
                let steps = (0..dimension).map(|at| (at, squares + at, 0.05 * error * other[at]));
                for (value, square, step) in steps.chain([(bias, bias + 1, error)]) {
                    row[value] -= step / (1.0 + row[square]).sqrt();
                    row[square] += step * step;
                }
            }
        }
        for level in levels() {
            let [mut words, mut contexts] = start.clone();
            dispatch!(level, simd => glove_steps(simd, &cells, 0.05, &mut words, &mut contexts));
            assert_close(&[words, contexts], &rows);
        }
    }
}

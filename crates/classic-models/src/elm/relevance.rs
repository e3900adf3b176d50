//! How strongly each column feeds the hidden layer.

use crate::examples::Examples;

/// A column's relevance is its evidence less this, but never below the floor. Both were chosen on
/// TF-IDF of tweets.
const CHANCE: f64 = 0.85;
const FLOOR: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub(super) mean: f64,
    pub(super) variance: f64,
    /// Its relevance over its range.
    pub(super) scale: f64,
}

/// Describes each column over these rows. Without `weigh` all are equally relevant.
pub(super) fn describe(examples: &Examples<'_>, rows: &[usize], weigh: bool) -> Vec<Column> {
    let (columns, classes) = (examples.features.columns(), examples.class_count());
    let (mut sums, mut counts) = (vec![0.0; columns * classes], vec![0.0; classes]);
    let mut seen = vec![Seen::NOTHING; columns];
    for &row in rows {
        let class = examples.classes[row];
        counts[class] += 1.0;
        for (column, value) in examples.features.row(row) {
            sums[column * classes + class] += f64::from(value);
            seen[column].add(value.into());
        }
    }
    let total = rows.len() as f64;
    let chance = 1.0 - counts.iter().map(|count| (count / total).powi(2)).sum::<f64>();
    let describe = |(sums, seen): (&[f64], Seen)| {
        let mean = sums.iter().sum::<f64>() / total;
        let variance = (seen.squares / total - mean * mean).max(0.0);
        let range = seen.range(rows.len());
        if range == 0.0 || variance == 0.0 {
            return Column { mean, variance, scale: 0.0 };
        }
        // The squared covariances with the classes, over what chance gives them: about 1 for a
        // column that tells nothing, and for a word that was seen once.
        let gaps = sums.iter().zip(&counts).map(|(sum, count)| (sum - mean * count).powi(2));
        let evidence = gaps.sum::<f64>() / (variance * total * chance);
        let relevance = if weigh { (evidence - CHANCE).max(FLOOR) } else { 1.0 };
        // Stretching a rare word's small values would undo what TF-IDF has weighed.
        let is_sparse = 2 * seen.count < rows.len();
        Column { mean, variance, scale: relevance / if is_sparse { range.max(1.0) } else { range } }
    };
    sums.chunks(classes).zip(seen).map(describe).collect()
}

/// The values of a column that are not zero.
#[derive(Clone, Copy)]
struct Seen {
    count: usize,
    squares: f64,
    least: f64,
    most: f64,
}

impl Seen {
    const NOTHING: Self = Self { count: 0, squares: 0.0, least: f64::MAX, most: f64::MIN };

    fn add(&mut self, value: f64) {
        self.count += 1;
        self.squares += value * value;
        (self.least, self.most) = (self.least.min(value), self.most.max(value));
    }

    fn range(self, rows: usize) -> f64 {
        if self.count == rows {
            self.most - self.least
        } else {
            self.most.max(0.0) - self.least.min(0.0)
        }
    }
}

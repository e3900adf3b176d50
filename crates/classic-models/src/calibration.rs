//! Temperature scaling (Guo et al. 2017): one factor that makes probabilities of margins.

use rand::seq::SliceRandom;
use topicmood_core::SeededRng;

use crate::examples::Examples;
use crate::model::softmax;

/// About how many rows are held out at most, which is plenty to fit one number.
const MOST_HELD: usize = 2000;

/// The factor for data too small to hold any out. At 2, margins of 1 and -1 give 98%.
const UNCALIBRATED: f64 = 2.0;

/// The rows to train on, and those to hold out: at most a fifth of each class.
pub(crate) fn split(examples: &Examples<'_>, rng: &mut SeededRng) -> (Vec<usize>, Vec<usize>) {
    let mut rows: Vec<usize> = (0..examples.classes.len()).collect();
    rows.shuffle(rng);
    let (period, mut seen) = ((rows.len() / MOST_HELD).max(5), vec![0; examples.class_count()]);
    rows.iter().partition(|&&row| {
        let seen: &mut usize = &mut seen[examples.classes[row]];
        *seen += 1;
        !seen.is_multiple_of(period)
    })
}

/// The positive factor under which the held-out rows' classes are likeliest, given their margins.
pub(crate) fn factor(examples: &Examples<'_>, held: &[usize], margins: &[Vec<f64>]) -> f64 {
    if held.is_empty() {
        return UNCALIBRATED;
    }
    // Platt's softened targets keep the factor finite when every held-out row is right.
    let doubt = 2.0 / (held.len() as f64 + 2.0);
    let mut shares = vec![0.0; examples.class_count()];
    let mut slope = |factor: f64| -> f64 {
        let slopes = held.iter().zip(margins).map(|(&row, margins)| {
            shares.iter_mut().zip(margins).for_each(|(share, margin)| *share = factor * margin);
            softmax(&mut shares);
            let expected: f64 = shares.iter().zip(margins).map(|(share, own)| share * own).sum();
            let mean = margins.iter().sum::<f64>() / margins.len() as f64;
            let target = (1.0 - doubt) * margins[examples.classes[row]] + doubt * mean;
            f64::from(examples.weights[row]) * (expected - target)
        });
        slopes.sum()
    };
    // The loss is convex in the factor, so bisect its slope, on a log scale.
    let (mut low, mut high) = (0.05_f64, 500.0);
    for _ in 0..12 {
        let middle = (low * high).sqrt();
        if slope(middle) < 0.0 { low = middle } else { high = middle }
    }
    (low * high).sqrt()
}

//! The softmax and the weighted cross-entropy.

use topicmood_core::likeliest;

use crate::{Example, NetworkError, Performance};

/// Turns scores into the logarithms of probabilities.
fn log_softmax(scores: &[f32]) -> impl Iterator<Item = f64> {
    let highest = f64::from(scores.iter().copied().fold(f32::NEG_INFINITY, f32::max));
    let shifted = scores.iter().map(move |&score| f64::from(score) - highest);
    let normaliser = shifted.clone().map(f64::exp).sum::<f64>().ln();
    shifted.map(move |score| score - normaliser)
}

/// Each post's probabilities, given the scores of one post after another.
pub(crate) fn probabilities(scores: &[f32], classes: usize) -> Vec<Vec<f64>> {
    scores.chunks(classes).map(|scores| log_softmax(scores).map(f64::exp).collect()).collect()
}

/// Refuses scores that have overflowed.
pub(crate) fn finite(scores: Vec<f32>) -> Result<Vec<f32>, NetworkError> {
    let is_finite = scores.iter().all(|score| score.is_finite());
    if is_finite { Ok(scores) } else { Err(NetworkError::Overflow) }
}

/// The loss and accuracy over the examples seen so far.
pub(crate) struct Tally<'a> {
    class_weights: &'a [f64],
    weight: f64,
    loss: f64,
    right: f64,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(class_weights: &'a [f64]) -> Self {
        Self { class_weights, weight: 0.0, loss: 0.0, right: 0.0 }
    }

    /// Counts a batch, and returns the gradient of its mean loss with respect to its scores.
    pub(crate) fn add(&mut self, examples: &[Example<'_>], scores: &[f32]) -> Vec<f32> {
        self.add_classes(examples.iter().map(|example| example.class), scores)
    }

    /// The same, given each example's class.
    pub(crate) fn add_classes(
        &mut self,
        classes: impl ExactSizeIterator<Item = usize>,
        scores: &[f32],
    ) -> Vec<f32> {
        let (mut gradient, examples) = (Vec::with_capacity(scores.len()), classes.len() as f64);
        for (right, scores) in classes.zip(scores.chunks_exact(self.class_weights.len())) {
            let weight = self.class_weights[right];
            self.weight += weight;
            self.right += weight * f64::from(likeliest(scores) == right);
            for (class, log_probability) in log_softmax(scores).enumerate() {
                let target = f64::from(class == right);
                self.loss -= weight * target * log_probability;
                gradient.push((weight * (log_probability.exp() - target) / examples) as f32);
            }
        }
        gradient
    }

    /// How much an example of this class counts.
    #[cfg(feature = "wgpu")]
    pub(crate) fn weight_of(&self, class: usize) -> f64 {
        self.class_weights[class]
    }

    pub(crate) fn has_diverged(&self) -> bool {
        !self.loss.is_finite()
    }

    /// `None` once a loss has not been finite.
    pub(crate) fn performance(&self) -> Option<Performance> {
        let (loss, accuracy) = (self.loss / self.weight, self.right / self.weight);
        loss.is_finite().then_some(Performance { loss, accuracy })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Input;

    #[test]
    fn a_rare_class_counts_as_much_as_a_common_one_when_balanced() {
        let examples = [0, 0, 0, 1].map(|class| Input::default().labelled(class));
        let weights = topicmood_core::ClassWeights::Balanced
            .resolve(examples.iter().map(|example| example.class), 2);
        let mut tally = Tally::new(&weights);
        // Each example gives class 0 a probability of three quarters.
        let gradient = tally.add(&examples, &[1000.0 + 3.0_f32.ln(), 1000.0].repeat(4));
        let Performance { loss, accuracy } = tally.performance().unwrap();
        assert!((loss + (0.75_f64.ln() + 0.25_f64.ln()) / 2.0).abs() < 1e-4);
        assert!((accuracy - 0.5).abs() < 1e-12);
        assert!((gradient[0] + 1.0 / 24.0).abs() < 1e-4 && (gradient[6] - 0.375).abs() < 1e-4);
    }
}

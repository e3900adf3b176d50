use topicmood_core::ClassWeights;

use super::{Linear, linear_model};
use crate::examples::Examples;
use crate::settings::{setters, within};
use crate::{ClassicError, Features};

/// Multinomial naive Bayes (McCallum and Nigam 1998), as scikit-learn's `MultinomialNB`.
///
/// It is fitted on counts or TF-IDF, and refuses negative features. Its probabilities are usually
/// overconfident, because it takes the features to be independent.
#[derive(Debug, Clone, PartialEq)]
pub struct NaiveBayes(Linear);

linear_model!(NaiveBayes, NaiveBayesParams, "naive-bayes");

/// The settings of [`NaiveBayes`].
#[derive(Debug, Clone)]
pub struct NaiveBayesParams {
    alpha: f64,
    class_weights: ClassWeights,
}

impl Default for NaiveBayesParams {
    fn default() -> Self {
        Self { alpha: 1.0, class_weights: ClassWeights::Equal }
    }
}

impl NaiveBayesParams {
    setters!(class_weights);
    setters! {
        /// The count that is added to every feature in every class. The default is 1.
        alpha: f64,
    }

    /// Fits a model to the class of each row.
    pub fn fit<'a>(
        &self,
        features: impl Into<Features<'a>>,
        classes: &[usize],
    ) -> Result<NaiveBayes, ClassicError> {
        within("alpha", self.alpha, 1e-10..=1e10)?;
        let features = features.into();
        let examples = Examples::new(features, classes, &self.class_weights)?;
        if let Some((row, column, value)) = features.find(|value| value < 0.0) {
            return Err(ClassicError::Negative { row, column, value });
        }
        let class_count = examples.class_count();
        let mut counts = vec![self.alpha; features.columns() * class_count];
        let mut totals = vec![self.alpha * features.columns() as f64; class_count];
        for (row, (&class, &weight)) in classes.iter().zip(&examples.weights).enumerate() {
            totals[class] += features.row(row).fold(0.0, |total, (column, value)| {
                let count = f64::from(weight) * f64::from(value);
                counts[column * class_count + class] += count;
                total + count
            });
        }
        let mut weights = Vec::with_capacity(counts.len() + class_count);
        for column in counts.chunks(class_count) {
            weights
                .extend(column.iter().zip(&totals).map(|(count, all)| (count / all).ln() as f32));
        }
        let all: f64 = examples.class_totals.iter().sum();
        weights.extend(examples.class_totals.iter().map(|total| (total / all).ln() as f32));
        Linear::fitted(weights, &examples).map(NaiveBayes)
    }
}

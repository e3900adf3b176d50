/// A classifier could not classify its input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ClassifierError(pub Box<dyn std::error::Error + Send + Sync>);

/// A fitted model that gives each example of a `Batch` a class, numbered from 0.
///
/// A batch is a feature matrix for a classic model, and a slice of posts' word ids for a network.
pub trait Classifier<Batch: ?Sized>: Send + Sync {
    /// The number of classes.
    fn classes(&self) -> usize;

    /// Each example's probability of each class. An example's probabilities sum to 1.
    fn predict_proba(&self, batch: &Batch) -> Result<Vec<Vec<f64>>, ClassifierError>;

    /// Each example's likeliest class.
    fn predict(&self, batch: &Batch) -> Result<Vec<usize>, ClassifierError> {
        Ok(self.predict_proba(batch)?.iter().map(|shares| likeliest(shares)).collect())
    }
}

/// The index of the largest value, and of equal ones the first.
pub fn likeliest<T: PartialOrd>(values: &[T]) -> usize {
    (0..values.len()).fold(0, |best, class| if values[class] > values[best] { class } else { best })
}

/// How much an example of each class counts in training.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum ClassWeights {
    /// Every example counts the same.
    #[default]
    Equal,
    /// Every class counts the same in all, as with scikit-learn's `balanced`.
    Balanced,
    /// A positive weight for each class.
    Given(Vec<f32>),
}

impl ClassWeights {
    /// The weight of each of `classes` classes, for examples that have these ones. Given weights
    /// come back unchecked.
    ///
    /// ```
    /// use topicmood_core::ClassWeights;
    ///
    /// assert_eq!(ClassWeights::Balanced.resolve([0, 0, 0, 0, 1], 2), [0.625, 2.5]);
    /// ```
    pub fn resolve(&self, examples: impl IntoIterator<Item = usize>, classes: usize) -> Vec<f64> {
        match self {
            Self::Equal => vec![1.0; classes],
            Self::Given(weights) => weights.iter().copied().map(f64::from).collect(),
            Self::Balanced => {
                let mut counts = vec![0_usize; classes];
                for class in examples.into_iter().filter(|&class| class < classes) {
                    counts[class] += 1;
                }
                let even = counts.iter().sum::<usize>() as f64
                    / counts.iter().filter(|&&count| count > 0).count() as f64;
                let weight = |&count: &usize| if count > 0 { even / count as f64 } else { 1.0 };
                counts.iter().map(weight).collect()
            }
        }
    }
}

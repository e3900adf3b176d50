//! The models whose class scores are weighted sums of the features.

mod ascent;
mod centred;
mod dense;
mod dual;
mod lanes;
mod lbfgs;
mod logistic;
mod naive_bayes;
mod primal;
mod svm;

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
pub use logistic::{Logistic, LogisticParams, Solver};
pub use naive_bayes::{NaiveBayes, NaiveBayesParams};
pub use svm::{Svm, SvmParams};
use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError, likeliest};

use self::dense::STRIDE;
use self::lanes::LANES;
use crate::examples::Examples;
use crate::model::{NEVER, finite_floats, require, require_classes, softmax};
use crate::{ClassicError, Features, Model};

/// The weights of a linear model. A class's score is its intercept plus each feature times its
/// weight, and the probabilities are the softmax of the scores.
#[derive(Debug, Clone, PartialEq)]
pub struct Linear {
    /// By column and then class, so that a feature's weights share a cache line.
    weights: Vec<f32>,
    intercepts: Vec<f32>,
}

impl Linear {
    /// A column's weight for each class. There are none past the last column.
    #[inline]
    pub fn weights(&self, column: usize) -> &[f32] {
        let classes = self.intercepts.len();
        let rest = self.weights.get(column.saturating_mul(classes)..);
        rest.and_then(|rest| rest.get(..classes)).unwrap_or_default()
    }

    /// Each class's score when every feature is zero.
    pub fn intercepts(&self) -> &[f32] {
        &self.intercepts
    }

    /// Takes the weights by column and then class, with the intercepts as one more column.
    fn fitted(mut weights: Vec<f32>, examples: &Examples<'_>) -> Result<Self, ClassicError> {
        let mut intercepts = weights.split_off(weights.len() - examples.class_count());
        for (intercept, &total) in intercepts.iter_mut().zip(&examples.class_totals) {
            if total == 0.0 {
                *intercept = NEVER;
            }
        }
        let is_finite = weights.iter().chain(&intercepts).all(|weight| weight.is_finite());
        if is_finite { Ok(Self { weights, intercepts }) } else { Err(ClassicError::Overflow) }
    }

    /// A row's scores for `N` classes from `first` on. A fixed count keeps the sums in registers.
    #[inline]
    fn score<const N: usize>(
        &self,
        features: &Features<'_>,
        row: usize,
        first: usize,
        scores: &mut [f64],
    ) {
        let (classes, weights) = (self.intercepts.len(), &self.weights[first..]);
        let start: [f64; N] = from_fn(|class| self.intercepts[first + class].into());
        scores.copy_from_slice(&features.row(row).fold(start, |sums, (column, value)| {
            let weights = &weights[column * classes..][..N];
            from_fn(|class| sums[class] + f64::from(value) * f64::from(weights[class]))
        }));
    }

    /// Applies `finish` to the class scores of each row.
    fn map_scores<T>(
        &self,
        features: &Features<'_>,
        finish: impl Fn(&mut [f64]) -> T,
    ) -> Result<Vec<T>, ClassifierError> {
        features.validate_for(self.columns())?;
        let mut results = Vec::with_capacity(features.rows());
        if let Some(values) = features.as_dense().filter(|_| features.rows() >= STRIDE) {
            self.for_whole_strides(values, |scores| results.push(finish(scores)));
        }
        let mut scores = vec![0.0; self.intercepts.len()];
        let score = |row| {
            for (scores, first) in scores.chunks_mut(4).zip((0..).step_by(4)) {
                match scores.len() {
                    1 => self.score::<1>(features, row, first, scores),
                    2 => self.score::<2>(features, row, first, scores),
                    3 => self.score::<3>(features, row, first, scores),
                    _ => self.score::<4>(features, row, first, scores),
                }
            }
            finish(&mut scores)
        };
        results.extend((results.len()..features.rows()).map(score));
        Ok(results)
    }

    /// Gives `each` the scores of dense rows, but for the last few that fill no stride.
    fn for_whole_strides(&self, values: &[f32], mut each: impl FnMut(&mut [f64])) {
        let (classes, columns, level) = (self.intercepts.len(), self.columns(), Level::new());
        let group = |first: usize| {
            (self.weights.chunks(classes).chain([&self.intercepts[..]])).map(move |own| {
                from_fn(|lane| own.get(first + lane).map_or(0.0, |&own| own.into()))
            })
        };
        let weights: Vec<[f64; LANES]> = (0..classes).step_by(LANES).flat_map(group).collect();
        let groups = classes.div_ceil(LANES);
        let mut scores = vec![[0.0; LANES]; STRIDE * groups];
        for rows in values.chunks_exact(STRIDE * columns) {
            for (group, weights) in weights.chunks(columns + 1).enumerate() {
                let sums = dispatch!(level, _simd => dense::scores(rows, weights));
                scores.chunks_mut(groups).zip(sums).for_each(|(row, sums)| row[group] = sums);
            }
            scores.chunks_mut(groups).for_each(|row| each(&mut row.as_flattened_mut()[..classes]));
        }
    }
}

impl Classifier<Features<'_>> for Linear {
    fn classes(&self) -> usize {
        self.intercepts.len()
    }

    fn predict_proba(&self, batch: &Features<'_>) -> Result<Vec<Vec<f64>>, ClassifierError> {
        self.map_scores(batch, |scores| {
            softmax(scores);
            scores.to_vec()
        })
    }

    fn predict(&self, batch: &Features<'_>) -> Result<Vec<usize>, ClassifierError> {
        self.map_scores(batch, |scores| likeliest(scores))
    }
}

impl Model for Linear {
    fn kind() -> &'static str {
        "linear"
    }

    fn columns(&self) -> usize {
        self.weights.len() / self.intercepts.len()
    }

    fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        file.put_floats("weights", &self.weights);
        file.put_floats("intercepts", &self.intercepts);
        Ok(())
    }

    fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let weights = finite_floats(file, "weights")?;
        let intercepts = finite_floats(file, "intercepts")?;
        require_classes(intercepts.len(), "intercepts")?;
        let is_whole = !weights.is_empty() && weights.len().is_multiple_of(intercepts.len());
        require(is_whole, "weights", "it must hold one weight for each column and class")?;
        Ok(Self { weights, intercepts })
    }
}

/// Whether a dual solver is quicker than L-BFGS. Its passes grow with the `leverage`, which is `c`
/// times a typical squared length of a row, and the more slowly the more columns there are to a row.
fn suits_dual(features: Features<'_>, leverage: f64) -> bool {
    let breadth = (features.columns() as f64 / features.rows() as f64).min(1.0);
    leverage <= 10.0 + 140.0 * breadth
}

/// Makes a model of a type that wraps [`Linear`].
macro_rules! linear_model {
    ($model:ident, $params:ident, $kind:literal) => {
        const _: () = {
            use topicmood_core::{Classifier, ClassifierError, ModelFile, ModelFileError};
            use $crate::{Features, Linear, Model};

            impl $model {
                /// The default settings.
                pub fn params() -> $params {
                    $params::default()
                }

                /// The weights, which say what each feature adds to each class's score.
                pub fn linear(&self) -> &Linear {
                    &self.0
                }
            }

            impl Classifier<Features<'_>> for $model {
                fn classes(&self) -> usize {
                    self.0.classes()
                }

                fn predict_proba(
                    &self,
                    batch: &Features<'_>,
                ) -> Result<Vec<Vec<f64>>, ClassifierError> {
                    self.0.predict_proba(batch)
                }

                fn predict(&self, batch: &Features<'_>) -> Result<Vec<usize>, ClassifierError> {
                    self.0.predict(batch)
                }
            }

            impl Model for $model {
                fn kind() -> &'static str {
                    $kind
                }

                fn columns(&self) -> usize {
                    self.0.columns()
                }

                fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
                    self.0.store(file)
                }

                fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
                    Linear::restore(file).map(Self)
                }
            }
        };
    };
}

use linear_model;

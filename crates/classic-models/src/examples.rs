//! The checks that every model makes of its training data.

use topicmood_core::ClassWeights;

use crate::settings::within;
use crate::{ClassicError, Features};

/// The most classes that a model can have.
pub const MAX_CLASSES: usize = 4096;

/// The most cells in a table of rows or columns by classes, and the most stored features.
pub(crate) const MAX_CELLS: usize = 1 << 30;

/// Features and classes that fit together, with each example's weight.
pub(crate) struct Examples<'a> {
    pub(crate) features: Features<'a>,
    pub(crate) classes: &'a [usize],
    pub(crate) class_weights: Vec<f64>,
    pub(crate) weights: Vec<f32>,
    /// The weight of all the examples of each class: zero for a number that no example has.
    pub(crate) class_totals: Vec<f64>,
}

impl<'a> Examples<'a> {
    pub(crate) fn new(
        features: Features<'a>,
        classes: &'a [usize],
        class_weights: &ClassWeights,
    ) -> Result<Self, ClassicError> {
        let (rows, columns) = (features.rows(), features.columns());
        expect_length("classes, one for each row", rows, classes.len())?;
        let class_count = count_classes(classes)?;
        features.validate()?;
        if features.stored().iter().all(|&value| value == 0.0) {
            return Err(ClassicError::NoFeatures);
        }
        if rows.max(columns).saturating_mul(class_count).max(features.stored().len()) > MAX_CELLS {
            return Err(ClassicError::TooLarge { rows, columns, classes: class_count });
        }
        let mut by_class = class_weights.resolve(classes.iter().copied(), class_count);
        // More are allowed, as a split of the data may lack the last classes.
        by_class.truncate(class_count);
        expect_length("class weights", class_count, by_class.len())?;
        for &weight in &by_class {
            within("a class weight", weight, 1e-9..=1e9)?;
        }
        let weights = classes.iter().map(|&class| by_class[class] as f32).collect();
        let class_totals = vec![0.0; class_count];
        Self { features, classes, class_weights: by_class, weights, class_totals }.totalled()
    }

    /// Multiplies each example's weight by a factor of its own.
    pub(crate) fn weighted(mut self, factors: &[f32]) -> Result<Self, ClassicError> {
        expect_length("example weights, one for each row", self.weights.len(), factors.len())?;
        for (weight, &factor) in self.weights.iter_mut().zip(factors) {
            within("an example weight", factor.into(), 0.0..=1e9)?;
            *weight *= factor;
        }
        self.totalled()
    }

    pub(crate) fn class_count(&self) -> usize {
        self.class_totals.len()
    }

    fn totalled(mut self) -> Result<Self, ClassicError> {
        self.class_totals.fill(0.0);
        for (&class, &weight) in self.classes.iter().zip(&self.weights) {
            self.class_totals[class] += f64::from(weight);
        }
        let present = self.class_totals.iter().filter(|&&total| total > 0.0).count();
        if present < 2 { Err(ClassicError::OneClass) } else { Ok(self) }
    }
}

/// One more than the largest class, if there are at least two.
pub(crate) fn count_classes(classes: &[usize]) -> Result<usize, ClassicError> {
    let largest = *classes.iter().max().ok_or(ClassicError::NoExamples)?;
    if let Some(row) = classes.iter().position(|&class| class >= MAX_CLASSES) {
        return Err(ClassicError::Class { row, class: classes[row] });
    }
    if classes.iter().all(|&class| class == largest) {
        return Err(ClassicError::OneClass);
    }
    Ok(largest + 1)
}

pub(crate) fn expect_length(
    what: &'static str,
    expected: usize,
    found: usize,
) -> Result<(), ClassicError> {
    if expected == found { Ok(()) } else { Err(ClassicError::Length { what, expected, found }) }
}

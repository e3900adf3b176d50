use topicmood_core::{Cancelled, ClassifierError, ThreadsError};

use crate::{Features, MAX_CLASSES};

/// A model could not be fitted or applied. Rows and columns are numbered from 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClassicError {
    /// A setting is out of range, or not a number.
    #[error("{name} must be from {least} to {most}, not {value}")]
    Setting {
        /// The setting's name.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The smallest value accepted.
        least: f64,
        /// The largest value accepted.
        most: f64,
    },
    /// A dense slice is not made of whole rows.
    #[error("{values} values do not make whole rows of {columns} columns")]
    Ragged {
        /// The length of the slice.
        values: usize,
        /// The length of a row.
        columns: usize,
    },
    /// A sparse matrix is stored by column.
    #[error("the sparse matrix is stored by column: convert it with `to_csr`")]
    ColumnMajor,
    /// A feature is too large, or not a number.
    #[error(
        "row {row}, column {column} holds {value:e}, but features must be numbers within ±{:e}",
        Features::MAX_VALUE
    )]
    Value {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The value found.
        value: f32,
    },
    /// Naive Bayes was given a negative feature.
    #[error("row {row}, column {column} holds {value}, but naive Bayes takes no negative counts")]
    Negative {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The value found.
        value: f32,
    },
    /// The features are not as wide as those of training.
    #[error("the model was fitted on {expected} columns, but the features have {found}")]
    Columns {
        /// The model's columns.
        expected: usize,
        /// The features' columns.
        found: usize,
    },
    /// A list that should have one item for each row or class does not.
    #[error("expected {expected} {what}, but found {found}")]
    Length {
        /// What the list holds.
        what: &'static str,
        /// The right length.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// There are no rows.
    #[error("there are no examples to train on")]
    NoExamples,
    /// There are no columns, or every value is zero.
    #[error("the examples have no features to learn from: every value is zero")]
    NoFeatures,
    /// Fewer than two classes have an example that counts.
    #[error("training needs examples of at least two classes")]
    OneClass,
    /// A class number is too large.
    #[error("row {row} has class {class}, but classes must be numbered below {MAX_CLASSES}")]
    Class {
        /// The row.
        row: usize,
        /// Its class.
        class: usize,
    },
    /// The tables of training cannot be held.
    #[error("{rows} rows and {columns} columns in {classes} classes do not fit in memory")]
    TooLarge {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        columns: usize,
        /// The number of classes.
        classes: usize,
    },
    /// Training left the range of `f32`.
    #[error("training overflowed: scale the features or the weights down")]
    Overflow,
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
    /// The monitor asked to stop.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<ClassicError> for ClassifierError {
    fn from(error: ClassicError) -> Self {
        Self(Box::new(error))
    }
}

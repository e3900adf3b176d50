//! The figures by which classifiers are ranked.

use std::fmt;
use std::str::FromStr;

use crate::{Confusion, MetricsError};

/// One figure of a [`Confusion`], from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// The share of right answers.
    Accuracy,
    /// The mean recall of the classes.
    MacroRecall,
    /// Their mean F1.
    #[default]
    MacroF1,
    /// Their precision, weighted by their examples.
    WeightedPrecision,
    /// Their F1, weighted likewise.
    WeightedF1,
    /// See [`Confusion::one_vs_rest_accuracy`].
    OneVsRestAccuracy,
}

impl Metric {
    const NAMES: [(Self, &str); 6] = [
        (Self::Accuracy, "accuracy"),
        (Self::MacroRecall, "macro recall"),
        (Self::MacroF1, "macro F1"),
        (Self::WeightedPrecision, "weighted precision"),
        (Self::WeightedF1, "weighted F1"),
        (Self::OneVsRestAccuracy, "one-vs-rest accuracy"),
    ];

    /// Its value for these answers.
    pub fn of(self, confusion: &Confusion) -> f64 {
        match self {
            Self::Accuracy => confusion.accuracy(),
            Self::MacroRecall => confusion.macro_average().recall,
            Self::MacroF1 => confusion.macro_average().f1,
            Self::WeightedPrecision => confusion.weighted_average().precision,
            Self::WeightedF1 => confusion.weighted_average().f1,
            Self::OneVsRestAccuracy => confusion.one_vs_rest_accuracy(),
        }
    }

    pub(crate) fn spellings() -> String {
        Self::NAMES.map(|(_, name)| spelling(name)).join(", ")
    }
}

fn spelling(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "-")
}

impl fmt::Display for Metric {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize].1)
    }
}

/// Reads a name such as `macro-f1`.
impl FromStr for Metric {
    type Err = MetricsError;

    fn from_str(text: &str) -> Result<Self, MetricsError> {
        let found = Self::NAMES.into_iter().find(|(_, name)| spelling(name) == spelling(text));
        found.map(|(metric, _)| metric).ok_or_else(|| MetricsError::UnknownMetric(text.to_owned()))
    }
}

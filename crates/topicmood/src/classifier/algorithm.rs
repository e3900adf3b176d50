//! The classic models by name, with their features and their settings.

use std::fmt;
use std::str::FromStr;

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};

use super::TextFeatures;

/// A model of sparse features.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// Multinomial naive Bayes.
    NaiveBayes,
    /// Logistic regression.
    Logistic,
    /// A linear support vector machine.
    Svm,
    /// The nearest neighbours.
    Knn,
    /// One decision tree.
    Tree,
    /// A random forest.
    Forest,
    /// Extremely randomised trees.
    ExtraTrees,
    /// Second-order gradient boosting, as in XGBoost.
    Boosting,
    /// An extreme learning machine.
    Elm,
    /// A deep belief network under an extreme learning machine, each tuned by a swarm (Hilal et al.
    /// 2022). It needs the feature `nn`.
    AisaHcm,
}

/// A setting of an [`Algorithm`] that a grid search can choose.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hyperparameter {
    /// The smoothing of naive Bayes.
    Alpha,
    /// How closely the training posts are fitted, against the penalty on large weights.
    C,
    /// The neighbours that vote.
    Neighbours,
    /// The most splits from a tree's root to a leaf.
    MaxDepth,
    /// The trees of a forest, or the rounds of boosting.
    Trees,
    /// The share of each boosted tree that is kept.
    LearningRate,
    /// The hidden units of an extreme learning machine.
    Hidden,
}

impl Algorithm {
    /// All of them.
    pub const ALL: [Self; 10] = [
        Self::NaiveBayes,
        Self::Logistic,
        Self::Svm,
        Self::Knn,
        Self::Tree,
        Self::Forest,
        Self::ExtraTrees,
        Self::Boosting,
        Self::Elm,
        Self::AisaHcm,
    ];

    /// Its hyperparameters, each with the values that are tried by default. Of equal scores the
    /// first wins, and it is also what is taken when the posts are too few to search on. With no
    /// values, the model's own default holds.
    pub fn grid(self) -> &'static [(Hyperparameter, &'static [f64])] {
        use Hyperparameter::*;
        match self {
            Self::NaiveBayes => &[(Alpha, &[0.1, 0.03, 0.3, 1.0])],
            Self::Logistic => &[(C, &[3.0, 1.0, 0.3, 10.0, 30.0])],
            Self::Svm => &[(C, &[0.3, 0.1, 0.03, 1.0, 3.0])],
            Self::Knn => &[(Neighbours, &[5.0, 15.0, 45.0])],
            Self::Tree => &[(MaxDepth, &[16.0, 6.0, 48.0, 1000.0])],
            Self::Forest | Self::ExtraTrees => &[(Trees, &[]), (MaxDepth, &[])],
            Self::Boosting => &[(Trees, &[]), (MaxDepth, &[]), (LearningRate, &[])],
            Self::Elm => &[(Hidden, &[])],
            Self::AisaHcm => &[],
        }
    }

    /// What it reads by default.
    pub fn features(self) -> TextFeatures {
        match self {
            Self::Logistic | Self::Svm => TextFeatures::words(2).and_characters().and_word_list(),
            Self::NaiveBayes => TextFeatures::words(2).and_word_list(),
            Self::AisaHcm => TextFeatures::words(1).max_size(2000),
            _ => TextFeatures::words(1).and_word_list(),
        }
    }
}

impl Hyperparameter {
    pub(super) fn is_whole(self) -> bool {
        matches!(self, Self::Neighbours | Self::MaxDepth | Self::Trees | Self::Hidden)
    }
}

/// Spells and reads the names in kebab case, as serde does.
macro_rules! named {
    ($($kind:ty),*) => {$(
        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(formatter)
            }
        }

        impl FromStr for $kind {
            type Err = value::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                Self::deserialize(StrDeserializer::new(name))
            }
        }
    )*};
}

named!(Algorithm, Hyperparameter);

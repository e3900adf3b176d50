//! The settings of a vectorizer, and why they can be refused.

use topicmood_core::{Threads, ThreadsError};

use super::{Input, Ngrams, Norm, Weighting};
use crate::Cutoffs;

/// Why a [`Vectorizer`](super::Vectorizer) could not be fitted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VectorizerError {
    /// The range of n-gram lengths is empty, or out of bounds.
    #[error(
        "n-gram lengths must rise from at least 1 to at most {max}, not from {shortest} to {longest}",
        max = Ngrams::MAX_LENGTH
    )]
    Lengths {
        /// The least length asked for.
        shortest: usize,
        /// The greatest.
        longest: usize,
    },
    /// The documents are empty, or too short for any n-gram.
    #[error("the {documents} documents yield no words or n-grams to learn from")]
    NoNgrams {
        /// The number of documents.
        documents: usize,
    },
    /// The cut-offs leave no column.
    #[error(
        "no words or n-grams are left to learn from: each of the {ngrams} in the {documents} documents is too rare or too common"
    )]
    AllCutOff {
        /// The number of distinct n-grams.
        ngrams: usize,
        /// The number of documents.
        documents: usize,
    },
    /// The threads could not be started.
    #[error(transparent)]
    Threads(#[from] ThreadsError),
}

/// The settings of a [`Vectorizer`](super::Vectorizer).
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct VectorizerParams {
    pub(super) input: Input,
    pub(super) ngrams: Ngrams,
    pub(super) cutoffs: Cutoffs,
    pub(super) weighting: Weighting,
    pub(super) sublinear: bool,
    pub(super) smooth_idf: bool,
    pub(super) norm: Option<Norm>,
    pub(super) threads: Threads,
}

impl Default for VectorizerParams {
    fn default() -> Self {
        Self {
            input: Input::default(),
            ngrams: Ngrams::words(1..=1),
            cutoffs: Cutoffs::default(),
            weighting: Weighting::default(),
            sublinear: false,
            smooth_idf: true,
            norm: None,
            threads: Threads::default(),
        }
    }
}

impl VectorizerParams {
    /// What a document holds. Default: terms with whitespace between them.
    pub fn input(self, input: Input) -> Self {
        Self { input, ..self }
    }

    /// Which n-grams are counted. Default: single words.
    pub fn ngrams(self, ngrams: Ngrams) -> Self {
        Self { ngrams, ..self }
    }

    /// Which n-grams get a column: scikit-learn's `min_df`, `max_df` and `max_features`. Default: all.
    pub fn cutoffs(self, cutoffs: Cutoffs) -> Self {
        Self { cutoffs, ..self }
    }

    /// What a row holds. Default: TF-IDF.
    pub fn weighting(self, weighting: Weighting) -> Self {
        Self { weighting, ..self }
    }

    /// Whether a count becomes 1 + ln(count). Default: no.
    pub fn sublinear(self, sublinear: bool) -> Self {
        Self { sublinear, ..self }
    }

    /// Whether IDF counts one more document, which uses every n-gram. Default: yes.
    pub fn smooth_idf(self, smooth_idf: bool) -> Self {
        Self { smooth_idf, ..self }
    }

    /// How each row is scaled. Default: [`Norm::L2`] for TF-IDF, else [`Norm::None`].
    pub fn norm(self, norm: Norm) -> Self {
        Self { norm: Some(norm), ..self }
    }

    /// The threads that fitting runs on. They never change a result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Exactly(threads), ..self }
    }
}

//! Which n-grams are counted.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::VectorizerError;

/// What an n-gram is made of, and its least and greatest length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ngrams {
    pub(super) unit: Unit,
    pub(super) shortest: usize,
    pub(super) longest: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unit {
    Words,
    Characters,
    CharactersInWords,
}

impl Ngrams {
    /// The greatest length accepted.
    pub const MAX_LENGTH: usize = 32;

    /// Runs of terms: scikit-learn's analyzer `word`.
    pub fn words(lengths: RangeInclusive<usize>) -> Self {
        Self::new(Unit::Words, lengths)
    }

    /// Runs of code points, across words too: scikit-learn's `char`. Two or more whitespace
    /// characters in a row count as one space.
    pub fn characters(lengths: RangeInclusive<usize>) -> Self {
        Self::new(Unit::Characters, lengths)
    }

    /// Runs of code points in each word, with a space added at both its ends: scikit-learn's
    /// `char_wb`. A word too short for any run counts once, whole.
    pub fn characters_in_words(lengths: RangeInclusive<usize>) -> Self {
        Self::new(Unit::CharactersInWords, lengths)
    }

    fn new(unit: Unit, lengths: RangeInclusive<usize>) -> Self {
        Self { unit, shortest: *lengths.start(), longest: *lengths.end() }
    }

    pub(super) fn check(self) -> Result<(), VectorizerError> {
        let Self { shortest, longest, .. } = self;
        if (1..=longest).contains(&shortest) && longest <= Self::MAX_LENGTH {
            Ok(())
        } else {
            Err(VectorizerError::Lengths { shortest, longest })
        }
    }
}

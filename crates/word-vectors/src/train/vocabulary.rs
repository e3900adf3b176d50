//! The words that are frequent enough to get a vector.

use std::cmp::Reverse;

use foldhash::HashSet;
use topicmood_core::Corpus;

use super::TrainError;
use crate::WordVectors;

/// Training knows a word by its rank: 0 for the most frequent.
pub(super) struct Vocabulary<'a> {
    /// By the corpus's word id.
    ranks: Vec<Option<u32>>,
    words: Vec<&'a str>,
    pub(super) counts: Vec<u64>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(
        corpus: &Corpus,
        words: &'a [impl AsRef<str>],
        min_count: u64,
    ) -> Result<Self, TrainError> {
        let ids = corpus.vocabulary_size();
        if words.len() < ids {
            return Err(TrainError::MissingWords { ids, words: words.len() });
        }
        let counts = corpus.word_counts();
        let mut kept: Vec<_> = (0..ids).filter(|&id| counts[id] >= min_count.max(1)).collect();
        kept.sort_by_key(|&id| Reverse(counts[id]));
        let mut ranks = vec![None; ids];
        let mut seen = HashSet::default();
        for (&id, rank) in kept.iter().zip(0..) {
            ranks[id] = Some(rank);
            if !seen.insert(words[id].as_ref()) {
                return Err(TrainError::RepeatedWord(words[id].as_ref().to_owned()));
            }
        }
        let vocabulary = Self {
            ranks,
            words: kept.iter().map(|&id| words[id].as_ref()).collect(),
            counts: kept.iter().map(|&id| counts[id]).collect(),
        };
        if corpus.documents().any(|document| vocabulary.ranks(document).nth(1).is_some()) {
            Ok(vocabulary)
        } else {
            Err(TrainError::TooLittleText { min_count })
        }
    }

    /// The ranks of a document's words, less the rare ones.
    pub(super) fn ranks(&self, document: &[u32]) -> impl Iterator<Item = u32> {
        document.iter().filter_map(|&id| self.ranks[id as usize])
    }

    /// Pairs each word with the first `dimension` of the values that training gave its rank.
    pub(super) fn spell<Values: Iterator<Item = f32>>(
        &self,
        dimension: usize,
        values: impl Fn(u32) -> Values,
    ) -> Result<WordVectors, TrainError> {
        let vectors = (0..).map(|rank| values(rank).take(dimension).collect::<Vec<_>>());
        // Lengths and spellings are already right, which leaves only values that are not finite.
        WordVectors::from_rows(dimension, self.words.iter().zip(vectors))
            .map_err(|_| TrainError::Diverged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_overflowed_are_an_error() {
        let corpus: Corpus = [[0, 0]].into_iter().collect();
        let vocabulary = Vocabulary::new(&corpus, &["fever"], 1).unwrap();
        let result = vocabulary.spell(1, |_| [f32::NAN].into_iter());
        assert!(matches!(result, Err(TrainError::Diverged)));
    }
}

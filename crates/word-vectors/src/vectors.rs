use std::collections::hash_map::Entry;
use std::fmt;

use foldhash::HashMap;

/// Distinct words, each with a vector of finite values of one length.
///
/// ```
/// use topicmood_word_vectors::WordVectors;
///
/// let vectors = WordVectors::from_rows(2, [("fever", [3.0, 4.0]), ("بخار", [4.0, 3.0])])?;
/// assert_eq!(vectors.get("بخار"), Some(&[4.0, 3.0][..]));
/// assert_eq!(vectors.similarity("fever", "بخار"), Some(0.96));
/// assert_eq!(vectors.similarity("fever", "oil"), None);
/// # Ok::<(), topicmood_word_vectors::InsertError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct WordVectors {
    dimension: usize,
    words: Vec<String>,
    rows: HashMap<String, usize>,
    values: Vec<f32>,
}

/// A word and its cosine similarity to a query.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour<'a> {
    /// The word.
    pub word: &'a str,
    /// From -1 to 1.
    pub similarity: f32,
}

/// A word and its vector could not be added.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InsertError {
    /// The vector has the wrong length.
    #[error("the vector of {word:?} has {found} values, not {expected}")]
    Dimension {
        /// The word.
        word: String,
        /// The length of its vector.
        found: usize,
        /// The length of the others.
        expected: usize,
    },
    /// The word's vector holds NaN or an infinity.
    #[error("the vector of {0:?} holds a value that is not finite")]
    NotFinite(String),
    /// The word already has a vector.
    #[error("the word {0:?} is given twice")]
    Repeated(String),
}

impl WordVectors {
    /// Collects words and their vectors, in order.
    pub fn from_rows(
        dimension: usize,
        rows: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[f32]>)>,
    ) -> Result<Self, InsertError> {
        let mut vectors = Self::empty(dimension);
        for (word, vector) in rows {
            let (word, vector) = (word.as_ref(), vector.as_ref());
            if vector.len() != dimension {
                let (word, found) = (word.to_owned(), vector.len());
                return Err(InsertError::Dimension { word, found, expected: dimension });
            } else if !vector.iter().all(|value| value.is_finite()) {
                return Err(InsertError::NotFinite(word.to_owned()));
            } else if !vectors.push_if_new(word, vector) {
                return Err(InsertError::Repeated(word.to_owned()));
            }
        }
        Ok(vectors)
    }

    pub(crate) fn empty(dimension: usize) -> Self {
        Self { dimension, words: Vec::new(), rows: HashMap::default(), values: Vec::new() }
    }

    /// Adds a vector that the caller has checked, and says whether the word was new.
    pub(crate) fn push_if_new(&mut self, word: &str, vector: &[f32]) -> bool {
        let Entry::Vacant(entry) = self.rows.entry(word.to_owned()) else { return false };
        entry.insert(self.words.len());
        self.words.push(word.to_owned());
        self.values.extend(vector);
        true
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The length of each vector.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The words, in the order of their file, or most frequent first after training.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The vector of a word, spelled exactly so.
    pub fn get(&self, word: &str) -> Option<&[f32]> {
        self.rows.get(word).map(|&row| self.row(row))
    }

    /// Every word with its vector, in the order of [`words`](Self::words).
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[f32])> + Clone {
        self.words.iter().enumerate().map(|(row, word)| (word.as_str(), self.row(row)))
    }

    /// The [`cosine`] of two words' vectors, if both have one.
    pub fn similarity(&self, first: &str, second: &str) -> Option<f32> {
        Some(cosine(self.get(first)?, self.get(second)?))
    }

    /// The `count` other words most similar to `word`, best first. Empty if it has no vector.
    pub fn neighbours(&self, word: &str, count: usize) -> Vec<Neighbour<'_>> {
        let Some(vector) = self.get(word) else { return Vec::new() };
        let mut neighbours = self.nearest(vector, count.saturating_add(1));
        neighbours.retain(|neighbour| neighbour.word != word);
        neighbours.truncate(count);
        neighbours
    }

    /// The `count` words most similar to any vector, best first, and the earlier word in a tie.
    /// The search is exact, and reads every vector.
    pub fn nearest(&self, vector: &[f32], count: usize) -> Vec<Neighbour<'_>> {
        let mut scored: Vec<_> = self.iter().map(|(_, row)| cosine(vector, row)).zip(0..).collect();
        let order = |a: &(f32, usize), b: &(f32, usize)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if count < scored.len() {
            scored.select_nth_unstable_by(count, order);
            scored.truncate(count);
        }
        scored.sort_unstable_by(order);
        let neighbour =
            |&(similarity, row): &(f32, usize)| Neighbour { word: &self.words[row], similarity };
        scored.iter().map(neighbour).collect()
    }

    fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.dimension..][..self.dimension]
    }
}

impl fmt::Debug for WordVectors {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("WordVectors")
            .field("len", &self.len())
            .field("dimension", &self.dimension)
            .finish_non_exhaustive()
    }
}

/// The cosine of the angle between two vectors, from -1 to 1.
///
/// It is 0 where there is no angle: a vector is all zeros or not finite, or their lengths differ.
pub fn cosine(first: &[f32], second: &[f32]) -> f32 {
    // In f64, no product of finite f32 values overflows or vanishes.
    let (mut product, mut first_square, mut second_square) = (0.0, 0.0, 0.0);
    for (&a, &b) in first.iter().zip(second) {
        let (a, b) = (f64::from(a), f64::from(b));
        product += a * b;
        first_square += a * a;
        second_square += b * b;
    }
    let cosine = product / (first_square * second_square).sqrt();
    if first.len() == second.len() && cosine.is_finite() { cosine as f32 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_come_best_first_and_ties_in_word_order() {
        let rows = [
            ("opposite", [-1.0, 0.0]),
            ("😷", [1.0, 1.0]),
            ("بخار", [2.0, 0.0]),
            ("zero", [0.0, 0.0]),
            ("fever", [1.0, 0.0]),
            ("cough", [1.0, -1.0]),
        ];
        let vectors = WordVectors::from_rows(2, rows).unwrap();
        let names = |word, count| -> Vec<_> {
            vectors.neighbours(word, count).iter().map(|neighbour| neighbour.word).collect()
        };
        assert_eq!(names("fever", usize::MAX), ["بخار", "😷", "cough", "zero", "opposite"]);
        assert_eq!(names("fever", 2), ["بخار", "😷"]);
        assert!(names("fever", 0).is_empty() && names("absent", 3).is_empty());
    }

    #[test]
    fn cosine_holds_at_extreme_sizes_and_is_zero_without_an_angle() {
        assert_eq!(cosine(&[f32::MAX, 0.0], &[-1e-44, 0.0]), -1.0);
        for other in [&[0.0, 0.0][..], &[f32::NAN, 1.0], &[1.0]] {
            assert_eq!(cosine(&[1.0, 1.0], other), 0.0);
        }
    }

    #[test]
    fn bad_rows_are_refused() {
        let error = |word, vector: &[f32]| {
            WordVectors::from_rows(1, [("a", &[1.0][..]), (word, vector)]).unwrap_err()
        };
        assert!(matches!(error("b", &[]), InsertError::Dimension { found: 0, expected: 1, .. }));
        assert_eq!(error("b", &[f32::INFINITY]), InsertError::NotFinite("b".into()));
        assert_eq!(error("a", &[2.0]), InsertError::Repeated("a".into()));
    }
}

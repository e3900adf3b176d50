/// Documents as sequences of word ids, in one flat buffer.
///
/// Word ids are dense: every id is below [`vocabulary_size`](Self::vocabulary_size). A document may
/// be empty, so that document numbers always match the caller's rows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Corpus {
    words: Vec<u32>,
    ends: Vec<usize>,
    vocabulary_size: usize,
}

impl Corpus {
    /// An empty corpus over a vocabulary of at least this many words. Larger ids extend it.
    pub fn with_vocabulary_size(vocabulary_size: usize) -> Self {
        Self { vocabulary_size, ..Self::default() }
    }

    /// Appends a document.
    pub fn push(&mut self, document: impl IntoIterator<Item = u32>) {
        let start = self.words.len();
        self.words.extend(document);
        if let Some(&largest) = self.words[start..].iter().max() {
            self.vocabulary_size = self.vocabulary_size.max(largest as usize + 1);
        }
        self.ends.push(self.words.len());
    }

    /// The number of documents.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no documents.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The number of tokens in all documents.
    pub fn token_count(&self) -> usize {
        self.words.len()
    }

    /// The number of word ids.
    pub fn vocabulary_size(&self) -> usize {
        self.vocabulary_size
    }

    /// The words of one document.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn document(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.words[start..self.ends[index]]
    }

    /// Every document, in order.
    pub fn documents(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        (0..self.len()).map(|index| self.document(index))
    }

    /// How often each word id occurs.
    pub fn word_counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.vocabulary_size];
        for &word in &self.words {
            counts[word as usize] += 1;
        }
        counts
    }

    /// The chosen documents, over the same vocabulary.
    ///
    /// # Panics
    /// If an index is not below [`len`](Self::len).
    pub fn select(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut selection = Self::with_vocabulary_size(self.vocabulary_size);
        for index in indices {
            selection.push(self.document(index).iter().copied());
        }
        selection
    }
}

impl<Document: IntoIterator<Item = u32>> FromIterator<Document> for Corpus {
    fn from_iter<I: IntoIterator<Item = Document>>(documents: I) -> Self {
        let mut corpus = Self::default();
        for document in documents {
            corpus.push(document);
        }
        corpus
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_documents_keep_their_place() {
        let corpus: Corpus = [vec![], vec![4, 1, 4], vec![], vec![0]].into_iter().collect();
        assert_eq!(corpus.documents().collect::<Vec<_>>(), [&[][..], &[4, 1, 4], &[], &[0]]);
        assert_eq!(corpus.word_counts(), [1, 1, 0, 0, 2]);
    }

    #[test]
    fn a_selection_keeps_the_vocabulary() {
        let corpus: Corpus = [vec![9], vec![1]].into_iter().collect();
        let selection = corpus.select([1]);
        assert_eq!((selection.document(0), selection.vocabulary_size()), (&[1][..], 10));
    }
}

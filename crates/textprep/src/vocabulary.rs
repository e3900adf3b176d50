//! Terms to word ids.

use std::cmp::Reverse;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use topicmood_core::Corpus;

/// Which terms a vocabulary keeps. The default keeps all of them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cutoffs {
    /// A term must be in at least this many documents.
    pub min_documents: usize,
    /// A term is dropped if it is in more than this share of the documents. NaN drops none.
    pub max_document_share: f64,
    /// At most this many of the remaining terms are kept, the most frequent first.
    pub max_size: usize,
}

impl Default for Cutoffs {
    fn default() -> Self {
        Self { min_documents: 1, max_document_share: 1.0, max_size: usize::MAX }
    }
}

/// Collects documents as they stream by. It keeps each term once, and four bytes for each use.
#[derive(Debug, Clone, Default)]
pub struct VocabularyBuilder {
    provisional_ids: HashMap<Box<str>, u32>,
    usage: Vec<Usage>,
    documents: Corpus,
}

#[derive(Debug, Clone, Default)]
struct Usage {
    uses: u64,
    documents: usize,
    last_document: Option<usize>,
}

impl VocabularyBuilder {
    /// A builder with no documents.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a document. One with no terms keeps its place in the corpus.
    pub fn add_document<'a>(&mut self, terms: impl IntoIterator<Item = &'a str>) {
        let document = Some(self.documents.len());
        self.documents.push(terms.into_iter().filter_map(|term| {
            let id = match self.provisional_ids.get(term) {
                Some(&id) => id,
                None => {
                    let id = u32::try_from(self.usage.len()).ok()?;
                    self.provisional_ids.insert(term.into(), id);
                    self.usage.push(Usage::default());
                    id
                }
            };
            let usage = &mut self.usage[id as usize];
            usage.uses += 1;
            usage.documents += usize::from(usage.last_document != document);
            usage.last_document = document;
            Some(id)
        }));
    }

    /// The terms that pass the cut-offs, and every document in their ids. Ids go by falling number
    /// of uses, then by spelling.
    pub fn finish(self, cutoffs: Cutoffs) -> (Vocabulary, Corpus) {
        let usage = |id: u32| &self.usage[id as usize];
        let passes = |&(_, id): &(Box<str>, u32)| {
            let documents = usage(id).documents;
            let share = documents as f64 / self.documents.len() as f64;
            let is_too_common = share > cutoffs.max_document_share;
            documents >= cutoffs.min_documents && !is_too_common
        };
        let mut kept: Vec<_> = self.provisional_ids.into_iter().filter(passes).collect();
        kept.sort_unstable_by(|a, b| {
            (Reverse(usage(a.1).uses), &a.0).cmp(&(Reverse(usage(b.1).uses), &b.0))
        });
        kept.truncate(cutoffs.max_size);

        let mut final_ids = vec![None; self.usage.len()];
        let mut vocabulary = Vocabulary::default();
        for (word, provisional) in kept {
            final_ids[provisional as usize] = Some(vocabulary.push(word));
        }
        let mut corpus = Corpus::with_vocabulary_size(vocabulary.len());
        for document in self.documents.documents() {
            corpus.push(document.iter().filter_map(|&id| final_ids[id as usize]));
        }
        (vocabulary, corpus)
    }
}

/// Words with dense ids. It is stored as the list of its words, in id order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Vocabulary {
    words: Vec<Box<str>>,
    ids: HashMap<Box<str>, u32>,
}

/// Why a list of words is not a vocabulary.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VocabularyError {
    /// A word is listed twice.
    #[error("the vocabulary lists {word:?} twice, as words {first} and {second}")]
    Repeated {
        /// The word.
        word: String,
        /// Its first id.
        first: u32,
        /// Its second id.
        second: usize,
    },
    /// There are more words than ids.
    #[error("the vocabulary has {0} words, and ids have only 32 bits")]
    TooLarge(usize),
}

impl Vocabulary {
    /// The id of a word.
    #[inline]
    pub fn id(&self, word: &str) -> Option<u32> {
        self.ids.get(word).copied()
    }

    /// The word with an id.
    pub fn word(&self, id: u32) -> Option<&str> {
        self.words.get(id as usize).map(AsRef::as_ref)
    }

    /// Every word, in id order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.words.iter().map(AsRef::as_ref)
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Callers see to it that the word is new and that its id fits.
    fn push(&mut self, word: Box<str>) -> u32 {
        let id = self.words.len() as u32;
        self.ids.insert(word.clone(), id);
        self.words.push(word);
        id
    }
}

impl TryFrom<Vec<String>> for Vocabulary {
    type Error = VocabularyError;

    fn try_from(words: Vec<String>) -> Result<Self, VocabularyError> {
        u32::try_from(words.len()).map_err(|_| VocabularyError::TooLarge(words.len()))?;
        let mut vocabulary = Self::default();
        for word in words {
            if let Some(first) = vocabulary.id(&word) {
                return Err(VocabularyError::Repeated { word, first, second: vocabulary.len() });
            }
            vocabulary.push(word.into());
        }
        Ok(vocabulary)
    }
}

impl Serialize for Vocabulary {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.words.serialize(serializer)
    }
}

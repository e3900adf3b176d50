use crate::Tag;
use crate::lexicon::Lexicon;
use crate::sentence::{Role, Sentence};
use crate::weights::Weights;

/// A tag and a lemma for each word, in a buffer that is refilled from text to text.
#[derive(Debug, Clone, Default)]
pub struct Tagged {
    /// Each word's tag, and where its lemma ends.
    words: Vec<(Tag, usize)>,
    lemmas: String,
    /// The words that await their tags.
    pub(crate) pending: Sentence,
}

impl Tagged {
    /// The number of words.
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The tag of one word.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn tag(&self, index: usize) -> Tag {
        self.words[index].0
    }

    /// The lemma of one word, in lower case.
    ///
    /// # Panics
    /// If `index` is not below [`len`](Self::len).
    #[inline]
    pub fn lemma(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.words[previous].1);
        &self.lemmas[start..self.words[index].1]
    }

    /// Every word's tag and lemma, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Tag, &str)> + Clone {
        (0..self.len()).map(|index| (self.tag(index), self.lemma(index)))
    }

    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.lemmas.clear();
        self.pending.clear();
    }

    /// Appends a result for something that stands between sentences.
    pub(crate) fn push(&mut self, tag: Tag, lemma: &str) {
        self.lemmas.push_str(lemma);
        self.words.push((tag, self.lemmas.len()));
    }

    /// Tags the pending words as one sentence, and appends the results.
    pub(crate) fn end_sentence(&mut self, lexicon: &Lexicon<'_>, weights: &Weights) {
        self.pending.decode(
            |_, features| weights.choose(features),
            |place, tag| {
                match self.pending.word(place) {
                    (_, Role::Clitic) => return,
                    (form, Role::Fixed(_)) => self.lemmas.push_str(form),
                    (form, role) => {
                        lexicon.push_lemma(form, tag, role == Role::Word, &mut self.lemmas);
                    }
                }
                self.words.push((tag, self.lemmas.len()));
            },
        );
        self.pending.clear();
    }
}

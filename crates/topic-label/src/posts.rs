//! The posts of each topic, word by word.

use crate::interner::Interner;
use crate::{LabelError, Topics};

/// A word's part of speech, as far as names care.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordClass {
    /// A common noun: an aspect term.
    Noun,
    /// A proper noun: an aspect term.
    Name,
    /// An adjective: a sentiment term.
    Adjective,
    /// A verb: a sentiment term.
    Verb,
    /// Any other part of speech.
    Other,
    /// There is no tagger for the language. The word may serve as either kind of term.
    Untagged,
}

/// One word of a post, or a break between words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word<'a> {
    written: Option<&'a str>,
    term: Option<&'a str>,
    class: WordClass,
}

impl<'a> Word<'a> {
    /// What no phrase crosses: punctuation, a number, a link.
    pub const BREAK: Self = Self { written: None, term: None, class: WordClass::Untagged };

    /// A word as it should appear in a name, with the term that the topic model sees for it.
    pub fn term(written: &'a str, term: &'a str) -> Self {
        Self { written: Some(written), term: Some(term), ..Self::BREAK }
    }

    /// A stop word, which the topic model does not see but a phrase may hold.
    pub fn stop(written: &'a str) -> Self {
        Self { written: Some(written), ..Self::BREAK }
    }

    /// A term that counts for the post but is never part of a phrase, such as a hashtag's.
    pub fn aside(term: &'a str) -> Self {
        Self { term: Some(term), ..Self::BREAK }
    }

    /// The same word with its part of speech.
    #[must_use]
    pub fn class(self, class: WordClass) -> Self {
        Self { class, ..self }
    }
}

/// A [`Word`] in ids. Terms have the ids of [`Topics`], and those that it lacks come after them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct StoredWord {
    pub(crate) written: Option<u32>,
    pub(crate) term: Option<u32>,
    pub(crate) class: WordClass,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct PostList {
    words: Vec<StoredWord>,
    /// Each post's number among all posts, and its end in `words`.
    posts: Vec<(usize, usize)>,
}

/// Posts sorted by their main topic. Give each text once, so that a viral post has one voice.
///
/// Methods that take a topic panic if it is not below [`Topics::len`].
#[derive(Debug, Clone)]
pub struct TopicPosts<'a> {
    pub(crate) topics: &'a Topics,
    pub(crate) spellings: Interner,
    pub(crate) terms: Interner,
    pub(crate) lists: Vec<PostList>,
    count: usize,
}

impl<'a> TopicPosts<'a> {
    /// No posts yet.
    pub fn new(topics: &'a Topics) -> Self {
        let lists = vec![PostList::default(); topics.len()];
        Self {
            topics,
            spellings: Interner::default(),
            terms: topics.terms.clone(),
            lists,
            count: 0,
        }
    }

    /// Adds a post to its main topic. Posts are numbered from 0 as they come.
    pub fn push<'w>(
        &mut self,
        topic: usize,
        words: impl IntoIterator<Item = Word<'w>>,
    ) -> Result<(), LabelError> {
        let list = self
            .lists
            .get_mut(topic)
            .ok_or(LabelError::NoSuchTopic { topic, count: self.topics.len() })?;
        list.words.extend(words.into_iter().map(|word| StoredWord {
            written: word.written.map(|written| self.spellings.intern(written)),
            term: word.term.map(|term| self.terms.intern(term)),
            class: word.class,
        }));
        list.posts.push((self.count, list.words.len()));
        self.count += 1;
        Ok(())
    }
}

impl PostList {
    pub(crate) fn len(&self) -> usize {
        self.posts.len()
    }

    /// The words of all posts, end to end.
    pub(crate) fn words(&self) -> &[StoredWord] {
        &self.words
    }

    /// Each post's number and words.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &[StoredWord])> {
        self.posts.iter().scan(0, |start, &(number, end)| {
            Some((number, &self.words[std::mem::replace(start, end)..end]))
        })
    }
}

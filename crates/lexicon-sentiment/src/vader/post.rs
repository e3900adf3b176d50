//! A post as the rules see it.

use std::ops::Range;

use super::entry::{Cue, Entry};

/// Only listed words are kept, as most words are not and no rule asks more of those than their number.
#[derive(Debug)]
pub(super) struct Post<'a> {
    pub(super) words: Vec<Word<'a>>,
    /// The number of words, listed or not. A phrase or a face is one word.
    pub(super) length: usize,
    /// Capitals add nothing to a post that is all capitals.
    pub(super) is_all_capitals: bool,
    pub(super) exclamation_marks: usize,
    pub(super) question_marks: usize,
}

/// A listed word, phrase or face.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) entry: &'a Entry,
    pub(super) span: Range<usize>,
    /// The number of words before it.
    pub(super) position: usize,
    /// Only words of the same clause change each other.
    pub(super) clause: usize,
    pub(super) is_capitals: bool,
    /// Whether its listed valence does not apply here.
    pub(super) is_muted: bool,
    /// The rules' verdict.
    pub(super) valence: f64,
}

impl<'a> Post<'a> {
    pub(super) fn new() -> Self {
        let words = Vec::with_capacity(16);
        Self { words, length: 0, is_all_capitals: false, exclamation_marks: 0, question_marks: 0 }
    }

    /// Appends a listed word, as it was written.
    #[inline]
    pub(super) fn push(
        &mut self,
        entry: &'a Entry,
        written: &str,
        span: Range<usize>,
        clause: usize,
    ) {
        let (position, is_capitals) = (self.length, is_capitals(written));
        self.words.push(Word {
            entry,
            span,
            position,
            clause,
            is_capitals,
            is_muted: false,
            valence: 0.0,
        });
        self.length += 1;
    }

    /// The listed words among the `count` words before `words[at]`, in any clause.
    pub(super) fn before(&self, at: usize, count: usize) -> &[Word<'a>] {
        let is_near = |word: &&Word| word.position + count >= self.words[at].position;
        &self.words[at - self.words[..at].iter().rev().take_while(is_near).count()..at]
    }

    /// The listed words among the `count` words after `words[at]`, in any clause.
    pub(super) fn after(&self, at: usize, count: usize) -> &[Word<'a>] {
        let is_near = |word: &&Word| word.position <= self.words[at].position + count;
        let later = &self.words[at + 1..];
        &later[..later.iter().take_while(is_near).count()]
    }
}

impl Word<'_> {
    pub(super) fn is(&self, cue: Cue) -> bool {
        self.entry.cue == Some(cue)
    }

    pub(super) fn is_rated(&self) -> bool {
        self.entry.valence.is_some()
    }
}

/// Python's `isupper`.
#[inline]
pub(crate) fn is_capitals(written: &str) -> bool {
    !written.starts_with(|first: char| first.is_ascii_lowercase())
        && !written.contains(char::is_lowercase)
        && written.contains(char::is_uppercase)
}

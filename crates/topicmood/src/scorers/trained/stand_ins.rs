//! A user's own words in a trained model, which reads each as a plain word of the same kind.

use std::ops::Range;

use topicmood_lexicon_sentiment::{Emotion, UserList, WordInContext, WordList};

use super::features::Term;

/// The size of the valences of `bad` and `great`, near enough.
const PLAIN_RATING: f64 = 2.5;

/// For each entry, the word that stands in for it and how many times over.
pub(super) struct StandIns(Option<WordList<(&'static str, f32)>>);

/// A user's entry that was found in a post.
pub(super) struct Replaced {
    pub(super) span: Range<usize>,
    pub(super) term: Term<'static>,
    pub(super) strength: f32,
}

impl StandIns {
    pub(super) fn of_ratings(words: &UserList) -> Self {
        Self::new(words.ratings().map(|(entry, rating)| {
            let word = if rating < 0.0 { "bad" } else { "great" };
            (entry, (word, (rating.abs() / PLAIN_RATING) as f32))
        }))
    }

    pub(super) fn of_emotions(words: &UserList) -> Self {
        let word = |emotion| match emotion {
            Emotion::Anger => "angry",
            Emotion::Disgust => "disgusting",
            Emotion::Fear => "scared",
            Emotion::Joy => "happy",
            Emotion::Sadness => "sad",
            Emotion::Surprise => "surprised",
        };
        let stand_in = |emotion: Option<_>| emotion.map_or(("", 0.0), |kind| (word(kind), 1.5));
        Self::new(words.emotions().map(|(entry, emotion)| (entry, stand_in(emotion))))
    }

    fn new<'a>(entries: impl Iterator<Item = (&'a str, (&'static str, f32))>) -> Self {
        let mut entries = entries.peekable();
        Self(entries.peek().is_some().then(|| entries.collect()))
    }

    /// Finds the entries among `words`, and leaves one blank word in the place of each, so that
    /// nothing that the model has learned of its words counts.
    pub(super) fn take_from(&self, words: &mut Vec<WordInContext>) -> Vec<Replaced> {
        let Some(list) = &self.0 else { return Vec::new() };
        let (mut found, mut kept, mut rest) = (Vec::new(), Vec::new(), &words[..]);
        while let Some(first) = rest.first() {
            let mut word = first.clone();
            let entry = list.longest(rest.iter().map(|word| word.token.form));
            let (taken, later) = rest.split_at(entry.map_or(1, |(length, _)| length));
            if let Some((_, &(form, strength))) = entry {
                word.token.span.end = taken[taken.len() - 1].token.span.end;
                (word.token.kind, word.token.form) = (topicmood_core::TokenKind::Word, "");
                word.valence = taken.iter().map(|word| word.valence).sum();
                word.is_clinical = false;
                let term = Term { form, is_negated: word.is_negated };
                found.push(Replaced { span: word.token.span.clone(), term, strength });
            }
            kept.push(word);
            rest = later;
        }
        *words = kept;
        found
    }
}

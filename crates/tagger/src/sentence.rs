//! A sentence, reduced to what the perceptron looks at.

use std::ops::Range;

use crate::Tag;
use crate::casing::{Casing, Shape};
use crate::features::{self, Features, Traits};
use crate::lexicon::{Lexicon, uses};

/// What a word is there for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Word,
    /// Often several words run together, so its ending is no evidence of an inflection.
    Hashtag,
    /// A token whose kind gives its tag, and which is its own lemma.
    Fixed(Tag),
    /// The "n't" of "don't": context for its neighbours, with no result of its own.
    Clitic,
}

#[derive(Debug, Clone)]
struct Word {
    form: Range<usize>,
    role: Role,
    settled: Option<Tag>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sentence {
    words: Vec<Word>,
    traits: Vec<Traits>,
    forms: String,
    scratch: String,
}

impl Sentence {
    pub(crate) fn clear(&mut self) {
        self.words.clear();
        self.traits.clear();
        self.forms.clear();
    }

    /// Appends a word, which is put in lower case with straight apostrophes.
    pub(crate) fn push(&mut self, lexicon: &Lexicon<'_>, word: &str, shape: Shape, role: Role) {
        let start = self.forms.len();
        push_normalised(word, &mut self.forms);
        let form = &self.forms[start..];
        let entry = lexicon.entry(form);
        let settled = match role {
            Role::Fixed(tag) => Some(tag),
            _ if is_in_another_script(form) => Some(Tag::Other),
            // In capitals, "IT", "WHO" and "OR" may be names.
            _ => entry.usual.filter(|_| entry.uses & uses::SETTLED != 0 && shape != Shape::Upper),
        };
        let inflected_uses = lexicon.inflected_uses(form, &mut self.scratch);
        self.traits.push(Traits::new(form, shape, entry, inflected_uses));
        self.words.push(Word { form: start..self.forms.len(), role, settled });
    }

    /// The form and role of one word.
    pub(crate) fn word(&self, place: usize) -> (&str, Role) {
        let word = &self.words[place];
        (&self.forms[word.form.clone()], word.role)
    }

    /// Walks from left to right. `choose` picks the tag of each word that is not settled, and
    /// `accept` hears of every word's tag.
    #[inline]
    pub(crate) fn decode(
        &self,
        mut choose: impl FnMut(usize, &Features) -> Tag,
        mut accept: impl FnMut(usize, Tag),
    ) {
        let plain = self.words.iter().zip(&self.traits).filter(|(word, _)| word.role == Role::Word);
        let casing = Casing::of(plain.map(|(word, traits)| (traits.shape, word.form.len())));
        let mut history = [None; 2];
        for (place, word) in self.words.iter().enumerate() {
            let tag = word.settled.unwrap_or_else(|| {
                choose(place, &features::extract(&self.traits, place, history, casing))
            });
            accept(place, tag);
            history = [history[1], Some(tag)];
        }
    }
}

pub(crate) fn push_normalised(word: &str, out: &mut String) {
    if word.is_ascii() {
        let start = out.len();
        out.push_str(word);
        out[start..].make_ascii_lowercase();
    } else {
        out.extend(word.chars().flat_map(char::to_lowercase).map(|character| match character {
            '\u{2019}' | '\u{92}' => '\'',
            other => other,
        }));
    }
}

fn is_in_another_script(form: &str) -> bool {
    const LAST_LATIN_LETTER: char = '\u{24F}';
    form.starts_with(|first: char| first > LAST_LATIN_LETTER && first.is_alphabetic())
}

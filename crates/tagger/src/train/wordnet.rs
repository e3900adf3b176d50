//! Reads WordNet's database files.

use std::collections::BTreeMap;

use super::TrainError;
use crate::Tag;
use crate::lexicon::uses;

/// Each part of speech with its file name, its digits in sense keys, and its use.
pub(super) const PARTS: [(Tag, &str, &str, u8); 4] = [
    (Tag::Noun, "noun", "1", uses::NOUN),
    (Tag::Verb, "verb", "2", uses::VERB),
    (Tag::Adjective, "adj", "35", uses::ADJECTIVE),
    (Tag::Adverb, "adv", "4", uses::ADVERB),
];

/// The part of WordNet that is about single words.
#[derive(Default)]
pub(super) struct WordNet {
    pub(super) uses: BTreeMap<String, u8>,
    /// The lemma of each irregular form.
    pub(super) irregular: BTreeMap<(Tag, String), String>,
    counts: BTreeMap<(Tag, String), u32>,
}

impl WordNet {
    pub(super) fn read(
        read: impl Fn(&str) -> Result<String, TrainError>,
    ) -> Result<Self, TrainError> {
        let mut wordnet = Self::default();
        let counts = read("cntlist.rev")?;
        for (tag, name, digits, usage) in PARTS {
            wordnet.add_synsets(&read(&format!("data.{name}"))?, usage);
            wordnet.add_counts(&counts, tag, digits);
            wordnet.add_irregular_forms(&read(&format!("{name}.exc"))?, tag);
        }
        Ok(wordnet)
    }

    /// How often a lemma occurs in WordNet's sense-tagged texts.
    pub(super) fn count(&self, tag: Tag, lemma: &str) -> u32 {
        self.counts.get(&(tag, lemma.to_owned())).copied().unwrap_or_default()
    }

    /// Lines are `offset file type count word id word id ...`, after an indented licence.
    fn add_synsets(&mut self, text: &str, usage: u8) {
        for line in text.lines().filter(|line| !line.starts_with(' ')) {
            let mut fields = line.split(' ').skip(3);
            let count = fields.next().and_then(|count| usize::from_str_radix(count, 16).ok());
            for word in fields.step_by(2).take(count.unwrap_or_default()) {
                // An adjective may end in a marker such as "(p)".
                let word = word.split_once('(').map_or(word, |(word, _)| word);
                if is_one_word(word) {
                    let is_name = usage == uses::NOUN && word.contains(char::is_uppercase);
                    *self.uses.entry(word.to_lowercase()).or_default() |=
                        if is_name { uses::NAME } else { usage };
                }
            }
        }
    }

    /// Lines are `lemma%key sense count`.
    fn add_counts(&mut self, text: &str, tag: Tag, digits: &str) {
        for (lemma, rest) in text.lines().filter_map(|line| line.split_once('%')) {
            let count = rest.rsplit_once(' ').and_then(|(_, count)| count.parse::<u32>().ok());
            if rest.starts_with(|digit| digits.contains(digit)) {
                *self.counts.entry((tag, lemma.to_owned())).or_default() += count.unwrap_or(0);
            }
        }
    }

    /// Lines are `form lemma lemma ...`. The most frequent lemma is kept, or the first.
    fn add_irregular_forms(&mut self, text: &str, tag: Tag) {
        for (form, lemmas) in text.lines().filter_map(|line| line.split_once(' ')) {
            let lemma = lemmas.rsplit(' ').max_by_key(|lemma| self.count(tag, lemma));
            if let Some(lemma) = lemma.filter(|lemma| is_one_word(form) && is_one_word(lemma)) {
                self.irregular.insert((tag, form.to_owned()), lemma.to_owned());
            }
        }
    }
}

fn is_one_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

//! What the word lists say of a word. Only training reads them: their weights end up in the words'.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::Path;

use crate::Outcome;
use crate::features::{Key, Term};

/// The rated lists, each with the size of a typical rating.
const RATED: [(&str, f32); 3] = [("afinn", 3.0), ("bing", 1.5), ("vader-words", 2.5)];

#[derive(Default)]
pub(crate) struct Lists {
    /// Every listed word.
    pub(crate) words: BTreeSet<String>,
    /// A rating belongs to a word and a class to a stem, negated or not.
    features: BTreeMap<Key, BTreeMap<Key, f32>>,
}

impl Lists {
    pub(crate) fn read(crates: &Path) -> Outcome<Self> {
        let mut lists = Self::default();
        let file = |name| read_to_string(crates.join(format!("lexicon-sentiment/data/{name}.tsv")));
        for (name, typical) in RATED {
            for (word, rating) in file(name)?.lines().filter_map(|line| line.split_once('\t')) {
                let rating: f32 = rating.parse()?;
                let feature = format!("{name} {}", rating > 0.0);
                lists.add(word, |term| term.key(), &feature, rating.abs() / typical);
            }
        }
        for (word, emotion) in file("ekman")?.lines().filter_map(|line| line.split_once('\t')) {
            lists.add(word, |term| term.stem_key(), &format!("ekman {emotion}"), 1.0);
        }
        let classes = read_to_string(crates.join("builtin-models/training/word-classes.txt"))?;
        let lines = classes.lines().filter(|line| !line.starts_with('#'));
        for (class, words) in lines.filter_map(|line| line.split_once(": ")) {
            for word in words.split(' ') {
                lists.add(word, |term| term.stem_key(), &format!("class {class}"), 1.0);
            }
        }
        Ok(lists)
    }

    /// Phrases reach the models through VADER's valences instead.
    fn add(&mut self, form: &str, owner: fn(Term) -> Key, feature: &str, value: f32) {
        if form.contains([' ', '-']) {
            return;
        }
        self.words.insert(form.to_owned());
        for is_negated in [false, true] {
            let features = self.features.entry(owner(Term { form, is_negated })).or_default();
            features.insert(Key::of(feature.bytes()).negated_if(is_negated), value);
        }
    }

    /// The features of the word or stem with this key.
    pub(crate) fn of(&self, key: Key) -> impl Iterator<Item = (Key, f32)> {
        self.features.get(&key).into_iter().flatten().map(|(&feature, &value)| (feature, value))
    }
}

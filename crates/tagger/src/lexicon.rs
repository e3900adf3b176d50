//! What is known of each word, and the text files that hold it.

use foldhash::{HashMap, HashMapExt};

use crate::Tag;

/// The bits of [`Entry::uses`].
pub(crate) mod uses {
    pub(crate) const NOUN: u8 = 1;
    /// A noun that WordNet spells with a capital.
    pub(crate) const NAME: u8 = 1 << 1;
    pub(crate) const VERB: u8 = 1 << 2;
    pub(crate) const ADJECTIVE: u8 = 1 << 3;
    pub(crate) const ADVERB: u8 = 1 << 4;
    /// A noun met often enough that its plural is likelier than a name of the same spelling.
    pub(crate) const EVERYDAY_NOUN: u8 = 1 << 5;
    /// A function word whose usual tag is its only one.
    pub(crate) const SETTLED: u8 = 1 << 6;
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry {
    pub(crate) uses: u8,
    pub(crate) usual: Option<Tag>,
}

pub(crate) struct Lexicon<'a> {
    entries: HashMap<&'a str, Entry>,
    exceptions: HashMap<(Tag, &'a str), &'a str>,
}

impl<'a> Lexicon<'a> {
    /// Each line of `words` is `USES USUAL_TAG word word ...`, and each line of `exceptions` is
    /// `TAG form lemma`.
    pub(crate) fn parse(words: &'a str, exceptions: &'a str) -> Self {
        let mut entries = HashMap::with_capacity(words.bytes().filter(|&b| b == b' ').count());
        for mut fields in words.lines().map(str::split_ascii_whitespace) {
            let uses = fields.next().and_then(|bits| bits.parse().ok()).unwrap_or_default();
            let entry = Entry { uses, usual: fields.next().and_then(Tag::from_name) };
            entries.extend(fields.map(|word| (word, entry)));
        }
        let exceptions = exceptions.lines().filter_map(|line| {
            let mut fields = line.split_ascii_whitespace();
            Some(((Tag::from_name(fields.next()?)?, fields.next()?), fields.next()?))
        });
        Self { entries, exceptions: exceptions.collect() }
    }

    /// The entry of a word in lower case: empty for an unknown one.
    pub(crate) fn entry(&self, word: &str) -> Entry {
        self.entries.get(word).copied().unwrap_or_default()
    }

    pub(crate) fn exception(&self, tag: Tag, form: &str) -> Option<&'a str> {
        self.exceptions.get(&(tag, form)).copied()
    }
}

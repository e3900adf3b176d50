//! Compiles the word list and the table of exceptions.

use std::collections::BTreeMap;

use super::treebank::{TreebankSentence, normalised};
use super::wordnet::{PARTS, WordNet};
use crate::Tag;
use crate::lexicon::{Entry, Lexicon, uses};

const NEWER_WORDS: &str = include_str!("../../data/sources/newer-words.txt");
const CORRECTIONS: &str = include_str!("../../data/sources/corrections.txt");

/// Below this count a word's usual tag would give away the answer in training.
const FREQUENT: u32 = 12;
const FREQUENT_ENOUGH_TO_SETTLE: u32 = 50;
const EVERYDAY: u32 = 2;

/// The text of `words.txt`.
pub(super) fn words(wordnet: &WordNet, treebank: &[TreebankSentence]) -> String {
    let mut entries = BTreeMap::new();
    for (word, &found) in &wordnet.uses {
        let counts = PARTS.into_iter().map(|(tag, ..)| (tag, wordnet.count(tag, word)));
        let usual = match most_frequent(counts) {
            Some(Tag::Noun) if found & uses::NOUN == 0 => Some(Tag::ProperNoun),
            usual => usual,
        };
        // "American" has a capital, but takes a plural as a common noun does.
        let name_and_adjective = uses::NAME | uses::ADJECTIVE;
        let is_demonym = found & name_and_adjective == name_and_adjective
            && ["an", "i"].iter().any(|ending| word.ends_with(ending));
        let implied = if is_demonym { uses::EVERYDAY_NOUN } else { 0 };
        entries.insert(word.clone(), Entry { uses: found | implied, usual });
    }
    for (tag, form) in wordnet.irregular.keys() {
        entries.entry(form.clone()).or_default().usual.get_or_insert(*tag);
    }

    let mut tags = BTreeMap::<String, BTreeMap<Tag, u32>>::new();
    let mut nouns = BTreeMap::<String, u32>::new();
    for word in treebank.iter().flat_map(|sentence| &sentence.words) {
        *tags.entry(normalised(&word.form)).or_default().entry(word.tag).or_default() += 1;
        *nouns.entry(normalised(&word.lemma)).or_default() += u32::from(word.tag == Tag::Noun);
    }
    for (word, entry) in entries.iter_mut().filter(|(_, entry)| entry.uses & uses::NOUN != 0) {
        let count = wordnet.count(Tag::Noun, word) + nouns.get(word).unwrap_or(&0);
        // Two letters and an "s" are an acronym more often than a plural.
        if count >= EVERYDAY && word.len() > 2 {
            entry.uses |= uses::EVERYDAY_NOUN;
        }
    }
    for (form, counts) in tags {
        let total: u32 = counts.values().sum();
        if total >= FREQUENT {
            let is_pure = counts.values().any(|count| count * 100 >= total * 99);
            let entry = entries.entry(form).or_default();
            entry.usual = most_frequent(counts);
            if is_pure && total >= FREQUENT_ENOUGH_TO_SETTLE && entry.usual.is_some_and(is_closed) {
                entry.uses |= uses::SETTLED;
            }
        }
    }

    for (tag, word) in listed(NEWER_WORDS) {
        let entry = entries.entry(word.to_owned()).or_default();
        entry.usual.get_or_insert(tag);
        entry.uses |= match tag {
            Tag::Noun => uses::NOUN | uses::EVERYDAY_NOUN,
            Tag::Verb => uses::VERB,
            _ => uses::NAME,
        };
    }

    let mut lines = BTreeMap::<Entry, String>::new();
    for (word, entry) in entries {
        let head = || format!("{} {}", entry.uses, entry.usual.map_or("-", Tag::name));
        lines.entry(entry).or_insert_with(head).extend([" ", &word]);
    }
    lines.into_values().map(|line| line + "\n").collect()
}

/// The text of `exceptions.txt`: the lemmas that the rules miss. Each source overrides the last.
pub(super) fn exceptions(words: &str, wordnet: &WordNet, treebank: &[TreebankSentence]) -> String {
    let lexicon = Lexicon::parse(words, "");
    let by_rule = |tag, form: &str| {
        let mut lemma = String::new();
        lexicon.push_lemma(form, tag, true, &mut lemma);
        lemma
    };
    let mut lemmas = wordnet.irregular.clone();

    // A headword that looks inflected ("species", "data") stays unless its base is more frequent.
    for (word, found) in &wordnet.uses {
        for (tag, .., usage) in PARTS {
            if found & usage != 0 || tag == Tag::Noun && found & uses::NAME != 0 {
                let base = lemmas.entry((tag, word.clone())).or_insert_with(|| by_rule(tag, word));
                if wordnet.count(tag, word) >= wordnet.count(tag, base) {
                    base.clone_from(word);
                }
            }
        }
    }

    let mut seen = BTreeMap::<(Tag, String), BTreeMap<String, u32>>::new();
    for word in treebank.iter().flat_map(|sentence| sentence.words.iter().chain(&sentence.lexed)) {
        let counts = seen.entry((word.tag, normalised(&word.form))).or_default();
        *counts.entry(normalised(&word.lemma)).or_default() += 1;
    }
    for ((tag, form), counts) in seen {
        // Most words were counted twice, once in each cut.
        let repeated = counts.into_iter().filter(|&(_, count)| count > 2);
        let Some(lemma) = most_frequent(repeated) else { continue };
        // The treebank's lemmas also mend typos and expand abbreviations: safe only for function
        // words, and not for a lone letter, which may be anything.
        let is_wanted = match tag {
            Tag::Noun | Tag::Verb | Tag::Adjective | Tag::Adverb => form.starts_with(&lemma),
            _ => is_closed(tag) && form.chars().count() > 1,
        };
        if is_wanted && lemma.contains(char::is_alphabetic) {
            lemmas.insert((tag, form), lemma);
        }
    }

    for (tag, pair) in listed(CORRECTIONS) {
        let (form, lemma) = pair.split_once('>').unwrap_or((pair, pair));
        lemmas.insert((tag, form.to_owned()), lemma.to_owned());
    }
    lemmas.retain(|(tag, form), lemma| *lemma != by_rule(*tag, form));
    lemmas.iter().map(|((tag, form), lemma)| format!("{tag} {form} {lemma}\n")).collect()
}

/// The items of a file whose lines are `TAG item item ...`. Other lines are comments.
fn listed(text: &str) -> impl Iterator<Item = (Tag, &str)> {
    text.lines().flat_map(|line| {
        let mut fields = line.split_ascii_whitespace();
        let tag = fields.next().and_then(Tag::from_name);
        fields.filter_map(move |item| Some((tag?, item)))
    })
}

fn most_frequent<T>(counts: impl IntoIterator<Item = (T, u32)>) -> Option<T> {
    let seen = counts.into_iter().filter(|&(_, count)| count > 0);
    seen.max_by_key(|&(_, count)| count).map(|(item, _)| item)
}

/// Whether the language has a short, fixed list of such words.
fn is_closed(tag: Tag) -> bool {
    use Tag::*;
    matches!(
        tag,
        Adposition
            | Auxiliary
            | CoordinatingConjunction
            | Determiner
            | Particle
            | Pronoun
            | Punctuation
            | SubordinatingConjunction
    )
}

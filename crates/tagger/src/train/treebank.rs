//! Reads CoNLL-U.

use super::TrainError;
use crate::Tag;
use crate::sentence::push_normalised;

/// A word with its annotation.
#[derive(Debug, Clone)]
pub struct TreebankWord {
    /// As it was written.
    pub form: String,
    /// As the treebank spells it.
    pub lemma: String,
    /// Its universal tag.
    pub tag: Tag,
}

/// A sentence, cut in two ways.
#[derive(Debug, Clone, Default)]
pub struct TreebankSentence {
    /// The treebank's own words.
    pub words: Vec<TreebankWord>,
    /// The same, but "dont" and "cannot", which have no apostrophe to split at, stay whole and take
    /// the annotation of their first part.
    pub(super) lexed: Vec<TreebankWord>,
}

/// Reads the sentences of a CoNLL-U file.
pub fn parse_treebank(text: &str) -> Result<Vec<TreebankSentence>, TrainError> {
    let mut sentences = Vec::new();
    let mut sentence = TreebankSentence::default();
    // A contraction that stays whole, with the numbers of its first and last parts.
    let mut whole = None;
    for (index, line) in text.lines().chain([""]).enumerate() {
        let malformed = || TrainError::Malformed(index + 1, line.to_owned());
        if line.is_empty() && !sentence.words.is_empty() {
            sentences.push(std::mem::take(&mut sentence));
        }
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let [id, form, lemma, tag, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(malformed());
        };
        if let Some((first, last)) = id.split_once('-') {
            whole = form.chars().all(char::is_alphabetic).then_some((form, first, last));
        } else if !id.contains('.') {
            let tag = Tag::from_name(tag).ok_or_else(malformed)?;
            let word = |form: &str| TreebankWord { form: form.into(), lemma: lemma.into(), tag };
            sentence.words.push(word(form));
            match whole {
                None => sentence.lexed.push(word(form)),
                Some((form, first, _)) if id == first => sentence.lexed.push(word(form)),
                Some((_, _, last)) if id == last => whole = None,
                Some(_) => {}
            }
        }
    }
    Ok(sentences)
}

pub(super) fn normalised(word: &str) -> String {
    let mut form = String::new();
    push_normalised(word, &mut form);
    form
}

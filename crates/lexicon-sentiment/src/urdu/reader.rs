//! Finds the listed words of an Urdu post.

use std::ops::Range;

use topicmood_textprep::{Language, Phrases, Token, TokenKind, Tokens, stem_urdu};

use super::rules::{self, Entry, Found, Item};
use crate::list_file::built_in;
use crate::post::{self, lexed};
use crate::{WordList, variants};

/// Shorter stems are shared by unrelated words.
const SHORTEST_STEM: usize = 2;
/// How many tokens before an outcome, and after it, may name its test, case or illness.
const CLINICAL_WINDOW: (usize, usize) = (8, 4);
/// The negator that is often typed with no space before it.
const RUN_ON: &str = "نہیں";

#[derive(Debug, Clone)]
pub(super) struct Reader<Value> {
    list: WordList<Entry<Value>>,
    stems: Phrases<Stem<Value>>,
    /// The stems of words for tests, cases and illnesses.
    clinical: Phrases<()>,
}

#[derive(Debug, Clone, Copy)]
struct Stem<Value> {
    value: Option<Value>,
    /// Only a word in `ا` or `ہ` has a form in `ے`: `جائزے` is not from `جائز`.
    has_vowel_ending: bool,
}

impl<Value: Copy + PartialEq> Reader<Value> {
    /// An entry with no value only hides the words inside it.
    pub(super) fn new<'a>(entries: impl Iterator<Item = (&'a str, Option<Value>)>) -> Self {
        let (list, stems, clinical) = Default::default();
        let mut reader = Self { list, stems, clinical };
        entries.for_each(|(entry, value)| reader.insert(entry, value, false));
        for (phrase, name) in built_in(include_str!("../../data/urdu/modifiers.tsv")) {
            if name == "clinical" {
                reader.clinical.insert(lexed(phrase).forms_from(0).map(stem_urdu), ());
                continue;
            }
            reader.list.update(phrase, |known| {
                let Entry { value, role } = known.unwrap_or(Entry::plain(None));
                Entry { value, role: role.with(name) }
            });
        }
        reader
    }

    /// Each entry loses any role that it had. Its unlisted inflections follow it by their stem, and
    /// the listed ones if they had the same value.
    pub(super) fn override_with<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, Option<Value>)>,
    ) {
        for (entry, value) in entries {
            if let [word] = lexed(entry).forms_from(0).collect::<Vec<_>>()[..]
                && let Some(old) = self.value_of(word)
            {
                for form in inflections(word) {
                    if self.value_of(&form) == Some(old) {
                        self.insert(&form, value, true);
                    }
                }
            }
            self.insert(entry, value, true);
        }
    }

    fn value_of(&self, form: &str) -> Option<Value> {
        self.list.get(form)?.value
    }

    fn insert(&mut self, entry: &str, value: Option<Value>, replaces_stem: bool) {
        self.list.insert(entry, Entry::plain(value));
        if entry.trim().contains(' ') {
            return;
        }
        let tokens = lexed(entry);
        let word = tokens.get(0).filter(|_| tokens.len() == 1);
        let has_vowel_ending = word.as_ref().is_some_and(|word| word.form.ends_with(['ا', 'ہ']));
        let stem = word
            .map(|word| stem_urdu(word.form))
            .filter(|stem| stem.chars().count() >= SHORTEST_STEM);
        if let Some(slot) = self.stems.slot(stem).filter(|slot| replaces_stem || slot.is_none()) {
            *slot = Some(Stem { value, has_vowel_ending });
        }
    }

    /// `None` if the post is not Urdu. `english` gives the value of an English word, by its span.
    pub(super) fn read(
        &self,
        text: &str,
        tokens: &Tokens,
        english: impl Fn(&Range<usize>) -> Option<Value>,
    ) -> Option<Vec<Found<Value>>> {
        (tokens.language() == Some(Language::Urdu))
            .then(|| rules::apply(&self.items(text, tokens, english)))
    }

    fn items(
        &self,
        text: &str,
        tokens: &Tokens,
        english: impl Fn(&Range<usize>) -> Option<Value>,
    ) -> Vec<Item<Value>> {
        let may_be_stretched = has_stretch(text);
        let needs_reading = |token: &Token| {
            (token.kind != TokenKind::Word)
                | may_be_inflected(token.form)
                | is_latin(token.form)
                | may_be_stretched
        };
        let (mut items, mut clause, mut read_to) = (Vec::with_capacity(16), 0, 0);
        for found in self.list.matches(text, tokens, needs_reading) {
            let Token { kind, form, .. } = found.first;
            let is_face = post::is_face(kind);
            let gap = text.as_bytes().get(read_to..found.span.start).unwrap_or_default();
            let is_stop = kind == TokenKind::Punctuation && !form.starts_with(['"', '\'', '-']);
            clause += usize::from(is_face || is_stop || gap.contains(&b'\n'));
            read_to = found.span.end;
            let is_word = matches!(kind, TokenKind::Word | TokenKind::Hashtag);
            let (mut entry, mut run_on) = (found.value.copied(), None);
            if is_word && is_latin(form) && found.tokens.len() == 1 {
                if let Some(value) = english(&found.span) {
                    entry.get_or_insert(Entry::plain(None)).value = Some(value);
                }
            } else if is_face && entry.is_none() {
                entry = variants::face(&self.list, &found.first).copied();
            } else if is_word && entry.is_none() {
                // `انہیں` and `جنہیں` are pronouns.
                let word = form.strip_suffix(RUN_ON).filter(|word| word.chars().nth(1).is_some());
                run_on = word.and_then(|_| self.list.get(RUN_ON)).copied();
                entry = (word.and_then(|word| self.list.get(word)).copied())
                    .or_else(|| self.variant(word.unwrap_or(form), may_be_stretched));
            }
            for mut entry in [entry, run_on].into_iter().flatten() {
                if entry.role.is_outcome && self.is_clinical(tokens, found.tokens.start, &items) {
                    entry.value = None;
                }
                let (span, tokens) = (found.span.clone(), found.tokens.clone());
                items.push(Item { entry, span, tokens, clause });
                clause += usize::from(is_face || entry.role.parts_clauses());
            }
        }
        items
    }

    /// The entry of an unlisted word that is stretched or inflected.
    fn variant(&self, form: &str, may_be_stretched: bool) -> Option<Entry<Value>> {
        if may_be_stretched && has_stretch(form) {
            return variants::unstretched(&self.list, form).copied();
        }
        let stem = self.stems.get(stem_urdu(Some(form).filter(|form| may_be_inflected(form))?))?;
        (stem.has_vowel_ending || !form.ends_with('ے')).then_some(Entry::plain(stem.value))
    }

    /// Whether the outcome at this token is a finding. That has no degrees: `بہت مثبت` is an opinion.
    fn is_clinical(&self, tokens: &Tokens, at: usize, earlier: &[Item<Value>]) -> bool {
        let is_graded = (earlier.last())
            .is_some_and(|item| item.tokens.end == at && item.entry.role.intensifies.is_some());
        let start = at.saturating_sub(CLINICAL_WINDOW.0);
        let mut near = tokens.forms_from(start).take(at - start + 1 + CLINICAL_WINDOW.1);
        !is_graded && near.any(|form| self.clinical.get(stem_urdu(form)).is_some())
    }
}

/// The forms of number and case that a word may have, and the feminine of a masculine.
fn inflections(word: &str) -> impl Iterator<Item = String> {
    let base = word.strip_suffix(['ا', 'ہ']).into_iter();
    let changed = base.flat_map(|base| ["ا", "ی", "ے", "وں"].map(|ending| [base, ending].concat()));
    changed.chain(["وں", "یں", "اں", "ؤں", "ئیں"].map(|ending| [word, ending].concat()))
}

fn is_latin(form: &str) -> bool {
    form.as_bytes().first().is_some_and(u8::is_ascii)
}

/// With no branch for the processor to guess.
fn may_be_inflected(form: &str) -> bool {
    let last = form.as_bytes().last_chunk::<2>().unwrap_or(&[0; 2]);
    (last == "ں".as_bytes()) | (last == "ے".as_bytes())
}

/// Whether the second byte of an Urdu letter comes in three letters in a row.
fn has_stretch(text: &str) -> bool {
    let from = |offset| text.as_bytes().get(offset..).unwrap_or_default();
    // With no early exit, the compiler tests many bytes at once.
    let triples = from(0).iter().zip(from(2)).zip(from(4));
    triples.fold(false, |any, ((a, b), c)| any | (a == b) & (b == c) & (a & 0xC0 == 0x80))
}

//! Finds the listed words of an Urdu post, and what the words around them do to them.

use std::ops::Range;

use topicmood_textprep::{Language, Phrases, Token, TokenKind, Tokens, stem_urdu};

use crate::list_file::built_in;
use crate::post::{self, lexed};
use crate::{WordList, variants};

const BOOSTER: f32 = 1.3;
const DAMPENER: f32 = 0.6;
const BEFORE_CONTRAST: f64 = 0.5;
const AFTER_CONTRAST: f64 = 1.5;
/// How many words may lie between a word and the negator after it: `اچھا کام بالکل نہیں`.
const NEGATOR_GAP: usize = 2;
/// The same between an intensifier and its word.
const INTENSIFIER_GAP: usize = 1;
/// Shorter stems are shared by unrelated words.
const SHORTEST_STEM: usize = 2;

#[derive(Debug, Clone)]
pub(super) struct Reader<Value> {
    list: WordList<Entry<Value>>,
    stems: Phrases<Stem<Value>>,
}

#[derive(Debug, Clone, Copy)]
struct Stem<Value> {
    value: Option<Value>,
    /// Only a word in `ا` or `ہ` has a form in `ے`: `جائزے` is not from `جائز`.
    has_vowel_ending: bool,
}

#[derive(Debug, Clone, Copy)]
struct Entry<Value> {
    value: Option<Value>,
    role: Role,
}

#[derive(Debug, Clone, Copy, Default)]
struct Role {
    /// What it multiplies the next listed word by.
    intensifies: Option<f32>,
    negates_previous: bool,
    negates_next: bool,
    contrasts: bool,
    ends_clause: bool,
}

/// A listed word, phrase or face.
#[derive(Debug)]
pub(super) struct Found<Value> {
    pub(super) value: Value,
    pub(super) span: Range<usize>,
    pub(super) emphasis: f64,
    pub(super) is_negated: bool,
}

/// A stretch of the post that has a value or a role.
struct Item<Value> {
    entry: Entry<Value>,
    span: Range<usize>,
    tokens: Range<usize>,
    clause: usize,
}

impl<Value: Copy> Reader<Value> {
    /// An entry with no value only hides the words inside it.
    pub(super) fn new<'a>(entries: impl Iterator<Item = (&'a str, Option<Value>)>) -> Self {
        let mut reader = Self { list: WordList::default(), stems: Phrases::default() };
        entries.for_each(|(entry, value)| reader.insert(entry, value, false));
        for (phrase, name) in built_in(include_str!("../../data/urdu/modifiers.tsv")) {
            reader.list.update(phrase, |known| {
                let Entry { value, role } =
                    known.unwrap_or(Entry { value: None, role: Role::default() });
                Entry { value, role: role.with(name) }
            });
        }
        reader
    }

    /// Each entry loses any role that it had, and its inflections follow it.
    pub(super) fn override_with<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, Option<Value>)>,
    ) {
        entries.for_each(|(entry, value)| self.insert(entry, value, true));
    }

    fn insert(&mut self, entry: &str, value: Option<Value>, replaces_stem: bool) {
        self.list.insert(entry, Entry { value, role: Role::default() });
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

    /// `None` if the post is not Urdu.
    pub(super) fn read(&self, text: &str, tokens: &Tokens) -> Option<Vec<Found<Value>>> {
        (tokens.language() == Some(Language::Urdu)).then(|| apply_rules(&self.items(text, tokens)))
    }

    fn items(&self, text: &str, tokens: &Tokens) -> Vec<Item<Value>> {
        let needs_reading =
            |token: &Token| (token.kind != TokenKind::Word) | may_be_inflected(token.form);
        let (mut items, mut clause, mut read_to) = (Vec::with_capacity(16), 0, 0);
        for found in self.list.matches(text, tokens, needs_reading) {
            let Token { kind, form, .. } = found.first;
            let is_face = post::is_face(kind);
            let gap = text.as_bytes().get(read_to..found.span.start).unwrap_or_default();
            let is_stop = kind == TokenKind::Punctuation && !form.starts_with(['"', '\'', '-']);
            clause += usize::from(is_face || is_stop || gap.contains(&b'\n'));
            read_to = found.span.end;
            let entry = found.value.copied().or_else(|| match kind {
                _ if is_face => variants::face(&self.list, &found.first).copied(),
                TokenKind::Word | TokenKind::Hashtag if may_be_inflected(form) => {
                    let stem = self.stems.get(stem_urdu(form))?;
                    (stem.has_vowel_ending || !form.ends_with('ے'))
                        .then_some(Entry { value: stem.value, role: Role::default() })
                }
                _ => None,
            });
            if let Some(entry) = entry {
                items.push(Item { entry, span: found.span, tokens: found.tokens, clause });
                clause += usize::from(is_face || entry.role.ends_clause || entry.role.contrasts);
            }
        }
        items
    }
}

/// With no branch for the processor to guess.
fn may_be_inflected(form: &str) -> bool {
    let last = form.as_bytes().last_chunk::<2>().unwrap_or(&[0; 2]);
    (last == "ں".as_bytes()) | (last == "ے".as_bytes())
}

impl Role {
    fn negates(self) -> bool {
        self.negates_previous || self.negates_next
    }

    fn with(self, name: &str) -> Self {
        match name {
            "booster" => Self { intensifies: Some(BOOSTER), ..self },
            "dampener" => Self { intensifies: Some(DAMPENER), ..self },
            "negator-after" => Self { negates_previous: true, ..self },
            "negator-before" => Self { negates_next: true, ..self },
            "contrast" => Self { contrasts: true, ..self },
            "clause-end" => Self { ends_clause: true, ..self },
            // `not-negator` has done its work by hiding the negator inside it.
            _ => self,
        }
    }
}

fn apply_rules<Value: Copy>(items: &[Item<Value>]) -> Vec<Found<Value>> {
    let mut found: Vec<Found<Value>> = Vec::new();
    // The word that a negator would reverse, and what awaits the next word.
    let mut previous: Option<&Item<Value>> = None;
    let (mut emphasis, mut is_negated, mut contrast) = (1.0, false, None);
    for (at, item) in items.iter().enumerate() {
        let Entry { value, role } = item.entry;
        let reaches = |from: &Item<Value>, to: &Item<Value>, gap| {
            from.clause == to.clause && to.tokens.start - from.tokens.end <= gap
        };
        let has_target = |gap| {
            let is_target = |next: &Item<Value>| {
                let Entry { value, role } = next.entry;
                (value.is_some() && !role.negates()) || role.intensifies.is_some()
            };
            items.get(at + 1).is_some_and(|next| reaches(item, next, gap) && is_target(next))
        };
        // A word such as `شدید` has a value only where it has nothing to intensify.
        if let Some(factor) = role.intensifies.filter(|_| has_target(INTENSIFIER_GAP)) {
            emphasis = f64::from(factor);
            continue;
        }
        if role.negates_next && has_target(0) {
            is_negated = true;
            continue;
        }
        let negates =
            |word: &mut &Item<Value>| role.negates_previous && reaches(word, item, NEGATOR_GAP);
        if let Some((_, word)) = previous.take_if(negates).zip(found.last_mut()) {
            word.is_negated = true;
        } else if role.contrasts {
            contrast = contrast.or(Some(found.len()));
        } else if let Some(value) = value {
            found.push(Found { value, span: item.span.clone(), emphasis, is_negated });
            previous = Some(item).filter(|_| !role.negates());
        }
        (emphasis, is_negated) = (1.0, false);
    }
    if let Some(contrast) = contrast {
        for (at, word) in found.iter_mut().enumerate() {
            word.emphasis *= if at < contrast { BEFORE_CONTRAST } else { AFTER_CONTRAST };
        }
    }
    found
}

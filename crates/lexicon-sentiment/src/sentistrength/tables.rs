//! What SentiStrength knows about words.

use topicmood_textprep::Phrases;

use crate::WordList;
use crate::post::lexed;
use crate::prefixes::Prefixes;

pub(super) const STRONGEST: i8 = 5;

/// The word lists of [`SentiStrength`](crate::SentiStrength): [`derived`](Self::derived) from the open
/// lists, or [`read`](Self::read) from a folder of the original's.
#[derive(Debug, Clone)]
pub struct SentiStrengthTables {
    pub(super) terms: WordList<Term>,
    pub(super) stems: Prefixes<i8>,
    /// Correctly spelled words, if the tables have them.
    pub(super) dictionary: Option<Phrases<()>>,
    pub(super) is_derived: bool,
}

/// A word, idiom or emoticon.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Term {
    /// From -5 to 5. From -1 to 1 it has no sentiment.
    pub(super) strength: i8,
    /// `Some(0)` is a booster that adds nothing, but lets a negator reach past it.
    pub(super) boost: Option<i8>,
    pub(super) negates: bool,
    pub(super) asks: bool,
    pub(super) is_emoticon: bool,
    /// Whether it is as positive as it is negative, which only `miss` is.
    pub(super) is_bittersweet: bool,
}

impl SentiStrengthTables {
    pub(super) fn empty() -> Self {
        Self {
            terms: WordList::default(),
            stems: Prefixes::default(),
            dictionary: None,
            is_derived: false,
        }
    }

    pub(super) fn credit(&self) -> &'static str {
        if self.is_derived { "" } else { " (own tables)" }
    }

    pub(super) fn change(&mut self, entry: &str, change: impl Fn(&mut Term)) {
        self.terms.update(entry, |known| {
            let mut term = known.unwrap_or_default();
            change(&mut term);
            term
        });
    }

    /// Gives a word, a stem or an idiom its strength and no other role.
    pub(super) fn replace(&mut self, entry: &str, strength: i8) {
        let stem = entry
            .strip_suffix('*')
            .map(lexed)
            .filter(|stem| stem.len() == 1 && entry.starts_with(char::is_alphabetic));
        match stem.as_ref().and_then(|stem| stem.get(0)) {
            Some(stem) => self.stems.insert(stem.form, strength),
            // The star of `broken-hearted*` goes: only single words have stems.
            None if entry.contains(char::is_alphabetic) => {
                self.terms
                    .insert(entry.trim_end_matches('*'), Term { strength, ..Term::default() });
            }
            None => {
                self.terms.insert(entry, Term { strength, is_emoticon: true, ..Term::default() })
            }
        }
    }

    /// The papers give every emoticon the same strength.
    pub(super) fn add_emoticon(&mut self, emoticon: &str, sign: i8) {
        self.terms
            .insert(emoticon, Term { strength: 2 * sign, is_emoticon: true, ..Term::default() });
    }

    pub(super) fn add_miss(&mut self) {
        self.terms.insert("miss", Term { strength: -2, is_bittersweet: true, ..Term::default() });
    }

    /// An exact entry beats a stem, and a longer stem a shorter one.
    pub(super) fn word(&self, form: &str) -> Option<Term> {
        self.terms.get(form).copied().or_else(|| self.by_stem(form))
    }

    #[inline]
    pub(super) fn by_stem(&self, form: &str) -> Option<Term> {
        self.stems.longest(form).map(|&strength| Term { strength, ..Term::default() })
    }
}

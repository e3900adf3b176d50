//! The rules that change a word's valence, written once for both rule sets.
//!
//! The order of the arithmetic is the original's, so that the reference rounds as it does.

use std::collections::BTreeSet;
use std::ops::Range;

use super::entry::{Cue, Entry};
use super::reference;

/// What capitals add to a word's strength.
const CAPITALS: f64 = 0.733;
/// What negation multiplies a valence by.
const NEGATION: f64 = -0.74;
/// What `never so` multiplies it by.
const NEVER_SO: f64 = 1.25;
/// The share of a booster that reaches one, two and three words ahead.
const BOOST_BY_DISTANCE: [f64; 3] = [1.0, 0.95, 0.9];
const BEFORE_BUT: f64 = 0.5;
const AFTER_BUT: f64 = 1.5;

/// A post as the rules see it.
#[derive(Debug)]
pub(super) struct Post<'a> {
    pub(super) words: Vec<Word<'a>>,
    /// Capitals add nothing to a post that is all capitals.
    pub(super) is_all_capitals: bool,
    pub(super) exclamation_marks: usize,
    pub(super) question_marks: usize,
}

/// A word, phrase or face.
#[derive(Debug)]
pub(super) struct Word<'a> {
    pub(super) entry: &'a Entry,
    pub(super) span: Range<usize>,
    /// How many of the words before it may change it.
    pub(super) reach: usize,
    /// Readers set this only for listed words, as no rule asks it of others.
    pub(super) is_capitals: bool,
    /// Whether its listed valence does not apply here.
    pub(super) is_muted: bool,
    /// The rules' verdict.
    pub(super) valence: f64,
}

impl<'a> Post<'a> {
    /// An empty post, with room for the words of a usual text of this length.
    pub(super) fn for_text(text: &str) -> Self {
        let words = Vec::with_capacity((text.len() / 4).min(1024));
        Self { words, is_all_capitals: true, exclamation_marks: 0, question_marks: 0 }
    }

    /// Appends a word, as it was written.
    #[inline]
    pub(super) fn push(
        &mut self,
        entry: Option<&'a Entry>,
        written: &str,
        span: Range<usize>,
        reach: usize,
    ) {
        let is_capitals = (entry.is_some() || self.is_all_capitals) && is_capitals(written);
        self.is_all_capitals &= is_capitals;
        let entry = entry.unwrap_or(&Entry::PLAIN);
        self.words.push(Word { entry, span, reach, is_capitals, is_muted: false, valence: 0.0 });
    }
}

fn is_capitals(written: &str) -> bool {
    !written.contains(char::is_lowercase) && written.contains(char::is_uppercase)
}

impl Word<'_> {
    pub(super) fn is(&self, cue: Cue) -> bool {
        self.entry.cue == Some(cue)
    }

    fn is_rated(&self) -> bool {
        self.entry.valence.is_some()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleSet {
    Reference,
    Mended,
}

impl RuleSet {
    /// Sets the valence of every word.
    pub(super) fn apply(self, post: &mut Post) {
        let mut first_but = None;
        for at in 0..post.words.len() {
            let word = &post.words[at];
            if let Some(listed) = word.entry.valence.filter(|_| !word.is_muted) {
                post.words[at].valence = self.valence(post, at, listed);
            } else if word.is(Cue::But) {
                first_but = first_but.or(Some(at));
            }
        }
        if let Some(but) = first_but {
            self.contrast(&mut post.words, but);
        }
    }

    fn valence(self, post: &Post, at: usize, listed: f64) -> f64 {
        let word = &post.words[at];
        let before = |distance: usize| (distance <= word.reach).then(|| &post.words[at - distance]);
        let follows = |distance, cue| before(distance).is_some_and(|other| other.is(cue));
        let stress = |word: &Word, valence: f64| match word.is_capitals && !post.is_all_capitals {
            false => 0.0,
            true if valence > 0.0 => CAPITALS,
            true => -CAPITALS,
        };

        let mut valence = listed;
        if follows(1, Cue::No)
            || follows(2, Cue::No)
            || (follows(3, Cue::No) && follows(1, Cue::Or))
        {
            valence *= NEGATION;
        } else if word.is(Cue::No) && self.no_negates(&post.words[at + 1..]) {
            match self {
                // The original goes on, and so can push the zero either way.
                Self::Reference => valence = 0.0,
                Self::Mended => return 0.0,
            }
        }
        valence += stress(word, valence);

        for (distance, share) in (1..).zip(BOOST_BY_DISTANCE) {
            let Some(other) = before(distance).filter(|other| !other.is_rated()) else { continue };
            let boost = other.entry.boost;
            if boost != 0.0 {
                valence +=
                    (if valence < 0.0 { -boost } else { boost } + stress(other, valence)) * share;
            }
            let is_between = |cue| (1..distance).any(|nearer| follows(nearer, cue));
            // A slip in the original's brackets: any `so` or `this` counts as `never so`.
            let is_slip = self == Self::Reference && distance == 3 && follows(1, Cue::So);
            if (other.is(Cue::Never) && is_between(Cue::So)) || is_slip {
                valence *= NEVER_SO;
            } else if other.entry.negates && !(other.is(Cue::Without) && is_between(Cue::Doubt)) {
                valence *= NEGATION;
            }
            if self == Self::Reference && distance == 3 {
                valence = reference::with_idioms(&post.words, at, valence);
            }
        }

        if follows(1, Cue::Least) && !follows(2, Cue::At) {
            valence *= NEGATION;
        }
        valence
    }

    /// Whether `no` negates one of the words after it, and so has no valence of its own.
    fn no_negates(self, after: &[Word]) -> bool {
        let window = if self == Self::Reference { 1 } else { 2 };
        (1..=window).zip(after).any(|(distance, word)| word.reach >= distance && word.is_rated())
    }

    /// Weakens what comes before the first `but`, and strengthens what comes after it.
    fn contrast(self, words: &mut [Word], but: usize) {
        let weight = |at| if at < but { BEFORE_BUT } else { AFTER_BUT };
        let mut places_by_value = BTreeSet::new();
        for at in 0..words.len() {
            let valence = words[at].valence;
            if valence == 0.0 {
                continue;
            }
            // The original weighs the first word that has this valence by now, which may be another.
            let mut place = at;
            if self == Self::Reference {
                let value = valence.to_bits();
                if let Some(&earlier) = places_by_value.range((value, 0)..(value, at)).next() {
                    places_by_value.remove(&earlier);
                    places_by_value.insert((value, at));
                    place = earlier.1;
                }
                places_by_value.insert(((valence * weight(place)).to_bits(), place));
            }
            words[place].valence *= weight(place);
        }
    }
}

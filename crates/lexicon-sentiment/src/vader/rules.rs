//! The rules that change a word's valence, written once for both rule sets.
//!
//! The order of the arithmetic is the original's, so that the reference rounds as it does.

use std::collections::BTreeSet;

use super::entry::Cue;
use super::post::{Post, Word};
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
        let near = post.before(at, 3);
        // Most words stand apart, where no rule but the reference's for idioms can reach them.
        if self == Self::Mended && near.is_empty() && !word.is_capitals && !word.is(Cue::No) {
            return listed;
        }
        let mut nearest = [None; 3];
        for other in near.iter().filter(|other| other.clause == word.clause) {
            nearest[word.position - other.position - 1] = Some(other);
        }
        let before = |distance: usize| nearest[distance - 1];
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
        } else if word.is(Cue::No) && self.no_negates(post, at) {
            match self {
                // The original goes on, and so can push the zero either way.
                Self::Reference => valence = 0.0,
                Self::Mended => return 0.0,
            }
        }
        valence += stress(word, valence);

        // The original looks for idioms only where the third word back exists and has no rating.
        let has_room =
            self == Self::Reference && word.position >= 3 && !before(3).is_some_and(Word::is_rated);
        // A slip in its brackets: there, any `so` or `this` counts as `never so`.
        let is_slip = has_room && follows(1, Cue::So);

        for (distance, share) in (1..).zip(BOOST_BY_DISTANCE) {
            let modifier = before(distance).filter(|other| !other.is_rated());
            if let Some(booster) = modifier.filter(|other| other.entry.boost != 0.0) {
                let boost = if valence < 0.0 { -booster.entry.boost } else { booster.entry.boost };
                valence += (boost + stress(booster, valence)) * share;
            }
            let is_pair = |first, second| {
                follows(distance, first) && (1..distance).any(|nearer| follows(nearer, second))
            };
            if is_pair(Cue::Never, Cue::So) || (distance == 3 && is_slip) {
                valence *= NEVER_SO;
            } else if modifier.is_some_and(|other| other.entry.negates)
                && !is_pair(Cue::Without, Cue::Doubt)
            {
                valence *= NEGATION;
            }
        }
        if has_room {
            valence = reference::with_idioms(post, at, valence);
        }
        if follows(1, Cue::Least) && !follows(2, Cue::At) {
            valence *= NEGATION;
        }
        valence
    }

    /// Whether `no` negates one of the words after it, and so has no valence of its own.
    fn no_negates(self, post: &Post, at: usize) -> bool {
        let window = if self == Self::Reference { 1 } else { 2 };
        post.after(at, window)
            .iter()
            .any(|word| word.clause == post.words[at].clause && word.is_rated())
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

//! The clinical sense of `positive` and `negative`, which is a finding and not a feeling.

use super::entry::Cue;
use super::post::{Post, Word};

/// How many words may lie between an outcome and the test before it: `the test that they took at
/// the clinic last week was negative`.
const LONG_WINDOW: usize = 12;
/// The same for an illness, and for a test after the outcome.
const SHORT_WINDOW: usize = 4;

/// Mutes outcomes of tests, the illness that a test rules out, and the `no` of `no symptoms`.
pub(super) fn mute_clinical_senses(post: &mut Post) {
    for at in 0..post.words.len() {
        let word = &post.words[at];
        if word.is(Cue::No) {
            let is_denied = |other: &Word| {
                other.clause == word.clause && (other.is(Cue::Illness) || other.is(Cue::Subject))
            };
            post.words[at].is_muted = post.after(at, 3).iter().any(is_denied);
        } else if word.is(Cue::Outcome) && is_clinical(post, at) {
            if word.entry.valence.is_some_and(|valence| valence < 0.0) {
                let near = at - post.before(at, LONG_WINDOW).len()
                    ..=at + post.after(at, SHORT_WINDOW).len();
                post.words[near].iter_mut().for_each(|word| word.is_muted |= word.is(Cue::Illness));
            }
            post.words[at].is_muted = true;
        }
    }
}

fn is_clinical(post: &Post, at: usize) -> bool {
    let (before, after) = (|count| post.before(at, count), |count| post.after(at, count));
    let has = |words: &[Word], cue| words.iter().any(|word| word.is(cue));
    let in_clause = |word: &&Word| word.clause == post.words[at].clause;
    let (previous, next) =
        (before(1).first().filter(in_clause), after(1).first().filter(in_clause));

    if previous.is_some_and(|word| word.is(Cue::Test))
        || next.is_some_and(|word| word.is(Cue::Subject))
    {
        return true;
    }
    // A finding has no degrees, so `very positive` is an opinion.
    let is_opinion = previous.is_some_and(|word| word.is(Cue::Mood) || word.entry.boost != 0.0)
        || next.is_some_and(|word| word.is(Cue::Judged));
    !is_opinion
        && (has(before(LONG_WINDOW), Cue::Test)
            || has(after(SHORT_WINDOW), Cue::Test)
            || [Cue::Finding, Cue::Subject, Cue::Illness]
                .into_iter()
                .any(|cue| has(before(SHORT_WINDOW), cue))
            || has(after(SHORT_WINDOW), Cue::Illness))
}

//! The clinical sense of `positive` and `negative`, which is a finding and not a feeling.

use super::entry::Cue;
use super::rules::Word;

/// How many words may lie between an outcome and the test before it: `the test that they took at
/// the clinic last week was negative`.
const LONG_WINDOW: usize = 12;
/// The same for an illness, and for a test after the outcome.
const SHORT_WINDOW: usize = 4;

/// Mutes outcomes of tests, the illness that a test rules out, and the `no` of `no symptoms`.
pub(super) fn mute_clinical_senses(words: &mut [Word]) {
    for at in 0..words.len() {
        match words[at].entry.cue {
            Some(Cue::Outcome) if is_clinical(words, at) => {
                words[at].is_muted = true;
                if words[at].entry.valence.is_some_and(|valence| valence < 0.0) {
                    let near =
                        at.saturating_sub(LONG_WINDOW)..words.len().min(at + SHORT_WINDOW + 1);
                    words[near].iter_mut().for_each(|word| word.is_muted |= word.is(Cue::Illness));
                }
            }
            Some(Cue::No) => {
                let mut denied = (1..=3)
                    .zip(&words[at + 1..])
                    .filter(|(distance, word)| word.reach >= *distance);
                words[at].is_muted =
                    denied.any(|(_, word)| word.is(Cue::Illness) || word.is(Cue::Subject));
            }
            _ => {}
        }
    }
}

fn is_clinical(words: &[Word], at: usize) -> bool {
    let before = |count: usize| &words[at.saturating_sub(count)..at];
    let after = |count: usize| &words[at + 1..words.len().min(at + 1 + count)];
    let has = |words: &[Word], cue| words.iter().any(|word| word.is(cue));
    let previous = before(1).first().filter(|_| words[at].reach > 0);
    let next = after(1).first().filter(|next| next.reach > 0);

    if previous.is_some_and(|word| word.is(Cue::Test)) {
        return true;
    }
    // A finding has no degrees, so `very positive` is an opinion.
    let is_opinion = previous.is_some_and(|word| word.is(Cue::Mood) || word.entry.boost != 0.0)
        || next.is_some_and(|word| word.is(Cue::Judged));
    !is_opinion
        && (next.is_some_and(|word| word.is(Cue::Subject))
            || has(before(LONG_WINDOW), Cue::Test)
            || has(after(SHORT_WINDOW), Cue::Test)
            || [Cue::Finding, Cue::Subject, Cue::Illness]
                .into_iter()
                .any(|cue| has(before(SHORT_WINDOW), cue))
            || has(after(SHORT_WINDOW), Cue::Illness))
}

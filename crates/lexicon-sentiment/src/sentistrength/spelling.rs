//! The repair of words with repeated letters.

use super::SentiStrengthTables;
use super::tables::Term;

/// Letters that English seldom doubles inside a word, and at its end.
const SELDOM_DOUBLED: [&[u8]; 2] = [b"ahijkquvxyz", b"achijkmnpqruvwxyz"];
/// Repeats are tried both ways in at most this many places of a word.
const MOST_REPEATS: usize = 4;

/// What an unlisted word stands for, and how many letters too many it has.
#[inline]
pub(super) fn look_up(
    tables: &SentiStrengthTables,
    form: &str,
    buffer: &mut String,
) -> (Option<Term>, usize) {
    let bytes = form.as_bytes();
    let has_repeat =
        bytes.iter().zip(bytes.iter().skip(1)).fold(false, |any, (a, b)| any | (a == b));
    let repaired = if has_repeat { repair(tables, form, buffer) } else { None };
    repaired.unwrap_or_else(|| (tables.by_stem(form), 0))
}

/// `None` if the word needs no repair.
fn repair(
    tables: &SentiStrengthTables,
    form: &str,
    buffer: &mut String,
) -> Option<(Option<Term>, usize)> {
    let is_known =
        |word: &str| tables.dictionary.as_ref().is_some_and(|known| known.get(word).is_some());
    let runs = || {
        let mut end = 0;
        form.as_bytes().chunk_by(|a, b| a == b).map(move |run| {
            end += run.len();
            (run, run.len() > 1 && SELDOM_DOUBLED[usize::from(end == form.len())].contains(&run[0]))
        })
    };
    // Without a dictionary, `good` could not be told from a stretched `god`.
    let may_shrink = |&(run, is_odd): &(&[u8], bool)| {
        is_odd || run.len() > if tables.dictionary.is_some() { 1 } else { 2 }
    };
    let repeats = runs().filter(may_shrink).count().min(MOST_REPEATS);
    // `www` and `iii` are not stretched words.
    if repeats == 0
        || is_known(form)
        || runs().nth(1).is_none()
        || !form.bytes().all(|byte| byte.is_ascii_lowercase())
    {
        return None;
    }
    let spell = |mut singles: u32, buffer: &mut String| {
        buffer.clear();
        for run in runs() {
            let shrinks = may_shrink(&run);
            let length = if shrinks && singles & 1 == 1 { 1 } else { 2 };
            buffer.extend(run.0.iter().take(length).copied().map(char::from));
            singles >>= u32::from(shrinks);
        }
    };
    // Any spelling would match a stem, so whole words are tried first.
    for trusts_stems in [false, true] {
        for singles in 0..1 << repeats {
            spell(singles, buffer);
            if trusts_stems || is_known(buffer) || tables.terms.get(buffer).is_some() {
                let term = tables.word(buffer);
                if term.is_some() || !trusts_stems {
                    return Some((term, form.len() - buffer.len()));
                }
            }
        }
    }
    let stretches = runs().filter(|(run, _)| run.len() > 2);
    Some((None, stretches.map(|(run, is_odd)| run.len() - if is_odd { 1 } else { 2 }).sum()))
}

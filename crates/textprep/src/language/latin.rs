//! English, or another language in the Latin script.

use std::sync::LazyLock;

use stop_words::Language as Nltk;
use topicmood_core::Tokens;

use crate::sieve::Sieve;
use crate::word_file;
use crate::word_map::WordMap;

/// What a listed word counts for. One of two letters counts half, as it may be an abbreviation.
const FULL: i32 = 8;
/// Roman Urdu borrows English words freely, so a word that is surely its own outweighs two of them.
const ROMAN_URDU: i32 = -3;
/// How many tokens are read to see whether a post is plainly English.
const OPENING: usize = 24;

#[derive(Default)]
struct Evidence {
    /// Above zero for English words, below for foreign ones, and zero for words that both have.
    weights: WordMap<i32>,
    /// The English words that count in full.
    english: Sieve,
    foreign: Sieve,
}

static EVIDENCE: LazyLock<Evidence> = LazyLock::new(|| {
    use Nltk::{Danish, Dutch, French, German, Indonesian, Italian};
    use Nltk::{Portuguese, Romanian, Spanish, Swedish, Turkish};
    let nltk = [
        Danish, Dutch, French, German, Indonesian, Italian, Portuguese, Romanian, Spanish, Swedish,
        Turkish,
    ];
    let listed = |language| stop_words::get(language).iter().copied();
    let shared = word_file::words(include_str!("../../data/shared-words.txt"));
    let english = word_file::words(include_str!("../../data/english-words.txt"));
    let foreign = word_file::words(include_str!("../../data/foreign-words.txt"));
    let roman_urdu = word_file::words(include_str!("../../data/roman-urdu-words.txt"));

    // A word's first listing stands.
    let signed = (shared.map(|word| (word, 0)))
        .chain(roman_urdu.map(|word| (word, ROMAN_URDU)))
        .chain(english.chain(listed(Nltk::English)).map(|word| (word, 1)))
        .chain(foreign.chain(nltk.into_iter().flat_map(listed)).map(|word| (word, -1)));
    let mut evidence = Evidence::default();
    for (word, sign) in signed {
        let weight = sign * if word.len() > 2 { FULL } else { FULL / 2 };
        match *evidence.weights.get_or_insert(word, weight) {
            FULL => evidence.english.insert(word, None),
            ..0 => evidence.foreign.insert(word, None),
            _ => {}
        }
    }
    evidence
});

/// Whether English words clearly lead in the opening, which has no other script. That settles most
/// posts with no branch on any token.
pub(super) fn opens_in_plain_english(tokens: &Tokens) -> bool {
    let evidence = &*EVIDENCE;
    let (mut english, mut foreign, mut has_other_script) = (0, 0, false);
    for head in tokens.heads_from(0).take(OPENING) {
        english += usize::from(evidence.english.may_hold(head));
        foreign += usize::from(evidence.foreign.may_hold(head));
        // UTF-8 lead bytes from Greek on, but for those of punctuation and emoji.
        let lead = head as u8;
        has_other_script |= (0xCD..=0xEF).contains(&lead) & (lead != 0xE2);
    }
    english >= 2 + 2 * foreign && !has_other_script
}

pub(super) fn is_english<'a>(forms: impl Iterator<Item = &'a str>) -> bool {
    let weights = &EVIDENCE.weights;
    forms
        .map(|form| weights.get(form).copied().unwrap_or_else(|| shape_evidence(form)))
        .sum::<i32>()
        > -FULL
}

/// What the spelling of an unlisted word suggests.
#[rustfmt::skip]
fn shape_evidence(form: &str) -> i32 {
    match form.as_bytes() {
        [] | [_] | [_, _] => 0,
        [.., b'i', b'n', b'g'] | [.., b'e', b'd'] | [.., b'l' | b't' | b'r' | b'e' | b'a', b'y']
        | [.., b'\'', b's' | b't'] | [.., b's', b's'] | [.., b'f', b'u', b'l'] | [.., b'o', b'u', b's']
        | [.., b'g', b'h', b't'] | [.., b't' | b's', b'h'] | [.., b'c', b'k'] | [.., b'w']
        | [.., b't' | b'r' | b'k' | b'l' | b'd' | b'p' | b'g' | b'w' | b'y' | b'm' | b'c', b's']
        | [.., b'e', b'r' | b'n' | b's', b't'] if form.is_ascii() => FULL / 4,
        [.., b'n', b'y', b'a'] | [.., b'k', b'a', b'n'] | [.., b'm', b'e', b'n', b't', b'e']
        | [.., b'c', b'i', b'o', b'n'] | [.., b'i', b'o', b'n', b'e'] | [.., b'u', b'n', b'g'] => -FULL / 2,
        _ if !form.is_ascii() => -FULL / 2,
        [.., b'a' | b'i' | b'o' | b'u'] | [.., b'a' | b'o', b's'] => -FULL / 4,
        _ => 0,
    }
}

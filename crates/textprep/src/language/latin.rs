//! English, or another language in the Latin script.

use std::sync::LazyLock;

use hashbrown::HashMap;
use stop_words::Language as Nltk;

use crate::word_file;

/// What a listed word counts for. Words of one or two letters count half, since they are as often
/// abbreviations, and a word's shape counts half too.
const FULL: i32 = 2;
/// A lead for English that settles the matter without reading on.
const CLEAR_LEAD: i32 = 4 * FULL;

/// Above zero for English words, below for foreign ones, and zero for words that both have.
static EVIDENCE: LazyLock<HashMap<&str, i32>> = LazyLock::new(|| {
    use Nltk::{Danish, Dutch, Finnish, French, German, Hungarian, Indonesian, Italian};
    use Nltk::{Portuguese, Romanian, Spanish, Swedish, Turkish};
    let listed = |language| stop_words::get(language).iter().copied();
    let weight = |word: &str| if word.len() > 2 { FULL } else { FULL / 2 };
    let nltk = [
        Danish, Dutch, Finnish, French, German, Hungarian, Indonesian, Italian, Portuguese,
        Romanian, Spanish, Swedish, Turkish,
    ];
    let foreign = nltk
        .into_iter()
        .flat_map(listed)
        .chain(word_file::words(include_str!("../../data/foreign-words.txt")));
    let english =
        listed(Nltk::English).chain(word_file::words(include_str!("../../data/english-words.txt")));
    let shared = word_file::words(include_str!("../../data/shared-words.txt"));
    (foreign.map(|word| (word, -weight(word))))
        .chain(english.map(|word| (word, weight(word))))
        .chain(shared.map(|word| (word, 0)))
        .collect()
});

pub(super) fn is_english<'a>(forms: impl Iterator<Item = &'a str>) -> bool {
    let evidence = &*EVIDENCE;
    let (mut english, mut foreign, mut words) = (0, 0, 0);
    for form in forms {
        let weight = evidence.get(form).copied().unwrap_or_else(|| shape_evidence(form));
        english += weight.max(0);
        foreign -= weight.min(0);
        words += 1;
        if (english - foreign).abs() >= CLEAR_LEAD {
            break;
        }
    }
    // One foreign word among many is a name.
    let is_foreign =
        foreign > english && (foreign > FULL || (foreign == FULL && english == 0 && words <= 6));
    !is_foreign
}

fn shape_evidence(form: &str) -> i32 {
    const ENGLISH: [&str; 12] =
        ["ing", "ed", "ly", "'s", "ness", "ful", "less", "ght", "ous", "ship", "th", "ty"];
    const FOREIGN: [&str; 14] = [
        "nya", "kan", "lah", "mente", "cion", "dad", "ado", "ados", "ando", "zione", "ung",
        "ungen", "lich", "eux",
    ];
    let has_ending = |ending: &&str| form.len() > ending.len() + 2 && form.ends_with(ending);
    if !form.is_ascii() || FOREIGN.iter().any(has_ending) {
        -FULL / 2
    } else if ENGLISH.iter().any(has_ending) {
        FULL / 2
    } else {
        0
    }
}

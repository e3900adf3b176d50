//! The listed entry that an unlisted token is a variant of.

use topicmood_textprep::{Token, TokenKind};

use crate::WordList;

/// Stretched letters are tried both ways in at most this many places of a word.
const MOST_STRETCHES: usize = 3;

/// An emoji without its skin tone or other parts, or an emoticon without its repeats or nose.
pub(crate) fn face<'a, Value>(list: &'a WordList<Value>, face: &Token) -> Option<&'a Value> {
    let mut characters = face.form.chars();
    if face.kind == TokenKind::Emoji {
        return list.get(&face.form[..characters.next()?.len_utf8()]);
    }
    let mut marks: Vec<char> = characters.collect();
    marks.dedup();
    list.get(&marks.iter().collect::<String>()).or_else(|| {
        let eyes_and_mouth = marks.iter().filter(|mark| !"-^'>".contains(**mark));
        let plain = eyes_and_mouth.map(|&mark| if ";=".contains(mark) { ':' } else { mark });
        list.get(&plain.collect::<String>())
    })
}

/// `idiot's` as `idiot`, `goooood` as `good` and `baaad` as `bad`. `may_be_stretched` is
/// [`has_stretch`] of the whole post.
#[inline]
pub(crate) fn word<'a, Value>(
    list: &'a WordList<Value>,
    form: &str,
    may_be_stretched: bool,
) -> Option<&'a Value> {
    match form.strip_suffix("'s") {
        Some(word) => list.get(word),
        None if may_be_stretched && has_stretch(form) => unstretched(list, form),
        None => None,
    }
}

/// Whether any letter comes three times in a row.
pub(crate) fn has_stretch(text: &str) -> bool {
    let bytes = text.as_bytes();
    let from = |offset| bytes.get(offset..).unwrap_or_default().iter().map(|byte| byte | 0x20);
    // With no early exit, the compiler tests many bytes at once.
    let triples = from(0).zip(from(1)).zip(from(2));
    triples.fold(false, |any, ((a, b), c)| any | (a == b) & (b == c) & a.is_ascii_lowercase())
}

/// Tries two letters and then one for each run of three or more.
pub(crate) fn unstretched<'a, Value>(list: &'a WordList<Value>, form: &str) -> Option<&'a Value> {
    let letters: Vec<char> = form.chars().collect();
    let runs = || letters.chunk_by(|a, b| a == b);
    // `www` and `kkk` are not stretched words.
    runs().nth(1)?;
    let stretches = runs().filter(|run| run.len() > 2).count().min(MOST_STRETCHES);
    let mut word = String::new();
    (0..1_u32 << stretches).find_map(|mut singles| {
        word.clear();
        for run in runs() {
            let is_stretch = run.len() > 2;
            word.extend(run.iter().take(if is_stretch && singles & 1 == 1 { 1 } else { 2 }));
            singles >>= u32::from(is_stretch);
        }
        list.get(&word)
    })
}

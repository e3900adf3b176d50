//! English contractions and possessives.

use serde::{Deserialize, Serialize};

/// What becomes of a word with an apostrophe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contractions {
    /// It stays one term.
    Keep,
    /// `won't` gives `will` and `not`, which share a span. `'s` is dropped, because only grammar
    /// tells `is` from a possessive.
    Expand,
}

/// The word under a contraction, and the word that its ending stands for.
pub(super) fn expand(form: &str) -> Option<(&str, Option<&'static str>)> {
    let apostrophe = form.bytes().position(|byte| byte == b'\'')?;
    let (word, endings) = (&form[..apostrophe], &form[apostrophe + 1..]);
    // Of the two endings in `shouldn't've`, the first matters.
    Some(match (word, endings.split('\'').next()?) {
        ("won", "t") => ("will", Some("not")),
        ("can", "t") => ("can", Some("not")),
        ("shan", "t") => ("shall", Some("not")),
        ("ain", "t") => ("is", Some("not")),
        ("let", "s") => ("let", Some("us")),
        ("y", "all") => ("you", Some("all")),
        (_, "t") => (word.strip_suffix('n').filter(|verb| !verb.is_empty())?, Some("not")),
        (_, "re") => (word, Some("are")),
        (_, "ve") => (word, Some("have")),
        (_, "ll") => (word, Some("will")),
        (_, "d") => (word, Some("would")),
        (_, "m") => (word, Some("am")),
        (_, "s") => (word, None),
        _ => return None,
    })
}

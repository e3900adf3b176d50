//! The language of a post, from its script and its commonest words.
//!
//! Character models cost many times as much as lexing, and lose short English posts that are mostly
//! names. Here a post is English or Urdu, by its script, unless it gives evidence of being neither.

mod arabic;
mod latin;

use topicmood_core::{Language, TokenKind, Tokens};

use crate::scan::Script;

pub(crate) fn detect(text: &str, tokens: &Tokens) -> Option<Language> {
    if latin::opens_in_plain_english(tokens) {
        return Some(Language::English);
    }
    // Hashtags cross languages, so they decide only when there is nothing else.
    [TokenKind::Word, TokenKind::Hashtag].into_iter().find_map(|kind| {
        let words = tokens.iter().filter(move |token| token.kind == kind);
        let forms = words.clone().map(|word| word.form);
        let script = if text.is_ascii() {
            forms.clone().next().map(|_| Script::Latin)
        } else {
            main_script(forms.clone())
        };
        Some(match script? {
            Script::Latin if latin::is_english(forms) => Language::English,
            Script::Arabic if arabic::is_urdu(text, words) => Language::Urdu,
            _ => Language::Other,
        })
    })
}

/// Other scripts borrow Latin words far more often than the reverse, so Latin needs a clear lead.
fn main_script<'a>(forms: impl Iterator<Item = &'a str>) -> Option<Script> {
    let (mut latin, mut arabic, mut other) = (0, 0, 0);
    for form in forms {
        match form.chars().next().filter(|first| !first.is_ascii()).and_then(Script::of) {
            Some(Script::Arabic) => arabic += 3,
            // Chinese and Thai put no spaces between words, and one letter is part of a face: `(ツ)`.
            Some(Script::Other) => other += form.chars().count() - 1,
            _ => latin += 1,
        }
    }
    let scripts = [(other, Script::Other), (latin, Script::Latin), (arabic, Script::Arabic)];
    scripts
        .into_iter()
        .filter(|script| script.0 > 0)
        .max_by_key(|script| script.0)
        .map(|script| script.1)
}

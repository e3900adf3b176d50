//! Text to tokens: fold, cut, and map the cuts back to the original.

use std::ops::Range;

use topicmood_core::{TokenKind, Tokens};

use crate::{fold, language, scan};

type Entry = (TokenKind, Range<usize>, Range<usize>);

/// A post shorter than this, in characters, ends in `…` because its writer typed one. The limit on
/// tweets was 140, but published data has shorter names and links in place of the real ones.
const SHORTEST_CUT_POST: usize = 80;

/// Cuts `text` into tokens and finds its language, replacing what `tokens` held.
///
/// Spans are bytes of `text`, in order and never overlapping. Forms are in lower case, with HTML
/// entities, wrongly decoded text, decorated letters and Urdu spelling variants made plain. Time is
/// linear in the length of the text.
///
/// ```
/// use topicmood_textprep::{Language, TokenKind, Tokens, lex};
///
/// let mut tokens = Tokens::default();
/// lex("It isn’t #COVID_19 :)", &mut tokens);
/// let found: Vec<_> = tokens.iter().map(|token| (token.kind, token.form, token.span)).collect();
/// assert_eq!(found, [
///     (TokenKind::Word, "it", 0..2),
///     (TokenKind::Word, "isn't", 3..10),
///     (TokenKind::Hashtag, "covid19", 11..20),
///     (TokenKind::Emoticon, ":)", 21..23),
/// ]);
/// assert_eq!(tokens.language(), Some(Language::English));
/// ```
pub fn lex(text: &str, tokens: &mut Tokens) {
    cut(text, tokens);
    let language = language::detect(text, tokens);
    tokens.set_language(language);
}

/// [`lex`] into a new buffer. For many posts, refill one.
pub fn lexed(text: &str) -> Tokens {
    let mut tokens = Tokens::default();
    lex(text, &mut tokens);
    tokens
}

/// [`lex`] without the language, for the entries of word lists.
pub(crate) fn cut(text: &str, tokens: &mut Tokens) {
    tokens.refill(|forms, entries| {
        let alignment = fold::fold(text, forms);
        entries.reserve((forms.len() / 4).min(1024));
        let mut joined = 0..0;
        scan::scan(forms, |cut| {
            if cut.has_joiner {
                joined =
                    if joined.is_empty() { entries.len() } else { joined.start }..entries.len() + 1;
            }
            entries.push((cut.kind, cut.start..cut.end, cut.form_start..cut.end));
        });
        mark_cut_word(forms, entries);
        remove_joiners(forms, &mut entries[joined]);
        if !alignment.is_identity() {
            let mut original = alignment.cursor(text);
            for (_, span, _) in entries {
                *span = original(span.start)..original(span.end);
            }
        }
    });
}

/// Gives `covid-19` and `covid_19` the form `covid19`, written after the folded text.
fn remove_joiners(forms: &mut String, entries: &mut [Entry]) {
    let is_joiner = |byte| byte == b'-' || byte == b'_';
    for (kind, _, form) in entries {
        let is_word = matches!(kind, TokenKind::Word | TokenKind::CutWord | TokenKind::Hashtag);
        let word = &forms[form.clone()];
        if is_word
            && let Some(first) = word.bytes().position(is_joiner)
            && let Some(last) = word.bytes().rposition(is_joiner)
        {
            let start = forms.len();
            forms.extend_from_within(form.start..form.start + first);
            forms.extend_from_within(form.start + last + 1..form.end);
            *form = start..forms.len();
        }
    }
}

/// Marks the word that touches the ellipsis of a shortened post. Only links, and the hashtags that
/// feeds add after them, may follow. Three dots are taken for an ellipsis only before a link.
fn mark_cut_word(folded: &str, entries: &mut [Entry]) {
    let is_appended = |entry: &&Entry| matches!(entry.0, TokenKind::Link | TokenKind::Hashtag);
    let appended = entries.iter().rev().take_while(is_appended).count();
    let (body, appendix) = entries.split_at_mut(entries.len() - appended);
    let [.., word, (_, ellipsis, _)] = body else { return };
    let is_ellipsis = match &folded[ellipsis.clone()] {
        "…" => appendix.first().is_none_or(|next| next.0 == TokenKind::Link),
        "..." => appendix.first().is_some_and(|next| next.0 == TokenKind::Link),
        _ => false,
    };
    if is_ellipsis
        && word.1.end == ellipsis.start
        && matches!(word.0, TokenKind::Word | TokenKind::Hashtag)
        && (folded.starts_with("rt @") || folded.chars().count() >= SHORTEST_CUT_POST)
    {
        word.0 = TokenKind::CutWord;
    }
}

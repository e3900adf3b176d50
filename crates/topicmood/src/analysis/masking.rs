//! Finds what points to a person: handles, e-mail addresses, phone numbers, and links, which often
//! hold a handle.

use std::borrow::Cow;

use topicmood_core::{Token, TokenKind, Tokens};

/// What to show in place of the start of `tokens`, and how many of them it stands for.
pub(super) fn mask(tokens: &[Token<'_>]) -> Option<(&'static str, usize)> {
    let token = tokens.first()?;
    Some(match (token.kind, phone_length(tokens), handle_length(tokens)) {
        (_, length @ 1.., _) => ("[phone]", length),
        (_, _, length @ 1..) => (HANDLE, length),
        (TokenKind::Link, ..) if token.form.contains('@') && !token.form.contains('/') => {
            ("[e-mail]", 1)
        }
        (TokenKind::Link, ..) => ("[link]", 1),
        _ if holds_phone_number(token) => ("[phone]", 1),
        _ => return None,
    })
}

const HANDLE: &str = "@user";

/// The same tokens, but that words which are parts of a handle, or hold a phone number, count as
/// mentions. No topic, name or cloud can then have them.
pub(crate) fn without_people(tokens: &Tokens) -> Cow<'_, Tokens> {
    let mut mention_end = None;
    let may_be_personal = |token: Token<'_>| {
        let runs_on = mention_end == Some(token.span.start) && token.form.starts_with(['.', '\\']);
        mention_end = (token.kind == TokenKind::Mention).then_some(token.span.end);
        runs_on || token.form == "@" || holds_phone_number(&token)
    };
    if !tokens.iter().any(may_be_personal) {
        return Cow::Borrowed(tokens);
    }
    let all: Vec<Token<'_>> = tokens.iter().collect();
    let (mut masked, mut handle_end) = (Tokens::default(), 0);
    for (index, token) in all.iter().enumerate() {
        if index >= handle_end {
            handle_end = index + handle_length(&all[index..]);
        }
        let is_personal = index < handle_end || holds_phone_number(token);
        masked.push(
            if is_personal { TokenKind::Mention } else { token.kind },
            token.span.clone(),
            token.form,
        );
    }
    masked.set_language(tokens.language());
    Cow::Owned(masked)
}

/// Whether a word has a phone number's worth of digits run into it.
fn holds_phone_number(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Word | TokenKind::Hashtag | TokenKind::CutWord)
        && token.form.len() > 7
        && has_long_number(token.form)
}

fn has_long_number(form: &str) -> bool {
    form.as_bytes().split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() >= 7)
}

/// The tokens of the handle that starts here. The lexer knows only Twitter's: others have further
/// letters, or run on over dots and Markdown's `\_`.
fn handle_length(tokens: &[Token<'_>]) -> usize {
    let is_name = |token: &Token<'_>| matches!(token.kind, TokenKind::Word | TokenKind::Number);
    let is_person = |token: &Token<'_>| {
        token.kind == TokenKind::Mention && !token.form.trim_start_matches('/').starts_with("r/")
    };
    let are_joined = |pair: &[Token<'_>]| pair[0].span.end == pair[1].span.start;
    let start = match tokens {
        [first, ..] if is_person(first) => 1,
        [at, name, ..] if at.form == "@" && name.kind == TokenKind::Word && are_joined(tokens) => 2,
        // An address whose first part is unusual, such as `o'brien@example.org`.
        [name, host, dot, _, ..]
            if is_name(name)
                && is_person(host)
                && dot.form == "."
                && tokens[..4].windows(2).all(are_joined) =>
        {
            2
        }
        _ => return 0,
    };
    let goes_on = |pair: &&[Token<'_>]| {
        are_joined(pair) && (is_name(&pair[1]) || matches!(pair[1].form, "." | "_" | "\\" | "\\_"))
    };
    let rest =
        &tokens[start..][..tokens[start - 1..].windows(2).take(64).take_while(goes_on).count()];
    start
        + rest
            .iter()
            .rposition(|token| is_name(token) || token.form == "_")
            .map_or(0, |last| last + 1)
}

/// The tokens of the phone number that starts here. Counts, years and dates in a row are none.
fn phone_length(tokens: &[Token<'_>]) -> usize {
    let is_number = |token: &Token<'_>| {
        token.kind == TokenKind::Number
            && (!token.form.contains([',', ':']) || has_long_number(token.form))
    };
    let is_part = |token: &&Token<'_>| {
        is_number(token) || matches!(token.form, "+" | "(" | ")" | "-" | "." | "/")
    };
    if !(is_number(&tokens[0]) || matches!(tokens[0].form, "+" | "(")) {
        return 0;
    }
    let longest = tokens.iter().take(24).take_while(is_part).count();
    let is_phone = |&length: &usize| {
        let groups = tokens[..length]
            .iter()
            .flat_map(|token| token.form.split(|mark: char| !mark.is_ascii_digit()));
        is_number(&tokens[length - 1])
            && are_phone_numbers(
                &groups.filter(|group| !group.is_empty()).collect::<Vec<_>>(),
                tokens[0].form == "+",
                MOST_IN_A_ROW,
            )
    };
    (1..=longest).rev().find(is_phone).unwrap_or(0)
}

/// An appeal for blood or oxygen lists several numbers, with only a space, comma or slash between.
const MOST_IN_A_ROW: usize = 5;

fn are_phone_numbers(groups: &[&str], has_plus: bool, most: usize) -> bool {
    most > 0
        && (1..=groups.len().min(15)).any(|count| {
            let (first, rest) = groups.split_at(count);
            is_phone_number(first, has_plus)
                && (rest.is_empty() || are_phone_numbers(rest, false, most - 1))
        })
}

fn is_phone_number(groups: &[&str], has_plus: bool) -> bool {
    let lengths: Vec<usize> = groups.iter().map(|group| group.len()).collect();
    let is_whole = (9..=15).contains(&lengths.iter().sum::<usize>());
    let is_round = |zeros| groups.iter().all(|group| group.ends_with(zeros));
    match lengths[..] {
        _ if has_plus => is_whole,
        [1 | 2, 1 | 2, 4, ..] => false,
        [(2..), ..] if groups[0].starts_with('0') => is_whole,
        [3, 4] => !is_round("0"),
        [3, 3, 4] | [1, 3, 3, 4] => true,
        [_] | [5, 5] | [3 | 4, 7] => is_whole && !is_round("000"),
        _ => false,
    }
}

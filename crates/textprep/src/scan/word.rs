//! Words and numbers.

use topicmood_core::TokenKind;
use unicode_normalization::char::is_combining_mark;

use super::{Cut, bytes_end, is_emoji};

/// A family of letters. A word never spans two, because Urdu is often typed with no space before an
/// English word or a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    Latin,
    Arabic,
    Other,
}

impl Script {
    /// The script of a letter, or `None` for any other character.
    pub(crate) fn of(found: char) -> Option<Self> {
        match found {
            '\0'..='\x7F' => found.is_ascii_alphabetic().then_some(Self::Latin),
            '\u{620}'..='\u{64A}' | '\u{671}'..='\u{6D3}' => Some(Self::Arabic),
            _ if !found.is_alphabetic() || is_emoji(found) => None,
            '\u{80}'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}' => Some(Self::Latin),
            '\u{600}'..='\u{6FF}' | '\u{750}'..='\u{77F}' => Some(Self::Arabic),
            _ => Some(Self::Other),
        }
    }
}

fn letters_end(bytes: &[u8], at: usize) -> usize {
    bytes_end(bytes, at, |byte| byte.is_ascii_lowercase())
}

pub(super) fn word_or_number(text: &str, at: usize) -> Option<Cut> {
    let first = text[at..].chars().next()?;
    if first.is_ascii_digit() {
        return Some(number(text, at));
    }
    Some(match Script::of(first)? {
        Script::Latin => latin_word(text, at),
        script => {
            let in_word = |next| match Script::of(next) {
                None => !next.is_ascii() && is_combining_mark(next),
                next => next == Some(script),
            };
            let length = text[at..].find(|next| !in_word(next)).unwrap_or(text.len() - at);
            Cut::new(TokenKind::Word, at, at + length)
        }
    })
}

fn latin_word(text: &str, at: usize) -> Cut {
    let bytes = text.as_bytes();
    let mut end = alphanumeric_end(text, at);
    let joined = joined_number_end(bytes, at, end);
    end = joined.unwrap_or(end);
    while bytes.get(end) == Some(&b'\'') {
        // One side is short in `isn't` and `o'clock`, and neither is in `said'dirty'`.
        let next = letters_end(bytes, end + 1);
        let suffix = next - end - 1;
        if suffix == 0 || (suffix > 2 && end - at > 2) {
            break;
        }
        end = alphanumeric_end(text, next);
    }
    end -= glued_scheme_length(&bytes[at..end], &bytes[end..]);
    Cut { has_joiner: joined.is_some(), ..Cut::new(TokenKind::Word, at, end) }
}

fn alphanumeric_end(text: &str, mut at: usize) -> usize {
    loop {
        at = letters_end(text.as_bytes(), at);
        match text[at..].chars().next() {
            Some(next) if next.is_ascii_digit() || Script::of(next) == Some(Script::Latin) => {
                at += next.len_utf8();
            }
            _ => return at,
        }
    }
}

/// The end of `covid-19` or `b-12`. Any other word stays apart from a number, as in `dirty-2 days`.
fn joined_number_end(bytes: &[u8], start: usize, end: usize) -> Option<usize> {
    let digits = bytes_end(bytes, end, |byte| byte == b'-' || byte == b'_');
    let name = &bytes[start..end];
    let is_name = name.len() == 1 || name.ends_with(b"covid") || name.ends_with(b"cov");
    (is_name && digits > end && bytes.get(digits)?.is_ascii_digit())
        .then(|| bytes_end(bytes, digits, |byte| byte.is_ascii_digit()))
}

/// The bytes of `newshttps` that belong to the link which `://` continues.
fn glued_scheme_length(word: &[u8], rest: &[u8]) -> usize {
    if !rest.starts_with(b"://") {
        return 0;
    }
    let is_glued = |scheme: &&str| word.len() > scheme.len() && word.ends_with(scheme.as_bytes());
    ["https", "http"].into_iter().find(is_glued).map_or(0, str::len)
}

/// `1,200.5`, `3/4` and `19th` are numbers, `5g` is a word, and `12dead` is one of each.
fn number(text: &str, at: usize) -> Cut {
    let bytes = text.as_bytes();
    let digits_end = |at| bytes_end(bytes, at, |byte| byte.is_ascii_digit());
    let whole_end = digits_end(at);
    let mut end = whole_end;
    while matches!(bytes[end..], [b'.' | b',' | b':' | b'/', b'0'..=b'9', ..]) {
        end = digits_end(end + 1);
    }
    let suffix_end = alphanumeric_end(text, end);
    let suffix = &text[end..suffix_end];
    let is_glued_word = suffix.len() > 3 && suffix.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_unit(suffix) {
        Cut::new(TokenKind::Number, at, suffix_end)
    } else if suffix.is_empty() || is_glued_word || end > whole_end {
        Cut::new(TokenKind::Number, at, end)
    } else {
        Cut::new(TokenKind::Word, at, suffix_end)
    }
}

#[rustfmt::skip]
fn is_unit(suffix: &str) -> bool {
    matches!(suffix,
        "st" | "nd" | "rd" | "th" | "s" | "am" | "pm" | "a" | "p" | "h" | "hr" | "hrs" | "min" | "mins"
        | "yr" | "yrs" | "yo" | "k" | "m" | "b" | "bn" | "mil" | "x" | "c" | "f" | "ft" | "km" | "cm"
        | "mm" | "kg" | "mg" | "ml" | "l" | "lb" | "lbs" | "oz" | "mph" | "ish")
}

//! The lexer's second pass: cuts folded text into tokens.
//!
//! Each recogniser either consumes what it reads or reads a bounded stretch, so time is linear.

mod emoticon;
mod letters;
mod link;
mod word;

use topicmood_core::TokenKind;
use unicode_properties::UnicodeEmoji;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use word::Script;

/// One token, in bytes of the folded text.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cut {
    pub(crate) kind: TokenKind,
    pub(crate) start: usize,
    /// After a hashtag's sign; otherwise `start`.
    pub(crate) form_start: usize,
    pub(crate) end: usize,
    /// Whether it is a name and a number with `-` or `_` between them.
    pub(crate) has_joiner: bool,
}

impl Cut {
    fn new(kind: TokenKind, start: usize, end: usize) -> Self {
        Self { kind, start, form_start: start, end, has_joiner: false }
    }
}

/// Reports each token of `text`, in order.
#[inline]
pub(crate) fn scan(text: &str, mut found: impl FnMut(Cut)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut hashtag_end = None;
    let mut letters = letters::Letters::new(bytes);
    while let Some(&byte) = bytes.get(at) {
        if byte <= b' ' {
            at += 1;
            continue;
        }
        // Most tokens are plain letters, perhaps after `#`, and a common mark or none, before white
        // space. `xd` is a face.
        let is_hashtag = byte == b'#';
        let form_start = at + usize::from(is_hashtag);
        let end = letters.end(form_start);
        if (end > form_start) & (byte != b'x') {
            let kind = if is_hashtag { TokenKind::Hashtag } else { TokenKind::Word };
            let word = Cut { form_start, ..Cut::new(kind, at, end) };
            match bytes[end..] {
                [] | [0..=b' ', ..] => {
                    found(word);
                    at = end + 1;
                    continue;
                }
                [b',' | b'.' | b'!' | b'?' | b':']
                | [b',' | b'.' | b'!' | b'?' | b':', 0..=b' ', ..] => {
                    found(word);
                    found(Cut::new(TokenKind::Punctuation, end, end + 1));
                    at = end + 2;
                    continue;
                }
                _ => {}
            }
        }
        let cut = token(text, at, hashtag_end == Some(at));
        hashtag_end = (cut.kind == TokenKind::Hashtag).then_some(cut.end);
        at = cut.end;
        found(cut);
    }
}

/// The token that starts at `at`, which is not white space.
#[inline]
fn token(text: &str, at: usize, follows_hashtag: bool) -> Cut {
    let kind_to = |kind| move |end| Cut::new(kind, at, end);
    let first = text[at..].chars().next().unwrap_or(' ');
    let link = || link::end(text, at).map(kind_to(TokenKind::Link));
    let emoticon = || emoticon::end(text, at).map(kind_to(TokenKind::Emoticon));
    let emoji = || emoji_end(text, at, first).map(kind_to(TokenKind::Emoji));
    let reddit_name = || link::reddit_name_end(text, at).map(kind_to(TokenKind::Mention));
    let word = || word::word_or_number(text, at);
    let found = match first {
        'h' => link().or_else(word),
        'a'..='z' | '0'..='9' => word().map(|word| {
            // Only what touches a word can make it the start of something else.
            let stands_alone = text.as_bytes().get(word.end).is_none_or(|&next| next <= b' ');
            if stands_alone && first != 'x' && !word.has_joiner {
                return word;
            }
            reddit_name().or_else(link).or_else(emoticon).or_else(emoji).unwrap_or(word)
        }),
        '#' => hashtag(text, at).or_else(emoji),
        '_' if follows_hashtag => hashtag(text, at),
        '@' => link::mention_end(text, at).map(kind_to(TokenKind::Mention)),
        '/' => reddit_name().or_else(link),
        '*' => emoji(),
        '\0'..='\x7F' => emoticon(),
        _ => emoji().or_else(word),
    };
    found.unwrap_or_else(|| Cut::new(TokenKind::Punctuation, at, run_end(text, at, first)))
}

/// A sign and the word after it. `#1` is a rank, not a hashtag.
fn hashtag(text: &str, at: usize) -> Option<Cut> {
    let word = word::word_or_number(text, at + 1).filter(|cut| cut.kind == TokenKind::Word)?;
    Some(Cut { kind: TokenKind::Hashtag, start: at, ..word })
}

/// Whether a character starts an emoji. Digits, `#`, `©` and `™` do not, whatever Unicode says.
pub(crate) fn is_emoji(found: char) -> bool {
    found > '™' && found.is_emoji_char()
}

fn emoji_end(text: &str, at: usize, first: char) -> Option<usize> {
    let is_keycap = || first.is_ascii() && text[at + 1..].starts_with('\u{20E3}');
    if !is_emoji(first) && !is_keycap() {
        return None;
    }
    Some(at + text[at..].graphemes(true).next()?.len())
}

/// A repeated mark, such as `!!!` or `...`, is one token.
fn run_end(text: &str, at: usize, mark: char) -> usize {
    let length = text[at..].chars().take_while(|&next| next == mark).count();
    // The last mark of `##tag` or `::(` starts something else.
    let kept =
        if length > 1 && matches!(mark, '#' | '@' | ':' | ';') { length - 1 } else { length };
    at + kept * mark.len_utf8()
}

/// The end of the run of bytes from `at` that pass the test.
fn bytes_end(bytes: &[u8], at: usize, test: impl Fn(u8) -> bool) -> usize {
    at + bytes.get(at..).unwrap_or_default().iter().take_while(|&&byte| test(byte)).count()
}

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The language of a post.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// English.
    English,
    /// Urdu, in its own script.
    Urdu,
    /// Any other language.
    Other,
}

impl Language {
    /// The name as a sentence spells it.
    pub fn title(self) -> &'static str {
        match self {
            Self::English => "English",
            Self::Urdu => "Urdu",
            Self::Other => "Other",
        }
    }

    /// The name in lower case, as output files spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::English => "english",
            Self::Urdu => "urdu",
            Self::Other => "other",
        }
    }
}

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TokenKind {
    /// A word, with any apostrophe inside it.
    Word,
    /// The last word of a post that was shortened to fit, which may lack its end: `hospi…`.
    CutWord,
    /// A number.
    Number,
    /// `#word`, or one part of `#two_words`. The form has no `#` or `_`.
    Hashtag,
    /// `@name`, or Reddit's `u/name` and `r/name`.
    Mention,
    /// A web or e-mail address.
    Link,
    /// One emoji, as a whole grapheme cluster.
    Emoji,
    /// A face such as `:)`.
    Emoticon,
    /// Punctuation and other symbols.
    Punctuation,
}

/// One token of a post.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// Its bytes in the original text.
    pub span: Range<usize>,
    /// Its normalised form.
    pub form: &'a str,
}

/// The tokens of one post, in a buffer that is refilled from post to post.
#[derive(Debug, Clone, Default)]
pub struct Tokens {
    entries: Vec<Entry>,
    forms: String,
    language: Option<Language>,
}

/// A token's kind, its bytes in the original text, and its bytes in the string of forms.
type Entry = (TokenKind, Range<usize>, Range<usize>);

impl Tokens {
    /// Empties the buffer and keeps its memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.forms.clear();
        self.language = None;
    }

    /// Appends a token.
    #[inline]
    pub fn push(&mut self, kind: TokenKind, span: Range<usize>, form: &str) {
        let start = self.forms.len();
        self.forms.push_str(form);
        self.entries.push((kind, span, start..self.forms.len()));
    }

    /// Empties the buffer and lends it to a lexer, which saves copying each form.
    ///
    /// `fill` writes any text into the string, and lists each token as its kind, its span, and the
    /// bytes of that string that are its form. Bytes that the string lacks give an empty form.
    pub fn refill(&mut self, fill: impl FnOnce(&mut String, &mut Vec<Entry>)) {
        self.clear();
        fill(&mut self.forms, &mut self.entries);
    }

    /// The number of tokens.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no tokens.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The token at an index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Token<'_>> {
        self.entries.get(index).map(|entry| self.token(entry))
    }

    /// Every token, in text order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Token<'_>> + Clone {
        self.entries.iter().map(|entry| self.token(entry))
    }

    /// The forms of the token at an index and of all that follow it.
    #[inline]
    pub fn forms_from(&self, index: usize) -> impl Iterator<Item = &str> {
        self.entries.get(index..).unwrap_or_default().iter().map(|entry| self.token(entry).form)
    }

    /// The same forms as numbers, to sift tokens without a branch on each one's length: the first
    /// eight bytes in little-endian order, with zeros after a shorter form.
    #[inline]
    pub fn heads_from(&self, index: usize) -> impl Iterator<Item = u64> {
        self.entries.get(index..).unwrap_or_default().iter().map(|(_, _, form)| {
            let rest = self.forms.as_bytes().get(form.start..).unwrap_or_default();
            let head = match rest.first_chunk() {
                Some(bytes) => u64::from_le_bytes(*bytes),
                None => rest.iter().rfold(0, |head, &byte| head << 8 | u64::from(byte)),
            };
            head & u64::MAX.unbounded_shr(64 - 8 * form.len().min(8) as u32)
        })
    }

    #[inline]
    fn token(&self, (kind, span, form): &Entry) -> Token<'_> {
        let form = self.forms.get(form.clone()).unwrap_or_default();
        Token { kind: *kind, span: span.clone(), form }
    }

    /// The language of the post, or `None` if it has no words.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// Records the language of the post.
    pub fn set_language(&mut self, language: Option<Language>) {
        self.language = language;
    }
}

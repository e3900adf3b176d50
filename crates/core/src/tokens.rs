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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// A word, with any apostrophe inside it.
    Word,
    /// A number.
    Number,
    /// `#word`.
    Hashtag,
    /// `@name`.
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

#[derive(Debug, Clone)]
struct Entry {
    kind: TokenKind,
    span: Range<usize>,
    form: Range<usize>,
}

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
        self.entries.push(Entry { kind, span, form: start..self.forms.len() });
    }

    /// Every token, in text order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Token<'_>> + Clone {
        self.entries.iter().map(|entry| Token {
            kind: entry.kind,
            span: entry.span.clone(),
            form: &self.forms[entry.form.clone()],
        })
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

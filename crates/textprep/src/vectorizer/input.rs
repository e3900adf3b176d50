//! A document's terms, by Python's classes of characters.

use serde::{Deserialize, Serialize};
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// What a document holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// Terms with whitespace between them, taken as they are. In scikit-learn:
    /// `lowercase=False, token_pattern=r"\S+"`.
    #[default]
    Terms,
    /// Raw text, read as scikit-learn does by default: in lower case, and for word n-grams as runs of
    /// two or more letters, digits or underscores. That drops emoji, and splits an Urdu word at a
    /// vowel mark, so prefer the terms of a [`Pipeline`](crate::Pipeline) for posts.
    RawText,
}

impl Input {
    /// The text that n-grams are taken from.
    pub(super) fn cased<'a>(self, document: &'a str, buffer: &'a mut String) -> &'a str {
        match self {
            Self::Terms => return document,
            Self::RawText if document.is_ascii() => {
                document.clone_into(buffer);
                buffer.make_ascii_lowercase();
            }
            Self::RawText => *buffer = document.to_lowercase(),
        }
        buffer
    }

    #[inline]
    pub(super) fn for_each_word(self, text: &str, mut each: impl FnMut(&str)) {
        match self {
            Self::Terms => for_each_run(text, |character| !is_space(character), each),
            Self::RawText => for_each_run(text, is_word_character, |run| {
                if run.len() > 4 || run.chars().nth(1).is_some() {
                    each(run);
                }
            }),
        }
    }
}

#[inline]
fn for_each_run(text: &str, belongs: impl Fn(char) -> bool, each: impl FnMut(&str)) {
    text.split(|character| !belongs(character)).filter(|run| !run.is_empty()).for_each(each);
}

/// Python's `\s`, which adds ASCII's four separators to Unicode's whitespace.
#[inline]
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

/// Python's `\w`. Unlike `char::is_alphanumeric`, it leaves out combining marks.
#[inline]
fn is_word_character(character: char) -> bool {
    use GeneralCategoryGroup::{Letter, Number};
    if character.is_ascii() {
        character.is_ascii_alphanumeric() || character == '_'
    } else {
        matches!(character.general_category_group(), Letter | Number)
    }
}

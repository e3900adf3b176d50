//! A list of words and phrases, and the search for them in a post.

use std::ops::Range;

use topicmood_textprep::{Phrases, Token, TokenKind, Tokens, lex};

/// Words, phrases, emoji and emoticons, each with a value.
///
/// Entries go through the same lexer as posts, so every entry can match, in any spelling that the
/// lexer makes equal.
///
/// ```
/// use topicmood_lexicon_sentiment::WordList;
/// use topicmood_textprep::{Tokens, lex};
///
/// let list: WordList<i8> = [("fed", 1), ("Fed up", -2), ("بُخار", -1)].into_iter().collect();
/// let (text, mut tokens) = ("#fed-up with بخار", Tokens::default());
/// lex(text, &mut tokens);
/// let found: Vec<_> = list.matches(text, &tokens).map(|m| (&text[m.span], m.value)).collect();
/// assert_eq!(found, [("#fed-up", Some(&-2)), ("with", None), ("بخار", Some(&-1))]);
/// ```
#[derive(Debug, Clone)]
pub struct WordList<Value> {
    phrases: Phrases<Listed<Value>>,
    scratch: Tokens,
}

#[derive(Debug, Clone)]
struct Listed<Value> {
    value: Value,
    /// A drawing such as `%)` or `\:`, whose characters also occur in `(up 5%)` and in paths.
    must_stand_alone: bool,
}

/// A stretch of a post: a listed phrase, or one token that starts none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match<'list, 'post, Value> {
    /// Its first token.
    pub first: Token<'post>,
    /// Its bytes in the post.
    pub span: Range<usize>,
    /// Its value, if it is listed.
    pub value: Option<&'list Value>,
}

impl<Value> Default for WordList<Value> {
    fn default() -> Self {
        Self { phrases: Phrases::default(), scratch: Tokens::default() }
    }
}

impl<Value: Clone> WordList<Value> {
    /// Gives an entry its value, in place of any that it had. A blank entry is ignored.
    pub fn insert(&mut self, entry: &str, value: Value) {
        self.update(entry, |_| value.clone());
    }

    /// Gives an entry a value made from the one that it had. Words with spaces between them are also
    /// entered with hyphens.
    pub fn update(&mut self, entry: &str, change: impl Fn(Option<Value>) -> Value) {
        lex(entry, &mut self.scratch);
        let tokens = &self.scratch;
        let is_text = |token: Token| matches!(token.kind, TokenKind::Word | TokenKind::Number);
        let is_drawn = |token: Token| match token.kind {
            TokenKind::Punctuation => token.form != "-" || !entry.contains(char::is_alphabetic),
            TokenKind::Emoticon => tokens.len() > 1,
            _ => false,
        };
        let must_stand_alone = tokens.iter().any(is_drawn);
        let set = |slot: Option<&mut Option<Listed<Value>>>| {
            if let Some(slot) = slot {
                let value = change(slot.take().map(|listed| listed.value));
                *slot = Some(Listed { value, must_stand_alone });
            }
        };
        set(self.phrases.slot(tokens.forms_from(0)));
        if tokens.len() > 1 && tokens.iter().all(is_text) {
            set(self.phrases.slot(tokens.forms_from(0).flat_map(|form| ["-", form]).skip(1)));
        }
    }
}

impl<Value> WordList<Value> {
    /// The value of one token's form.
    #[inline]
    pub fn get(&self, form: &str) -> Option<&Value> {
        self.phrases.get(form).map(|listed| &listed.value)
    }

    /// The longest entry that `forms` starts with: its number of forms, and its value.
    #[inline]
    pub fn longest<'a>(&self, forms: impl IntoIterator<Item = &'a str>) -> Option<(usize, &Value)> {
        self.phrases.longest(forms).map(|(length, listed)| (length, &listed.value))
    }

    /// Cuts a lexed post into matches, from left to right. The longest entry wins.
    #[inline]
    pub fn matches<'post>(
        &self,
        text: &'post str,
        tokens: &'post Tokens,
    ) -> impl Iterator<Item = Match<'_, 'post, Value>> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let first = tokens.get(next)?;
            let mut found = Match { span: first.span.clone(), first, value: None };
            let mut length = 1;
            if let Some((longest, listed)) = self.phrases.longest(tokens.forms_from(next)) {
                let span = found.span.start..tokens.get(next + longest - 1)?.span.end;
                if !listed.must_stand_alone || stands_alone(text, span.clone()) {
                    (length, found.span, found.value) = (longest, span, Some(&listed.value));
                } else if longest > 1 {
                    found.value = self.get(found.first.form);
                }
            }
            next += length;
            Some(found)
        })
    }
}

/// Whether white space surrounds the span and does not cut it in two, as it does in `3 :)`.
fn stands_alone(text: &str, span: Range<usize>) -> bool {
    let part = |range: Range<usize>| text.get(range).unwrap_or_default();
    let (before, after) = (part(0..span.start), part(span.end..text.len()));
    before.chars().next_back().is_none_or(char::is_whitespace)
        && after.chars().next().is_none_or(|next| next.is_whitespace() || ".,!?".contains(next))
        && part(span).split_whitespace().count() != 2
}

impl<'a, Value: Clone> FromIterator<(&'a str, Value)> for WordList<Value> {
    fn from_iter<I: IntoIterator<Item = (&'a str, Value)>>(entries: I) -> Self {
        let mut list = Self::default();
        for (entry, value) in entries {
            list.insert(entry, value);
        }
        list
    }
}

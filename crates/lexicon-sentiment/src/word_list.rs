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
/// let found = list.matches(text, &tokens, |_| false).map(|found| (&text[found.span], found.value));
/// assert!(found.eq([("#fed-up", Some(&-2)), ("بخار", Some(&-1))]));
/// ```
#[derive(Debug, Clone)]
pub struct WordList<Value> {
    phrases: Phrases<Listed<Value>>,
    scratch: Tokens,
}

#[derive(Debug, Clone)]
struct Listed<Value> {
    value: Value,
    /// For a drawing such as `%)` or `\:`, whose characters also occur in `(up 5%)` and in paths: the
    /// number of pieces that white space cuts it into.
    drawn_pieces: Option<u8>,
}

/// A stretch of a post: a listed phrase, or one wanted token that starts none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Match<'list, 'post, Value> {
    /// Its first token.
    pub first: Token<'post>,
    /// Its bytes in the post.
    pub span: Range<usize>,
    /// The indices of its tokens.
    pub tokens: Range<usize>,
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
        self.enter(entry, true, change);
    }

    /// [`insert`](Self::insert) without the spelling with hyphens.
    pub(crate) fn insert_as_written(&mut self, entry: &str, value: Value) {
        self.enter(entry, false, |_| value.clone());
    }

    fn enter(&mut self, entry: &str, hyphenates: bool, change: impl Fn(Option<Value>) -> Value) {
        lex(entry, &mut self.scratch);
        let tokens = &self.scratch;
        let is_text = |token: Token| matches!(token.kind, TokenKind::Word | TokenKind::Number);
        let is_drawn = |token: Token| match token.kind {
            TokenKind::Punctuation => token.form != "-" || !entry.contains(char::is_alphabetic),
            TokenKind::Emoticon => tokens.len() > 1,
            _ => false,
        };
        // `A&E`, `U.S.` and `C++` are names, and may stand in brackets or quotes.
        let is_name = || {
            entry.starts_with(char::is_alphabetic)
                && entry.ends_with(|last: char| last.is_alphanumeric() || "+.".contains(last))
                && entry.chars().all(|mark| mark.is_alphanumeric() || " &/+.'’-".contains(mark))
        };
        let drawn_pieces = (tokens.iter().any(is_drawn) && !is_name()).then(|| pieces(entry));
        let set = |slot: Option<&mut Option<Listed<Value>>>| {
            if let Some(slot) = slot {
                let value = change(slot.take().map(|listed| listed.value));
                *slot = Some(Listed { value, drawn_pieces });
            }
        };
        set(self.phrases.slot(tokens.forms_from(0)));
        if hyphenates && tokens.len() > 1 && tokens.iter().all(is_text) {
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

    /// The listed words and phrases of a lexed post, from left to right, and the unlisted tokens for
    /// which `is_wanted` holds. The longest entry wins.
    #[inline]
    pub fn matches<'post>(
        &self,
        text: &'post str,
        tokens: &'post Tokens,
        is_wanted: impl Fn(&Token) -> bool,
    ) -> impl Iterator<Item = Match<'_, 'post, Value>> {
        // Tokens are sifted 64 at a time into bits, so that those passed over cost no branch.
        let (mut block, mut block_end, mut starts, mut wanted) = (0, 0, 0_u64, 0_u64);
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                if next >= block_end {
                    if next >= tokens.len() {
                        return None;
                    }
                    (block, block_end) = (next, tokens.len().min(next + 64));
                    starts = self.phrases.possible_starts(tokens, block);
                    let flags = (block..block_end)
                        .rev()
                        .map(|index| tokens.get(index).is_some_and(|token| is_wanted(&token)));
                    wanted = flags.fold(0, |bits, flag| bits << 1 | u64::from(flag));
                }
                let index = next + ((starts | wanted) >> (next - block)).trailing_zeros() as usize;
                if index >= block_end {
                    next = block_end;
                    continue;
                }
                let first = tokens.get(index)?;
                let has = |bits: u64| bits >> (index - block) & 1 == 1;
                let found = if has(starts) { self.entry_at(text, tokens, index) } else { None };
                next = index + found.map_or(1, |(length, _)| length);
                if found.is_some() || has(wanted) {
                    let span = first.span.start..tokens.get(next - 1)?.span.end;

                    return Some(Match {
                        first,
                        span,
                        tokens: index..next,
                        value: found.map(|(_, value)| value),
                    });
                }
            }
        })
    }

    #[inline]
    fn entry_at(&self, text: &str, tokens: &Tokens, index: usize) -> Option<(usize, &Value)> {
        let (length, listed) = self.phrases.longest(tokens.forms_from(index))?;
        if let Some(drawn_pieces) = listed.drawn_pieces {
            let (first, last) = tokens.get(index).zip(tokens.get(index + length - 1))?;
            if !stands_alone(text, first.span.start..last.span.end, drawn_pieces) {
                let shorter =
                    self.phrases.get(first.form).filter(|word| word.drawn_pieces.is_none())?;
                return Some((1, &shorter.value));
            }
        }
        Some((length, &listed.value))
    }
}

/// Whether white space surrounds the span and cuts it as it cuts the entry: `3 :)` is not `3:)`.
fn stands_alone(text: &str, span: Range<usize>, drawn_pieces: u8) -> bool {
    let part = |range: Range<usize>| text.get(range).unwrap_or_default();
    let (before, after) = (part(0..span.start), part(span.end..text.len()));
    before.chars().next_back().is_none_or(char::is_whitespace)
        && after.chars().next().is_none_or(|next| next.is_whitespace() || ".,!?".contains(next))
        && pieces(part(span)) == drawn_pieces
}

fn pieces(text: &str) -> u8 {
    text.split_whitespace().count().try_into().unwrap_or(u8::MAX)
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

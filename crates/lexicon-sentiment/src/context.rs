//! The words of an English post with what the rules know of each, as input to a trained model.

use std::ops::Range;

use topicmood_textprep::{Token, TokenKind, Tokens};

use crate::negation::Negators;
use crate::vader::{Verdict, camel_case_end};
use crate::{UserList, Vader, post};

/// Reads an English post as [`Vader`] does, and gives every token rather than a score.
///
/// ```
/// use topicmood_lexicon_sentiment::{ContextReader, UserList, lexed};
///
/// let (reader, text) = (ContextReader::new(&UserList::default()), "Tested positive #NotGood");
/// let tokens = lexed(text);
/// let words = reader.read(text, &tokens).ok_or("not scored")?;
/// assert!(words[1].is_clinical);
/// assert!(words[3].token.form == "good" && words[3].is_negated && words[3].valence < 0.0);
/// # Ok::<(), &str>(())
/// ```
#[derive(Debug, Clone)]
pub struct ContextReader {
    vader: Vader,
    negators: Negators,
}

/// A token, or one word of a hashtag, in its place in a post.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct WordInContext<'a> {
    /// The token or the part.
    pub token: Token<'a>,
    /// Its valence after VADER's rules. The tokens of a listed phrase share the phrase's equally.
    pub valence: f64,
    /// Whether it is one of several tokens of a listed phrase.
    pub is_in_phrase: bool,
    /// Whether a negator reaches it.
    pub is_negated: bool,
    /// Whether it is the outcome of a medical test, or an illness that the test rules out.
    pub is_clinical: bool,
}

impl ContextReader {
    /// A reader whose valences are `vader`'s, with these entries added and overridden.
    pub fn new(words: &UserList) -> Self {
        Self { vader: Vader::new_with_words(words), negators: Negators::new() }
    }

    /// The post's words in order, or `None` if `vader` would not score it.
    pub fn read<'a>(&self, text: &str, tokens: &'a Tokens) -> Option<Vec<WordInContext<'a>>> {
        let verdicts = self.vader.verdicts(text, tokens)?;
        let mut negated = self.negators.negated(text, tokens).into_iter().peekable();
        let mut words = Vec::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            let mut is_negated = negated.next_if_eq(&index).is_some();
            if token.kind == TokenKind::Hashtag {
                for part in hashtag_words(text, token) {
                    let negates = self.negators.holds(part.form);
                    words.push(WordInContext::new(part, is_negated));
                    is_negated |= negates;
                }
            } else {
                words.push(WordInContext::new(token, is_negated));
            }
        }
        let mut rest = &mut words[..];
        for Verdict { span, valence, is_ruled_out } in verdicts {
            let before = rest.iter().take_while(|word| word.token.span.end <= span.start).count();
            rest = &mut rest[before..];
            let length = rest.iter().take_while(|word| word.token.span.start < span.end).count();
            for word in &mut rest[..length] {
                word.valence += valence / length as f64;
                word.is_in_phrase = length > 1;
                let is_outcome = matches!(word.token.form, "positive" | "negative");
                word.is_clinical = is_ruled_out || (is_outcome && valence == 0.0);
            }
        }
        Some(words)
    }
}

impl<'a> WordInContext<'a> {
    fn new(token: Token<'a>, is_negated: bool) -> Self {
        let is_negated =
            is_negated && token.kind != TokenKind::Punctuation && !post::is_face(token.kind);
        Self { token, valence: 0.0, is_in_phrase: false, is_negated, is_clinical: false }
    }
}

/// `#StayHome` as `stay` and `home`. A hashtag whose form does not line up with its bytes stays whole.
fn hashtag_words<'a>(text: &str, hashtag: Token<'a>) -> impl Iterator<Item = Token<'a>> {
    let Token { kind, span, form } = hashtag;
    let written = text.as_bytes().get(span.start + 1..span.end);
    let written = written.filter(|written| written.len() == form.len()).unwrap_or_default();
    let mut start = 0;
    std::iter::from_fn(move || {
        let end = if written.is_empty() { form.len() } else { camel_case_end(written, start) };
        let part: Range<usize> = std::mem::replace(&mut start, end)..end;
        let first = if part.start == 0 { span.start } else { span.start + 1 + part.start };
        let last = if end == form.len() { span.end } else { span.start + 1 + end };
        let form = form.get(part).filter(|form| !form.is_empty())?;
        Some(Token { kind, span: first..last, form })
    })
}

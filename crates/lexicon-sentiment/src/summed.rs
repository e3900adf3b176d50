//! A list whose values are added up, with no rules.

use std::ops::Range;

use topicmood_core::{Contribution, Score, Scorer};
use topicmood_textprep::{Language, Token, TokenKind, Tokens};

use crate::list_file::built_in_numbers;
use crate::post::{self, Balance, Threshold, lexed};
use crate::{UserList, WordList, vader};

pub(crate) fn afinn_entries() -> impl Iterator<Item = (&'static str, f64)> {
    built_in_numbers(include_str!("../data/afinn.tsv"))
}

pub(crate) fn bing_entries() -> impl Iterator<Item = (&'static str, f64)> {
    built_in_numbers(include_str!("../data/bing.tsv"))
}

/// Labels a post by the sign of the sum of its listed words and phrases, as Boukobza et al. (2022)
/// do. It knows no negation: `not safe` counts as `safe`.
///
/// ```
/// use topicmood_lexicon_sentiment::SummedList;
///
/// assert_eq!(SummedList::afinn().sum("Great nurses, but we are fed up"), Some(0.0));
/// assert_eq!(SummedList::bing().sum("Great nurses, filthy and crowded wards"), Some(-1.0));
/// ```
#[derive(Debug, Clone)]
pub struct SummedList {
    name: String,
    language: Language,
    list: WordList<f64>,
    /// Whether a word is any run of letters and digits, as it is to a regular expression.
    cuts_as_afinn: bool,
    labels: [String; 3],
}

impl SummedList {
    /// A list for posts in one language.
    pub fn new<'a>(
        name: &str,
        language: Language,
        entries: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Self {
        let list = entries.into_iter().collect();
        Self {
            name: name.to_owned(),
            language,
            list,
            cuts_as_afinn: false,
            labels: post::three_labels(),
        }
    }

    /// AFINN-165 (Nielsen 2011), from -5 to 5. It finds words where the `afinn` package does, which
    /// is also inside links, handles and contractions: `won't` counts as `won`.
    pub fn afinn() -> Self {
        let mut afinn = Self { cuts_as_afinn: true, ..Self::new("afinn", Language::English, []) };
        afinn_entries().for_each(|(entry, value)| afinn.list.insert_as_written(entry, value));
        afinn
    }

    /// The opinion lexicon of Hu and Liu (2004): 1 or -1 for each word.
    pub fn bing() -> Self {
        Self::new("bing", Language::English, bing_entries())
    }

    /// VADER's words and emoticons, from -4 to 4, without its rules.
    pub fn vader_words() -> Self {
        Self::new("vader-words", Language::English, vader::original_ratings())
    }

    /// Adds and overrides entries.
    #[must_use]
    pub fn with_words(mut self, words: &UserList) -> Self {
        words.ratings().for_each(|(entry, value)| self.list.insert(entry, value));
        self
    }

    /// The sum of a post's values, or `None` if it is not scored.
    pub fn sum(&self, text: &str) -> Option<f64> {
        self.balance(text, &lexed(text)).map(Balance::sum)
    }

    pub(crate) fn balance(&self, text: &str, tokens: &Tokens) -> Option<Balance> {
        let mut balance = Balance::default();
        self.read(text, tokens, |_, value| balance.add(value)).then_some(balance)
    }

    /// Gives each listed stretch to `found`, and says whether the post is scored.
    fn read(&self, text: &str, tokens: &Tokens, mut found: impl FnMut(Range<usize>, f64)) -> bool {
        if !post::is_in(self.language, text, tokens) {
            return false;
        }
        // Faces are not neutral just because this list has none.
        let mut is_scored = tokens.language().is_some();
        let may_have_parts = |token: &Token| {
            self.cuts_as_afinn
                && token.kind != TokenKind::Punctuation
                && (token.form.len() != token.span.len()
                    || !token.form.bytes().all(|byte| byte.is_ascii_lowercase()))
        };
        for stretch in self.list.matches(text, tokens, may_have_parts) {
            match stretch.value {
                Some(_) if self.cuts_as_afinn && is_inside_word(text, &stretch.span) => {}
                Some(&value) => {
                    is_scored = true;
                    found(stretch.span, value);
                }
                None => self.read_parts(text, stretch.span, &mut found),
            }
        }
        is_scored
    }

    /// Looks up each run of letters and digits in a token.
    fn read_parts(
        &self,
        text: &str,
        span: Range<usize>,
        found: &mut impl FnMut(Range<usize>, f64),
    ) {
        let (mut start, mut lower) = (span.start, [0; 32]);
        let written = text.as_bytes().get(span).unwrap_or_default();
        for part in written.split(|&byte| !is_word_byte(byte)) {
            let place = start..start + part.len();
            start = place.end + 1;
            let Some(word) = lower.get_mut(..part.len()) else { continue };
            word.copy_from_slice(part);
            word.make_ascii_lowercase();
            let value = str::from_utf8(word).ok().and_then(|word| self.list.get(word));
            if let Some(&value) = value.filter(|_| !is_inside_word(text, &place)) {
                found(place, value);
            }
        }
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_inside_word(text: &str, span: &Range<usize>) -> bool {
    let is_word = |at: usize| text.as_bytes().get(at).copied().is_some_and(is_word_byte);
    [span.start, span.end].into_iter().any(|edge| is_word(edge.wrapping_sub(1)) && is_word(edge))
}

impl Scorer for SummedList {
    fn name(&self) -> &str {
        &self.name
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn score(&self, text: &str) -> Option<Score> {
        post::with_tokens(text, |tokens| self.score_lexed(text, tokens))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.balance(text, tokens).map(|balance| balance.score(Threshold::ZERO))
    }

    /// Weights are the listed values.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let mut words = Vec::new();
        let is_scored =
            self.read(text, &lexed(text), |span, weight| words.push(Contribution { span, weight }));
        words.retain(|word| is_scored && word.weight != 0.0);
        words
    }
}

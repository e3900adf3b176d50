//! What every scorer here asks of a post, and the parts of a verdict that they share.

use std::cell::Cell;

use topicmood_core::Score;
pub(crate) use topicmood_textprep::lexed;
use topicmood_textprep::{Language, TokenKind, Tokens, is_placeholder, lex};

/// The sum at which a squashed score is `1 / √2`, squared.
const SQUASH: f64 = 15.0;

/// [`lexed`] for a caller who scores many posts and brings no buffer.
pub(crate) fn with_tokens<T>(text: &str, work: impl FnOnce(&Tokens) -> T) -> T {
    thread_local! {
        /// It carries only its memory from one post to the next.
        static BUFFER: Cell<Tokens> = Cell::default();
    }
    let mut tokens = BUFFER.take();
    lex(text, &mut tokens);
    let result = work(&tokens);
    BUFFER.set(tokens);
    result
}

/// Whether a scorer of `language` may judge the post. Faces alone belong to every language.
pub(crate) fn is_in(language: Language, text: &str, tokens: &Tokens) -> bool {
    match tokens.language() {
        Some(found) => found == language && !is_placeholder(text),
        None => tokens.iter().any(|token| is_face(token.kind)),
    }
}

pub(crate) fn is_face(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Emoji | TokenKind::Emoticon)
}

pub(crate) fn three_labels() -> [String; 3] {
    ["negative", "neutral", "positive"].map(String::from)
}

/// VADER's way from a sum of any size to a score from -1 to 1.
pub(crate) fn squash(sum: f64) -> f64 {
    sum / (sum * sum + SQUASH).sqrt()
}

/// How far from zero a score must be not to be neutral.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Threshold(f64);

/// A threshold is out of range.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("the threshold is {0}, and must be from 0 to 1")]
pub struct ThresholdError(f64);

impl Threshold {
    /// 0.05, as VADER's authors advise.
    pub const VADER: Self = Self(0.05);
    /// 0.3, as in the Bilingual paper.
    pub const BILINGUAL: Self = Self(0.3);
    /// Only a score of zero is neutral.
    pub const ZERO: Self = Self(0.0);

    /// A threshold from 0 to 1.
    pub fn new(value: f64) -> Result<Self, ThresholdError> {
        if (0.0..=1.0).contains(&value) { Ok(Self(value)) } else { Err(ThresholdError(value)) }
    }

    pub(crate) fn is_neutral(self, score: f64) -> bool {
        score == 0.0 || score.abs() < self.0
    }

    /// The index of a score's label among [`three_labels`].
    pub(crate) fn label(self, score: f64) -> usize {
        if self.is_neutral(score) { 1 } else { 2 * usize::from(score > 0.0) }
    }
}

/// The weights of a post's words, added up by their sign.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Balance {
    negative: f64,
    positive: f64,
}

impl Balance {
    pub(crate) fn add(&mut self, weight: f64) {
        self.negative -= weight.min(0.0);
        self.positive += weight.max(0.0);
    }

    /// Rounded, so that 0.1 + 0.2 - 0.3 is neutral.
    pub(crate) fn sum(self) -> f64 {
        ((self.positive - self.negative) * 1e9).round() / 1e9 + 0.0
    }

    pub(crate) fn intensity(self) -> f64 {
        (squash(self.sum()) * 1e4).round() / 1e4 + 0.0
    }

    /// The neutral share is the weight that cancels out.
    pub(crate) fn score(self, threshold: Threshold) -> Score {
        let (sum, total) = (self.sum(), self.positive + self.negative);
        let lead = if sum == 0.0 { 0.0 } else { (sum / total).clamp(-1.0, 1.0) };
        let by_label = vec![(-lead).max(0.0), 1.0 - lead.abs(), lead.max(0.0)];
        let intensity = self.intensity();
        Score { label: threshold.label(intensity), intensity, by_label, is_cut: false }
    }
}

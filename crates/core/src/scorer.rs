use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Language, Tokens};

/// A scorer's verdict on one post.
#[derive(Debug, Clone, PartialEq)]
pub struct Score {
    /// The chosen label, as an index into [`Scorer::labels`].
    pub label: usize,
    /// How negative or positive the post is, from -1 to 1.
    pub intensity: f64,
    /// One value for each label: a probability from a trained model, a share from a word list.
    pub by_label: Vec<f64>,
    /// Whether the post is longer than the scorer reads, so that only its start was judged.
    pub is_cut: bool,
}

/// How much one word or phrase moved a post's intensity.
#[derive(Debug, Clone, PartialEq)]
pub struct Contribution {
    /// Its bytes in the post.
    pub span: Range<usize>,
    /// Below zero towards negative and above zero towards positive, on the scorer's own scale.
    /// From a scorer that has no [polarity](Scorer::has_polarity), above zero is towards the post's
    /// label.
    pub weight: f64,
}

/// How well a scorer did on labelled posts that it had not seen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// What was measured, such as `macro recall`.
    pub measure: String,
    /// The result, from 0 to 1.
    pub value: f64,
    /// The posts and who labelled them, in words fit for a report.
    pub posts: String,
}

/// A scorer broke down, as one on a GPU can.
#[derive(Debug, thiserror::Error)]
#[error("scoring failed: {0}")]
pub struct ScorerError(pub Box<dyn std::error::Error + Send + Sync>);

/// A sentiment or emotion model of any kind. Reports and the command line know only this trait.
pub trait Scorer: Send + Sync {
    /// The name under which results are credited.
    fn name(&self) -> &str;

    /// The labels that it can give. Sentiment labels run from most negative to most positive.
    fn labels(&self) -> &[String];

    /// Whether any label is a good or a bad feeling. If none is, every intensity is zero.
    fn has_polarity(&self) -> bool {
        true
    }

    /// What is known of how often it is right. Empty if that was never measured.
    fn accuracy(&self) -> Vec<Accuracy> {
        Vec::new()
    }

    /// A sentence on what a reader should know of its results for posts in this language.
    fn caveat(&self, _language: Language) -> Option<&str> {
        None
    }

    /// The labels of its training posts that were counted as others, each with that other.
    fn merged_labels(&self) -> &[(String, String)] {
        &[]
    }

    /// Scores a post. `None` means "not scored", which is not the same as neutral: the post has no
    /// words, or is in a language that the scorer does not cover.
    fn score(&self, text: &str) -> Option<Score>;

    /// The same as [`score`](Self::score), for a caller who has already lexed `text`.
    fn score_lexed(&self, text: &str, _tokens: &Tokens) -> Option<Score> {
        self.score(text)
    }

    /// Scores many lexed posts, which a network does far faster than one at a time. Only here can
    /// a scorer say that it failed; the methods for one post then give `None`.
    fn score_batch(&self, posts: &[(&str, &Tokens)]) -> Result<Vec<Option<Score>>, ScorerError> {
        Ok(posts.iter().map(|(text, tokens)| self.score_lexed(text, tokens)).collect())
    }

    /// The words that decided the score, in text order. Empty for a post that is not scored.
    fn explain(&self, text: &str) -> Vec<Contribution>;
}

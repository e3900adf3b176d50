//! VADER: a reader turns a post into words, the rules give each a valence, and those are summed.

mod entry;
mod health;
mod lexed;
mod polarity;
mod post;
mod reference;
mod rules;

use std::ops::Range;

use topicmood_core::{Contribution, Score, Scorer, Tokens};

pub(crate) use entry::{negators, original_ratings, ratings};
pub(crate) use lexed::camel_case_end;
pub use polarity::Polarity;
pub(crate) use post::is_capitals;

use crate::post::{three_labels, with_tokens};
use crate::{Threshold, UserList};
use entry::Cue;
use lexed::LexedReader;
use post::Post;
use reference::ReferenceReader;
use rules::RuleSet;

/// The model of Hutto and Gilbert (2014), "VADER: A Parsimonious Rule-based Model for Sentiment
/// Analysis of Social Media Text".
///
/// Each listed word has a valence from -4 to 4. Capitals, boosters, negators and `but` change it,
/// `!` and `?` add to the sum, and the sum is squashed to a compound score from -1 to 1. The label is
/// `negative` up to -0.05, `positive` from 0.05, and otherwise `neutral`, unless another
/// [threshold](Vader::threshold) is set.
///
/// [`Vader::new`] departs from the original in these ways:
/// - Punctuation, curly apostrophes, hashtags and stretched letters hide no word.
/// - The longest listed phrase wins, and emoji have valences of their own.
/// - Negators and boosters stop at the end of a clause, and never change an emoticon or an emoji.
/// - `but` weighs words by their place. The original finds them by their value.
/// - Health senses are known: a positive test is not good news, nor a negative one bad.
/// - A post with nothing to read, or not in English, is not scored.
///
/// ```
/// use topicmood_lexicon_sentiment::Vader;
///
/// let compound = |vader: Vader| vader.polarity("He tested positive").map(|p| p.compound);
/// assert_eq!(compound(Vader::reference()), Some(0.5574));
/// assert_eq!(compound(Vader::new()), Some(0.0));
/// ```
#[derive(Debug, Clone)]
pub struct Vader {
    reader: Reader,
    threshold: Threshold,
    labels: [String; 3],
}

#[derive(Debug, Clone)]
enum Reader {
    Lexed(LexedReader),
    Reference(ReferenceReader),
}

/// What the rules made of one listed word or phrase.
pub(crate) struct Verdict {
    pub(crate) span: Range<usize>,
    pub(crate) valence: f64,
    /// Whether it is an illness that a test has ruled out.
    pub(crate) is_ruled_out: bool,
}

impl Vader {
    /// The scorer `vader`: our rule set.
    pub fn new() -> Self {
        Self::with_reader(Reader::Lexed(LexedReader::new()))
    }

    /// The scorer `vader-reference`: the four scores of vaderSentiment 3.3.2, faults included. Like
    /// that program, it scores every post.
    pub fn reference() -> Self {
        Self::with_reader(Reader::Reference(ReferenceReader::new()))
    }

    fn with_reader(reader: Reader) -> Self {
        Self { reader, threshold: Threshold::VADER, labels: three_labels() }
    }

    /// Our rule set, with entries added and overridden. The reference keeps the original's list.
    pub fn new_with_words(words: &UserList) -> Self {
        let mut vader = Self::new();
        vader.add_words(words);
        vader
    }

    pub(crate) fn add_words(&mut self, words: &UserList) {
        if let Reader::Lexed(reader) = &mut self.reader {
            words.ratings().for_each(|(entry, valence)| reader.rate(entry, valence));
        }
    }

    /// The compound score below which a post is neutral. Default: 0.05.
    #[must_use]
    pub fn threshold(self, threshold: Threshold) -> Self {
        Self { threshold, ..self }
    }

    pub(crate) fn contributions(&self, text: &str, tokens: Option<&Tokens>) -> Vec<Contribution> {
        let words = self.weigh(text, tokens).map(|post| post.words).unwrap_or_default();
        // The reference reads an emoji as its name, whose words share the emoji's span.
        (words.chunk_by(|a, b| a.span == b.span))
            .map(|words| Contribution {
                span: words[0].span.clone(),
                weight: words.iter().map(|word| word.valence).sum(),
            })
            .filter(|contribution| contribution.weight != 0.0)
            .collect()
    }

    /// The listed words in text order, or `None` if the post is not scored.
    pub(crate) fn verdicts(
        &self,
        text: &str,
        tokens: &Tokens,
    ) -> Option<impl Iterator<Item = Verdict>> {
        Some(self.weigh(text, Some(tokens))?.words.into_iter().map(|word| Verdict {
            is_ruled_out: word.is_muted && word.is(Cue::Illness),
            valence: word.valence,
            span: word.span,
        }))
    }

    fn labelled(&self, polarity: Polarity) -> Score {
        let Polarity { negative, neutral, positive, compound } = polarity;
        let (label, by_label) = (self.threshold.label(compound), vec![negative, neutral, positive]);
        Score { label, intensity: compound, by_label, is_cut: false }
    }

    /// The four scores of a post, or `None` if it is not scored.
    pub fn polarity(&self, text: &str) -> Option<Polarity> {
        self.weigh(text, None).map(|post| Polarity::of(&post))
    }

    /// The post with each word's final valence. It is lexed here if `tokens` are needed and missing.
    fn weigh(&self, text: &str, tokens: Option<&Tokens>) -> Option<Post<'_>> {
        let (mut post, rule_set) = match (&self.reader, tokens) {
            (Reader::Reference(reader), _) => (reader.read(text), RuleSet::Reference),
            (Reader::Lexed(reader), Some(tokens)) => (reader.read(text, tokens)?, RuleSet::Mended),
            (Reader::Lexed(_), None) => {
                return with_tokens(text, |tokens| self.weigh(text, Some(tokens)));
            }
        };
        rule_set.apply(&mut post);
        Some(post)
    }
}

impl Default for Vader {
    fn default() -> Self {
        Self::new()
    }
}

impl Scorer for Vader {
    fn name(&self) -> &str {
        match self.reader {
            Reader::Lexed(_) => "vader",
            Reader::Reference(_) => "vader-reference",
        }
    }

    fn labels(&self) -> &[String] {
        &self.labels
    }

    fn score(&self, text: &str) -> Option<Score> {
        self.polarity(text).map(|polarity| self.labelled(polarity))
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.weigh(text, Some(tokens)).map(|post| self.labelled(Polarity::of(&post)))
    }

    /// Weights are valences after every rule but the one for `!` and `?`.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        self.contributions(text, None)
    }
}

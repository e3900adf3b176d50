//! VADER: a reader turns a post into words, the rules give each a valence, and those are summed.

mod entry;
mod health;
mod lexed;
mod polarity;
mod post;
mod reference;
mod rules;

use topicmood_core::{Contribution, Score, Scorer, Tokens};
use topicmood_textprep::lex;

pub use polarity::Polarity;

use lexed::LexedReader;
use post::Post;
use reference::ReferenceReader;
use rules::RuleSet;

/// A compound score at least this far from zero is not neutral.
const THRESHOLD: f64 = 0.05;

/// The model of Hutto and Gilbert (2014), "VADER: A Parsimonious Rule-based Model for Sentiment
/// Analysis of Social Media Text".
///
/// Each listed word has a valence from -4 to 4. Capitals, boosters, negators and `but` change it,
/// `!` and `?` add to the sum, and the sum is squashed to a compound score from -1 to 1. The label is
/// `negative` up to -0.05, `positive` from 0.05, and otherwise `neutral`.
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
    labels: [String; 3],
}

#[derive(Debug, Clone)]
enum Reader {
    Lexed(LexedReader),
    Reference(ReferenceReader),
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
        Self { reader, labels: ["negative", "neutral", "positive"].map(String::from) }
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
                let mut tokens = Tokens::default();
                lex(text, &mut tokens);
                return self.weigh(text, Some(&tokens));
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
        self.polarity(text).map(labelled)
    }

    fn score_lexed(&self, text: &str, tokens: &Tokens) -> Option<Score> {
        self.weigh(text, Some(tokens)).map(|post| labelled(Polarity::of(&post)))
    }

    /// Weights are valences after every rule but the one for `!` and `?`.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let words = self.weigh(text, None).map(|post| post.words).unwrap_or_default();
        // The reference reads an emoji as its name, whose words share the emoji's span.
        (words.chunk_by(|a, b| a.span == b.span))
            .map(|words| Contribution {
                span: words[0].span.clone(),
                weight: words.iter().map(|word| word.valence).sum(),
            })
            .filter(|contribution| contribution.weight != 0.0)
            .collect()
    }
}

fn labelled(polarity: Polarity) -> Score {
    let Polarity { negative, neutral, positive, compound } = polarity;
    let label = usize::from(compound > -THRESHOLD) + usize::from(compound >= THRESHOLD);
    Score { label, intensity: compound, by_label: vec![negative, neutral, positive], is_cut: false }
}

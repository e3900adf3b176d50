//! SentiStrength: a positive and a negative strength for each post.

mod derived;
mod folder;
mod rules;
mod spelling;
mod tables;

use topicmood_core::{Contribution, Score, Scorer, Tokens};
use topicmood_textprep::Language;

pub use rules::Mood;
pub use tables::SentiStrengthTables;

use crate::UserList;
use crate::post::{self, lexed};
use rules::{Rules, Word};

/// The algorithm of Thelwall, Buckley and Paltoglou (2012), "Sentiment strength detection for the
/// social web", with the labels of Jelodar et al. (2020).
///
/// A post's strengths are those of its strongest positive and its strongest negative word, after
/// the rules for spelling, idioms, boosters, negators, emphasis and emoticons.
///
/// Where the authors' program departs from their papers, we follow the papers: boosters work, slang
/// is expanded, a single `!` strengthens no word, and an emoticon is worth 2 or -2 wherever it
/// stands. The program's training, and its options for keywords, irony and sums, are not here.
///
/// ```
/// use topicmood_lexicon_sentiment::{SentiStrength, Strengths};
///
/// let found = SentiStrength::new().strengths("I miss you");
/// assert_eq!(found, Some(Strengths { positive: 2, negative: -2 }));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct SentiStrength {
    name: String,
    tables: SentiStrengthTables,
    rules: Rules,
    labels: Vec<String>,
}

/// SentiStrength's two scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strengths {
    /// From 1, which is none, to 5.
    pub positive: i8,
    /// From -1, which is none, to -5.
    pub negative: i8,
}

impl Strengths {
    /// Their sum, from -4 to 4.
    pub fn scale(self) -> i8 {
        self.positive + self.negative
    }

    fn of(words: &[Word]) -> Self {
        let strengths = || words.iter().map(|word| word.strength);
        Self { positive: strengths().fold(1, i8::max), negative: strengths().fold(-1, i8::min) }
    }
}

impl SentiStrength {
    /// With the tables that we derive from the open lists, and three classes.
    pub fn new() -> Self {
        Self::with_tables(SentiStrengthTables::derived())
    }

    /// With these tables, and three classes: the stronger side wins, and equal sides are neutral.
    pub fn with_tables(tables: SentiStrengthTables) -> Self {
        let name = format!("sentistrength{}", tables.credit());
        Self { name, tables, rules: Rules::default(), labels: post::three_labels().to_vec() }
    }

    /// Five classes: a side that leads by 2 or more is `very negative` or `very positive`.
    pub fn five_classes(self) -> Self {
        let labels = ["very negative", "negative", "neutral", "positive", "very positive"];
        let name = format!("sentistrength-5{}", self.tables.credit());
        Self { name, labels: labels.map(String::from).to_vec(), ..self }
    }

    /// Adds and overrides entries, on the scale of the tables: numbers are rounded, and from -1 to 1
    /// they mean no sentiment. An entry that ends in `*` is a stem.
    pub fn with_words(mut self, words: &UserList) -> Self {
        words
            .ratings()
            .for_each(|(entry, rating)| self.tables.replace(entry, rating.round() as i8));
        self
    }

    /// What emphasis means where there is no sentiment word. Default: positive.
    pub fn mood(mut self, mood: Mood) -> Self {
        self.rules.mood = mood;
        self
    }

    /// Whether a word in capitals gains 1. Default: no.
    pub fn capitals_strengthen(mut self, on: bool) -> Self {
        self.rules.capitals_strengthen = on;
        self
    }

    /// Whether the negative words of a question lose 1. Default: no.
    pub fn questions_soften(mut self, on: bool) -> Self {
        self.rules.questions_soften = on;
        self
    }

    /// Whether a single `!` strengthens a word, as in the authors' program. Default: no, as in
    /// their papers, where only repeated punctuation does.
    pub fn lone_exclamation_strengthens(mut self, on: bool) -> Self {
        self.rules.lone_exclamation_strengthens = on;
        self
    }

    /// The two strengths of a post, or `None` if it is not scored.
    pub fn strengths(&self, text: &str) -> Option<Strengths> {
        self.words(text, &lexed(text)).map(|words| Strengths::of(&words))
    }

    fn words(&self, text: &str, tokens: &Tokens) -> Option<Vec<Word>> {
        let words = post::is_in(Language::English, text, tokens)
            .then(|| self.rules.apply(&self.tables, text, tokens))?;
        // Faces that the tables lack are unread, not neutral.
        (tokens.language().is_some() || !words.is_empty()).then_some(words)
    }
}

impl Default for SentiStrength {
    fn default() -> Self {
        Self::new()
    }
}

impl Scorer for SentiStrength {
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
        let scale = Strengths::of(&self.words(text, tokens)?).scale();
        let middle = self.labels.len() as i8 / 2;
        let label = (middle + scale.clamp(-middle, middle)) as usize;
        let by_label = (0..self.labels.len()).map(|at| f64::from(at == label)).collect();
        Some(Score { label, intensity: f64::from(scale) / 4.0, by_label, is_cut: false })
    }

    /// Weights are strengths after every rule. The largest of each sign is the post's.
    fn explain(&self, text: &str) -> Vec<Contribution> {
        let words = self.words(text, &lexed(text)).unwrap_or_default();
        (words.into_iter().filter(|word| word.strength.abs() > 1))
            .map(|word| Contribution { span: word.span, weight: word.strength.into() })
            .collect()
    }
}

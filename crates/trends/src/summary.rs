//! The shape of `summary.json`.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use topicmood_core::Language;

/// What a set of posts is about, and how its writers feel.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What became of every row.
    pub rows: Rows,
    /// What a reader should know before trusting the rest.
    pub notes: Vec<String>,
    /// The analysed posts by language. Posts without words have none.
    pub languages: Vec<LanguageCount>,
    /// The sentiment of all analysed posts.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
    /// The topics, in the order of their numbers.
    pub topics: Vec<TopicSummary>,
    /// The rises in topics' shares, earliest first. See [`Method::alerts_checked`].
    pub alerts: Vec<Alert>,
    /// How the topics relate, nearest first.
    pub dendrogram: Vec<Merge>,
    /// How the results were made.
    pub method: Method,
}

/// `read` is `analysed` plus the rows in `skipped`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rows {
    /// All rows of the input.
    pub read: u64,
    /// The posts that are counted in the results.
    pub analysed: u64,
    /// Analysed posts that repeat an earlier text.
    pub copies: u64,
    /// Analysed posts that are marked as reposts.
    pub reposts: u64,
    /// Analysed posts that have too few known words to be given a topic.
    pub without_topic: u64,
    /// The other rows, by reason.
    pub skipped: Vec<Skipped>,
}

/// The rows that were left out for one reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Why.
    pub reason: String,
    /// How many.
    pub rows: u64,
    /// Where the first few are.
    pub first: Vec<Place>,
}

/// Where a row is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Place {
    /// Its number among all rows, from 1.
    pub row: u64,
    /// The name of its file.
    pub file: String,
    /// The line of that file on which it starts.
    pub line: u64,
}

/// The posts in one language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LanguageCount {
    /// The language.
    pub language: Language,
    /// How many.
    pub posts: u64,
}

/// What one scorer made of some posts.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mood {
    /// The posts that got a label.
    pub scored: u64,
    /// The posts that got none. They are not neutral, and are in no share.
    pub unscored: u64,
    /// The mean intensity of the scored posts, from -1 to 1.
    pub intensity: Option<f64>,
    /// Each of the scorer's labels, in its order.
    pub labels: Vec<LabelCount>,
}

/// The posts that got one label.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelCount {
    /// The label.
    pub label: String,
    /// How many.
    pub posts: u64,
    /// Their share of the scored posts.
    pub share: f64,
}

/// A topic with its numbers.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TopicSummary {
    /// Its number, from 1.
    pub id: usize,
    /// What it is about.
    #[serde(flatten)]
    pub about: Topic,
    /// The posts whose main topic it is.
    pub posts: u64,
    /// Their share of the posts that have a topic.
    pub share: f64,
    /// Their sentiment.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
}

/// What a topic is about.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Topic {
    /// Its name.
    pub name: String,
    /// The runners-up for its name.
    pub other_names: Vec<String>,
    /// The soft cosine between the name and the topic's posts, where word vectors were at hand.
    pub soft_cosine: Option<f64>,
    /// Its leading words, best first.
    pub words: Vec<String>,
    /// The probability of each of those words in the topic.
    pub word_probabilities: Vec<f64>,
    /// Its most typical distinct posts.
    pub examples: Vec<Example>,
}

impl Topic {
    /// A topic of which only the name is known so far.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A quoted post.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Example {
    /// The first row that has this text.
    pub row: u64,
    /// How many rows have it.
    pub copies: u64,
    /// Its sentiment, if it was scored.
    pub sentiment: Option<String>,
    /// The text, as it may be shown.
    pub text: String,
}

/// A topic's share of the distinct posts rose well above its usual level, and stayed there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Alert {
    /// The topic's number.
    pub topic: usize,
    /// The day, in UTC, on which the days so far were enough to say so.
    pub start: Date,
    /// The day on which a whole week had been back near the usual level. `None` if it is still up.
    pub end: Option<Date>,
    /// Its share on the first day.
    pub share: f64,
    /// Its share in the four weeks before.
    pub baseline_share: f64,
}

/// One step of the dendrogram. With `n` topics in it, 1 to `n` are their numbers, and `n + i` is
/// the group that the `i`th step made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Merge {
    /// One side.
    pub left: usize,
    /// The other side.
    pub right: usize,
    /// From 0, for the same words, to 1, for none in common.
    pub distance: f64,
}

/// The models and settings behind a summary.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Method {
    /// The names of the input files.
    pub files: Vec<String>,
    /// The name of the sentiment scorer.
    pub sentiment_model: String,
    /// The name of the emotion scorer.
    pub emotion_model: Option<String>,
    /// How topics were named.
    pub labels: String,
    /// The seed from which the topics were fitted.
    pub seed: u64,
    /// The distinct texts that the topics were fitted on.
    pub fitted_texts: usize,
    /// The words that the topics know.
    pub vocabulary: usize,
    /// Whether the posts have dates over enough days to look for alerts.
    pub alerts_checked: bool,
    /// Whether the topics come from an earlier run.
    pub saved_topics: bool,
    /// How the number of topics was settled: once, or once for each of two languages.
    pub topic_counts: Vec<TopicCount>,
}

/// How the number of topics was settled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TopicCount {
    /// The language, where each has topics of its own.
    pub language: Option<Language>,
    /// The distinct texts that these topics were fitted on.
    pub texts: usize,
    /// The number.
    pub chosen: usize,
    /// What decided it.
    pub rule: TopicCountRule,
    /// The counts that were tried.
    pub curve: Vec<CoherencePoint>,
}

/// What decided the number of topics.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TopicCountRule {
    /// The user gave it.
    #[default]
    Given,
    /// It is among the most coherent, and suits the number of posts best.
    Coherence,
    /// The posts are too few to measure coherence on, so their number alone decided.
    Size,
}

/// The coherence of a trial model.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct CoherencePoint {
    /// Its number of topics.
    pub topics: usize,
    /// Their mean c_v.
    pub c_v: f64,
    /// Their mean NPMI.
    pub npmi: f64,
}

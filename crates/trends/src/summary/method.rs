//! Where the numbers come from.

use serde::{Deserialize, Serialize};
use topicmood_core::{Accuracy, Language};

/// `read` is `analysed` plus the rows in `skipped`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Analysed posts that have one of the listed topics.
    pub with_topic: u64,
    /// Analysed posts whose topic the user hid.
    pub in_hidden_topics: u64,
    /// Analysed posts that have too few known words to be given a topic. With the last two, these
    /// add up to `analysed`.
    pub without_topic: u64,
    /// The other rows, by reason.
    pub skipped: Vec<Skipped>,
}

/// The rows that were left out for one reason.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Its number among all rows, from 1.
    pub row: u64,
    /// The name of its file.
    pub file: String,
    /// The line of that file on which it starts.
    pub line: u64,
}

/// The posts in one language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LanguageCount {
    /// The language.
    pub language: Language,
    /// How many.
    pub posts: u64,
    /// Those that have one of the listed topics.
    pub with_topic: u64,
    /// Those that have a sentiment.
    pub with_sentiment: u64,
    /// Those that have an emotion.
    pub with_emotion: u64,
}

/// The models and settings behind a summary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Method {
    /// The names of the input files.
    pub files: Vec<String>,
    /// The name of the sentiment scorer.
    pub sentiment_model: String,
    /// The name of the emotion scorer.
    pub emotion_model: Option<String>,
    /// How often the sentiment scorer was right on labelled posts. Empty if never measured.
    pub sentiment_accuracy: Vec<Accuracy>,
    /// The same for the emotion scorer.
    pub emotion_accuracy: Vec<Accuracy>,
    /// The version of the program.
    pub version: String,
    /// Other settings that shaped the results.
    pub settings: Vec<Setting>,
    /// Whether posts are quoted. If not, every list of examples or quotes is empty.
    pub has_quotes: bool,
    /// Whether handles, e-mail addresses, phone numbers and links are masked.
    pub is_masked: bool,
    /// The numbers of the topics that the user hid.
    pub hidden_topics: Vec<usize>,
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
    /// The first day that had enough days before it to be judged.
    pub alerts_from: Option<jiff::civil::Date>,
    /// The series that were watched: the topics, and negativity and fear where they are scored.
    pub alert_series: usize,
    /// Whether the topics come from an earlier run.
    pub saved_topics: bool,
    /// How the number of topics was settled: once, or once for each of two languages.
    pub topic_counts: Vec<TopicCount>,
}

/// A setting, in words fit for a report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    /// What was set.
    pub name: String,
    /// To what.
    pub value: String,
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

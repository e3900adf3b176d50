//! Topics, and the posts that are quoted for them.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Mood;

/// A topic with its numbers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TopicSummary {
    /// Its number, from 1.
    pub id: usize,
    /// Its place by size, from 1. Saved or merged topics need not be numbered by size.
    pub rank: usize,
    /// Whether it is among the 50 largest. Only those have quoted posts, all their words, and
    /// shares by time and group. Beyond the 200 largest, a topic has only its name,
    /// words, size and mean intensity.
    pub is_detailed: bool,
    /// What it is about.
    #[serde(flatten)]
    pub about: Topic,
    /// The posts whose main topic it is.
    pub posts: u64,
    /// Those that do not repeat an earlier text.
    pub distinct: u64,
    /// Their share of the posts that have a topic, [`Rows::with_topic`](crate::Rows::with_topic).
    pub share: f64,
    /// The lower end of Wilson's interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// Their sentiment.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
}

/// What a topic is about.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Topic {
    /// Its name.
    pub name: String,
    /// The runners-up for its name.
    pub other_names: Vec<String>,
    /// The numbers of the topics that the user merged into it.
    pub merged: Vec<usize>,
    /// The soft cosine between the name and the topic's posts, where word vectors were at hand.
    pub soft_cosine: Option<f64>,
    /// Its leading words, best first: enough for a cloud, of which the first ten suit bars.
    pub words: Vec<String>,
    /// The probability of each of those words in the topic.
    pub word_probabilities: Vec<f64>,
    /// Its most typical distinct posts. No post is in two of the three lists.
    pub examples: Vec<Example>,
    /// Its most negative distinct posts, the most negative first.
    pub most_negative: Vec<Example>,
    /// Its most positive distinct posts, the most positive first.
    pub most_positive: Vec<Example>,
}

impl Topic {
    /// A topic of which only the name is known so far.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// A quoted post.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Example {
    /// The first row that has this text.
    pub row: u64,
    /// How many rows have it.
    pub copies: u64,
    /// The time of that row.
    pub time: Option<Timestamp>,
    /// Its topic's number.
    pub topic: Option<usize>,
    /// Its sentiment, if it was scored.
    pub sentiment: Option<String>,
    /// Its intensity, from -1 to 1.
    pub intensity: Option<f64>,
    /// Its emotion.
    pub emotion: Option<String>,
    /// The text as it may be shown: masked, on one line, and cut if it is long.
    pub text: String,
    /// The same text in pieces that join up to it, with the deciding words apart. Empty if no word
    /// is marked.
    pub pieces: Vec<Piece>,
}

/// A stretch of a quoted post.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Its text.
    pub text: String,
    /// 0 for plain text. For a deciding word, from -1 (towards negative) to 1, where the post's
    /// strongest word has size 1.
    pub weight: f64,
}

/// One step of the dendrogram. With `n - 1` steps, 1 to `n` are the first places in
/// [`Summary::topics`](crate::Summary::topics), and `n + i` is the group that the `i`th step made.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Merge {
    /// One side.
    pub left: usize,
    /// The other side.
    pub right: usize,
    /// From 0, for the same words, to 1, for none in common.
    pub distance: f64,
}

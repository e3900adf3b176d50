//! The shape of `summary.json`.
//!
//! Shares run from 0 to 1, and are rounded. Every `low` and `high` is a 95% interval for sampling
//! error alone: it knows nothing of a scorer's mistakes, or of who posts. Times are in UTC. A field
//! named `topic` holds a topic's number, its [`TopicSummary::id`], which is not its place in a list.

mod method;
mod shares;
mod slices;
mod topics;
mod watch;
mod words;

use serde::{Deserialize, Serialize};

pub use self::method::{
    CoherencePoint, LanguageCount, Method, Place, Rows, Setting, Skipped, TopicCount,
    TopicCountRule,
};
pub use self::shares::{Difference, LabelCount, Mood, SMALL_CELL, Share, Tone};
pub use self::slices::{Group, GroupSource, Groups, Period, Slice, TimeUnit, Timeline, TopicShare};
pub use self::topics::{Example, Merge, Piece, Topic, TopicSummary};
pub use self::watch::{Alert, Change, Headline, MoodAlert, NewWord, Recent, Rise};
pub use self::words::{Band, Cell, Precision, Word, WordCount, WordGroup, Words};

/// What a set of posts is about, and how its writers feel.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// What became of every row.
    pub rows: Rows,
    /// What a reader should know before trusting the rest, as whole sentences.
    pub notes: Vec<String>,
    /// What to say first.
    pub headline: Headline,
    /// The analysed posts by language. Posts without words have none.
    pub languages: Vec<LanguageCount>,
    /// The sentiment of all analysed posts.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
    /// The topics, in the order of their numbers. A topic that was hidden, or merged into another,
    /// leaves a gap in the numbers.
    pub topics: Vec<TopicSummary>,
    /// The rises in topics' shares, earliest first. See [`Method::alerts_checked`].
    pub alerts: Vec<Alert>,
    /// The rises in fear and in negativity, earliest first.
    pub mood_alerts: Vec<MoodAlert>,
    /// With saved topics, the rising words that they do not know or hardly, most used first.
    pub new_words: Vec<NewWord>,
    /// The posts over time. `None` if none has a date.
    pub timeline: Option<Timeline>,
    /// The posts by group. `None` unless there are two groups or more.
    pub groups: Option<Groups>,
    /// The words that weigh most at each intensity.
    pub words: Words,
    /// The user's named groups of words, in the user's order.
    pub word_groups: Vec<WordGroup>,
    /// How the topics relate, nearest first: the first 100, if there are more.
    pub dendrogram: Vec<Merge>,
    /// How the results were made.
    pub method: Method,
}

//! The posts by time and by group.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Mood, Share};

/// The posts of one period or one group.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slice {
    /// How many. A period may have none.
    pub posts: u64,
    /// Those that do not repeat an earlier text.
    pub distinct: u64,
    /// Those that have a topic: the denominator of `topics`.
    pub with_topic: u64,
    /// Whether `with_topic` is under [`SMALL_CELL`](crate::SMALL_CELL).
    pub is_small: bool,
    /// Each [detailed](crate::TopicSummary::is_detailed) topic, in the order of their numbers.
    /// Empty if `with_topic` is 0, which is a gap in a chart and not a share of zero.
    pub topics: Vec<TopicShare>,
    /// Their sentiment.
    pub sentiment: Mood,
    /// Their emotions, if those were scored.
    pub emotion: Option<Mood>,
}

/// One topic's posts in a [`Slice`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TopicShare {
    /// The topic's number.
    pub topic: usize,
    /// Its share. The difference from all posts is given for groups, not for periods.
    #[serde(flatten)]
    pub share: Share,
}

/// The posts over time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timeline {
    /// The length of a period.
    pub unit: TimeUnit,
    /// The time of the first post that is not a stray.
    pub first: Timestamp,
    /// The time of the last.
    pub last: Timestamp,
    /// The analysed posts that are in the periods.
    pub dated: u64,
    /// Those that have no date.
    pub undated: u64,
    /// Those few whose dates lie far from all the rest, such as in 1970. They are in no period.
    pub stray: u64,
    /// Every period from the first to the last, empty ones too. There are at most 200.
    pub periods: Vec<Period>,
}

/// The length of a [`Period`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    /// An hour.
    Hour,
    /// A day.
    #[default]
    Day,
    /// A week, from Monday.
    Week,
    /// A calendar month.
    Month,
    /// A calendar year.
    Year,
}

/// The posts of one hour, day, week, month or year.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Period {
    /// When it starts.
    pub start: Timestamp,
    /// Whether the data start or end inside it, so that its volume is too low.
    pub is_partial: bool,
    /// Its posts, as if it were covered whole. The same as `posts` unless it is partial.
    pub posts_at_full_length: f64,
    /// What is known of its posts.
    #[serde(flatten)]
    pub slice: Slice,
}

/// The posts by region, file or other group.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Groups {
    /// Where the groups come from.
    pub source: GroupSource,
    /// The different values, once case, spacing and punctuation are set aside.
    pub values: u64,
    /// The analysed posts that have no value. They are in no group.
    pub ungrouped: u64,
    /// The largest groups, largest first, and then one for all the others. At most 31 in all.
    pub groups: Vec<Group>,
}

/// Where groups come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupSource {
    /// A column of the input.
    #[default]
    Column,
    /// Each file is a group.
    File,
}

/// The posts of one group.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// Its commonest spelling, or `other`.
    pub name: String,
    /// Whether it holds all the values that are not listed.
    pub is_other: bool,
    /// Its share of the posts that are in a group.
    pub share: Share,
    /// The topic whose share here is furthest above its share of all posts, if by three standard
    /// errors.
    pub stands_out: Option<usize>,
    /// What is known of its posts.
    #[serde(flatten)]
    pub slice: Slice,
}

//! What stands out, and what is rising.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Difference, Share};

/// What to say first. The numbers of posts are in [`Rows`](crate::Rows), and the dates in the
/// [`Timeline`](crate::Timeline).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Headline {
    /// The numbers of up to five topics, largest first.
    pub largest: Vec<usize>,
    /// The numbers of up to five topics that are clearly more negative than all posts, the most
    /// negative first. See each one's [`Mood::negative`](crate::Mood::negative).
    pub most_negative: Vec<usize>,
    /// The same for positive.
    pub most_positive: Vec<usize>,
    /// The group that is most negative, if clearly so, as an index into
    /// [`Groups::groups`](crate::Groups::groups).
    pub most_negative_group: Option<usize>,
    /// The end of the data against the time before. `None` if there are too few dated posts.
    pub recent: Option<Recent>,
}

/// The last stretch of the data against the stretch before it, over distinct posts. This describes:
/// only an [`Alert`] is a test that allows for all the series that were looked at.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recent {
    /// When the earlier stretch starts.
    pub earlier_start: Timestamp,
    /// When it ends and the recent one starts, which runs to the last post.
    pub start: Timestamp,
    /// Up to five topics whose share rose clearly, and by a fifth or more, the largest gain first.
    pub rising: Vec<Change>,
    /// The share of negative posts, whichever way it went.
    pub negative: Option<Change>,
    /// The share of fearful posts, whichever way it went.
    pub fear: Option<Change>,
}

/// A share before and after.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The topic's number, if the share is a topic's.
    pub topic: Option<usize>,
    /// In the earlier stretch.
    pub before: Share,
    /// In the recent one.
    pub after: Share,
    /// After less before.
    pub difference: Difference,
}

/// A rise in a topic's share.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alert {
    /// The topic's number.
    pub topic: usize,
    /// When, and by how much.
    #[serde(flatten)]
    pub rise: Rise,
}

impl std::ops::Deref for Alert {
    type Target = Rise;

    fn deref(&self) -> &Rise {
        &self.rise
    }
}

/// A rise in the share of negative or of fearful posts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoodAlert {
    /// `negative` or `fear`.
    pub mood: String,
    /// When, and by how much.
    #[serde(flatten)]
    pub rise: Rise,
}

/// A share of the distinct posts rose well above its usual level, and stayed there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rise {
    /// The day on which the days so far were enough to say so.
    pub start: Date,
    /// The day on which a whole week had been back near the usual level.
    pub end: Option<Date>,
    /// Whether it had not ended by the last day of the data.
    pub is_still_elevated: bool,
    /// Whether the topics were fitted on posts of that day or later, so that this is a
    /// look back and not a watch that could have been kept on the day.
    pub is_retrospective: bool,
    /// The distinct posts of the series on the day of `start`.
    pub posts: u64,
    /// All those of that day that could have been.
    pub of: u64,
    /// `posts / of`.
    pub share: f64,
    /// The share in the four weeks before.
    pub baseline_share: f64,
    /// The day of its highest share.
    pub peak: Date,
    /// That share.
    pub peak_share: f64,
    /// The share in the last week of the rise, or of the data if it has not ended.
    pub latest_share: f64,
}

/// A word that saved topics do not know, or hardly, and that has become far commoner.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct NewWord {
    /// The word.
    pub word: String,
    /// The distinct posts that use it, among all distinct posts.
    pub share: Share,
    /// The time of the first.
    pub first_seen: Option<Timestamp>,
    /// A post or two that use it.
    pub examples: Vec<super::Example>,
}

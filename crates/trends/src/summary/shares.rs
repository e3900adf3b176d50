//! Shares with their intervals.

use serde::{Deserialize, Serialize};

/// A share of fewer posts than this is marked as small: too rough to read much into.
pub const SMALL_CELL: u64 = 30;

/// Some posts among others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Share {
    /// The numerator.
    pub posts: u64,
    /// The denominator, which is never 0.
    pub of: u64,
    /// `posts / of`.
    pub share: f64,
    /// The lower end of Wilson's interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// This share less that among all posts. `None` for all posts themselves.
    pub difference: Option<Difference>,
}

/// One share less another. 0.05 is five percentage points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The difference.
    pub value: f64,
    /// The lower end of Newcombe's interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// Whether the interval leaves out 0 and neither side is [small](SMALL_CELL).
    pub is_clear: bool,
}

/// What one scorer made of some posts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mood {
    /// The posts that got a label: the denominator of every share here. If it is 0, the labels'
    /// shares mean nothing, and are a gap in a chart.
    pub scored: u64,
    /// The posts that got none. They are not neutral, and are in no share.
    pub unscored: u64,
    /// Whether `scored` is under [`SMALL_CELL`].
    pub is_small: bool,
    /// The mean intensity of the scored posts, from -1 to 1.
    pub intensity: Option<f64>,
    /// The posts with any label of a negative [`Tone`]. `None` for emotions, where nothing was
    /// scored, and for a scorer that has no such label.
    pub negative: Option<Share>,
    /// The same for a positive tone.
    pub positive: Option<Share>,
    /// Each of the scorer's labels, in its order. Of more than twelve, a part of the posts lists
    /// the twelve that are commonest in the whole.
    pub labels: Vec<LabelCount>,
}

/// The posts that got one label.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LabelCount {
    /// The label.
    pub label: String,
    /// Which way it leans.
    pub tone: Tone,
    /// How many.
    pub posts: u64,
    /// Their share of the scored posts.
    pub share: f64,
    /// The lower end of Wilson's interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// This share less that among all posts. `None` for all posts themselves, and in a [`Period`],
    /// which is read against its neighbours.
    ///
    /// [`Period`]: crate::Period
    pub difference: Option<Difference>,
}

/// Which way a label leans.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// Such as `negative`, `extremely negative` or `fear`.
    Negative,
    /// Neither way, or not known.
    #[default]
    Neutral,
    /// Such as `positive` or `joy`.
    Positive,
}

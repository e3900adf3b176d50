//! Turns scored posts into a [`Summary`]: every number that a report shows. A [`Tally`] gives
//! shares by topic, time and group, with intervals and alerts, and an [`IntensityMatrix`] gives the
//! words that weigh most at each intensity.
//!
//! ```
//! use topicmood_trends::{Scale, ScoredPost, Tally, Topic, Verdict};
//!
//! let sentiment = Scale { model: "mine".into(), labels: vec!["bad".into(), "good".into()] };
//! let mut tally = Tally::new(vec![Topic::named("clinics")], sentiment, None);
//! let verdict = Verdict { label: 1, intensity: 0.5 };
//! tally.add(&ScoredPost { topic: Some(0), sentiment: Some(verdict), ..ScoredPost::default() });
//! tally.add(&ScoredPost { topic: Some(0), ..ScoredPost::default() });
//!
//! let summary = tally.finish();
//! let mood = &summary.topics[0].sentiment;
//! assert_eq!((mood.labels[1].share, mood.unscored), (1.0, 1));
//! ```

mod alerts;
mod counts;
mod frame;
mod groups;
mod headline;
mod matrix;
mod proportion;
mod summary;
mod tally;
mod timeline;

pub use matrix::{IntensityMatrix, WeightedWord};
pub use summary::{
    Alert, Band, Cell, Change, CoherencePoint, Difference, Example, Group, GroupSource, Groups,
    Headline, LabelCount, LanguageCount, Merge, Method, Mood, MoodAlert, NewWord, Period, Piece,
    Place, Precision, Recent, Rise, Rows, SMALL_CELL, Setting, Share, Skipped, Slice, Summary,
    TimeUnit, Timeline, Tone, Topic, TopicCount, TopicCountRule, TopicShare, TopicSummary, Word,
    WordCount, WordGroup, Words,
};
pub use tally::{Scale, ScoredPost, Tally, Verdict};

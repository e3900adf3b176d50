//! Turns scored posts into a [`Summary`]: every number that a report shows.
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
mod summary;
mod tally;

pub use summary::{
    Alert, CoherencePoint, Example, LabelCount, LanguageCount, Merge, Method, Mood, Place, Rows,
    Skipped, Summary, Topic, TopicCount, TopicCountRule, TopicSummary,
};
pub use tally::{Scale, ScoredPost, Tally, Verdict};

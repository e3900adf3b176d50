#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! A [`Tally`] counts the posts and gives the [`Summary`], whose types document every number. An
//! [`IntensityMatrix`] gives the words that weigh most at each intensity.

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

pub use jiff::Timestamp;
pub use jiff::civil::Date;
pub use matrix::{IntensityMatrix, WeightedWord};
pub use summary::{
    Alert, Band, Cell, Change, CoherencePoint, Difference, Example, Group, GroupSource, Groups,
    Headline, LabelCount, LanguageCount, Merge, Method, Mood, MoodAlert, NewWord, Period, Piece,
    Place, Precision, Recent, Rise, Rows, SMALL_CELL, Setting, Share, Skipped, Slice, Summary,
    TimeUnit, Timeline, Tone, Topic, TopicCount, TopicCountRule, TopicShare, TopicSummary, Word,
    WordCount, WordGroup, Words,
};
pub use tally::{Scale, ScoredPost, Tally, Verdict};
pub use topicmood_core::{Accuracy, Language};

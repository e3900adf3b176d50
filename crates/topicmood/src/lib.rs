//! What people are talking about in social-media posts, and how they feel about it.
//!
//! ```
//! use topicmood::{Analysis, Input};
//! # let folder = tempfile::tempdir()?;
//! # let (posts, report) = (folder.path().join("posts.txt"), folder.path().join("report"));
//! # std::fs::write(&posts, "No hospital beds\nHospital beds are full\nMosquito spray works\n")?;
//!
//! let analysis = Analysis::params().seed(7).fit(Input::files([posts]))?;
//! for topic in &analysis.summary().topics {
//!     println!("{}: {} posts", topic.about.name, topic.posts);
//! }
//! analysis.write(&report)?;
//! assert!(report.join("report.html").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This crate joins the others into pipelines: [`Analysis`] for topics and sentiment together,
//! [`Scoring`] for a stream of posts, and [`TopicModel`] for the topics of new posts. Each stage is
//! also a crate of its own, re-exported here.

mod analysis;
mod cleaner;
mod error;
mod files;
mod input;
mod matcher;
mod scorers;
mod scoring;
mod topic_model;

pub use analysis::{Analysis, AnalysisParams, Labels};
pub use error::Error;
pub use input::Input;
pub use scorers::{BUILT_IN_SCORERS, DEFAULT_SCORER, scorer};
pub use scoring::{ScoredRow, Scoring, ScoringOutcome};
pub use topic_model::TopicModel;
pub use topicmood_core::{Contribution, Corpus, Monitor, Progress, Score, Scorer, Seed, Threads};
pub use {
    topicmood_lda_gibbs as lda_gibbs, topicmood_lexicon_sentiment as lexicon_sentiment,
    topicmood_metrics as metrics, topicmood_posts as posts, topicmood_report as report,
    topicmood_tagger as tagger, topicmood_textprep as textprep,
    topicmood_topic_label as topic_label, topicmood_trends as trends,
    topicmood_word_vectors as word_vectors,
};

/// Compiles the example in the project's README.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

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
//! [`Scoring`] for a stream of posts, and [`TopicModel`] for the topics of new posts. With
//! [`Labelled`] posts, [`TextClassifier`] trains a scorer of your own and [`Comparison`] finds the
//! best one. Each stage is also a crate of its own, re-exported here.
//!
//! The feature `nn` adds `TextNetwork`, which trains networks on labelled posts. `wgpu` lets them
//! use a GPU, and `ndarray` adds Burn's older CPU backend. `parquet` reads posts from Parquet files.

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "nn")]
mod aisa_hcm;
mod analysis;
mod classifier;
mod cleaner;
mod comparison;
mod error;
mod evaluation;
mod files;
mod input;
mod labelled;
mod labels;
mod learner;
mod matcher;
#[cfg(feature = "nn")]
mod network;
mod scorers;
mod scoring;
mod topic_model;
mod trained;
mod vectors;

#[cfg(feature = "nn")]
pub use aisa_hcm::*;
pub use analysis::*;
pub use classifier::{
    Algorithm, Candidate, Featurizer, Hyperparameter, TextClassifier, TextClassifierParams,
    TextFeatures,
};
pub use comparison::{Comparison, Trial};
pub use error::Error;
pub use evaluation::{ClassScores, Evaluation};
pub use files::Destination;
pub use input::Input;
pub use labelled::{Labelled, LabelledParams};
pub use labels::LabelMerges;
pub use learner::{Learned, Learner, Majority};
#[cfg(feature = "nn")]
pub use network::{StartingVectors, TextNetwork, TextNetworkParams, Units};
pub use scorers::{
    BUILT_IN_SCORERS, DEFAULT_EMOTION_SCORER, DEFAULT_SCORER, ScorerOptions, scorer,
};
pub use scoring::{DecidingWord, PostTopic, ScoredRow, Scoring, ScoringOutcome};
pub use topic_model::TopicModel;
pub use topicmood_core::{
    Accuracy, ClassWeights, Classifier, Contribution, Corpus, Language, Monitor, Progress, Score,
    Scorer, ScorerError, Seed, Threads, Tokens,
};
#[cfg(feature = "nn")]
pub use topicmood_nn_models as nn_models;
pub use {
    topicmood_classic_models as classic_models, topicmood_lda_gibbs as lda_gibbs,
    topicmood_lexicon_sentiment as lexicon_sentiment, topicmood_metrics as metrics,
    topicmood_posts as posts, topicmood_report as report, topicmood_swarm_search as swarm_search,
    topicmood_tagger as tagger, topicmood_textprep as textprep,
    topicmood_topic_label as topic_label, topicmood_trends as trends,
    topicmood_word_vectors as word_vectors,
};

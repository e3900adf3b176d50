#![doc = include_str!("../README.md")]
//!
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Name the files, streams or texts that hold the posts | [`Input`] |
//! | Find topics and sentiment, and write the report | [`Analysis`], with the settings of [`AnalysisParams`] |
//! | Read the results | [`Analysis::summary`], which gives a [`trends::Summary`] |
//! | Find saved topics in new posts | [`TopicModel`] |
//! | Score one post | [`scorer`], which gives a [`Scorer`] by its name or file |
//! | Score a stream, or measure a scorer on your own labels | [`Scoring`] |
//! | Train a scorer on [`Labelled`] posts | [`TextClassifier`], or `TextNetwork` with the feature `nn` |
//! | Find the best of several | [`Comparison`] |
//!
//! # The stages
//!
//! Each is also a crate that can be used alone: [`lda_gibbs`] is `topicmood-lda-gibbs`.
//!
//! | Stage | Modules |
//! |---|---|
//! | Reading files | [`posts`] |
//! | Tokens, cleaning and lemmas | [`textprep`], [`tagger`] |
//! | Topics and their names | [`lda_gibbs`], [`topic_label`], [`word_vectors`] |
//! | Sentiment and emotion | [`lexicon_sentiment`], [`classic_models`], `nn_models` with the feature `nn` |
//! | Measuring and tuning | [`metrics`], [`swarm_search`] |
//! | Shares, alerts and the report | [`trends`], [`report`] |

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
pub use aisa_hcm::{AisaHcm, AisaHcmError, AisaHcmParams, BeliefSettings};
pub use analysis::{
    Analysis, AnalysisParams, TopicEdits, TopicLabels, UserFileError, WordGroups,
    words_by_intensity,
};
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
    Accuracy, Cancelled, ClassWeights, Classifier, ClassifierError, Contribution, Corpus, Language,
    ModelFile, ModelFileError, Monitor, Progress, Score, Scorer, ScorerError, Seed, Threads,
    ThreadsError, Token, TokenKind, Tokens,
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

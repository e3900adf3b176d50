#![doc = include_str!("../README.md")]

mod calibration;
mod elm;
mod error;
mod examples;
mod features;
mod knn;
mod linear;
mod model;
mod one_vs_rest;
mod settings;
mod sparse;
mod trees;

pub use elm::{Elm, ElmParams};
pub use error::ClassicError;
pub use examples::MAX_CLASSES;
pub use features::Features;
pub use knn::{Knn, KnnParams};
pub use linear::{
    Linear, Logistic, LogisticParams, NaiveBayes, NaiveBayesParams, Solver, Svm, SvmParams,
};
pub use model::Model;
pub use one_vs_rest::OneVsRest;
pub use sprs;
pub use topicmood_core::{
    Cancelled, ClassWeights, Classifier, ClassifierError, ModelFile, ModelFileError, Monitor,
    Progress, ThreadsError,
};
pub use topicmood_swarm_search::SearchError;
pub use trees::{Boosting, BoostingParams, Forest, ForestParams, Tree, TreeParams};

//! Naive Bayes, linear models, nearest neighbours, trees and the extreme learning machine, on sparse
//! and dense features.
//!
//! `X::params().fit(features, classes)` gives an immutable model. Classes are numbered from 0, and
//! [`Features`] borrow a `sprs` matrix or a dense slice. Every model gives probabilities through
//! [`Classifier`], and is saved and loaded through [`Model`]. No result depends on the thread count,
//! on the other rows of a batch, or on whether the features are sparse or dense.
//!
//! ```
//! use topicmood_classic_models::{Classifier, Features, Logistic, Model};
//!
//! // How often each of four posts says "fever" and "recovered".
//! let counts = [2.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0, 3.0];
//! let model = Logistic::params().c(10.0).fit(Features::dense(&counts, 2)?, &[0, 0, 1, 1])?;
//!
//! let mut file = Vec::new();
//! model.save(&mut file)?;
//! let post = Features::dense(&[0.0, 2.0], 2)?;
//! assert_eq!(Logistic::load(&file[..])?.predict(&post)?, [1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub use linear::{Linear, Logistic, LogisticParams, NaiveBayes, NaiveBayesParams, Svm, SvmParams};
pub use model::Model;
pub use one_vs_rest::OneVsRest;
pub use sprs;
pub use topicmood_core::{ClassWeights, Classifier};
pub use trees::{Boosting, BoostingParams, Forest, ForestParams, Tree, TreeParams};

#![doc = include_str!("../README.md")]
//!
//! # The measures
//!
//! - [`Confusion`] gives accuracy, precision, recall, F1 and Cohen's kappa, and [`Split`] sets
//!   examples aside to measure them on. Both agree with scikit-learn.
//! - [`Groups`] keeps copies of an example on one side of repeated splits or folds, and
//!   [`GridSearch`] chooses among settings on them.
//! - [`Coherence`] (c_v, NPMI and UMass) and [`diversity`] judge topics.
//!
//! A topic is a list of word ids, best first, over the vocabulary of a [`Corpus`].

mod coherence;
mod confusion;
mod cooccurrence;
mod diversity;
mod error;
mod groups;
mod measure;
mod metric;
mod search;
mod split;
mod window_set;

pub use coherence::{Coherence, CoherenceScores};
pub use confusion::{Confusion, Rates};
pub use diversity::diversity;
pub use error::MetricsError;
pub use groups::Groups;
pub use metric::Metric;
pub use search::{GridSearch, Spread};
pub use split::Split;
pub use topicmood_core::{Corpus, ThreadsError};

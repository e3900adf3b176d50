//! Measures of classifiers and of topics.
//!
//! - [`Confusion`] gives accuracy, precision, recall, F1 and Cohen's kappa, and [`Split`] sets
//!   examples aside to measure them on. Both agree with scikit-learn.
//! - [`Groups`] keeps copies of an example on one side of repeated splits or folds, and
//!   [`GridSearch`] chooses among settings on them.
//! - [`Coherence`] (c_v, NPMI and UMass) and [`diversity`] judge topics.
//!
//! A topic is a list of word ids, best first, over the vocabulary of a
//! [`Corpus`](topicmood_core::Corpus).
//!
//! ```
//! use topicmood_core::Corpus;
//! use topicmood_metrics::{Coherence, diversity};
//!
//! let corpus: Corpus = [[0, 1, 2], [2, 1, 0], [3, 4, 5], [5, 4, 3]].into_iter().collect();
//! let topics = [[0, 1, 2], [0, 3, 4]];
//!
//! let scores = Coherence::npmi().score(&corpus, &topics)?;
//! assert!(scores.per_topic[0] > 0.99 && scores.per_topic[1] < 0.0);
//! assert_eq!(diversity(&topics)?, 5.0 / 6.0);
//! # Ok::<(), topicmood_metrics::MetricsError>(())
//! ```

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

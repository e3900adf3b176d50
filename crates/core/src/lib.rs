//! The few types that the topicmood crates share.
//!
//! - [`Corpus`]: documents as word ids, the input of topic models and word vectors.
//! - [`Tokens`]: one post as the lexer cut it.
//! - [`Scorer`]: what every sentiment or emotion model offers.
//! - [`Classifier`]: what every model that is trained on numbered classes offers.
//! - [`Seed`], [`Threads`] and [`Monitor`]: randomness, parallelism, progress and cancellation.
//! - [`ModelFile`]: the container in which every model is saved.
//! - [`contain_panic`]: a guard around other projects' parsers.
//!
//! ```
//! use topicmood_core::Corpus;
//!
//! let corpus: Corpus = [vec![0, 1, 1], vec![], vec![2]].into_iter().collect();
//! assert_eq!((corpus.len(), corpus.token_count(), corpus.vocabulary_size()), (3, 4, 3));
//! ```

mod classifier;
mod contain;
mod corpus;
mod model_file;
mod monitor;
mod scorer;
mod seed;
mod threads;
mod tokens;

pub use classifier::{ClassWeights, Classifier, ClassifierError, likeliest};
pub use contain::contain_panic;
pub use corpus::Corpus;
pub use model_file::{FORMAT_VERSION, ModelFile, ModelFileError};
pub use monitor::{Cancelled, Monitor, Progress};
pub use scorer::{Accuracy, Contribution, Score, Scorer, ScorerError};
pub use seed::{Seed, SeededRng};
pub use threads::{Threads, ThreadsError};
pub use tokens::{Language, Token, TokenKind, Tokens};

#![doc = include_str!("../README.md")]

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
pub use model_file::{ModelFile, ModelFileError};
pub use monitor::{Cancelled, Monitor, Progress};
pub use scorer::{Accuracy, Contribution, Score, Scorer, ScorerError};
pub use seed::{Seed, SeededRng};
pub use threads::{Threads, ThreadsError};
pub use tokens::{Language, Token, TokenKind, Tokens};

//! Trains, reads and writes word vectors.
//!
//! - [`SkipGram`] and [`Glove`] learn vectors from a corpus. One seed gives the same bytes at any
//!   thread count, on one type of CPU.
//! - [`WordVectors`] holds them, and finds similar words.
//! - [`WordVectors::read`] and [`WordVectors::write`] handle each [`Format`] of word2vec, GloVe and
//!   fastText. A [`Reader`] can keep just the words that you need from a large file.
//!
//! ```
//! use topicmood_core::Corpus;
//! use topicmood_word_vectors::{Format, SkipGram, WordVectors};
//!
//! let words = ["high", "fever", "temperature", "oil", "prices", "costs"];
//! let posts = [[0, 1], [0, 2], [3, 4], [3, 5]];
//! let corpus: Corpus = posts.into_iter().cycle().take(2000).collect();
//! let vectors = SkipGram::params().dimension(16).subsample(0.0).seed(7).fit(&corpus, &words)?;
//! assert_eq!(vectors.neighbours("fever", 1)[0].word, "temperature");
//!
//! let mut file = Vec::new();
//! vectors.write(&mut file, Format::Word2vecText)?;
//! let two = WordVectors::reader().keep(["oil", "fever"]).read(&file[..])?;
//! assert_eq!((two.len(), two.get("oil")), (2, vectors.get("oil")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod formats;
mod train;
mod vectors;

pub use formats::{Fault, Format, Place, ReadError, Reader, WriteError};
pub use train::{Glove, SkipGram, TrainError};
pub use vectors::{InsertError, Neighbour, WordVectors, cosine};

//! Word vectors for a vocabulary: the user's, or trained on the spot.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use topicmood_core::{Corpus, Monitor};
use topicmood_word_vectors::{SkipGram, TrainError, WordVectors};

use crate::Error;

/// Skip-gram sees at least this many tokens, within its limits on epochs. Short of training, all
/// vectors point the same way and every word is like every other.
const TRAINING_TOKENS: usize = 10_000_000;

pub(crate) fn read(
    path: &Path,
    words: &[impl AsRef<str>],
    monitor: &Monitor,
) -> Result<WordVectors, Error> {
    monitor.report("Reading word vectors", 0, None)?;
    let file = BufReader::new(File::open(path).map_err(Error::in_file(path))?);
    let vectors = WordVectors::reader().keep(words).read(file).map_err(Error::in_file(path))?;
    if vectors.is_empty() {
        return Err(Error::File {
            path: path.to_owned(),
            cause: "it has a vector for none of the posts' words".into(),
        });
    }
    Ok(vectors)
}

/// Posts of one word each have nothing to train on, and give no vectors.
pub(crate) fn train(
    corpus: &Corpus,
    words: &[impl AsRef<str>],
    dimension: usize,
    seed: u64,
    monitor: &Monitor,
) -> Result<Option<WordVectors>, Error> {
    let epochs = (TRAINING_TOKENS / corpus.token_count().max(1)).clamp(5, 50);
    let params = SkipGram::params().dimension(dimension).epochs(epochs).min_count(1).seed(seed);
    unless_too_little(params.monitor(monitor.clone()).fit(corpus, words))
}

/// The same by GloVe.
#[cfg(feature = "nn")]
pub(crate) fn train_glove(
    corpus: &Corpus,
    words: &[impl AsRef<str>],
    dimension: usize,
    seed: u64,
    monitor: &Monitor,
) -> Result<Option<WordVectors>, Error> {
    let params = topicmood_word_vectors::Glove::params().dimension(dimension).min_count(1);
    unless_too_little(params.seed(seed).monitor(monitor.clone()).fit(corpus, words))
}

fn unless_too_little(
    trained: Result<WordVectors, TrainError>,
) -> Result<Option<WordVectors>, Error> {
    match trained {
        Err(TrainError::TooLittleText { .. }) => Ok(None),
        vectors => Ok(Some(vectors?)),
    }
}

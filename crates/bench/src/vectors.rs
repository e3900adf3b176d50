//! Word vectors.

use serde_json::{Value, json};
use topicmood::word_vectors::SkipGram;

use crate::{Arguments, Result, timed};

const EPOCHS: usize = 5;

pub(crate) fn word2vec(arguments: &Arguments) -> Result<Value> {
    let (corpus, words) = arguments.corpus()?;
    let params = SkipGram::params()
        .dimension(100)
        .window(5)
        .negatives(5)
        .min_count(5)
        .subsample(1e-3)
        .epochs(EPOCHS)
        .seed(arguments.seed)
        .threads(arguments.threads);
    let (seconds, vectors) = timed(|| params.fit(&corpus, &words));
    vectors?;
    Ok(
        json!({ "seconds": seconds, "words_per_s": (corpus.token_count() * EPOCHS) as f64 / seconds }),
    )
}

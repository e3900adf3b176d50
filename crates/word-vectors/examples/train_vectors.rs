//! Trains vectors with the default settings on standard input, which holds a document a line with
//! spaces between words, and writes word2vec text to standard output.
//!
//! `cargo run --release -p topicmood-word-vectors --example train_vectors -- skip-gram|glove SEED`

use std::collections::HashMap;
use std::error::Error;
use std::{env, io};

use topicmood_core::Corpus;
use topicmood_word_vectors::{Format, Glove, SkipGram};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [method, seed] = &arguments[..] else { return Err("expected a method and a seed".into()) };
    let text = io::read_to_string(io::stdin())?;
    let (mut corpus, mut words, mut ids) = (Corpus::default(), Vec::new(), HashMap::new());
    for line in text.lines() {
        corpus.push(line.split_whitespace().map(|word| {
            *ids.entry(word).or_insert_with(|| {
                words.push(word);
                words.len() as u32 - 1
            })
        }));
    }
    let vectors = match method.as_str() {
        "skip-gram" => SkipGram::params().seed(seed.parse()?).fit(&corpus, &words)?,
        "glove" => Glove::params().seed(seed.parse()?).fit(&corpus, &words)?,
        other => return Err(format!("expected skip-gram or glove, not {other}").into()),
    };
    Ok(vectors.write(io::stdout().lock(), Format::Word2vecText)?)
}

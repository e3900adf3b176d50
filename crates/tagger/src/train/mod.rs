//! Builds the files in `data/`. Public only for the `train` example and the tests: not a stable
//! interface.

mod lexicon;
mod perceptron;
mod treebank;
mod wordnet;

use std::io;

pub use treebank::{TreebankSentence, TreebankWord, parse_treebank};

use crate::lexicon::Lexicon;

/// A source could not be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// One of WordNet's files could not be read.
    #[error("could not read WordNet's {0}: {1}")]
    Unreadable(String, io::Error),
    /// A line of the treebank has too few columns or an unknown tag.
    #[error("line {0} of the treebank is not CoNLL-U: {1:?}")]
    Malformed(usize, String),
}

/// The name and contents of each data file. `read_wordnet` gives the text of a file of WordNet 3.0.
pub fn build(
    treebank: &[TreebankSentence],
    read_wordnet: impl Fn(&str) -> io::Result<String>,
) -> Result<[(&'static str, Vec<u8>); 3], TrainError> {
    let wordnet = wordnet::WordNet::read(|name| {
        read_wordnet(name).map_err(|error| TrainError::Unreadable(name.to_owned(), error))
    })?;
    let words = lexicon::words(&wordnet, treebank);
    let exceptions = lexicon::exceptions(&words, &wordnet, treebank);
    let weights = perceptron::train(&Lexicon::parse(&words, &exceptions), treebank);
    Ok([
        ("words.txt", words.into()),
        ("exceptions.txt", exceptions.into()),
        ("weights.bin", weights),
    ])
}

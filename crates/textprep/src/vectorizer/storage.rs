//! Saving and loading. The trie is stored as it is, so loading reads no n-gram's name.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use topicmood_core::{ModelFile, ModelFileError};

use super::ngrams::Unit;
use super::trie::{Edge, Numbering, ROOT, Trie};
use super::weights::{Frequency, Weights};
use super::{Input, Ngrams, Norm, Vectorizer};

const SETTINGS: &str = "vectorizer";
const WORDS: &str = "vectorizer.words";
const EDGES: &str = "vectorizer.edges";
const IDF: &str = "vectorizer.idf";

/// No number of documents gives an IDF outside this range.
const POSSIBLE_IDF: RangeInclusive<f32> = 1.0..=64.0;

#[derive(Serialize, Deserialize)]
struct Settings {
    input: Input,
    ngrams: Ngrams,
    frequency: Frequency,
    norm: Norm,
}

impl Vectorizer {
    /// Adds the vectorizer to a model's file. For a second one, see [`ModelFile::put_part`].
    pub fn store(&self, file: &mut ModelFile) -> Result<(), ModelFileError> {
        let Self { input, ngrams, ref trie, weights: Weights { frequency, norm, ref idf } } = *self;
        let edges = trie.edges().iter().flat_map(|edge| [edge.parent, edge.symbol]);
        file.put_integers(EDGES, &edges.collect::<Vec<_>>());
        file.put_floats(IDF, idf);
        file.put_json(WORDS, &trie.words().words().collect::<Vec<_>>().join(" "))?;
        file.put_json(SETTINGS, &Settings { input, ngrams, frequency, norm })
    }

    /// Takes back what [`store`](Self::store) added, and checks it.
    pub fn restore(file: &ModelFile) -> Result<Self, ModelFileError> {
        let Settings { input, ngrams, frequency, norm } = file.json(SETTINGS)?;
        ngrams.check().map_err(|error| ModelFileError::invalid(SETTINGS, error))?;
        let trie = restore_trie(file, ngrams)?;
        let idf = file.floats(IDF)?;
        if !(1..=trie.edges().len()).contains(&idf.len()) {
            let reason = format!("it has {} columns for {} n-grams", idf.len(), trie.edges().len());
            return Err(ModelFileError::invalid(IDF, reason));
        }
        if let Some(value) = idf.iter().find(|value| !POSSIBLE_IDF.contains(*value)) {
            return Err(ModelFileError::invalid(
                IDF,
                format!("{value} is not in {POSSIBLE_IDF:?}"),
            ));
        }
        Ok(Self { input, ngrams, trie, weights: Weights { frequency, idf, norm } })
    }
}

fn restore_trie(file: &ModelFile, ngrams: Ngrams) -> Result<Trie, ModelFileError> {
    let numbers = file.integers(EDGES)?;
    let (edges, []) = numbers.as_chunks() else {
        return Err(ModelFileError::invalid(EDGES, "its numbers are not in pairs"));
    };
    let mut trie = Trie::with_capacity(edges.len());
    for (id, word) in (0..=u32::MAX).zip(file.json::<String>(WORDS)?.split_terminator(' ')) {
        if trie.word(word) != Some(id) {
            return Err(ModelFileError::invalid(WORDS, format!("it lists {word:?} twice")));
        }
    }
    for (node, &[parent, symbol]) in (0..=u32::MAX).zip(edges) {
        let is_symbol = match ngrams.unit {
            Unit::Words => (symbol as usize) < trie.words().len(),
            Unit::Characters | Unit::CharactersInWords => char::from_u32(symbol).is_some(),
        };
        let ancestors =
            std::iter::successors(Some(parent), |&node| Some(edges.get(node as usize)?[0]));
        let fault = if !is_symbol {
            "ends in an unknown word or character"
        } else if !ancestors.take(ngrams.longest).any(|node| node == ROOT) {
            "has no beginning, or is longer than the settings allow"
        } else if trie.node(Edge { parent, symbol }) != Some(node) {
            "is listed twice"
        } else {
            continue;
        };
        return Err(ModelFileError::invalid(EDGES, format!("n-gram {node} {fault}")));
    }
    Ok(trie)
}

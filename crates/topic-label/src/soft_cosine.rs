//! Soft cosine similarity (Sidorov, Gelbukh, Gómez-Adorno and Pinto 2014).

use std::collections::BTreeMap;

use rayon::prelude::*;
use topicmood_word_vectors::WordVectors;

use crate::LabelError;
use crate::interner::Interner;

/// Neighbours taken for each word.
const NEIGHBOURS: usize = 100;

/// How alike terms are: a sparse, symmetric matrix with ones on its diagonal. The default knows no
/// two terms to be alike, which makes the soft cosine the plain one.
///
/// ```
/// use topicmood_topic_label::TermSimilarity;
///
/// let similarity = TermSimilarity::from_pairs([("jab", "vaccine", 0.5)])?;
/// assert_eq!(similarity.soft_cosine([("jab", 1.0)], [("vaccine", 3.0)]), 0.5);
/// # Ok::<(), topicmood_topic_label::LabelError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct TermSimilarity {
    terms: Interner,
    rows: Vec<Vec<(u32, f64)>>,
}

/// A bag of terms, multiplied out so that many others can be compared with it.
#[derive(Debug, Clone)]
pub(crate) struct Target<'a> {
    similarity: &'a TermSimilarity,
    bag: BTreeMap<&'a str, f64>,
    /// For each term of the matrix, the weight of its neighbours in the bag.
    spread: Vec<f64>,
    norm: f64,
}

impl TermSimilarity {
    /// From known similarities, each of which holds both ways. Of two for one pair, the first counts.
    pub fn from_pairs<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str, f64)>,
    ) -> Result<Self, LabelError> {
        let mut similarity = Self::default();
        for (first, second, value) in pairs {
            if !(-1.0..=1.0).contains(&value) {
                return Err(LabelError::Similarity {
                    first: first.to_owned(),
                    second: second.to_owned(),
                    value,
                });
            }
            similarity.link(first, second, value);
        }
        Ok(similarity.without_repeats())
    }

    /// From word vectors, with gensim's defaults: the squared cosine, where it is positive, between
    /// each word and its 100 nearest. gensim also stops a row at 100 entries, and we do not.
    pub fn from_vectors(vectors: &WordVectors) -> Self {
        let neighbours: Vec<_> =
            vectors.words().par_iter().map(|word| vectors.neighbours(word, NEIGHBOURS)).collect();
        let mut similarity = Self::default();
        for (word, neighbours) in vectors.words().iter().zip(neighbours) {
            for neighbour in neighbours.iter().filter(|neighbour| neighbour.similarity > 0.0) {
                similarity.link(word, neighbour.word, f64::from(neighbour.similarity).powi(2));
            }
        }
        similarity.without_repeats()
    }

    /// The soft cosine of two bags of weighted terms, or 0 if either is empty. As in gensim, it is
    /// held between -1 and 1, which similarities that are not positive definite could pass.
    pub fn soft_cosine<'a>(
        &'a self,
        first: impl IntoIterator<Item = (&'a str, f64)>,
        second: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> f64 {
        self.target(second).soft_cosine(first)
    }

    pub(crate) fn target<'a>(
        &'a self,
        terms: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Target<'a> {
        let bag = bag(terms);
        let mut spread = vec![0.0; self.rows.len()];
        for (term, weight) in &bag {
            for &(neighbour, value) in self.row(term) {
                spread[neighbour as usize] += weight * value;
            }
        }
        Target { similarity: self, norm: self.norm(&bag), bag, spread }
    }

    fn norm(&self, bag: &BTreeMap<&str, f64>) -> f64 {
        let known = bag.iter().filter_map(|(term, &weight)| Some((self.terms.id(term)?, weight)));
        let known: hashbrown::HashMap<u32, f64> = known.collect();
        let with_neighbours = |(term, weight): (&&str, &f64)| {
            let neighbours = self
                .row(term)
                .iter()
                .filter_map(|(neighbour, value)| Some(known.get(neighbour)? * value));
            weight * (weight + neighbours.sum::<f64>())
        };
        bag.iter().map(with_neighbours).sum::<f64>().sqrt()
    }

    fn row(&self, term: &str) -> &[(u32, f64)] {
        self.terms.id(term).map_or(&[], |id| &self.rows[id as usize])
    }

    fn link(&mut self, first: &str, second: &str, value: f64) {
        let (first, second) = (self.terms.intern(first), self.terms.intern(second));
        self.rows.resize_with(self.terms.len(), Vec::new);
        if first != second {
            self.rows[first as usize].push((second, value));
            self.rows[second as usize].push((first, value));
        }
    }

    fn without_repeats(mut self) -> Self {
        for row in &mut self.rows {
            row.sort_by_key(|&(term, _)| term);
            row.dedup_by_key(|&mut (term, _)| term);
        }
        self
    }
}

impl Target<'_> {
    pub(crate) fn soft_cosine<'b>(&self, terms: impl IntoIterator<Item = (&'b str, f64)>) -> f64 {
        let other = bag(terms);
        let reach = |term: &str| {
            let through_neighbours =
                self.similarity.terms.id(term).map_or(0.0, |id| self.spread[id as usize]);
            self.bag.get(term).unwrap_or(&0.0) + through_neighbours
        };
        let product: f64 = other.iter().map(|(term, weight)| weight * reach(term)).sum();
        let norms = self.norm * self.similarity.norm(&other);
        if norms > 0.0 { (product / norms).clamp(-1.0, 1.0) } else { 0.0 }
    }
}

fn bag<'a>(terms: impl IntoIterator<Item = (&'a str, f64)>) -> BTreeMap<&'a str, f64> {
    let mut bag = BTreeMap::new();
    for (term, weight) in terms {
        *bag.entry(term).or_default() += weight;
    }
    bag
}

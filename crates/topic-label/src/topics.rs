//! Topics as word distributions.

use std::collections::BTreeMap;

use crate::LabelError;
use crate::interner::Interner;

/// A term among this many at the head of a topic "tops" it.
const HEAD: usize = 10;

/// Ranked terms kept for each topic, and so the most that can be asked for.
const RANKED: usize = 200;

/// The word distributions of some topics, numbered from 0.
///
/// Methods that take a topic panic if it is not below [`len`](Self::len).
#[derive(Debug, Clone)]
pub struct Topics {
    pub(crate) terms: Interner,
    /// The root of each probability, which is what distances between distributions work on.
    pub(crate) roots: Vec<Vec<f32>>,
    ranked: Vec<Vec<u32>>,
    /// Whether each term tops more than half of the topics.
    corpus_wide: Vec<bool>,
}

/// A term of a topic.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Keyword<'a> {
    /// The term.
    pub term: &'a str,
    /// Its probability in the topic.
    pub probability: f64,
}

impl Topics {
    /// Takes a vocabulary and, for each topic, a weight for each term: counts or probabilities.
    pub fn new(
        terms: impl IntoIterator<Item: AsRef<str>>,
        weights: impl IntoIterator<Item: AsRef<[f64]>>,
    ) -> Result<Self, LabelError> {
        let mut interner = Interner::default();
        for (id, term) in (0..).zip(terms) {
            if interner.intern(term.as_ref()) != id {
                return Err(LabelError::RepeatedTerm(term.as_ref().to_owned()));
            }
        }
        let (mut roots, mut ranked) = (Vec::new(), Vec::new());
        for (topic, weights) in weights.into_iter().enumerate() {
            let weights = weights.as_ref();
            if weights.len() != interner.len() {
                return Err(LabelError::WeightCount {
                    topic,
                    found: weights.len(),
                    expected: interner.len(),
                });
            }
            let total: f64 = weights.iter().sum();
            if !total.is_normal() || weights.iter().any(|&weight| weight < 0.0) {
                return Err(LabelError::Weights(topic));
            }
            roots.push(weights.iter().map(|weight| (weight / total).sqrt() as f32).collect());
            ranked.push(rank(weights));
        }
        let families = vec![0; ranked.len()];
        Ok(Self { terms: interner, roots, ranked, corpus_wide: Vec::new() }.in_families(&families))
    }

    /// Says which topics belong together, as those of one language do, by a number for each. A word
    /// that tops most topics of one family then counts as a word of the whole corpus.
    #[must_use]
    pub fn in_families(mut self, families: &[usize]) -> Self {
        let mut heads: BTreeMap<usize, Vec<&[u32]>> = BTreeMap::new();
        for (&family, ranked) in families.iter().zip(&self.ranked) {
            heads.entry(family).or_default().push(&ranked[..ranked.len().min(HEAD)]);
        }
        self.corpus_wide = vec![false; self.terms.len()];
        for heads in heads.values() {
            let mut topped = vec![0; self.terms.len()];
            for &term in heads.iter().copied().flatten() {
                topped[term as usize] += 1;
                self.corpus_wide[term as usize] |= topped[term as usize] > (heads.len() / 2).max(1);
            }
        }
        self
    }

    /// The number of topics.
    pub fn len(&self) -> usize {
        self.roots.len()
    }

    /// Whether there are no topics.
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// A topic's most probable terms, best first: 200 at most. The first three are the usual
    /// baseline for a name.
    pub fn keywords(&self, topic: usize) -> impl Iterator<Item = Keyword<'_>> {
        self.ranked[topic].iter().map(move |&term| Keyword {
            term: self.terms.get(term),
            probability: f64::from(self.roots[topic][term as usize]).powi(2),
        })
    }

    /// [`keywords`](Self::keywords) without the words of the whole corpus: those among the first
    /// ten of more than half of the topics. A topic that has no others keeps them.
    pub fn distinctive_words(&self, topic: usize) -> impl Iterator<Item = Keyword<'_>> {
        let has_others = self.ranked[topic].iter().any(|&term| self.is_distinctive(term));
        let keywords = self.ranked[topic].iter().zip(self.keywords(topic));
        keywords
            .filter(move |&(&term, _)| !has_others || self.is_distinctive(term))
            .map(|(_, keyword)| keyword)
    }

    /// Whether a term is in the vocabulary, and is not a word of the whole corpus.
    pub(crate) fn is_distinctive(&self, term: u32) -> bool {
        self.corpus_wide.get(term as usize) == Some(&false)
    }
}

/// The heaviest terms. The lightest are left out if they are so light that they can only be the
/// smoothing that every term gets.
fn rank(weights: &[f64]) -> Vec<u32> {
    let lightest = weights.iter().copied().fold(f64::INFINITY, f64::min);
    let heaviest = weights.iter().copied().fold(0.0, f64::max);
    let floor = if lightest < heaviest / 20.0 { lightest + heaviest * 1e-6 } else { lightest };
    let mut terms: Vec<u32> =
        (0..).zip(weights).filter(|&(_, &weight)| weight >= floor).map(|(term, _)| term).collect();
    terms.sort_by(|&a, &b| weights[b as usize].total_cmp(&weights[a as usize]));
    terms.truncate(RANKED);
    terms.shrink_to_fit();
    terms
}
